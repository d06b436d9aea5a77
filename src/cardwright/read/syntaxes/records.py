"""Choice questions as a program would store them: a line each for the question, the options and the key.

Nothing labels the lines, but each record has as many as the next, so they are the rows of a table.
"""

import re
from collections import Counter
from collections.abc import Iterator

from cardwright.read.document import TAKEN, Document, RawCard
from cardwright.read.fields import Field, card_of_fields
from cardwright.read.option_columns import guess_options
from cardwright.read.wording import asks

_SIZES = range(4, 10)
_LINE = rf"(?m)^(?![#{TAKEN}]|[-=*_]++$).++"
_HAS_SIGN = r"\W*+(?:[aA][.):]|[-*+] |\[)|\s*+[-*+|>] "
_LABEL = r"^(?:[^\W\d]++(?: \w++)? ?[:=] *+(?=\w$)|\d{1,3}[.)] )"


def find(doc: Document) -> Iterator[RawCard]:
    lines = list(re.finditer(_LINE, doc.masked))
    for records in _splits(lines):
        rows = [
            [re.sub(_LABEL, "", doc.text[slice(*line.span())].strip()) for line in lines] for lines in records
        ]
        size = Counter(map(len, rows)).most_common(1)[0][0]
        even = [row for row in rows if len(row) == size]
        if size not in _SIZES or any(re.match(_HAS_SIGN, cell) for row in even[:3] for cell in row[1:3]):
            continue
        names = guess_options(even, [""] * size)
        is_likely = len(even) > max(2, len(rows) * 0.7) and sum(asks(row[0]) for row in even) * 3 > len(even)
        if names[0] and doc.guess(f"records:{size}", is_likely):
            for record, row in zip(records, rows, strict=True):
                fields = [
                    Field(name, cell) for name, cell in zip(names, row, strict=False) if name is not None
                ]
                if len(row) == size:
                    yield card_of_fields(record[0].start(), record[-1].end(), "", fields, curly=False)
            return


def _splits(lines: list[re.Match[str]]) -> Iterator[list[list[re.Match[str]]]]:
    """At blank lines, or else at each line that asks, or else after every few lines."""
    gaps = [at for at, line in enumerate(lines) if not at or line.start() > lines[at - 1].end() + 1]
    asking = [at for at, line in enumerate(lines) if "?" in line[0]]
    every = [range(0, len(lines), size) for size in _SIZES if not len(lines) % size and len(gaps) < 2]
    for starts in (gaps, *every, asking):
        if starts and len(lines) >= len(starts) * 3:
            yield [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]
