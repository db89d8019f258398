"""The headless client or the server is killed, frozen or talks nonsense; or the server's port is taken."""

import json
import socket
import sys
import threading
from contextlib import suppress

import psutil
import pytest

from blackbox.launch.demo import DemoServer

CONFIG = "server: {address: demo, version: 1.12.2}"
PASSES = "steps: [expect: {menu: closed}]"
CLIENT, SERVER = "client/main.js", "demo/main.js"
# Says that the player is in the world, and ends once the fault is there.
GATE = """
import pathlib, time, uuid
pathlib.Path(uuid.uuid4().hex + ".begun").touch()
while not pathlib.Path("struck").exists():
    time.sleep(0.01)
"""
# From the moment that the file exists, every HTTP reply is noise of the right length.
NOISE = """
const { ServerResponse } = require('node:http')
const end = ServerResponse.prototype.end
ServerResponse.prototype.end = function (text) {
  const isStruck = require('node:fs').existsSync('struck')
  return end.call(this, isStruck ? Buffer.alloc(Buffer.byteLength(text), 0xfe) : text)
}
"""


@pytest.fixture
def play(project, strike, children, reported):
    """Two workers are in the middle of a step when the fault strikes, and a third scenario is queued."""

    def run(fault, check, *flags):
        gate = f"{{run: {json.dumps([sys.executable, '-c', GATE])}, timeout: 2m}}"
        steps = f"timeout: 1s\nsteps: [{gate}, command: /shop, {check}]\nteardown: [command: /balance]"
        project.write("blackbox.yaml", CONFIG)
        project.write("1.yaml", f"cases: {{a: {{}}, b: {{}}}}\n{steps}")
        project.write("2.yaml", PASSES)
        strike(
            lambda: len(list(project.folder.glob("*.begun"))) == 2,
            lambda: (children(), fault(), project.write("struck", "")),
        )
        result = project.blackbox("run", "1.yaml", "2.yaml", "--workers", 2, *flags).expect(3)
        assert reported(result) == ["error", "error", "not_run"], result
        return result

    return run


@pytest.fixture
def program(children):
    def find(script):
        for child in children():
            with suppress(psutil.Error):
                if any(word.replace("\\", "/").endswith(script) for word in child.cmdline()):
                    return child
        raise AssertionError(f"{script} is not running")

    return find


OPENS = "{expect: {menu: open}, timeout: 10m}"
OPENS_SOON = "{expect: {menu: open}, timeout: 200ms}"


def test_the_headless_client_is_killed(play, program):
    play(lambda: program(CLIENT).kill(), OPENS).expect(
        3, "The headless client ended during the run (exit code"
    )


def test_the_headless_client_is_frozen(play, program, monkeypatch):
    def freeze():
        program(CLIENT).suspend()
        monkeypatch.setattr("blackbox.client.endpoint.REPLY_SECONDS", 0.1)

    play(freeze, OPENS).expect(3, "The headless client did not answer")


def test_the_headless_client_talks_nonsense(project, play, monkeypatch):
    monkeypatch.setenv("NODE_OPTIONS", f"--require {json.dumps(str(project.write('noise.cjs', NOISE)))}")
    play(lambda: None, OPENS).expect(3, "The headless client answered", "not a JSON object")


def test_the_server_is_killed(play, program):
    play(lambda: program(SERVER).kill(), OPENS).expect(3, "The demo server ended during the run")


def test_the_server_is_frozen(play, program):
    play(lambda: program(SERVER).suspend(), OPENS_SOON).expect(3, "no sign of life")


class Wire:
    """A relay to the server, which can be made to answer with noise."""

    def __init__(self, port):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.port, self.noise = self._listener.getsockname()[1], None
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", port))
                self._sockets += [near, far]
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink, is_answer):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall((is_answer and self.noise) or data)
            sink.shutdown(socket.SHUT_WR)

    def close(self):
        for one in self._sockets:
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()


@pytest.fixture
def wire(children):
    demo = DemoServer(lambda _: None, "1.12.2")
    try:
        demo.start()
        relay = Wire(demo.wait_ready())
        yield relay
        relay.close()
    finally:
        demo.stop()


def test_the_server_talks_nonsense(play, wire):
    noise = b"\x05\x00\x7e\x01\x02\x03" + b"\xff" * 64  # A packet that does not exist, then no packet at all.
    flags = ("--server", f"127.0.0.1:{wire.port}", "--mc-version", "1.12.2")
    play(lambda: setattr(wire, "noise", noise), OPENS_SOON, *flags).expect(3, "no sign of life")


def test_another_program_has_the_port_of_the_server_to_start(project, children, reported):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        address = f"127.0.0.1:{squatter.getsockname()[1]}"
        start = [sys.executable, "-c", "open('started', 'w')"]
        project.write("blackbox.yaml", json.dumps({"server": {"address": address, "start": start}}))
        result = project.play(PASSES).expect(3, f"{address} is already in use")
    assert reported(result) == ["error"]
    assert not (project.folder / "started").exists()


def test_another_program_has_the_port_of_the_server_to_join(project, children, reported):
    with socket.create_server(("127.0.0.1", 0)) as squatter:

        def serve():
            with suppress(OSError):
                while True:
                    with squatter.accept()[0] as peer:
                        peer.recv(65536)
                        peer.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

        threading.Thread(target=serve, daemon=True).start()
        address = f"127.0.0.1:{squatter.getsockname()[1]}"
        result = project.play(PASSES, flags=["--server", address]).expect(3, address)
    assert reported(result) == ["error"]
