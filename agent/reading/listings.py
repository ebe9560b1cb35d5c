"""The format of the reader's data files: a "[label]" line labels the lines under it."""

from collections.abc import Iterator
from pathlib import Path


def labelled_lines(path: Path) -> Iterator[tuple[str, str]]:
    label = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            yield label, line
