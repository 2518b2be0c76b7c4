"""What a table's columns mean, by the names that vendors give them."""

from collections.abc import Mapping, Sequence

from .._common.column_names import column_key
from .._vendors.ovid import TAGS as OVID_TAGS
from .._vendors.web_of_science import TAGS as WOS_TAGS

MAPPABLE_FIELDS = (
    "title",
    "abstract",
    "authors",
    "year",
    "journal",
    "volume",
    "issue",
    "pages",
    "doi",
    "pmid",
    "keywords",
    "publication_types",
    "language",
    "url",
    "decision",
    "reasons",
    "note",
)
# Best first.
_NAMES = {
    "title": "title, article title, document title, study title, primary title, item title, paper title, "
    "publication name title, brief title, public title, official title, scientific title, titles, ti, t1, "
    "titel, titre, titulo, titolo, title primary, display name, title 题名, 题名, 标题, 篇名",
    "other_title": "original title, original foreign title, original non english title, translated title",
    "other_abstract": "original abstract, detailed description",
    "abstract": "abstract, abstract note, abstract text, notes abstract, abstracts, brief summary, "
    "summary, ab, n2, resume, resumen, resumo, zusammenfassung, summary 摘要, 摘要, "
    "abstract inverted index",
    "authors": "authors, author, author s, author names, author full names, first authors, contributors, "
    "creators, au, a1, autoren, auteurs, autores, authors primary, authorships author display name, "
    "authorships raw author name, author 作者, 作者, first author",
    "year": "year, publication year, published year, pub year, pubyear, year published, "
    "year of publication, py, y1, publication date, date of publication, pubdate, date published, "
    "cover date, date, start date, date registration, jahr, annee, ano, year 年, pubtime 发表时间, 年, 年份",
    "journal": "journal, source title, journal title, journal name, publication title, journal book, "
    "pubtitle, secondary title, publication, periodical, alternate title3, alternate title1, jf, jo, t2, "
    "periodical full, periodical abbrev, primary location source display name, host venue display name, "
    "primary location display name, "
    "source 文献来源, source 刊名, 刊名, 文献来源, so, source, venue, book series title, conference name",
    "volume": "volume, journal volume, vol, vl, biblio volume, volume 卷, roll 卷",
    "issue": "issue, journal issue, issue number, number, is, biblio issue, period 期",
    "pages": "pages, page range, pagination, page s, page info, pagecount 页码, page 页码",
    "first_page": "first page, start page, page start, biblio first page, sp, art no, article number",
    "last_page": "last page, end page, page end, other pages, biblio last page, ep",
    "doi": "doi, item doi, digital object identifier, doi link, doi url, do, di, ids doi, doi doi",
    "pmid": "pmid, pubmed id, medline pmid, pubmed, ids pmid, pm",
    "keywords": "keywords, keyword, key words, author keywords, index keywords, indexed keywords, "
    "keywords plus, mesh, mesh terms, mesh headings, subjects, subject terms, manual tags, automatic tags, "
    "ieee terms, kw, emtree drug index terms major focus, emtree drug index terms, "
    "emtree medical index terms major focus, emtree medical index terms, conditions, interventions, "
    "condition, intervention, identifier keywords, keywords display name, mesh descriptor name, "
    "keyword 关键词, 关键词",
    "publication_types": "publication types, document type, publication type, doctype, doc types, "
    "item type, content type, reference type, study type, type",
    "language": "language, article language, language of article, language of original document, "
    "languages, la",
    "url": "url, link, study url, plink, embase link, document url, web address, article url, "
    "primary location landing page url, url 网址, ur",
    "issn": "issn, eissn, issns, journal issn, isbn, issn isbn, issn 国际标准刊号",
    "accession": "accession number, trial id",
    "identifiers": "nct number, pmcid, pmc id, eid, pui, central id, embase id, ctgov id, ictrp id, "
    "clinical trial numbers, ut unique wos id",
}
# A record can have several columns of these; of the others, the best alone is read.
_SEVERAL = frozenset({"keywords", "issn", "identifiers", "year", "doi", "first_page"})
_KEYS = {meaning: [column_key(name) for name in names.split(",")] for meaning, names in _NAMES.items()}


def _tags(columns: Sequence[str]) -> dict[str, str]:
    return {name.strip().upper(): name for name in columns}


def is_ovid(columns: Sequence[str]) -> bool:
    tags = _tags(columns)
    return "TI" in tags and not tags.keys().isdisjoint(("ORN", "VN", "YR"))


def is_ictrp(columns: Sequence[str]) -> bool:
    return {"trialid", "publictitle"} <= set(map(column_key, columns))


def is_web_of_science(columns: Sequence[str]) -> bool:
    return {"PT", "TI", "SO"} <= _tags(columns).keys() and not is_ovid(columns)


def guess_meanings(columns: Sequence[str]) -> dict[str, list[str]]:
    if vendor := (OVID_TAGS if is_ovid(columns) else WOS_TAGS if is_web_of_science(columns) else None):
        by_tag = _tags(columns)
        found = {meaning: [by_tag[tag] for tag in tags if tag in by_tag] for meaning, tags in vendor.items()}
        return {meaning: names for meaning, names in found.items() if names}
    by_key = {column_key(name): name for name in reversed(columns) if len(name) < 100}
    found = {meaning: [by_key[key] for key in keys if key in by_key] for meaning, keys in _KEYS.items()}
    return {meaning: names if meaning in _SEVERAL else names[:1] for meaning, names in found.items() if names}


def with_mapping(guessed: dict[str, list[str]], mapping: Mapping[str, str]) -> dict[str, list[str]]:
    """The user's choices over the guesses. A field that is mapped to "" is not read."""
    chosen = {field: column for field, column in mapping.items() if guessed.get(field, [None])[0] != column}
    taken = set(chosen.values())
    kept = {meaning: [name for name in names if name not in taken] for meaning, names in guessed.items()}
    meanings = kept | {field: [column] if column else [] for field, column in chosen.items()}
    return {meaning: names for meaning, names in meanings.items() if names}
