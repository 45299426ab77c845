"""Whether a sentence says what or who an article's subject is, and the question that it answers.

Each function takes the sentence `bare`: without the dates, pronunciations, other spellings and
quotation marks that stand between a subject and its verb.
"""

import re
from itertools import islice

from anyascii import anyascii

from autofaq.subject import KINDS, Subject, is_named
from autofaq_crawler.markup import FENCED, code

PROGRAM = re.compile(r"[a-z_][\w.+-]*|[A-Z]{2,}(?: [A-Z]{2,})*|[A-Z]\w+_\w+")

# In characters.
_LONGEST_SENTENCE, _NEAR = 1500, 60
_INSIDE_BRACKETS = r"(?:[^()]|\([^()]*\))*"
_ASIDE = re.compile(
    rf"{FENCED.pattern}|(?P<aside> ?\({_INSIDE_BRACKETS}\)| ?\[[^\]]*\]|[“”\"‘]|(?<!s)’(?!\w)"
    # After an s, this mark is a possessive's if a noun follows: "Descartes’ method".
    r"|’(?! ?\w)|’(?= (?:is|are|was|were|or|and|can|may|means?|refers?|names?|denotes?|\w+ly)\b)"
    r"| i?/(?=[^/]*[^\x00-~])[^/]{1,60}/)"
)
_DASH = re.compile(r" ?— ?| – ")
_ADVERBS = r"(?:(?:\w+ly|most|best|now|sometimes|perhaps|here|thus|then) ){0,2}+"
_PLURAL_NOUN = (
    r"(?:(?!\w+(?:ed|ly|ing) (?!\w+s\b)|(?:not|often|also|in|of|to|for|as|at|on|by|so|very|more"
    r"|less|like|all) )[\w-]+,? ){0,5}?(?!(?:as|always|sometimes)\b)[\w-]*[^\Wsu]s\b"
)
_MASS_NOUN = (
    r"(?!\w+(?:ed|ing|en|t) (?:to|by|as|in)\b|(?:not|so|also|often|well) )"
    r"\w+ \w+ (?:that|which|\w+ed) "
)
_IS_A = (
    rf"(?P<be>is|was|(?P<many>are|were))(?:, [^;]{{1,90}}?,)? {_ADVERBS}"
    r"(?:(?:often )?(?:understood|described|characteri[sz]ed|regarded|seen|conceived of) as |both "
    r"|(?:taken|understood) to be )?"
    rf"(?:(?:an?|the(?! default)|one (?:of|that|which|who|in)|any|that which|what|[A-Z]\w+['’]s)\b"
    rf"|(?(many){_PLURAL_NOUN}|{_MASS_NOUN}))"
)
_MEANS = (
    r"(?:refers? (?:in \w+ \w+ )?to|denotes?|names an?|designates?|means|consists? in|occurs? when"
    r"|(?:holds?|contends?|claims?|states?|says?|asserts?|maintains?) that"
    rf"|(?:is|are|can be|may be) {_ADVERBS}"
    r"(?:defined (?:by \w+ )?as|used (?:in \w+ )?to (?:refer|describe|denote|mean"
    r"|characteri[sz]e|designate)))\b"
)
# These say what a thing is only where the article starts with them.
_AT_FIRST = re.compile(
    r" (?:consists? of|covers? an?|requires? that|involves?|concerns?|studies|deals? with"
    r"|(?:tr(?:y|ies)|seeks?|aims?|attempts?) to (?:explain|understand|describe|answer)"
    r"|(?:was|were) (?:introduced|developed|proposed)(?: by [\w .]+)? as an?)\b"
)
_DEFINING = re.compile(rf" {_ADVERBS}(?:{_IS_A}|(?P<means>{_MEANS}))")
# Further down, "X is a" mostly starts a remark on X. These start a definition even there.
_GENUS = re.compile(
    r" (?:is|are) (?:\w+ly )?(?:the (?:[\w-]+ ){0,3}?(?:view|thesis|theory|doctrine|study|science"
    r"|idea|claim|statement|position|principle|branch|process|practice|capacity|ability|name)"
    r" (?:that|of|according|given|for|to|by)"
    r"|(?!the |one )(?:[\w-]+ ){1,5}(?:that|which|who|where|in which|used (?:to|for))"
    r"|an? (?:form|kind|type|branch) of)\b"
)
# Praise of a topic says nothing of what it is.
_EMPTY = re.compile(
    r" (?:is|are) (?:\w+ ){0,3}?(?:one of the most|topic|issue|matter of|subject of|puzzling"
    r"|controversial|contested|familiar|ubiquitous|important|broad term|vague|ambiguous"
    r"|translation|contraction|example|exception|same)s?\b"
)
_INCIDENTAL = re.compile(
    r" \w+ (?:\w+ ){1,3}(?:member|home|birthplace|cent(?:er|re)|part)s? (?:of|to)\b"
)
_FIELD = re.compile(
    r"(?:In|Within) (?!(?:this|that|his|her|their|such|other|contrast|addition|fact|turn|\d+)\b)"
    r"|(?:(?:Very|Most) )?"
    r"(?i:broadly|roughly|generally|simply|briefly|minimally|put |at its|as a first)"
)
_OPENER = r"(?:With|Though|Although|Despite|As|Along|Without|[A-Z][a-z]+(?:ed|ly|wn|rn))\b"
_ALIAS = re.compile(r".*\b(?:known(?: \w+){0,4} as|referred to as|called|officially|or simply) ")
_AROUND_A_TERM = re.compile(
    r"^[Tt]he (?:term|word|phrase|expression|concept of|notion of|city of) |^Contemporary "
    r"| (?:in (?:philosophy|general|its [\w ]+)|of \d{4})$"
)

