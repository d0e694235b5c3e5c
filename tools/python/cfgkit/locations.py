"""Places in the source."""

from __future__ import annotations

from ctypes import c_uint32
from typing import Any, NamedTuple, Optional

from . import _native as c

LocationRecord = c.struct("Location", directory=c.String, file=c.String, line=c_uint32,
                          column=c_uint32, function=c.String)


class Location(NamedTuple):
    """What the debug info does not say is empty or zero. `str` gives FILE:LINE."""

    directory: str
    file: str
    line: int
    column: int
    function: str  # As the source names it, without mangling.

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def location_if_any(record: Any) -> Optional[Location]:
    return Location(**vars(record)) if record.line or record.file else None
