"""Stand-ins, on the test double, for the plugins that scenarios/workflows assumes.

Each is correct unless `faults` names one of its bugs.
"""

import sqlite3
from contextlib import closing

from tests.double import Item, Menu, Text

MELON = (22, 64, 20)


def install(server, database, faults=()):
    economy(server, database, faults)
    for plugin in (
        shop_bugs,
        maintenance,
        chinese_shop,
        npcs,
        item_library,
        farm,
        market,
        proxy,
        arena,
        chat,
    ):
        plugin(server, faults)


def economy(server, database, faults):
    def execute(statement, *values):
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute(statement, values)

    def save(player):
        execute("REPLACE INTO balances VALUES (?, ?)", player.name, server.shop.coins[player.name])

    def eco(_player, args):
        _, name, coins = args
        server.shop.coins[name] = int(coins)
        save(server.player(name))
        server.shop.show_sidebar(server.player(name))

    execute("CREATE TABLE balances (player TEXT PRIMARY KEY, coins INTEGER)")
    server.on_command("eco", eco)
    if "purchase is not saved" not in faults:
        server.on("click", lambda event: server.after(5, lambda: save(event.player)))


def shop_bugs(server, faults):
    def on_click(event):
        if "purchase is confirmed twice" in faults:
            event.player.tell("You bought 1 diamond for 100 coins.")
        if "shift click is not cancelled" in faults and event.mode == 1:
            event.cancelled = False

    server.on("click", on_click)
    if "wrong price in the tooltip" in faults:
        server.shop.price, server.shop.charge = 90, 100
    if "purchase is free" in faults:
        server.shop.charge = 0
    if "welcome is sent twice" in faults:
        server.on("join", lambda event: event.player.tell("Welcome!"))


def maintenance(server, faults):
    def switch(player, args):
        refuses = args == ["on"] and "maintenance lets players in" not in faults
        server.refuse_logins("§cDown for maintenance", times=None if refuses else 0)
        player.tell(f"Maintenance is {args[0]}.")

    server.on_command("maintenance", switch)


def chinese_shop(server, faults):
    title = "§6⚔ 装备商店 1/1"
    if "title is garbled" in faults:
        title = title.encode("ascii", "replace").decode()

    def ask(event):
        event.player.close_menu()
        event.player.tell("购买面包？", Text("[确认]", "green", click="/确认"))

    def confirm(player, _args):
        player.give("bread")
        player.tell("§a购买成功！")

    bread = Item("bread", name="§e面包", lore="§7价格：10 金币")
    server.on_command("商店", lambda player, _args: player.open_menu(title, {13: bread}, on_click=ask))
    server.on_command("确认", confirm)


def npcs(server, faults):
    by_name = {}

    def npc(player, args):
        verb, name = args
        if verb == "create":
            x, y, z = player.position
            by_name[name] = server.world.spawn("villager", (x + 2, y, z), f"§a{name}")
        else:
            del server.world.entities[by_name.pop(name).id]

    server.on_command("npc", npc)
    if "merchant ignores clicks" not in faults:
        server.on("interact", lambda event: server.commands["shop"](event.player, []))


def item_library(server, faults):
    def give(player, args):
        data = {"id": "flame_sword", "stats": {"damage": 12}, "owner": player.name}
        if "item has no owner" in faults:
            del data["owner"]
        items = {
            "flame_sword": Item(
                "diamond_sword", name="§cFlame Sword", enchantments={"fire_aspect": 2}, data={"library": data}
            ),
            "team_wool": Item("white_wool" if "wool loses its colour" in faults else "red_wool"),
        }
        player.give(items[args[1]])

    server.on_command("item", give)


def farm(server, faults):
    owners = {}

    def travel(player, args):
        player.teleport(20.5, 64, 20.5)
        if args == ["home"]:
            owners[MELON] = player
            server.world.set_block(MELON, "melon")
        else:
            server.player(args[1]).tell(f"{player.name} is visiting your farm.")

    def protect(event):
        if owners.get(event.position, event.player) is not event.player:
            event.player.tell("§cThis is not your farm.")
            if "visitor may harvest" not in faults:
                event.cancel()

    server.on_command("farm", travel)
    server.on("break", protect)


def market(server, faults):
    def buy(event):
        if event.item or "market sells what is gone" in faults:
            event.player.give("emerald")
            stall[13] = None

    def command(player, args):
        if args == ["restock"]:
            stall[13] = "emerald"
        else:
            player.open_menu(stall)

    stall = Menu("Market", on_click=buy)
    server.on_command("market", command)


def proxy(server, faults):
    """The double has one server, so only the sidebar tells the two apart."""

    def switch(player, args):
        player.tell(f"Connecting to {args[0]}...")
        if "switch never arrives" not in faults:
            server.after(40, lambda: player.show_sidebar("Network", [f"Server: {args[0]}"]))

    server.on_command("server", switch)


def arena(server, faults):
    zombies = []

    def begin(player):
        player.tell("§6Round 3 begins!")
        player.action_bar("§eRound 3")
        server.after(20, lambda: player.give("iron_sword"))
        server.after(40, lambda: fight(player))

    def fight(player):
        x, y, z = player.position
        zombies.append(server.world.spawn("zombie", (x, y, z + 3)))
        player.hurt(4)

    def command(player, args):
        if args == ["join"]:
            server.after(40, lambda: begin(player))
            return
        del server.world.entities[zombies.pop().id]
        if "leaving does not heal" not in faults:
            player.health = player.max_health

    server.on_command("arena", command)


def chat(server, faults):
    def mangle(event):
        event.message = event.message[:100].encode("ascii", "replace").decode()

    if "chat is mangled" in faults:
        server.on("chat", mangle)
