"""A pytest plugin that gives tests their markers and chooses which tests run.

A run that names nothing takes the everyday set. `--all` takes every test but the one with a real model
server. A path, `-m`, `-k` or `--last-failed` takes exactly what it names.
The markers are explained in pyproject.toml.
"""

import os

import pytest

EVERYDAY = "smoke or not (node or outside or browser or slow or real_model)"
ALL = "not real_model"

# A test gets a marker from its folder or file, or from a fixture that it uses. A single test that differs
# from the rest of its file carries the marker itself.
MARKED_PATHS = {
    "node": [
        "tests/demo",
        "tests/node",
        "tests/outside",
        "tests/agent/test_benchmark.py",
        "tests/agent/test_fetching.py",
        "tests/faults/test_processes.py",
        "tests/faults/test_signals.py",
        "tests/launch/test_install.py",
        "tests/launch/test_programs.py",
        "tests/skills/test_mining_underground.py",
        "tests/skills/test_building.py",
        "tests/skills/test_obtain.py",
        "tests/skills/test_on_real_ground.py",
        "tests/skills/test_buckets.py",
        "tests/skills/test_sleeping.py",
        "tests/skills/test_on_the_demo_server.py",
    ],
    "outside": ["tests/outside"],
    "browser": ["tests/report/test_page.py"],
    "slow": [
        "tests/agent/test_beside_a_task.py",
        "tests/agent/test_companion.py",
        "tests/agent/test_loop.py",
        "tests/agent/test_mcp.py",
        "tests/agent/test_mcp_tools.py",
        "tests/agent/test_permissions.py",
        "tests/checks/test_blind_spots.py",
        "tests/checks/test_dialects.py",
        "tests/ci_output/test_junit_readers.py",
        "tests/ci_output/test_terminal.py",
        "tests/cli/test_inspect.py",
        "tests/docs/test_real_client_guide.py",
        "tests/double/test_catalogue.py",
        "tests/examples",
        "tests/faults/test_surviving_reports.py",
        "tests/parallel/test_pytest_plugin.py",
        "tests/properties",
        "tests/run/test_time.py",
        "tests/scenario/test_properties.py",
        "tests/servers/test_log_checks.py",
        "tests/servers/test_process.py",
        "tests/servers/test_rcon.py",
        "tests/skills/test_on_the_mod.py",
        "tests/tooling/test_selection.py",
        "tests/ui/test_command.py",
        "tests/verbs/test_mod_variants.py",
        "tests/verbs/test_mod_world.py",
        "tests/visual/test_command.py",
        "tests/visual/test_real_window.py",
    ],
}
MARKED_FIXTURES = {"demo_command": "node", "ui": "node", "open_page": "browser"}
# The tests of a file here share a server, a browser or a run, so the file stays on one xdist worker.
GROUPED_PATHS = ["tests/node", "tests/outside", "tests/report/test_page.py", "tests/ui"]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run all tests, and not only the everyday set.")


def pytest_configure(config):
    option = config.option
    if option.all and not option.markexpr:
        option.markexpr = ALL
    elif is_everyday_run(config):
        option.markexpr = EVERYDAY


def is_everyday_run(config):
    option = config.option
    named = option.file_or_dir or option.keyword or config.getoption("lf", False)
    return option.markexpr == EVERYDAY or not (named or option.markexpr or option.all)


def pytest_itemcollected(item):
    root = item.config.rootpath
    for marker, paths in MARKED_PATHS.items():
        if any(item.path.is_relative_to(root / path) for path in paths):
            item.add_marker(marker)
    for fixture in MARKED_FIXTURES.keys() & getattr(item, "fixturenames", ()):
        item.add_marker(MARKED_FIXTURES[fixture])
    if any(item.path.is_relative_to(root / path) for path in GROUPED_PATHS):
        item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))


@pytest.hookimpl(tryfirst=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """The tests spend much of their time waiting for game ticks, so two can share a core."""
    return min(2 * (os.cpu_count() or 1), 16)


def pytest_terminal_summary(terminalreporter, config):
    if config.option.markexpr == EVERYDAY:
        terminalreporter.section("this was the everyday set")
        terminalreporter.line(
            "Left out: most tests on the headless client and the demo server (-m node), those on other\n"
            "servers (-m outside), those in a browser (-m browser), and slow ones (-m slow).\n"
            "Run them too with: python scripts/dev.py test --all\n"
            "Run the test with a real model server with: python scripts/dev.py test-model"
        )
