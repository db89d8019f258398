"""The two kinds of reply, and the table of what carries out each action."""

EXECUTORS = {}


class Failure(Exception):
    """Ends an action with status failure and this message."""


def success(message=None, data=None):
    return without_nulls({"status": "success", "message": message, "data": data})


def failure(message):
    return {"status": "failure", "message": message}


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [without_nulls(inner) for inner in value] if isinstance(value, list) else value


def action(*aliases, outside="Player not available"):
    """Register `executor(client, params)` under its name. `outside` is its failure outside a world, if any.

    An executor returns its reply. One that takes time is a generator, and yields ticks to wait.
    """

    def register(executor):
        for name in (executor.__name__, *aliases):
            EXECUTORS[name] = (executor, outside)
        return executor

    return register
