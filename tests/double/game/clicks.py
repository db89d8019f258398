"""What each click mode does to a window. The server runs it for real, a 1.12.2 client to predict."""

from .items import stow
from .menus import OFF_HAND

OUTSIDE = -999


class Click:
    """Works on a copy: afterwards `slots`, `cursor` and `dropped` hold the outcome."""

    def __init__(self, window, slots, cursor, *, creative=False, dragged=None):
        self.slots, self.cursor, self.dropped = list(slots), cursor, []
        self._window, self._creative = window, creative
        self._dragged = [] if dragged is None else dragged
        self._main = len(window.menu.slots)
        self._hotbar = self._main + 27
        self._result = window.menu.shape.result

    def apply(self, slot, button, mode):
        if mode == 5:
            self._drag(slot, button)
        elif slot == OUTSIDE and mode == 0 and self.cursor:
            self.cursor = self._drop(self.cursor, whole=button == 0)
        elif 0 <= slot < len(self._window):
            modes = {0: self._pick, 1: self._shift, 2: self._swap, 3: self._clone, 4: self._throw}
            modes.get(mode, self._collect)(slot, button)
        return self

    def _drop(self, item, whole):
        count = item.count if whole else 1
        self.dropped.append(item.times(count))
        return item.times(item.count - count)

    def _put(self, slot, most):
        offered = self.cursor.times(min(most, self.cursor.count))
        left = stow(self.slots, [slot], offered)
        self.cursor = self.cursor.times(self.cursor.count - offered.count + (left.count if left else 0))

    def _pick(self, slot, button):
        item = self.slots[slot]
        if self.cursor is None:
            if item:
                taken = item.count if button == 0 or slot == self._result else (item.count + 1) // 2
                self.cursor, self.slots[slot] = item.times(taken), item.times(item.count - taken)
        elif slot == self._result:
            return
        elif item is None or item.stacks_with(self.cursor):
            self._put(slot, self.cursor.count if button == 0 else 1)
        else:
            self.cursor, self.slots[slot] = item, self.cursor

    def _shift(self, slot, _button):
        end = self._hotbar + 9
        if slot < self._main or slot >= end:
            order = range(end - 1, self._main - 1, -1)
        elif self._window.menu.kind == "inventory":
            order = range(self._hotbar, end) if slot < self._hotbar else range(self._main, self._hotbar)
        else:
            order = [index for index in range(self._main) if index != self._result]
        if self.slots[slot]:
            self.slots[slot] = stow(self.slots, order, self.slots[slot])

    def _swap(self, slot, button):
        if button == OFF_HAND or 0 <= button < 9:
            other = -1 if button == OFF_HAND else self._hotbar + button
            if slot != self._result or self.slots[other] is None:
                self.slots[slot], self.slots[other] = self.slots[other], self.slots[slot]

    def _clone(self, slot, _button):
        if self._creative and self.cursor is None and (item := self.slots[slot]):
            self.cursor = item.times(item.max_stack)

    def _throw(self, slot, button):
        if self.cursor is None and self.slots[slot]:
            self.slots[slot] = self._drop(self.slots[slot], whole=button == 1)

    def _collect(self, slot, _button):
        if self.cursor is None or self.slots[slot]:
            return
        for index, item in enumerate(self.slots[: len(self._window)]):
            if index != self._result and self.cursor.stacks_with(item):
                taken = min(item.count, self.cursor.max_stack - self.cursor.count)
                self.slots[index] = item.times(item.count - taken)
                self.cursor = item.times(self.cursor.count + taken)

    def _drag(self, slot, button):
        stage, one_each = button & 3, button >> 2 == 1
        if stage == 1:
            if 0 <= slot < len(self._window) and slot != self._result and slot not in self._dragged:
                self._dragged.append(slot)
            return
        if stage == 2 and self.cursor and self._dragged:
            share = 1 if one_each else max(1, self.cursor.count // len(self._dragged))
            for index in self._dragged:
                if self.cursor:
                    self._put(index, share)
        self._dragged.clear()
