import csv
import io
import json
import re
from dataclasses import replace

import pytest

from autofaq import Source
from autofaq.exports import export
from autofaq.faq import Entry, Faq, Piece
from autofaq_crawler.article import Block
from tests.faqs import SAMPLE_SITE, bread, run, seed, sentence
from tests.hostile import hostile_faqs

FORMULAS = ["=1+1", "+1", "-1+1", "@SUM(1)", "\t=1", "\r=1", " =1", "＝1", "a;=1", 'a;"=1', "a\n=1"]


def rows(data: bytes, **dialect) -> list[list[str]]:
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


def saying(text: str) -> Faq:
    return Faq(f"{text}.md", text, (Entry("e", text, (sentence(text),), text, "", 0.5),))


def test_csv_has_a_row_for_each_entry():
    data = export([bread(title="Brød")], "csv")
    assert data.startswith(b"\xef\xbb\xbfid,question,answer,")
    header, *entries = rows(data)
    first = dict(zip(header, entries[0], strict=True))
    assert len(entries) == 2
    assert (first["question"], first["title"], first["rank"]) == ("What is hydration?", "Brød", "1")
    assert first["answer"] == bread().entries[0].published_answer()
    assert first["source"] == "https://example.org/bread/#water"


def test_json_keeps_every_text_exactly():
    faqs = [*hostile_faqs(), *map(saying, FORMULAS)]
    answers = [entry["answer"] for entry in json.loads(export(faqs, "json"))]
    assert sorted(answers) == sorted(e.published_answer() for faq in faqs for e in faq.entries)


@pytest.mark.parametrize("quoted", ["Knead it well.", "“Knead it well.”"])
def test_a_block_quotation_is_in_one_pair_of_quotation_marks(quoted):
    answer = sentence("Roe says:"), Piece(Block("quote", quoted))
    faq = Faq("a.md", "Bread", (Entry("e", "What does Roe say?", answer, "", "", 0.5),))
    assert json.loads(export([faq], "json"))[0]["answer"] == "Roe says:\n\n“Knead it well.”"


def test_dialogflow_gets_its_four_columns_and_no_blank_line():
    data = export([bread(), replace(bread(), url="rye.md", title="Rye")], "dialogflow")
    assert data.startswith(b"question,answer,title,url\r\n")
    assert all(line.strip() for line in data.decode().splitlines())
    _, first, _, local, _ = rows(data)
    assert first[0::2] == ["What is hydration?", "Bread"]
    assert (first[3], local[3]) == ("https://example.org/bread/#water", "")


@pytest.mark.parametrize("format", ["csv", "dialogflow"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_whatever_parts_the_cells(format, delimiter):
    faqs = [*hostile_faqs(), *map(saying, FORMULAS)]
    table = rows(export(faqs, format), delimiter=delimiter)
    assert not [cell for row in table for cell in row if re.match("[-=+@＝]", cell)]
    if delimiter == ",":
        assert len(table) == 1 + sum(len(faq.entries) for faq in faqs)
        assert {len(row) for row in table} == {len(table[0])}
        assert "'=1+1" in [cell for row in table for cell in row]


def test_the_command_exports_the_last_build(tmp_path):
    nothing = run("export", "--output", "faq.csv", cwd=tmp_path)
    assert nothing.returncode == 1 and "run `autofaq build`" in nothing.stderr
    assert not list(tmp_path.iterdir())

    seed(tmp_path / ".autofaq", Source(paths=(SAMPLE_SITE,)))
    assert run("build", SAMPLE_SITE, "--format", "hugo", cwd=tmp_path).returncode == 0
    published = list(map(json.loads, (tmp_path / "faq/faq.jsonl").read_text().splitlines()))
    assert json.loads(run("export", "--format", "json", cwd=tmp_path).stdout) == published
    assert run("export", "--output", "faq.csv", cwd=tmp_path).stdout == ""
    assert len(rows((tmp_path / "faq.csv").read_bytes())) == 1 + len(published) > 1

    failed = run("export", "--output", "no/faq.csv", cwd=tmp_path)
    assert (failed.returncode, failed.stderr) == (
        1,
        "autofaq: no/faq.csv: No such file or directory.\n",
    )
