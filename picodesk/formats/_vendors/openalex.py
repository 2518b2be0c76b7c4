"""OpenAlex gives an abstract as each word's positions."""

from .._common.characters import safe
from .._common.limits import MAX_RECORD_CHARACTERS


def abstract_from_index(index: object) -> str:
    if not isinstance(index, dict):
        return ""
    words = {
        position: word
        for word, positions in index.items()
        if isinstance(positions, list)
        for position in positions
        if isinstance(position, int)
    }
    if sum(map(len, words.values())) > MAX_RECORD_CHARACTERS:
        return ""
    return safe(" ".join(words[position] for position in sorted(words)))
