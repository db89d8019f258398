"""Playing cases on islands of a saved world. Each case starts at ~0 ~0 ~0 of its own island."""

from itertools import product

import yaml

from tests.demo.saved_worlds import ground, write_world

# Each case has an island of its own. Its player starts at ~0 ~0 ~0, and the terrain counts from there too.
HEIGHT, APART = 64, 48


def box(block, x, y, z):
    """Each of x, y and z is a number, or the first and the last one."""
    spans = (range(at[0], at[1] + 1) if isinstance(at, tuple) else [at] for at in (x, y, z))
    return dict.fromkeys(product(*spans), block)


def at(x, y, z, **more):
    return {"x": f"~{x}", **({} if y is None else {"y": f"~{y}"}), "z": f"~{z}", **more}


def give(*stacks):
    """Give the items, and wait for them."""
    given = [{"command": f"/give @s {stack}"} for stack in stacks]
    return [*given, {"expect": {"inventory": {"item": stacks[-1].split()[0]}}}]


def has(item, count):
    return {"expect": {"inventory": {"item": item, "count": count}}}


TOOLS = give("diamond_pickaxe")
UNHURT = {"expect": {"player": {"health": 20}}, "timeout": "0s"}
ISLAND = box("stone", (-4, 8), (-7, -1), (-3, 3))


def wrong_verdicts(project, version, cases):
    """A case is its terrain, its steps, and what the failure of the last step says if it must fail."""
    blocks = ground(0, -APART)
    for index, (name, (terrain, steps, _)) in enumerate(cases.items()):
        south = index * 2 * APART
        blocks |= {(x, HEIGHT + y, south + z): block for (x, y, z), block in (ISLAND | terrain).items()}
        bottom = {"x": 0, "y": HEIGHT - 7, "z": south, "id": "stone"}
        setup = [
            {"command": "/sandbox"},
            {"expect": {"chat": "You are in a new sandbox."}},
            {"command": f"/tp 0.5 {HEIGHT} {south + 0.5}"},
            {"expect": {"block": bottom, "player": {"z": south + 0.5}}},
        ]
        project.write(f"scenarios/{name}.yaml", yaml.safe_dump({"setup": setup, "steps": steps}))
    spawn = {"SpawnX": 0, "SpawnY": 71, "SpawnZ": -APART}
    write_world(project.folder / "world", blocks, "1.12.2", level=spawn)
    server = {"address": "demo", "version": version, "world": "world"}
    project.write("blackbox.yaml", yaml.safe_dump({"server": server}))
    result = project.blackbox("run", "scenarios", "--workers", 12)
    assert len(result.scenarios) == len(cases)
    wrong = []
    for scenario in result.scenarios:
        [attempt], complaint = scenario["attempts"], cases[scenario["name"]][2]
        *earlier, last = (step["outcome"] for step in attempt["steps"])
        is_as_expected = set(earlier) <= {"passed"} and last == ("failed" if complaint else "passed")
        if not is_as_expected or (complaint or "") not in str(attempt["failures"]):
            wrong.append(f"{scenario['name']}: {attempt['failures']}")
    return "\n".join(wrong)
