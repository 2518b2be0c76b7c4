"""Invented PDFs, made as the tests need them."""

from fpdf import FPDF

FILLER = "The nurses wrote down each visit in a diary, and the diaries were read at the end of the year. "


def write_pdf(path, *pages, title="", password=None):
    """Each page is a list of (size in points, paragraph)."""
    pdf = FPDF(unit="pt")
    pdf.set_title(title)
    if password:
        pdf.set_encryption(owner_password="owner", user_password=password)
    for page in pages:
        pdf.add_page()
        if not page:
            pdf.rect(100, 100, 200, 200, "F")
        for size, text in page:
            pdf.set_font("Helvetica", size=size)
            pdf.multi_cell(0, size * 1.3, text, align="L", new_x="LMARGIN", new_y="NEXT")
            pdf.ln(4)
    path.parent.mkdir(parents=True, exist_ok=True)
    pdf.output(path)
    return path


def first_page(reference, *more):
    names = ", ".join(" ".join(reversed(author.split(", "))) for author in reference.authors)
    doi = f"doi:{reference.doi}" if reference.doi else ""
    return [
        (8, f"{reference.journal} {reference.year}; {reference.volume}: {reference.pages} {doi}"),
        (17, reference.title),
        (11, names),
        (10, FILLER * 8),
        *more,
    ]


def write_article(path, reference, methods="Volunteers were randomised.", results="Nothing changed."):
    return write_pdf(
        path,
        first_page(reference),
        [(13, "Methods"), (10, methods), (10, FILLER * 30)],
        [(13, "Results"), (10, results), (10, FILLER * 30)],
    )
