"""Wording that spoils an answer taken out of its page, and that the trained models let through."""

import re

from autofaq.passages import Passage, Sentence
from autofaq_crawler.markup import masked

# Words that send the reader to a part of the page that the answer does not hold.
_ELSEWHERE = re.compile(
    r"""\b(?:
      (?:see|described|discussed|mentioned|noted|shown|listed|given|explained|defined|seen|saw
        |set\ out|outlined|sketched|introduced)
        \ (?:\w+\ )?(?:above|below|earlier|previously|so\ far)(?!\ (?:the|a|an|\d))
    | (?:this|next|previous|last|following|preceding|present|first|second|final)
        \ (?:section|subsection|chapter|entry|article|essay|supplement)s?
    | this\ (?:page|document|guide|tutorial)\ (?:\w+s|will)\b | supplementary\ document
    | the\ above | (?<!\ and\ )(?<!\ or\ )(?<!from\ )(?:above|below)(?=[.,;)])
    | (?:example|table|figure|diagram|list|code|discussion)s?\ above
    | (?:in|see)\ (?:sections?|figure|table|chapter)\ \d | the\ entr(?:y|ies)\ on
    | we\ (?:have\ (?:already\ |just\ )?seen|saw)
    | (?:we|I)\ (?:will|shall)\ (?:\w+\ ){0,3}(?:see|return|discuss|consider|focus|call|assume
        |concerned|examine|explore|look|follow|refer|survey)
    | we['’](?:ve|ll)\ (?:already\ |just\ )?(?:see|seen|discuss|discussed|noted|return)
    | just\ (?:discussed|mentioned|described|considered|given)
    | (?:we|let\ us|let['’]s)\ (?:now\ |next\ |therefore\ )?turn
    | (?:section|chapter|page)s\ that\ follow\b
    | in\ what\ follows | (?:to\ return|returning|going\ back)\ to | recall\ (?:that|from)
    | ^recall\b | (?:current|present|our)\ purposes
    | our\ (?:earlier|previous|discussion|example|concern\ (?:here|will))
    | as\ (?:already\ |previously\ )?(?:noted|mentioned|discussed),
    | (?:see|read|look\ at|(?:described|documented|explained|discussed|covered|found|listed)\ in)
        \ the\ (?:\S+\ ){1,5}(?:section|chapter)
    | the\ (?:section|chapter)s?\ (?:on|about|entitled|titled|below|above|(?-i:[A-Z]))
    | (?:table|figure|example|listing|chapter|section|appendix)\ (?-i:[A-Z]|\d\d?)\.\d
    | (?:previous|preceding|earlier|last)\ (?:example|paragraph|listing|snippet)s?
    | (?:in|of|through)\ this\ (?:page|document|documentation|guide|tutorial|manual)
    | this\ (?:page|document)\ last | this\ documentation | (?:go|click)\ here
    | (?:explained|discussed|described|covered|shown|see)\ later | as\ stated\ earlier
    | below,?\ (?:we|I|this\ is)\b | ^below(?:,|\ is|\ are|\ you)\b
    | as\ we(?:['’]ll|\ will)\ soon
    | above\ (?:is|are|was|were|can|will|would|should|shows?|returns?|uses?)\b(?<!\ and\ above\ are)
    )|§""",
    re.IGNORECASE | re.VERBOSE,
)
# The answer has no links, so a reader cannot follow these.
_REFERS = re.compile(
    r"(?:^|[;,–—] |[Pp]lease |\b(?:details|information|more|examples?) )"
    r"(?:See|see(?! (?:if|whether|how|that|what|which|why)\b)|[Rr]efer to(?= .* for )|Consult)\b"
    r"(?![^()]*\))|^\[?Editor['’]s [Nn]ote|^(?:Previous|Next|Up): .* \| "
    r"|\b(?:[Rr]ead|[Ll]earn|[Ff]ind out) more (?:about|on|in|at)\b"
    r"|^For (?:more|further|full) (?:information|details)\b|\b(?:is|are) documented (?:under|at)\b"
    r"|\b(?:[Mm]ore|[Ff]urther) (?:information|details) .*(?:can be found|is available) (?:in|at)\b"
)
# These point past the sentence, and so need the list or listing that it introduces.
_AHEAD = re.compile(
    r"\b(?:examples?|code|list|table|figure|diagram|listed|mentioned|shown|described|as|ones?"
    r"|[Tt]he (?:\w+ )?[a-z]{3,}s) below\b"
    r"(?! (?:the|an?|its?|that|this|those|their|zero|sea|ground|X+|\d))"
    r"|\b[Tt]he following (?:table|diagram|figure|chart)"
)
# The fields of a reference entry, and the credits of a page.
_FIELD = re.compile(
    r"(?:Return type|Default|Type|Bases|Status|Context|Syntax|Description|(?:\w+ a|A)uthors?"
    r"|Available Languages): "
)
_AUTHOR = (
    r"\b(?!(?:January|February|March|April|May|June|July|August|\w+[mo]ber) )[A-Z][a-z]+"
    r" (?:1[5-9]|20)\d\d[a-z]?\b"
)
# Extraction leaves a citation that is inside the author's remark or part of the sentence.
_CITATION = re.compile(
    rf"\([^()]{{0,200}}(?:{_AUTHOR}|\d[a-z]?: ?\d|\b\d{{2,4}}[a-e]\d{{0,2}}\b)"
    rf"|{_AUTHOR}(?=; [A-Z]|, \d{{4}}| (?:argues|adds|shows|offers|gives|provides)\b)"
    r"|” \([A-Z]{2,4}\)|\b[A-Z][a-z]+ (?:19|20)\d\d[a-h]\b"
    r"|\([^()]{0,200}\b(?:vols?|cols?|sect|chap|ch|bk|lib|dist|q|pp?)\. ?\d"
)
# A slip of the author's, which we may not mend.
_DOUBLED = re.compile(r"\b(?!(?:had|that|is|very) )([a-z]{2,12}(?: [a-z]{2,12})?) \1\b(?![-’'])")
_EQUATION_NUMBER = re.compile(r"\\(?:eq)?ref\{")

