"""The arguments of the skills. A skill's value is a bare id, or a mapping that also holds options."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, Self, TypedDict, cast

from blackbox.game.ids import short_id
from blackbox.scenario.values import as_list
from blackbox.steps.context import StepContext
from blackbox.steps.specs import EntitySpec

SEARCH_RADIUS = 32
_EXPLORE_DISTANCE = 128


@dataclass(frozen=True, slots=True)
class ItemArguments:
    """The arguments of `craft`, `smelt`, `obtain`, `equip` and `eat`."""

    items: list[str]  # Only `smelt` takes more than one.
    count: int
    to: str | None  # Where `equip` puts the item, if the step says.

    @classmethod
    def of(cls, step: StepContext) -> Self:
        value = as_mapping(step, "item")
        return cls(_ids(value["item"]), value.get("count", 1), value.get("to"))


@dataclass(frozen=True, slots=True)
class BlockArguments:
    """The arguments of `mine`, `find_block` and `explore`."""

    blocks: list[str]
    count: int
    radius: int  # How far around the player to search.
    distance: int  # How far `explore` may walk.
    dig: bool  # Whether `explore` may dig its way.
    build: bool

    @classmethod
    def of(cls, step: StepContext) -> Self:
        value = as_mapping(step, "block")
        return cls(
            _ids(value["block"]),
            value.get("count", 1),
            value.get("radius", SEARCH_RADIUS),
            value.get("distance", _EXPLORE_DISTANCE),
            value.get("dig", False),
            value.get("build", False),
        )


class TunnelArguments(TypedDict):
    direction: Literal["north", "south", "west", "east"]
    length: int
    slope: NotRequired[Literal["level", "down", "up"]]


def entity_spec(step: StepContext, main_key: Literal["name", "type"]) -> EntitySpec:
    """The argument of `follow` and `fight`."""
    return cast(EntitySpec, as_mapping(step, main_key))


def as_mapping(step: StepContext, main_key: str) -> Mapping[str, Any]:
    """The step's value, where a bare value stands for `{main_key: value}`."""
    return step.value if isinstance(step.value, dict) else {main_key: step.value}


def _ids(value: str | list[str]) -> list[str]:
    return [short_id(str(one).strip().lower()) for one in as_list(value)]
