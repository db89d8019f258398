"""Sending chat, reading its history and clicking in it."""

import json

from ...game import rules
from ..replies import Failure, action, success, without_nulls
from ..wire import gson

# From 1.21.5 on, each kind of click has its own name for the value.
VALUE_KEYS = {
    "run_command": "command",
    "suggest_command": "command",
    "open_url": "url",
    "change_page": "page",
}


def send_typed(client, text):
    if text.startswith("/"):
        client.send(rules.command, text[1:])
    else:
        client.send(rules.chat, text)


@action(outside="Not connected to server")
def chat_message(client, params):
    if client.legacy:
        send_typed(client, params.message)
    else:
        client.send(rules.chat, params.message)
    return success("Sent chat message")


@action(outside="Not connected to server")
def chat_command(client, params):
    command = params.command.removeprefix("/")
    if client.legacy and len(command) > 255:
        raise Failure(f"Invalid params: command too long: {len(command) + 1} > 256")
    client.send(rules.command, command)
    return success(f"Sent command: /{command}")


def _component(client, piece):
    newest = client.loader.endswith("1.21.11")
    component = {"text": piece.text, "color": piece.color, "bold": piece.bold or None}
    if piece.click:
        kind, value = piece.click_event
        value_key = VALUE_KEYS.get(kind, "value") if newest else "value"
        component["click_event" if newest else "clickEvent"] = {"action": kind, value_key: value}
    if piece.hover:
        shown = {"text": piece.hover} if client.legacy else piece.hover
        value_key = "value" if newest or client.legacy else "contents"
        component["hover_event" if newest else "hoverEvent"] = {"action": "show_text", value_key: shown}
    return without_nulls(component)


def _raw(client, line):
    parts = [_component(client, piece) for piece in line.pieces]
    bare = len(parts) == 1 and list(parts[0]) == ["text"]
    if client.legacy:
        return gson(parts[0] if bare else {"extra": parts, "text": ""})
    whole = line.plain if bare else parts[0] if len(parts) == 1 else {"text": "", "extra": parts}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


@action(outside=None)
def query_chat_history(client, params):
    lines = [line for line in client.history if line.timestamp >= (params.since or 0)]
    lines = [line for line in lines if (params.filter or "") in line.plain][-params.count :]
    messages = [
        {"timestamp": line.timestamp, "raw": _raw(client, line), "plain": line.plain, "type": line.kind}
        for line in lines
    ]
    return success("Chat history queried", {"messages": messages, "total": len(client.history)})


def _find(client, params):
    if not 0 <= params.index < len(client.history):
        raise Failure(f"Chat entry not found at index {params.index}")
    line = client.history[-1 - params.index]
    for piece in line.pieces:
        if params.match in piece.text:
            return line, piece
    raise Failure(f"Text not found in chat entry: {params.match}")


@action(outside=None)
def query_chat_style(client, params):
    line, piece = _find(client, params)
    data = {"color": piece.color, "bold": piece.bold or None, "matched": params.match}
    if piece.click:
        data["clickEvent"] = dict(zip(("action", "value"), piece.click_event, strict=True))
    if piece.hover:
        extra = {"contentsFormatted": f"{piece.hover}§r"} if client.legacy else {"contentsJson": piece.hover}
        data["hoverEvent"] = {"action": "show_text", "contents": piece.hover} | extra
    return success("Chat style queried", data | {"timestamp": line.timestamp, "type": line.kind})


@action(outside=None)
def click_chat_text(client, params):
    _, piece = _find(client, params)
    if not piece.click:
        raise Failure("Matched text has no click event")
    kind, value = piece.click_event
    runs = params.execute and kind == "run_command" and client.in_world
    copies = params.execute and kind == "copy_to_clipboard" and client.loader.endswith("1.21.11")
    if runs:
        send_typed(client, value)
    if runs or copies:
        message = "Chat click executed"
    else:
        message = "Chat click resolved without execution" if params.execute else "Click event resolved"
    return success(
        message, {"action": kind, "value": value, "matched": params.match, "executed": runs or copies}
    )
