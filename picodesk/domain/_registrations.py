"""Trial registration numbers."""

import re

REGISTER_ENTRY = "Trial registry record"
# The numbers of ClinicalTrials.gov and of the WHO's primary registers, by the prefix as each writes it.
_REGISTRATION_SHAPES = {
    "NCT": r"\d{8}",
    "ISRCTN": r"\d{8}",
    "ACTRN": r"\d{14}",
    "ChiCTR": r"(?:-[a-z]{2,5}-)?\d{8,10}",
    "CTIS": r"\d{4}-\d{6}-\d\d(?:-\d\d)?",
    "CTRI/": r"\d{4}/\d{2,3}/\d{6}",
    "DRKS": r"\d{8}",
    "EUCTR": r"\d{4}-\d{6}-\d\d",
    "IRCT": r"\d{8,18}N\d{1,3}",
    "ITMCTR": r"\d{10}",
    "JapicCTI-": r"\d{6}",
    "jRCT": r"[a-z]?\d{9,10}",
    "KCT": r"\d{7}",
    "LBCTR": r"\d{10}",
    "NL-OMON": r"\d{5}",
    "NTR": r"\d{3,4}",
    "PACTR": r"\d{15,16}",
    "PER-": r"\d{3}-\d\d",
    "RBR-": r"\d[0-9a-z]{5,7}",
    "RPCEC": r"\d{8}",
    "SLCTR/": r"\d{4}/\d{3}",
    "TCTR": r"\d{11}",
    "UMIN": r"\d{9}",
}
_REGISTRATION = re.compile(
    r"\b(?:" + "|".join(f"{prefix} ?({shape})" for prefix, shape in _REGISTRATION_SHAPES.items()) + r")\b",
    re.I | re.A,
)
_EUDRACT = re.compile(r"EudraCT[\w :#.(),]{0,20}?(?=\d{4}-\d{6}-\d\d)", re.I)


def find_registrations(text: str) -> tuple[str, ...]:
    """The trial registration numbers in the text, each once and in one spelling."""
    numbers = []
    for found in _REGISTRATION.finditer(_EUDRACT.sub("EUCTR", text)):
        prefix, rest = next(
            pair for pair in zip(_REGISTRATION_SHAPES, found.groups(), strict=True) if pair[1]
        )
        numbers.append(prefix + (rest.lower() if prefix in ("jRCT", "RBR-") else rest.upper()))
    return tuple(dict.fromkeys(numbers))
