"""Dice that show what a test tells them to."""

import random


class Script:
    """Shows the queued faces in order. Past them it fails the test, or falls back on seeded dice if given a seed."""

    def __init__(self, *faces, seed=None):
        self.faces = list(faces)
        self.thrown = 0
        self._rest = None if seed is None else random.Random(seed)

    def show(self, *faces):
        assert not self.faces, f"faces left over from earlier: {self.faces}"
        self.faces += faces

    def randint(self, low, high):
        self.thrown += 1
        if not self.faces:
            assert self._rest, f"an unscripted d{high} was thrown"
            return self._rest.randint(low, high)
        face = self.faces.pop(0)
        assert low <= face <= high, f"a d{high} can't show {face}"
        return face
