import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from picodesk.fulltext import Pdf, Section, Unreadable, find_all, find_sections, headings_on
from picodesk.fulltext._mending import mend
from tests.fulltext.articles import FILLER, write_pdf


def sections_of(path):
    pdf = Pdf(path)
    pages = [pdf.content(at) for at in range(pdf.page_count)]
    headings = [heading for at, page in enumerate(pages) for heading in headings_on(at, page.lines)]
    return [(h.section, h.page + 1) for h in find_sections(headings, [len(page.text) for page in pages])]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_words_box_covers_its_ink_on_a_cropped_and_turned_page(tmp_path, rotation):
    document = pypdfium2.PdfDocument(write_pdf(tmp_path / "plain.pdf", [(20, "\n\n      Migraine")]))
    document[0].set_cropbox(20, 400, 500, 830)
    document[0].set_rotation(rotation)
    document.save(tmp_path / "turned.pdf")
    pdf = Pdf(tmp_path / "turned.pdf")
    page = pdf.page_text(0)
    (box,) = page.boxes_of(*find_all("migraine", page.text)[0])
    image = pdf.image(0, round(pdf.page_sizes()[0][0]))
    ink = [divmod(at, image.width) for at, blue in enumerate(image.pixels[::4]) if blue < 128]
    assert ink
    assert all(box.left - 1 <= x <= box.right and box.top - 1 <= y <= box.bottom for y, x in ink)
    assert (box.right - box.left) * (box.bottom - box.top) < 90 * 30


def test_a_stretch_has_a_box_for_each_line_and_a_point_gives_its_offset(tmp_path):
    page = Pdf(write_pdf(tmp_path / "a.pdf", [(10, FILLER * 3)])).page_text(0)
    assert page.text == FILLER * 3
    assert len(page.boxes_of(0, len(page.text))) == 3
    at = page.text.rindex("diaries")
    (box,) = page.boxes_of(at, at + 7)
    assert page.offset_at(box.left + 0.5, box.top + 4) == at
    assert page.offset_at(box.right - 0.5, box.top + 4) == at + 7


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("hyper\ufffetension", "hypertension"),
        ("double\ufffeblind", "double-blind"),
        ("COVID\ufffe19", "COVID-19"),
        ("drug\ufffeeluting or drug-eluting", "drug-eluting or drug-eluting"),
        ("eﬃcacy of ran\xaddom", "efficacy of random"),
        ("one \r\ntwo\xa0three\x08", "one two three "),
    ],
)
def test_broken_words_are_mended(raw, text):
    assert mend(raw, lambda at: False)[0] == text


def test_only_a_hidden_space_after_a_ligature_is_dropped():
    assert mend("diff erent staff were", lambda at: at == 4)[0] == "different staff were"


@given(st.text("ab-Z1 \r\n\ufffe\xadﬁf\x02\u200b𝛼", max_size=60))
def test_every_mended_character_knows_where_it_came_from(raw):
    text, sources = mend(raw, lambda at: at % 2 == 0)
    assert len(text) == len(sources)
    assert sources == sorted(sources)
    assert all(
        raw[at] == character for character, at in zip(text, sources, strict=True) if character in "abZ1𝛼"
    )


def test_find_ignores_case_accents_spaces_and_hyphens():
    text = "İ Double-blind, doubleblind, double\nblind; Sjögren’s 8·70 (a+b)"
    assert [text[a:b] for a, b in find_all("double blind", text)] == [
        "Double-blind",
        "doubleblind",
        "double\nblind",
    ]
    assert [text[a:b] for a, b in find_all("sjogren's 8.70 (a+", text)] == ["Sjögren’s 8·70 (a+"]
    assert find_all(" - ", text) == []


def test_sections_are_the_articles_and_not_the_abstracts(tmp_path):
    abstract = [
        part
        for name in ("Background", "Methods", "Results", "Conclusions")
        for part in ((12, name), (10, FILLER))
    ]
    body = [
        [(12, name), (10, FILLER * 20)]
        for name in ("2 | PATIENTS AND METHODS", "R E S U L T S", "IV. Discussion")
    ]
    path = write_pdf(tmp_path / "a.pdf", abstract, *body, [(8, "Results"), (10, "results.")])
    assert sections_of(path) == [(Section.METHODS, 2), (Section.RESULTS, 3), (Section.DISCUSSION, 4)]


@pytest.mark.parametrize(
    ("number", "methods", "results"),
    [(1, [3], [5]), (4, [2], [3]), (6, [7], [11]), (11, [2, 7], [4, 9]), (14, [2], [3]), (18, [], [])],
)
def test_real_articles_methods_and_results(shared_data, number, methods, results):
    found = sections_of(shared_data / "pdfs" / f"{number:02}.pdf")
    assert [page for section, page in found if section is Section.METHODS] == methods
    assert [page for section, page in found if section is Section.RESULTS] == results


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\n<!DOCTYPE html><title>Sign in</title>", "is a web page"),
        (b"PK\x03\x04", "is not a PDF"),
        (b"%PDF-1.7\n1 0 obj", "is damaged"),
    ],
)
def test_what_is_no_pdf_gets_a_plain_message(tmp_path, content, message):
    (tmp_path / "a.pdf").write_bytes(content)
    with pytest.raises(Unreadable, match=f"a.pdf {message}"):
        Pdf(tmp_path / "a.pdf")


def test_a_password_and_the_limits_get_plain_messages(tmp_path):
    with pytest.raises(Unreadable, match="locked with a password"):
        Pdf(write_pdf(tmp_path / "locked.pdf", [(10, FILLER)], password="secret"))
    with pytest.raises(Unreadable, match="limit of 3,000 pages"):
        Pdf(write_pdf(tmp_path / "long.pdf", *[[]] * 3001))
    with (tmp_path / "large.pdf").open("wb") as file:
        file.truncate(300_000_001)
    with pytest.raises(Unreadable, match="limit of 300 MB"):
        Pdf(tmp_path / "large.pdf")


def test_an_image_is_bounded_however_wide_it_is_asked_for(tmp_path):
    pdf = Pdf(write_pdf(tmp_path / "a.pdf", []))
    assert pdf.image(0, 700).width == 700
    assert len(pdf.image(0, 100_000).pixels) < 65_000_000
