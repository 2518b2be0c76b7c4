"""Plain values out of the many ways that vendors write them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta
from urllib.parse import unquote

from .characters import safe
from .markup import unescaped, without_markup

# (tag or column, value), in the file's order.
Fields = list[tuple[str, str]]

_PLACEHOLDER = re.compile(
    r"\W{0,3}(?:n/?a|n\.a|nan|(?<=#)(?:name|value|ref|div/0)|null|none|unknown|not available"
    r"|no abstracts?(?: (?:is |was )?(?:available|provided|found))?(?: for this (?:article|item|record))?"
    r"|(?:abstract|summary) (?:is )?(?:not available|unavailable|not provided|missing)"
    r"|this (?:article|record) (?:has no|does not have an) abstract"
    r"|(?:publisher: )?abstract available from the publisher)?\W{0,3}",
    re.I,
)
_YEAR = re.compile(r"(?<!\d)((?:1[5-9]|20)\d\d)(?:[01]\d(?:[0-3]\d)?)?(?!\d)", re.A)
# Dates as a spreadsheet saves them: its count of days, for 1954 to 2036, or 14-Mar-19.
_DAY_NUMBER = re.compile(r"[2-4]\d{4}", re.A)
_DAY_ZERO = datetime(1899, 12, 30)
_SHORT_DATE = re.compile(r"\d{1,2}-[A-Za-z]{3}-(\d\d)", re.A)
_GROUPED_NUMBER = re.compile(r"(\d{1,3}(?:[,.'’ ]\d{3}){1,3}|\d{1,12})(?:[.,]00?)?")
_SCIENTIFIC_NUMBER = re.compile(r"(\d)(?:[.,](\d{1,11})|(?=[eE]\+))[eE]\+?(\d\d?)")
_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}(?:\.\d{1,9}){0,3}/\S{1,500}")
# The next DOI, a link's query or fragment, or markup. Old Wiley DOIs hold ";", "<" and "#" themselves.
_AFTER_A_DOI = re.compile(
    r"[;,|](?=(?:doi:|https?://[\w.]{1,20}/)?10\.\d{4,9}/|https?:|pmid)|[?&][\w.-]{1,40}=|#(?=[a-z]{2})"
    r'|</|"|\[(?:doi|pii)\]'
    # Google Scholar's are cut out of the publisher's link.
    r"|[./](?:short|abstract|full|meta)$",
    re.I,
)
_DOI_TRAILERS = ".,;:'?”’»。，；\\|"
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}
_PMID = re.compile(r"(?:(?:pmid|pubmed|medline|nlm)[: ]{0,2}){0,2}0*([1-9]\d{0,8})", re.I | re.A)
_PUBMED_LINK = re.compile(
    r"(?:(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed)/(?:\?term=(?=\d{1,9}(?:\]|$)))?"
    # Ovid's link to a record of MEDLINE.
    r"|&D=(?:med|prem|pmnm|mes|ppez)\w{0,9}(?:&NEWS=N)?&AN=)([1-9]\d{0,8})\b",
    re.A,
)
_MEDLINE = re.compile(r"^(?:nlm|cmedm|mdc|mnh)$|medline|pubmed", re.I)
_ISSN = re.compile(r"(?<![\w-])(\d{4})-?(\d{3}[\dXx])(?![\w-])", re.A)
_ISBN = re.compile(r"(?<![\w-])(?:97[89]-?)?(?:\d-?){9}[\dXx](?![\w-])", re.A)
_IDENTIFIER = re.compile(
    r"\b(?:(?P<nct>NCT\d{8})|(?P<isrctn>ISRCTN\d{8})|(?P<pmcid>PMC\d{3,9})|(?P<central>CN-\d{8})"
    r"|(?P<wos>WOS:\w{15})|(?P<scopus>2-s2\.0-\d{1,15})|(?:EMBASE |L)(?P<embase>\d{7,12}))\b"
)


def one_line(text: str) -> str:
    # The same string where nothing changes, so that a reference and its original fields share their memory.
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(text.split())


def _plain(text: str) -> str:
    # macOS writes accents as characters of their own.
    return unicodedata.normalize("NFC", without_markup(text))


def plain_line(text: str) -> str:
    return one_line(_plain(text))


def plain_paragraphs(text: str) -> str:
    return "\n".join(filter(None, map(one_line, _plain(text).split("\n"))))


def is_placeholder(text: str) -> bool:
    """Whether the text only says that there is nothing."""
    return _PLACEHOLDER.fullmatch(text) is not None


def whole_number(text: str) -> str:
    """The digits of a number that a spreadsheet has formatted. Other text comes back as it is."""
    if len(text) > 20 or (text.isascii() and text.isdigit()):
        return text
    plain = unicodedata.normalize("NFKC", text)
    if grouped := _GROUPED_NUMBER.fullmatch(plain):
        return "".join(filter(str.isdigit, grouped[1]))
    # Only if no digit was rounded away: 1.23E+07 would be another paper's PMID.
    if scientific := _SCIENTIFIC_NUMBER.fullmatch(plain):
        first, others, exponent = scientific.groups("")
        return first + others if len(others) == int(exponent) else text
    return text


def find_year(values: Iterable[str]) -> int | None:
    for value in values:
        text = whole_number(value)
        if found := _YEAR.search(text):
            return int(found[1])
        if _DAY_NUMBER.fullmatch(text):
            return (_DAY_ZERO + timedelta(int(text))).year
        if found := _SHORT_DATE.fullmatch(text):
            return datetime.strptime(found[1], "%y").year
    return None


def find_doi(values: Iterable[str]) -> str | None:
    for value in values:
        text = unescaped(unquote(value) if "%" in value else value)
        if found := _DOI.search(text):
            return _without_trailers(_AFTER_A_DOI.split(safe(found[0]).split()[0], maxsplit=1)[0])
    return None


def _without_trailers(doi: str) -> str | None:
    """A closing bracket belongs to the DOI only if its opening one does."""
    while doi[-1] in _DOI_TRAILERS or (
        doi[-1] in _BRACKETS and doi.count(doi[-1]) > doi.count(_BRACKETS[doi[-1]])
    ):
        doi = doi[:-1]
    return None if doi.endswith("/") and doi.count("/") == 1 else doi


def doi_links(urls: Iterable[str]) -> list[str]:
    """Only the resolver's own links: in a publisher's link nothing says where the DOI ends."""
    return [url for url in urls if "doi.org/10." in url and "?" not in url]


def find_pmid(values: Iterable[str], urls: Iterable[str]) -> str | None:
    for value in values:
        if found := _PMID.fullmatch(whole_number(value)) or _PUBMED_LINK.search(value):
            return found[1]
    return next((found[1] for found in map(_PUBMED_LINK.search, urls) if found), None)


def names_medline(databases: Iterable[str]) -> bool:
    """Whether a record's accession number is a PMID."""
    return any(map(_MEDLINE.search, databases))


def standard_numbers(values: Iterable[str]) -> list[tuple[str, str]]:
    """ISSNs and ISBNs, which most formats keep in one field."""
    text = " ".join(map(whole_number, values))
    issns = [("issn", f"{first}-{second.upper()}") for first, second in _ISSN.findall(text)]
    return issns + [("isbn", isbn.replace("-", "")) for isbn in _ISBN.findall(text)]


def known_identifiers(values: Iterable[str]) -> list[tuple[str, str]]:
    """Those whose shape tells their scheme."""
    found = _IDENTIFIER.finditer(" ".join(values))
    return [(match.lastgroup, match[match.lastgroup]) for match in found if match.lastgroup]
