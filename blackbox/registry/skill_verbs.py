"""The skills: verbs that take many actions to reach a goal, such as mining ten logs."""

from typing import Any

from blackbox.client.capabilities import MOD_SEARCH_RADIUS, Capability
from blackbox.registry.traits import ClientNeed, Effect, IdKind, Permission, Value, Verb, When

# The agent does not give these up when the player is hurt.
DEAL_WITH_DANGER = ("fight", "survive", "eat")


def _is_far(value: Any) -> bool:
    radius = value.get("radius") if isinstance(value, dict) else None
    return isinstance(radius, int) and radius > MOD_SEARCH_RADIUS


def _is_modded(value: Any) -> bool:
    ids = value.get("block", value.get("item")) if isinstance(value, dict) else value
    return any(
        ":" in str(one).strip().lower().removeprefix("minecraft:") and "${" not in str(one)
        for one in (ids if isinstance(ids, list) else [ids])
    )


_WIDE_SEARCH = ClientNeed(
    Capability.BLOCK_SEARCH,
    "radius",
    f"The mod cannot search further than {MOD_SEARCH_RADIUS} blocks",
    _is_far,
)
_MODDED_ID = ClientNeed(
    Capability.GAME_DATA,
    When.ALWAYS,
    "The mod cannot tell the recipes, tools or drops of what another mod adds",
    _is_modded,
    hint="Use `dig` and `click`.",
)

# fmt: off
ENTRIES = (
    Verb(
        name="find_block", function="blackbox.steps.skills.search:find_block", skill=True,
        effect=Effect.QUERY, proves=True, together=True, permission=Permission.FREE,
        value=Value.PLAIN, nested=None, ids={"find_block": IdKind.BLOCKS, "block": IdKind.BLOCKS},
        client=(_WIDE_SEARCH,), server=None, feed=None,
    ),
    Verb(
        name="explore", function="blackbox.steps.skills.search:explore", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"explore": IdKind.BLOCKS, "block": IdKind.BLOCKS},
        client=(ClientNeed(Capability.BLOCK_SEARCH, When.ALWAYS,
                           "The mod cannot explore: it reads only one block at a time"),),
        server=None, feed=None,
    ),
    Verb(
        name="follow", function="blackbox.steps.skills.combat:follow", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"type": IdKind.ENTITIES},
        client=(), server=None, feed=None,
    ),
    Verb(
        name="mine", function="blackbox.steps.skills.mining:mine", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"mine": IdKind.BLOCKS, "block": IdKind.BLOCKS},
        client=(_WIDE_SEARCH, _MODDED_ID), server=None, feed=None,
    ),
    Verb(
        name="tunnel", function="blackbox.steps.skills.tunnels:tunnel", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={},
        client=(ClientNeed(Capability.PATH_CONTROL, When.ALWAYS,
                           "The mod cannot tunnel: its walks end a block short of their goal"),),
        server=None, feed=None,
    ),
    Verb(
        name="bridge", function="blackbox.steps.skills.building.bridging:bridge", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"block": IdKind.BLOCKS},
        client=(ClientNeed(Capability.PATH_CONTROL, When.ALWAYS,
                           "The mod cannot bridge: it cannot stop at the edge of a block"),),
        server=None, feed=None,
    ),
    Verb(
        name="tower", function="blackbox.steps.skills.building.bridging:tower", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"block": IdKind.BLOCKS},
        client=(ClientNeed(Capability.PATH_CONTROL, When.ALWAYS,
                           "The mod cannot tower: it cannot time a click to a jump"),),
        server=None, feed=None,
    ),
    Verb(
        name="build", function="blackbox.steps.skills.building.verb:build", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAN, nested=None, ids={},
        client=(ClientNeed(Capability.PATH_CONTROL, When.ALWAYS,
                           "The mod cannot build: its walks end a block short of their goal"),),
        server=None, feed=None,
    ),
    Verb(
        name="light_portal", function="blackbox.steps.skills.portals.lighting:light_portal", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={},
        client=(ClientNeed(Capability.PATH_CONTROL, When.ALWAYS,
                           "The mod cannot light a portal: its walks end a block short of their goal"),),
        server=None, feed=None,
    ),
    Verb(
        name="enter_portal", function="blackbox.steps.skills.portals.entering:enter_portal", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={},
        client=(ClientNeed(Capability.PATH_CONTROL, When.ALWAYS,
                           "The mod cannot enter a portal: its walks end a block short of their goal"),),
        server=None, feed=None,
    ),
    Verb(
        name="craft", function="blackbox.steps.skills.crafting:craft", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"craft": IdKind.ITEMS},
        client=(_MODDED_ID,), server=None, feed=None,
    ),
    Verb(
        name="smelt", function="blackbox.steps.skills.smelting:smelt", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"smelt": IdKind.ITEMS},
        client=(), server=None, feed=None,
    ),
    Verb(
        name="obtain", function="blackbox.steps.skills.obtain.verb:obtain", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"obtain": IdKind.ITEMS},
        client=(ClientNeed(Capability.PATH_CONTROL, When.ALWAYS,
                           "The mod cannot obtain an item: it cannot dig its way or search"),),
        server=None, feed=None,
    ),
    Verb(
        name="fill_bucket", function="blackbox.steps.skills.fluids.buckets:fill_bucket", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={},
        client=(ClientNeed(Capability.PATH_CONTROL, When.ALWAYS,
                           "The mod cannot fill_bucket: its walks end a block short of their goal"),),
        server=None, feed=None,
    ),
    Verb(
        name="empty_bucket", function="blackbox.steps.skills.fluids.buckets:empty_bucket", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={},
        client=(ClientNeed(Capability.PATH_CONTROL, When.ALWAYS,
                           "The mod cannot empty_bucket: its walks end a block short of their goal"),),
        server=None, feed=None,
    ),
    Verb(
        name="sleep", function="blackbox.steps.skills.sleeping:sleep", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={},
        client=(ClientNeed(Capability.OWN_BODY, When.ALWAYS,
                           "The mod cannot sleep: it never tells whether the player is in bed"),),
        server=None, feed=None,
    ),
    Verb(
        name="get_up", function="blackbox.steps.skills.sleeping:get_up", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={},
        client=(ClientNeed(Capability.OWN_BODY, When.ALWAYS,
                           "The mod cannot get_up: it never tells whether the player is in bed"),),
        server=None, feed=None,
    ),
    Verb(
        name="equip", function="blackbox.steps.skills.equip:equip", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"equip": IdKind.ITEMS},
        client=(), server=None, feed=None,
    ),
    Verb(
        name="eat", function="blackbox.steps.skills.equip:eat", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={},
        client=(), server=None, feed=None,
    ),
    Verb(
        name="fight", function="blackbox.steps.skills.combat:fight", skill=True,
        effect=Effect.PLAYER, proves=True, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={"type": IdKind.ENTITIES},
        client=(), server=None, feed=None,
    ),
    Verb(
        name="survive", function="blackbox.steps.skills.survival:survive", skill=True,
        effect=Effect.PLAYER, proves=False, together=True, permission=Permission.CONTROL,
        value=Value.PLAIN, nested=None, ids={},
        client=(), server=None, feed=None,
    ),
)
# fmt: on
