//! Two yardsticks that never look at their cards.

use pokar_rules::Action;

use crate::{Kind, Module, Opinion, Setting, Situation};

pub(super) const ALWAYS_CALL: Kind = Kind {
    name: "always_call",
    settings: &[],
    build: |_| Box::new(AlwaysCall),
};

pub(super) const ALWAYS_RAISE: Kind = Kind {
    name: "always_raise",
    settings: &[Setting::new("size", 1.0, 0.0..=1000.0)],
    build: |values| Box::new(AlwaysRaise { size: values[0] }),
};

struct AlwaysCall;

impl Module for AlwaysCall {
    fn opinion(&self, _: &Situation) -> Option<Opinion> {
        Some(Opinion::sure(
            Action::Call,
            "This player never folds and never raises.",
        ))
    }
}

struct AlwaysRaise {
    /// A share of the pot.
    size: f64,
}

impl Module for AlwaysRaise {
    fn opinion(&self, situation: &Situation) -> Option<Opinion> {
        Some(Opinion::sure(
            situation.raise_by(self.size),
            "This player raises at every chance.",
        ))
    }
}
