"""How blackbox talks to the mod, and what it does when the mod does not talk back."""

import json
import socket
import threading
import xml.etree.ElementTree as ET

import pytest

from tests.double import Mod, Relay
from tests.project import unused_port

BALANCE = """
    steps:
      - command: /balance
      - expect: {chat: {contains: "500"}}
"""


def test_no_client_is_exit_3_with_the_address_and_reports(project):
    url = f"http://127.0.0.1:{unused_port()}"
    project.write("a.yaml", BALANCE)
    project.write("b.yaml", BALANCE)
    result = project.blackbox("run", ".", "--endpoint", url).expect(
        3, f"No client answers at {url}", "BlackBoxPro mod"
    )
    assert result.outcomes == ["error", "not_run"]
    assert ET.parse(project.folder / "reports/junit.xml").find("testsuite/testcase/error") is not None
    assert (project.folder / "reports/index.html").exists()


def test_a_listener_that_never_answers_is_exit_3(project):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        flags = ["--endpoint", f"127.0.0.1:{silent.getsockname()[1]}"]
        project.play(BALANCE, flags=flags).expect(3, "did not answer /status")


def test_a_client_at_the_main_menu_is_not_ready(project, server):
    with Mod(server, "fabric-1.21.1", in_world=False) as mod:
        project.play(BALANCE, mod).expect(3, "is not in a world", "--server")
        assert not mod.sent("chat_command")


def test_a_client_at_the_main_menu_is_connected_to_a_known_server(project, server):
    with Mod(server, "forge-1.12.2", in_world=False) as mod:
        project.play(BALANCE, mod, flags=["--server", "localhost:25599"]).expect(0)
        assert mod.sent("connect_to_server") == [{"ip": "localhost", "port": 25599}]


def test_a_proxy_in_the_environment_is_not_used(project, mod):
    project.write("test.yaml", BALANCE)
    proxy = f"http://127.0.0.1:{unused_port()}"
    env = {**dict.fromkeys(("HTTP_PROXY", "http_proxy", "ALL_PROXY"), proxy), "NO_PROXY": "", "no_proxy": ""}
    project.finish(project.start("run", "test.yaml", "--endpoint", mod.url, env=env)).expect(0)


def test_localhost_goes_straight_to_ipv4_with_a_connection_for_each_request(project, mod, monkeypatch):
    hosts, connect = [], socket.create_connection
    monkeypatch.setattr(
        socket, "create_connection", lambda to, *a, **k: hosts.append(to[0]) or connect(to, *a, **k)
    )
    project.play(
        BALANCE, flags=["--endpoint", mod.url.replace("127.0.0.1", "localhost") + "/execute"]
    ).expect(0)
    assert set(hosts) == {"127.0.0.1"}
    assert len(hosts) == len(mod.requests) + 1  # And one for /status.


def test_plain_http_loads_no_certificates_and_https_verifies_them():
    import ssl

    from blackbox.client.endpoint import _transport

    assert _transport(False)._pool._ssl_context.get_ca_certs() == []
    assert _transport(True)._pool._ssl_context.verify_mode is ssl.CERT_REQUIRED


def test_a_slow_reply_is_waited_for_as_long_as_the_step_allows(project, mod, monkeypatch):
    monkeypatch.setattr("blackbox.client.endpoint.REPLY_SECONDS", 1.0)
    mod.override("swing_arm", lambda request, run: (threading.Event().wait(1.5), run())[1])
    project.play("steps: [{action: swing_arm, timeout: 8s}]", mod).expect(0)
    assert len(mod.sent("swing_arm")) == 1


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda mod: mod.drop("chat_command"), "dropped the connection during chat_command"),
        (lambda mod: mod.garbage("chat_command"), "not a JSON object"),
        (lambda mod: mod.huge("chat_command", 9), "limit of 8 MiB"),
        (lambda mod: mod.override("chat_command", b"[" * 100_000), "not a JSON object"),
        (lambda mod: mod.override("chat_command", b'{"ok": true}'), "not a BlackBoxPro reply"),
        (lambda mod: mod.override("chat_command", b'{"id": "x", "status": "success"}'), "another request"),
        (
            lambda mod: mod.override(
                "chat_command", {"status": "failure", "message": "Timeout after 10000ms"}
            ),
            "was not sent again",
        ),
    ],
)
def test_a_broken_reply_is_exit_3_and_the_action_is_not_sent_again(project, mod, fault, message):
    fault(mod)
    result = project.play(BALANCE, mod, flags=["--retries", "2"]).expect(3, message, "test.yaml:2")
    assert result.outcomes == ["error"]
    assert len(mod.sent("chat_command")) == 1


def test_a_reply_of_an_unknown_shape_is_exit_3(project, mod):
    mod.override("query_scoreboard", {"status": "success", "data": {"sidebar": 7}})
    project.play("steps: [{never: {sidebar: x}}]", mod).expect(3, "query_scoreboard in a shape")


def test_http_200_with_failure_fails_the_step(project, mod):
    mod.override("chat_command", {"status": "failure", "message": "Exception: boom"})
    project.play(BALANCE, mod).expect(1, "refused chat_command", "Exception: boom")


def test_a_relay_without_its_client_is_exit_3(project, mod):
    with Relay(mod) as relay:
        mod.stop()
        project.play(BALANCE, relay).expect(3, "relay", "cannot reach the game client")


def test_chinese_and_symbols_arrive_unchanged(project, mod):
    text = "商店 <a> & \"b\" = 'c' ⚔"
    scenario = json.dumps({"steps": [{"say": text}, {"expect": {"chat": f"<Steve> {text}"}}]})
    project.play(scenario, mod).expect(0)
    assert mod.sent("chat_message") == [{"message": text}]
