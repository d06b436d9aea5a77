"""What a line's words say about its part in a card."""

import re

QUESTION_WORDS = (
    r"questions?|quiz|exercises?|problems?|diagnostic|self[- ]?(?:test|check)|(?:test|check) your\w*"
    r"|fragen?|aufgaben?|exercices?|preguntas?|ejercicios?|domand[ae]|perguntas?|вопросы?|问题|問題"
)
ANSWER_WORDS = (
    r"answers?|solutions?|antwort(?:en)?|lösung(?:en)?|réponses?|corrigés?|respuestas?|soluci(?:ón|ones)"
    r"|rispost[ae]|respostas?|ответы?|答案|解答"
)
_LABEL = r"(?P<em>[*_]{0,2}+)(?:%s) ?\d{0,3}+(?:[:.)](?P=em)|(?P=em)[:.)])(?:(?<![.)])|(?!\S))"
QUESTION_LABEL = _LABEL % "Q|Question"
ANSWER_LABEL = _LABEL % "A(?![.)])|Ans|Answer|Solution"
"""A bare `A.` or `A)` may be an option or an initial."""
CARD_LENGTH = 700
"""Where nothing else tells, answers longer than this on average are the sections of a document."""
_COMMANDS = r"Define|Explain|Describe|State|Name|List|Give|Derive|Prove|Compare"
_TASKS = (
    rf"{_COMMANDS}|Write|Find|Compute|Calculate|Show|Solve|Evaluate|Convert|Simplify|Sketch|True or false"
)
_NUMBER = r"[\W_]*+(?:\d++[.)]\s++)?[\W_]*+"


def plain(text: str) -> str:
    """Without HTML tags, emphasis and the punctuation around it."""
    return re.sub(r"^\W++|(?<!\W)\W++$", "", re.sub(r"</?\w[^<>]*+>|[*_]", "", text))


def ends_in_question_mark(text: str) -> bool:
    """Also before a closing quote or bracket, a short aside, or a word such as `Explain.`"""
    aside = rf"(?:\s\([^()]{{1,40}}\)|\s(?:{_COMMANDS}|Justify|Briefly)\b[^.?]{{0,60}}\.)?"
    return bool(re.search(rf"[?？؟]{aside}(?:[*_\"”'’)\s\x04\x07]|</\w++>)*+$", text[-200:]))


def is_command(text: str) -> bool:
    """Opens with a word that sets a task, and that an answer hardly ever opens with."""
    return bool(re.match(rf"{_NUMBER}(?:{_COMMANDS})\b(?! of\b|:)", text))


def asks(text: str) -> bool:
    """Holds a question or sets a task anywhere."""
    return bool(re.search(rf"[?？؟](?!\w)|(?:^{_NUMBER}|[.:]\s)(?:{_TASKS})\b", text))


def is_answer_label(text: str) -> bool:
    """`Answer`, `Show solution`, `Click to reveal the answer`, `Quiz answers`, `Answers to part 2`."""
    label = rf"(?:[\w.:-]++ ){{0,4}}(?:{ANSWER_WORDS})(?: key| \d++| anzeigen| (?:to|for) .{{1,40}})?"
    label = rf"(?!possible|proposed|potential){label}|(?:(?:click|tap)(?: here)? to )?reveal"
    return len(text) < 200 and "?" not in text and bool(re.fullmatch(label, plain(text), re.IGNORECASE))


def is_question_label(text: str) -> bool:
    """`Question`, `Exercise 2.1`: it announces a question without being one."""
    return bool(re.fullmatch(rf"(?:{QUESTION_WORDS}|q) ?[\d.]*+", plain(text), re.IGNORECASE))


def is_title(masked_line: str) -> bool:
    """A section title that has lost its Markdown: a few words that are no sentence."""
    return (
        len(masked_line) <= 70
        and len(masked_line.split()) <= 8
        and bool(re.fullmatch(r"(?:\d[\d.]*+ )?[^\W\d_][^\n=]*+(?<![.:;,!?。])", masked_line))
        and not masked_line[0].islower()
    )


def is_software_manual(name: str) -> bool:
    """Its questions and folded sections are for someone else's readers."""
    manuals = "readme|changelog|changes|news\\w*+|contributing|licen[cs]e"
    return bool(re.fullmatch(rf"(?i)(?:{manuals})(?:\.[\w-]++)*+", name.rpartition("/")[2]))


def without_label(side: str) -> str:
    """Drops a leading `Q:` or `**Answer:**`, which another syntax's card may also carry."""
    label = _LABEL % r"Q|Question|A(?!\)|\. [a-z])|Ans|Answer|Solution"
    return re.sub(rf"^{label}(?!.*+\n++\W*+B[:.)]|.* B\. )\s*+", "", side)
