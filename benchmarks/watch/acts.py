"""What arms do. Each act is the palm's x, z and height in every frame, in the mat's metres."""

from dataclasses import dataclass, field

import numpy as np
from props import Array, Random

RATE = 30
# How high a palm is when its hand lies on the table, and how far out an arm starts.
RESTING, AWAY = 0.015, 1.0


@dataclass
class Act:
    # From the palm towards the shoulder.
    bearing: float
    path: Array = field(default_factory=lambda: np.zeros((0, 3)))
    # The frame of a double knock's second tap.
    knocked: int | None = None
    # The frames in which the hand leaves something, or takes it.
    touches: list[int] = field(default_factory=list)

    def outward(self) -> Array:
        return np.array([np.sin(self.bearing), np.cos(self.bearing), 0])

    def enter(self, random: Random, to: Array) -> None:
        self.path = np.array([to + AWAY * self.outward() + [0, 0, random.uniform(0, 0.1)]])
        self.move(to, random.uniform(0.6, 1.1))

    def leave(self, random: Random) -> None:
        rise = [0, 0, random.uniform(0, 0.1)]
        self.move(self.path[-1] + AWAY * self.outward() + rise, random.uniform(0.6, 1.1))

    def move(self, to: Array, seconds: float, arc: float = 0) -> None:
        share = np.linspace(0, 1, int(seconds * RATE) + 2)[1:, None]
        eased = share * share * (3 - 2 * share)
        self.add(eased * (to - self.path[-1]) + np.sin(np.pi * share) * [0, 0, arc])

    def wait(self, seconds: float) -> None:
        self.add(np.zeros((int(seconds * RATE), 3)))

    def add(self, offsets: Array) -> None:
        self.path = np.vstack([self.path, self.path[-1] + offsets])


def spot(random: Random, height: float) -> Array:
    return np.array([random.uniform(-0.2, 0.2), random.uniform(-0.13, 0.11), height])


def tap(random: Random, act: Act, taps: int) -> None:
    """Taps from a hand that lies on the table, or from one that arrives above it."""
    lift, period = random.uniform(0.014, 0.05), random.uniform(0.18, 0.4)
    hovers, power = random.random() < 0.4, random.choice([1, 2])
    act.enter(random, spot(random, RESTING + lift * hovers))
    act.wait(random.uniform(0.05, 0.6))
    turns = np.arange(0.5 * hovers, taps, 1 / (period * RATE))
    lifts = lift * (1 + random.uniform(-0.25, 0.25) * np.floor(turns) / taps)
    heights = np.append(lifts * np.abs(np.sin(np.pi * turns)) ** power, 0) - lift * hovers
    drift = np.linspace(0, 1, len(heights))[:, None] * random.normal(0, 0.003, 2)
    act.add(np.column_stack([drift, heights]))
    act.knocked = len(act.path) - 1 if taps == 2 else None
    act.wait(random.uniform(0.05, 0.6))


def wave(random: Random, act: Act) -> None:
    act.enter(random, spot(random, random.uniform(0.03, 0.14)))
    swings, rate = random.integers(3, 11) / 2, random.uniform(1.2, 3.5)
    way = np.cross(act.outward(), [0, 0, 1]) if random.random() < 0.75 else act.outward()
    turns = np.arange(0, swings, rate / RATE)[:, None]
    act.add(np.sin(2 * np.pi * turns) * way * random.uniform(0.025, 0.09) * random.choice([-1, 1]))


def visit(random: Random, act: Act, places: list[Array]) -> None:
    """Goes from place to place, as in dealing or in gathering cards."""
    for index, place in enumerate(places):
        to = np.append(place, RESTING) + 0.05 * act.outward()
        if index == 0:
            act.enter(random, to)
        else:
            act.move(to, random.uniform(0.2, 0.6), random.uniform(0, 0.04))
        act.touches.append(len(act.path) - 1)
        act.wait(random.uniform(0.05, 0.35))


def perform(random: Random, kind: str, places: list[Array]) -> Act:
    act = Act(random.uniform(0, 2 * np.pi))
    if kind in ("knock", "tap", "drum"):
        tap(random, act, {"knock": 2, "tap": 1, "drum": int(random.integers(4, 8))}[kind])
    elif kind == "wave":
        wave(random, act)
    elif kind == "rest":
        act.enter(random, spot(random, RESTING))
        tremor = random.normal(0, random.choice([0, 0.0003]), (int(random.integers(45, 150)), 3))
        act.add(np.cumsum(tremor, 0))
    else:
        visit(random, act, places or [spot(random, 0)[:2] for _ in range(random.integers(1, 4))])
    act.leave(random)
    return act
