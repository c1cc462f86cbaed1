//! The blinds and the ante, one at a time.

use pokar_table::{Blinds, Chips};

#[derive(Clone, Copy)]
pub(super) enum Forced {
    Small,
    Big,
    Ante,
}

impl Forced {
    pub(super) const ALL: [Self; 3] = [Self::Small, Self::Big, Self::Ante];

    pub(super) fn name(self) -> &'static str {
        ["Small blind", "Big blind", "Ante"][self as usize]
    }

    pub(super) fn of(self, blinds: Blinds) -> Chips {
        [blinds.small, blinds.big, blinds.ante][self as usize]
    }

    /// Sets this bet. The other blind follows where it would otherwise be surprising.
    pub(super) fn set(self, blinds: &mut Blinds, chips: Chips) {
        match self {
            Self::Small
                if chips > 0
                    && (blinds.big == blinds.small.saturating_mul(2) || chips > blinds.big) =>
            {
                (blinds.small, blinds.big) = (chips, 2 * chips);
            }
            Self::Small => blinds.small = chips,
            Self::Big if chips < blinds.small => {
                (blinds.small, blinds.big) = (chips.div_ceil(2), chips)
            }
            Self::Big => blinds.big = chips,
            Self::Ante => blinds.ante = chips,
        }
    }
}

#[cfg(test)]
mod tests {
    use pokar_seat::amount;

    use super::*;

    #[test]
    fn one_blind_follows_the_other_only_when_it_should() {
        let mut edited = pokar_table::Settings::default().blinds;
        let edits = [
            (Forced::Small, 2),
            (Forced::Big, 5),
            (Forced::Small, 3),
            (Forced::Small, 500),
            (Forced::Big, 20),
        ];
        let steps = edits.map(|(bet, chips)| {
            bet.set(&mut edited, chips);
            amount::blinds(edited, amount::chips)
        });
        assert_eq!(steps, ["2/4", "2/5", "3/5", "500/1,000", "10/20"]);
    }
}
