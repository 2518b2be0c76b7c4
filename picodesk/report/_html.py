"""The report as one HTML file that runs no script and fetches nothing."""

from base64 import b64encode
from html import escape

from ._blocks import Block, Field, Picture, Section, Table, TableColumn, Text
from ._outline import outline
from ._values import Summary
from ._wording import printable

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; --ink: #1f2733; --muted: #667080; --page: #fff; --panel: #f2f5f9;
  --rule: #dde2ea; --good: #08764f; --warn: #a35c00; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e4e7ec; --muted: #9aa4b2; --page: #191c21; --panel: #242932; --rule: #363d48;
    --good: #55d1a5; --warn: #f2b552; }
}
body { max-width: 48rem; margin: 3rem auto; padding: 0 1.25rem; color: var(--ink); background: var(--page);
  font: 16px/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.9rem; line-height: 1.2; margin: .2rem 0 .6rem; }
h2 { font-size: 1.2rem; margin: 2.4rem 0 .7rem; break-after: avoid; }
.note { color: var(--muted); font-size: .85rem; margin: .5rem 0; }
.status { margin: .3rem 0; font-weight: 600; color: var(--good); }
.status.unsettled { color: var(--warn); }
dl { display: flex; flex-wrap: wrap; gap: .6rem; }
dl div { flex: 1 0 6rem; padding: .7rem .9rem; border-radius: .5rem; background: var(--panel); }
dt { color: var(--muted); font-size: .85rem; }
dd { margin: 0; font-size: 1.5rem; font-weight: 600; }
img { display: block; box-sizing: border-box; width: 100%; padding: .5rem; border-radius: .5rem;
  background: #fff; }
h3 { font-size: 1rem; margin: 1.4rem 0 .4rem; break-after: avoid; }
pre { margin: .4rem 0; padding: .7rem .9rem; border-radius: .5rem; background: var(--panel);
  font-size: .85rem; white-space: pre-wrap; }
.table { overflow-x: auto; }
table { width: 100%; table-layout: fixed; border-collapse: collapse; font-size: .92rem;
  font-variant-numeric: tabular-nums; }
th, td { box-sizing: border-box; padding: .3rem .6rem; border-bottom: 1px solid var(--rule);
  font-weight: inherit; vertical-align: top; white-space: pre-line; }
thead { color: var(--muted); font-size: .85rem; }
thead th { vertical-align: bottom; }
.left { text-align: left; }
.center { text-align: center; }
.right { text-align: right; }
.muted { color: var(--muted); }
.total { font-weight: 600; background: var(--panel); }
.depth-1 th { padding-left: 1.6rem; }
.depth-2 th { padding-left: 2.8rem; }
summary { cursor: pointer; font-weight: 600; }
.wide table { min-width: 48rem; font-size: .85rem; }
@media screen and (min-width: 54rem) {
  .wide { --width: min(76rem, 100vw - 4rem); width: var(--width);
    margin-left: calc((100% - var(--width)) / 2); }
}
@media print { .wide table { min-width: 0; font-size: .7rem; } }
"""


def html_report(summary: Summary) -> str:
    report = outline(summary)
    figures = "".join(f"<div><dt>{name}</dt><dd>{count:,}</dd></div>" for name, count in report.figures)
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(report.title)}: screening report</title>",
            f"<style>{_STYLE}</style>\n</head>\n<body>",
            f'<p class="note">Screening report · {escape(report.maker)}</p>',
            f'<h1 dir="auto">{escape(report.title)}</h1>',
            f'<p dir="auto">{escape(report.question)}</p>',
            f"<dl>{figures}</dl>",
            *(f'<p class="status{" unsettled" * s.unsettled}">{s.text}</p>' for s in report.statuses),
            *map(_section, report.sections),
            "</body>\n</html>\n",
        ]
    )


def _section(section: Section) -> str:
    blocks = "\n".join(map(_block, section.blocks))
    wide = ' class="wide"' if section.wide else ""
    return f"<section{wide}>\n<h2>{section.heading}</h2>\n{blocks}\n</section>"


def _block(block: Block) -> str:
    match block:
        case Picture(draw, description):
            source = f"data:image/svg+xml;base64,{b64encode(draw('svg')).decode()}"
            return f'<img alt="{escape(description)}" src="{source}">'
        case Table():
            return _table(block)
        case Text(text, style):
            tag = {"subheading": "h3", "verbatim": "pre"}.get(style, "p")
            return f'<{tag} class="{style}">{_text(text)}</{tag}>'


def _text(text: str) -> str:
    return escape(printable(text))


def _table(table: Table) -> str:
    whole = sum(column.width for column in table.columns)
    headings = "".join(
        f'<th scope="col" class="{column.align}" style="width: {column.width / whole:.1%}">'
        f"{_text(column.heading)}</th>"
        for column in table.columns
    )
    rows = []
    for row in table.rows:
        cells = zip(row.fields, table.columns, strict=True)
        fields = "".join(_field(field, column, not place) for place, (field, column) in enumerate(cells))
        rows.append(f'<tr class="{"total" if row.total else f"depth-{row.depth}"}">{fields}</tr>\n')
    return (
        f'<div class="table"><table>\n<thead><tr>{headings}</tr></thead>\n'
        f"<tbody>\n{''.join(rows)}</tbody>\n</table></div>"
    )


def _field(field: Field, column: TableColumn, names_the_row: bool) -> str:
    content = _text(field.text)
    if field.more:
        content = f"<details><summary>{content}</summary>{_text(field.more)}</details>"
    attributes = f'class="{column.align}{" muted" if field.muted else ""}"'
    if field.tint:
        attributes += f' style="background: rgb(29 111 207 / {field.opacity:.2f})"'
    return (
        f'<th scope="row" {attributes}>{content}</th>'
        if names_the_row
        else f"<td {attributes}>{content}</td>"
    )
