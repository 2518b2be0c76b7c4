"""What a file's name and fields tell of where it came from."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from picodesk.domain import Decision, FullTextVerdict, Reference, Stage, Verdict

from ._common.column_names import column_key
from ._contents import Entry, FileContents
from ._readers import FORMATS

_BY_FORMAT = {format.name: format.database for format in FORMATS} | {"wos-tab": "Web of Science"}
_BY_COLUMN = {
    "nctnumber": "ClinicalTrials.gov",
    "trialid": "WHO ICTRP",
    "centralid": "Cochrane CENTRAL",
    "journalbook": "PubMed",
    "eid": "Scopus",
    "pui": "Embase",
    "embaselink": "Embase",
    "medlinepmid": "Embase",
    "aipipentrydate": "Embase",
    "fullrecordentrydate": "Embase",
    "authorshipsauthordisplayname": "OpenAlex",
    "title题名": "CNKI",
    "itemdoi": "SpringerLink",
    "ieeeterms": "IEEE Xplore",
    "utuniquewosid": "Web of Science",
}
_REGISTERS = ("ClinicalTrials.gov", "WHO ICTRP")
# The first that fits: a platform comes after the databases on it.
_BY_SIGN = {
    "Cochrane CENTRAL": r"cochranelibrary\.com/central|^CN-\d",
    "Embase": r"^embase|embase\.com|&D=em",
    "PsycInfo": r"psycinfo|^psyh$|db=psyh|&D=psyc",
    "CINAHL": r"cinahl|db=(?:cin20|ccm|rzh|c8h)\b",
    "Scopus": r"^scopus$|scopus\.com",
    "Web of Science": r"^WOS:",
    "MEDLINE": r"^(?:ovid )?medline|&D=(?:med|prem)|db=cmedm",
    "PubMed": r"^(?:nlm|pubmed)$",
    "ClinicalTrials.gov": r"^clinicaltrials\.gov$",
    "CNKI": r"^cnki$|cnki\.net",
    "Wanfang": r"^万方|wanfangdata\.",
    "Google Scholar": r"^GS:|scholar\.google\.",
    "OpenAlex": r"openalex\.org/W",
    "Lens": r"lens\.org",
    "ProQuest": r"proquest\.com",
    "EBSCOhost": r"ebscohost",
}
_TELLING_FIELDS = frozenset(
    {"DB", "DP", "AN", "UR", "L2", "url", "source", "PLink", "%W", "%~"}
    | {"DS", "SF", "Database Provider", "Database", "uid", "id", "Work ID", "CitesURL", "ID"}
    | {"remote-database-name", "remote-database-provider"}
)
_SAMPLE = 50
_COVIDENCE_LIST = re.compile(r"review_\d+_(irrelevant|select|included|excluded)_(?:csv|ris|endnote|\d)", re.I)
_COVIDENCE_REASON = re.compile(r"^Exclusion reason: *([^;\n]*[^;\s])", re.M)


def guess_database(entries: Sequence[Entry]) -> str:
    """The database that most records name. A library gathered from several has none."""
    sample = entries[:: max(1, len(entries) // _SAMPLE)]
    for name, count in Counter(_database(entry.reference) for entry in sample).most_common(1):
        # A review of ours may hold a few records from elsewhere, which the diagram must not put down to it.
        if sample[0].review_key and any(_database(entry.reference) != name for entry in entries):
            return ""
        if count > 0.8 * len(sample):
            return name
    return ""


def kind_of(database: str) -> str:
    return "register" if database in _REGISTERS else "database"


def _database(reference: Reference) -> str:
    if name := _BY_FORMAT.get(reference.original_format):
        return name
    keys = (column_key(tag) for tag, _ in reference.original)
    if name := next((_BY_COLUMN[key] for key in keys if key in _BY_COLUMN), None):
        return name
    signs = "\n".join(
        value
        for tag, value in reference.original
        if tag in _TELLING_FIELDS or tag.startswith("Link to the Ovid")
    )
    return next((name for name, sign in _BY_SIGN.items() if re.search(sign, signs, re.I | re.M)), "")


def adopt_covidence_list(name: str, contents: FileContents) -> None:
    """Covidence names the list in the file's name, and nowhere in the records."""
    found = _COVIDENCE_LIST.search(name)
    if not found or any(entry.votes for entry in contents.entries):
        return
    listed = found[1].lower()
    contents.entries = [_in_covidence_list(entry, listed) for entry in contents.entries]
    if listed == "excluded":
        contents.warnings.append(
            f"{name} is Covidence's Excluded list. Its records were excluded on the full text, "
            "so on title and abstract they count as included."
        )


def _in_covidence_list(entry: Entry, listed: str) -> Entry:
    votes = [Decision(Verdict.EXCLUDE if listed == "irrelevant" else Verdict.INCLUDE, "Covidence")]
    if listed == "included":
        votes.append(Decision(FullTextVerdict.INCLUDE, "Covidence", stage=Stage.FULL_TEXT))
    elif listed == "excluded":
        reasons = tuple(_COVIDENCE_REASON.findall(entry.note)[:1])
        votes.append(Decision(FullTextVerdict.EXCLUDE, "Covidence", reasons, stage=Stage.FULL_TEXT))
    return replace(entry, decisions=(votes[0],), votes=tuple(votes))


def warn_of_lost_votes(name: str, contents: FileContents) -> None:
    """Our exports without a list of votes give those who agreed one time, and a settled conflict one vote."""
    if any(entry.review_key for entry in contents.entries):
        return
    agreed = (entry.votes for entry in contents.entries if len(entry.votes) > 1)
    if any(votes[0].time and len({(vote.verdict, vote.time) for vote in votes}) == 1 for votes in agreed):
        contents.warnings.append(
            f"{name} does not say how the reviewers voted before a conflict was settled, so their agreement "
            "may seem higher than it was. Export it again with this version of PicoDesk."
        )
