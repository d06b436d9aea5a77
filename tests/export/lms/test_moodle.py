import json
import re
from html import unescape
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from cardwright.exam.record import Section
from cardwright.export.lms.moodle import moodle_xml
from cardwright.model import NumberAnswer
from support.moodle import Refused, attempts, grade, import_bank, matched

RECORDED = ["escapes", "good", "no100", "sum", "twice"]


@pytest.fixture(scope="module")
def exported(exam):
    return moodle_xml(exam)


@pytest.fixture(scope="module")
def pools(exam, exported):
    """For each card, each of our questions beside what Moodle makes of it."""
    imported = iter(import_bank(exported.files["moodle.xml"]))
    return [[(question, next(imported)) for question in pool] for pool in exam.pools()]


def stored(question):
    answers = [
        (
            x["text"] if question["type"] != "numerical" or x["text"] == "*" else float(x["text"]),
            x["feedback"],
        )
        for x in question.get("answers", ())
    ]
    numbers = [(round(x["fraction"], 5), x.get("tolerance", 0)) for x in question.get("answers", ())]
    about = [question.get(key) for key in ("name", "category", "text", "files", "type", "points")]
    return about, answers, numbers, [stored(part) for part in question.get("parts", ())]


@pytest.mark.parametrize("name", RECORDED)
def test_the_model_stores_and_grades_as_a_real_moodle_did(shared, name):
    file = shared / "samples" / "moodle-recorded" / f"{name}.xml"
    real = json.loads(file.with_suffix(".result.json").read_bytes())["questions"]
    for ours, theirs in zip(import_bank(file.read_bytes()), real, strict=True):
        assert stored(ours) == stored(theirs)
        for attempt in theirs["attempts"]:
            if (response := attempt["response"]) is not None and ours["type"] != "essay":
                share = grade(ours, response if "parts" in ours else [response])
                assert share == pytest.approx(float(attempt["fraction"]))


@pytest.mark.parametrize("name", ["control", "eleventh", "one-choice", "raw-choice", "third"])
def test_the_model_refuses_what_a_real_moodle_did(shared, name):
    file = shared / "samples" / "moodle-recorded" / f"{name}.xml"
    assert not json.loads(file.with_suffix(".result.json").read_bytes())["ok"]
    with pytest.raises(Refused):
        import_bank(file.read_bytes())


def test_keys_mistakes_and_choices_earn_what_we_give_them(pools):
    marked = [pair for pool in pools for pair in pool if pair[1]["type"] != "essay"]
    assert {imported["type"] for _, imported in marked} == {
        "numerical",
        "shortanswer",
        "multichoice",
        "multianswer",
    }
    for question, imported in marked:
        for responses, share in attempts(question):
            earned = grade(imported, responses)
            assert earned < 0.99 if share is None else earned == pytest.approx(share, abs=1e-5)


def test_a_number_has_the_bounds_that_we_give_it(pools):
    numbers = [
        (part.answer, box)
        for pool in pools
        for question, imported in pool
        for part, box in zip(question.parts, imported.get("parts", [imported]), strict=False)
        if type(part.answer) is NumberAnswer and box["type"] == "numerical"
    ]
    assert any(answer.leeway for answer, _ in numbers)
    for answer, box in numbers:
        lowest, highest = answer.bounds
        step = (answer.tolerance or 1) / 1000
        typed = (lowest - step, answer.value, highest + step)
        assert [grade(box, [repr(each)]) for each in typed] == [0, 1, 0]
        if answer.tolerance:
            assert grade(box, [repr(lowest + step)]) == grade(box, [repr(highest - step)]) == 1


def test_each_card_has_a_category_of_different_variants(pools, card):
    categories = [{tuple(imported["category"]) for _, imported in pool} for pool in pools]
    assert len(set.union(*categories)) == sum(map(len, categories)) == len(pools)
    incline = [imported for _, imported in pools[card("incline")]]
    assert len({imported["text"] for imported in incline}) == 6
    assert incline[0]["category"][-1].endswith(" incline (7 points)")
    assert [part["points"] for part in incline[0]["parts"]] == [2, 3, 2]
    assert "{#3} m/s (within 2%)" in incline[0]["text"]


