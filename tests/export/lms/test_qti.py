import io
import re
import zipfile
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from cardwright.exam.record import Section
from cardwright.export.lms.qti import qti_zip
from cardwright.model import InputError
from support.moodle import entered

FOR_TEXT2QTI = """
Text: Part A

GROUP
1. One
... General
- Wrong
= 1 +- 0.1

2. Two
... General
*a) Yes
b) No
... Why
END_GROUP

3. Three
... General
[*] Yes
[ ] No
"""


@pytest.fixture(scope="module")
def exported(exam):
    return qti_zip(replace(exam, sections=(Section("Part <A>", "Go.", exam.heading.origin),)))


@pytest.fixture(scope="module")
def package(exported):
    return zipfile.ZipFile(io.BytesIO(exported.files["qti.zip"]))


@pytest.fixture(scope="module")
def root(package):
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    return ElementTree.fromstring(
        package.read(manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href"))
    )


@pytest.fixture(scope="module")
def groups(root, card):
    """The variants of each Canvas question that a card gives."""

    def groups(name):
        found = root.find(".//{*}section")
        own = [x for x in found if re.fullmatch(rf"Question {card(name) + 1}(\.\d+)?", x.get("title"))]
        return [each.findall("{*}item") or [each] for each in own]

    return groups


def field(item, name):
    return {x[0].text: x[1].text for x in item.iterfind(".//{*}qtimetadatafield")}.get(name)


def text(item):
    return item.findtext("{*}presentation/{*}material/{*}mattext")


def right(item):
    """Each condition that sets a score."""
    return [x[0] for x in item.iterfind(".//{*}respcondition") if x.find("{*}setvar") is not None]


def accepts(item, typed):
    kind = field(item, "question_type")
    if kind == "numerical_question":
        ranges = [[Decimal(x.text) for x in each.find(".//{*}and")] for each in right(item)]
        return any(lowest <= Decimal(typed[0]) <= highest for lowest, highest in ranges)
    if kind == "short_answer_question":
        return typed[0] in [x.text for x in right(item)[0]]
    lists = [each.findall(".//{*}response_label") for each in item.iterfind(".//{*}response_lid")]
    if kind == "fill_in_multiple_blanks_question":
        return all(x in ["".join(y.itertext()) for y in each] for x, each in zip(typed, lists, strict=True))
    (condition,) = right(item)
    wanted = {x.text for x in condition.findall("{*}varequal") + condition.findall("{*}and/{*}varequal")}
    return wanted == {lists[0][at].get("ident") for at in (typed[0] if "answers" in kind else typed)}


def outline(element, above=""):
    """Each path of tags, and each attribute at its end."""
    path = f"{above}/{element.tag}"
    own = {path, *(f"{path}@{name}" for name in element.attrib)}
    return own.union(*(outline(child, path) for child in element))


def test_it_has_only_what_canvas_itself_writes(shared, root, package):
    samples = [ElementTree.parse(x).getroot() for x in (shared / "samples/canvas-exports").rglob("*.xml")]
    theirs = {}
    for item in (item for sample in samples for item in sample.iterfind(".//{*}item")):
        theirs.setdefault(field(item, "question_type"), set()).update(outline(item))
    ours = {field(item, "question_type") for item in root.iterfind(".//{*}item")}
    assert ours - theirs.keys() == {"text_only_question"}
    assert len(ours) == 7
    for item in root.iterfind(".//{*}item"):
        assert outline(item) <= theirs.get(field(item, "question_type"), theirs["essay_question"])
    known = set().union(*map(outline, samples))
    for name in (name for name in package.namelist() if name.endswith(".xml")):
        paths = outline(ElementTree.fromstring(package.read(name)))
        assert {path for path in paths if "}item/" not in path} <= known


def test_it_has_what_text2qti_writes(root):
    theirs = outline(ElementTree.fromstring(QTI(Quiz(FOR_TEXT2QTI, config=Config())).assessment))
    assert {path for path in theirs if "schemaLocation" not in path} <= outline(root)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "fraction",
            "escapes",
            "tiny",
            "matrix",
            "root",
            "words",
            "few",
            "letters",
            "t-interval",
            "Test at",
        ),
        *("bayes", "incline", "What pressure", "Write $", "True or false"),
    ],
)
def test_the_key_is_right_and_no_mistake_is(exam, card, groups, name):
    for question, items in zip(exam.pools()[card(name)], zip(*groups(name), strict=True), strict=True):
        keys = [entered(part.answer) for part in question.parts]
        if len(items) > len(keys):
            keys = [[box] for key in keys for box in key]
        assert all(accepts(item, key) for item, key in zip(items, keys, strict=True))
        assert sum(float(field(item, "points_possible")) for item in items) == pytest.approx(
            question.points, abs=1e-4
        )
        for item, part in zip(items, question.parts, strict=False):
            for mistake in part.written.mistakes if part.written else ():
                assert not accepts(item, entered(mistake.answer, part.answer))
                assert "If you got" in item.findtext(
                    "{*}itemfeedback[@ident='general_incorrect_fb']//{*}mattext"
                )


