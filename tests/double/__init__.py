"""A test double of the BlackBoxPro mod, faults included, on a small simulated server.

    from tests.double import Item, Mod, Relay, Server, Text

    server = Server()                                # has the demo shop and vanilla-like commands
    server.on_command("kit", lambda player, args: player.give(Item("bread", 16, name="§eLunch")))
    with Mod(server, "forge-1.12.2", game_dir=tmp_path) as mod:
        ...                                          # blackbox run --endpoint mod.url --game-dir tmp_path
        assert mod.player.count("bread") == 16 and len(mod.sent("chat_command")) == 1

Script the server before entering a Mod, which is when its player joins. An exception in a handler is
raised when the last Mod exits. Use modern ids everywhere; 1.12.2 reports the old ones.

Server(tick=0.05, shop=True): handles each packet on its next tick. A small tick speeds up walking,
digging (grass: 18 ticks), eating (32) and `delay`.
    on_command(name, handler(player, args)); later(seconds, fn); after(ticks, fn); broadcast(*parts)
    on(event, handler(e)): e.player, e.cancel(), e.cancelled, and by event
        join, quit, respawn | chat, death: message | click: menu slot item button mode | close: menu
        rename: menu name | sign: position lines | block_click: position block button ("left", "right")
        break, place: position block | use, drop: item | attack, interact: entity (interact also: at)
        packet: action params (books, trades, payloads and the other actions without a rule here)
    players (online, by name); player(name); join(name) adds a bystander; stop(); crash()
    lag = extra ticks a packet takes; spam_kick = True; secure_chat = True (no toast); keep_inventory = True
    behind_proxy = True drops a wrong keep_alive, for which the server itself kicks
    refuse_logins(reason="Server is still starting...", times=None)
    paused = True and step(ticks) drive time by hand; `with server.lock:` makes several changes at once
    world: block(pos), set_block(pos, id), spawn(type, pos, name), entities, signs, containers, time,
        raining, protected (a set of positions that cannot be dug, filled or opened). Grass is at y=63,
        the spawn at (0.5, 64, 0.5), reach is 6 (4 for entities on 1.21.1). Chests, anvils and so on open;
        a placed sign prompts.
    shop: price (the diamond's), charge (taken instead of the price), amount (given), title,
        message (with {item} and {price}), coins[name]
    commands: /shop /balance /me /give /clear /tp /kill /kick /effect /setblock /summon /gamemode /time

Player (mod.player)
    tell("§aplain", Text("[Yes]", "green", click="/yes", hover="Sure?")); click=("open_url", url) too
    action_bar(text, own_packet=False); show_boss_bar(name, percent); add_effect(id, seconds, amplifier)
    show_sidebar(title, lines, team_prefixes=False); team prefixes hide the text from the mod
    open_menu(title, {slot: Item or id}, rows=3, kind="chest", locked=True, on_click=handler) -> Menu
        kinds: chest hopper dispenser furnace anvil crafting_table; menu[slot] = item changes it live;
        locked=False lets items move; open_menu(menu) shares one; close_menu(); edit_sign(pos)
    give(Item or id, count); count(id); clear(); teleport(x, y, z); hurt(n); kill(message); kick(reason)
    switch_server(ticks), as a proxy does; listed = False hides it in the game's tab list, but not the mod's
    inventory[0..40], held, cursor, menu, position, health, food, level, game_mode, dimension, online,
    sneaking, display_name, latency, messages (every line it was told)
Item(id, count=1, name=None, lore=(), enchantments={}, data={}, damage=0)

Mod(server, loader="fabric-1.21.11", name="Steve", game_dir=None, in_world=True, development=False,
    response_timeout=10.0, window=(854, 480), port=0, focused=True, idle=False, **options)
    LOADERS lists the six loaders. `loader` may be one of the twelve VARIANTS, which include `development`.
    options: gui_scale=0, max_fps=120, inactivity_fps_limit="afk", pause_on_lost_focus=True. They are
        written to options.txt in game_dir on entering; after a change, call options.save(game_dir).
        Below 60 frames a second a request waits for the next frame. An idle 1.21.11 draws 10 with "afk".
    url; requests (every body); sent(action) -> their params; call(action, **params) -> reply, unrecorded
    Installed Fabric and 1.12.2 see no boss bars and no hovered slot; Fabric also hides kick reasons and
    has neither keys nor a pointer, and 1.12.2 cannot point at a slot.
    development=True, or a NeoForge loader, has none of these faults.
    After 1.12.2, a drop and an emptied cursor do not show until a click with a stale stateId, the pointer
    moves only with the focus, and a toast follows a join. On 1.21.1 and 1.20.1, close_container keeps the
    menu and set_carried_item the selection. In creative mode open_inventory shows the palette.
    On 1.12.2 a click, and on all loaders a dug or placed block, shows as guessed for up to two ticks.
    sneak_start works only on 1.12.2, and `sneaking` follows only the SHIFT key. leave_world keeps 1.12.2's
    connection open. use_item ignores the block in view on 1.21.1 and 1.20.1. After a login or a respawn,
    1.21.11 loads for client.load_ticks, and the server drops its digs and clicks meanwhile.
    pause() opens the pause menu; lose_focus(); freeze() and thaw(); stop() quits the game
    override(action, reply, times=None): reply is a dict, bytes, DROP or fn(request, run) -> one of them;
        action may be "*" or "/status". Ready-made: garbage(action), huge(action, megabytes),
        drop(action), which runs the action first. restore() ends them all.
    client: screen, join_ticks (how long joining takes), clock_offset (seconds)
    display: size, focused, idle, lag (seconds; a shot shows that long ago, by default 1/60), black,
        corrupt, file_path (to report instead), still (stops the world, the glint and the inventory's figure).
        A screen opens with the pointer in the middle of the window, where it may light up a slot.

Relay(mod, mode="dual"): the plugin's port, with url, requests, sent, override and stop as above.
    test_results = {"jump": "failed"} and test_error = "..." set what run_test reports.

Only after game.survival.install(server) do blocks drop, players pick items up and furnaces smelt.
Not simulated: gravity, Germ screens, separate single-player worlds. Where the
mod's wording of a message is unknown it is made up, so rely on the status there.
"""

from .game.items import Item
from .game.menus import Menu
from .game.server import Server
from .game.text import Text
from .mod.endpoint import LOADERS, VARIANTS, Mod, Variant
from .mod.relay import Relay
from .mod.wire import DROP

__all__ = ["DROP", "LOADERS", "VARIANTS", "Item", "Menu", "Mod", "Relay", "Server", "Text", "Variant"]
