"""Other terms of the site that could stand in a gap, and whether they are wrong there."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from autofaq.passages import readable
from autofaq.quiz.gaps import Gap
from autofaq.quiz.models import QuizModels
from autofaq.quiz.study import Study
from autofaq.quiz.terms import Term
from autofaq.quiz.words import initials, roots, share, stems

TRIED = 6
# Cosines. A term under the first is absurd in the key's place, and one over the second a synonym.
PLAUSIBLE, SYNONYM = 0.35, 0.8
# Articles this alike lend each other terms.
RELATED = 0.3
# Closer years test nothing that is worth knowing.
MIN_YEARS = 5
MIN_REFUTED, MAX_SUPPORTED = 0.6, 0.3
# A sentence on the rival with this much of the fact's content may be saying the same of it.
MAX_ECHO = 0.4


@dataclass(frozen=True)
class Rival:
    """`claim` is the fact with the rival in the key's place. One that `fits` may be right too."""

    text: str
    claim: str
    refuted: float
    fits: bool

    @property
    def is_wrong(self) -> bool:
        return self.refuted >= MIN_REFUTED and not self.fits


def rivals(gap: Gap, home: Study, site: Sequence[Study], models: QuizModels) -> list[Rival]:
    """The likeliest first, each tried against the fact and against what the site says of it."""
    terms = _alike(gap, home, site)
    claims = [_claim(gap, term.text) for term in terms]
    fact = readable(gap.fact.text)
    against = models.entailment.judge([(fact, readable(claim)) for claim in claims])
    found = []
    for term, claim, verdict in zip(terms, claims, against, strict=True):
        echoes = _echoes(gap, term, home)
        support = models.entailment.judge([(readable(text), readable(claim)) for text in echoes])
        fits = any(share(gap.rest, text) >= MAX_ECHO for text in echoes)
        fits = fits or any(each.supported > MAX_SUPPORTED for each in support)
        found.append(Rival(term.text, claim, verdict.refuted, fits))
    return found


def _alike(gap: Gap, home: Study, site: Sequence[Study]) -> list[Term]:
    key = gap.term
    vector = home.vectors[home.terms.index(key)]
    ranked = [
        (_appeal(key, term, cosine) + 0.15 * (study is home), term)
        for study in site
        # Code from another page does another job, which its name shows.
        if study is home or (key.type != "code" and study.topic @ home.topic >= RELATED)
        for term, cosine in zip(study.terms, map(float, study.vectors @ vector), strict=True)
        if term.form == key.form and _could_replace(gap, term, cosine)
    ]
    chosen: list[Term] = []
    for _, term in sorted(ranked, key=lambda pair: -pair[0]):
        if len(chosen) < TRIED and not any(_same(term, other) for other in chosen):
            chosen.append(term)
    return chosen


def _appeal(key: Term, term: Term, cosine: float) -> float:
    if key.type == "year":
        return -abs(int(key.text) - int(term.text)) / 50
    ours, theirs = key.text.split(), term.text.split()
    shaped = 0.2 * (ours[-1] == theirs[-1]) + 0.1 * (len(ours) == len(theirs))
    return cosine + shaped + 0.03 * min(len(term.uses), 5)


def _could_replace(gap: Gap, term: Term, cosine: float) -> bool:
    key, title = gap.term, gap.fact.passage.paragraph.title
    if key.type == "year":
        # One that passes another date of the sentence makes nonsense of it.
        first, last = sorted((int(key.text), int(term.text)))
        passes = any(first <= int(year) <= last for year in re.findall(r"\d{4}", gap.rest))
        return not _same(key, term) and last - first <= 100 and not passes
    if _same(key, term) or share(term.text, f"{title} {gap.rest}") > 0.6:
        return False
    if key.type == "person":
        return not stems(term.text) & stems(f"{title} {gap.fact.text}")
    # A much commoner term is often the kind that the key belongs to, and so is right as well.
    general = len(term.uses) > max(5, 3 * len(key.uses))
    general = general or stems(term.text) <= stems(f"{title} {key.text}")
    if key.type == "concept" and (general or not term.is_topic or len(term.uses) < 2):
        return False
    if not roots(key.text) & roots(gap.rest) <= roots(term.text):
        return False  # The key would be the one option that echoes the sentence.
    if key.type == "name" or key.form.startswith("the "):
        if _sort(key) != _sort(term):
            return False
    elif key.type == "place" and stems(key.text) & stems(term.text):  # One may lie in the other.
        return False
    # Terms that meet in one sentence are often two names of a thing, or a kind and its example.
    together = any(text in key.uses for text in term.uses)
    return PLAUSIBLE <= cosine < SYNONYM and not together


def _sort(name: Term) -> str:
    """The word that says what a name is of: "Treaty" of Paris, Ottoman "Empire"."""
    return name.text.partition(" of ")[0].split()[-1]


def _same(one: Term, other: Term) -> bool:
    """Whether the two are too close to tell apart: one is the other in brief, or a kind of it."""
    ours, theirs = stems(one.text), stems(other.text)
    if one.type == "year":
        return abs(int(one.text) - int(other.text)) < MIN_YEARS
    brief = initials(one.text) in theirs or initials(other.text) in ours
    last = {re.split(r"[ .]", readable(term.text))[-1] for term in (one, other)}
    namesakes = one.type in ("person", "code") and len(last) == 1
    return ours <= theirs or theirs <= ours or brief or namesakes


def _echoes(gap: Gap, term: Term, home: Study) -> list[str]:
    """The sentences on `term` that say most nearly what the fact says of the key."""
    wanted = stems(term.text)
    texts = dict.fromkeys([*term.uses, *(s for s in home.sentences if wanted <= stems(s))])
    near = (text for text in texts if len(stems(gap.rest) & stems(text)) >= 2)
    return sorted(near, key=lambda text: -share(gap.rest, text))[:2]


def _claim(gap: Gap, text: str) -> str:
    if gap.term.type == "person" and " " not in gap.key:
        text = text if re.search(r" [IVX]+$", text) else text.split()[-1]
    before, after = gap.fact.text[: gap.start], gap.fact.text[gap.end :]
    article = "n" if re.match(r"(?!uni|us[eu]|eu|one)[aeiou]", readable(text).lower()) else ""
    before = re.sub(r"\b([Aa])n?( [“\"‘]?)$", rf"\g<1>{article}\2", before)
    return before + (text if before else text[0].upper() + text[1:]) + after
