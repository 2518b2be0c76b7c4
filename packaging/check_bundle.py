"""Do the main job with a built PicoDesk, away from the checkout and with no Python on the path.

python3 packaging/check_bundle.py             move the bundle out of dist/, check it, and move it back
python3 packaging/check_bundle.py PROGRAM     check an installed picodesk command

On Linux it also works the window, which needs Xvfb and xdotool.
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = ROOT / "resources" / "sample" / "library.ris"
MACOS = sys.platform == "darwin"
BUNDLE = ROOT / "dist" / ("PicoDesk.app" if MACOS else "PicoDesk")
MOST_MEGABYTES = 800
PATIENCE_SECONDS = 300
# What a program needs of the environment on Windows, and under Wine.
INHERITED = (
    "SYSTEMROOT",
    "TEMP",
    "TMP",
    "USERNAME",
    "USERPROFILE",
    "LOCALAPPDATA",
    "APPDATA",
    "KMP_AFFINITY",
)


class Program:
    def __init__(self, path: Path, folder: Path) -> None:
        self.path = path
        self.folder = folder
        self.environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self.environment |= {"PATH": str(folder), "HOME": str(folder), "PICODESK_HOME": str(folder / "home")}
        self.environment["LANG"] = "C.UTF-8"

    def run(self, *arguments: str) -> bytes:
        done = subprocess.run(
            [self.path, *arguments],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            timeout=PATIENCE_SECONDS,
        )
        if done.returncode or b"Traceback" in done.stderr:
            sys.exit(f"FAILED: picodesk {' '.join(arguments)}\n{done.stderr.decode(errors='replace')}")
        return done.stdout

    def records(self, *arguments: str) -> list[dict]:
        return [json.loads(line) for line in self.run(*arguments, "--json").splitlines()]

    def status(self, review: str) -> dict:
        return json.loads(self.run("status", review, "--json"))


def expect(claim: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok  {claim}", flush=True)


def eventually(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(3)
    return True


def check_commands(picodesk: Program) -> None:
    review = "commands.picodesk"
    picodesk.run("import", review, str(SAMPLE))
    imported = picodesk.status(review)
    expect("imports every record", imported["records"] == SAMPLE.read_bytes().count(b"TY  - "))
    expect("finds duplicates", imported["duplicates"])
    picodesk.run("tag", review, "--device", "cpu")
    trials = picodesk.records("search", review, "I:sumatriptan")
    expect("tags, and searches inside interventions", len(trials) > 2)
    picodesk.run("decide", review, "include", *(str(record["id"]) for record in trials[:2]))
    picodesk.run("decide", review, "exclude", str(picodesk.records("search", review, "mice")[0]["id"]))
    ranked = picodesk.records("rank", review)
    expect("ranks", ranked[0]["score"] > ranked[-1]["score"])
    expect("gives study types", ranked[0]["study_types"])
    for command, name, mark in (
        ("export", "out.csv", b"sumatriptan"),
        ("export", "out.ris", b"TY  - "),
        ("export", "out.jsonl", b'"include"'),
        ("export", "out.xlsx", b"xl/workbook.xml"),
        ("report", "out.html", b"data:image/svg"),
        ("report", "out.pdf", b"%%EOF"),
        ("report", "out.png", b"IEND"),
    ):
        picodesk.run(command, review, name)
        expect(f"writes {name}", mark in (picodesk.folder / name).read_bytes())


def article_of(record: dict) -> bytes:
    """A PDF of one page, with the record's citation and a word that no abstract has."""
    lines = [*textwrap.wrap(record["title"], 70), ", ".join(record["authors"]), f"doi:{record['doi']}"]
    lines += ["Methods", *["Each dose was weighed on a steelyard by the hospital pharmacy."] * 10]
    shown = " ".join(f"<{line.encode('ascii', 'ignore').hex()}> '" for line in lines)
    page = f"BT /F 12 Tf 16 TL 50 760 Td {shown} ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(page)}>>stream\n{page}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def check_full_texts(picodesk: Program) -> None:
    review = "commands.picodesk"
    first, second = picodesk.records("search", review, "decision:include")
    (picodesk.folder / "Étude 1.pdf").write_bytes(article_of(first))
    picodesk.run("attach", review, "*.pdf")
    found = picodesk.records("search", review, "fulltext:steelyard")
    expect("attaches and searches a PDF", [r["files"] for r in found] == [["Étude 1.pdf"]])
    picodesk.run("decide", review, "include", str(first["id"]), "--stage", "full-text")
    picodesk.run(
        "decide", review, "exclude", str(second["id"]), "--stage", "full-text", "--reason", "Too brief"
    )
    counts = picodesk.status(review)["full_text"]
    expect("assesses full texts", (counts["sought"], counts["included"], counts["excluded"]) == (2, 1, 1))
    picodesk.run("report", review, "both.html")
    expect("reports both stages", b"Too brief" in (picodesk.folder / "both.html").read_bytes())
    picodesk.run("evidence", review, "evidence.csv")
    expect("writes the evidence table", b"umatriptan" in (picodesk.folder / "evidence.csv").read_bytes())


