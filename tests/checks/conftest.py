import pytest

from tests.double import Server


@pytest.fixture
def server():
    return Server(tick=0.002)
