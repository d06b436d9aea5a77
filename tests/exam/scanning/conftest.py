import pytest

from benchmarks.scanning import print_exam


@pytest.fixture(scope="session")
def printed(tmp_path_factory):
    """An exam of choices, numbers and open questions; its pages; and its `sheets.pdf`."""
    return print_exam(tmp_path_factory.mktemp("printed"), versions=2)
