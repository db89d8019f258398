import contextlib
import json
from pathlib import Path

import pytest

from tests.double import Mod, Server


@pytest.fixture
def protocol_file():
    def load(name):
        path = Path(__file__).parents[3] / "shared/protocol" / name
        if not path.exists():
            pytest.skip(f"the protocol reference {name} is not beside this checkout")
        return json.loads(path.read_text("utf-8"))

    return load


@pytest.fixture
def server():
    """Time stands still until a test steps it."""
    server = Server()
    server.paused = True
    return server


@pytest.fixture
def start(server, tmp_path):
    with contextlib.ExitStack() as stack:
        yield lambda loader="neoforge-1.21.11", **options: stack.enter_context(
            Mod(server, loader, **{"game_dir": tmp_path} | options)
        )
