"""What an article is about: the name in its title, how it writes that, and if it is a person's."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from anyascii import anyascii

from autofaq.passages import Paragraph, readable
from autofaq_crawler.markup import CODE_OPEN, masked

KINDS = (
    "module|package|library|framework|extension|plugin|command|program|script|tool|utility"
    "|function|class|statement|directive|binary"
)
_FILLER = frozenset(("the", "a", "an", "of", "s", "inc", "ltd"))
_KIND = re.compile(rf"(?i)\b(?:{KINDS})\b")
_PLURAL = re.compile(r"(?<=..)(?:ies|y|es|s|e)$")
# What a manual puts around the name of its subject.
_WRAPPING = re.compile(
    r"^(?:Welcome to|About|(?:An? )?(?:Introduction to|Guide to|Overview of)|Using|Writing) "
    r"|^(?i:first steps|getting started) with "
    r"|^\w+ (?i:module|command) (?=[a-z]\S*$)"
    r"| (?i:manual page|man page|primer|how ?to|tutorial|overview|basics|documentation|guide)$"
)
# "Tucson, Arizona" is about Tucson, but "Love, Sex, and Death" is not about love alone.
_QUALIFIED = re.compile(
    r"([^,]+),(?: [A-Z][a-z]+){1,2}|(.+) language"
    r"|(?:\w+ )*?(?:Theories|Concepts?|Conceptions|Nature|Notion|Definition) of (.+)"
    r"|(.+(?:ism|ity)|\w+ of \w+) in .+|(.+ \w{4,})ing"
)
_PARTICLE = r"(?:of|the|d[aeiu]|de[lnr]|della|l[ae]|v[ao]n|ben|ibn|bin|y|zu)"
_NAME = re.compile(rf"(?:(?:{_PARTICLE} )*(?:[a-z]{{1,2}}[-'])?[`']?[A-Z][\w.`-]*(?: |$))+")
_NO_NAME = re.compile(r"^(?:The|An?) |\b(?:On|And|In|To)\b|(?:ism|ist|ology|ic|ity|sophy)s?$")
_OF_PEOPLE = (
    "was born|died|wrote|writes|argue[sd]|believe[sd]|thinks|thought|says|said|married|studied"
    "|taught|himself|herself|met|told|claims|holds|discusses|explains|defends|rejects|adds"
)
# The least share of an article's words that are "he" or "she", if it is about a person: with and
# without one of those verbs after the name.
_SOME_PRONOUNS, _MANY_PRONOUNS = 0.005, 0.02
_COMMON_NOUN = re.compile(r"(?:The|An?) |\w+(?:tion|ity|ology|ness|ing)s?\b(?! [A-Z])")


class Subject:
    def __init__(self, text: Sequence[Paragraph]) -> None:
        self.title = text[0].title if text else ""
        self.name = bare_name(self.title)
        sentences = [sentence for paragraph in text for sentence in paragraph.sentences]
        blocks = (block for sentence in sentences for block in sentence.blocks)
        self.is_software = any(b.kind == "code" or CODE_OPEN in b.text for b in blocks)
        self._prose = " ".join(masked(sentence.blocks[0].text) for sentence in sentences)

    @cached_property
    def name_words(self) -> list[str]:
        """The words, in ASCII, by which a person with the title's name might be called."""
        name = anyascii(self.name.split(",")[0])
        if not _NAME.fullmatch(name) or _NO_NAME.search(name):
            return []
        return re.findall(r"[A-Z][a-z]+", name)

    @cached_property
    def is_a_person(self) -> bool:
        """Whether the article tells of a he or she, and uses the name as one uses a person's."""
        if not self.name_words:
            return False
        prose, last = anyascii(self._prose), self.name_words[-1]
        count = Counter(re.findall(r"\w+", prose))
        personal = sum(count[w] + count[w.title()] for w in ("he", "his", "she", "her"))
        acts = re.search(rf"\b(?:{'|'.join(self.name_words)}) (?:{_OF_PEOPLE})\b", prose)
        enough = (_SOME_PRONOUNS if acts else _MANY_PRONOUNS) * count.total()
        after_the = len(re.findall(rf"\b[Tt]he (?:[A-Z]\w+ )?{last}\b", prose))
        is_a_name = 5 * (count[last.lower()] + after_the) < max(
            map(count.__getitem__, self.name_words)
        )
        return is_a_name and personal > max(enough, count["its"] + count["Its"])

    @cached_property
    def has_died(self) -> bool:
        who = "|".join(["he", "she", *self.name_words])
        death = rf"(?i)\b(?:(?:{who}) (?:died|\(\d{{3,4}}-)|(?:until|at) (?:his|her) death)\b"
        return bool(re.search(death, anyascii(self._prose)))

    def inside_a_sentence(self, phrase: str) -> str:
        """`phrase`, from a title or a sentence's start, as the article writes it elsewhere."""
        first = re.split(r"[ -]", phrase)[0]
        for form in (phrase, first.removesuffix("s")):
            uses = re.findall(rf"(?i)(?<=[\w,] )(the )?({re.escape(form)})s?\b", self._prose)
            if not uses or not first.istitle():
                continue
            usual = Counter(written for _, written in uses).most_common(1)[0][0]
            if usual[0].isupper():
                needs_the = form == phrase and 3 * sum(bool(the) for the, _ in uses) > 2 * len(uses)
                return "the " * needs_the + phrase
            return usual if form == phrase else _uncapitalised(phrase)
        return _uncapitalised(phrase) if _COMMON_NOUN.match(phrase) else phrase


def subject_name(title: str) -> str:
    """A title without what tells it from others: "Mercury (planet)", "json — JSON encoder"."""
    return re.sub(r" ?[(\[][^)\]]*[)\]]", "", re.split(r" [—–-] |: ", title)[0])


def is_named(phrase: str, title: str) -> bool:
    """Whether `phrase` is the subject of an article called `title`."""
    name = bare_name(title)
    qualified = _QUALIFIED.fullmatch(name)
    names = subject_name(title), name, *filter(None, qualified.groups() if qualified else ())
    # "The json module" is json, and "a window function" is one of the "Window Functions".
    wanted = [words(form) for name in names for form in (name, _KIND.sub("", name))]
    return any(found and found in wanted for found in map(words, (phrase, _KIND.sub("", phrase))))


def words(text: str) -> list[str]:
    """What two forms of a name have in common."""
    found = re.findall(r"[a-z0-9]+", anyascii(readable(text)).lower())
    return sorted(_PLURAL.sub("", word) for word in found if word not in _FILLER)


def bare_name(title: str) -> str:
    name = _WRAPPING.sub("", subject_name(title))
    # "The tide_log Virtual Table" is about tide_log.
    return re.sub(r"^The (\w+_[\w.]+)(?: [A-Z][a-z]+)+$", r"\1", name)


def _uncapitalised(phrase: str) -> str:
    return phrase[0].lower() + phrase[1:]