_CALLING = (
    r"\b(?:[a-z]{3,}(?:ist|ian|pher)|(?:think|writ|teach|found|lead|paint|sing|play|compos|lawy"
    r"|engine|design|produc|reform|explor|minist|rul|sail)er|(?:auth|act|direct|invent|emper"
    r"|profess|orat|creat|senat|govern|commentat)or|poet|scholar|figure|statesman|actress|king"
    r"|queen|bishop|pope|monk|friar|priest|president|father|architect|critic|representative)s?\b"
)
_HAS_A_CALLING = re.compile(
    rf"(?i)^, (?:an?|the|one of the(?: most \w+ and)?) (?:\S+ ){{0,4}}{_CALLING}"
    rf"| (?:reputation|known|remembered) as (?:\S+ ){{0,9}}?{_CALLING}"
    rf"| (?P<verb>is|was|ranks|(?<!ould have )been)(?! born)"
    rf"(?:,[^;]{{1,90}}?,)? (?:\S+ ){{0,9}}?{_CALLING}"
)
_IS_SOMEONE = re.compile(r"(?:, [^;]{1,90}?,)? (?:is|was|remains) (?:an?|the|one of|among) ")
_A_GROUP = re.compile(rf" (?:are|were) an? (?:group|school|circle) of (?:\S+ ){{0,4}}{_CALLING}")
_BEFORE_A_NAME = (
    rf"(?:(?:{_OPENER}|(?!According|Unlike|Like|Not)\S+ ).{{0,140}}?, |Without a doubt )??"
    r"(?P<before>(?:[Tt]he|An?) (?:[\w-]+ ){1,6}?|(?:[A-Z][\w.']*[ -]|[a-z]{1,5}[ '-])*?)"
)
_DEATH = re.compile(r"\d\?? ?(?:-|to ).*\d|\b(?:d\.|fl\.|died|BCE?\b)")
_BIRTH = re.compile(r"\b(?:born|b\.) .*\d")
# The account of a work is full of "he" and "she" too.
_WORK = re.compile(
    r"(?:(?! (?:is|was) ).)* (?:is|was) (?:(?!and |who |of |in |for )\S+ ){1,8}?(?:novel|book|play"
    r"|poem|film|opera|song|album|series|game|painting|story|dialogue|treatise|essay|work)"
    r"(?=[,.]| (?:by|about|that|in|of|\w+(?:ed|en))\b)"
)

