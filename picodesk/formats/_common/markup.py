"""The tags and entities that vendors leave in titles and abstracts."""

import html
import re
import unicodedata
from functools import cache

from .characters import safe
from .latex import without_latex

_ENTITY = re.compile(r"&(?:amp;){0,9}((?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});)")
# Attributes must have values, since "a<b and c>d" is text.
_ATTRIBUTE = r"""\s{1,9}[\w:-]{1,40}=(?:"[^"<>]{0,999}"|'[^'<>]{0,999}'|[^\s"'<>]{1,999})"""
_TAG = re.compile(rf"<(/?)(?:([a-z]{{2,9}}):)?([a-z正][\w-]{{0,40}})(?:{_ATTRIBUTE}){{0,20}}\s?(/?)>", re.I)
_CLOSING_TAG = re.compile(r"</([a-zA-Z][\w-]{1,40})>")
_BLOCKS = re.compile(
    r"p|br|div|h[1-6]|li|ul|ol|tr|sec|title|abstract|abstracttext|copyrightinformation|list|list-item"
    r"|(?:simple-)?para|section-title"
)
_INLINE = re.compile(
    r"i|b|u|a|em|it|strong|su[bp]|inf|span|font|italic|bold|underline|scp?|small|inline-formula|tex-math|正"
)
_PREFIXES = frozenset({"jats", "ovid", "mml", "ce"})
_EXPONENT = re.compile(r"(?<=\d)<(?:jats:|ce:)?sup>(?=[-−–+]?\d)", re.I)
_FORMULA = re.compile(r"<(?:jats:)?tex(?:-math)?(?:\s[^<>]{0,99})?>([^<]{0,2000})")
# MathML's second copy of a formula.
_ANNOTATION = re.compile(r"<(?:mml:)?annotation[\s>][^<]{0,2000}")
_NAMED_SYMBOL = re.compile(r"<([A-Za-z][A-Za-z -]{1,40})>")
_CNKI_BREAK = "(#br)"
# Before it stands 0 to start or 1 to end, and after it the style, of which 3 is superscript.
_REFWORKS_FONT = "RW1S34RfeSDcfkexd09rT"


def unescaped(text: str) -> str:
    """With characters for entities, however often they were escaped."""
    return safe(_ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text)) if "&" in text else text


def without_markup(text: str) -> str:
    text = unescaped(text).replace(_CNKI_BREAK, "\n")
    if _REFWORKS_FONT in text:
        text = re.sub(rf"[01]{_REFWORKS_FONT}\d", "", text.replace(f"0{_REFWORKS_FONT}3", "<sup>"))
    if "<" not in text:
        return text
    if "<![CDATA[" in text:
        text = text.replace("<![CDATA[", "").replace("]]>", "")
    closed = {name.lower() for name in _CLOSING_TAG.findall(text)}

    def stand_in(tag: re.Match[str]) -> str:
        """An unknown name in angle brackets is text, unless it is closed as a tag would be."""
        closes, prefix, name, is_empty = (part.lower() for part in tag.groups(""))
        if _BLOCKS.fullmatch(name):
            return "\n"
        is_tag = _INLINE.fullmatch(name) or prefix in _PREFIXES or name in closed or (prefix and closes)
        return "" if is_tag or is_empty else tag[0]

    # Ten to the sixth must not become 106.
    text = _FORMULA.sub(_formula, _ANNOTATION.sub("", _EXPONENT.sub("^", text)))
    return _NAMED_SYMBOL.sub(_symbol, _TAG.sub(stand_in, text))


def _formula(found: re.Match[str]) -> str:
    return without_latex(found[1].replace("$", "")).strip()


def _symbol(found: re.Match[str]) -> str:
    """Web of Science spells symbols out, as in 1<middle dot>4."""
    return _symbols().get(found[1].lower().replace("-", " "), found[0])


@cache
def _symbols() -> dict[str, str]:
    codes = (
        *range(0xA1, 0xC0),
        0xD7,
        0xF7,
        *range(0x3B1, 0x3CA),
        *range(0x2010, 0x2060),
        *range(0x2100, 0x2300),
    )
    names = {unicodedata.name(chr(code), ""): chr(code) for code in codes}
    return {
        name.removeprefix("GREEK SMALL LETTER ").lower().replace("-", " "): s for name, s in names.items()
    }
