from contextlib import ExitStack

import pytest

from tests.double import Mod


@pytest.fixture
def clients(server):
    """Starts a game client for each name, all on one server."""
    with ExitStack() as stack:
        yield lambda *names: [stack.enter_context(Mod(server, "neoforge-1.21.11", name)) for name in names]
