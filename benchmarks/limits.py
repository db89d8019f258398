"""How long blackbox takes to refuse input past each stated limit, and how much memory it needs for that.

Run it from the checkout: python benchmarks/limits.py
Each row is one process of the real command, its start included. The first row is a valid file, for scale.
"""

import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path

SECONDS, MEGABYTES = 2, 300
Files = dict[str, str]

_COMMAND_WITH_PEAK = """
import atexit, sys, time
def report():
    if sys.platform == "win32":
        import psutil
        peak = psutil.Process().memory_info().peak_wset
    else:
        import resource
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"\\n{time.process_time()} {peak}")
atexit.register(report)
from blackbox.cli import main
main()
"""


def _scenario(*steps: object, **top: object) -> Files:
    return {"test.yaml": json.dumps({**top, "steps": steps}, indent=1)}


def _pattern(pattern: str) -> Files:
    return _scenario({"expect": {"chat": {"matches": pattern}}})


def _includes(depth: int, steps_around: Callable[[dict[str, object]], list[object]], **top: object) -> Files:
    names = ["test.yaml", *(f"_{level}.yaml" for level in range(depth))]
    files = {
        name: json.dumps({"steps": steps_around({"include": inner}), **(top if name == names[0] else {})})
        for name, inner in pairwise(names)
    }
    return {**files, names[-1]: "steps: [say: hello]"}


def _nested(step: object) -> list[object]:
    for _ in range(22):
        step = {"eventually": [step]}
    return [step]


def _multiplied(spell: Callable[[str], object]) -> Files:
    variables = {"v0": "ha", **{f"v{n}": spell(f"${{v{n - 1}}}") for n in range(1, 9)}}
    return _scenario(*[{"say": "${v8}"}] * 200, vars=variables)


def _alias_bomb() -> Files:
    lines = [f"  v{n}: &v{n} [{', '.join([f'*v{n - 1}'] * 9)}]" for n in range(1, 12)]
    return {"test.yaml": "\n".join(["vars:", "  v0: &v0 ha", *lines, "steps: [say: hello]"])}


# The files past each limit, and words of the refusal. The tests assert on the same inputs.
OVERSIZED: dict[str, tuple[Callable[[], Files], str]] = {
    "file size": (lambda: {"test.yaml": "# padding\n" * 300_000}, "limit of 2 MiB"),
    "nesting": (lambda: {"test.yaml": "steps: " + "[" * 1_000_000}, "limit of 50 levels"),
    "values": (lambda: {"test.yaml": "steps:\n" + "- a\n" * 400_000}, "limit of 200,000 values"),
    "alias bomb": (_alias_bomb, "limit of 200,000 values"),
    "include depth": (lambda: _includes(11, lambda step: [step]), "limit of 10"),
    "include bomb": (lambda: _includes(9, lambda step: [step] * 50), "limit of 100,000 steps"),
    "nesting through includes": (lambda: _includes(10, _nested), "limit of 50 levels"),
    "variable bomb, text": (lambda: _multiplied(lambda inner: inner * 20), "limit of 1,000,000 characters"),
    "variable bomb, lists": (
        lambda: _multiplied(lambda inner: [inner] * 20),
        "limit of 1,000,000 characters",
    ),
    "variable bomb, with": (
        lambda: _includes(9, lambda step: [{**step, "with": {"v": ["${v}"] * 30}}], vars={"v": "ha"}),
        "limit of 1,000,000 characters",
    ),
    "variable chain": (
        lambda: _scenario({"say": "${v0}"}, vars={f"v{n}": f"${{v{n + 1}}}" for n in range(900)}),
        "limit of 10",
    ),
    "variables": (
        lambda: _scenario({"say": "a"}, vars={f"v{n}": n for n in range(1001)}),
        "at most 1,000 entries",
    ),
    "cases": (
        lambda: _scenario({"say": "a"}, cases={f"c{n}": {} for n in range(1001)}),
        "at most 1,000 entries",
    ),
    "repeat": (lambda: _scenario({"repeat": 10**9, "steps": [{"say": "a"}]}), "at most 10,000"),
    "repeat in repeat": (
        lambda: _scenario({"repeat": 10_000, "steps": [{"repeat": 10_000, "steps": [{"say": "a"}]}]}),
        "limit of 100,000 steps",
    ),
    "repeat by variable, in cases": (
        lambda: _scenario(
            {"repeat": "${n}", "steps": [{"say": "a"}]}, cases={f"c{n}": {"n": 10_000} for n in range(1000)}
        ),
        "limit of 100,000 steps",
    ),
    "together": (lambda: _scenario({"together": [{"say": "a"}] * 101}), "limit of 100 steps"),
    "pattern size": (lambda: _pattern("a" * 1_000_000), "limit of 1000 characters"),
    "pattern counts": (lambda: _pattern("((a{1000}){1000}){1000}"), "limit of 10,000"),
    "pattern loops": (lambda: _pattern("(" * 40 + "a" + ")+" * 40), "limit of 10,000"),
    "pattern counts in comments": (lambda: _pattern("(a{5000}(?#()){5000}"), "cannot use '(?#'"),
    "pattern recursion": (lambda: _pattern("(?R)"), "cannot use '(?R'"),
    "errors": (lambda: {"test.yaml": "steps:\n" + "- clik: 1\n" * 20_000}, "100 errors"),
}


class _EndlessReply(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        with suppress(OSError):
            while True:
                self.wfile.write(b" " * 2**16)

    do_POST = do_GET

    def log_message(self, *_: object) -> None:
        pass


def _rows() -> Iterator[tuple[str, Files, list[str], str]]:
    from tests.double import Mod, Server

    valid = _scenario({"expect": {"menu": "closed"}})
    yield "(a valid file)", valid, ["validate"], "is valid"
    for name, (files, words) in OVERSIZED.items():
        yield name, files(), ["validate"], words
    with ThreadingHTTPServer(("127.0.0.1", 0), _EndlessReply) as endless:
        threading.Thread(target=endless.serve_forever, daemon=True).start()
        yield "reply size", valid, ["run", "--endpoint", f"127.0.0.1:{endless.server_port}"], "limit of 8 MiB"
        endless.shutdown()
    with Mod(Server(), "neoforge-1.21.11") as mod:
        program = [sys.executable, "-c", "print('a' * 80 + '!')"]
        slow = _scenario({"run": program, "check": {"stdout": {"matches": "^(a|aa)+$"}}})
        yield "pattern time", slow, ["run", "--endpoint", mod.url], "limit of 0.5s"


def main() -> int:
    print(f"{'Limit':<30}{'Seconds':>8}{'CPU':>7}{'Peak MB':>9}")
    misses = 0
    for name, files, arguments, words in _rows():
        with tempfile.TemporaryDirectory() as folder:
            for file, text in files.items():
                Path(folder, file).write_text(text, encoding="utf-8")
            command = [sys.executable, "-c", _COMMAND_WITH_PEAK, *arguments, "test.yaml"]
            start = time.perf_counter()
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=60, check=False)
            seconds = time.perf_counter() - start
        cpu, peak = map(float, done.stdout.split()[-2:])
        megabytes = peak / 1e6
        verdict = "" if seconds < SECONDS and megabytes < MEGABYTES else "over budget"
        verdict = verdict if words.encode() in done.stdout + done.stderr else "wrong outcome"
        misses += bool(verdict)
        print(f"{name:<30}{seconds:>8.2f}{cpu:>7.2f}{megabytes:>9.0f}  {verdict}".rstrip(), flush=True)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent.parent))  # For the test double.
    sys.exit(main())
