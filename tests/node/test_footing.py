"""The steering with which the player places a block under its feet."""

import subprocess

import pytest

from tests.node.harness import CLIENT

# The player is at the top of its jump, and the server has set its position so often since the jump began.
JUMP = """
const { Vec3 } = require('vec3')
const { building } = require('./routes/walk')
const motion = { teleports: 1 }
const bot = { entity: { position: new Vec3(0.5, 65.1, 0.5) }, setControlState() {} }
const navigation = { motion, anglesTo: () => ({ yaw: 0, pitch: 90 }) }
const steer = building({ bot, navigation }, new Vec3(0, 63, 0), 1)
motion.teleports += Number(process.argv[1])
;[steer(), steer(), steer()].at(-1) + (motion.click ? ' with a click' : '')
"""


@pytest.mark.parametrize(("teleports", "outcome"), [(0, "arrived with a click"), (1, "stuck")])
def test_a_player_who_is_pulled_back_does_not_click(teleports, outcome):
    printed = subprocess.check_output(["node", "-p", JUMP, str(teleports)], cwd=CLIENT.parent, text=True)
    assert printed.strip() == outcome
