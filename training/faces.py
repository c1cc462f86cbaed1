"""Whole cards, each from a deck of its own making."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from PIL import Image, ImageDraw

from chance import Chance, Colour, Pixels
from lettering import OTHER_RANK, rank_glyph
from materials import Assets
from pips import CLUBS, DIAMONDS, HEARTS, pip

HEIGHT = 320
TEN, JACK, ACE = 8, 9, 12
# The pips of the upper half and the middle row, as (column from -1 to 1, row from 0 to 0.5).
SIDES, WAIST, THIRDS = [(-1, 0.0), (1, 0.0)], [(-1, 0.5), (1, 0.5)], [(-1, 0.33), (1, 0.33)]
PIP_PLACES = [
    [(0, 0.0)],
    [(0, 0.0), (0, 0.5)],
    SIDES,
    [*SIDES, (0, 0.5)],
    SIDES + WAIST,
    [*SIDES, *WAIST, (0, 0.25)],
    [*SIDES, *WAIST, (0, 0.25)],
    [*SIDES, *THIRDS, (0, 0.5)],
    [*SIDES, *THIRDS, (0, 0.17)],
]


@dataclass
class Index:
    """A rank above its pip, in the card's pixels."""

    x: float
    y: float
    height: float
    """From the top of the rank to the foot of the pip; negative if upside down."""
    rank_size: tuple[int, int]
    pip_size: tuple[int, int]


@dataclass
class Face:
    """Anything flat to lay in a scene: RGBA at full, half, quarter... size."""

    levels: list[Pixels]
    indices: list[Index] = field(default_factory=list)
    rank: int = 0
    suit: int = 0


