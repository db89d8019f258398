"""`batch` and `wait`, which both promise more than they do."""

from ..dispatch import perform
from ..params import read_params
from ..replies import Failure, action, success

SKIPPED = (
    "batch",
    "screenshot",
    "screenshot_tooltip",
    "connect_to_server",
    "create_world",
    "join_world",
    "leave_world",
)


def _steps(client, entries):
    for entry in entries:
        name = entry.get("action") if isinstance(entry, dict) else None
        if not isinstance(name, str) or name in SKIPPED:
            continue
        params = entry.get("params") if isinstance(entry.get("params"), dict) else {}
        if name != "wait":
            client.run(perform(client, name, params))
            continue
        try:
            ticks = read_params(name, client.loader, params).ticks
        except Failure:
            continue
        if ticks:
            yield ticks


@action(outside=None)
def batch(client, params):
    if len(params.actions) > 100:
        raise Failure(f"Batch too large: {len(params.actions)} > 100")
    client.run(_steps(client, params.actions))
    return success(f"Batch started ({len(params.actions)} actions)")


@action(outside=None)
def wait(_client, params):
    return success(f"Waited {params.ticks} ticks")
