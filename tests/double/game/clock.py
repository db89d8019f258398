"""Game ticks, shared by the server and its clients."""

import math
import threading
import time
from collections import defaultdict


class Clock:
    """Runs jobs on ticks while at least one `with` is open. All game state is guarded by `lock`."""

    def __init__(self, tick):
        self.tick = tick
        self.ticks = 0
        self.paused = False
        self.lock = threading.RLock()
        self.every_tick = []
        self._jobs = defaultdict(list)
        self._errors = []
        self._users = 0
        self._next_at = time.monotonic() + tick

    def __enter__(self):
        self._users += 1
        if self._users == 1:
            self._stopped = threading.Event()
            self._thread = threading.Thread(target=self._keep_time, daemon=True)
            self._thread.start()
        return self

    def __exit__(self, *_):
        self._users -= 1
        if self._users == 0:
            self._stopped.set()
            self._thread.join()
            if self._errors:
                raise self._errors.pop(0)

    def after(self, ticks, job):
        with self.lock:
            self._jobs[self.ticks + max(1, ticks)].append(job)

    def later(self, seconds, job):
        self.after(math.ceil(seconds / self.tick), job)

    def step(self, ticks=1):
        """Run some ticks now, without waiting for them."""
        with self.lock:
            for _ in range(ticks):
                self.ticks += 1
                for job in [*self._jobs.pop(self.ticks, ()), *self.every_tick]:
                    self.guarded(job)

    def guarded(self, job):
        """A fault in a test's own script must fail that test, not vanish in a thread."""
        try:
            job()
        except Exception as error:
            self._errors.append(error)

    def catch_up(self):
        """Run the ticks that are due. Every request calls it, so a busy machine cannot make the game late."""
        with self.lock:
            now = time.monotonic()
            while self._next_at <= now:
                self._next_at += self.tick
                if not self.paused:
                    self.step()

    def _keep_time(self):
        while not self._stopped.wait(max(0.0, self._next_at - time.monotonic())):
            self.catch_up()
