"""Routes over real ground, as the client plans them. They need the capability PATH_CONTROL."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from blackbox.game.dialects import Data
from blackbox.game.model import Point
from blackbox.game.player import Player


@dataclass(frozen=True, slots=True)
class Goal:
    """Where a route may end."""

    kind: str
    description: str  # It completes "the way to …".
    at: Point
    within: float = 0

    @classmethod
    def near(cls, block: Point, within: float = 0) -> Self:
        """The feet are within this distance of the block."""
        return cls("near", str(block), block, within)

    @classmethod
    def column(cls, x: float, z: float, within: float = 0) -> Self:
        """The player is within this distance at any height. With a distance over 1, it is on land."""
        return cls("column", f"x {x}, z {z}", Point(x, 0, z), within)

    @classmethod
    def reaching(cls, block: Point) -> Self:
        """The player sees the block, has it in reach and does not stand above it."""
        return cls("reaching", f"the block at {block}", block)

    @classmethod
    def beside(cls, block: Point) -> Self:
        """The player stands next to the block or under it, where its drop will be at hand."""
        return cls("beside", f"the block at {block}", block)

    @classmethod
    def unseen_rock(cls, y: float, blocks: int) -> Self:
        """The last move ends at this height, and its digging lays bare at least so many blocks."""
        return cls("unseen_rock", "rock that the player has not seen", Point(0, y, 0), blocks)

    @classmethod
    def filling(cls, source: Point) -> Self:
        """The player can aim an empty bucket at this source."""
        return cls("filling", f"a place from which to fill a bucket at {source}", source)

    @classmethod
    def pouring(cls, fluid: str, place: Point) -> Self:
        """The player can empty a bucket into this place, and stands where no lava from it will flow."""
        return cls(f"pouring_{fluid}", f"a safe place from which to pour {fluid} at {place}", place)

    @classmethod
    def room(cls) -> Self:
        """The player is out of the water, beside a free place on which a block can stand."""
        return cls("room", "a free place", Point(0, 0, 0))

    @classmethod
    def away_from(cls, block: Point, distance: float) -> Self:
        """The player is at least so far to the side of the block."""
        return cls("away", f"a place away from {block}", block, distance)

    @classmethod
    def touching(cls, item: Point) -> Self:
        """The player is near enough to pick up an item that lies at this point."""
        return cls("touching", f"the item at {item}", item)

    @classmethod
    def surface(cls) -> Self:
        """Nothing but trees is overhead, and the place is no pit."""
        return cls("surface", "the surface", Point(0, 0, 0))


class Dig(NamedTuple):
    place: Point
    tool: str  # It is "" for the hand.


class Move(NamedTuple):
    feet: Point
    digs: Sequence[Dig]  # The blocks to dig first, in this order.
    builds: bool  # The block to stand on must be placed first.


class Route(NamedTuple):
    status: Literal["found", "partial", "none"]  # A partial route leads towards a goal that is out of view.
    goal: int | None  # The index of the goal at which it ends.
    start: Point
    moves: Sequence[Move]
    cost: float  # The time that it takes, in blocks walked.
    distance: float  # Roughly how far the start is from the nearest goal.
    hindrance: (
        str  # Why the player could follow no route now, as while it flies or rides. It is "" otherwise.
    )


def plan_route(
    player: Player,
    goals: Sequence[Goal],
    *,
    dig: bool = False,
    tools: Sequence[str] = (),
    blocks: int = 0,
    only_natural: bool = False,
    detour: float | None = None,
) -> Route:
    """Plan a route to the cheapest goal. It may place as many as `blocks`.

    With `only_natural` it digs nothing but rock, soil and leaves. With `detour` it leads at most so much
    further from the goals than its start is, which spares a search of all the ground in view.
    """

    def read(data: Data) -> Route:
        moves = [Move(_place(move), _digs(move["digs"]), move["builds"]) for move in data["moves"]]
        start = _place(data["start"])
        return Route(
            data["status"], data.get("goal"), start, moves, data["cost"], data["distance"], data["hindrance"]
        )

    wanted = [{"kind": goal.kind, **goal.at._asdict(), "within": goal.within} for goal in goals]
    means = {"dig": dig, "tools": list(tools), "blocks": blocks, "onlyNatural": only_natural}
    limits = {} if detour is None else {"detour": detour}
    return player.query("query_route", read, {"goals": wanted, **means, **limits})


def plan_peepholes(player: Player, tools: Sequence[str]) -> list[list[Dig]]:
    """The holes that the player could dig into the rock around it to look for ore, each as its blocks."""
    return player.query(
        "query_peepholes", lambda data: [_digs(hole) for hole in data["holes"]], {"tools": list(tools)}
    )


def blocks_in_sight(
    player: Player, ids: Sequence[str], radius: int, height: int | None = None
) -> dict[Point, str]:
    """The blocks that border on the space that the player is in, nearest first.

    Each has the risk of mining it: `none`, a lost `stair`, a `fall` of its drop, or `gravel`, `water` or
    `lava` that would get in.
    """
    return player.query(
        "query_blocks_in_sight",
        lambda data: {_place(block): block["risk"] for block in data["blocks"]},
        {"blocks": list(ids), "radius": radius, **({"height": height} if height else {})},
    )


def route_progress(player: Player) -> str:
    """Whether the last route is `walking`, or has ended as `arrived`, `stuck` or `stopped`."""
    return player.query("query_route_progress", lambda data: str(data["progress"]))


def _digs(digs: Sequence[Data]) -> list[Dig]:
    return [Dig(_place(dig), dig["tool"]) for dig in digs]


def _place(data: Data) -> Point:
    return Point(data["x"], data["y"], data["z"])
