"""How many of a review's included studies a `P:` or `I:` search keeps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from picodesk.domain import Reference, Span, UserError
from picodesk.query import parse, search_hits
from picodesk.tagger import Tagger

from ._tables import table_rows

# Words for the population and the intervention of each Drug Effectiveness Review, from its topic alone.
_SEARCHES = {
    "ace-inhibitors": (
        "hypertens* failure infarct* diabet* nephropath* coronary",
        "captopril enalapril lisinopril ramipril perindopril quinapril fosinopril trandolapril benazepril",
    ),
    "adhd": ("adhd hyperactiv* hyperkinetic", "methylphenidate amphetamine dextroamphetamine atomoxetine"),
    "antihistamines": ("rhinitis urticaria allerg*", "cetirizine loratadine desloratadine fexofenadine"),
    "atypical-antipsychotics": (
        "schizo* psychos* psychotic bipolar mania dementia autis*",
        "clozapine olanzapine risperidone quetiapine ziprasidone aripiprazole",
    ),
    "beta-blockers": (
        "hypertens* angina failure infarct* fibrillation migraine varice*",
        "atenolol bisoprolol carvedilol metoprolol nadolol propranolol timolol pindolol labetalol",
    ),
    "calcium-channel-blockers": (
        "hypertens* angina fibrillation failure",
        "amlodipine diltiazem felodipine isradipine nicardipine nifedipine nisoldipine verapamil",
    ),
    "estrogens": ("menopaus* postmenopaus* climacteric", "estrogen* oestrogen* estradiol oestradiol"),
    "nsaids": (
        "osteoarthritis arthritis pain",
        "celecoxib rofecoxib valdecoxib meloxicam naproxen ibuprofen diclofenac nabumetone etodolac",
    ),
    "opioids": (
        "pain osteoarthritis",
        "morphine oxycodone fentanyl methadone codeine dihydrocodeine opioid*",
    ),
    "oral-hypoglycemics": (
        "diabet* niddm",
        "glyburide glibenclamide glipizide glimepiride repaglinide nateglinide chlorpropamide tolbutamide",
    ),
    "proton-pump-inhibitors": (
        "reflux esophagitis oesophagitis ulcer* gerd pylori",
        "omeprazole lansoprazole pantoprazole rabeprazole esomeprazole",
    ),
    "skeletal-muscle-relaxants": (
        "spastic* spasm* sclerosis pain",
        "baclofen tizanidine dantrolene cyclobenzaprine carisoprodol orphenadrine",
    ),
    "triptans": ("migrain*", "sumatriptan rizatriptan zolmitriptan naratriptan eletriptan almotriptan"),
    "urinary-incontinence": ("incontinen* overactive detrusor", "oxybutynin tolterodine trospium flavoxate"),
}


def recall_table(files: Sequence[Path], tagger: Tagger) -> Iterator[str]:
    yield "| Review | Includes | With the P words | Kept by P: | With the I words | Kept by I: |"
    yield "|---" * 6 + "|"
    total: Counter[int] = Counter()
    for path in files:
        name = path.name.partition(".")[0]
        if name not in _SEARCHES:
            raise UserError(f"There are no searches for {path.name}. Give some of: {', '.join(_SEARCHES)}.")
        rows = [row for row in table_rows(path) if row.get("label_included") == "1"]
        texts = [(row["title"], row["abstract"]) for row in rows]
        tagged = [(Reference(*text), spans) for text, spans in zip(texts, tagger.tag(texts), strict=True)]
        counts = [len(rows)]
        for element, words in zip("PI", _SEARCHES[name], strict=True):
            counts += [_kept(tagged, field, words) for field in ("tiab", element)]
        total.update(dict(enumerate(counts)))
        yield f"| {name} | {' | '.join(map(str, counts))} |"
    yield f"| All | {' | '.join(map(str, total.values()))} |"


def _kept(tagged: Sequence[tuple[Reference, Sequence[Span]]], field: str, words: str) -> int:
    tree = parse(" OR ".join(f"{field}:{word}" for word in words.split()), {})
    return sum(
        bool(search_hits(tree, *record, "title") or search_hits(tree, *record, "abstract"))
        for record in tagged
    )
