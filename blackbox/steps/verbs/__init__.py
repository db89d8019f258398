"""One function for each verb of the schema."""

from collections.abc import Callable

from blackbox.steps.context import StepContext
from blackbox.steps.verbs import assertions, blocks, chat, flow, hands, life_cycle, menus, raw, screenshot

VERBS: dict[str, Callable[[StepContext], None]] = {
    "command": chat.command,
    "say": chat.say,
    "click_chat": chat.click_chat,
    "click": menus.click,
    "hover": menus.hover,
    "close": menus.close,
    "open": menus.open_,
    "input": menus.input_,
    "press": menus.press,
    "type": menus.type_,
    "walk_to": blocks.walk_to,
    "look_at": blocks.look_at,
    "dig": blocks.dig,
    "place": blocks.place,
    "click_block": blocks.click_block,
    "hold": hands.hold,
    "use": hands.use,
    "drop": hands.drop,
    "attack": hands.attack,
    "interact": hands.interact,
    "respawn": life_cycle.respawn,
    "disconnect": life_cycle.disconnect,
    "join": life_cycle.join,
    "restart": life_cycle.restart,
    "console": raw.console,
    "action": raw.action,
    "run": raw.run,
    "expect": assertions.expect,
    "never": assertions.never,
    "screenshot": screenshot.screenshot,
    "include": flow.include,
    "repeat": flow.repeat,
    "together": flow.together,
    "eventually": flow.eventually,
    "wait": flow.wait,
}
