"""Actions that are one packet: what the server really gets, on each version."""

import struct

import pytest

PLACE = {"x": 1, "y": 63, "z": 2}
UUID = "00000000-0000-0000-0000-000000000007"
BEFORE_1_13 = ("1.12.2",)
BEFORE_1_21 = ("1.12.2", "1.20.1")
BEFORE_1_21_2 = ("1.12.2", "1.20.1", "1.21.1")

# The action and its params; the packet and some of its fields; the versions that have no such packet.
PACKETS = [
    ("swing_arm", {"hand": "off_hand"}, "arm_animation", {"hand": 1}, ()),
    ("confirm_teleportation", {"teleportId": 77}, "teleport_confirm", {"teleportId": 77}, ()),
    ("move_vehicle", {**PLACE, "yaw": 90, "pitch": 0}, "vehicle_move", {"z": 2, "yaw": 90}, ()),
    ("paddle_boat", {"leftPaddling": True, "rightPaddling": False}, "steer_boat", {"leftPaddle": True}, ()),
    ("dig_start", {**PLACE, "face": "top"}, "block_dig", {"status": 0, "location": PLACE, "face": 1}, ()),
    ("dig_cancel", {**PLACE, "face": "north"}, "block_dig", {"status": 1, "face": 2}, ()),
    ("dig_finish", {**PLACE, "face": "east"}, "block_dig", {"status": 2, "face": 5}, ()),
    ("drop_item_stack", {}, "block_dig", {"status": 3}, ()),
    ("drop_item", {}, "block_dig", {"status": 4}, ()),
    ("finish_using", {}, "block_dig", {"status": 5}, ()),
    ("swap_hands", {}, "block_dig", {"status": 6}, ()),
    ("place_block", {**PLACE, "face": "top"}, "block_place", {"location": PLACE, "direction": 1}, ()),
    ("set_carried_item", {"slot": 4}, "held_item_slot", {"slotId": 4}, ()),
    ("horse_jump_start", {"jumpBoost": 40}, "entity_action", {"jumpBoost": 40}, ()),
    ("spectator_teleport", {"targetUuid": UUID}, "spectate", {"target": UUID}, ()),
    ("click_button", {"windowId": 3, "buttonId": 2}, "enchant_item", {"windowId": 3, "enchantment": 2}, ()),
    ("creative_set_slot", {"slot": 36}, "set_creative_slot", {"slot": 36}, ()),
    ("pick_item", PLACE, "pick_item_from_block", {"position": PLACE}, BEFORE_1_21_2),
    ("pick_entity", {"entityId": 5}, "pick_item_from_entity", {"entityId": 5}, BEFORE_1_21_2),
    (
        "bundle_selected_slot",
        {"slotId": 9, "selectedIndex": 1},
        "select_bundle_item",
        {"slotId": 9, "selectedItemIndex": 1},
        BEFORE_1_21_2,
    ),
    (
        "slot_state_change",
        {"windowId": 1, "slotId": 4, "state": True},
        "set_slot_state",
        {"slot_id": 4, "state": True},
        BEFORE_1_21,
    ),
    (
        "select_recipe",
        {"windowId": 2, "recipeIndex": 5, "recipeId": "minecraft:stick", "makeAll": True},
        "craft_recipe_request",
        {"windowId": 2, "makeAll": True},
        (),
    ),
    ("client_information", {"locale": "zh_cn"}, "settings", {"locale": "zh_cn"}, ()),
    (
        "resource_pack_response",
        {"uuid": UUID, "result": "declined"},
        "resource_pack_receive",
        {"result": 1},
        (),
    ),
    (
        "query_entity_nbt",
        {"transactionId": 4, "entityId": 5},
        "query_entity_nbt",
        {"entityId": 5},
        BEFORE_1_13,
    ),
    ("query_block_nbt", {"transactionId": 4, **PLACE}, "query_block_nbt", {"location": PLACE}, BEFORE_1_13),
    ("lock_difficulty", {"locked": True}, "lock_difficulty", {"locked": True}, BEFORE_1_13),
    ("advancement_tab", {"action": "open", "tabId": "a:b"}, "advancement_tab", {"tabId": "a:b"}, ()),
    ("custom_payload", {"channel": "my:shop", "data": "aGk="}, "custom_payload", {"channel": "my:shop"}, ()),
    ("tab_complete", {"transactionId": 4, "text": "/sh"}, "tab_complete", {"text": "/sh"}, ()),
    ("pong", {"parameter": 8}, "pong", {"id": 8}, BEFORE_1_13),
    ("chunk_batch_received", {}, "chunk_batch_received", {"chunksPerTick": 7}, BEFORE_1_21),
    (
        "update_sign",
        {**PLACE, "lines": ["一", "b", "", ""]},
        "update_sign",
        {"text1": "一", "text2": "b"},
        (),
    ),
    (
        "update_structure_block",
        {**PLACE, "action": 1, "mode": "load", "name": "hut"},
        "update_structure_block",
        {"name": "hut", "mode": 1},
        BEFORE_1_13,
    ),
    (
        "update_jigsaw_block",
        {**PLACE, "name": "a:b", "target": "a:c", "pool": "a:d"},
        "update_jigsaw_block",
        {"pool": "a:d"},
        BEFORE_1_13,
    ),
]

