"""Text to cards."""

from cardwright.read.document import GAVE_CARDS, LONE_QUESTION
from cardwright.read.file import Reading, read_source
from cardwright.read.markers import check_settings
from cardwright.read.text import Source

__all__ = ["GAVE_CARDS", "LONE_QUESTION", "Reading", "Source", "check_settings", "read_source"]
