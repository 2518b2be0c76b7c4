"""Whether a review lies where a service copies it to other computers, by its folders' names."""

import re
from pathlib import Path

_SERVICES = {
    "OneDrive": r"onedrive(\W.*)?",
    "Dropbox": r"(.* )?dropbox(\W.*)?",
    "Google Drive": r"google ?drive(\W.*)?|my drive|shared drives",
    "iCloud": r"icloud ?drive|mobile documents",
    "Nextcloud": r"nextcloud",
    "ownCloud": r"owncloud",
    "Box": r"box( sync|-box)?",
}


def syncing_service(path: Path) -> str:
    """Empty if none is known."""
    for service, pattern in _SERVICES.items():
        if any(re.fullmatch(pattern, folder, re.IGNORECASE) for folder in path.parent.parts):
            return service
    return ""
