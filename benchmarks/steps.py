"""What a step and a start cost, beside a bare httpx loop and beside Tavern.

Run it from the checkout: python benchmarks/steps.py [PYTHON]
It installs Tavern into a temporary folder, unless PYTHON names an interpreter that has it.
The JDK's server needs `java`, 11 or newer.
"""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import httpx
from harness import BLACKBOX, STAND_INS, cost, medians, report, scratch_folder, stand_in

TAVERN = ("tavern==3.7.1", "pytest==9.0.3")  # This Tavern does not load in pytest 9.2.
STEPS = 500
ROUNDS = 5

STEP = "  - action: query_player_state\n    check: {health: 20}\n"
_TAVERN_STAGE = """\
  - name: query {number}
    request:
      url: {url}/execute
      method: POST
      headers: {{Connection: close}}
      json: {{id: "{number}", action: query_player_state, params: {{}}}}
    response:
      strict: ["json:off"]
      json: {{status: success, data: {{health: 20.0}}}}
"""


def bare_loop(url: str) -> float:
    with httpx.Client(trust_env=False, headers={"Connection": "close"}) as client:
        began = time.perf_counter()
        for number in range(STEPS):
            request = {"id": str(number), "action": "query_player_state", "params": {}}
            assert client.post(f"{url}/execute", json=request).json()["data"]["health"] == 20
        return time.perf_counter() - began


def install_tavern(folder: Path) -> str:
    subprocess.run([sys.executable, "-m", "venv", str(folder)], check=True)
    python = str(folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
    subprocess.run([python, "-m", "pip", "install", "--quiet", *TAVERN], check=True)
    return python


def compare(kind: str, url: str, tavern_python: str, folder: Path) -> None:
    for count in (1, STEPS):
        (folder / f"{count}.yaml").write_text("steps:\n" + STEP * count, encoding="utf-8")
        stages = "".join(_TAVERN_STAGE.format(number=number, url=url) for number in range(count))
        (folder / f"test_{count}.tavern.yaml").write_text(
            f"test_name: queries\nstages:\n{stages}", encoding="utf-8"
        )

    def ours(count: int) -> float:
        return cost([*BLACKBOX, "run", f"{count}.yaml", "--endpoint", url], folder).seconds

    def taverns(count: int) -> float:
        return cost([tavern_python, "-m", "pytest", "-q", f"test_{count}.tavern.yaml"], folder).seconds

    took = medians(
        {
            "bare loop": lambda: bare_loop(url),
            "blackbox, 1": lambda: ours(1),
            "blackbox, 500": lambda: ours(STEPS),
            "Tavern, 1": lambda: taverns(1),
            "Tavern, 500": lambda: taverns(STEPS),
        },
        ROUNDS,
    )
    print(f"\n{kind} server: " + "; ".join(f"{name}: {seconds:.2f} s" for name, seconds in took.items()))
    overhead = (took["blackbox, 500"] - took["blackbox, 1"]) / (STEPS - 1) / (took["bare loop"] / STEPS)
    speed_up = took["Tavern, 500"] / took["blackbox, 500"]
    start = took["blackbox, 1"] / took["Tavern, 1"]
    report("a step against a bare request", f"{overhead:.2f} times", "at most 1.5", overhead <= 1.5)
    report("500 steps against Tavern", f"{speed_up:.1f} times faster", "at least 4", speed_up >= 4)
    report("a one-step run against Tavern's", f"{start:.2f} of its time", "at most 0.5", start <= 0.5)


def main() -> None:
    with scratch_folder() as folder:
        tavern_python = sys.argv[1] if len(sys.argv) > 1 else install_tavern(folder / "tavern")
        for kind, (program, *_) in STAND_INS.items():
            if not shutil.which(program):
                print(f"\n{kind} server: left out, as there is no {program}")
                continue
            with stand_in(kind) as url:
                compare(kind, url, tavern_python, folder)


if __name__ == "__main__":
    main()