_THIS = re.compile(rf"(?:This|The) ({KINDS})\b")
_DOES = re.compile(
    rf",? {_ADVERBS}(?:(?:is|can be) (?:used|meant|designed|intended) (?:to|for)"
    r"|(?:can|will)(?! be\b| also\b| not\b| only\b)"
    r"|(?!(?:is|was|has|does|as|needs|requires|depends|uses|works|comes|takes|accepts|supports"
    r"|seems|remains|follows|becomes|exists)\b)[a-z]+[^\Ws]s|supports(?= [\w ]+ing\b))\b"
)
_SERVES = re.compile(
    r" (?:provides?|allows?|lets?|implements?|defines?|describes?|represents?|keeps? track|manages?"
    r"|(?:is|are|can be) used (?:to|for))\b"
)
_NO_VERB = (
    "The|This|These|That|There|In|If|When|With|For|By|As|On|To|It|You|We|Many|Some|Most|After"
    "|Before|Given|See|Note"
)
# A manual page leaves its command out: "Shows the commits", "Switch to a branch".
_ACTION = re.compile(
    rf"(?!(?:{_NO_VERB}|An?)\b)[A-Z][a-z]+(?<!ing)(?<!ly),? (?!(?:is|are|has|have|can|will|may)\b)"
)
# A module's page starts with the first line of its docstring, which has no subject.
_MODULE = re.compile(r"[a-z]\w+(?:\.[a-z]\w+)+")
_SYNOPSIS = re.compile(
    rf"(?!(?:{_NO_VERB}|Deprecated|New|Changed)\b|.*\byou\b)"
    r"(?!(?:\S+ ){1,5}(?:is|are|was|has|have|can|will)\b)[A-Z]\S* \S+ \S"
)


def question_for(sentence: str, subject: Subject, place: int) -> str | None:
    """`place` is how many sentences come before it: the later it is, the clearer it must be."""
    source = sentence[:_LONGEST_SENTENCE]
    bare = _DASH.sub(", ", _ASIDE.sub(lambda m: "" if m["aside"] else m[0], source)).strip()
    # A subject is given its dates or its other names where it is introduced.
    names = "|".join(subject.name_words or [re.escape(anyascii(subject.name))])
    aside = re.match(
        rf"[^(]{{0,160}}?\b(?:{names})\b[^(']{{0,40}}\(({_INSIDE_BRACKETS})\)", anyascii(source)
    )
    dates = aside[1] if aside else ""
    if (
        not _WORK.match(bare)
        and subject.name_words
        and (subject.is_a_person or _BIRTH.search(dates))
    ):
        return _who(anyascii(bare), dates, subject, place)
    is_introduced = aside and not aside[0].startswith("In ") and len(aside[0]) - len(dates) < 50
    return _what(bare, subject, min(place, 1) if is_introduced else place) or _does(
        bare, subject, place
    )


def _who(bare: str, dates: str, subject: Subject, place: int) -> str | None:
    """A sentence introduces a person if it is about them, and gives their dates or calling."""
    name = rf"\b(?:{'|'.join(subject.name_words)})\b"
    about = re.match(rf"{_BEFORE_A_NAME}{name}(?![\w -]{{0,25}}'s )(?:[ -][A-Z]\w+)*", bare)
    if not about or re.search(r"\b(?:of|by|to|for|in|on|that|and|with) $", about["before"]):
        return None
    if _DEATH.search(dates) or _BIRTH.search(dates):
        return f"Who {'was' if _DEATH.search(dates) else 'is'} {subject.name}?"
    rest = bare[about.end() :]
    is_titled = place == 0 and re.search(_CALLING, bare[: about.end("before")])
    calling = _HAS_A_CALLING.search(rest)
    is_plain = calling and place <= 3 and calling.end() < _NEAR
    if not (is_titled or is_plain or (place == 0 and (calling or _IS_SOMEONE.match(rest)))):
        return None
    # The dead too "are regarded as", "are one of the greatest" and "are a major figure".
    lives = re.match(r"[^.]*? is an? ", rest) and not re.search(r" (?:was|figure)\b", rest)
    return f"Who {'is' if lives and not subject.has_died else 'was'} {subject.name}?"


