"""The pictures that reports show, under `<report folder>/pictures/`.

A file is named after its content. So two scenarios, attempts or shards share a name only for the same
picture, and report folders merge by copying.
"""

import hashlib
from pathlib import Path

from blackbox.files import write_atomically

FOLDER = "pictures"


def store_picture(report_dir: Path, content: bytes) -> str:
    """Returns the picture's path inside the report folder."""
    inside = f"{FOLDER}/{hashlib.sha256(content).hexdigest()[:24]}.png"
    # Windows refuses to replace a file that another worker is writing or a browser is showing.
    if not (report_dir / inside).exists():
        write_atomically(report_dir / inside, content)
    return inside
