import pytest

from cardwright.markup.media import MediaError, MediaLibrary


@pytest.fixture
def find(write, tmp_path):
    for name in (
        "a/near.png",
        "b/near.png",
        "files/Far Away.png",
        "top.png",
        ".git/hidden.png",
        "a/notes.txt",
    ):
        write(f"vault/{name}", name)
    (tmp_path / "vault/a/link.png").symlink_to(write("private.png", "private"))
    return lambda name, source="a/cards.md": MediaLibrary(tmp_path / "vault").find(name, source).read_text()


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("near.png", "a/near.png"),
        ("../b/near.png", "b/near.png"),
        ("b\\near.png", "b/near.png"),
        ("/top.png", "top.png"),
        ("far away.PNG", "files/Far Away.png"),
    ],
)
def test_found(find, name, found):
    assert find(name) == found


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../../private.png", "outside"),
        ("link.png", "outside"),
        ("hidden.png", "not in the project"),
        ("notes.txt", "not an image"),
        ("https://example.org/a.png", "not fetched"),
    ],
)
def test_refused(find, name, cause):
    with pytest.raises(MediaError, match=cause):
        find(name)


def test_an_ambiguous_name_is_not_guessed(find):
    with pytest.raises(MediaError, match=r"a/near\.png or b/near\.png"):
        find("near.png", "cards.md")