def levels_of(picture: Image.Image) -> list[Pixels]:
    levels = [np.asarray(picture)]
    for _ in range(3):
        levels.append(cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return levels


def sized(mask: Pixels, width: float, height: float) -> Image.Image:
    return Image.fromarray(mask).resize(
        (max(2, round(width)), max(2, round(height))), Image.Resampling.BILINEAR
    )


def stamp(
    card: Image.Image, ink: Colour, mask: Image.Image, x: float, y: float, both: bool = True
) -> None:
    """Prints the mask centred on a point and, with `both`, upside down at the opposite one."""
    left, top = round(x - mask.width / 2), round(y - mask.height / 2)
    card.paste(ink, (left, top), mask)
    if both:
        place = (card.width - left - mask.width, card.height - top - mask.height)
        card.paste(ink, place, mask.transpose(Image.Transpose.ROTATE_180))


def cut_out(rng: Chance, card: Image.Image) -> list[Pixels]:
    shape = Image.new("L", card.size)
    box, radius = (1, 1, card.width - 2, card.height - 2), rng.randint(7, 19)
    ImageDraw.Draw(shape).rounded_rectangle(box, radius, 255)
    edge = rng.randint(90, 230)
    ImageDraw.Draw(card).rounded_rectangle(
        box, radius, outline=(edge, edge, edge), width=rng.randint(0, 2)
    )
    card.putalpha(shape)
    return levels_of(card)


def inks(rng: Chance, suit: int) -> tuple[Colour, Colour]:
    """The colours of the paper and of the suit."""
    paper = rng.near(rng.choice([(243, 243, 243)] * 5 + [(240, 232, 208)]), 3)
    ink = rng.near((24, 23, 28), 6)
    if suit in (DIAMONDS, HEARTS):
        ink = (rng.randint(150, 240), rng.randint(5, 55), rng.randint(10, 65))
    if suit == DIAMONDS and rng.odds(0.22):
        ink = rng.near(
            rng.choice([(25, 70, 185), (30, 110, 200), (238, 120, 30), (235, 150, 35)]), 12
        )
    elif suit == CLUBS and rng.odds(0.22):
        ink = rng.near(
            rng.choice([(20, 130, 60), (15, 95, 55), (105, 110, 115), (30, 60, 150)]), 10
        )
    if rng.odds(0.025):
        paper = rng.near((28, 28, 30), 5)
        ink = ink if max(ink) > 150 else rng.near(rng.choice([(225, 225, 225), (215, 180, 100)]), 8)
    return paper, ink


def print_court(rng: Chance, assets: Assets, card: Image.Image, left: int, top: int) -> None:
    art = rng.choice(assets["courts"])
    if rng.odds(0.5):
        art = art[:, ::-1]
    if rng.odds(0.5):
        art = art[..., [*rng.sample(range(3), 3), 3]]
    if rng.odds(0.3):
        # Painted figures, as on continental decks.
        photo = cv2.resize(
            rng.choice(assets["photos"]), art.shape[1::-1], interpolation=cv2.INTER_LINEAR
        )
        art = np.dstack(
            [cv2.addWeighted(np.ascontiguousarray(art[..., :3]), 0.5, photo, 0.6, 0), art[..., 3]]
        )
    size = (card.width - 2 * left, card.height - 2 * top)
    figure = Image.fromarray(cv2.resize(np.ascontiguousarray(art), size))
    card.paste(figure, (left, top), figure)


def print_body(
    rng: Chance, assets: Assets, card: Image.Image, face: Face, ink: Colour, shape: Pixels
) -> None:
    index = face.indices[0]
    edge = index.x + max(index.pip_size[0], index.rank_size[0] * rng.uniform(0.7, 1)) / 2
    edge = min(edge + rng.uniform(0, 7), card.width * 0.36)
    top = rng.uniform(14, 42) + (20 if edge > 55 else 0)
    width = min(rng.uniform(32, 62), (card.width - 2 * edge) * 0.4)
    big = sized(shape, width, min(70, width * index.pip_size[1] / index.pip_size[0]))
    court = JACK <= face.rank < ACE or face.rank == OTHER_RANK
    frame = (round(edge), round(top), card.width - round(edge), card.height - round(top))
    framed = rng.odds(0.75 if court else 0.5 if edge > 55 else 0.06)
    if framed and rng.odds(0.15) and sum(ink) < 500:
        ImageDraw.Draw(card).rectangle(frame, rng.near((240, 230, 180), 10))
    if court:
        print_court(rng, assets, card, frame[0], frame[1])
        x = edge + big.width / 2 + rng.uniform(1, 9)
        stamp(
            card,
            ink,
            big,
            x if rng.odds(0.75) else card.width - x,
            top + big.height / 2 + rng.uniform(2, 10),
        )
    elif face.rank == ACE:
        grown = rng.choice([1, rng.uniform(1, 2.6)])
        stamp(
            card,
            ink,
            sized(shape, big.width * grown, big.height * grown),
            card.width / 2,
            HEIGHT / 2,
            both=False,
        )
    else:
        reach = card.width / 2 - edge - big.width / 2 - rng.uniform(-2, 9)
        first = top + big.height / 2
        for column, row in PIP_PLACES[face.rank]:
            both = row < 0.5 and (face.rank, row) != (5, 0.25)
            stamp(
                card,
                ink,
                big,
                card.width / 2 + column * reach,
                first + row * (HEIGHT - 2 * first),
                both,
            )
    if framed:
        line = rng.choice([ink, (30, 30, 40), (40, 60, 150)])
        ImageDraw.Draw(card).rectangle(frame, outline=line, width=rng.randint(1, 2))


def card_face(rng: Chance, assets: Assets) -> Face:
    face = Face([], [], OTHER_RANK if rng.odds(0.04) else rng.randrange(13), rng.randrange(4))
    paper, ink = inks(rng, face.suit)
    card = Image.new("RGB", (rng.choice([208, 224, 232]), HEIGHT), paper)
    glyph, shape = rank_glyph(rng, assets, face.rank), pip(rng, assets, face.suit)

    tall = rng.uniform(44, 68) if rng.odds(0.17) else rng.uniform(21, 42)
    aspect = glyph.shape[1] / glyph.shape[0] * rng.uniform(0.7, 1.1)
    aspect = min(aspect, rng.uniform(0.7, 1.2) if face.rank == TEN else rng.uniform(0.62, 1.0))
    letter = sized(glyph, tall * aspect, tall)
    small = tall * rng.uniform(0.48, 1.02)
    symbol = sized(
        shape,
        small * rng.uniform(*((0.64, 0.92) if face.suit == DIAMONDS else (0.68, 1.05))),
        small,
    )
    height = letter.height + tall * rng.triangular(0.03, 0.45, 0.12) + symbol.height
    x, top = max(letter.width, symbol.width) / 2 + rng.uniform(4, 15), rng.uniform(7, 22)

    corners = [x, card.width - x] if tall < 50 and rng.odds(0.35) else [x]
    for across in corners:
        face.indices.append(Index(across, top + height / 2, height, letter.size, symbol.size))
        face.indices.append(
            Index(card.width - across, HEIGHT - top - height / 2, -height, letter.size, symbol.size)
        )
    print_body(rng, assets, card, face, ink, shape)
    for across in corners:
        stamp(card, ink, letter, across, top + letter.height / 2)
        stamp(card, ink, symbol, across + rng.uniform(-1, 1), top + height - symbol.height / 2)
    if rng.odds(0.06):
        # The bar code that a dealing machine reads.
        left, pen = rng.uniform(x + 14, x + 30), ImageDraw.Draw(card)
        while left < card.width - 45:
            pen.rectangle((left, 4, left + rng.choice([1, 3, 5]), 15), (30, 30, 30))
            left += rng.choice([7, 10, 14])
    face.levels = cut_out(rng, card)
    return face
