"""What the agent itself spends on a cycle, and how large its prompt gets, with a model that answers at once.

Run it from the checkout: python -m benchmarks.agent_cycle
The time runs from one reply of the model to the next request, and takes in one query step on the demo server.
"""

import itertools
import json
import statistics
import subprocess
import time
from typing import Any

from benchmarks.harness import BLACKBOX, report, scratch_folder
from tests.agent.scripted import ScriptedModel, act

CYCLES = 300


def main() -> None:
    asked_at: list[float] = []

    def answer(_request: object) -> Any:
        asked_at.append(time.perf_counter())
        place = {"x": 0, "y": 63, "z": len(asked_at)}  # A new step each time counts as progress.
        return act({"action": "query_block_state", "params": place})

    with scratch_folder() as folder, ScriptedModel() as model:
        model.will(*[answer] * CYCLES)
        command = [*BLACKBOX, "agent", "look around", *model.flags, "--server", "demo", "--allow-control"]
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=False)
    assert len(asked_at) == CYCLES, f"it stopped after {len(asked_at)} cycles"
    gaps = [1000 * (later - earlier) for earlier, later in itertools.pairwise(asked_at)]
    slow = statistics.quantiles(gaps, n=20)[-1]
    figure = f"{statistics.median(gaps):.0f} ms at the median, {slow:.0f} ms at the 95th percentile"
    report("A cycle", figure, "under 100 ms", slow < 100)
    sizes = [len(json.dumps(request)) for request in model.requests]
    figure = f"{sizes[0]:,} characters at first, {sizes[29]:,} in cycle 30, {sizes[-1]:,} in cycle {CYCLES}"
    report("The prompt", figure, "no growth after cycle 30", max(sizes) < 1.05 * sizes[29])


if __name__ == "__main__":
    main()
