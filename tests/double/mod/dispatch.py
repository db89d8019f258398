"""From an action's name and raw parameters to its executor and reply."""

import inspect

from .params import CATALOGUE, read_params
from .replies import EXECUTORS, Failure, failure


def perform(client, name, given):
    """A generator that yields ticks to wait and returns the reply."""
    entry = CATALOGUE.get(name)
    if entry is None or client.loader not in entry["clients"]:
        return failure(f"Unknown action: {name}")
    if given is None:
        return failure("Exception: Parameter specified as non-null is null: parameter params")
    if client.loader in entry.get("always_fails_on", ()):
        return failure(f"{name} is not supported in 1.21.1 runtime")
    executor, outside = EXECUTORS[name]
    try:
        params = read_params(name, client.loader, given)
        if outside and not client.in_world:
            return failure(outside)
        reply = executor(client, params)
        return (yield from reply) if inspect.isgenerator(reply) else reply
    except Failure as refusal:
        return failure(str(refusal))