def _what(bare: str, subject: Subject, place: int) -> str | None:
    verbs = list(islice(_DEFINING.finditer(bare), 3))
    if place == 0 and subject.is_software and not PROGRAM.fullmatch(subject.name):
        verbs += islice(_SERVES.finditer(bare), 1)
    if place == 0:
        verbs += islice(_AT_FIRST.finditer(bare), 1)
    for verb in verbs:
        if not (phrase := _subject_of(bare[: verb.start()], subject, place)):
            continue
        named = (
            phrase
            if _WORK.match(bare) and phrase in subject.title
            else subject.inside_a_sentence(phrase)
        )
        parts, said = verb.groupdict(), bare[verb.start() :]
        is_clear = parts.get("means") or _GENUS.match(said)
        if (place > 2 and not is_clear) or (place and _INCIDENTAL.match(said)):
            return None
        if place and parts.get("be") in ("was", "were"):
            return None
        if _EMPTY.match(said) and (place or named.islower()):
            return None
        if _A_GROUP.match(said):
            return f"Who {parts['be']} {named}?"
        if named.startswith("the ") and f"{named[4:]}s" == subject.name.lower():
            return f"What are {named[4:]}s?"  # "The dialect is" speaks of all dialects.
        return f"What {parts.get('be') or ('are' if _is_plural(named) else 'is')} {named}?"
    return None


def _is_plural(phrase: str) -> bool:
    return bool(re.search(r"(?<![isu])(?<!ic)s$", re.split(r" (?:of|in|for) ", phrase)[0]))


def _subject_of(head: str, subject: Subject, place: int) -> str | None:
    """The article's subject as `head` names it, if that is what the verb after `head` is about."""
    first, *rest = re.split(r", ?(?:or )?| or ", head)
    while rest and not is_named(first, subject.title):
        if not (_FIELD.match(first) or (place <= 1 and re.match(_OPENER, first))):
            break
        first, *rest = rest
    # A remark after the subject is closed by a comma. Another name for it need not be.
    if rest and rest[-1] and not head.endswith(f" or {rest[-1]}"):
        return None
    aliases = [_ALIAS.sub("", piece) for piece in rest if place <= 1 and _ALIAS.match(piece)]
    forms = (form for name in (first, *aliases) for form in (name, _AROUND_A_TERM.sub("", name)))
    return next((form for form in forms if is_named(form, subject.title)), None)


def _does(bare: str, subject: Subject, place: int) -> str | None:
    """For a module or a command, which is known by what it does."""
    name = subject.name
    is_a_program = PROGRAM.fullmatch(name) and (
        subject.is_software or name != subject.title or re.match(rf"The [A-Z ]+ (?:{KINDS})", bare)
    )
    if place > 3:
        return None
    if this := _THIS.match(bare):
        if is_a_program:
            named = f"the {code(name)} {this[1]}"
        elif name.lower().endswith(f" {this[1]}") and place == 0:
            named = f"the {name.removeprefix('The ').rpartition(' ')[0]} {this[1]}"
        else:
            return None
        if _DEFINING.match(bare, this.end()):
            return f"What is {named}?"
        return f"What does {named} do?" if _DOES.match(bare, this.end()) else None
    if not is_a_program:
        return None
    is_one_of_many = bare.startswith(("A ", "An "))
    for gap in islice(re.finditer(",? ", bare), 8):
        phrase = bare[: gap.start()]
        if (
            not is_one_of_many
            and is_named(phrase, subject.title)
            and _DOES.match(bare, gap.start())
        ):
            named = code(name) if phrase == name else re.sub("^The ", "the ", phrase)
            return f"What does {named} do?"
    if place == 0 and _MODULE.fullmatch(name) and _SYNOPSIS.match(bare):
        return f"What is the {code(name)} module for?"
    is_a_manual_page = subject.title.startswith((f"{name}(1)", f"{name}(8)"))
    return (
        f"What does {code(name)} do?"
        if is_a_manual_page and place == 0 and _ACTION.match(bare)
        else None
    )
