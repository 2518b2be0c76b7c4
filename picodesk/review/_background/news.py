"""What background jobs tell their listener, and each other."""

from enum import Enum, auto


class News(Enum):
    """It may come on any thread, with the value named beside it."""

    SYNCED = auto()  # None: the ledger or the scores have moved on
    TAGGED = auto()  # TaggingStep
    PREPARING = auto()  # (what, done, total), or (what, 0, 0) at its end
    INDEXED = auto()  # None
    RANKED = auto()  # None
    ADVISED = auto()  # Advice
    EXPLAINED = auto()  # (reference id, Explanation or None)
    CHARTED = auto()  # Course
    WORDS_FOUND = auto()  # list of PredictiveWord
    FAILED = auto()  # (what, message)
    FEATURES_READY = auto()  # None: the ranker has taken in all the spans and designs
