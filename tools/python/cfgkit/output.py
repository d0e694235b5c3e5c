"""Writes a file whole, or not at all."""

from __future__ import annotations

import contextlib
import os
import shutil
import uuid

from .errors import Error


def write_file(path: str, data: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device.
            with open(path, "wb") as stream:
                stream.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}") from error


def _replace(path: str, data: bytes) -> None:
    temporary = os.path.join(os.path.dirname(path), f".cfgkit-{uuid.uuid4().hex}")
    try:
        with open(temporary, "xb") as stream:
            if os.path.exists(path):
                os.close(os.open(path, os.O_WRONLY))  # Renaming would ignore that it is read-only.
                shutil.copymode(path, temporary)
            stream.write(data)
        os.replace(temporary, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(temporary)
