"""The rows of the list, each an entry with its latest record, and the filter over them."""

from collections.abc import Mapping
from dataclasses import dataclass

from blackbox.results import ScenarioKey
from blackbox.ui.run.disk import Disk
from blackbox.ui.run.history import Record, why_stale
from blackbox.ui.run.listing import Entry

# For each choice of the filter, the statuses that it shows. "stale" goes by staleness instead.
OUTCOMES = {
    "failed": ("failed", "error", "invalid"),
    "passed": ("passed",),
    "flaky": ("flaky",),
    "skipped": ("skipped",),
    "not_run": ("new", "not_run", "debugged"),
    "stale": (),
}


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    entry: Entry
    record: Record | None
    stale: str

    @property
    def status(self) -> str:
        if not self.entry.scenario:
            return "invalid"
        return self.record.status if self.record else "new"

    @property
    def args(self) -> dict[str, str]:
        """What names the row in a request of the page."""
        return {name: part for name, part in self.entry.key._asdict().items() if part is not None}

    @property
    def subtitle(self) -> str:
        """The step that is playing, or what is wrong, or else the file."""
        record = self.record
        if problem := next(iter(self.entry.problems), None):
            place = problem.position
            return f"{place.file.rpartition('/')[2]}:{place.line} {problem.title}" if place else problem.title
        if record and not record.is_finished and (steps := record.played_steps):
            return steps[-1].progress or steps[-1].title
        if record and record.is_finished and record.result.failures:
            return record.result.failures[0].diagnostic.title
        return self.entry.key.file

    @property
    def needs_another_run(self) -> bool:
        return bool(self.record and self.record.needs_another_run)


@dataclass(frozen=True, slots=True)
class Filter:
    text: str = ""
    tag: str = ""
    outcome: str = ""

    def __bool__(self) -> bool:
        return bool(self.text.strip() or self.tag or self.outcome)

    def names(self, entry: Entry) -> bool:
        """Whether the entry passes the filters that do not depend on its result."""
        searched = "\n".join([entry.title, entry.key.file, *entry.tags]).casefold()
        words = self.text.casefold().replace("\\", "/").split()
        has_words = all(word in searched.replace("\\", "/") for word in words)
        return has_words and (not self.tag or self.tag in entry.tags)

    def shows(self, row: Row) -> bool:
        if not self.names(row.entry):
            return False
        if not self.outcome or row.status in ("queued", "running"):  # A row stays until it has its outcome.
            return True
        return bool(row.stale) if self.outcome == "stale" else row.status in OUTCOMES[self.outcome]


def rows_of(disk: Disk, records: Mapping[ScenarioKey, Record]) -> list[Row]:
    pairs = ((entry, records.get(entry.key) if entry.scenario else None) for entry in disk.listing.entries)
    return [Row(entry, record, why_stale(record, entry, disk)) for entry, record in pairs]
