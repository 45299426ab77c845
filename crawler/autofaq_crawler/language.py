"""Telling English from other languages by its letters and commonest words."""

import re
from collections import Counter


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that are common in another language too are in _SHARED.
_ENGLISH = _words(
    """the and of that with this from by it its are be been were which not or you your can when if
    have has they their there these but would should what how each than then into does use used
    about more other we our he his she who only for returns"""
)
_SHARED = _words("a an as at all in is no on to was will")
# German, Dutch, Romance, Nordic, Slavic, Finnish, Hungarian, Turkish, Indonesian and Vietnamese.
_FOREIGN = _words(
    """der die das und ist nicht ein eine mit von zu den dem auf für sich wird auch im het een van
    en zijn niet voor dat le la les des du de et est une dans que qui pour sur pas el los las del
    una por con para se es il di che della sono è um uma não da em dos och att är det som på og er
    til ikke av af się nie jest na że je ze ja ei että oli az és egy hogy bir ve bu için ile yang
    dan untuk dengan ini của và là các și în cu este"""
)
_WORD = re.compile(r"[^\W\d_]+")
# Far below the share in ordinary prose, so that terse manuals and lists of names pass.
_LEAST_ENGLISH = 0.03
_ENOUGH_WORDS = 40


def is_english(prose: str) -> bool:
    """Whether `prose`, which holds no code, is English. A few words pass unless plainly foreign."""
    counts = Counter(_WORD.findall(prose.lower()))
    letters = sum(len(word) * n for word, n in counts.items())
    latin = sum(len(word) * n for word, n in counts.items() if max(word) < "\u0250")
    english = sum(counts[word] for word in _ENGLISH)
    foreign = sum(counts[word] for word in _FOREIGN)
    if latin < 0.6 * letters or foreign > english + 1:
        return False
    accented = sum(n for word, n in counts.items() if not word.isascii())
    total = counts.total()
    if foreign + accented <= total / 100:  # Nothing points elsewhere: a change log, say.
        english += sum(counts[word] for word in _SHARED)
    return english >= _LEAST_ENGLISH * total or (total < _ENOUGH_WORDS and accented <= total / 5)
