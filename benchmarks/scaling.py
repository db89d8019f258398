"""Whether time and memory grow at most linearly, with the steps of a file and with the number of files.

Run it from the checkout: python benchmarks/scaling.py
"""

from pathlib import Path

from harness import BLACKBOX, Cost, cost, report, scratch_folder, stand_in
from steps import STEP

ROUNDS = 3
_STEPS_IN_EACH_FILE = 3


def run(url: str, folder: Path, files: int, steps: int) -> Cost:
    scenarios = folder / f"{files}x{steps}"
    scenarios.mkdir()
    for number in range(files):
        (scenarios / f"{number}.yaml").write_text("steps:\n" + STEP * steps, encoding="utf-8")
    command = [
        *BLACKBOX,
        "run",
        scenarios.name,
        "--endpoint",
        url,
        "--report-dir",
        f"{scenarios.name}-reports",
    ]
    costs = [cost(command, folder, watch_memory=True) for _ in range(ROUNDS)]
    return sorted(costs, key=lambda one: one.seconds)[ROUNDS // 2]


def compare(what: str, start: Cost, small: Cost, large: Cost) -> None:
    print(
        f"\n{what}: "
        + ", then ".join(f"{c.seconds:.2f} s and {c.megabytes['self']:.0f} MB" for c in (small, large))
    )
    growth = {
        "time": large.seconds / small.seconds,
        "memory": large.megabytes["self"] / small.megabytes["self"],
    }
    for name, factor in growth.items():
        report(name, f"{factor:.1f} times", "at most 10", factor <= 10)
    print(
        "     time without the start: "
        f"{(large.seconds - start.seconds) / (small.seconds - start.seconds):.1f} times"
    )


def main() -> None:
    with scratch_folder() as folder, stand_in("Python") as url:
        start = run(url, folder, 1, 1)
        compare("1,000 to 10,000 steps", start, *(run(url, folder, 1, steps) for steps in (1000, 10_000)))
        compare(
            "100 to 1,000 files",
            start,
            *(run(url, folder, files, _STEPS_IN_EACH_FILE) for files in (100, 1000)),
        )


if __name__ == "__main__":
    main()
