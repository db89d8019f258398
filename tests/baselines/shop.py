"""Scenarios that photograph the test double's shop, and what they leave on disk."""

import json

from tests.project import target_flags

BASELINE = "scenarios/baselines/shop/open.mod.png"


def scenario(*names, top="", slot=11):
    shots = "".join(f"  - screenshot: {{name: '{name}', region: {{slot: {slot}}}}}\n" for name in names)
    return f"{top}\nsettle: 0s\nsteps:\n  - command: /shop\n  - expect: {{menu: {{title: Shop}}}}\n{shots}"


def run(project, mod, *arguments):
    return project.blackbox("run", *target_flags(mod), *arguments)


def baselines(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.glob("**/baselines/**/*.png"))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit_json(file, change):
    document = json.loads(file.read_bytes())
    change(document)
    file.write_text(json.dumps(document))
