"""The former home of two names."""

from cardwright.problems.placeholders import NAME, plain_text

__all__ = ["NAME", "plain_text"]
