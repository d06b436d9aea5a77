import pytest

from support.sync import SyncingLearner


@pytest.fixture
def anki(write, tmp_path_factory, monkeypatch):
    """An open Anki with the add-on, and an empty project as the working folder."""
    write("cardwright.toml", "")
    learner = SyncingLearner(tmp_path_factory.mktemp("anki"))
    monkeypatch.setenv("ANKI_BASE", str(learner.profile.data_folder))
    schema_time = learner.schema_time()
    learner.has_changed_schema = False
    yield learner
    if learner.col.db:
        assert learner.has_changed_schema or learner.schema_time() == schema_time
        learner.col.close()
