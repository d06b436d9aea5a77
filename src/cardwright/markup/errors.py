"""The errors that rendering raises. Callers turn them into diagnostics."""


class MarkupError(Exception):
    """A card cannot be shown as written. The text gives the cause, then the remedy."""

    def __init__(self, message: str, *near: str) -> None:
        super().__init__(message)
        self.near = near
        """Text that the source may hold on the line to point at, the most telling first."""


class MediaError(Exception):
    """A picture or a sound cannot be used, though its card can. The text says why."""
