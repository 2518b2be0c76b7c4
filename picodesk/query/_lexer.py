"""Cuts a search into tokens. The habits of PubMed, Ovid, Embase and the Cochrane Library end here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ._errors import QueryError
from ._fields import SHORT_TAGS, fields_named

MAX_LENGTH = 10_000
QUOTES = '"“”„‟«»＂'

_END = r"(?![^\s()\[])"
_TAG = f"(?:{'|'.join(SHORT_TAGS)})"
_MORE_TAGS = r"(?:, ?[a-z]{2}){0,15}"
_SUBHEADINGS = "ad|ae|ci|co|dh|di|dt|ep|et|mo|nu|pc|pd|pk|pp|px|rh|rt|su|th|tu"
# ".ti,ab." in Ovid, and ":ti,ab" in Embase and the Cochrane Library.
_TAGS = rf"(?<=\S)(?:[.:]{_TAG}{_MORE_TAGS}\.?|\.[a-z]{{2}}{_MORE_TAGS}\.){_END}"
# "Migraine/" and "Migraine/dt" in Ovid, and "'migraine'/exp" in Embase. But "mg/dl" is a word.
_HEADING = rf"(?<=\S)/(?:exp|de|mj|(?<=[^\s\d]{{4}}/)(?:{_SUBHEADINGS}){_MORE_TAGS})?{_END}"
_DAY = r"[0-9]{4}(?:/[0-9]{1,2}){0,2}"
_DATE = rf"(?:{_DAY}|[{QUOTES}]{_DAY}[{QUOTES}])"
_DATE_TAG = r"\[(?:dp|pdat|date - publication|publication date)\]"
_DATES = rf"{_DATE}(?:{_DATE_TAG})?\s*:\s*{_DATE}{_DATE_TAG}"
_TOKEN = re.compile(
    rf"""(?P<open>\() | (?P<close>\))
    | (?P<exact>(?<![^\s(:])=(?=[^\W\d]|[(*{QUOTES}]))
    | (?P<dates>(?-x:{_DATES}))
    | (?:(?P<tags>(?-x:{_TAGS})) | (?P<heading>(?-x:{_HEADING}))) (?:\s*\[[^\[\]]*\])?
    | (?<=[{QUOTES}])~(?P<distance>[0-9]{{1,4}}){_END}
    | (?P<range>[0-9]{{1,12}}\s*(?:\.\.|[-–]\s)\s*[0-9]{{1,12}}){_END}
    | [{QUOTES}](?P<phrase>[^{QUOTES}]*)[{QUOTES}]
    | ['‘](?P<single>\w(?:[^'‘’{QUOTES}]|(?<=\w)['’](?=\w)){{0,300}})['’](?!\w)
    | \[(?P<suffix>[^\[\]]*)\]
    | (?P<compare>(?:n|year)\s*(?:[<>]=?|[=≤≥])\s*[^\s()]*)
    | (?P<doi>(?:https?://(?:dx\.)?doi\.org/)?10\.\d{{4,9}}/[^\s\[{QUOTES}]+)
    | (?P<line>\#\d+|(?:or|and)/\d[\d,-]*){_END}
    | (?P<field>[a-z][a-z./_-]{{0,40}}):(?!//)
    | (?P<word>[^\s()\[\]{QUOTES}]+?)(?=(?-x:{_TAGS}|{_HEADING})|[\s()\[\]{QUOTES}]|\Z)
    | (?P<stray>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
# "Not all pain is equal" is a pasted title, so an operator is all capitals or all small letters.
_OPERATORS = {
    **{written: name for name in ("AND", "OR", "NOT") for written in (name, name.lower())},
    **dict.fromkeys(("|", "||"), "OR"),
    **dict.fromkeys(("ADJ", "adj", "NEXT"), "NEXT"),
}
_NEAR = re.compile(r"NEAR|(?i:(?:near|next|w)/([0-9]{1,4})|adj([0-9]{1,4}))")
_NEAR_BY_DEFAULT = 5
_ENDS_TERM = ("word", "phrase", "close", "doi", "distance")


@dataclass(frozen=True, slots=True)
class Token:
    """A NEAR's text is the most words allowed between. Fields after a term are all of the kind "suffix"."""

    kind: str
    text: str
    position: int
    # Only Ovid and its like write this, and there words side by side are a phrase.
    is_ovid: bool = False
    is_exact: bool = False


def tokens(query: str) -> Iterator[Token]:
    if len(query) > MAX_LENGTH:
        raise QueryError(f"A search can have at most {MAX_LENGTH:,} characters.", MAX_LENGTH)
    position, last_kind = 0, ""
    while match := _TOKEN.search(query, position):
        found, position = _read(match, follows_term=last_kind in _ENDS_TERM)
        yield from found
        last_kind = found[-1].kind
    yield Token("end", "", len(query))


def _read(match: re.Match[str], *, follows_term: bool) -> tuple[list[Token], int]:
    """The tokens, and where the next begins."""
    kind = match.lastgroup or ""
    text, start, end = match[kind], match.start(), match.end()
    match kind:
        case "stray":
            what = "quotation mark" if text in QUOTES else "square bracket"
            raise QueryError(f"This {what} has no partner.", start)
        case "line":
            raise QueryError(
                "Line numbers are not supported. Put the line's search here, in brackets.", start
            )
        case "dates":
            years = "..".join(re.findall("[0-9]{4}", text))
            return [Token("field", "year", start), Token("word", years, start)], end
        case "tags":
            return [Token("suffix", text.strip(".:"), start, is_ovid=True)], end
        case "heading":
            return [Token("suffix", "mh", start, is_ovid=True)], end
        case "range":
            kind = "word"
        case "word" if re.match(r"-[^\W\d]{2}", text) and not match.string[start - 1 : start].strip():
            raise QueryError("To leave a word out, write NOT before it. To find it, drop the -.", start)
        case "single":
            kind = "phrase"
        case "suffix" if not follows_term:
            # PubMed puts a translated title in square brackets.
            kind = "phrase"
        case "doi":
            # Brackets are part of many DOIs, but the last may close a group.
            unopened = max(0, text.count(")") - text.count("("))
            text = text[: max(len(text) - unopened, len(text.rstrip(")")))]
            end = start + len(text)
        case "field" if not fields_named(text):
            # "Migraine: a review" is a pasted title and "migraine:ti" has a tag; "titel:migraine" is a slip.
            following = _TOKEN.match(match.string, end - 1)
            if following and following.lastgroup == "tags":
                kind, end = "word", end - 1
            elif not match.string[end : end + 1].strip():
                kind = "word"
        case "word" if text in _OPERATORS:
            return [Token(_OPERATORS[text], text, start, is_ovid=text.lower() == "adj")], end
        case "word" if near := _NEAR.fullmatch(text):
            # Ovid's adj1 is side by side.
            between = max(0, int(near[2]) - 1) if near[2] else int(near[1] or _NEAR_BY_DEFAULT)
            return [Token("NEAR", str(between), start, is_ovid=bool(near[2]))], end
    return [Token(kind, text, start)], end
