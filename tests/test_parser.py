import asyncio
from pathlib import Path

import pytest
from spacy.language import Language

from autofaq.errors import AutoFaqError
from autofaq.models import parser
from tests.servers import serve


def test_it_tags_parses_lemmatises_and_finds_names(nlp: Language) -> None:
    doc = nlp("France declared war.")
    assert (doc[1].tag_, doc[1].dep_, doc[1].lemma_) == ("VBD", "ROOT", "declare")
    assert [entity.text for entity in doc.ents] == ["France"]


@pytest.mark.usefixtures("nlp")
def test_a_second_load_downloads_nothing(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delattr(parser, "_download")
    assert parser.load_parser().meta["version"] == parser.VERSION


def test_a_failed_download_is_one_sentence_even_in_a_running_loop(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    async def notebook() -> None:
        parser.load_parser()

    monkeypatch.setenv("AUTOFAQ_CACHE", str(tmp_path))
    with serve({}) as site:
        monkeypatch.setattr(parser, "CHANNEL", f"{site.url}/channel")
        with pytest.raises(AutoFaqError, match="en_core_web_sm could not be downloaded"):
            asyncio.run(notebook())
    assert site.paths
    assert not (tmp_path / f"{parser.NAME}-{parser.VERSION}").exists()


def test_a_package_with_another_checksum_is_refused(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    async def download(index: Path) -> bytes:
        return b"another package"

    monkeypatch.setenv("AUTOFAQ_CACHE", str(tmp_path))
    monkeypatch.setattr(parser, "_download", download)
    with pytest.raises(AutoFaqError, match="its checksum is wrong"):
        parser.load_parser()
