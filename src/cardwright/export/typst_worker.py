"""The program that `TypstRunner` starts. It reads pickled requests, and writes a pickled reply to each."""

import pickle
import sys
from typing import Any

import typst

_CHARACTERS_PER_EMPTY_RUN = 40_000


def serve(folder: str) -> None:
    fonts = typst.Fonts()

    def compiler(source: bytes) -> Any:
        return typst.Compiler(
            source, root=folder, font_paths=fonts, package_path=folder, package_cache_path=folder
        )

    while True:
        method, source, options = pickle.load(sys.stdin.buffer)
        try:
            reply = getattr(compiler(source), method)(**options), ""
        except RuntimeError as failure:
            reply = None, str(failure)
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        # Typst caches a document's layout for ten more compilations. Empty ones free that memory sooner.
        for _ in range(min(2 + len(source) // _CHARACTERS_PER_EMPTY_RUN, 10) if method == "compile" else 0):
            compiler(b"").compile(format="pdf")


if __name__ == "__main__":
    serve(sys.argv[1])
