"""What a reviewer does, as plain verbs on a Review, and the background jobs. Nothing here needs Qt."""

# The window and the command line have these from here, since they may not import the store.
from picodesk.store import Backup as Backup
from picodesk.store import DamagedReview as DamagedReview
from picodesk.store import Logged as Logged
from picodesk.store import NotSaved as NotSaved
from picodesk.store import Route as Route
from picodesk.store import Source as Source
from picodesk.store import back_up as back_up
from picodesk.store import backups_of as backups_of
from picodesk.store import path_key as path_key
from picodesk.store import restore as restore

from ._background.background import Background
from ._background.news import News
from ._handing_in.exporting import (
    PREDICTIVE_COLUMNS,
    export_by_decision,
    export_predictive_words,
    export_records,
    export_spans,
    for_full_text,
    predictive_row,
)
from ._handing_in.reporting import methods_paragraph, status, write_plots, write_report
from ._library.duplicates import Pair, Twins, doubtful_pairs, group, keep_apart, likely_twins, ungroup
from ._library.editing import paste_abstract
from ._library.importing import Importer, ImportReport, ReadFile, import_files
from ._library.sample_review import SAMPLE_LIBRARY, SAMPLE_SETTINGS, sample_path
from ._library.sources import decided_in_source, describe_source, remove_source
from ._ranking.designs import DesignSpread, classify_designs, design_spread
from ._ranking.ranker import can_learn, find_predictive_words, rank_review, until_rerank
from ._screening.annotating import annotate
from ._screening.bulk import decide_in_bulk, preview_bulk
from ._screening.deciding import decide, history, skip
from ._screening.known_includes import include_known
from ._screening.lists import Listing, View, in_view, listing
from ._screening.undoing import redo, undo
from ._searching.facets import Facet, Facets
from ._searching.matching import build_index, parse_search, uses_designs
from ._state.review import Review
from ._state.standing import KEPT, SCREENED, UNSCREENED, State
from ._stopping.advice import Advice, advise
from ._stopping.finishing import finish, finished_on
from ._stopping.samples import draw_sample
from ._tagging.tagging import TaggerChoice, TaggingStep, tag_review
from ._team.agreement import Agreement, agreements
from ._team.blind_copy import save_blind_copy
from ._team.merging import MergeReport, merge
from ._workers.failures import as_user_error, log_path
from ._workers.worker import Worker

__all__ = [
    "KEPT",
    "PREDICTIVE_COLUMNS",
    "SAMPLE_LIBRARY",
    "SAMPLE_SETTINGS",
    "SCREENED",
    "UNSCREENED",
    "Advice",
    "Agreement",
    "Background",
    "DesignSpread",
    "Facet",
    "Facets",
    "ImportReport",
    "Importer",
    "Listing",
    "MergeReport",
    "News",
    "Pair",
    "ReadFile",
    "Review",
    "State",
    "TaggerChoice",
    "TaggingStep",
    "Twins",
    "View",
    "Worker",
    "advise",
    "agreements",
    "annotate",
    "as_user_error",
    "build_index",
    "can_learn",
    "classify_designs",
    "decide",
    "decide_in_bulk",
    "decided_in_source",
    "describe_source",
    "design_spread",
    "doubtful_pairs",
    "draw_sample",
    "export_by_decision",
    "export_predictive_words",
    "export_records",
    "export_spans",
    "find_predictive_words",
    "finish",
    "finished_on",
    "for_full_text",
    "group",
    "history",
    "import_files",
    "in_view",
    "include_known",
    "keep_apart",
    "likely_twins",
    "listing",
    "log_path",
    "merge",
    "methods_paragraph",
    "parse_search",
    "paste_abstract",
    "predictive_row",
    "preview_bulk",
    "rank_review",
    "redo",
    "remove_source",
    "sample_path",
    "save_blind_copy",
    "skip",
    "status",
    "tag_review",
    "undo",
    "ungroup",
    "until_rerank",
    "uses_designs",
    "write_plots",
    "write_report",
]
