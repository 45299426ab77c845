"""Taking a folder for the length of one run."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from autofaq.errors import AutoFaqError


@contextmanager
def claim(folder: Path, role: str) -> Iterator[None]:
    """Makes and locks `folder`, which proves it writable. Leaves no trace unless it is used."""
    lock = folder / ".autofaq.lock"
    with ExitStack() as undo:
        try:
            for parent in reversed((folder, *folder.parents)):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(_remove, parent)
            undo.enter_context(FileLock(lock, timeout=0))
            undo.callback(_remove, lock)  # Safe: filelock refuses a file that was unlinked.
        except Timeout as error:
            raise AutoFaqError(f"Another run is using the {role} folder {folder}.") from error
        except OSError as error:
            in_the_way = isinstance(error, FileExistsError)
            cause = f"{error.filename} is not a folder" if in_the_way else error.strerror
            raise AutoFaqError(f"The {role} folder {folder} cannot be written: {cause}.") from error
        yield


def _remove(path: Path) -> None:
    with suppress(OSError):  # A folder that now holds something stays.
        (path.rmdir if path.is_dir() else path.unlink)()
