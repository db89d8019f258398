"""Commands, chat lines, and clicks in chat."""

from typing import NamedTuple

from blackbox.errors import StepFailed
from blackbox.game.components import Link, links
from blackbox.game.feed import Feed
from blackbox.steps.context import StepContext, Unmet
from blackbox.text import plain, quoted

# The mod's answers when it found nothing to click at the position, and so did nothing.
_NOTHING_CLICKED = ("Chat entry not found", "Text not found in chat entry", "Matched text has no click event")


def command(step: StepContext) -> None:
    typed = step.value.strip()
    step.seat.ensure_well()
    # The mod removes exactly one slash, so //wand arrives as it was typed.
    step.act("chat_command", {"command": typed if typed.startswith("/") else f"/{typed}"})


def say(step: StepContext) -> None:
    step.seat.ensure_well()
    step.act("chat_message", {"message": step.value.strip()})


class _Clickable(NamedTuple):
    line: int
    link: Link


def click_chat(step: StepContext) -> None:
    feed = step.seat.chat
    assert feed, "the session listens to chat when a scenario clicks in it"
    step.keep_pace("commands")

    def click() -> None:
        found = _newest_clickable(feed, plain(step.value))
        if found.link.action != "run_command":
            raise StepFailed(
                "A click on this text runs no command",
                seen=f"{found.link.action} {quoted(found.link.value)}",
                hint="To check such a link, use `action: query_chat_style`.",
            )
        step.begin_acting()
        # The mod counts entries from the newest, so every line that arrives meanwhile shifts the target.
        feed.poll()
        params = {"match": found.link.text, "index": len(feed.lines) - 1 - found.line}
        reply = step.try_to_act("click_chat_text", params)
        if reply.message.startswith(_NOTHING_CLICKED):
            raise Unmet("The client found nothing to click on that line", seen=reply.message)
        if not reply.succeeded:
            raise step.player.refusal("click_chat_text", reply)
        if reply.data.get("value") != found.link.value or reply.data.get("executed") is not True:
            raise StepFailed(
                "The client did not run the command behind that text",
                expected=f"{quoted(found.link.value)}, executed",
                seen=f"{quoted(str(reply.data.get('value')))}, "
                f"{'' if reply.data.get('executed') else 'not '}executed",
                hint="The mod clicks by position in the history: a line that arrived just then shifted it.",
            )
        feed.clicked.add(found.line)

    step.wait_for(click, settled=False)


def _newest_clickable(feed: Feed, text: str) -> _Clickable:
    feed.poll()
    lines = feed.since(feed.joined, "chat")
    offered: list[str] = []
    for index in reversed(lines):
        found = links(lines[index])
        offered += [
            quoted(plain(link.text)) + " (clicked already)" * (index in feed.clicked) for link in found
        ]
        fitting = sorted(
            (link for link in found if text in plain(link.text)), key=lambda link: plain(link.text) != text
        )
        if fitting and index not in feed.clicked:
            return _Clickable(index, fitting[0])
    raise Unmet(
        "No chat line has this clickable text",
        expected=quoted(text),
        seen="\n".join(offered[:10]) or "no clickable text in this scenario's chat",
    )
