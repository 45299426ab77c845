"""Where models come from, and the cache that lets every run after the first work offline."""

import hashlib
import logging
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
lazy from huggingface_hub import hf_hub_download

from autofaq.errors import AutoFaqError
lazy from autofaq.models.convert import convert

log = logging.getLogger(__name__)

WEIGHTS = Path(__file__).parent.parent / "weights"
# Raise this when conversion changes what it writes.
_LAYOUT = "1"
# Raise this when a change to the pipeline's code is worth writing every stored FAQ anew.
REVISION = 1


@dataclass(frozen=True)
class Checkpoint:
    """A public model, pinned because our adapters fit those exact weights."""

    repo: str
    revision: str
    tokenizer_files: tuple[str, ...] = ("tokenizer.json",)

    def download(self) -> Path:
        try:
            for name in ("config.json", *self.tokenizer_files, "model.safetensors"):
                path = hf_hub_download(self.repo, name, revision=self.revision)
        except Exception as error:  # The hub passes on whatever its HTTP client raises.
            raise download_error(self.repo, "huggingface.co", error) from error
        return Path(path).parent


FLAN_T5 = Checkpoint("google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2")
MINILM = Checkpoint(
    "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)
ROBERTA_SQUAD2 = Checkpoint(
    "deepset/roberta-base-squad2",
    "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
    ("vocab.json", "merges.txt"),
)
NLI_MINILM = Checkpoint(
    "cross-encoder/nli-MiniLM2-L6-H768",
    "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    ("vocab.json", "merges.txt"),
)


def download_error(model: str, source: str, error: BaseException) -> AutoFaqError:
    cause = first_cause(error)
    return AutoFaqError(f"The model {model} could not be downloaded from {source} ({cause}).")


def first_cause(error: BaseException) -> str:
    """The first sentence of the error that led to `error`."""
    while error.__cause__:
        error = error.__cause__
    return (str(error).strip() or type(error).__name__).splitlines()[0].split(". ")[0].rstrip(".")


def converted(checkpoint: Checkpoint, adapter: Path | None = None) -> Path:
    """The folder of `checkpoint` in int8, with `adapter` merged in."""
    digest = hashlib.sha256(f"{_LAYOUT} {checkpoint.revision}".encode())
    digest.update(adapter.read_bytes() if adapter else b"")

    def make(folder: Path) -> None:
        convert(checkpoint.download(), adapter, folder)

    name = adapter.stem if adapter else checkpoint.repo.split("/")[1]
    return cached(f"{name}-{digest.hexdigest()[:12]}", checkpoint.repo, make)


def cached(name: str, label: str, make: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `make` fills once. It is whole or it is absent."""
    root = Path(os.environ.get("AUTOFAQ_CACHE") or user_cache_path("autofaq"))
    folder, partial = root / name, root / f"{name}.partial"
    try:
        if not folder.is_dir():
            root.mkdir(parents=True, exist_ok=True)
            with FileLock(root / f"{name}.lock"):
                if not folder.is_dir():
                    log.info("Preparing %s (first use only)", label)
                    shutil.rmtree(partial, ignore_errors=True)
                    partial.mkdir()
                    make(partial)
                    partial.rename(folder)
    except OSError as error:
        raise AutoFaqError(
            f"The model cache {root} cannot be written ({error.strerror or error}); "
            "set AUTOFAQ_CACHE to another folder."
        ) from error
    return folder
