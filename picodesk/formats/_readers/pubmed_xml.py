"""PubMed's XML, of articles and of books."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from .._common.characters import safe
from .._common.values import Fields, one_line
from .._contents import Entry, Skipped
from .._parsing import xml_records
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, make_entry
from .._parsing.format import Format
from .._parsing.screening import Marks
from .._parsing.sources import Source

_SIGN = re.compile(r"<Pubmed(?:Book)?Article(?:Set)?[\s>]")
_INLINE = frozenset({"i", "b", "u", "sup", "sub", "math"})
_NAMING = ("IdType", "EIdType", "Label", "PubStatus", "IssnType")
# An article's paths and then a book's, below MedlineCitation or BookDocument. Cited works lie elsewhere.
_PATHS = {
    "title": (
        "Article/ArticleTitle",
        "ArticleTitle",
        "Article/VernacularTitle",
        "VernacularTitle",
        "Book/BookTitle",
    ),
    "year": (
        "Article/Journal/JournalIssue/PubDate/Year",
        "Article/Journal/JournalIssue/PubDate/MedlineDate",
        "Article/ArticleDate/Year",
        "Book/PubDate/Year",
    ),
    "journal": ("Article/Journal/Title", "MedlineJournalInfo/MedlineTA", "Book/BookTitle"),
    "volume": ("Article/Journal/JournalIssue/Volume", "Book/Volume"),
    "issue": ("Article/Journal/JournalIssue/Issue",),
    "pages": ("Article/Pagination/MedlinePgn", "Pagination/MedlinePgn"),
    "first_page": ("Article/Pagination/StartPage",),
    "last_page": ("Article/Pagination/EndPage",),
    "doi": (
        "PubmedData/ArticleIdList/ArticleId[doi]",
        "Article/ELocationID[doi]",
        "ArticleIdList/ArticleId[doi]",
    ),
    "pmid": ("PMID",),
    "publication_types": ("Article/PublicationTypeList/PublicationType", "PublicationType"),
    "language": ("Article/Language", "Language"),
    "issn": ("Article/Journal/ISSN[Print]", "Article/Journal/ISSN[Electronic]", "Book/Isbn"),
    "identifiers": (
        "PubmedData/ArticleIdList/ArticleId[pmc]",
        "Article/DataBankList/DataBank/AccessionNumberList/AccessionNumber",
    ),
}


def _read(source: Source) -> Iterator[Entry | Skipped]:
    for record in xml_records.records(source, "PubmedArticle|PubmedBookArticle"):
        if isinstance(record, Skipped):
            yield record
            continue
        line, article = record
        fields: Fields = []
        for part in article:
            is_citation = part.tag in ("MedlineCitation", "BookDocument")
            fields += xml_records.flatten(part, _INLINE, _NAMING, "" if is_citation else f"{part.tag}/")
        yield make_entry(RawRecord(line, fields), "pubmed-xml", partial(_interpret, article), Marks())


def _interpret(article: Element, fields: Fields) -> Values:
    meant = by_meaning(by_tag(fields), _PATHS)
    meant["abstract"] = ["\n".join(map(_section, article.iterfind(".//Abstract/AbstractText")))]
    others = sorted(article.iter("OtherAbstract"), key=lambda other: other.get("Language", "eng") != "eng")
    meant["other_abstract"] = ["\n".join(map(_section, other.iterfind("AbstractText"))) for other in others]
    meant["authors"] = _authors(article)
    headings = ("/".join(map(_heading_part, heading)) for heading in article.iter("MeshHeading"))
    meant["keywords"] = [*headings, *map(_text, article.iter("Keyword"))]
    return meant


def _text(element: Element | None) -> str:
    return "" if element is None else one_line(safe(xml_records.text_of(element)))


def _section(section: Element) -> str:
    label = safe(section.get("Label", ""))
    return f"{label}: {_text(section)}" if label and label != "UNLABELLED" else _text(section)


def _heading_part(part: Element) -> str:
    """Starred where it is a major topic, as in PubMed format."""
    return "*" * (part.get("MajorTopicYN") == "Y") + _text(part)


def _authors(article: Element) -> list[str]:
    # A chapter's own authors before the book's.
    for path in ("*/Article/AuthorList", "*/AuthorList", "*/Book/AuthorList"):
        for people in article.iterfind(path):
            if people.get("Type") != "editors":
                return [_name(author) for author in people if author.get("ValidYN") != "N"]
    return []


def _name(author: Element) -> str:
    given = _text(author.find("ForeName")) or _text(author.find("Initials"))
    return ", ".join(filter(None, (_text(author.find("LastName")), given))) or _text(
        author.find("CollectiveName")
    )


PUBMED_XML = Format(
    "pubmed-xml",
    _SIGN,
    _read,
    r"</Pubmed(?:Book)?Article>",
    opens=r"(?:<\?xml[^>]{0,99}>\s*)?(?:<!DOCTYPE[^>]{0,300}>\s*)?<PubmedArticleSet",
    closes="</PubmedArticleSet",
    database="PubMed",
)