def test_each_range_is_symmetric_and_has_no_exponent(root):
    ranges = [[x.text for x in each.iter() if x.text] for each in root.iterfind(".//{*}or")]
    assert len(ranges) > 50
    for numbers in ranges:
        middle, lowest, highest = map(Decimal, numbers)
        assert middle - lowest == highest - middle
        assert "e" not in "".join(numbers).lower()


def test_each_part_is_a_group_that_stands_alone(root, groups, exported, warned):
    parts = groups("incline")
    assert [(len(items), field(items[0], "points_possible")) for items in parts] == [
        (6, "2"),
        (6, "3"),
        (6, "2"),
    ]
    assert re.search(r"(?s)kg block.*normal force.*Hence.*give only part \(c\).*m/s", text(parts[2][0]))
    assert "asked as 3 questions" in warned(exported, "incline")
    assert "no follow-on marks" in warned(exported, "incline")
    assert "give only the upper end" in text(groups("t-interval")[1][0])
    for group in root.iterfind(".//{*}section/{*}section"):
        assert group.findtext(".//{*}selection_number") == "1"
        assert group.findtext(".//{*}points_per_item") == field(group.find("{*}item"), "points_possible")


def test_ticking_everything_earns_nothing(root, groups, exported, warned):
    for item in root.iterfind(".//{*}item"):
        if field(item, "question_type") == "multiple_answers_question":
            (tests,) = right(item)[0]
            assert len(tests.findall("{*}varequal")) <= len(tests.findall("{*}not"))
    ((item,),) = groups("most")
    listed = re.findall(r"<li>(\d)</li>", text(item))
    assert accepts(item, [", ".join(x for x, number in zip("ABCD", listed, strict=True) if number != "7")])
    assert not accepts(item, ["A, B, C, D"])
    assert "the letters are typed" in warned(exported, "most")
    assert "a wrong tick costs" in warned(exported, "few")


def test_idents_are_unique_and_route_no_feedback_astray(root):
    idents = [x.get("ident") for tag in ("item", "section") for x in root.iterfind(f".//{{*}}{tag}")]
    assert len(set(idents)) == len(idents)
    for item in root.iterfind(".//{*}item"):
        given = {each.get("ident") for each in item.iterfind("{*}itemfeedback")}
        assert given == {each.get("linkrefid") for each in item.iterfind(".//{*}displayfeedback")}
        assert all(re.fullmatch(r"(general|general_incorrect|\d+)_fb", ident) for ident in given)


def test_pictures_and_plots_are_listed_files(root, package):
    html = "".join(root.itertext())
    shown = set(re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', html))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    assert shown == {each.get("href") for each in manifest.iterfind(".//{*}resource[@type='webcontent']")}
    assert {name.rpartition(".")[2] for name in shown} == {"png", "svg"}
    assert {each.get("href") for each in manifest.iterfind(".//{*}file")} < set(package.namelist())
    assert "<svg" not in html


def test_math_is_tex_with_the_macros_put_in(groups):
    assert r"\(\mathbb{R}\)" in text(groups("fraction")[0][0])


def test_blanks_stand_in_the_text(groups):
    ((item,),) = groups("word-blanks")
    assert "The [cw_blank_1] is [cw_blank_2] at" in text(item)
    assert accepts(item, ["gradient", "zero"])


@pytest.mark.parametrize(
    ("name", "words"),
    [("tiny", "to 4 places"), ("interval", "by hand"), ("Differentiate", "by hand"), ("sound", "sounds")],
)
def test_what_is_lost_is_named_at_its_line(exported, warned, name, words):
    assert words in warned(exported, name)
    assert warned(exported, "bayes") == ""


def test_choices_are_shuffled_only_if_all_may_be(quiz, product, package):
    shuffled = zipfile.ZipFile(quiz(product, format="qti").folder / "qti.zip")
    for each, word in ((package, b"false"), (shuffled, b"true")):
        assert b"<shuffle_answers>" + word in each.read(each.namelist()[2])


def test_a_formula_that_could_run_code_is_refused(quiz):
    with pytest.raises(InputError, match=r"notes\.md:1: error: in the formula"):
        quiz("Q: $\\href{javascript:alert(1)}{x}$\nA: No.\n", format="qti")


def test_exact_entries_are_blanks_that_say_how_to_type(groups, exported, warned):
    eigenvalues = groups("Find the eigenvalues")[0][0]
    assert re.search(r"\[cw_blank_3\].*ascending order.*shortest form", text(eigenvalues))
    assert "matched as text" in warned(exported, "Find the eigenvalues")
