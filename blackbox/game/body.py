"""What a client tells of the player's own body and team, beyond the player's state."""

from typing import NamedTuple

from blackbox.game import dialects, ids
from blackbox.game.player import Player

NONE = "none"  # The `vehicle` of a player who rides nothing, and the `team` of one who is in none.
_VEHICLE_RADIUS = 8.0


class Body(NamedTuple):
    may_fly: bool
    sleeping: bool
    vehicle: str
    peak_y: float
    is_rising: bool  # The player is on the way up, so it may get higher still.
    times_in_bed: int  # How often the server has put the player to bed.


def own_body(player: Player, peak_since: float | None = None) -> Body:
    """It needs OWN_BODY. The peak is the greatest height of the feet from that `time.time()` on."""

    def read(data: dialects.Data) -> Body:
        vehicle = ids.modern_entity(ids.short_id(data.get("vehicle", NONE)))
        return Body(
            data["mayFly"], data["sleeping"], vehicle, data["peakY"], data["rising"], data["timesInBed"]
        )

    return player.query("query_body", read, {"since": peak_since * 1000} if peak_since else {})


def own_team(player: Player) -> str:
    return player.query("query_scoreboard", lambda data: str(data.get("playerTeam", {"name": NONE})["name"]))


def vehicle_type(player: Player, vehicle_id: int) -> str | None:
    """For a client that tells only the vehicle's number. None if it does not list that entity."""
    if vehicle_id < 0:
        return NONE
    return next(
        (each.type for each in player.entities(_VEHICLE_RADIUS) if each.entity_id == vehicle_id), None
    )


def step_on_progress(player: Player) -> tuple[str, float]:
    """Whether the walk is `walking`, `touched`, `moved` or `stopped`, and the `time.time()` of the touch."""
    return player.query("query_step_on", lambda data: (data["progress"], data.get("touchedAt", 0) / 1000))
