"""Seeded random choices, and the picture types that the generator shares."""

import math
import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""Rows of grey, RGB or RGBA pixels, from 0 to 255."""

Colour = tuple[int, int, int]


class Chance(random.Random):
    """One seed for single choices and for arrays of noise."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, least: float, most: float) -> float:
        """A factor, with each doubling as likely as the next."""
        return math.exp(self.uniform(math.log(least), math.log(most)))

    def near(self, colour: Colour, spread: float) -> Colour:
        red, green, blue = (min(255, max(0, round(self.gauss(c, spread)))) for c in colour)
        return red, green, blue

    def colour(self) -> Colour:
        if self.odds(0.5):
            grey = self.randrange(256)
            return self.near((grey, grey, grey), 22)
        return self.randrange(256), self.randrange(256), self.randrange(256)
