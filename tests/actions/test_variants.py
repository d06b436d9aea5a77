import json

import pytest

NOTES = """Q: Double @a.
A: It is @z.
```numbers
a ~ integers(1, 9)
answer z = 2 * a
check z == sum(2, k, 1, a)
```

Q: A plain card?
A: Yes.

Q: Apply $@A$ to $@v$, times @c.
A: So:

$@w$
```numbers
A ~ matrix(2, 2, integers(1, 3))
v ~ vector(2, integers(1, 3))
c ~ integers(1, 3)
require c > 0
answer w = c * A * v
```
"""


@pytest.fixture
def run(write, cli):
    write("notes.md", NOTES)
    return lambda *arguments: cli("variants", *arguments)


def test_the_generators_are_listed(run):
    names = json.loads(run("--json").out)
    assert "sampling-sd" in names
    assert [line.split()[0] for line in run().out.splitlines()] == names


def test_a_generator_is_readable_without_a_deck(run):
    out = run("sampling-sd", "--set", "d=100", "H=10", "variance=4").out
    assert ("sd_with: 0.6325" in out, "sd_without: 0.6030" in out, out.split()[-1]) == (
        True,
        True,
        "verified",
    )


def test_the_first_problem_of_a_file(run):
    assert (
        run("notes.md", "--set", "a=50").out
        == "1. a = 50\n   Q: Double 50.\n   A: It is 100.\n   z: 100\n   verified\n"
    )


@pytest.mark.parametrize(
    "words",
    [
        ["--set", "A=[[1,0],[0,100]]", "v=[1,-2]", "c=1/4"],
        ["--set", "A=[[1, 0], [0, 100]]", "--set", "v=[1,-2]", "--set", "c", "=", "0.25"],
        ["--set", "A=[[1,0],[0,1e2]],v=[1,-2], c = 2^-2"],
    ],
)
def test_set_takes_fractions_and_lists_however_they_are_split(run, words):
    assert json.loads(run("notes.md:15", "--json", *words).out) == [
        {
            "given": {"A": [[1, 0], [0, 100]], "v": [1, -2], "c": 0.25},
            "answers": {"w": [0.25, -50]},
            "verified": False,
        }
    ]


def test_the_other_givens_are_still_drawn(run):
    found = json.loads(run("sampling-sd", "--set", "d=1000", "--count", 20, "--json").out)
    assert {variant["given"]["d"] for variant in found} == {1000}
    assert len({str(variant["given"]) for variant in found}) == 20


def test_a_seed_gives_the_same_variants_again(run):
    assert run("sampling-sd", "--seed", "a") == run("sampling-sd", "--seed", "a") != run("sampling-sd")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["sampling"], 1, "did you mean `sampling-sd`?"),
        (["missing.md"], 1, "no such file"),
        (["notes.md:9"], 1, "notes.md:9: error: there is no problem here; its problems start on lines 1, 12"),
        (["notes.md", "--set", "aa=1"], 1, "did you mean `a`?"),
        (["notes.md", "--set", "a=[1,2]"], 1, "`a` must be set to a number"),
        (["notes.md", "--set", "a=1/0"], 1, "cannot set `a`: division by zero"),
        (["notes.md", "--set", "a="], 1, "cannot set `a`"),
        (["notes.md:12", "--set", "c=-1", "A=identity(2)"], 1, "notes.md:20: error: no numbers were found"),
        (["sampling-sd", "--set", "d=5", "H=9"], 1, "no numbers were found"),
        (["square", "--generators", "missing.py"], 1, "missing.py: error:"),
        (["notes.md", "--set", "a"], 2, "name=value"),
        (["--set", "a=1"], 2, "name the generator"),
    ],
)
def test_faults(run, words, status, message):
    found = run(*words)
    assert (found.status, found.out) == (status, "")
    assert message in found.err


def test_a_placeholder_fault_names_its_own_line(run, write):
    write("notes.md", NOTES.replace("$@w$", "$@ww$"))
    assert run("notes.md:12").err.startswith("notes.md:15: error: `@ww`")


def test_verify_covers_every_generator(run):
    found = run("--verify", "--count", 2)
    assert found.status == 0
    assert found.out.splitlines() == [
        f"{name}: 2 variants verified" for name in json.loads(run("--json").out)
    ]


def test_verify_fails_for_a_problem_with_no_check(run):
    assert run("notes.md", "--verify")[:2] == (0, "notes.md: 9 variants verified\n")
    assert run("notes.md:12", "--verify", "--count", 2)[:2] == (1, "notes.md:12: FAILED\n")
