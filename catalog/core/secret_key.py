"""The secret key: generated at first start and kept."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def load_secret_key(folder: Path) -> str:
    file = folder / "secret-key"
    try:
        if not file.exists() or not file.stat().st_size:
            _create(file)
        return file.read_text(encoding="utf-8", errors="replace").strip()
    except OSError as error:
        raise SystemExit(
            f"Cannot keep the secret key in {folder}: {error.strerror}. "
            "Set LOOPWALK_DATA to a folder that you can write to."
        ) from None


def store_secret_key(folder: Path, key: str) -> None:
    Path(_draft(folder, key)).replace(folder / "secret-key")


def _draft(folder: Path, key: str) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=folder)  # readable by its owner alone
    with os.fdopen(handle, "w", encoding="utf-8") as out:
        out.write(key)
    return draft


def _create(file: Path) -> None:
    draft = _draft(file.parent, secrets.token_urlsafe(50))
    try:
        os.link(draft, file)  # of two processes that start together, the first wins
    except OSError:
        if not file.exists() or not file.stat().st_size:  # no hard links here, or an empty file
            Path(draft).replace(file)
    with suppress(FileNotFoundError):
        Path(draft).unlink()
