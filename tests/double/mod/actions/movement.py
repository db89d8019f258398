"""Looking and walking. There is no gravity: a walk keeps its height."""

import math
from collections import deque

from ...game.world import FACES, block_at, is_solid
from ..replies import Failure, action, success

STEP = 0.2158
EYES = 1.62


def xyz(params):
    return params.x, params.y, params.z


def face_towards(client, point):
    player = client.player
    dx, dy, dz = (there - here for there, here in zip(point, player.position, strict=True))
    player.yaw = math.degrees(math.atan2(-dx, dz))
    player.pitch = math.degrees(math.atan2(EYES - dy, math.hypot(dx, dz)))
    return f"yaw={player.yaw:.1f}, pitch={player.pitch:.1f}"


def face_point(position, face):
    return tuple(at + 0.5 + side / 2 for at, side in zip(position, FACES.get(face, (0, 0, 0)), strict=True))


@action()
def player_look(client, params):
    client.player.yaw, client.player.pitch = params.yaw, params.pitch
    return success()


@action()
def look_at(client, params):
    return success(f"Looking at {xyz(params)}, {face_towards(client, xyz(params))}")


@action()
def look_at_block(client, params):
    point = face_point(xyz(params), params.face)
    face_towards(client, point)
    data = {"yaw": client.player.yaw, "pitch": client.player.pitch, "face": params.face}
    data["targetX"], data["targetY"], data["targetZ"] = point
    return success(f"Looking at block {xyz(params)}", data)


def _is_free(client, position):
    x, y, z = block_at(position)
    return not any(is_solid(client.block((x, y + up, z))) for up in (0, 1))


def _start_walk(client, points, step, timeout, *, within=0.5, ghost=False, pitch=None):
    player, points = client.player, deque(points)

    def walk():
        for _ in range(timeout):
            yield 1
            if client.walk is not points:
                return
            x, y, z = points[0]
            target = (x, y if ghost else player.position[1], z)
            gap = math.dist(player.position, target)
            if gap <= within:
                points.popleft()
                if not points:
                    return
                continue
            face_towards(client, target)
            player.pitch = pitch or 0.0
            ahead = tuple(
                a + (b - a) * min(1, step / gap) for a, b in zip(player.position, target, strict=True)
            )
            if ghost or _is_free(client, ahead):
                player.position = ahead

    client.walk = points
    client.run(walk())


def _distance(client, params):
    distance = math.dist(client.player.position, xyz(params))
    if distance > 100:
        raise Failure(f"Target too far: {distance:.1f} > 100.0")
    return distance


def _pace(params):
    return STEP * (1.3 if params.speed > 1 else 1)


@action("player_move_look")
def player_move(client, params):
    if (distance := _distance(client, params)) < 0.5:
        return success("Already at target")
    _start_walk(client, [xyz(params)], _pace(params), params.timeout, pitch=getattr(params, "pitch", None))
    return success("Moving to ({:.1f}, {:.1f}, {:.1f}), distance={:.1f}".format(*xyz(params), distance))


@action()
def pathfind_to(client, params):
    if (distance := _distance(client, params)) < 0.5:
        return success("Already at target")
    _start_walk(client, [xyz(params)], STEP * params.speed, 6000, ghost=True)
    return success(f"Pathfinding to {xyz(params)}, distance={distance:.1f}")


def _find_path(client, start, goal):
    """Breadth first on one level, in a box a little larger than the two ends.

    As in the mod, the path ends at the first block that touches the goal.
    """
    xs, zs = (range(min(start[i], goal[i]) - 8, max(start[i], goal[i]) + 9) for i in (0, 2))
    paths, frontier = {start: [start]}, deque([start])
    while frontier:
        x, y, z = here = frontier.popleft()
        if math.dist(here, goal) <= 1:
            return paths[here]
        for there in ((x + 1, y, z), (x - 1, y, z), (x, y, z + 1), (x, y, z - 1)):
            if there not in paths and there[0] in xs and there[2] in zs and _is_free(client, there):
                paths[there] = [*paths[here], there]
                frontier.append(there)
    return None


@action()
def navigate_to(client, params):
    if _distance(client, params) < 0.5:
        return success("Already at target")
    start = client.player.position
    path = _find_path(client, block_at(start), block_at(xyz(params)))
    if path is None:
        raise Failure(f"No path found to {xyz(params)}")
    if points := [(x + 0.5, y, z + 0.5) for x, y, z in path[1:]]:
        _start_walk(client, points, _pace(params), params.timeout, within=0.3)
    data = {"pathLength": len(path), "estimatedTicks": math.ceil(len(path) / _pace(params))}
    data["startX"], data["startY"], data["startZ"] = start
    return success(f"Navigating to {xyz(params)}", data)


@action()
def jump(client, _params):
    if client.server.ticks < client.lands_at:
        raise Failure("Player is not on ground")
    client.lands_at = client.server.ticks + 12
    return success("Jumped", {"jumped": True, "fromY": client.player.position[1], "velocity": 0.42})
