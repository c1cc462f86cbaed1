//! The built-in styles of opponent, in words.

use pokar_seat::practice::MIXED;

#[derive(Clone, Copy)]
pub(super) struct StyleWords {
    /// As `--style` names it.
    pub name: &'static str,
    pub label: &'static str,
    pub about: &'static str,
}

pub(super) const STYLES: [StyleWords; 5] = [
    StyleWords {
        name: MIXED,
        label: "Mixed",
        about: "The other styles, shared out at random. Tap a seat to learn which it has.",
    },
    StyleWords {
        name: "coach",
        label: "Coach",
        about: "Weighs its cards, the price, the stacks and your habits. The strongest.",
    },
    StyleWords {
        name: "threshold",
        label: "Threshold",
        about: "Bets by the strength of its cards, and never adjusts to you.",
    },
    StyleWords {
        name: "caller",
        label: "Caller",
        about: "Calls whatever it holds. Bet your good hands, and never bluff.",
    },
    StyleWords {
        name: "maniac",
        label: "Maniac",
        about: "Raises whatever it holds. Wait for a good hand, and let it bet.",
    },
];

pub(super) fn find(name: &str) -> Option<StyleWords> {
    STYLES.into_iter().find(|style| style.name == name)
}

#[cfg(test)]
mod tests {
    use pokar_coach::Profile;

    #[test]
    fn every_built_in_profile_is_on_offer() {
        for name in Profile::BUILT_IN {
            assert!(super::find(name).is_some(), "{name}");
        }
    }
}