def test_a_mistake_that_overlaps_the_key_does_not_hide_it(exam, card):
    question = exam.pools()[card("tiny")][0]
    (part,) = question.parts
    near = replace(part.answer.mistakes[0], answer=replace(part.answer, plain="near", mistakes=()))
    question = replace(question, parts=(replace(part, answer=replace(part.answer, mistakes=(near,))),))
    exam = replace(exam, versions=(replace(exam.versions[0], questions=(question,)),))
    (imported,) = import_bank(moodle_xml(exam).files["moodle.xml"])
    assert [answer["fraction"] for answer in imported["answers"]][-1] == 0
    assert grade(imported, [part.plain]) == 1


def test_a_fraction_is_not_read_as_its_numerator(pools, card):
    pool = pools[card("fraction")]
    assert {imported["type"] for _, imported in pool} == {"shortanswer"}
    for question, imported in pool:
        key = question.parts[0].plain
        assert grade(imported, [key.partition("/")[0] + "/97"]) == 0
        assert grade(imported, [key.replace("/", " / ")]) == 1


def test_students_are_told_to_type_a_point(pools, card):
    assert "decimals with a point" in pools[card("bayes")][0][1]["text"]


def test_texts_do_not_become_inputs_addresses_or_smileys(pools, card):
    text = pools[card("fraction")][0][1]["text"]
    assert len(re.findall("_{5,}", text)) == 1
    assert not re.search(r"\(n\)|8-\)", text)
    assert r"\(\mathbb{R}\), where _____ is no box, and f(n) 8-) is" in unescape(text)
    text = pools[card("escapes")][0][1]["text"]
    assert re.findall(r"\{#\d+\}|@@P", text) == ["{#1}", "{#2}"]
    assert r"{1:NM:=1}, {#1}, @@PLUGINFILE@@ and <span>\</span>(x" in unescape(text)
    assert r"x^2&lt;" in text
    assert r"\def" not in text


def test_feedback_comes_through_a_gap_whole(pools, card, exported, warned):
    question, imported = pools[card("escapes")][0]
    (answer,) = matched(imported["parts"][0], question.parts[0].answer.mistakes[0].answer.plain)
    assert answer["feedback"].replace("&#126;", "~") == (
        r"Not \(\frac{1}{2}~\{x\}\#&lt;y\), nor #1 ~ a} &amp; <i>b</i> 100% \ "
    )
    assert "loses its picture" in warned(exported, "escapes")
    assert not re.search(rb"NUMERICAL:[^{]*&amp;#", exported.files["moodle.xml"].split(b"Double it")[1][:400])


def test_weights_of_gaps_are_whole_and_other_totals_are_named(pools, card, exported, warned):
    assert [part["points"] for part in pools[card("escapes")][0][1]["parts"]] == [1, 2]
    assert "counts 3 marks for it, so set 1.5" in warned(exported, "escapes")
    assert "marks for it" not in warned(exported, "incline")


def test_a_star_is_no_wildcard(pools, card):
    question, imported = pools[card("words")][0]
    assert grade(imported["parts"][0], [question.parts[0].plain.upper()]) == 1
    assert grade(imported["parts"][0], [question.parts[0].plain.replace("*", "zz")]) == 0


@pytest.mark.parametrize("name", ["most", "few", "eleven", "perhaps-none"])
def test_ticking_everything_earns_nothing(pools, card, name):
    for _, imported in pools[card(name)]:
        (box,) = imported.get("parts", [imported])
        assert grade(box, [range(len(box["answers"]))]) == pytest.approx(0, abs=1e-5)


def test_a_lone_choice_gets_a_second(exam, card):
    question = exam.pools()[card("letters")][0]
    (part,) = question.parts
    lone = replace(part, answer=replace(part.answer, choices=part.choices[-1:]))
    exam = replace(exam, versions=(replace(exam.versions[0], questions=(replace(question, parts=(lone,)),)),))
    (imported,) = import_bank(moodle_xml(exam).files["moodle.xml"])
    assert [grade(imported, [at]) for at in range(2)] == [1, 0]


def test_choices_that_name_letters_keep_their_order_and_show_them(pools, card):
    imported = pools[card("letters")][0][1]
    assert not imported["shuffles"]
    assert pools[card("few")][0][1]["shuffles"]
    assert [answer["text"][:3] for answer in imported["answers"]] == ["A. ", "B. ", "C. "]


