//! The kinds of chip, their colours, and counting an amount out in them.

/// The values come round again for each power of a thousand, six times in all.
const VALUES: [u64; 5] = [1, 5, 25, 100, 500];
const POWERS: u32 = 6;
/// They take the place of the 25 where the small blind is some tens, which a 25 cannot pay.
const TENS: [u64; 2] = [10, 50];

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
const TENS_COLOURS: [(u32, u32); 2] = [(0x2048b8, 0xf6f1e4), (0x38c4c0, 0x10302e)];

/// One kind of chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Denomination {
    pub value: u64,
    /// Of its body and its spots.
    pub colours: (u32, u32),
}

/// The kinds of chip at one table. Each is worth a whole number of the one before.
#[derive(Clone, Debug)]
pub(crate) struct ChipSet {
    kinds: Vec<Denomination>,
    /// The index of the largest with which the small blind can be paid exactly.
    smallest: usize,
}

impl ChipSet {
    pub(crate) fn new(small_blind: u64) -> Self {
        let small_blind = small_blind.max(1);
        let kind = |(value, colours)| Denomination { value, colours };
        let values = (0..POWERS).flat_map(|power| VALUES.map(|value| value * 1000u64.pow(power)));
        let mut kinds: Vec<_> = values.zip(COLOURS.into_iter().cycle()).map(kind).collect();
        if small_blind.is_multiple_of(10) && !small_blind.is_multiple_of(25) {
            kinds.splice(2..3, TENS.into_iter().zip(TENS_COLOURS).map(kind));
        }
        let pays = |kind: &Denomination| small_blind.is_multiple_of(kind.value);
        let smallest = kinds.iter().rposition(pays).unwrap_or(0);
        Self { kinds, smallest }
    }

    /// The value of the smallest chip that bets need.
    pub(crate) fn smallest(&self) -> u64 {
        self.kinds[self.smallest].value
    }

    /// Chips that add up to `amount`, the largest first: as few as possible, and then changed down
    /// until there are about as many as `wanted`.
    pub(crate) fn count_out(&self, amount: u64, wanted: usize) -> Vec<Denomination> {
        let kinds = &self.kinds;
        let mut counts = vec![0; kinds.len()];
        let mut rest = amount;
        for (count, kind) in counts.iter_mut().zip(kinds).rev() {
            *count = (rest / kind.value) as usize;
            rest %= kind.value;
        }
        let change = |kind: usize| (kinds[kind].value / kinds[kind - 1].value) as usize;
        loop {
            let total: usize = counts.iter().sum();
            let comes_nearer = |kind| total * (total + change(kind) - 1) <= wanted * wanted;
            let next = (self.smallest + 1..kinds.len())
                .filter(|&kind| counts[kind] > 0 && comes_nearer(kind))
                .max_by_key(|&kind| 1000 * counts[kind] / (counts[kind - 1] + 6));
            let Some(kind) = next else { break };
            counts[kind] -= 1;
            counts[kind - 1] += change(kind);
        }
        let runs = kinds.iter().zip(counts).rev();
        runs.flat_map(|(&kind, count)| std::iter::repeat_n(kind, count))
            .collect()
    }
}
