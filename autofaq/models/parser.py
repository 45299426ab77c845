"""spaCy's small English model, which PyPI lacks and conda-forge has."""

import asyncio
import hashlib
import io
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import spacy
from rich.console import Console
from rich.progress import Progress
from spacy.language import Language
from thinc.api import use_ops
lazy from rattler import Client, Gateway
lazy from rattler.package_streaming import download_to_writer, extract

from autofaq.models import store

NAME, VERSION = "en_core_web_sm", "3.8.0"
CHANNEL = "conda-forge"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def load_parser() -> Language:
    """The tagger, parser, lemmatizer and entity recogniser, downloaded on first use."""
    folder = store.cached(f"{NAME}-{VERSION}", NAME, _install)
    with use_ops("numpy", use_blis=False):  # Parsing takes 40% less time with NumPy's BLAS.
        return spacy.load(folder, exclude=["senter"])


def _install(folder: Path) -> None:
    with TemporaryDirectory(dir=folder) as name:
        work = Path(name)
        try:
            # In a thread of its own, because the caller's may be running a loop, as in Jupyter.
            with ThreadPoolExecutor(1) as pool:
                package = pool.submit(asyncio.run, _download(work / "index")).result()
            if hashlib.sha256(package).hexdigest() != SHA256:
                raise ValueError("its checksum is wrong")
        except Exception as error:  # rattler's errors share no base class.
            raise store.download_error(NAME, CHANNEL, error) from error
        (work / "model.conda").write_bytes(package)
        extract(work / "model.conda", work / "model")
        for path in list(next((work / "model").rglob("config.cfg")).parent.iterdir()):
            path.rename(folder / path.name)


async def _download(index: Path) -> bytes:
    console, client, package = Console(stderr=True), Client.default_client(), io.BytesIO()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(f"Downloading {NAME}", total=None)
        found = await Gateway(index, client=client).query(
            [CHANNEL], ["noarch"], [f"spacy-model-{NAME} =={VERSION}"], recursive=False
        )
        records = [r for group in found for r in group if r.sha256 == bytes.fromhex(SHA256)]
        if not records:
            raise LookupError("the channel lists no build with the expected checksum")

        def write(chunk: bytes) -> None:
            progress.update(task, total=records[0].size, advance=package.write(chunk))

        await download_to_writer(client, records[0].url, SimpleNamespace(write=write))
    return package.getvalue()
