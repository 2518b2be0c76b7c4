"""The review that a newcomer tries first."""

from pathlib import Path

from picodesk.domain import RESOURCES, UserError, user_folder

SAMPLE_LIBRARY = RESOURCES / "sample" / "library.ris"
SAMPLE_SETTINGS = {
    "question": "Do triptans relieve acute migraine in adults?",
    "population": "Adults with acute migraine",
    "intervention": "A triptan, against placebo or another drug",
    "outcome": "Pain relief or freedom from pain at two hours",
    "exclude_terms": ["child*", "adolescent*", "rats", "mice"],
    "batch_size": 5,
}


def sample_path() -> Path:
    folder = user_folder("sample")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Could not make the folder {folder}: {error.strerror}.") from error
    return folder / "Sample (invented abstracts).picodesk"
