"""Raters' files, checked and joined to a sheet's key."""

import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from autofaq.errors import AutoFaqError
from eval.corpus import rows
from eval.sheet import KEY, RATINGS

FAULTS = ("dangling", "trivial", "premise", "unanswered", "answer-text", "grammar")
INFIDELITIES = ("premise", "name", "pronoun", "attribution")

_LINES = {
    "first": re.compile(
        r"(?P<number>\d+) (?P<grammar>[0-5]) (?P<meaningful>yes|maybe|no) "
        rf"(?P<answerability>[0-5]) (?:yes -|no (?P<fault>{'|'.join(FAULTS)}))"
    ),
    "second": re.compile(
        rf"(?P<number>\d+) (?:faithful|unfaithful (?P<fault>{'|'.join(INFIDELITIES)}))"
    ),
}


def read_ratings(path: Path) -> list[dict]:
    """A record for each entry, without text, from a sheet's folder or a file of such records.

    `first` and `second` hold each rater's rating in that pass, by the rater's name.
    """
    if not path.is_dir():
        return rows(path)
    records = rows(path / KEY)
    for name in _LINES:
        numbers = {record[name] for record in records if name in record}
        raters = read_raters(path / RATINGS / name, _LINES[name], f"the {name} pass", numbers)
        if name == "first" and not raters:
            raise AutoFaqError(f"There is no rater's .txt file in {path / RATINGS / name}.")
        for record in records:
            number = record.get(name)
            record[name] = {who: _rating(rated[number]) for who, rated in raters.items() if number}
    for record in records:
        # The host and port are only those of a local copy.
        record["url"] = urlsplit(record["url"]).path
    return records


def read_raters(
    folder: Path, form: re.Pattern[str], name: str, numbers: set[int]
) -> dict[str, dict[int, re.Match[str]]]:
    """Each rater's lines by number. They have the `form` of the sheet called `name`."""
    files: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(folder.glob("*.txt")):
        files[path.name.partition(".")[0]].append(path)
    problems: list[str] = []
    raters = {
        rater: _read_rater(paths, form, name, numbers, problems) for rater, paths in files.items()
    }
    if problems:
        raise AutoFaqError("\n".join(problems))
    return raters


def _read_rater(
    paths: list[Path], form: re.Pattern[str], name: str, numbers: set[int], problems: list[str]
) -> dict[int, re.Match[str]]:
    """One rater's ratings by number. Adds every slip to `problems`, to be mended in one go."""
    rated: dict[int, re.Match[str]] = {}
    places: dict[int, str] = {}
    for path in paths:
        for n, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            place, line = f"{path}:{n}", " ".join(line.split())
            if not line:
                continue
            if not (match := form.fullmatch(line)):
                problems.append(f"{place}: {line!r} is not a line of {name}.")
            elif (number := int(match["number"])) not in numbers:
                problems.append(f"{place}: the sheet has no item {number}.")
            elif number in rated:
                problems.append(f"{place}: item {number} was already rated at {places[number]}.")
            else:
                rated[number], places[number] = match, place
    if missing := sorted(numbers - rated.keys()):
        where = places.get(missing[0] - 1, f"{paths[0]}:1")
        problems.append(f"{where}: after this, no rating of {', '.join(map(str, missing))}.")
    return rated


def _rating(match: re.Match[str]) -> dict:
    fault = match["fault"]
    if match.re is _LINES["second"]:
        return {"unfaithful": bool(fault), "fault": fault or "-"}
    return {
        "grammar": int(match["grammar"]),
        "meaningful": match["meaningful"],
        "answerability": int(match["answerability"]),
        "publishable": not fault,
        "fault": fault or "-",
    }
