"""A list that is kept in a temporary file, since a large export's orders would fill the memory."""

import os
import pickle
import weakref
from array import array
from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Spool(Generic[Value]):
    """The file has no name on the disk, so a crash leaves nobody's details behind."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (it lives as long as the list)
        self._offsets = array("q")
        weakref.finalize(self, self._file.close)

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, index: int) -> Value:
        self._file.seek(self._offsets[index])
        value: Value = pickle.load(self._file)
        return value

    def append(self, value: Value) -> int:
        """Gives its index."""
        self._offsets.append(self._file.seek(0, os.SEEK_END))
        self._file.write(pickle.dumps(value))
        return len(self) - 1

    def keep(self, indexes: Iterable[int]) -> None:
        """Only these, and in this order."""
        self._offsets = array("q", [self._offsets[index] for index in indexes])
