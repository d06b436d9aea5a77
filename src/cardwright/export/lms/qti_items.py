"""One question in QTI 1.2, written as Canvas writes it."""

from collections.abc import Iterable, Sequence

from cardwright.export.lms.boxes import Number, Pick
from cardwright.export.lms.text import xml

_OUTCOMES = '<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>'
_TYPED = (
    '<response_str ident="response1" rcardinality="Single"><render_fib{}><response_label ident="answer1"/>\
</render_fib></response_str>'
)


class QtiItem:
    """Each method gives the whole `<item>`, as one type of question."""

    def __init__(self, ident: str, title: str, points: float, html: str) -> None:
        self._ident, self._title, self._points, self._html = ident, title, points, html
        self._conditions = self._feedback = self._if_wrong = ""

    def explain(self, solution: str, mistakes: str) -> None:
        """Canvas knows from these two names when to show each."""
        self._conditions += self._shown("general_fb", "<other/>", solution)
        self._if_wrong = self._shown("general_incorrect_fb", "<other/>", mistakes)

    def text_only(self) -> str:
        return self._item("text_only", "")

    def essay(self) -> str:
        self._conditions += (
            '<respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>'
        )
        return self._item("essay", _TYPED.format(""))

    def numerical(self, number: Number) -> str:
        """Classic Quizzes take every range for a right one, so no mistake may be among them."""
        for middle, tolerance in number.ranges:
            self._score(
                f"<or>{_equals(f'{middle:f}')}<and>"
                f'<vargte respident="response1">{middle - tolerance:f}</vargte>'
                f'<varlte respident="response1">{middle + tolerance:f}</varlte></and></or>'
            )
        return self._item("numerical", _TYPED.format(' fibtype="Decimal"'))

    def short_answer(self, spellings: Iterable[str]) -> str:
        self._score("".join(_equals(xml(words)) for words in spellings))
        return self._item("short_answer", _TYPED.format(""))

    def blanks(self, blanks: Sequence[tuple[str, Sequence[str]]]) -> str:
        """Each has a name, which the text holds in square brackets, and its spellings."""
        responses = ""
        for at, (name, spellings) in enumerate(blanks, 1):
            labels = ((f"{at}{each:02}", _material(words, "plain")) for each, words in enumerate(spellings))
            responses += (
                f'<response_lid ident="response_{name}"><material><mattext>{name}</mattext></material>'
                f"{_choices(labels)}</response_lid>"
            )
            self._conditions += (
                f"<respcondition><conditionvar>{_equals(f'{at}00', f'response_{name}')}</conditionvar>"
                f'<setvar varname="SCORE" action="Add">{100 / len(blanks):.2f}</setvar></respcondition>'
            )
        return self._item("fill_in_multiple_blanks", responses)

    def choice(self, pick: Pick) -> str:
        options = {str(1001 + at): option for at, option in enumerate(pick.shown())}
        for ident, option in options.items():
            self._conditions += self._shown(f"{ident}_fb", _equals(ident), option.why)
        if pick.several:
            tests = (_equals(x) if options[x].weight > 0 else f"<not>{_equals(x)}</not>" for x in options)
            self._score(f"<and>{''.join(tests)}</and>")
        else:
            self._score("".join(_equals(ident) for ident, option in options.items() if option.weight > 0))
        kind, count = ("multiple_answers", "Multiple") if pick.several else ("multiple_choice", "Single")
        choices = _choices((ident, _material(option.html)) for ident, option in options.items())
        return self._item(
            kind, f'<response_lid ident="response1" rcardinality="{count}">{choices}</response_lid>'
        )

    def _score(self, condition: str) -> None:
        self._conditions += (
            f'<respcondition continue="No"><conditionvar>{condition}</conditionvar>'
            '<setvar action="Set" varname="SCORE">100</setvar></respcondition>'
        )

    def _shown(self, ident: str, condition: str, html: str) -> str:
        """Adds the feedback, and gives the condition that shows it."""
        if not html:
            return ""
        self._feedback += (
            f'<itemfeedback ident="{ident}"><flow_mat>{_material(html)}</flow_mat></itemfeedback>'
        )
        return (
            f'<respcondition continue="Yes"><conditionvar>{condition}</conditionvar>'
            f'<displayfeedback feedbacktype="Response" linkrefid="{ident}"/></respcondition>'
        )

    def _item(self, kind: str, responses: str) -> str:
        fields = metadata(
            question_type=f"{kind}_question",
            points_possible=f"{self._points:g}",
            assessment_question_identifierref=f"{self._ident}q",
        )
        marking = self._conditions and (
            f"<resprocessing>{_OUTCOMES}{self._conditions}{self._if_wrong}</resprocessing>"
        )
        return (
            f'<item ident="{self._ident}" title="{xml(self._title)}"><itemmetadata>{fields}</itemmetadata>'
            f"<presentation>{_material(self._html)}{responses}</presentation>{marking}{self._feedback}</item>\n"
        )


def metadata(**fields: str) -> str:
    pairs = (
        f"<fieldlabel>{name}</fieldlabel><fieldentry>{text}</fieldentry>" for name, text in fields.items()
    )
    inner = "".join(f"<qtimetadatafield>{pair}</qtimetadatafield>" for pair in pairs)
    return f"<qtimetadata>{inner}</qtimetadata>"


def _equals(text: str, response: str = "response1") -> str:
    return f'<varequal respident="{response}">{text}</varequal>'


def _material(text: str, kind: str = "html") -> str:
    return f'<material><mattext texttype="text/{kind}">{xml(text)}</mattext></material>'


def _choices(labels: Iterable[tuple[str, str]]) -> str:
    inner = "".join(
        f'<response_label ident="{ident}">{material}</response_label>' for ident, material in labels
    )
    return f"<render_choice>{inner}</render_choice>"
