"""The words of a criterion that can tell one record from another."""

from picodesk.text import content_lemmas, split_compounds

_PROTOCOL_WORDS = """
able abstract accept acceptable access address aim allow analyse analysis apply article assess assessment
available base compare comparison consider criterion criteria data datum define describe design determine
eligible english evaluate examine exclude exclusion follow full group identify include inclusion information
interest investigate language least literature main meet meta need objective one outcome paper participant
patient people person population possible present primary provide publication publish purpose receive relevant
report require research restriction result review secondary see select source study subject systematic table
text three two type undergo use well write year
"""
_TELLS_NOTHING = frozenset(_PROTOCOL_WORDS.split())


def telling_words(text: str) -> list[str]:
    """Lemmas, less bare numbers and the words that any protocol uses."""
    lemmas = split_compounds(content_lemmas(text))
    return [lemma for lemma in lemmas if lemma not in _TELLS_NOTHING and not lemma.isdigit()]
