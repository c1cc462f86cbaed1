"""Writes the sheet of cards that the Rust tests lay out: test_sheet.py FOLDER JPEG.

A row is a suit: the two to the ace, the jack, queen and king with French letters, and a back.
"""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from materials import rasterise

WIDTH, HEIGHT = 120, 168
FONT = "node_modules/@fontsource/roboto-slab/files/roboto-slab-latin-500-normal.woff"


def main(folder: Path, jpeg: Path) -> None:
    sheet = Image.new("RGB", (17 * WIDTH, 4 * HEIGHT), "white")
    for row, suit in enumerate("CDHS"):
        names = [f"{suit}{rank}" for rank in [*range(2, 11), *"jqkajqk"]] + [f"B{1 + row % 2}"]
        for column, name in enumerate(names):
            card = Image.fromarray(rasterise((folder / f"svg/{name}.svg").read_text(), 2 * WIDTH))
            for _ in range(2 if 13 <= column < 16 else 0):
                pen, ink = ImageDraw.Draw(card), "red" if suit in "DH" else "black"
                pen.rectangle((5, 9, 35, 47), "white")
                pen.text(
                    (21, 43),
                    "VDR"[column - 13],
                    ink,
                    ImageFont.truetype(folder / FONT, 39),
                    anchor="ms",
                )
                card = card.transpose(Image.Transpose.ROTATE_180)
            card = card.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
            sheet.paste(card, (column * WIDTH, row * HEIGHT), card)
    sheet.save(jpeg, quality=60, optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
