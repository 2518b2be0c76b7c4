"""What has been read of one PDF so far, and what to read next."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtGui import QImage

from picodesk.fulltext import Heading, PageImage, PageText, Section, find_sections
from picodesk.review._full_text.reading import PageOutline, PdfFile, PdfReader

# Each may have cost a worker process, after a long wait.
_MOST_FAILED_PAGES = 3


class Picture(NamedTuple):
    # A very large page comes back narrower than this.
    asked_width: int
    image: QImage
    # The image does not own them.
    pixels: bytes


class Step(NamedTuple):
    """`read` is for the loader's thread. `keep` is given its result, and `fail` the message of a failure."""

    read: Callable[[PdfReader], Any]
    keep: Callable[[Any], None]
    fail: Callable[[str], None]
    # The page whose look it changes, if any.
    page: int | None = None


class Document:
    """Pictures and the places of characters are kept only for the wanted pages."""

    def __init__(self, file: PdfFile) -> None:
        self.file = file
        self.problem = ""
        self.sizes: list[tuple[float, float]] = []
        self.pictures: dict[int, Picture] = {}
        self.page_texts: dict[int, PageText] = {}
        self.page_problems: dict[int, str] = {}
        # Of every page read so far, for finding and selecting.
        self.texts: dict[int, str] = {}
        self.sections: list[Heading] = []
        self._headings: list[Heading] = []
        self._outlined = 0
        self._seen: Mapping[int, int] = {}
        self._near: Mapping[int, int] = {}

    @property
    def is_outlined(self) -> bool:
        has_given_up = len(self.page_problems) >= _MOST_FAILED_PAGES
        return bool(self.sizes) and (self._outlined == len(self.sizes) or has_given_up)

    def want(self, seen: Mapping[int, int], near: Mapping[int, int]) -> None:
        """The pages on show and their neighbours, each with its width in the screen's own pixels."""
        self._seen, self._near = seen, near
        for kept in (self.pictures, self.page_texts):
            for page in kept.keys() - seen.keys() - near.keys():
                del kept[page]

    def next_step(self) -> Step | None:
        if self.problem:
            return None
        if not self.sizes:
            return Step(partial(PdfReader.page_sizes, file=self.file), self._keep_sizes, self._fail)
        return self._step_for(self._seen) or self._step_for(self._near) or self._outlining()

    def _step_for(self, widths: Mapping[int, int]) -> Step | None:
        pages = [page for page in widths if page not in self.page_problems]
        for page in pages:
            width = widths[page]
            if page not in self.pictures or self.pictures[page].asked_width != width:
                draw = partial(PdfReader.image, file=self.file, page=page, width=width)
                return Step(draw, partial(self._keep_picture, page, width), partial(self._lose, page), page)
        for page in pages:
            if page not in self.page_texts:
                read = partial(PdfReader.page_text, file=self.file, page=page)
                return Step(read, partial(self._keep_text, page), partial(self._lose, page), page)
        return None

    def _outlining(self) -> Step | None:
        while self._outlined in self.page_problems:
            self._keep_outline(PageOutline("", []))
        if self.is_outlined:
            return None
        read = partial(PdfReader.outline, file=self.file, page=self._outlined)
        return Step(read, self._keep_outline, partial(self._lose, self._outlined))

    def _keep_sizes(self, sizes: list[tuple[float, float]]) -> None:
        self.sizes = sizes
        if not sizes:
            self._fail(f"{self.file.name} has no pages. Download it again.")

    def _keep_picture(self, page: int, width: int, drawn: PageImage) -> None:
        image = QImage(drawn.pixels, drawn.width, drawn.height, QImage.Format.Format_RGB32)
        self.pictures[page] = Picture(width, image, drawn.pixels)
        self.want(self._seen, self._near)

    def _keep_text(self, page: int, read: PageText) -> None:
        self.page_texts[page], self.texts[page] = read, read.text
        self.want(self._seen, self._near)

    def _keep_outline(self, outline: PageOutline) -> None:
        self.texts[self._outlined] = outline.text
        self._headings += outline.headings
        self._outlined += 1
        # An abstract's headings can be told from the article's only once all are known.
        if self.is_outlined:
            lengths = [len(self.texts[page]) for page in range(self._outlined)]
            self.sections = find_sections(self._headings, lengths)

    def _fail(self, message: str) -> None:
        self.problem = message

    def _lose(self, page: int, message: str) -> None:
        self.page_problems[page] = message

    def is_all_references(self, page: int) -> bool:
        return self.is_in_references(page, 0) and all(heading.page != page for heading in self.sections)

    def is_in_references(self, page: int, offset: int) -> bool:
        before = [heading for heading in self.sections if (heading.page, heading.offset) <= (page, offset)]
        return bool(before) and before[-1].section is Section.REFERENCES
