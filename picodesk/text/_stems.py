"""One stem for all the inflections of an English word.

These are rules and not a dictionary, so that "triptans" and "RCTs" work as well as "reduced" does, and a
review's index means the same in every installation. A stem is only ever compared, never shown.
"""

import re
from functools import lru_cache
from os.path import commonprefix

# Every word starts with the part of its stem before this mark. The index relies on that for truncation.
_MARK = "°"
# "hop" in "hoping": such a stem has lost an e, which sets it apart from "hopping".
_SHORT = re.compile(r"[^aeiouy]*[aeiouy][^aeiouywx]")
_VERB_ENDING = re.compile(r"([^aeiouy]*[aeiouy].*?)(?:(?<!e)(ed)|ing)")
_DOUBLED = re.compile(r"..+([bdgmnprt])\1")
_SINGULARS = frozenset(["alias", "atlas", "basis", "bias", "lens", "news", "pancreas", "thesis"])
# The rules would take each of these for a form of another word.
_APART = frozenset(
    ["earring", "evening", "humane", "morale", "outing", "rationale", "severe", "teste", "united", "willing"]
)
_IRREGULAR = """
agree agreed, become became, begin began begun, bleed bled, break broke broken, breastfeed breastfed,
bring brought, build built, choose chose chosen, die dying, disagree disagreed, draw drew drawn,
drink drank drunk, eat ate eaten, embed embedded, fall fell fallen, feed fed, feel felt, find found,
freeze froze frozen, give gave given, grow grew grown, hear heard, hold held, keep kept, know knew known,
lead led, learn learnt, lie lying, lose lost, make made, meet met, pay paid, rise risen, run ran,
see seen, seek sought, send sent, show shown, sleep slept, spend spent, take took taken, teach taught,
think thought, undergo undergoes underwent undergone, wear wore worn, withdraw withdrew withdrawn,
write wrote written, arise arose arisen, come came, drive drove driven, prove proven, tear tore torn,
understand understood, undertake undertook undertaken,
calf calves, child children, foot feet, gas gases, gp gps, half halves, icu icus, louse lice, mouse mice,
midwife midwives, tooth teeth, wife wives,
alveolus alveoli, appendix appendices, atrium atria, bacillus bacilli, bacterium bacteria, bronchus bronchi,
calculus calculi, cervix cervices, cortex cortices, criterion criteria, curriculum curricula,
diverticulum diverticula, embolus emboli, enterococcus enterococci, focus foci, fungus fungi,
ganglion ganglia, glomerulus glomeruli, index indices, lactobacillus lactobacilli, locus loci,
matrix matrices, meniscus menisci, mitochondrion mitochondria, mycobacterium mycobacteria, naevus naevi,
nevus nevi, nucleus nuclei, ovum ova, phenomenon phenomena, pneumococcus pneumococci, septum septa,
serum sera, spectrum spectra, staphylococcus staphylococci, stimulus stimuli, stratum strata,
streptococcus streptococci, testis testes, thrombus thrombi, varix varices, villus villi,
gyrus gyri, thalamus thalami
"""


def _without_s(word: str) -> str:
    if len(word) <= 3 or not word.endswith("s") or word.endswith(("ss", "us")) or word in _SINGULARS:
        return word
    # "metastasis" joins "metastases".
    return word[:-2] + "e" if word.endswith("sis") else word[:-1]


def _infinitive(word: str) -> str:
    if not (parts := _VERB_ENDING.fullmatch(word)) or len(parts[1]) == 1:
        return word
    base = parts[1]
    if _DOUBLED.fullmatch(base):
        return base[:-1]
    return base + "e" if _SHORT.fullmatch(base) or (parts[2] and len(base) == 2) else base


def singular(word: str) -> str:
    """Without a regular plural's ending. Unlike a stem, it keeps "aged" from "age" and "rat" from "rate"."""
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "shes", "viruses")) else _without_s(word)


def _regular_stem(word: str) -> str:
    word = _without_s(word)
    if word in _APART or word in _SINGULARS:
        return word if word in _SINGULARS else word + _MARK
    word = _infinitive(word)
    if word.endswith("e"):
        if len(word) <= 3 or _SHORT.fullmatch(word[:-1]):
            return f"{word[:-1]}{_MARK}e" if len(word) > 2 else word
        word = word[:-1]
    if word.endswith(("man", "men")):
        return f"{word[:-2]}{_MARK}an"
    if len(word) > 2 and word[-1] in "iy" and word[-2] not in "aeiou":
        return f"{word[:-1]}{_MARK}y"
    return word[:-1] if len(word) > 5 and word.endswith(("ll", "mm")) else word


def _joined_stems() -> dict[str, str]:
    joined = {}
    for forms in map(str.split, _IRREGULAR.split(",")):
        stems = [_regular_stem(form) for form in forms]
        shared = commonprefix([each.partition(_MARK)[0] for each in stems])  # noqa: RUF071
        joined.update(dict.fromkeys(stems, f"{shared}{_MARK}{forms[0]}"))
    return joined


_JOINED = _joined_stems()


def is_same_noun(word: str, other: str) -> bool:
    """Of two words with one stem: so for "mouse" and "mice", but not "swallows" and "swallowing"."""
    if singular(word) == singular(other):
        return True
    is_irregular = _regular_stem(word) != _regular_stem(other) or word.endswith(("man", "men"))
    return is_irregular and not any(each.endswith(("ing", "ed")) for each in (word, other))


def stem_start(stemmed: str) -> str:
    """The letters with which every word of this stem starts."""
    return stemmed.partition(_MARK)[0]


@lru_cache(maxsize=30_000)
def stem(spelling: str) -> str:
    if not (spelling.isascii() and spelling.isalpha()):
        return spelling
    regular = _regular_stem(spelling)
    return _JOINED.get(regular, regular)