def test_choices_in_a_gap_show_math_and_may_start_with_a_sign(quiz):
    notes = "Q: @a?\nA: So.\n```numbers\na ~ integers(2, 9)\n{}```\n".format(
        "".join(f'answer {x} = "$x^@a$"\nmistake {x} = "=@a" # No.\n' for x in "uv")
    )
    bank = quiz(notes, format="moodle", problems="choice", versions=1).folder / "moodle.xml"
    for box in import_bank(bank.read_bytes())[0]["parts"]:
        assert box["kind"].startswith("MCV")
        assert sorted((x["fraction"], x["text"][0]) for x in box["answers"]) == [(0, "="), (1, "\\")]


def test_each_picture_is_beside_the_text_that_shows_it(exported):
    shown = 0
    for element in ElementTree.fromstring(exported.files["moodle.xml"]).iter():
        names = set(re.findall(r'"@@PLUGINFILE@@/([^"]+)', element.findtext("text") or ""))
        assert names == {file.get("name") for file in element.findall("file")}
        shown += len(names)
    assert shown == 20
    assert b"&lt;svg" not in exported.files["moodle.xml"]


def test_blanks_are_gaps_only_outside_formulas(pools, card):
    ((question, imported),) = pools[card("word-blanks")]
    assert "The {#1} is {#2} at" in imported["text"]
    assert grade(imported, question.hidden) == 1
    ((_, imported),) = pools[card("formula-blank")]
    assert imported["type"] == "essay"
    assert "-1" in imported["key"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("incline", "no follow-on marks"),
        ("Differentiate", "an expression must be marked by hand"),
        ("Find the eigenvalues", "up to scale must be marked by hand"),
        ("t-interval", "each entry earns its share"),
        ("root", "typed as a decimal"),
        ("fraction", "lowest terms"),
        ("word-blanks", "no synonym"),
        ("sound", "sounds are left out"),
    ],
)
def test_what_is_lost_is_named_at_its_line(exported, warned, name, words):
    assert words in warned(exported, name)


def test_an_essay_has_the_key_and_the_mistakes_for_its_marker(pools, card, exported, warned):
    assert "is not the product of the derivatives" in pools[card("Differentiate")][0][1]["key"]
    assert warned(exported, "bayes") == warned(exported, "few") == ""


def test_titles_and_sections_stay_text(exam):
    heading = replace(exam.heading, title="/1/2 <b>\x0b\x01&/", instructions="No *notes*.")
    exam = replace(exam, heading=heading, sections=(Section("Part <A>", "Go.", heading.origin),))
    general, part, first, *_ = import_bank(moodle_xml(exam).files["moodle.xml"])
    assert general["text"] == "<p>No <em>notes</em>.</p>"
    assert part["text"] == "<h4>Part &lt;A&gt;</h4><p>Go.</p>"
    assert first["category"][1].startswith("/1/2 &lt;b&gt; &amp;/ (")
    assert first["category"][2] == "1 Part &lt;A&gt;"


def test_the_same_seed_gives_the_same_file_and_a_correction_a_new_category(quiz, product):
    def bank(notes):
        return (quiz(notes, format="moodle", problems="open").folder / "moodle.xml").read_bytes()

    first = bank(product)
    assert bank(product) == first
    before, after = import_bank(first), import_bank(bank(product.replace("Times", "The")))
    assert len(before) == 20
    assert before[0]["category"][1] != after[0]["category"][1]


def test_formulas_suit_the_mathjax_of_moodle_4(quiz):
    made = quiz(r"Q: $\cancel{x}\ket{0}\uparrow\textbf{a}$" + "\nA: $\\upmu$\n", format="moodle")
    (imported,) = import_bank((made.folder / "moodle.xml").read_bytes())
    assert r"\(\require{cancel}\cancel{x}\vert{0}\rangle\uparrow" in imported["text"]
    (warning,) = made.result.warnings
    assert warning.message == r"in Moodle, `\upmu` may show as typed, as MathJax 2 lacks it"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ('x = "none" if a < 5 else a', "words and numbers"),
        ("x = interval(a / 7, inf) to 2 places", "exact and rounded"),
        ('x = "a~b"', "`~`"),
    ],
)
def test_what_no_box_can_mark_is_an_essay_in_every_variant(quiz, answer, words):
    made = quiz(f"Q: @a?\nA: So.\n```numbers\na ~ integers(1, 9)\nanswer {answer}\n```\n", format="moodle")
    assert {each["type"] for each in import_bank((made.folder / "moodle.xml").read_bytes())} == {"essay"}
    assert any(words in warning.message for warning in made.result.warnings)
