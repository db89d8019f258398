"""The steps of iron_age.yaml or nether.yaml, from random places on the surface of saved worlds.

A seed gives a world and a place in it. Each try has a private copy of the world, and takes real minutes.
"""

import argparse
import json
import math
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from harness import BLACKBOX, HERE, report, scratch_folder


class Route(NamedTuple):
    title: str
    scenario: str
    most_seconds: float
    passes_in_ten: int  # The target.


ROUTES = {
    "iron": Route("From nothing to iron in under 8 minutes", "demo/iron_age.yaml", 8 * 60, 8),
    "nether": Route("From nothing to a diamond and the Nether", "_survival/nether.yaml", math.inf, 1),
}


class Try(NamedTuple):
    seed: int
    place: list[int]
    seconds: float
    failure: str


def surface_places(world: Path, seeds: list[int], spread: int, version: str) -> list[list[int]]:
    columns = [random.Random(seed).choices(range(-spread, spread + 1), k=2) for seed in seeds]
    command = ["node", str(HERE / "surface.js"), str(world), json.dumps(columns), version]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def scenario(route: Route, seed: int, place: list[int]) -> dict[str, Any]:
    x, y, z = place
    setup = [
        {"command": "/sandbox"},
        {"expect": {"chat": "You are in a new sandbox."}},
        {"command": f"/tp {x + 0.5} {y} {z + 0.5}"},
        {"expect": {"player": {"near": {"x": x, "y": y, "z": z, "radius": 3}}}, "timeout": "60s"},
    ]
    steps = yaml.safe_load((HERE.parent / "scenarios" / route.scenario).read_text(encoding="utf-8"))["steps"]
    return {"name": str(seed), "setup": setup, "steps": steps}


def play(world: Path, seeds: list[int], folder: Path, options: argparse.Namespace) -> list[Try]:
    """Play the tries of one world on one server."""
    folder.mkdir(parents=True)
    places = dict(zip(seeds, surface_places(world, seeds, options.spread, options.mc_version), strict=True))
    for seed, place in places.items():
        text = yaml.safe_dump(scenario(ROUTES[options.route], seed, place))
        (folder / f"try_{seed}.yaml").write_text(text, encoding="utf-8")
    server = {"address": "demo", "version": options.mc_version, "world": str(world)}
    (folder / "blackbox.yaml").write_text(yaml.safe_dump({"server": server}), encoding="utf-8")
    files = [f"try_{seed}.yaml" for seed in seeds]
    command = [*BLACKBOX, "run", *files, "--workers", str(options.at_once), "--trace", "off"]
    with (folder / "output.txt").open("wb") as output:
        process = subprocess.run(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT, check=False)
    if process.returncode > 1:
        sys.exit((folder / "output.txt").read_text(encoding="utf-8"))
    results = json.loads((folder / "reports/results.json").read_text(encoding="utf-8"))
    return [outcome(each, places[int(each["name"])]) for each in results["scenarios"]]


def outcome(result: dict[str, Any], place: list[int]) -> Try:
    [attempt] = result["attempts"]
    causes = [f"{each['diagnostic']['title']} {each['diagnostic']['seen']}" for each in attempt["failures"]]
    failure = "" if result["outcome"] == "passed" else "; ".join(causes) or result["outcome"]
    return Try(int(result["name"]), place, attempt["seconds"], failure)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--worlds", type=Path, required=True, help="a folder of saved worlds")
    parser.add_argument("--route", choices=ROUTES, default="iron")
    parser.add_argument("--tries", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--at-once", type=int, default=5, help="how many tries run at a time in each world")
    parser.add_argument("--spread", type=int, default=100, help="how far from 0, 0 a place may be")
    parser.add_argument("--mc-version", default="1.12.2")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the scenarios and reports")
    options = parser.parse_args()
    worlds = sorted(region.parent.resolve() for region in options.worlds.glob("*/region"))[: options.tries]
    if not worlds:
        parser.error(f"{options.worlds} holds no world, which is a folder with region/ in it")
    seeds = list(range(options.first_seed, options.first_seed + options.tries))
    route, succeeded = ROUTES[options.route], 0
    with scratch_folder() as scratch, ThreadPoolExecutor(len(worlds)) as pool:
        folder = options.keep or scratch
        batches = {
            world.name: pool.submit(play, world, seeds[index :: len(worlds)], folder / world.name, options)
            for index, world in enumerate(worlds)
        }
        for name, batch in batches.items():
            for one in batch.result():
                verdict = one.failure or ("passed" if one.seconds < route.most_seconds else "too slow")
                print(f"seed {one.seed}, {name} at {one.place}: {one.seconds:.0f} s, {verdict}", flush=True)
                succeeded += verdict == "passed"
    met = succeeded >= route.passes_in_ten * len(seeds) / 10
    report(route.title, f"{succeeded} of {len(seeds)}", f"{route.passes_in_ten} of 10", met)


if __name__ == "__main__":
    main()
