"""Titles without what databases add to them, and how alike two of them are."""

import html
import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum

from rapidfuzz.distance import Indel, Levenshtein

from picodesk.text import fold

_LONGEST_TITLE = 1000
_SPECIFIC_LETTERS = 30
_SHORTEST_PART = 15
_CUT_OFF_LETTERS = 70
_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"\d+")
_MARKUP = re.compile(r"</?(?:sup|sub|inf|i|it|b|em|italic|bold|scp)>|\\(?:text[a-z]+|emph|math[a-z]+)|[{}]")
_GREEK = {
    code: unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
    for code in range(ord("α"), ord("ω") + 1)
}
# Unicode does not take these for a letter and an accent.
_IN_ASCII = _GREEK | str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# Symbols count for nothing, so neither do the names that Web of Science, Embase and MEDLINE give them.
_SYMBOL_NAMES = re.compile(
    r"horizontal ellipsis|\(sic\)|cent(?:er|re) dot|vertical bar|double dagger|plus or minus|[<>] ?or ?="
    r"|(?:greater|less)[ -]than or equal to|\((?:registered )?trademark\)|(?<=\w) ?\((?:r|tm)\)(?![\w-])"
)
_TRADE_MARKS = str.maketrans("", "", "™℠")
_SUBTITLE = re.compile(r"[:?!.] | [-–—/]+ |—| [(\[]")
# These tell "C++" from "C#", "HER2+" from "HER2-" and "2.5" from "25".
_SIGNS = re.compile(r"(?<=\w)[+#]+|(?<=\d)[.,](?=\d)")
# What British and American spelling, and a plural, change.
_VARYING = re.compile(r"(?<=o)u(?=r)|[ao](?=e)|(?<=l)l|e?s\b")
_VERSION = re.compile(
    r"poster|demo|extendedabstract|replicat|revisit|updat|protocol|followup|artifact|artefact|summary"
    r"|(?:short|extended|full|long)version|workinprogress|doctoral"
)
_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "one": "1", "two": "2", "three": "3", "four": "4"}
_SHORT_FORMS = {"versus": "vs", **_NUMERALS}
_OPPOSING = re.compile(r"non?|not|without|anti|un|pre|post|protocol|updated?|revisited|erratum")
_FILLERS = frozenset({"a", "an", "and", "the"})
# An indexer's remark, or the title in its original language: everything from here on is dropped.
_REMARK = re.compile(
    r"\[(?:erratum appears|published erratum|retraction in|abstract no\b)"
    r"|\[(?:review|see comments?|\d+ refs|abstract|in [a-z]+)\]"
    r"|<original>|(?<=\]) (?:to|la): |\((?:provisional|structured) abstract\)|\(author's transl\)|\(review\)$"
    r"|(?<=\. )\[[a-z, ]{4,30}\]\.?$"
    # Web of Science takes the kind of paper, printed under its title, for part of that.
    r"|\bcompleted research(?: (?:full )?paper)?\W*$|\bemergent research forum\b"
)
# Long enough to look like the title of one publication, yet printed in every issue.
_HEADING = re.compile(
    r"(?:a |welcome )?(?:message|letter|note|welcome|word)s? from the |from the (?:guest )?editor"
    r"|(?:guest )?(?:editorial |editors? s? ?)?(?:introduction|preface|foreword)"
    r"(?: to (?:the|this) (?:special )?(?:issue|section|minitrack|track))?$"
)
_WITHDRAWN = re.compile(r"^(?:retracted(?: article)?|withdrawn): ")
_CORRECTION = re.compile(
    r"^\W*(?:errat(?:um|a)|corrigend(?:um|a)|addendum|expression of concern|notice of retraction"
    r"|(?:(?:author|publisher) )?(?:correction|retraction)(?: note| notice)?(?: to\b| for\b|\s*[:.]|$))"
    r"|\(vol\.? \w+, pg\.? \w+|[:.(\[-]\s*(?:erratum|corrigendum|correction|retraction)\W*$"
)
_REPLY = re.compile(
    r"^\W*(?:(?:the )?authors?'?s?'? (?:reply|respon)|(?:in )?reply\b|in response\b|response\s*:)"
    r"|\b(?:reply|replies|authors?'?s?'? response)\W*$|[:.-]\s*(?:response|reply to .*)\W*$"
)
_COMMENT = re.compile(
    r"^\W*(?:re\s*:|(?:editorial |invited )?comment(?:ary|s)?(?: on\b| to\b|\s*:)"
    r"|letter (?:to|regarding|by)\b)"
    r"|[:.(\[-]\s*(?:editorial )?(?:comment(?:ary)?|discussion)\W*$"
)


class Likeness(IntEnum):
    UNRELATED = 0
    # Alike but for a number: "part 1" and "part 2", "at 2 years" and "at 5 years".
    SIBLING = 1
    REWORDED = 2
    # One begins or ends with the whole of the other: a dropped subtitle, an appended translation.
    EXTENDED = 3
    SAME = 4


@dataclass(frozen=True, slots=True)
class Title:
    words: str
    letters: str
    # "correction", "reply" or "comment" for a piece about another publication, whose title it borrows.
    notice: str
    translated: bool
    # The letters before a subtitle, which some publishers leave out.
    main: str
    signs: str

    @property
    def specific(self) -> bool:
        """Too long to be a heading that many publications carry, such as "Editorial"."""
        return len(self.letters.encode()) >= _SPECIFIC_LETTERS and not self.heading

    @property
    def heading(self) -> bool:
        """Whether it may head a regular column or a volume's front matter."""
        return bool(_HEADING.match(self.words)) or (self.words.isascii() and self.words.count(" ") < 2)


