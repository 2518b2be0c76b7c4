"""What a PDF says about which article it is: its DOIs and the headlines of its first pages."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile
from urllib.parse import unquote

from picodesk.text import fold

from ._mending import LINE_END_HYPHEN
from ._page_text import Line, PageContent
from ._sections import Section, headings_on

# Cover sheets can put the article's own first page third.
_FRONT_PAGES = 3
_AUTHOR_PAGES = 40
_MOST_FRONT_LINES = 400
_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "μ": "mu"})
_DOI_START = re.compile(r"(?<![\d.])10\.\s?\d{4,9}\s?/")
_DOI_PIECES = 3
_LONGEST_DOI = 120
_LONGEST_HEADLINE_LINES = 9
_SHORTEST_TITLE = 25
_TOP_LINES = 12


@dataclass(frozen=True, slots=True)
class Identity:
    name: str
    # Every reading of each DOI on the front pages: one that ends a line may go on in the next.
    dois: frozenset[str]
    # Those among them that are the article's own, if that can be told.
    own_dois: frozenset[str]
    # The letters of each stretch that is set as a title would be.
    headlines: frozenset[str]
    # The front pages' words, folded and joined by spaces.
    front: str
    # The same for the pages beyond too, since some journals list the authors at the end.
    whole: str


def words_of(text: str) -> list[str]:
    # Some PDFs print an accent as a character of its own, in the middle of its word.
    return re.findall(r"[^\W_]+", fold(re.sub("[`´¨ˆ˜ˇ¸™®]", "", text)).translate(_GREEK))


def letters_of(text: str) -> str:
    return "".join(words_of(text))


def plain_doi(doi: str) -> str:
    return re.sub("[‐‑–]", "-", fold(unquote(doi))).rstrip(".,;:)]")


def identify(name: str, metadata: Mapping[str, str], pages: Sequence[PageContent]) -> Identity:
    front = _front_lines(pages)
    texts = [_joined(lines) for lines in front]
    printed = [readings for text in texts for readings in _dois(text)]
    uncited = [readings for lines in front for readings in _dois(_joined(_before_references(lines)))]
    stated = [readings for value in metadata.values() for readings in _dois(value)]
    headlines = {headline for at, lines in enumerate(front) for headline in _headlines(lines, at == 0)}
    return Identity(
        name,
        frozenset().union(*printed, *stated),
        frozenset().union(*stated) or _commonest(uncited),
        frozenset(headlines | {letters_of(metadata.get("Title", ""))}) - {""},
        " ".join(words_of(" ".join(texts).replace(LINE_END_HYPHEN + "\n", ""))),
        " ".join(words_of(" ".join(page.text for page in pages[:_AUTHOR_PAGES]))),
    )


def _front_lines(pages: Sequence[PageContent]) -> list[list[Line]]:
    """Up to the reference list, which is full of other articles' titles and DOIs."""
    front: list[list[Line]] = []
    for page in pages[:_FRONT_PAGES]:
        lines = page.lines[:_MOST_FRONT_LINES]
        # A letter may begin below the references of the one before it, so the first page stays whole.
        front.append(_before_references(lines) if front else lines)
        if len(front[-1]) < len(lines):
            break
    return front


def _joined(lines: Sequence[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _before_references(lines: Sequence[Line]) -> list[Line]:
    return list(takewhile(lambda line: not _starts_references(line), lines))


def _starts_references(line: Line) -> bool:
    return any(heading.section is Section.REFERENCES for heading in headings_on(0, [line]))


def _dois(text: str) -> Iterator[list[str]]:
    """For each DOI, its readings from the shortest to the longest."""
    for start in _DOI_START.finditer(text):
        rest = text[start.end() : start.end() + _LONGEST_DOI].replace(LINE_END_HYPHEN, "-")
        pieces = re.findall(r"[^\s\x00-\x1f]+", rest)[:_DOI_PIECES]
        prefix = "".join(start[0].split())
        if readings := [plain_doi(prefix + joined) for joined in accumulate(pieces)]:
            yield readings


def _commonest(printed: Sequence[list[str]]) -> frozenset[str]:
    """An article repeats its own DOI, and mentions a linked article's once."""
    counts = Counter(reading for readings in printed for reading in set(readings))
    times = [max(counts[reading] for reading in readings) for readings in printed]
    most = [readings for readings, count in zip(printed, times, strict=True) if count == max(times)]
    return frozenset().union(*most) if most and len(most) == max(times) else frozenset()


def _headlines(page: Sequence[Line], is_first: bool) -> Iterator[str]:
    """Each block of lines in prominent type: alone, and with the blocks that could be its subtitle."""
    # A footnote's mark can come out as a line of its own, in the middle of a title.
    lines = [
        line
        for before, line in pairwise([*page[:1], *page])
        if len(letters_of(line.text)) > 2 or line.size == before.size
    ]
    if not lines:
        return
    blocks = _blocks(lines)
    letters = [letters_of(" ".join(line.text for line in block)) for block in blocks]
    sizes = sorted(line.size for line in lines for _ in range(len(line.text) // 10 + 1))
    usual = sizes[len(sizes) // 2]
    long_enough = (b[0].size for b, text in zip(blocks, letters, strict=True) if len(text) >= _SHORTEST_TITLE)
    largest = max(long_enough, default=usual)
    for at, block in enumerate(blocks):
        size = block[0].size
        # A manuscript's title may be in the same type as its text, and is then known by its place.
        is_at_top = is_first and size >= largest and block[0] in lines[:_TOP_LINES]
        if is_at_top or size >= 1.3 * usual or (size > 1.05 * usual and size >= 0.95 * largest):
            if len(block) <= _LONGEST_HEADLINE_LINES:
                yield from accumulate(letters[at : at + 3])
            if is_at_top and size <= 1.05 * usual:
                yield from _runs_of_lines(block[:_TOP_LINES])


def _runs_of_lines(lines: Sequence[Line]) -> Iterator[str]:
    for start in range(len(lines)):
        for end in range(start + 1, len(lines) + 1):
            goes_on = end < len(lines) and (lines[end].text[0].islower() or lines[end - 1].text.endswith(":"))
            if not goes_on and not lines[start].text[0].islower():
                yield letters_of(" ".join(line.text for line in lines[start:end]))


def _blocks(lines: Sequence[Line]) -> list[list[Line]]:
    blocks = [[lines[0]]]
    for line in lines[1:]:
        last = blocks[-1][-1]
        if abs(line.size - last.size) < 0.3 and -line.size < line.top - last.top < 2.6 * line.size:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks
