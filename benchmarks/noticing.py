"""How soon a waiting check notices its condition, and how often it asks meanwhile.

Run it from the checkout: python benchmarks/noticing.py
The time runs from the change on the test double of the mod until the next step's request arrives there.
"""

import bisect
import json
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from harness import BLACKBOX, HERE, cost, report, scratch_folder

sys.path.insert(0, str(HERE.parent))

from tests.double import Mod, Server

SAMPLES = 40
# Each check, and what makes it hold for the nth time.
CHECKS: dict[str, tuple[Callable[[int], object], Callable[[Any, int], object]]] = {
    "chat": (lambda n: f"Paid {n}", lambda player, n: player.tell(f"Paid {n}")),
    "menu": (lambda n: {"title": f"Page {n}"}, lambda player, n: player.open_menu(f"Page {n}", {})),
    "inventory": (lambda n: {"item": "stone", "count": n}, lambda player, n: player.give("stone")),
    "sidebar": (lambda n: f"Coins: {n}", lambda player, n: player.show_sidebar("Shop", [f"Coins: {n}"])),
    "player": (lambda n: {"level": n}, lambda player, n: setattr(player, "level", n)),
}


def measure(check: str) -> None:
    spec, bring_about = CHECKS[check]
    server, chance = Server(tick=0.005), random.Random(check)
    changes: list[float] = []
    arrivals: dict[str, list[float]] = defaultdict(list)

    def change(player: Any) -> None:
        bring_about(player, len(changes) + 1)
        changes.append(time.perf_counter())

    def arrive(request: dict[str, Any], run: Callable[[], object]) -> object:
        arrivals[request.get("action", "/status")].append(time.perf_counter())
        return run()

    # The last waits are long, so that a whole second of asking can be counted.
    waits = iter([*(chance.uniform(0.2, 0.4) for _ in range(SAMPLES - 2)), 2, 2])
    server.on_command("arm", lambda player, _: server.later(next(waits), lambda: change(player)))
    steps: list[object] = [{"command": "/shop"}]  # With a menu open, a look at the inventory costs the most.
    for n in range(1, SAMPLES + 1):
        steps += [{"command": "/arm"}, {"expect": {check: spec(n)}}, {"action": "query_boss_bar"}]
    with scratch_folder() as folder, Mod(server, "neoforge-1.21.11") as mod:
        mod.override("*", arrive)
        (folder / "test.json").write_text(json.dumps({"steps": steps}), encoding="utf-8")
        cost([*BLACKBOX, "run", "test.json", "--endpoint", mod.url], folder)

    delays = [noticed - changed for changed, noticed in zip(changes, arrivals["query_boss_bar"], strict=True)]
    slow = statistics.quantiles(delays, n=20)[-1] * 1000
    rate = max(
        bisect.bisect_left(times, at + 1) - n for times in arrivals.values() for n, at in enumerate(times)
    )
    figure = f"{slow:.0f} ms at the 95th percentile, {rate} requests in the busiest second of any query"
    report(check, figure, "50 ms and 50 requests", slow <= 50 and rate <= 50)


if __name__ == "__main__":
    for name in CHECKS:
        measure(name)
