"""Whether the shipped examples flake: each is played again and again while every core is kept busy.

Run it from the checkout: python benchmarks/flakes.py [REPEATS [WORKERS]]
"""

import json
import os
import subprocess
import sys
import time
from collections import Counter

from harness import BLACKBOX, HERE, report, scratch_folder

# It ends with its input, so it cannot outlive the benchmark.
_BUSY = (
    "import os, sys, threading\nthreading.Thread(target=lambda: (sys.stdin.read(), "
    "os._exit(0))).start()\nwhile True: pass"
)


def main(repeats: str = "200", workers: str = "12") -> None:
    load = [
        subprocess.Popen([sys.executable, "-c", _BUSY], stdin=subprocess.PIPE)
        for _ in range(os.cpu_count() or 1)
    ]
    began = time.monotonic()
    try:
        with scratch_folder() as folder:
            command = [
                *BLACKBOX,
                "run",
                str(HERE.parent / "scenarios"),
                "--repeat",
                repeats,
                "--workers",
                workers,
            ]
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=False)
            scenarios = json.loads((folder / "reports/results.json").read_bytes())["scenarios"]
    finally:
        for process in load:
            process.communicate()
    played = [scenario for scenario in scenarios if scenario["outcome"] != "skipped"]
    failed = [scenario for scenario in played if scenario["outcome"] != "passed"]
    reasons = Counter(
        f"{scenario['file']}: {failure['diagnostic']['title']}; seen: {failure['diagnostic']['seen'][:200]}"
        for scenario in failed
        for attempt in scenario["attempts"]
        for failure in attempt["failures"][:1]
    )
    for reason, count in reasons.most_common(20):
        print(f"{count} x {reason}")
    figure = f"{len(failed)} of {len(played)} did not pass, in {time.monotonic() - began:.0f} s"
    report(f"{repeats} repeats under load", figure, "none", not failed)


if __name__ == "__main__":
    main(*sys.argv[1:])
