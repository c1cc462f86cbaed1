"""Rank glyphs, from text fonts and from pen strokes in the manner of card makers."""

import cv2
import numpy as np

from chance import Chance, Pixels
from materials import Assets, trim

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
OTHER_RANK = len(RANKS)
"""The class of the letters on French, German and Dutch courts and aces, which have to be taught."""

# Strokes are split by "|". Points lie in the unit square, y down.
# "*" rounds a corner, "_" may get a serif.
RING = ".5,0 1,0* 1,1* 0,1* 0,0* .5,0"
SIXES = [
    ".95,.2 .95,0* 0,0* 0,1* 1,1* 1,.38* 0,.38* 0,.7",
    ".8,0 0,0* 0,1* 1,1* 1,.38* 0,.38* 0,.7",
    ".72,0 0,.4* 0,1* 1,1* 1,.38* 0,.38* 0,.7",
    ".9,.07 .6,0* 0,0* 0,1* 1,1* 1,.42* .3,.42* 0,.55",
]
STROKES = {
    "A": ["0,1_ .5,0 1,1_|.17,.7 .83,.7", "0,1_ .44,0 .56,0 1,1_|.15,.66 .85,.66"],
    "2": [
        "0,.27 0,0* 1,0* 1,.45* 0,.7* 0,1 1,1 1,.84",
        "0,.25 0,0* 1,0* 1,.42* 0,1 1,1",
        "0,.25 0,0* 1,0* 1,.42* 0,1 1,1 1,.85",
    ],
    "3": [
        "0,.14 0,0 1,0 .35,.4 1,.4* 1,1* 0,1* 0,.78",
        "0,0 .95,0 .35,.38 1,.38* 1,1* 0,1* 0,.82",
        "0,.2 0,0* .95,0* .95,.47* .35,.47|.35,.47 1,.47* 1,1* 0,1* 0,.78",
    ],
    "4": [".75,1_ .75,0 0,.7 1,.7", ".72,1_ .72,0 0,.64 0,.72 1,.72"],
    "5": [
        ".92,0 .08,0 .04,.46 .3,.36* 1,.36* 1,1* 0,1* 0,.78",
        ".95,0 .05,0 .05,.4 1,.4* 1,1* .2,1* 0,.88",
    ],
    "6": SIXES,
    "7": ["0,.16 0,0 1,0 .35,1_", "0,0 1,0 .3,1", "0,.16 0,0 1,0 .42,.5* .4,1"],
    "8": [".5,0 .93,0* .93,.45* .07,.45* .07,0* .5,0|.5,.45 1,.45* 1,1* 0,1* 0,.45* .5,.45"],
    "9": SIXES,
    "10": [
        "0,0 0,1|.7,0 1,0* 1,1* .38,1* .38,0* .7,0",
        "-.16,.16 .04,0 .04,1_|.7,0 1,0* 1,1* .42,1* .42,0* .7,0",
        "0,0_ 0,1_|.7,0 1,0* 1,1* .42,1* .42,0* .7,0",
    ],
    "J": [".8,0_ .8,1* 0,1* 0,.7", ".4,0 1,0|.72,0 .72,1* 0,1* 0,.68", ".8,0_ .8,1* .2,1* 0,.88"],
    "Q": [
        RING + "|.45,.68 1.15,1.06",
        RING + "|-.15,.62 .4,.62* .7,1.02* 1.18,1.02",
        RING + "|.5,.95 .6,1.14* 1.05,1.14",
        RING + "|0,.75 .5,.62* .8,1.1* 1.1,1.08",
        RING + "|.6,.8 1.05,1.08",
    ],
    "K": [".08,0_ .08,1_|.9,0_ .08,.62|.38,.4 .95,1_", ".08,0_ .08,1_|.9,0_ .15,.5 .95,1_"],
}


def bend(stroke: str, size: Pixels, radius: float) -> Pixels:
    """The stroke as a line of points, its marked corners cut by up to `radius` pixels."""
    words = stroke.split()
    points = np.array([[float(n) for n in word.rstrip("*_").split(",")] for word in words]) * size
    steps = np.linspace(0, 1, 8)[:, None]
    line = []
    for at, (word, point) in enumerate(zip(words, points, strict=True)):
        if not word.endswith("*"):
            line.append(point[None])
            continue
        ends = []
        for other in (at - 1, at + 1):
            way = points[other] - point
            most = 0.5 if words[other].endswith("*") else 1.0
            ends.append(point + way * min(most, radius / max(float(np.hypot(*way)), 1e-3)))
        weights = [(1 - steps) ** 2, 1.5 * steps * (1 - steps), steps**2]
        line.append(
            (weights[0] * ends[0] + weights[1] * point + weights[2] * ends[1]) / sum(weights)
        )
    return np.concatenate(line)


def pen_glyph(rng: Chance, rank: str) -> Pixels:
    # A round pen in a squeezed space becomes a broad nib: thick stems and thin bars.
    nib = rng.choice([1.0, 1.0, rng.uniform(1.0, 1.9)])
    size = np.array([rng.uniform(26, 44) * (1.35 if rank == "10" else 1) / nib, 60.0])
    pen = max(2, round(rng.uniform(4.5, 11.5) / nib * (0.85 if rank == "10" else 1)))
    radius, serif = rng.uniform(9, 30), rng.choice([0, 1, 1]) * rng.uniform(4, 9) / nib
    sheet = np.zeros((104, 112), np.uint8)
    for stroke in rng.choice(STROKES[rank]).split("|"):
        lines = [bend(stroke, size, radius)]
        for word in stroke.split():
            if serif and word.endswith("_"):
                foot = np.array([float(n) for n in word[:-1].split(",")]) * size
                lines.append(foot + np.array([[-serif, 0], [serif, 0]]))
        cv2.polylines(
            sheet,
            [((line + 22) * 8).astype(np.int32) for line in lines],
            False,
            255,
            pen,
            cv2.LINE_AA,
            3,
        )
    mask = trim(sheet[::-1, ::-1] if rank == "9" else sheet)
    return cv2.resize(mask, None, fx=nib, fy=1)


def font_glyph(rng: Chance, font: dict[str, Pixels], text: str) -> Pixels:
    if text != "10":
        return font[text]
    zero = font[rng.choice("00O")]
    height = zero.shape[0]
    one = font[rng.choice("111Il")]
    one = cv2.resize(one, (max(2, round(one.shape[1] * rng.uniform(0.7, 1))), height))
    return np.hstack([one, np.zeros((height, rng.randint(1, 9)), np.uint8), zero])


def rank_glyph(rng: Chance, assets: Assets, rank: int) -> Pixels:
    """The rank's ink, trimmed, in a style picked at random."""
    style = rng.random()
    if rank == OTHER_RANK:
        mask = rng.choice(assets["fonts"])[rng.choice("RRRDDDVVVBBH1")]
    elif style < 0.38:
        return pen_glyph(rng, RANKS[rank])
    elif style < 0.43:
        mask = assets["index_font"][RANKS[rank]]
    else:
        mask = font_glyph(rng, rng.choice(assets["fonts"]), RANKS[rank])
    if mask.mean() < 95 and rng.odds(0.6):
        pen = np.ones((rng.randint(1, 3), rng.randint(2, 4)), np.uint8)
        mask = trim(cv2.dilate(np.pad(mask, 3), pen))
    return mask
