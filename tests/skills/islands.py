"""Playing cases on islands of a saved world. Each case starts at ~0 ~0 ~0 of its own island."""

import yaml

from tests.demo.saved_worlds import ground, write_world
from tests.skills.test_on_real_ground import APART, HEIGHT, ISLAND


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
