import json

import pytest

from blackbox.game.components import coloured
from blackbox.game.model import Line


@pytest.mark.parametrize(("colour", "text"), [("gold", "§6Paid"), ("#FF5050", "§cPaid"), ("#zz", "Paid")])
def test_a_chat_line_keeps_the_nearest_colour(colour, text):
    assert coloured(Line("chat", "Paid", 0, json.dumps({"text": "Paid", "color": colour}))) == text