def plain_words(text: str) -> list[str]:
    folded = fold(text)
    return _WORD.findall(folded if folded.isascii() else folded.translate(_IN_ASCII))


def read_title(title: str) -> Title:
    text = fold(html.unescape(title[:_LONGEST_TITLE]).translate(_TRADE_MARKS))
    text = _SYMBOL_NAMES.sub(" ", _MARKUP.sub("", text)).strip('" ')
    if (remark := _REMARK.search(text)) and remark.start():
        text = text[: remark.start()]
    bare = _WITHDRAWN.sub("", text)
    words, main = plain_words(bare), plain_words(_SUBTITLE.split(bare, maxsplit=1)[0])
    signs = "".join(_SIGNS.findall(bare)).replace(",", ".")
    return Title(" ".join(words), "".join(words), _notice(text), text.startswith("["), "".join(main), signs)


def _notice(text: str) -> str:
    if _CORRECTION.search(text):
        return "correction"
    if _REPLY.search(text):
        return "reply"
    return "comment" if _COMMENT.search(text) else ""


def compare_titles(first: Title, second: Title) -> Likeness:
    shorter, longer = sorted((first.letters, second.letters), key=len)
    if not shorter:
        return Likeness.UNRELATED
    if shorter == longer:
        return Likeness.SAME
    # A few letters in front, such as "non", change the meaning; many are the title in another language.
    prefixed = longer.endswith(shorter) and len(longer) - len(shorter) >= _SHORTEST_PART
    extended = len(shorter) >= _SHORTEST_PART and (prefixed or longer.startswith(shorter))
    extended = extended or shorter == max(first, second, key=lambda title: len(title.letters)).main
    if not extended and not Indel.normalized_similarity(shorter, longer, score_cutoff=0.75):
        return Likeness.UNRELATED
    changes = _changes(_telling_words(first), _telling_words(second))
    if all(_respelt(*change) for change in changes):
        return Likeness.SAME
    if any(_renumbered(*change) for change in changes):
        return Likeness.SIBLING
    return Likeness.EXTENDED if extended else Likeness.REWORDED


def only_garbled(first: Title, second: Title) -> bool:
    """Whether the titles differ only by dropped words and slips of typing, with no word put for another."""
    return all(_garbled(*change) for change in _changes(_telling_words(first), _telling_words(second)))


def spelt_alike(first: Title, second: Title) -> bool:
    """Of titles taken for the same: whether no letter or sign may make one "Iceland" and one "Ireland"."""
    changes = (
        _changes(_telling_words(first), _telling_words(second)) if first.letters != second.letters else []
    )
    spellings = ({_VARYING.sub("", word.replace("z", "s")) for word in change} for change in changes)
    return first.signs == second.signs and all(len(each) == 1 for each in spellings)


def lacks_subtitle(first: Title, second: Title) -> bool:
    """Whether one is the other up to its subtitle, or cut off at a limit on length."""
    shorter, longer = sorted((first, second), key=lambda title: len(title.letters))
    return shorter.letters == longer.main or len(shorter.letters) >= _CUT_OFF_LETTERS


def names_a_version(first: Title, second: Title) -> bool:
    """Whether what one adds, such as "Poster" or "a replication", makes it a publication of its own."""
    changes = _changes(_telling_words(first), _telling_words(second))
    return any(_VERSION.search(one + other) for one, other in changes)


def _garbled(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    if not short:
        return not _OPPOSING.fullmatch(long)
    # Opposites differ in how they begin: "hyper" and "hypo", "men" and "women".
    return short[:4] == long[:4] and Indel.normalized_similarity(short, long) >= 0.8


def _telling_words(title: Title) -> list[str]:
    words = title.words.split()
    # A last "a" is a name, as in "hepatitis A".
    telling = [word for word in words[:-1] if word not in _FILLERS] + words[-1:]
    return [_SHORT_FORMS.get(word, word) for word in telling]


def _changes(first: list[str], second: list[str]) -> list[tuple[str, str]]:
    """The stretches where two word lists differ, each run together."""
    changes = []
    i = j = 0
    for block in Indel.editops(first, second).as_matching_blocks():
        if block.a > i or block.b > j:
            changes.append(("".join(first[i : block.a]), "".join(second[j : block.b])))
        i, j = block.a + block.size, block.b + block.size
    return changes


def _respelt(first: str, second: str) -> bool:
    """One letter inside a long word: two would let "hyper" pass for "hypo"."""
    return first == second or (
        min(len(first), len(second)) >= 5
        and first.isascii()
        and first[0] == second[0]
        and Levenshtein.distance(first, second, score_cutoff=1) <= 1
        and _NUMBER.findall(first) == _NUMBER.findall(second)
    )


def _renumbered(first: str, second: str) -> bool:
    numbers = _NUMBER.findall(first), _NUMBER.findall(second)
    if numbers[0] == numbers[1]:
        # "Part A" and "part B".
        return len(first) == len(second) == 1
    return all(numbers) or first.startswith("part") or second.startswith("part")
