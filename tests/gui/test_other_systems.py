"""What macOS, Windows and other keyboards do differently, as far as any system can imitate it."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import picodesk
from picodesk.review import SCREENED
from picodesk.review._state.synced_folder import syncing_service
from tests.gui.desk import click, texts

LAUNCH = """
import sys
from PySide6.QtGui import QFileOpenEvent
from picodesk.gui._application import Application
application = Application(None)
for path in (__file__, __file__ + ".ris"):
    application.sendEvent(application, QFileOpenEvent(path))
    print(bool(application.activeModalWidget()))
"""


def test_the_launcher_is_not_taken_for_a_file_to_import(tmp_path, pytestconfig):
    (launcher := tmp_path / "launcher").write_text(LAUNCH)
    environment = os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)}
    done = subprocess.run([sys.executable, launcher], capture_output=True, text=True, env=environment)
    assert done.stdout.split() == ["False", "True"], done.stderr


def test_a_key_that_the_menu_repeats_decides_once(screening):
    screening.press("J")
    for expected in (1, 2):
        for _ in range(3):
            screening.action("Include").trigger()
        assert screening.review.ledger.count(SCREENED) == expected
        QTest.keyRelease(QApplication.focusWidget(), Qt.Key_I)
    screening.menu("Include")
    screening.menu("Include")
    assert screening.review.ledger.count(SCREENED) == 4


def strike(desk, typed, scan_code, mac_code):
    code = scan_code + (0 if sys.platform == "win32" else 8)
    for kind in (QEvent.KeyPress, QEvent.KeyRelease):
        event = QKeyEvent(kind, ord(typed.upper()), Qt.NoModifier, code, mac_code, 0, typed)
        QApplication.sendEvent(desk.window.windowHandle(), event)


def test_keys_work_by_their_place_on_russian_and_french_keyboards(screening):
    first, second = screening.browser.ids[:2]
    screening.press("J", "K")
    strike(screening, "ш", 23, 34)
    strike(screening, "é", 3, 19)
    assert screening.on_disk(first).verdict == "include"
    assert screening.on_disk(second).reasons == ("Wrong intervention",)
    screening.press("Ctrl+F")
    strike(screening, "ш", 23, 34)
    assert (screening.lists.search.text(), screening.review.ledger.count(SCREENED)) == ("ш", 2)


def test_no_message_spells_out_the_control_key():
    nodes = [
        n
        for path in Path(picodesk.__file__).parent.rglob("*.py")
        for n in ast.walk(ast.parse(path.read_bytes()))
    ]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    strings = (str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    assert [each for each in strings if "Ctrl+" in each and re.search(r"(?<!,) ", each)] == []


@pytest.mark.parametrize(
    ("folder", "service"),
    [
        ("Users/a/OneDrive - University/Reviews", "OneDrive"),
        ("Users/a/Library/CloudStorage/GoogleDrive-a@example.org", "Google Drive"),
        ("Users/a/Library/Mobile Documents/com~apple~CloudDocs", "iCloud"),
        ("home/a/Dropbox (Personal)", "Dropbox"),
        ("home/a/Inbox/Boxing trials", ""),
    ],
)
def test_a_synced_folder_is_known_by_its_name(folder, service):
    assert syncing_service(Path(folder, "Dropbox.picodesk")) == service


def test_a_review_in_a_synced_folder_warns_until_that_is_acknowledged(desk, sample, tmp_path):
    (tmp_path / "OneDrive").mkdir()
    desk.open(path := Path(shutil.copy(sample, tmp_path / "OneDrive")))
    assert "one computer at a time" in texts(desk.space.trouble)
    click(desk.space.trouble, "I understand")
    desk.window.close_review()
    desk.open(path)
    assert not desk.space.trouble.isVisible()
