import pytest

from blackbox.agent import openai_api, proof
from tests.agent.scripted import ScriptedModel
from tests.double import Mod


@pytest.fixture(autouse=True)
def own_surroundings(monkeypatch, tmp_path):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("BLACKBOX_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr(openai_api, "FIRST_PAUSE_SECONDS", 0.01)


@pytest.fixture
def impatient(monkeypatch):
    """For proofs that are meant to fail, and would be waited for."""
    monkeypatch.setattr(proof, "PROOF_TIMEOUT", "0s")


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def steve(server, tmp_path):
    """One client, where the dialect makes no difference."""
    with Mod(server, "neoforge-1.21.11", game_dir=tmp_path / "game") as client:
        yield client


@pytest.fixture
def agent(project, model, steve):
    """Pursue a goal with these replies of the model."""

    def pursue(*replies, flags=("--allow-control",), goal="buy a diamond"):
        model.will(*replies)
        return project.blackbox("agent", goal, *model.flags, "--endpoint", steve.url, *flags)

    return pursue
