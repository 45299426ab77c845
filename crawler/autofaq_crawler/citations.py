"""Removing citations in brackets from prose, and keeping remarks and dates."""

import re

from autofaq_crawler.markup import CODE_OPEN, FENCED

# Lengths are bounded throughout, so the work stays linear in the text.
_BRACKETED = re.compile(
    r" ?(?:\(((?:[^()]|\([^()]{0,60}\)){0,600})\)|\[((?:[^\[\]]|\[[^\[\]]{0,30}\]){1,200})\])"
)
_YEAR = r"(?:1[5-9]\d\d|20[0-3]\d)"
_UNDATED = r"forthcoming|in press|n\.d\."
_TOKEN = re.compile(r"[^\s,:;/()\[\]“”\"–—-]+")
_UNITS = (
    r"pp?|ff?|nn?|fn|ch|chs|chap|chapters?|sec|sect|sections?|vols?|bk|book|pt|part|art|para"
    r"|pages?|fr|frag|notes?|lines?|ll|figs?|figures?|tables?|appendix|prop|def|no|lect|disp|dist"
)
_FILLER = re.compile(
    rf"(?:{_UNITS}|{_UNDATED}|[a-z]|[ivxlc]+|&|and|et|al|eds?|e\.g|cf|see|also|esp|especially|in|of"
    r"|the|on|to|for|example|ad|van|von|de|der|den|del|della|di|du|la|le|da|ibid|op|cit|passim|ms"
    r"|trans|transl|translation|translated|tr|by|quoted|cited|from|emphasis|italics|added|original"
    r"|my|mine|his|her|modified|orig|repr|reprinted|press|=|§+"
    r"|following|quotation|edn|preface)\.?"
)
_POINTER = re.compile(
    r"(?:(?:but|and|also|though|although|however),? )?(?:see|cf|cp|ibid|op\. cit|loc\. cit)\b"
    r"|(?:for|on) .{1,200}?(?:, see\b| cf\b| see,? (?:e\.g|also|section|the entry|(?-i:[A-Z])))"
    r"|(?:(?:as )?(?:discussed|described|explained|noted) )?(?:further )?(?:in )?"
    r"(?:sections?|§+|chapter|figure|fig\.|table) ?[\d.]+(?:,? above|,? below)?$"
    r"|(?:my |original )?(?:emphasis|italics)(?: added| mine| in(?: the)? original| original)?$"
    r"|(?:citation|clarification) needed$|(?:note|nb) \d+$",
    re.IGNORECASE,
)
_AUTHOR_YEAR = re.compile(rf"[^\W\d_][a-zß-ž]\.?,? [(\[]?(?:{_YEAR}[a-z]?\b|{_UNDATED})")
_LOCATOR = re.compile(
    rf"\b{_YEAR}(?:[a-rt-z]\b|\]?: ?[\divx§c]|, \d{{1,3}}\b| ?\[{_YEAR})"
    r"|\b(?:pp?|chs?|chap|vol)\. ?[\dIVXivx]|§|\bA ?\d[\d–-]*/B ?\d|\bibid\b"
    r"|[a-z.,] \d{2,4}[a-e]\d{0,2}(?:$|[–-]| ?ff)|\b\d{2,4}[ab]\d{1,2}\b"
)
_DATE = re.compile(
    r"\b(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|Spring|Summer|Autumn|Fall|Winter|Since|Until|Before|After|Windows|Server|Office|Studio),? \d"
    r"|\b(?:BCE?|CE|AD|AH|[AB]\.[CD]|C\.E)\b|^(?:[bcdr]|ca|fl)\. ?\d|\b\d{3}0s\b"
    r"|\b(?:in|from|to|by|of) \d{4}\b|(?<![\d:.§])\b\d{4}\?? ?[–—-] ?(?:c\. ?)?(?:\d{2,4})?\??$"
)
_BARE_YEARS = re.compile(rf"{_YEAR}(?:(?:[,;] ?|/| and ){_YEAR})*|{_UNDATED}")
# "(2)", "(P1)" and "(384–322)" are labels and dates, even among scholars.
_LABEL = re.compile(
    r"(?:and |or |by |from )?(?:[A-Za-z]{0,4}-?\d{1,2}[a-z′'*]{0,2}(?:$|, | and |–))+"
    r"|[\d?/]+[–-][\d?/]+"
)
_PAGE = re.compile(
    r"[^\W\d][.,:]? ?\d|\d[.:] ?\d|\b[IVX]+\.[ivxIVX]+\b|^\d{2,3}(?:ff?\.?)?$|^\d{3}[a-e]"
)
# A title may hold any word ("De potentia, q. 7"), but those of a sentence give a remark away.
_TITLE_AND_PLACE = re.compile(
    r"(?!.*\b(?:is|are|was|were|has|have|be|we|it|that|this|which|not|as|but|with|than|a [a-z])\b)"
    r"[A-Z].{0,120}[a-z][.,:] ?\d[\w.–-]{0,12}"
)
# What is left of a clause that gave a pronunciation.
_EMPTIED = re.compile(r"[ ,]*(?:[A-Z]\w+(?: \w+)?:[ ,]+)*(?:pronounced[ ,]+)?")
_NO_SUMS = re.compile(r"[^=+<>%$×]*")
_REPORTING = re.compile(
    r",? (?:(?:has|have|had|also) )?(?:argu|claim|suggest|propos|show|not|observ|defend|offer"
    r"|point|call|develop|discuss|report|conclud|describ|writ|find|object)(?:e|e?s|ed|n)?\b"
    r"| (?:found|wrote)\b"
)
_NEEDS_OBJECT = frozenset(
    {"in", "his", "her", "their", "see", "of", "and", "by", "from", "to", "at"}
)


