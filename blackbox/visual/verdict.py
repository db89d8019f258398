"""A screenshot against its baseline: the verdict, the pictures for the report, and the candidate."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from blackbox.diagnostics import Diagnostic
from blackbox.errors import StepFailed
from blackbox.files import shown_path
from blackbox.results import Picture
from blackbox.visual import candidates
from blackbox.visual.baselines import Baseline
from blackbox.visual.compare import Difference, compare, count_compared, draw_difference
from blackbox.visual.pictures import store_picture
from blackbox.visual.png import Png, UnreadablePng, read_limited
from blackbox.visual.regions import Region

DEFAULT_TOLERANCE = 8
_AREAS_NAMED = 4
_APPROVE = "Look at the new picture in the report. If it is right, accept it with `blackbox approve`."
_BAR_CODES = "In a drawn picture, the bar code on an item changes with its name, lore or enchantments."


@dataclass(frozen=True, slots=True)
class Limits:
    tolerance: int = DEFAULT_TOLERANCE
    max_pixels: int = 0


@dataclass(frozen=True, slots=True)
class Finding:
    """What a comparison found. Nothing is written until `Judge.conclude`, so a shot can be taken again."""

    state: str  # matched, different, resized, missing, unreadable (the baseline) or blank (the screenshot)
    actual: Png
    region: Region
    expected: Png | None = None
    difference: Difference | None = None
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Judge:
    baseline: Baseline
    limits: Limits
    report_dir: Path
    drawn: bool = False

    def attach(self, shot: Png, region: Region) -> Picture:
        return self._picture("attached", shot.crop(region.area))

    def examine(self, shot: Png, region: Region) -> Finding:
        self._require_possible_failure(region)
        actual = shot.crop(region.area)
        if shot.is_blank:
            return Finding("blank", actual, region)
        try:
            content = read_limited(self.baseline.path)
            if content == actual.content:
                return Finding("matched", actual, region)
            expected = Png.decode(content)
        except FileNotFoundError:
            return Finding("missing", actual, region)
        except OSError as error:
            return Finding("unreadable", actual, region, detail=f"cannot be read: {error.strerror}")
        except UnreadablePng as error:
            return Finding("unreadable", actual, region, detail=str(error))
        if expected.image.size != actual.image.size:
            return Finding("resized", actual, region, expected)
        difference = compare(expected.image, actual.image, self.limits.tolerance, region.ignored)
        state = "different" if difference.pixels > self.limits.max_pixels else "matched"
        return Finding(state, actual, region, expected, difference)

    def conclude(self, finding: Finding) -> tuple[Picture, Diagnostic | None]:
        """Write the report's pictures, and leave or withdraw the candidate."""
        if finding.state in ("blank", "unreadable"):
            return self._picture("unusable", finding.actual), self._why_unusable(finding)
        picture = self._picture("different" if finding.state == "resized" else finding.state, finding.actual)
        picture.differing_pixels = finding.difference.pixels if finding.difference else 0
        if finding.state == "matched":
            candidates.withdraw(self.report_dir, self.baseline)
            return picture, None
        candidate = candidates.propose(self.report_dir, self.baseline, finding.actual.content, finding.state)
        picture.candidate = candidate.name
        name, path = self.baseline.name, shown_path(self.baseline.path)
        if finding.expected is None:
            title = f"The screenshot '{name}' has no baseline yet"
            return picture, Diagnostic(title, expected=path, seen="no such file", hint=_APPROVE)
        picture.expected = store_picture(self.report_dir, finding.expected.content)
        if finding.difference is None:
            return picture, Diagnostic(
                f"The screenshot '{name}' is not the size of its baseline",
                expected=f"{_size(finding.expected)}, as {path}",
                seen=_size(finding.actual),
                hint=f"The menu's shape, the region, the window or the GUI scale has changed.\n{_APPROVE}",
            )
        areas = finding.difference.areas()
        diff = draw_difference(finding.actual.image, finding.difference, areas, finding.region.ignored)
        picture.diff = store_picture(self.report_dir, Png.encode(diff).content)
        picture.areas = [(area.x, area.y, area.width, area.height) for area in areas]
        return picture, self._how_different(finding.difference.pixels, map(finding.region.describe, areas))

    def _picture(self, verdict: str, actual: Png) -> Picture:
        stored = store_picture(self.report_dir, actual.content)
        return Picture(self.baseline.name, verdict, stored, size=actual.image.size, drawn=self.drawn)

    def _require_possible_failure(self, region: Region) -> None:
        compared = count_compared((region.area.width, region.area.height), region.ignored)
        if compared <= self.limits.max_pixels or self.limits.tolerance >= 255:
            raise StepFailed(
                f"The screenshot '{self.baseline.name}' would match any picture",
                seen=f"{compared:,} pixels outside the masks, max_pixels: {self.limits.max_pixels}, "
                f"tolerance: {self.limits.tolerance}",
                hint="Mask less or lower the limits. `compare: false` only attaches the picture.",
            )

    def _why_unusable(self, finding: Finding) -> Diagnostic:
        if finding.state == "blank":
            return Diagnostic(
                f"The screenshot '{self.baseline.name}' is a black frame",
                hint="The game is not drawing. Restore its window if it is minimised, "
                "and set pauseOnLostFocus:false in its options.txt.",
            )
        return Diagnostic(
            f"The baseline {shown_path(self.baseline.path)} {finding.detail}",
            hint="Restore it from version control (with Git LFS: git lfs pull), or delete it and run again.",
        )

    def _how_different(self, pixels: int, places: Iterable[str]) -> Diagnostic:
        distinct = list(dict.fromkeys(places))
        more = f" and {len(distinct) - _AREAS_NAMED} more" if len(distinct) > _AREAS_NAMED else ""
        allowed = f", but for at most {self.limits.max_pixels:,} pixels" if self.limits.max_pixels else ""
        count = "1 pixel differs" if pixels == 1 else f"{pixels:,} pixels differ"
        return Diagnostic(
            f"The screenshot '{self.baseline.name}' differs from its baseline",
            expected=shown_path(self.baseline.path) + allowed,
            seen=f"{count}, in {', '.join(distinct[:_AREAS_NAMED])}{more}",
            hint=f"{_BAR_CODES}\n{_APPROVE}" if self.drawn else _APPROVE,
        )


def _size(png: Png) -> str:
    return f"{png.image.width}x{png.image.height} pixels"
