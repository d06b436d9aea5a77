"""Joins PDFs that were typeset separately."""

import hashlib
import io
from typing import Any


class PdfJoiner:
    """Each piece brings its own copy of every picture. Only the first is kept."""

    def __init__(self) -> None:
        self._first = b""
        self._whole: Any = None
        self._pictures: dict[bytes, Any] = {}

    def add(self, pdf: bytes) -> None:
        if not pdf:
            return
        if not self._first:
            self._first = pdf
            return
        from pypdf import PdfReader, PdfWriter  # Slow to load, and a short quiz has just one piece.

        if self._whole is None:
            self._whole = PdfWriter(clone_from=io.BytesIO(self._first))
            for page in self._whole.pages:
                self._share_pictures(page)
        with io.BytesIO(pdf) as stream, PdfReader(stream) as piece:
            for page in piece.pages:
                self._share_pictures(page)
                self._whole.add_page(page)
            self._whole.reset_translation(piece)

    def finish(self) -> bytes:
        if self._whole is None:
            return self._first
        joined = io.BytesIO()
        self._whole.write(joined)
        return joined.getvalue()

    def _share_pictures(self, page: Any) -> None:
        resources = page["/Resources"]
        if "/XObject" not in resources:
            return
        objects = resources["/XObject"]
        for name in objects:
            if objects[name].get("/Subtype") == "/Image":
                key = _fingerprint(objects[name])
                if key not in self._pictures:
                    self._pictures[key] = objects.raw_get(name).clone(self._whole)
                objects[name] = self._pictures[key]


def _fingerprint(picture: Any) -> bytes:
    from pypdf.generic import StreamObject

    size = f"{picture['/Width']} {picture['/Height']}".encode()
    transparency = _fingerprint(picture["/SMask"]) if "/SMask" in picture else b""
    return size + hashlib.sha256(StreamObject.get_data(picture)).digest() + transparency  # Still compressed.
