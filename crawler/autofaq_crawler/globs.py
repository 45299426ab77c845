"""The patterns of --include and --exclude."""

import re
from collections.abc import Iterable
from fnmatch import translate
from urllib.parse import unquote


def check_glob(glob: str) -> None:
    if not glob.strip():
        raise ValueError("a pattern to include or exclude must not be empty")


class Globs:
    """`*` also matches slashes, and a pattern that matches a folder matches all within it.

    One that starts with a slash, or is a URL, matches from the root; any other, from any folder.
    """

    def __init__(self, globs: Iterable[str] = ()) -> None:
        self.globs = [_tidy(glob) for glob in globs]
        self._anywhere = _compile(g if g[0] == "/" else f"*/{g}" for g in self.globs)
        self._from_root = _compile(f"/{g.lstrip('/')}" for g in self.globs if g[0] != "*")

    def __bool__(self) -> bool:
        return bool(self.globs)

    def match(self, *paths: str) -> bool:
        return any(map(self._anywhere.match, paths))

    def name(self, *paths: str) -> bool:
        """Whether a pattern spells out the way to one of `paths`, as `*.html` does not."""
        return any(map(self._from_root.match, paths))


def _tidy(glob: str) -> str:
    check_glob(glob)
    glob = glob.strip().replace("\\", "/")
    glob = re.sub(r"^https?://[^/]*/?|^\./", "/", glob)
    return unquote(glob)


def _compile(globs: Iterable[str]) -> re.Pattern[str]:
    # `/a/**/b` also matches `/a/b`.
    forms = {form for glob in globs for form in (glob, re.sub(r"/(\*\*/)+", "/", glob))}
    forms |= {f"{form.rstrip('/')}/*" for form in forms}
    return re.compile("|".join(map(translate, sorted(forms))) or "(?!)")
