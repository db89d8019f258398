"""Scenarios that several tests play, and the JUnit file that they leave."""

from xml.etree import ElementTree

PASSES = "steps: [expect: {menu: closed}]"
FAILS = "timeout: 0s\nsteps:\n  - expect: {menu: open}\n"


def hearing(server, *lines):
    """A scenario that fails after the server has said these lines."""

    def talk(player, args):
        for line in (*lines, "done"):
            player.tell(line)

    server.on_command("talk", talk)
    return "steps:\n  - command: /talk\n  - expect: {chat: done}\n  - {expect: {menu: open}, timeout: 0s}\n"


def flaky(server):
    """A scenario that fails its first attempt only."""
    titles = iter(["Wrong", "Right"])
    server.on_command("try", lambda player, args: player.open_menu(next(titles), {}))
    return """
        steps:
          - command: /try
          - expect: {menu: open}
          - {expect: {menu: {title: Right}}, timeout: 0s}
    """


def junit(project):
    return ElementTree.parse(project.folder / "reports/junit.xml").getroot()
