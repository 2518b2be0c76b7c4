"""Types that the words settle, where the training labels disagree with each other."""

import re
from collections.abc import Sequence

from picodesk.domain import Element

_PAIN = re.compile(r"\bpain(?:ful|free|s)?\b|aches?\b|algia\b")
_PSYCHOLOGICAL = re.compile(
    r"cognitive.(?:behavio|therap)|behaviou?r(?:al)? (?:therap|treatment|activation)|\b[gi]?cbt\b"
    r"|psycho(?:therap|logical|dynamic|analy)|mindfulness|meditation|hypno(?:sis|therap)"
    r"|relaxation (?:therap|train)|motivational interview|(?:interpersonal|exposure|family) therap"
)
# For an element: the words, their type, and the network's types that they overrule.
_RULES = {
    Element.I: (_PSYCHOLOGICAL, "psychological", (None, "educational", "physical", "other")),
    Element.O: (_PAIN, "pain", (None, "physical", "other")),
}


def type_by_wording(element: Element, words: Sequence[str], said: str | None) -> str | None:
    """`words` are in lower case, and `said` is the network's type for them."""
    if element in _RULES:
        pattern, fine_type, overruled = _RULES[element]
        if said in overruled and pattern.search(" ".join(words)):
            return fine_type
    return said
