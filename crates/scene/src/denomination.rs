//! The kinds of chip, and their colours.

const VALUES: [u64; 5] = [1, 5, 25, 100, 500];
/// The values come round again for each power of a thousand, six times in all.
pub(crate) const KINDS: usize = 6 * VALUES.len();

/// Body and edge spots as sRGB, in the colours that casinos give these values. Red has
/// light spots and green dark ones, for those who cannot tell the two colours apart.
const COLOURS: [(u32, u32); 10] = [
    (0xece8dc, 0x2458b8),
    (0xc8232c, 0xf6f1e4),
    (0x3cc46a, 0x12301e),
    (0x24262c, 0xf6f1e4),
    (0x7436b0, 0xf6f1e4),
    (0xf0bf24, 0x30302e),
    (0xe8701a, 0xf6f1e4),
    (0x2a8fdc, 0xf6f1e4),
    (0xe45c9c, 0xf6f1e4),
    (0x6b4226, 0xf0cf7a),
];

/// One of 1, 5, 25, 100, 500, 1,000, 5,000 and so on, by its index among the [`KINDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Denomination(pub usize);

impl Denomination {
    pub(crate) fn value(self) -> u64 {
        VALUES[self.0 % VALUES.len()] * 1000u64.pow((self.0 / VALUES.len()) as u32)
    }

    pub(crate) fn colours(self) -> (u32, u32) {
        COLOURS[self.0 % COLOURS.len()]
    }

    /// The largest chip with which the small blind can be paid exactly.
    pub(crate) fn smallest_in_play(small_blind: u64) -> Self {
        let pays = |chip: &Self| small_blind.is_multiple_of(chip.value());
        (0..KINDS).map(Self).rfind(pays).unwrap_or(Self(0))
    }
}
