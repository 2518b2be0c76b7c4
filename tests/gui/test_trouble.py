import sys

import pytest
from PySide6.QtWidgets import QApplication

from picodesk.domain import Reference
from picodesk.gui._screening.links import links_of
from picodesk.gui._window import Window
from picodesk.review import State, log_path
from picodesk.store import back_up
from tests.gui.desk import click, field, texts


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be deleted")
def test_a_decision_on_a_vanished_file_is_refused_and_work_goes_on_in_a_copy(screening, sample, tmp_path):
    first = screening.open_id
    screening.press("I")
    second = screening.open_id
    sample.unlink()
    screening.press("E")
    dialog = screening.dialog("Not saved")
    assert screening.open_id == second
    click(dialog, "Save a copy")
    screening.pick(tmp_path / "rescued.picodesk")
    screening.until(lambda: screening.review.path.name == "rescued.picodesk")
    assert (screening.on_disk(first).verdict, screening.on_disk(second).verdict) == ("include", None)


def test_a_second_window_on_the_same_review_is_refused(screening, sample):
    other = Window()
    assert not other.open_review(sample)
    assert "already open" in texts(screening.dialog("This review cannot be opened"))
    screening.window.close_review()
    assert other.open_review(sample)
    other.close()
    other.deleteLater()


def test_a_damaged_review_offers_its_backups(screening, sample):
    screening.press("I")
    back_up(sample)
    screening.window.close_review()
    sample.write_bytes(b"not a review" * 500)
    assert not screening.window.open_review(sample)
    click(screening.dialog("This review cannot be opened"), "Restore")
    assert screening.review.ledger.counts[State.INCLUDE] == 1
    assert "is kept as" in texts(screening.dialog("Restored"))


def test_a_damaged_model_is_reported_and_screening_goes_on(screening, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "weights.safetensors").write_bytes(b"broken")
    screening.menu("Preferences")
    dialog = screening.dialog("Preferences")
    field(dialog, "Folder of your own tagger model").setText(str(tmp_path / "model"))
    click(dialog, "Save")
    screening.until(screening.space.trouble.isVisible)
    assert "Tagging has stopped" in texts(screening.space.trouble)
    assert "Tagging failed" in log_path().read_text(encoding="utf-8")
    first = screening.open_id
    screening.press("I")
    assert screening.on_disk(first).verdict == "include"


@pytest.mark.parametrize(
    "url", ["file:///etc/hosts", "javascript:alert(1)", "smb://host/share", "/etc/hosts", "http:"]
)
def test_only_web_addresses_become_links(url):
    assert links_of(Reference(url=url)) == {}


def test_identifiers_stay_inside_their_links():
    links = links_of(Reference(doi="10.1002/(SICI)<1>#?x", pmid="12/../3", url="HTTPS://example.org/a"))
    assert [(link.host(), link.hasQuery(), link.hasFragment()) for link in links.values()] == [
        ("doi.org", False, False),
        ("pubmed.ncbi.nlm.nih.gov", False, False),
        ("example.org", False, False),
    ]


def test_the_sheet_lists_the_keys_and_the_theme_changes(screening):
    screening.menu("Dark")
    assert QApplication.palette().base().color().lightness() < 60
    screening.menu("Light")
    assert QApplication.palette().base().color().lightness() > 240
    screening.press("F1")
    sheet = texts(screening.dialog("Keyboard shortcuts"))
    assert all(
        line in sheet
        for line in ("Include\nI", "Exclude: Wrong outcome\n4", "Undo\nCtrl+Z", "Ongoing study\nO")
    )
