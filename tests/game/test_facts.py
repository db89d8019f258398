"""The game facts that come from minecraft-data, held to what the game is known to do."""

import json
import subprocess

import pytest

from blackbox.game import game_data, ids
from tests.project import REPO

# Asks shared/gamedata.js the same questions on every version, in one process.
QUESTIONS = """
const { gameData } = require('./shared/gamedata')
const answers = {}
for (const { data: version } of require('./shared/releases').RELEASES) {
  const game = gameData(version)
  const needs = (recipe) => (recipe.shape ?? recipe.loose).flat(2)
  const takes = (result, item) => game.recipes.some((r) => r.result === result && needs(r).includes(item))
  const drops = (block) => game.dropsOf(game.states.get(block))
  const ticks = (block, tool) => game.digTicks(game.states.get(block), tool)
  answers[version] = {
    drops: ['stone', 'granite', 'coal_ore', 'grass_block', 'birch_log'].map(drops),
    iron: drops('iron_ore'),
    ticks: [ticks('stone', ''), ticks('stone', 'wooden_pickaxe'), ticks('obsidian', 'diamond_pickaxe')],
    recipes: [takes('wooden_pickaxe', 'birch_planks'), takes('orange_wool', 'orange_dye')],
    concrete: game.recipes.some(({ result }) => result === 'red_concrete_powder'),
    bed: game.flattened ? null : game.itemName(game.data.itemsByName.bed.id, 0),
  }
}
console.log(JSON.stringify(answers))
"""


def number(version):
    return tuple(map(int, version.split(".")))


@pytest.mark.node
@pytest.mark.parametrize(("script", "file"), [("generate", "ids"), ("skill_tables", "skill_tables")])
def test_the_committed_ids_are_what_the_script_generates(tmp_path, script, file):
    subprocess.run(["node", REPO / f"scripts/ids/{script}.js", tmp_path / "new.json"], check=True)
    is_current = (tmp_path / "new.json").read_text("utf-8") == (REPO / f"schemas/{file}.json").read_text(
        "utf-8"
    )
    assert is_current, f"Run node scripts/ids/{script}.js"


@pytest.mark.node
def test_tools_drops_and_recipes_are_right_on_every_version():
    output = subprocess.check_output(["node", "-e", QUESTIONS], cwd=REPO / "blackbox/node")
    answers = json.loads(output)
    assert {"1.8.8", "1.13.2", "1.18.2", "26.1"} <= answers.keys()
    for version, answer in answers.items():
        since = number(version).__ge__
        assert answer == {
            "drops": [["cobblestone"], ["granite"], ["coal"], ["dirt"], ["birch_log"]],
            "iron": ["raw_iron" if since((1, 17)) else "iron_ore"],
            "ticks": [150, 23, 188],
            "recipes": [True, True],
            "concrete": since((1, 12)),
            "bed": None if since((1, 13)) else "white_bed" if since((1, 12)) else "red_bed",
        }, version


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("items", "wool totem rose_red scute chain iron_chain golden_dandelion"),
        ("blocks", "standing_sign sign grass_path golden_dandelion"),
        ("entities", "zombie_pigman xp_orb boat oak_boat player"),
        ("effects", "unluck bad_luck jump_boost"),
        ("enchantments", "sweeping sweeping_edge lunge"),
    ],
)
def test_the_ids_of_every_era_are_known(kind, names):
    assert set(names.split()) <= set(ids.vanilla_ids(kind))


def test_the_made_up_entity_names_of_the_library_are_not_ids():
    assert not {"endercrystal", "armorstand", "Creeper", "iron_golem}"} & set(ids.vanilla_ids("entities"))


def test_things_from_before_1_12_have_todays_ids():
    assert ids.modern_item("totem", 0) == "totem_of_undying"
    assert ids.modern_item("spawn_egg", 50) == "creeper_spawn_egg"
    assert ids.modern_item("spawn_egg", 0) == "spawn_egg"
    old_names = ["PigZombie", "zombie_pigman", "Ozelot", "EntityHorse", "PrimedTnt"]
    todays = ["zombified_piglin", "zombified_piglin", "ocelot", "horse", "tnt"]
    assert list(map(ids.modern_entity, old_names)) == todays


@pytest.mark.parametrize(
    ("fact", "yes", "no"),
    [
        (
            game_data.may_place_a_block,
            "stone oak_sign redstone wheat_seeds flint_and_steel wool mod:thing",
            "wheat feather diamond_sword water_bucket nether_brick coal",
        ),
        (
            game_data.may_have_a_menu,
            "chest waxed_copper_chest silver_shulker_box smithing_table mod:thing",
            "stone fletching_table oak_door jukebox",
        ),
        (
            game_data.takes_a_click,
            "chest oak_door lever bed red_bed repeater note_block loom mod:iron_chest",
            "stone bedrock iron_door end_gateway redstone_block mod:tin_block",
        ),
    ],
)
def test_what_a_click_does(fact, yes, no):
    assert [name for name in f"{yes} {no}".split() if fact(name)] == yes.split()