_GOES_ON = re.compile(
    r"""(?:Another|An?\ (?:second|third|fourth|fifth|further|final|related|similar|different))\b
    | (?:Thus|Hence|So|Therefore|We)\ (?!far\b|can\b)
    | More\ \w+ly\b
    | [^,;:]{1,90},\ (?:however|though|in\ contrast|by\ contrast|on\ the\ other\ hand|too),
    | (?:[^\s,]+\ ){1,5}(?<!\ can\ )(?<!\ may\ )(?:also(?!\ (?:known|called|referred|spel))|thus)\b
    """,
    re.VERBOSE,
)
# Programs such as pytest keep their lower case at the start of a sentence.
_LOWER_CASE_NAME = re.compile(
    r"(?!(?:and|or|but|nor|so|then|that|this|it|there|which|who|what|where|when|if|as|in|of|to|for"
    r"|by|on|with|the|an?|one|each|else|all|its|his)\b)[a-z]{3,} (?:\w+ly )?"
    r"(?:is|has|can|will|does|comes|provides|supports|allows|uses|works|offers|lets)\b"
)
_SERIES = re.compile(r"\b(two|three|four|five)\b.*?(?:[.:] First(?:ly)?,|\b[Tt]he first\b)")
_LEANS_BACK = re.compile(
    r"^(?:\S+ ){1,20}?(?:this|these|such(?! as| that)|the (?:first|second|former|latter) sense)\b"
    r"|^(?:\S+ ){1,3}(?:then|thus)\b"
)
_LAST_OF = {"two": "second|other|latter", "three": "third", "four": "fourth", "five": "fifth"}


def is_usable(sentence: Sentence) -> bool:
    """Whether any answer may hold `sentence`."""
    prose = [block.text for block in sentence.blocks if block.kind not in ("code", "formula")]
    # It is a label or a caption, or what it announced, such as a table, was not read.
    is_whole = sentence.finished or sentence.text.endswith(".")
    if len(sentence.blocks) == 1 and (not is_whole or _AHEAD.search(masked(prose[0]))):
        return False
    if _FIELD.match(prose[0]):
        return False
    if any(map(_EQUATION_NUMBER.search, prose)):
        return False
    if len(sentence.blocks) > 1:
        prose[0] = re.sub(r" below[.:]$", "", prose[0])
    flaws = _ELSEWHERE, _REFERS, _CITATION, _DOUBLED
    return not any(flaw.search(text) for text in map(masked, prose) for flaw in flaws)


def can_open(sentence: Sentence) -> bool:
    text = sentence.blocks[0].text
    is_lower = text[0].islower() and text.split()[0].isalpha() and not _LOWER_CASE_NAME.match(text)
    fragment = text.startswith("(") or is_lower
    # A subtitle or a label is neither finished nor the start of something.
    fragment = fragment or not (sentence.finished or sentence.text.endswith((":", ".")))
    return not (fragment or _GOES_ON.match(masked(text)))


def leans_back(sentence: Sentence) -> bool:
    """Whether a definition needs what came before it, as in "a logic suited to this purpose"."""
    return bool(_LEANS_BACK.search(masked(sentence.blocks[0].text)))


def breaks_off(passage: Passage) -> bool:
    """Whether `passage` ends inside a quotation, or in a series whose length it has given."""
    prose = _prose(passage)
    if prose.count("“") != prose.count("”") or prose.count('"') % 2:
        return True
    if not (series := _SERIES.search(prose)):
        return False
    last = rf"\b(?:{_LAST_OF[series[1]]}|last|final)(?:ly)?\b"
    return not re.search(last, prose[series.end() :], re.IGNORECASE)


def cites_a_number(passage: Passage) -> bool:
    """A "(7)" with no "(1)" before it is a page, or a numbered claim that the answer lacks."""
    numbers = re.findall(r"(?<!\w)\((\d{1,3})[a-z′*]?\)", _prose(passage))
    return bool(numbers) and numbers[:2] != ["1", "2"]


def _prose(passage: Passage) -> str:
    blocks = (block for sentence in passage.sentences for block in sentence.blocks)
    return " ".join(masked(b.text) for b in blocks if b.kind not in ("code", "formula"))
