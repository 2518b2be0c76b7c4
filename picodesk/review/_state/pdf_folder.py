"""The folder of PDFs beside a review. Each is named by its SHA-256 digest, and is never changed."""

import hashlib
import re
import shutil
from collections.abc import Collection
from pathlib import Path

from picodesk.domain import Progress, UserError, no_progress, replacing

_DIGEST = re.compile(r"[0-9a-f]{64}")


def pdf_folder(review_path: Path) -> Path:
    return review_path.with_name(f"{review_path.stem}.pdfs")


def pdf_path(review_path: Path, digest: str) -> Path:
    # The review file may be a stranger's, and must not name a file outside the folder.
    return pdf_folder(review_path) / f"{digest if _DIGEST.fullmatch(digest) else 'unknown'}.pdf"


def digest_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise UserError(f"Could not read {path}: {error.strerror or error}.") from error


def holds(path: Path, digest: str) -> bool:
    return path.is_file() and digest_of(path) == digest


def keep_pdf(review_path: Path, source: Path, digest: str) -> None:
    """Copies the file in, unless a whole copy is there."""
    target = pdf_path(review_path, digest)
    if holds(target, digest):
        return
    with replacing(target) as draft:
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(source, draft)
        if digest_of(draft) != digest:
            raise UserError(f"{source.name} changed while it was being attached. Attach it again.")


def carry_pdfs(source: Path, target: Path, digests: Collection[str], progress: Progress = no_progress) -> int:
    """From one review's folder to another's. Returns how many are in neither."""
    missing = 0
    for done, digest in enumerate(digests):
        progress(done, len(digests))
        if holds(pdf_path(source, digest), digest):
            keep_pdf(target, pdf_path(source, digest), digest)
        else:
            missing += not pdf_path(target, digest).is_file()
    return missing
