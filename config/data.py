"""Files in the data folder, which only their owner may read."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def private_file(path: Path, first_content: str = "") -> Path:
    """Make the file unless it exists. It appears whole, so a crash or a second process never finds half."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(first_content)
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path


def stored_secret(path: Path) -> str:
    return private_file(path, secrets.token_urlsafe(50)).read_text().strip()
