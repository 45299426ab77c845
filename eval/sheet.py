"""Makes a blind sheet of several systems' entries, with controls, to be rated by RATING.md.

Raters are given OUT/first or OUT/second and nothing else. Their files go into OUT/ratings/first
and OUT/ratings/second, where `eval.score` joins them to OUT/key.jsonl.
"""

import argparse
import hashlib
import json
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import median

from autofaq.errors import AutoFaqError
from eval import controls
from eval.builds import Entry, Page, read_builds
from eval.excerpts import excerpts

KEY, RATINGS = "key.jsonl", "ratings"
SAMPLE, CONTROL_SAMPLE, TOP = 150, 30, 5
PEOPLE, PAPER = "people", "paper"
# Small enough for a model to read in one go.
PART_CHARACTERS = 85_000

Drawn = list[tuple[Entry, dict]]


def draw(system: str, pages: Sequence[Page], size: int, top_five: bool, seed: int) -> Drawn:
    """The entries to rate, each with its line of the key. Only those `sampled` are random."""
    pool = [(article, entry) for article, page in enumerate(pages) for entry in page.entries]
    # Seeded by name, so that adding a system leaves the others' samples as they were.
    sampled = set(Random(f"{seed} {system}").sample(range(len(pool)), min(size, len(pool))))
    typical = median(len(page.entries) for page in pages)
    return [
        (
            entry,
            {
                "system": system,
                "article": article,
                "url": entry.url,
                "id": entry.id,
                "hash": hashlib.sha256(_pair(entry).encode()).hexdigest()[:16],
                "rank": entry.rank,
                "score": entry.score,
                "sampled": n in sampled,
                "entries": len(pages[article].entries),
                "median_entries": typical,
            },
        )
        for n, (article, entry) in enumerate(pool)
        if n in sampled or (top_five and entry.rank is not None and entry.rank <= TOP)
    ]


def first_pass(drawn: Drawn, random: Random) -> list[str]:
    """The sheet's items. Notes each entry's number in its line of the key."""
    # An entry that two systems share is rated once, so the raters' noise cannot part them.
    items = list(dict.fromkeys(_titled(entry) for entry, _ in drawn))
    random.shuffle(items)
    numbers = {item: number for number, item in enumerate(items, 1)}
    for entry, key in drawn:
        key["first"] = numbers[_titled(entry)]
    return [f"=== {number}\n{item}" for item, number in numbers.items()]


def second_pass(drawn: Drawn, random: Random) -> list[str]:
    """Each source text with its items, numbered anew so as to give nothing of the first away."""
    found = excerpts({_titled(entry): entry for entry, _ in drawn}.values())
    random.shuffle(found)
    numbers: dict[str, int] = {}
    groups = []
    for excerpt in found:
        heading = excerpt.heading or "(the opening)"
        parts = [f"######## SOURCE\nTitle: {excerpt.title}\nSection: {heading}", excerpt.shown()]
        for entry in excerpt.entries:
            numbers[_titled(entry)] = len(numbers) + 1
            parts.append(f"=== {len(numbers)}\n{_pair(entry)}")
        groups.append("\n\n".join(parts))
    for entry, key in drawn:
        key["second"] = numbers[_titled(entry)]
    return groups


def in_parts(items: Iterable[str], limit: int = PART_CHARACTERS) -> Iterator[str]:
    part = ""
    for item in (f"{item}\n\n" for item in items):
        if part and len(part) + len(item) > limit:
            yield part
            part = ""
        part += item
    if part:
        yield part


def write_jsonl(path: Path, lines: Iterable[dict]) -> None:
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")


def _pair(entry: Entry) -> str:
    return f"Q: {entry.question}\nA: {entry.answer}"


def _titled(entry: Entry) -> str:
    return f"Title: {entry.title}\n{_pair(entry)}"


def _write_pass(out: Path, name: str, items: list[str]) -> None:
    (out / name).mkdir(parents=True)
    (out / RATINGS / name).mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("RATING.md"), out / name)
    for n, part in enumerate(in_parts(items), 1):
        (path := out / name / f"sheet-{n:02}.txt").write_text(part, encoding="utf-8")
        print(f"{path}: {len(part):,} characters")


def _system(text: str) -> tuple[str, Path]:
    name, folder = text.split("=", 1)
    return name, Path(folder)


def _size(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def _named_size(text: str) -> tuple[str, int]:
    name, size = text.split("=", 1)
    return name, _size(size)


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    many = {"action": "extend", "nargs": "+", "default": []}
    parser.add_argument("--system", type=_system, required=True, metavar="NAME=FOLDER", **many)
    parser.add_argument("--python-faq", type=Path, required=True, help="its faq.jsonl, or folder")
    parser.add_argument("--paper", type=Path, required=True, help="the paper's entries (CSV)")
    parser.add_argument("--out", type=Path, required=True, help="a new folder")
    parser.add_argument("--sample", type=_size, default=SAMPLE, help="entries for each system")
    parser.add_argument("--sample-for", type=_named_size, metavar="NAME=N", **many)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--top-five", action="store_true", help="add every article's top five")
    parser.add_argument("--faithfulness", metavar="NAME", help="systems for a second pass", **many)
    args = parser.parse_args(argv)

    names = [name for name, _ in args.system]
    if len({*names, PEOPLE, PAPER}) < len(names) + 2:
        parser.error(f"each system needs its own name, other than {PEOPLE} and {PAPER}")
    asked = {*dict(args.sample_for)} - {PEOPLE, PAPER} | {*args.faithfulness}
    if unknown := asked - {*names}:
        parser.error(f"no --system is called {', '.join(sorted(unknown))}")
    if args.out.is_dir() and any(args.out.iterdir()):
        parser.error(f"{args.out} is not empty, and a new key would not fit its ratings")
    return args


def main(argv: Sequence[str] | None = None) -> None:
    args = _arguments(argv)
    systems = {name: read_builds(folder) for name, folder in args.system}
    systems |= {PEOPLE: controls.python_faq(args.python_faq), PAPER: controls.paper(args.paper)}
    sizes = {PEOPLE: CONTROL_SAMPLE, PAPER: CONTROL_SAMPLE} | dict(args.sample_for)
    drawn: Drawn = []
    for name, pages in systems.items():
        drawn += draw(name, pages, sizes.get(name, args.sample), args.top_five, args.seed)

    random = Random(args.seed)
    passes = {"first": first_pass(drawn, random)}
    if checked := [(e, k) for e, k in drawn if k["sampled"] and k["system"] in args.faithfulness]:
        passes["second"] = second_pass(checked, random)
    for name, items in passes.items():
        _write_pass(args.out, name, items)
        print(f"{name} pass: items 1 to {max(key.get(name, 0) for _, key in drawn)}")
    write_jsonl(args.out / KEY, (key for _, key in drawn))


if __name__ == "__main__":
    try:
        main()
    except (AutoFaqError, OSError) as error:
        sys.exit(str(error))
