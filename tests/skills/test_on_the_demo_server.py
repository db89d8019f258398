"""Each skill where it must work and where it must fail. They are played side by side, to save time."""

import json

import pytest

SANDBOX = ["command: /sandbox", "expect: {chat: You are in a new sandbox.}"]
SET_UP = ["command: /balance", "expect: {chat: {contains: coins}}"]  # The answer comes after all before it.


def give(*stacks):
    return [f"command: /give @s {stack}" for stack in stacks]


def blocks(name, *places):
    return [f"command: /setblock {place} {name}" for place in places]


def has(**counts):
    return f"expect: {json.dumps({'inventory': [{'item': i, 'count': n} for i, n in counts.items()]})}"


CELL = blocks("stone", *(f"{x} {y} {z}" for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)) for y in (64, 65)))
FAR_FROM_ALL = "command: /tp 200.5 64 200.5"  # No tree and no rock is in sight there.
POND = blocks("water", *(f"{x} 63 {z}" for x in range(-2, 3) for z in range(-2, 3)))

WORKS = {
    "find_block": [
        *blocks("gold_block", "5 64 1", "-3 64 0"),
        "{find_block: [diamond_block, gold_block], check: {block: gold_block, x: -3}, save: {z: z}}",
        "expect: {block: {x: -3, y: 64, z: '${z}', id: gold_block}}",
    ],
    "explore": ["{explore: gold_ore, check: {x: 40}}", "expect: {player: {x: {gt: 7}}}"],
    "follow": [
        "command: /summon chicken -9 64 0",
        "{follow: {type: chicken}, for: 1s}",
        "expect: {player: {near: {x: -9, y: 64, z: 0, radius: 4}}}",
    ],
    "mine_with_the_best_tool": [
        *give("wooden_pickaxe", "iron_shovel", "iron_pickaxe"),
        *blocks("coal_ore", "-7 64 0", "-7 65 0"),
        "mine: {block: coal_ore, count: 2, radius: 9}",
        "expect: {inventory: {item: coal, count: 2}, held: {item: iron_pickaxe}}",
    ],
    "tunnel_down_and_up": [
        *give("diamond_pickaxe", "diamond_shovel"),
        "tunnel: {direction: west, length: 3, slope: down}",
        "tunnel: {direction: north, length: 2}",
        "expect: {player: {near: {x: -2.5, y: 61, z: -1.5, radius: 0.7}}}",
        "expect: {block: {x: -3, y: 62, z: -1, id: air}}",
        "tunnel: {direction: north, length: 1, slope: up}",
        "expect: {player: {y: 62}}",
    ],
    "mine_those_of_a_list_that_it_can": [
        *give("wooden_pickaxe"),
        *blocks("iron_ore", "2 64 0"),
        *blocks("coal_ore", "-3 64 0"),
        "mine: [iron_ore, coal_ore]",
        has(coal=1),
    ],
    "mine_down_by_stairs_and_come_back_up": [
        FAR_FROM_ALL,
        *give("diamond_pickaxe", "diamond_shovel", "diamond_axe"),
        "mine: {block: stone, count: 2}",
        "expect: {inventory: {item: cobblestone, count: 2}, player: {y: {lt: 63}}}",
        *blocks("oak_log", "195 64 195"),
        "mine: oak_log",
        "expect: {inventory: {item: oak_log, count: 1}, player: {y: 64}}",
    ],
    "mine_by_stairs_and_not_by_a_shaft": [
        FAR_FROM_ALL,
        *give("diamond_pickaxe", "diamond_shovel"),
        *blocks(
            "granite", *(f"{200 + x} 58 {200 + z}" for x in range(-6, 7) for z in range(-6, 7) if not x * z)
        ),
        "mine: granite",
        "expect: {player: {y: {lt: 61}}}",
        "expect: {block: {x: 200, y: 63, z: 200, id: grass_block}}",
    ],
    "mine_what_is_in_sight_before_what_is_nearer": [
        *give("iron_pickaxe"),
        *blocks("gold_block", "1 62 0", "-7 64 0"),
        *blocks("air", "2 62 0"),
        "mine: gold_block",
        "expect: {block: {x: 1, y: 62, z: 0, id: gold_block}, inventory: {item: gold_block, count: 1}}",
    ],
    "mine_ore_that_floats": [
        *give("iron_pickaxe"),
        *blocks("coal_ore", "2 69 0"),
        "mine: coal_ore",
        has(coal=1),
    ],
    "mine_the_nearest_though_it_touches_water": [
        *give("iron_pickaxe"),
        *blocks("gold_block", "3 64 0", "-7 64 0"),
        *blocks("water", "4 64 0"),
        "mine: gold_block",
        "expect: {block: {x: 3, y: 64, z: 0, id: air}}",
    ],
    "mine_the_only_block_beside_lava_and_step_back": [
        *give("iron_pickaxe"),
        *blocks("gold_block", "3 64 0"),
        *blocks("lava", "4 64 0"),
        "mine: gold_block",
        "expect: {inventory: {item: gold_block, count: 1}, player: {health: 20}}",
        "{never: {player: {near: {x: 3, y: 64, z: 0, radius: 4}}}, for: 100ms}",
    ],
    "mine_while_flying": [
        *give("iron_pickaxe"),
        *blocks("gold_block", "8 66 0"),
        "command: /fly",
        "fly: true",
        "mine: gold_block",
        has(gold_block=1),
    ],
    "mine_the_ore_of_a_generator": [
        *give("iron_pickaxe"),
        *blocks("coal_ore", "3 64 0", "-7 64 0"),
        *blocks("water", "3 64 1"),
        *blocks("lava", "3 64 -1"),
        "mine: coal_ore",
        "expect: {block: {x: 3, y: 64, z: 0, id: air}, inventory: {item: coal, count: 1}}",
    ],
    "mine_at_the_top_of_a_ladder": [
        *give("iron_pickaxe"),
        *blocks("oak_planks", *(f"0 {y} 2" for y in range(64, 70)), *(f"0 70 {z}" for z in range(2, 8))),
        *blocks("ladder", *(f"0 {y} 1" for y in range(64, 71))),
        *blocks("gold_block", "0 71 7"),
        "mine: gold_block",
        has(gold_block=1),
    ],
    "craft_in_a_narrow_shaft": [
        *give("iron_ingot 3", "crafting_table", "diamond_shovel", "diamond_axe"),
        *blocks("air", "0 63 0", "0 62 0", "0 61 0"),
        "expect: {player: {y: 61}}",
        "craft: bucket",
        has(bucket=1, crafting_table=1),
    ],
    "craft_in_a_pond": [
        *give("iron_ingot 3", "crafting_table", "diamond_axe"),
        "command: /tp 0.5 63 0.5",
        *POND,
        "craft: bucket",
        has(bucket=1, crafting_table=1),
    ],
    "smelt_with_fuel_that_it_fetches": [
        *give("iron_ore", "iron_pickaxe"),
        *blocks("furnace", "2 64 0"),
        *blocks("coal_ore", "-2 64 0"),
        "smelt: iron_ore",
        has(iron_ingot=1, coal=0),
    ],
    "craft_from_mixed_planks": [*give("oak_planks", "birch_planks"), "craft: stick", has(stick=4)],
    "fight_no_dropped_item": [
        *give("diamond_sword", "dirt"),
        "command: /summon chicken -4 64 0",
        "hold: {item: dirt}",
        "drop: one",
        "fight: {near: {x: 0, y: 64, z: 0, radius: 9}}",
        "expect: {entity: {type: chicken, count: 0}}",
    ],
    "craft_at_a_table_nearby": [
        *give("iron_ingot 7"),
        *blocks("crafting_table", "-8 64 0"),
        "craft: {item: bucket, count: 2}",
        has(bucket=2, iron_ingot=1, crafting_table=0),
        "expect: {block: {x: -8, y: 64, z: 0, id: crafting_table}, menu: closed}",
    ],
    "smelt_with_coal_first": [
        *give("oak_planks 9", "iron_ore 3", "coal 2"),
        *blocks("furnace", "2 64 0"),
        "smelt: {item: iron_ore, count: 2}",
        has(iron_ingot=2, iron_ore=1, coal=1, oak_planks=9),
    ],
    "smelt_with_wood_and_leave_the_furnace_without_a_pickaxe": [
        *give("oak_planks 9", "beef 2", "furnace"),
        "smelt: {item: beef, count: 2}",
        has(cooked_beef=2, oak_planks=7, furnace=0),
        "find_block: furnace",
    ],
    "equip": [
        *give("dirt", "leather_helmet", "iron_helmet", "shield", "bow"),
        *(f"equip: {item}" for item in ("leather_helmet", "iron_helmet", "shield", "bow")),
        "expect: {held: {item: bow}, inventory: {item: leather_helmet, count: 1}}",
        "{action: query_inventory_slot, params: {slot: 39}, check: {itemId: 'minecraft:iron_helmet'}}",
        "{action: query_inventory_slot, params: {slot: 40}, check: {itemId: 'minecraft:shield'}}",
    ],
    "eat": [
        *give("rotten_flesh", "golden_apple", "cooked_beef", "bread 2"),
        "command: /food 16",
        "eat: any",
        has(bread=1, rotten_flesh=1, golden_apple=1, cooked_beef=1),
    ],
    "fight": [
        *give("wooden_sword", "diamond_sword"),
        "command: /summon chicken 1 64 1",
        "command: /summon zombie 9 64 0",
        "fight: hostile",
        "expect: {entity: [{type: zombie, count: 0}, {type: chicken, count: 1}]}",
        "expect: {held: {item: diamond_sword}}",
    ],
    "survive_by_fighting_then_eating": [
        *give("iron_sword", "cooked_beef"),
        "command: /food 10",
        "command: /summon zombie 4 64 0",
        "survive: now",
        "expect: {entity: {type: zombie, count: 0}, player: {food: 18}}",
    ],
    "survive_by_fleeing": [
        "command: /summon creeper 3 64 0",
        "survive: now",
        "expect: {entity: {type: creeper, radius: 30, count: 1}, player: {x: {lt: -7}}}",
    ],
}

