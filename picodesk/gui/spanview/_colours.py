"""One hue for each element, after Okabe and Ito's palette for colour-blind readers."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtGui import QColor, QPalette

from picodesk.domain import Element

_HUES = {Element.P: "#f5a016", Element.I: "#3d97f2", Element.O: "#1fb583"}
_INK_ON_LIGHT = {Element.P: "#a35c00", Element.I: "#1560b8", Element.O: "#08764f"}
_INK_ON_DARK = {Element.P: "#f2b552", Element.I: "#7dbaff", Element.O: "#55d1a5"}
# The hue's share of a tint, by how many spans lie around it.
_TINT_SHARES = (0.17, 0.34, 0.46)


def element_colour(element: Element, dark: bool) -> QColor:
    """Strong enough for text on the theme's background."""
    return QColor((_INK_ON_DARK if dark else _INK_ON_LIGHT)[element])


def element_tint(element: Element) -> QColor:
    """For white paper, in either theme."""
    return _mix(QColor("white"), QColor(_HUES[element]), 0.25)


def is_dark(palette: QPalette) -> bool:
    return palette.base().color().lightness() < palette.text().color().lightness()


@dataclass(frozen=True, slots=True)
class Shades:
    tints: tuple[QColor, ...]
    brace: QColor
    label_fill: QColor
    label_text: QColor

    def tint(self, depth: int) -> QColor:
        return self.tints[min(depth, len(self.tints) - 1)]


def shades(element: Element, palette: QPalette) -> Shades:
    return _shades(element, palette.base().color().rgb(), palette.text().color().rgb(), is_dark(palette))


@cache
def _shades(element: Element, base_rgb: int, text_rgb: int, dark: bool) -> Shades:
    base, hue = QColor(base_rgb), QColor(_HUES[element])
    ink = element_colour(element, dark)
    return Shades(
        # Opaque, so that blue inside orange stays blue.
        tints=tuple(_mix(base, hue, share) for share in _TINT_SHARES),
        brace=_mix(base, ink, 0.75),
        label_fill=_mix(base, hue, 0.30 if dark else 0.50),
        label_text=_mix(ink, QColor(text_rgb), 0.55 if dark else 0.8),
    )


def _mix(first: QColor, second: QColor, share: float) -> QColor:
    return QColor.fromRgbF(
        first.redF() + (second.redF() - first.redF()) * share,
        first.greenF() + (second.greenF() - first.greenF()) * share,
        first.blueF() + (second.blueF() - first.blueF()) * share,
    )