def strip_citations(text: str, authors: frozenset[str] = frozenset()) -> str:
    """`text` without its citations. Code and formulas are never changed.

    `authors` are the names in the page's bibliography. A page that has one is read as scholarship,
    where "Kripke (1980)" and "(Ak. 5:30)" are citations too.
    """
    if "(" not in text and "[" not in text:
        return text
    prose = FENCED.sub(lambda fenced: CODE_OPEN * len(fenced[0]), text)
    pieces: list[str] = []
    position = 0
    for match in _BRACKETED.finditer(prose):
        start, end = match.span()
        before, after = prose[max(0, start - 40) : start], prose[end : end + 30]
        if match[0][0] != " " and before[-1:] not in ("", *'.,”"’'):
            continue  # f(2000) and years[2000]
        first, last = match.span(match.lastindex or 0)
        inside = text[first:last]
        kept = _remark(inside, before, after, authors, square=match[2] is not None)
        if kept or not inside:
            pieces += [text[position:first], kept, match[0][-1]]
        else:
            pieces.append(text[position:start])
            ended = before.rstrip('”"’').endswith((".", "?", "!"))
            if after.startswith(".") and (ended or not before) and not after.startswith(".."):
                end += 1
            elif after.startswith((",", ".", ";", ":")) and before.endswith(","):
                pieces[-1] = pieces[-1][:-1]
            elif after[:1].isalnum():
                pieces.append(" ")
        position = end
    return "".join([*pieces, text[position:]]).strip()


def _remark(inside: str, before: str, after: str, authors: frozenset[str], square: bool) -> str:
    """What stays of the text in a pair of brackets."""
    if FENCED.search(inside):
        return inside
    word = before.rsplit(" ", 1)[-1]
    if _POINTER.match(inside.strip()):
        return ""
    if word.lower() in _NEEDS_OBJECT:  # "In his (1999), Smith argues" would lose its noun.
        return inside
    follows_claim = bool(authors) and word.endswith((".", "”"))
    if _BARE_YEARS.fullmatch(inside):
        is_author = word in authors or word.endswith(("’s", "'s", "s’")) or word == "al."
        reports = word[:1].isupper() and _REPORTING.match(after)
        is_recent = authors and (re.search("[,;]", inside) or (word.islower() and inside >= "1950"))
        is_cited = square or is_author or reports or is_recent or (follows_claim and "." in word)
        return "" if is_cited else inside
    if square and not re.search(rf"[a-z] {_YEAR}|^{_YEAR}[a-z:,]|\bp+\. ?\d", inside):
        return inside
    if follows_claim and re.fullmatch(r"\d{1,3}(?:[–-]|, )\d{1,3}|\d{2,3}", inside):
        return ""
    if authors and (pages := re.fullmatch(r"(\d{2,3})–(\d\d?)", inside)):
        return "" if len(pages[2]) < len(pages[1]) else inside  # Life dates are written in full.
    clauses = [c for c in inside.split(";") if not (" " in inside and _EMPTIED.fullmatch(c))]
    remarks = [c for c in clauses if not _is_citation(c.strip(), bool(authors))]
    if len(remarks) < len(clauses):
        remarks = [remark for remark in remarks if not remark.strip().isdigit()]
    return strip_citations(";".join(remarks).strip(), authors)


def _is_citation(clause: str, scholarly: bool) -> bool:
    if _POINTER.match(clause) or (scholarly and _TITLE_AND_PLACE.fullmatch(clause)):
        return True
    if any(map(_is_prose, _TOKEN.findall(clause))):
        return False
    if _LOCATOR.search(clause):
        return True
    if scholarly and re.search(rf"[a-z]{{3}} {_YEAR}–\d\d?$", clause):  # A work in several parts.
        return True
    if _DATE.search(clause) and not re.search(r"\d[:.]\d|: \d", clause):
        return False
    if _AUTHOR_YEAR.search(clause):
        return True
    is_label = _LABEL.fullmatch(clause) and not re.fullmatch(r"[AB]\d\d", clause)
    return scholarly and not is_label and bool(_PAGE.search(clause) and _NO_SUMS.fullmatch(clause))


def _is_prose(word: str) -> bool:
    return word[0].islower() and not (_FILLER.fullmatch(word) or re.search(r"\d|[A-Z]", word))