# The steps, of which the last must fail, and what its failure has to say.
FAILS = {
    "find_block": (["{find_block: diamond_ore, timeout: 0s}"], "No diamond_ore is in sight within 32"),
    "a_buried_block": (["{find_block: dirt, timeout: 0s}"], "No dirt is in sight"),
    "explore_too_far": (["explore: {block: diamond_ore, distance: 16}"], "in sight within 16 blocks"),
    "explore_walled_in": ([*CELL, "{explore: diamond_ore, timeout: 1s}"], "way to"),
    "follow_nobody": (["{follow: Nobody, timeout: 0s}"], "No entity nearby matches"),
    "follow_walled_in": (
        [*CELL, "command: /summon chicken -9 64 0", "{follow: {type: chicken}, timeout: 1s}"],
        "gets no closer",
    ),
    "mine_with_a_weak_tool": (
        [*give("wooden_pickaxe"), "mine: iron_ore"],
        "It needs stone_pickaxe or better",
    ),
    "mine_bedrock": (["mine: bedrock"], "Nothing can break bedrock"),
    "mine_too_many": (
        [*give("iron_pickaxe"), *blocks("gold_block", "2 64 0"), "mine: {block: gold_block, count: 2}"],
        "(mined 1 of 2)",
    ),
    "mine_where_it_is_protected": (
        [*give("iron_pickaxe"), *blocks("gold_block", "1 64 0"), "command: /protect", "mine: gold_block"],
        "did not let the player break",
    ),
    "mine_its_way_out_where_it_is_protected": (
        [
            *give("iron_pickaxe"),
            *CELL,
            *blocks("gold_block", "7 64 0"),
            "command: /protect",
            "mine: gold_block",
        ],
        "did not let the player break",
    ),
    "mine_without_digging_a_way": (
        [
            *give("iron_pickaxe"),
            *CELL,
            *blocks("gold_block", "7 64 0"),
            "mine: {block: gold_block, dig: false}",
        ],
        "There is no way to the block at 7, 64, 0",
    ),
    "mine_without_a_search": (
        [FAR_FROM_ALL, *give("iron_pickaxe"), "{mine: {block: stone, dig: false}, timeout: 0s}"],
        "No stone is in sight within 32 blocks (mined 0 of 1), standing at 200, 64, 200",
    ),
    "mine_in_a_closed_cave": (
        [
            *give("iron_pickaxe"),
            *blocks("diamond_ore", "1 62 0"),
            *blocks("air", "2 62 0"),
            "{mine: {block: diamond_ore, radius: 9}, timeout: 0s}",
        ],
        "No diamond_ore is in sight within 9 blocks (mined 0 of 1), standing at 0, 64, 0",
    ),
    "mine_ore_beside_lava": (
        [
            *give("iron_pickaxe"),
            *blocks("bedrock", *(f"{x} {y} {z}" for x in range(-1, 3) for y in (63, 66) for z in (-1, 0, 1))),
            *blocks("bedrock", *(f"{x} {y} {z}" for x, z in ((-1, 0), (0, 1), (0, -1)) for y in (64, 65))),
            *blocks("bedrock", "1 65 0", "1 64 1", "1 64 -1", "2 64 1", "2 64 -1", "3 64 0"),
            *blocks("gold_ore", "1 64 0"),
            *blocks("lava", "2 64 0"),
            "{mine: gold_ore, timeout: 0s}",
        ],
        "1, 64, 0 is not safe to mine: there is lava",
    ),
    "mine_with_a_full_inventory": (
        [*give("iron_pickaxe", "dirt 2240"), *blocks("gold_block", "2 64 0"), "mine: gold_block"],
        "got nothing from the block",
    ),
    "mine_while_another_item_arrives": (
        [
            *give("bread 2", "dirt 2240"),
            *blocks("oak_log", "0 64 4"),
            "drop: one",  # It lands on the way to the log, and there is room for it alone.
            "mine: {block: oak_log, radius: 5}",
        ],
        "got nothing from the block",
    ),
    "tunnel_into_lava": (
        [*blocks("lava", "2 64 1"), "tunnel: {direction: east, length: 4}"],
        "would let in lava at 2, 64, 1 (tunnelled 1 of 4)",
    ),
    "tunnel_over_a_hole": ([*blocks("air", "1 63 0"), "tunnel: {direction: east, length: 4}"], "no floor"),
    "craft_too_many": ([*give("oak_planks 3"), "craft: {item: stick, count: 5}"], "2 oak_planks make 4"),
    "craft_from_nothing": (["craft: stick"], "2 oak_planks make 4"),
    "place_sand_over_a_gap_as_a_refusal": (
        [
            *give("sand"),
            *blocks("stone", "3 65 0"),
            "hold: sand",
            "place: {x: 2, y: 65, z: 0, refused: true}",
        ],
        "Nothing would be placed even if the server allowed it",
    ),
    "craft_without_a_table": ([*give("iron_ingot 3"), "craft: bucket"], "no crafting table"),
    "craft_without_a_recipe": (["craft: dirt"], "no recipe for dirt"),
    "smelt_a_product": (["smelt: iron_ingot"], "names what goes into the furnace"),
    "smelt_with_tools_and_food": (
        [FAR_FROM_ALL, *give("iron_ore", "wooden_pickaxe", "bread", "furnace"), "smelt: iron_ore"],
        "too little fuel",
    ),
    "smelt_beside_a_wall_of_logs": (
        [*give("iron_ore", "furnace"), *blocks("oak_log", "-3 64 0", "-3 65 0"), "smelt: iron_ore"],
        "too little fuel",
    ),
    "smelt_what_does_not_melt": (
        [*give("dirt", "coal"), *blocks("furnace", "2 64 0"), "smelt: dirt"],
        "does not smelt dirt",
    ),
    "smelt_without_a_furnace": ([*give("iron_ore", "coal"), "smelt: iron_ore"], "no furnace"),
    "equip": (["equip: iron_helmet"], "has no iron_helmet"),
    "eat_when_full": ([*give("bread"), "eat: bread"], "not hungry"),
    "eat_a_stone": ([*give("stone"), "command: /food 3", "eat: stone"], "did not eat the stone"),
    "eat_rubbish": ([*give("rotten_flesh"), "command: /food 3", "eat: any"], "nothing wholesome"),
    "fight_nothing": (
        ["command: /summon chicken 1 64 1", "{fight: hostile, timeout: 0s}"],
        "No entity nearby",
    ),
    "fight_to_the_death": (
        ["command: /health 2", "command: /summon zombie 3 64 0", "fight: zombie"],
        "The player died",
    ),
}


