"""The demo server's shop, with knobs for breaking it."""

from collections import defaultdict

from .items import Item


class Shop:
    def __init__(self, server):
        self.coins = defaultdict(lambda: 500)
        self.title = "Shop"
        self.price = 100
        self.charge = None
        self.amount = 1
        self.message = "§aYou bought 1 {item} for {price:,} coins."
        server.on("join", self._welcome)
        server.on_command("shop", self._open)
        server.on_command("balance", self._tell_balance)

    def _offers(self):
        """By slot: item, name, lore and price."""
        return {
            11: ("diamond", "§bDiamond", "§7Price: {:,} coins", self.price),
            13: ("bread", "§e面包", "§7价格: {:,} 金币", 10),
            15: ("diamond_sword", "§bDiamond Sword", "§7Price: {:,} coins", 1000),
        }

    def show_sidebar(self, player):
        player.show_sidebar(
            "§6Demo Server", [f"Player: {player.name}", f"Coins: {self.coins[player.name]:,}"]
        )

    def _welcome(self, event):
        event.player.tell(f"§eWelcome to the demo server, {event.player.name}!")
        self.show_sidebar(event.player)

    def _tell_balance(self, player, _args):
        player.tell(f"§6[Shop] §aBalance: §e{self.coins[player.name]:,} §acoins")

    def _open(self, player, _args):
        items = {
            slot: Item(item, name=name, lore=lore.format(price))
            for slot, (item, name, lore, price) in self._offers().items()
        }
        player.open_menu(self.title, items, on_click=self._buy)

    def _buy(self, event):
        if event.slot not in self._offers():
            return
        player, coins = event.player, self.coins[event.player.name]
        item, _, _, price = self._offers()[event.slot]
        if coins < price:
            player.tell(f"§cYou need {price:,} coins, but have {coins:,}.")
            return
        self.coins[player.name] -= price if self.charge is None else self.charge
        if self.amount:
            player.give(item, self.amount)
        player.tell(self.message.format(item=item.replace("_", " "), price=price))
        self.show_sidebar(player)
