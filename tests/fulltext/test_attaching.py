import json
import shutil
from dataclasses import replace

import pytest

from picodesk.cli import run
from picodesk.domain import UserError
from picodesk.review import Review, State, listing, redo, undo
from picodesk.review._full_text import attaching
from picodesk.review._full_text.finding import Incoming, find_pdfs
from picodesk.review._full_text.indexing import index_pdfs
from picodesk.review._full_text.links import locate, pdf_links
from picodesk.review._full_text.missing import missing_files
from picodesk.review._library.sample_full_texts import fill_sample, is_filled
from picodesk.review._state.attachments import FILE, Attachment, attachments, quotations
from picodesk.review._state.pdf_folder import digest_of, pdf_folder
from tests.fulltext.articles import write_article, write_pdf


def incoming(path, ref_id):
    return Incoming(path, Attachment(digest_of(path), path.name, 3, True), ref_id)


def test_a_folder_is_matched_listed_and_searched_from_the_command_line(small_review, study, tmp_path, capsys):
    folder, path = tmp_path / "Загрузки", str(small_review.path)
    write_article(folder / "a.pdf", study(1), methods="Allocation was concealed in sealed envelopes.")
    write_article(folder / "more" / "b.PDF", study(2, doi=None))
    write_article(folder / "stranger.pdf", study(99))
    write_pdf(folder / "scan.pdf", [], [])
    write_pdf(folder / "locked.pdf", [(10, "Secret")], password="open sesame")
    (folder / "login.pdf").write_text("<!DOCTYPE html><html>Sign in</html>", encoding="utf-8")
    assert run(["attach", path, str(folder)]) == 0
    said = capsys.readouterr().err
    assert "2 attached, 2 not matched, 2 could not be read" in said
    assert all(words in said for words in ("locked with a password", "is a web page", "as a scan does"))
    assert run(["search", path, 'fulltext:"sealed envelope"', "--json"]) == 0
    [found] = map(json.loads, capsys.readouterr().out.splitlines())
    assert (found["id"], found["files"]) == (1, ["a.pdf"])
    small_review.sync()
    assert small_review.record(2).files == ("b.PDF",)
    attaching.detach(small_review, 1, attachments(small_review.ledger, 1)[0].digest)
    index_pdfs(small_review)
    assert listing(small_review, query="fulltext:envelopes").ids == []
    assert listing(small_review, query="fulltext:diary").ids == [2]


def test_an_export_that_comes_back_brings_its_pdfs_and_no_records(small_review, study, export_of, capsys):
    export = export_of([study(3)], "from Zotero.ris")
    write_pdf(export.parent / "files" / "7" / "Ünal 2020.pdf", [(10, "Nothing here names the article.")])
    links = "L1  - files/7/%C3%9Cnal%202020.pdf\nL1  - files/7/page.html\nER  -"
    export.write_text(export.read_text(encoding="utf-8").replace("ER  -", links), encoding="utf-8")
    assert run(["import", str(small_review.path), str(export)]) == 0
    assert "only its PDFs are taken" in capsys.readouterr().err
    small_review.sync()
    assert len(small_review.ledger.outlines) == 10
    assert small_review.record(3).files == ("Ünal 2020.pdf",)


@pytest.mark.parametrize(
    "link",
    ["https://example.org/a.pdf", "//server/share/a.pdf", r"\\server\a.pdf", "file://host/a.pdf", "a.exe"],
)
def test_only_links_to_local_pdfs_are_followed(study, link):
    assert pdf_links(study(1, original=(("L1", link), ("L1", "b.pdf")))) == ["b.pdf"]


def test_endnotes_links_start_from_its_data_folder(tmp_path):
    pdf = write_pdf(tmp_path / "My library.Data" / "PDF" / "0123" / "a b.pdf", [])
    assert locate("internal-pdf://0123/a b.pdf", tmp_path / "export.xml") == pdf


def test_files_and_quotations_are_undone_and_travel_with_a_copy(small_review, study, tmp_path):
    files = [incoming(write_article(tmp_path / f"{n}.pdf", study(n)), 1) for n in (1, 2)]
    attaching.attach(small_review, files)
    attaching.quote(small_review, 1, files[0].attachment, "Volunteers  were\nrandomised.", (1, 8), (2, 3))
    [kept] = quotations(small_review.ledger, 1)
    assert (kept.text, kept.pages) == ("Volunteers were randomised.", "pp. 2–3")
    undo(small_review), undo(small_review)
    assert not quotations(small_review.ledger, 1) and not small_review.record(1).files
    redo(small_review)
    small_review.save_copy(tmp_path / "copy v1.2.picodesk")
    shutil.rmtree(pdf_folder(small_review.path))
    with Review(tmp_path / "copy v1.2.picodesk") as copy:
        assert copy.record(1).files == ("1.pdf", "2.pdf") and not missing_files(copy)
    assert [file.name for _, file in missing_files(small_review)] == ["1.pdf", "2.pdf"]
    attaching.attach(small_review, find_pdfs(small_review, [tmp_path / "copy v1.2.pdfs"]))
    assert small_review.record(1).files == ("1.pdf", "2.pdf") and not missing_files(small_review)


def test_a_file_that_changes_before_it_is_copied_is_refused(small_review, study, tmp_path):
    first = incoming(write_article(tmp_path / "a.pdf", study(1)), 1)
    with pytest.raises(UserError, match="changed while"):
        attaching.attach(small_review, [replace(first, path=write_article(tmp_path / "b.pdf", study(2)))])
    assert not small_review.record(1).files and not list(pdf_folder(small_review.path).iterdir())


def test_an_entry_that_another_program_garbled_is_passed_over(small_review):
    garbled = [small_review.event(kind, {"digest": 7}, 1) for kind in (FILE, "quotation")]
    small_review.commit("Garble", events=garbled)
    assert small_review.record(1).files == () and quotations(small_review.ledger, 1) == []


def test_the_sample_shows_the_second_stage(review_of):
    review = review_of()
    fill_sample(review)
    counts = review.ledger.full_texts.counts
    assert (counts[State.INCLUDE], counts[State.EXCLUDE], counts[State.UNDECIDED]) == (3, 1, 4)
    assert is_filled(review) and not missing_files(review)
    assert len(listing(review, query="has:pdf").ids) == 11
    [excluded] = review.ledger.full_texts.in_state({State.EXCLUDE})
    assert "no dose was given" in quotations(review.ledger, excluded)[0].text