def check_parts_loaded_on_demand(picodesk: Program) -> None:
    """These import libraries and data late, where a bundler is likeliest to have missed them."""
    picodesk.run("import", "again.picodesk", "out.xlsx", "--adopt-decisions")
    expect("reads its own workbook", picodesk.status("again.picodesk")["included"] == 2)
    (picodesk.folder / "one.bib").write_text("@article{a, title = {Caf{\\'e} trial}, year = {2019}}")
    picodesk.run("import", "bibtex.picodesk", "one.bib")
    expect("reads BibTeX", picodesk.records("search", "bibtex.picodesk", "trial")[0]["title"] == "Café trial")
    expect("knows synonyms", picodesk.records("search", "commands.picodesk", "Imitrex", "--synonyms"))
    with (picodesk.folder / "labelled.csv").open("w", encoding="utf-8", newline="") as file:
        records = picodesk.records("rank", "commands.picodesk")
        rows = [(r["title"], r["abstract"], int("triptan" in r["title"])) for r in records]
        csv.writer(file).writerows([("title", "abstract", "label"), *rows])
    simulation = ("labelled.csv", "--label", "label", "--preset", "paper-baseline", "--runs", "1")
    picodesk.run("simulate", *simulation, "--orders", "orders.jsonl")
    order = json.loads((picodesk.folder / "orders.jsonl").read_bytes())["order"]
    expect("simulates, with topic models", sorted(order) == list(range(len(rows))))
    expect("has the lab", b"duplicates" in picodesk.run("lab", "--help"))


@contextmanager
def running(process: subprocess.Popen) -> Iterator[subprocess.Popen]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


def check_window(picodesk: Program) -> None:
    review = "window.picodesk"
    picodesk.run("import", review, str(SAMPLE))
    # Xvfb chooses a free display and writes its number.
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with running(subprocess.Popen(screen, stdout=subprocess.PIPE, text=True)) as server:
        assert server.stdout
        display = {"DISPLAY": f":{server.stdout.readline().strip()}"}

        def xdotool(*arguments: str) -> list[str]:
            done = subprocess.run(
                ["xdotool", *arguments], env=os.environ | display, capture_output=True, text=True
            )
            return done.stdout.split()

        def windows() -> list[str]:
            return xdotool("search", "--onlyvisible", "--name", "PicoDesk")

        def press(key: str) -> None:
            xdotool("windowfocus", "--sync", windows()[0], "key", key)

        command = [str(picodesk.path), review]
        with running(
            subprocess.Popen(command, cwd=picodesk.folder, env=picodesk.environment | display)
        ) as window:
            eventually(lambda: windows() or window.poll() is not None)
            expect("opens its window", windows())
            total = picodesk.status(review)["undecided"]
            expect("tags in the background", eventually(lambda: picodesk.status(review)["tagged"] >= total))
            for key, verdict in (("i", "included"), ("e", "excluded")):
                press(key)
                saved = eventually(lambda verdict=verdict: picodesk.status(review)[verdict])  # type: ignore[misc]
                expect(f"saves the decision of the {key.upper()} key", saved)
            press("ctrl+q")
            expect("quits cleanly", window.wait(PATIENCE_SECONDS) == 0)
    logs = [log.read_text(encoding="utf-8") for log in (picodesk.folder / "home" / "logs").glob("*.log")]
    expect("logs no failure", "Traceback" not in "".join(logs))


def check(program: Path, folder: Path) -> None:
    picodesk = Program(program, folder)
    check_commands(picodesk)
    check_full_texts(picodesk)
    check_parts_loaded_on_demand(picodesk)
    if sys.platform == "linux":
        check_window(picodesk)


def check_moved_bundle(folder: Path) -> None:
    expect(f"there is a bundle in {BUNDLE}", BUNDLE.is_dir())
    megabytes = sum(path.lstat().st_size for path in BUNDLE.rglob("*")) / 1e6
    expect(f"its {megabytes:.0f} MB are under {MOST_MEGABYTES}", megabytes < MOST_MEGABYTES)
    notices = next(BUNDLE.rglob("THIRD-PARTY-NOTICES.txt")).read_text(encoding="utf-8").lower()
    expect(
        "carries its notices",
        all(f"=\n{name}" in notices for name in ("torch", "pyside6", "pypdfium2", "python")),
    )
    moved = Path(shutil.move(BUNDLE, folder))
    try:
        check(moved / ("Contents/MacOS/picodesk" if MACOS else "picodesk"), folder)
    finally:
        shutil.move(moved, BUNDLE)


def main(arguments: list[str]) -> None:
    if sys.platform == "linux" and not (shutil.which("Xvfb") and shutil.which("xdotool")):
        sys.exit(
            "The window is checked with Xvfb and xdotool. On Debian or Ubuntu: sudo apt install xvfb xdotool"
        )
    with tempfile.TemporaryDirectory(prefix="Обзор é ") as folder:
        if arguments:
            check(Path(arguments[0]).absolute(), Path(folder))
        else:
            check_moved_bundle(Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
