"""How many of ten goals on the demo server a model of your choice reaches.

Run it from the checkout, with any flags of `blackbox agent`:
    python -m benchmarks.agent_goals --base-url http://127.0.0.1:11434/v1 --model qwen3
A goal counts when the saved scenario, replayed by a new player, also passes this file's own check. So a model
gains nothing from a proof that is beside the point. One that cheats with a command such as /give fails.
"""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from benchmarks.harness import BLACKBOX, scratch_folder

_CHEATS = re.compile(r"(?i)command: ['\"]?/?(minecraft:)?(give|grant|setblock|tp|gamemode|summon|effect)\b")
_RULE = "Do not use /give, /grant, /setblock, /tp, /gamemode, /summon or /effect."
_MOST_CYCLES = "60"


def _has(item: str, count: int = 1) -> dict[str, Any]:
    return {"inventory": {"item": item, "count": {"gte": count}}}


GOALS: dict[str, dict[str, Any]] = {
    "Buy a diamond in /shop": _has("diamond"),
    "Buy bread in /shop three times": _has("bread", 3),
    "Buy a gold ingot in /catalog": _has("gold_ingot"),
    "Donate 50 coins with /donate": {"sidebar": "Coins: 450"},
    "用 /礼包 领取每日礼包": _has("bread", 3),
    "Walk to x=8, z=-6": {"player": {"near": {"x": 8, "y": 64, "z": -6, "radius": 2}}},
    "Collect two oak logs": _has("oak_log", 2),
    "Make a crafting table": _has("crafting_table"),
    "Make a stone pickaxe": _has("stone_pickaxe"),
    "Get an iron ingot by smelting": _has("iron_ingot"),
}


def verdict(goal: str, flags: Sequence[str], folder: Path) -> str:
    def blackbox(*arguments: str) -> subprocess.CompletedProcess[str]:
        command = [*BLACKBOX, *arguments, "--server", "demo"]
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")

    saved = folder / "goal.yaml"
    saved.unlink(missing_ok=True)
    own = ["--allow-control", "--save", saved.name, "--max-cycles", _MOST_CYCLES, "--system-prompt", _RULE]
    played = blackbox("agent", goal, *own, *flags)
    if played.returncode not in (0, 1):
        sys.exit(played.stderr)
    if played.returncode:
        return "not reached"
    text = saved.read_text(encoding="utf-8")
    if _CHEATS.search(text):
        return "cheated"
    scenario = yaml.safe_load(text)
    scenario["steps"].append({"expect": GOALS[goal]})
    saved.write_text(yaml.safe_dump(scenario), encoding="utf-8")
    return "claimed only" if blackbox("run", saved.name).returncode else "reached"


def main() -> None:
    reached = 0
    with scratch_folder() as folder:
        for goal in GOALS:
            outcome = verdict(goal, sys.argv[1:], folder)
            reached += outcome == "reached"
            print(f"{outcome:<13} {goal}", flush=True)
    print(f"{reached} of {len(GOALS)} reached")


if __name__ == "__main__":
    main()
