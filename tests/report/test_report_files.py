import re
import shutil
import subprocess
import sys
from base64 import b64decode
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from picodesk.domain import Criteria, FullTextVerdict, UserError
from picodesk.report import (
    Agreement,
    Cell,
    Course,
    Evidence,
    EvidenceRow,
    Expansion,
    Flow,
    FlowSource,
    LeftOut,
    Methods,
    SourceKind,
    Summary,
    evidence_map,
    methods_paragraph,
    write_diagram,
    write_plots,
    write_report,
)

MARKUP = "<script>&</script> $\\frac$ {nb} **b**"
SIGNATURES = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF", "html": b"<!doctype"}


def svg_texts(content):
    return list(ElementTree.fromstring(content).iter("{http://www.w3.org/2000/svg}text"))


def named(summary, name):
    flow = replace(
        summary.flow,
        sources=(FlowSource(name, 1250, SourceKind.DATABASE, name, name, name, name),),
        bulk_exclusions=((name, 30),),
        excluded_by_reason=((name, 360),),
    )
    methods = replace(
        summary.methods,
        reviewers=(name,),
        agreement=Agreement(1, 1, 1, 1, 0.0, first=name, second=name),
        expansions=(Expansion(name, name, 30),),
    )
    cells = (Cell(name), Cell(name, checked=False))
    return replace(
        summary,
        title=name,
        question=name,
        flow=flow,
        methods=methods,
        criteria=Criteria(population=name, exclusion=(name,)),
        evidence=Evidence((name, name), (EvidenceRow(name, (name,), cells),)),
        evidence_map=evidence_map(cells[:1], cells[1:], lambda term: (term, term)),
        left_out=(LeftOut(name, name, FullTextVerdict.EXCLUDE, name),),
    )


def test_the_svg_diagram_has_every_count_as_text_and_blank_full_text_boxes(tmp_path, summary):
    write_diagram(tmp_path / "flow.svg", summary.flow)
    assert {text.text for text in svg_texts((tmp_path / "flow.svg").read_bytes())} >= {
        "Records identified (n = 1,250)",
        "PubMed (n = 1,200)",
        "Registers (n = 50)",
        "Duplicate records removed (n = 220)",
        "type:letter (n = 30)",
        "Records not screened (n = 600)",
        "Records screened (n = 400)",
        "Records excluded (n = 360)",
        "No reason given (n = 110)",
        "Reports sought for retrieval (n = 40)",
        "Unsettled conflicts (n = 2)",
        "Reports assessed for eligibility (n = )",
        "Studies included in review (n = )",
    }


def test_many_long_names_stay_in_their_box_and_still_add_up(tmp_path):
    names = ["W" * 300, "many words " * 30, *(f"File {number}" for number in range(38))]
    write_diagram(tmp_path / "flow.svg", Flow(tuple(FlowSource(name, 7) for name in names), unscreened=280))
    texts = svg_texts((tmp_path / "flow.svg").read_bytes())
    assert "29 other sources (n = 203)" in [text.text for text in texts]
    assert sum(text.text.endswith("(n = 7)") for text in texts) == 11
    next_box = float(next(text for text in texts if text.text.startswith("Records removed")).get("x"))
    long_lines = [text for text in texts if "WW" in text.text or "words" in text.text]
    assert len(long_lines) > 4
    for text in long_lines:
        width = text_to_path.get_text_width_height_descent(text.text, FontProperties(size=8), False)[0]
        assert float(text.get("x")) + width < next_box - 32


def test_the_html_report_is_self_contained_and_keeps_users_text_as_text(tmp_path, summary):
    summary = named(summary, MARKUP + "\0\ud800")
    write_report(tmp_path / "report.html", summary)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert methods_paragraph(summary) in unescape(page)
    sources = re.findall(r'(?:src|href)="([^"]*)"', page)
    diagram, plots = (b64decode(source.removeprefix("data:image/svg+xml;base64,")) for source in sources)
    assert MARKUP in " ".join(text.text for text in svg_texts(diagram))
    assert "2 h 5 min, at 192 records an hour" in [text.text for text in svg_texts(plots)]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
def test_the_pdf_holds_its_text_in_any_script(tmp_path, summary):
    write_report(tmp_path / "report.pdf", named(summary, f"{MARKUP} Мигрень 偏头痛 صداع \U000f0000"))
    text = subprocess.check_output(["pdftotext", tmp_path / "report.pdf", "-"], encoding="utf-8")
    text = " ".join(text.split())
    assert all(
        part in text for part in (f"{MARKUP} Мигрень", "\ufffd", "The rule was met (p = 0.03)", "1,250")
    )


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
def test_the_pdf_loses_nothing_of_a_row_taller_than_a_page_or_of_many_columns(tmp_path, summary):
    words = [f"w{number}x" for number in range(600)]
    cells = (Cell(" ".join(words)), *(Cell(f"value{number}x") for number in range(15)))
    evidence = Evidence(tuple(f"Column {n}" for n in range(16)), (EvidenceRow("Lee 2020", ("Lee",), cells),))
    write_report(tmp_path / "report.pdf", replace(summary, evidence=evidence))
    text = subprocess.check_output(["pdftotext", tmp_path / "report.pdf", "-"], encoding="utf-8")
    assert set(text.split()) >= {*words, *(cell.text for cell in cells[1:])}


def test_a_strategy_keeps_its_lines_and_a_missing_one_is_owned_up_to(tmp_path, summary):
    first, second = summary.flow.sources
    first = replace(first, platform="Ovid", strategy="1  exp Migraine/\n2  1 and <b>", limits="English")
    write_report(tmp_path / "r.html", replace(summary, flow=replace(summary.flow, sources=(first, second))))
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert ">1  exp Migraine/\n2  1 and &lt;b&gt;</pre>" in page
    assert "PubMed via Ovid" in page
    assert "Limits: English" in page
    assert "No search strategy was recorded for Trial register." in page


@pytest.mark.parametrize(
    ("write", "part", "ending"),
    [
        (write_report, None, "html"),
        (write_report, None, "pdf"),
        (write_diagram, "flow", "png"),
        (write_plots, "course", "png"),
        (write_plots, "course", "svg"),
        (write_plots, "course", "pdf"),
    ],
)
def test_an_empty_review_can_be_written(tmp_path, write, part, ending):
    empty = Summary("", "", Flow(), Course(), Methods("1"))
    path = tmp_path / f"out.{ending.upper()}"
    write(path, getattr(empty, part) if part else empty)
    assert path.read_bytes().startswith(SIGNATURES[ending])


def test_a_wrong_ending_or_a_missing_folder_is_explained(tmp_path, summary):
    with pytest.raises(UserError, match=r"report\.docx.*\.html or \.pdf"):
        write_report(tmp_path / "report.docx", summary)
    with pytest.raises(UserError, match="folder exists"):
        write_diagram(tmp_path / "absent" / "flow.svg", summary.flow)
    assert not list(tmp_path.iterdir())


def test_importing_loads_no_drawing_library(pytestconfig):
    code = "import sys, picodesk.report; sys.exit(bool({'matplotlib', 'fpdf'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], cwd=pytestconfig.rootpath).returncode == 0
