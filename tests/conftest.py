import pytest
from hypothesis import settings
from scripted import SHARED, ChatServer, ScriptedModel, embed

from tomsim.study import roster

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated(request, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    if not request.node.get_closest_marker("real_model"):
        monkeypatch.setattr(roster, "load_embedder", lambda: embed)


@pytest.fixture
def model(monkeypatch):
    """Takes the place of whatever model a run names."""
    scripted = ScriptedModel()
    monkeypatch.setattr(roster, "load_model", lambda *_: scripted)
    return scripted


@pytest.fixture
def server():
    with ChatServer() as started:
        yield started
        started.shutdown()


@pytest.fixture
def study():
    if not (SHARED / "data/study").is_dir():
        pytest.skip("the study's data is not here")
    return SHARED / "data/study"
