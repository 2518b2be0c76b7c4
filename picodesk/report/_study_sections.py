"""The report's tables of studies: those included, their map, and those left out."""

from math import ceil

from picodesk.domain import FullTextVerdict

from ._blocks import Block, Field, Section, Table, TableColumn, TableRow, Text, row_of
from ._studies import Cell, Evidence, EvidenceMap, LeftOut
from ._wording import NO_REASON, counted

# What fits across a landscape page, beside the study's name.
_COLUMNS_ABREAST = 7
_MAP_OUTCOMES = 10
_MAP_INTERVENTIONS = 15
# In characters.
_PAGE_WIDTH, _LONGEST_WORD, _PADDING = 155, 14, 4
_UNCHECKED = "†"
_DIFFERS = "‡"
_NOT_ASSESSED = {
    FullTextVerdict.AWAITING: "Awaiting classification",
    FullTextVerdict.ONGOING: "Ongoing",
    FullTextVerdict.NOT_RETRIEVED: "Not retrieved",
    None: "Unsettled conflict",
}


def evidence_table(evidence: Evidence, all_studies: int | None) -> Section:
    blocks: list[Block] = []
    if all_studies != len(evidence.rows):
        held = counted(len(evidence.rows), "study", "studies")
        blocks.append(Text(f"It holds only the {held} with a full text included in PicoDesk.", "note"))
    differing = sum(cell.differs for row in evidence.rows for cell in row.cells)
    if filled := evidence.unchecked - differing:
        note = (
            f"{_UNCHECKED} Unchecked: not confirmed by a reviewer ({counted(filled, 'cell')}). "
            "Any text there was filled in by a model, from the title and abstract."
        )
        blocks.append(Text(note, "note"))
    if differing:
        note = f"{_DIFFERS} Entries that differ, with none chosen yet ({counted(differing, 'cell')})."
        blocks.append(Text(note, "note"))
    count = len(evidence.columns)
    abreast = ceil(count / ceil(count / _COLUMNS_ABREAST))
    for start in range(0, count, abreast):
        if start:
            blocks.append(Text("Further columns", "subheading"))
        blocks.append(_some_columns(evidence, range(start, min(start + abreast, count))))
    return Section("Evidence table", blocks, wide=True)


def _some_columns(evidence: Evidence, places: range) -> Table:
    headings = ["Study", *(evidence.columns[at] for at in places)]
    texts = [[row.study for row in evidence.rows]]
    texts += [[row.cells[at].text for row in evidence.rows] for at in places]
    columns = tuple(map(TableColumn, headings, _widths(headings, texts)))
    rows = [TableRow((Field(row.study), *(_cell(row.cells[at]) for at in places))) for row in evidence.rows]
    return Table(columns, rows)


def _widths(headings: list[str], texts: list[list[str]]) -> list[float]:
    """In characters. Each column has room for its longest word, and the wordiest share the rest."""
    least = [
        _PADDING
        + min(_LONGEST_WORD, max(len(word) for text in (heading, *cells) for word in text.split(" ")))
        for heading, cells in zip(headings, texts, strict=True)
    ]
    wordiness = [sum(map(len, cells)) + 1 for cells in texts]
    spare = max(0, _PAGE_WIDTH - sum(least))
    return [width + spare * share / sum(wordiness) for width, share in zip(least, wordiness, strict=True)]


def _cell(cell: Cell) -> Field:
    mark = _DIFFERS if cell.differs else _UNCHECKED
    return Field(cell.text) if cell.checked else Field(f"{cell.text or '–'}\u00a0{mark}", muted=True)


def map_of_studies(found: EvidenceMap, evidence: Evidence) -> Section:
    interventions, outcomes = (
        list(found.interventions)[:_MAP_INTERVENTIONS],
        list(found.outcomes)[:_MAP_OUTCOMES],
    )
    cells = {row: [found.studies(row, outcome) for outcome in outcomes] for row in interventions}
    most = max(len(studies) for row in cells.values() for studies in row)

    def cell(studies: list[int]) -> Field:
        names = "; ".join(evidence.rows[place].study for place in studies)
        return Field(f"{len(studies):,}", tint=len(studies) / most, more=names) if studies else Field("")

    columns = (TableColumn("Intervention", 1.8), *(TableColumn(name, 1, "center") for name in outcomes))
    rows = [TableRow((Field(name), *map(cell, row))) for name, row in cells.items()]
    notes = [
        "Each cell counts the included studies whose row in the evidence table names both that intervention "
        "and that outcome. A study can be in several cells."
    ]
    if len(interventions) < len(found.interventions) or len(outcomes) < len(found.outcomes):
        notes.append(
            f"It shows the commonest: {len(interventions)} of {len(found.interventions):,} interventions "
            f"and {len(outcomes)} of {len(found.outcomes):,} outcomes."
        )
    if absent := len(evidence.rows) - len(found.shown(interventions, outcomes)):
        notes.append(f"It leaves out {absent:,} of {counted(len(evidence.rows), 'study', 'studies')}.")
    if found.unchecked:
        notes.append("It rests in part or whole on unchecked cells.")
    return Section("Map of the evidence", [Text(" ".join(notes), "note"), Table(columns, rows)], wide=True)


def included_studies(evidence: Evidence) -> Section:
    rows = []
    for row in evidence.rows:
        fields = []
        for place, citation in enumerate(row.citations):
            fields += [Field(citation), *(Field(text, muted=True) for text in row.quotations.get(place, ()))]
        rows += [TableRow((Field("" if at else row.study), field)) for at, field in enumerate(fields)]
    return Section("Included studies", [Table((TableColumn("Study"), TableColumn("Reports", 4)), rows)])


def left_out(reports: tuple[LeftOut, ...]) -> list[Section]:
    excluded: list[TableRow] = []
    others: list[TableRow] = []
    for report in reports:
        status = _NOT_ASSESSED.get(report.verdict) or report.reason or NO_REASON
        status += " (another report of this study is included)" * report.study_included
        status += " (another report of this study is neither included nor excluded)" * report.study_open
        status += " (from the previous version's searches)" * report.is_earlier
        rows = excluded if report.verdict is FullTextVerdict.EXCLUDE else others
        rows.append(row_of(report.study, "\n".join((report.citation, *report.quotations)), status))
    others.sort(key=lambda row: row.fields[-1].text)
    return [
        Section(
            heading, [Table((TableColumn("Study"), TableColumn("Report", 3.8), TableColumn(last, 1.4)), rows)]
        )
        for heading, last, rows in (
            ("Excluded studies", "Main reason", excluded),
            ("Reports neither included nor excluded", "Status", others),
        )
        if rows
    ]
