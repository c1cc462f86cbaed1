"""The two networks. crates/reader/src/{finder,namer}.rs decode their outputs."""

from torch import Tensor, nn

from lettering import OTHER_RANK

CELL = 8
CROP_HEIGHT, CROP_WIDTH, CROP_INDEX = 48, 40, 36
"""The namer's crop, and the height in it of a well-placed index, in pixels."""
LAST_MAP = (6, 5)
"""The height and width of the namer's last convolution."""
FINDER_INDEX = 24
"""The height of index for which the finder's log size is 0."""
# The namer's outputs.
IS_INDEX, RANKS, SUITS, SHIFT = (
    0,
    slice(1, OTHER_RANK + 2),
    slice(OTHER_RANK + 2, OTHER_RANK + 6),
    slice(-6, None),
)


def conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, size, stride, (size - stride + 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers)

    def forward(self, features: Tensor) -> Tensor:
        added: Tensor = features + self.layers(features)
        return added


def finder() -> nn.Sequential:
    """For each cell: a logit, the offset, the direction down, log height, log aspect and shear."""
    return nn.Sequential(
        conv(3, 32, 4, 6),
        conv(32, 32),
        conv(32, 48, 2),
        Residual(conv(48, 48), conv(48, 48)),
        Residual(conv(48, 48)),
        nn.Conv2d(48, 8, 1),
    )


def namer() -> nn.Sequential:
    """For a crop: whether it is an index, its rank, its suit, and how to move the crop onto it."""
    return nn.Sequential(
        conv(3, 32, 2, 4),
        conv(32, 32),
        conv(32, 64, 2),
        Residual(conv(64, 64)),
        conv(64, 96, 2),
        conv(96, 64),
        nn.Flatten(),
        nn.Linear(64 * LAST_MAP[0] * LAST_MAP[1], 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(),
        nn.Linear(160, OTHER_RANK + 12),
    )
