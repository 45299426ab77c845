"""Making sure that a question's names and terms are the source's, letter for letter."""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence

from anyascii import anyascii

from autofaq.models.writer import spellable
from autofaq.passages import Paragraph, Passage, readable
from autofaq_crawler import markup
from autofaq_heuristics.inflections import stem
from autofaq_heuristics.verdict import Verdict

_WORD = re.compile(r"[^\W_]+")
# A run of the characters that identifiers, options and paths are made of, with any call brackets.
_TOKEN = re.compile(r"[-@%*:./$]*\w+(?:[-./:=]+\w+)*(?:\(\))?")
_INNER_WORD = re.compile(r"(?<=[\w,] )[^\W\d_]{2,}\b(?![.(]\w)")
_BEFORE_A_CAPITAL = re.compile(r"(?<=[\w,] )(?=([A-Za-z]+ [A-Z][a-z]+))")
_IDENTIFIER = re.compile(r"_|\(\)|\w\w\.[A-Za-z]\w")
_ONLY_CODE = re.compile(r"[_.(/=@%*$:]|^-|[a-z][A-Z]")
_ALWAYS_CODE = re.compile(r"--[a-z][\w-]+|[\w.]+\(\)|[\w.]*[A-Za-z]{2}_[A-Za-z]{2}[\w.]*")


def restore(question: str, passage: Passage) -> str:
    """`question` with the accents and code marks that the source has and the model cannot write."""
    paragraph = passage.paragraph
    inline = [b.text for s in passage.sentences for b in s.blocks if b.kind != "code"]
    runs = list(markup.runs(" ".join([paragraph.title, paragraph.section.heading, *inline])))
    prose = " ".join(run for kind, run in runs if kind == "text")
    words = set(_WORD.findall(prose))
    accented = {anyascii(word): word for word in sorted(words) if anyascii(word) not in words}
    names = {name for kind, run in runs if kind == "code" for name in _names(run)}
    calls = {f"{name.lower()}()": f"{name}()" for name in sorted(names)}

    def token(match: re.Match[str]) -> str:
        text = match[0]
        if text.removesuffix("()") not in names:
            text = calls.get(text.lower(), text)
        # A plain word such as "open" may be code in the answer and English in the question.
        marked = text.removesuffix("()") in names and _ONLY_CODE.search(text)
        if marked or _ALWAYS_CODE.fullmatch(text):
            return markup.code(text)
        return _WORD.sub(lambda word: accented.get(word[0], word[0]), text)

    # The model never saw the braces of "{% cache %}", so such code is found by what is left of it.
    lossy = {" ".join(spellable(run).split()): run for kind, run in runs if kind == "code"}
    for left in sorted(filter(None, lossy), key=len, reverse=True):
        found = re.search(rf" {re.escape(left)}(?=[ ?,])", question)
        has_arguments = re.search(r"\w\(.+\)$", left)
        if found and (has_arguments or left != lossy[left]) and not left.isalnum():
            before, after = question[: found.start()], question[found.end() :]
            return f"{restore(before, passage)} {markup.code(lossy[left])}{restore(after, passage)}"
    return _TOKEN.sub(token, markup.clean(question))


def usual_case(paragraphs: Sequence[Paragraph]) -> set[str]:
    """The words that, inside its sentences, an article nearly always writes in lower case, and the
    pairs in which it does not, such as "To Kill"."""
    texts = [sentence.text for paragraph in paragraphs for sentence in paragraph.sentences]
    uses = Counter(word for text in texts for word in _INNER_WORD.findall(text))
    lower = {word for word in uses if word.islower() and uses[word] > 3 * uses[word.capitalize()]}
    pairs = Counter(pair for text in texts for pair in _BEFORE_A_CAPITAL.findall(text))
    return lower | {pair for pair in pairs if pairs[pair] > pairs[pair[0].lower() + pair[1:]]}


def without_false_capitals(question: str, passage: Passage, usual: Container[str]) -> str:
    """A word copied from a title or a sentence's start brings a capital that it should not have."""
    meant = set(_INNER_WORD.findall(passage.text))

    def word(match: re.Match[str]) -> str:
        false = match[0].istitle() and match[0].lower() in usual and match[0] not in meant
        pair = _BEFORE_A_CAPITAL.match(question, match.start())
        return match[0].lower() if false and not (pair and pair[1] in usual) else match[0]

    return _INNER_WORD.sub(word, question)


def _names(code: str) -> set[str]:
    """`os.path.join()` may be called by that name, or `path.join`, or `join`."""
    parts = code.split("(")[0].split(".")
    return {".".join(parts[n:]) for n in range(len(parts))}


def check(question: str, passage: Passage, is_common: Callable[[str], bool]) -> Verdict:
    """Names, numbers and code must be in what the writer saw; other words may be common ones."""
    paragraph = passage.paragraph
    source = anyascii(f"{paragraph.title} {paragraph.heading} {passage.text}").lower()
    stems = {stem(word) for word in _WORD.findall(source)}
    for n, token in enumerate(_TOKEN.findall(anyascii(readable(question)))):
        # Whole, and not as the start of a longer name: "tokenize.untokenize" has no "tokenize()".
        whole = rf"(?<!\w){re.escape(token.lower().removesuffix('()'))}(?!\.?\w)"
        if _IDENTIFIER.search(token) and not re.search(whole, _where(token, passage, source)):
            return Verdict(False, 0.0, f"“{token}” is not in the source")
        for word in _WORD.findall(token):
            name = n > 0 and word != "I" and not (word.islower() and word.isalpha())
            if stem(word.lower()) not in stems and (name or not _common(word.lower(), is_common)):
                return Verdict(False, 0.0, f"“{word}” is not in the source")
    return Verdict(True, 1.0, "its names and terms are the source’s")


def _where(token: str, passage: Passage, source: str) -> str:
    """The title of a module's page names the module, and so is no evidence for a function."""
    call = token.endswith("()")
    return anyascii(f"{passage.paragraph.heading} {passage.text}").lower() if call else source


def _common(word: str, is_common: Callable[[str], bool]) -> bool:
    return any(map(is_common, (word, *(stem(word) + ending for ending in ("", "e", "y")))))