# The action and its params; since 1.13 the packet and some of its fields; before, the channel and its bytes.
PLUGIN_MESSAGES = [
    ("rename_item", {"name": "剑"}, "name_item", {"name": "剑"}, "MC|ItemName", b"\x03" + "剑".encode()),
    ("select_trade", {"selectedSlot": 2}, "select_trade", {"slot": 2}, "MC|TrSel", struct.pack(">i", 2)),
    (
        "set_beacon_effect",
        {"primaryEffect": 1, "secondaryEffect": 10},
        "set_beacon_effect",
        {"primary_effect": 1, "secondary_effect": 10},
        "MC|Beacon",
        struct.pack(">ii", 1, 10),
    ),
    ("edit_book", {"slot": 0, "pages": ["Once"]}, "edit_book", {"pages": ["Once"]}, "MC|BEdit", b"\x04Once"),
    (
        "sign_book",
        {"slot": 0, "title": "T", "pages": ["a"]},
        "edit_book",
        {"title": "T"},
        "MC|BSign",
        b"title",
    ),
    (
        "update_command_block",
        {**PLACE, "command": "say"},
        "update_command_block",
        {"command": "say", "mode": 2, "flags": 1},
        "MC|AutoCmd",
        struct.pack(">iii", 1, 63, 2) + b"\x03say\x01\x08REDSTONE\x00\x00",
    ),
    (
        "update_command_block_minecart",
        {"entityId": 5, "command": "say"},
        "update_command_block_minecart",
        {"entityId": 5, "command": "say"},
        "MC|AdvCmd",
        b"\x01" + struct.pack(">i", 5) + b"\x03say\x01",
    ),
]


def got(puppet, name, fields):
    return any(packet | fields == packet for packet in puppet.received(name))


def test_each_packet_arrives_or_is_refused_for_the_version(puppet, player, version):
    for action, params, name, fields, lacking in PACKETS:
        if version in lacking:
            assert f"not supported by the headless client on Minecraft {version}" in player.failure(
                action, **params
            )
        else:
            player.do(action, **params)
            assert got(puppet, name, fields), (action, puppet.received(name))


def test_editors_use_plugin_messages_before_1_13(puppet, player):
    for action, params, name, fields, channel, content in PLUGIN_MESSAGES:
        player.do(action, **params)
        if puppet.legacy:
            message = puppet.received("custom_payload")[-1]
            assert message["channel"] == channel and content in bytes(message["data"]["data"]), action
        else:
            assert got(puppet, name, fields), (action, puppet.received(name))


def test_entity_actions_have_the_numbers_of_the_version(puppet, player, version):
    actions = ["leave_bed", "horse_jump_start", "horse_jump_stop", "open_horse_inventory", "elytra_start"]
    for action in actions:
        player.do(action)
    sent = [packet["actionId"] for packet in puppet.received("entity_action")]
    assert len(set(sent)) == len(actions) and sent[0] in ("leave_bed", "stop_sleeping", 2), sent


@pytest.mark.parametrize("params", [{"teleportId": "soon"}, {}])
def test_a_bad_value_is_refused_and_the_player_stays(player, params):
    assert "teleportId" in player.failure("confirm_teleportation", **params)
    player.settle()


def test_a_value_that_does_not_fit_the_packet(player):
    assert "Invalid params" in player.failure("creative_set_slot", slot=2**20)
    player.settle()
