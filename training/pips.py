"""Suit symbols: curves with random proportions, and the shapes of real fonts."""

import cv2
import numpy as np

from chance import Chance, Pixels
from materials import Assets, trim

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
SIDE = 96
STEPS = np.linspace(0, 1, 14)[:, None]


def curve(*points: tuple[float, float]) -> Pixels:
    a, b, c, d = np.array(points)
    t, s = STEPS, 1 - STEPS
    return np.asarray(s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d)


def fill(sheet: Pixels, right_half: Pixels) -> None:
    """Fills the outline and its mirror image; x runs from -0.5 to 0.5 and y from 0 to 1."""
    outline = np.concatenate([right_half, right_half[::-1] * (-1, 1)])
    cv2.fillPoly(
        sheet, [((outline + np.array([0.6, 0.1])) * SIDE * 8).astype(np.int32)], 255, cv2.LINE_AA, 3
    )


def heart(rng: Chance) -> Pixels:
    cleft, widest, top = rng.uniform(0.13, 0.32), rng.uniform(0.2, 0.36), rng.uniform(0.23, 0.29)
    flank = (rng.uniform(0.04, 0.24), rng.uniform(0.68, 0.84))
    return np.concatenate(
        [
            curve((0, cleft), (0.03, cleft / 3), (top - 0.12, 0), (top, 0)),
            curve((top, 0), (top + 0.13, 0), (0.5, widest * 0.42), (0.5, widest)),
            curve((0.5, widest), (0.5, widest + rng.uniform(0.14, 0.28)), flank, (0, 1)),
        ]
    )


def stem(rng: Chance, top: float) -> Pixels:
    foot, neck = rng.uniform(0.05, 0.25), rng.uniform(0.01, 0.05)
    return curve((neck, top), (neck, 0.8), (rng.uniform(neck, foot * 0.6), 0.94), (foot, 1))


def drawn_pip(rng: Chance, suit: int) -> Pixels:
    sheet = np.zeros((round(SIDE * 1.2),) * 2, np.uint8)
    if suit == HEARTS:
        fill(sheet, heart(rng))
    elif suit == SPADES:
        body = rng.uniform(0.7, 0.9)
        fill(sheet, heart(rng) * (1, -body) + (0, body))
        fill(sheet, stem(rng, 0.5))
    elif suit == DIAMONDS:
        hollow = rng.choice([0, rng.uniform(-0.01, 0.06)])
        upper = curve(
            (0, 0), (0.167 - hollow, 0.167 + hollow), (0.333 - hollow, 0.333 + hollow), (0.5, 0.5)
        )
        fill(sheet, np.concatenate([upper, upper[::-1] * (1, -1) + (0, 1)]))
    else:
        radius, low = rng.uniform(0.195, 0.255), rng.uniform(0.53, 0.64)
        tall = radius * rng.uniform(0.95, 1.12)
        for x, y in ((0, tall), (0.5 - radius, low), (radius - 0.5, low)):
            centre = (round((x + 0.6) * SIDE), round((y + 0.1) * SIDE))
            cv2.ellipse(
                sheet,
                centre,
                (round(radius * SIDE), round(tall * SIDE)),
                0,
                0,
                360,
                255,
                -1,
                cv2.LINE_AA,
            )
        waist = rng.uniform(0.02, 0.11)
        fill(
            sheet,
            np.array(
                [(waist, 0.3), (waist, low - waist - 0.03), (0.3, low - 0.05), (0.3, low + 0.03)]
            ),
        )
        fill(sheet, stem(rng, 0.4))
    return trim(sheet)


def pip(rng: Chance, assets: Assets, suit: int) -> Pixels:
    """The suit's ink, trimmed. The caller gives it its width."""
    mask = drawn_pip(rng, suit) if rng.odds(0.7) else rng.choice(assets["pips"][suit])
    if rng.odds(0.04):
        inside = cv2.erode(np.pad(mask, 1), np.ones((rng.randint(11, 25),) * 2, np.uint8))[
            1:-1, 1:-1
        ]
        mask = mask - (np.minimum(inside, mask) * rng.uniform(0.2, 0.8)).astype(np.uint8)
    return mask