@pytest.mark.parametrize("version", ["1.12.2", "1.21.11"])
def test_each_works_and_each_fails(project, version):
    cases = {f"works_{name}": (steps, None) for name, steps in WORKS.items()}
    cases |= {f"fails_{name}": case for name, case in FAILS.items()}
    for name, (steps, _) in cases.items():
        first = next(index for index, step in enumerate(steps) if not step.startswith("command:"))
        lines = [*SANDBOX, *steps[:first], *SET_UP, *steps[first:]]
        project.write(f"{name}.yaml", "steps:\n" + "".join(f"  - {line}\n" for line in lines))
    result = project.blackbox(
        "run", ".", "--server", "demo", "--mc-version", version, "--workers", 10
    ).expect(1)
    assert len(result.scenarios) == len(cases)
    wrong = []
    for scenario in result.scenarios:
        [attempt], complaint = scenario["attempts"], cases[scenario["name"]][1]
        outcomes = [step["outcome"] for step in attempt["steps"]]
        expected = ["passed"] * (len(outcomes) - 1) + ["failed" if complaint else "passed"]
        said = " ".join(f"{f['diagnostic']['title']} {f['diagnostic']['hint']}" for f in attempt["failures"])
        if outcomes != expected or (complaint or "") not in said:
            wrong.append(f"{scenario['name']}: {attempt['failures']}")
    assert not wrong, "\n".join(wrong)
