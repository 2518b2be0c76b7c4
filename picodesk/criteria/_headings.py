"""The headings and lead-ins with which protocols introduce their parts."""

import re

# Parts of a protocol that hold no criteria.
ASIDE = "aside"
_NAMES = {
    "question": r"(?:(?:review|research|main|primary) )?(?:question|objective|aim|title)s?",
    "population": r"P|(?:study )?(?:population|participant|patient)s?|target conditions?"
    r"|condition or domain being studied",
    "intervention": r"I|(?:intervention|exposure|index test|drug)s?",
    "comparator": r"C|(?:comparator|comparison|control|reference standard)s?",
    "outcome": r"O|(?:(?:main|primary|secondary|additional) )?outcomes?(?: measures?)?",
    "designs": r"S|(?:study )?designs?|study types?|stud(?:y|ies)(?: to be included)?",
    "inclusion": r"(?:inclusion|eligibility|selection)(?: and exclusion)?(?: criteria)?|included?|criteria"
    r"|criteria for (?:inclusion|considering studies(?: for this review)?)|settings?|context",
    "exclusion": r"exclusions?(?: criteria)?|excluded?(?: studies)?|criteria for exclusion|not eligible",
    ASIDE: r"background|secondary objectives?|search(?:es| methods| strategy)|data (?:extraction|synthesis)"
    r"|(?:investigation of )?sources of heterogeneity|risk of bias(?: assessment)?|funding|references",
}
_HEADINGS = {
    part: re.compile(
        rf"(?i)(?:types? of )?(?:{names})(?:\(s\))?(?: ?[/,] ?(?:{names})(?:\(s\))?)?(?: ?\([^()]{{1,20}}\))?"
        r"(?: (?:were|are|was|is)(?: as follows)?(?=:))?(?: ?[:\t]| [-–—=] |(?<=\w\w)\.(?= |$)|$)\s*"
    )
    for part, names in _NAMES.items()
}


def heading_of(text: str) -> tuple[str, str]:
    """The part that the text opens, or "", and the rest of the text."""
    for part, pattern in _HEADINGS.items():
        if heading := pattern.match(text):
            return part, text[heading.end() :]
    return "", text
