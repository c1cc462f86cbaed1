//! Equity against the rivals' estimated ranges, set against the price.

use pokar_rules::{Action, Street};

use super::{percent, soft_step, would_limp};
use crate::{Kind, Module, Opinion, Setting, Situation};

pub(super) const KIND: Kind = Kind {
    name: "pot_odds",
    settings: &[
        Setting::new("margin", 0.04, -1.0..=1.0).tuned(-0.02..=0.15),
        Setting::new("half_pot", 1.15, 0.0..=22.0).tuned(0.9..=1.7),
        Setting::new("pot", 1.35, 0.0..=22.0)
            .tuned(0.9..=1.7)
            .rung(),
    ],
    build: |values| {
        Box::new(PotOdds {
            margin: values[0],
            half_pot: values[1],
            pot: values[2],
        })
    },
};

struct PotOdds {
    /// The equity wanted beyond the price, while there is betting to come.
    margin: f64,
    /// The equity against the hands that would stay in, as a multiple of a fair share, for each bet.
    half_pot: f64,
    pot: f64,
}

impl Module for PotOdds {
    fn opinion(&self, situation: &Situation) -> Option<Opinion> {
        let options = situation.options();
        let (half_pot, pot) = (situation.raise_by(0.5), situation.raise_by(1.0));
        let (stay, bet) = (
            situation.prospect(Action::Call),
            situation.prospect(half_pot),
        );
        let lead = if options.raise.is_some() {
            bet.equity * bet.players
        } else {
            f64::MIN
        };
        let raises = soft_step(lead - self.half_pot, 0.06);
        let large = soft_step(lead - self.pot, 0.06);

        let is_final =
            situation.hand().street() == Street::River || options.call >= situation.at_risk();
        let needed = stay.price + if is_final { 0.0 } else { self.margin };
        let stays = if options.call == 0 {
            1.0
        } else {
            soft_step(stay.equity - needed, 0.02)
        };

        if raises <= 0.5 && stays >= 0.5 && would_limp(situation) {
            return None;
        }

        let (equity, price) = (percent(stay.equity), percent(stay.price));
        let reason = match () {
            () if raises > 0.5 => format!(
                "You win about {} against the hands that would stay in, which is more than your share, so build the pot.",
                percent(bet.equity)
            ),
            () if options.call == 0 => format!(
                "You win about {equity} against the likely hands: too little to bet for value, and staying costs nothing."
            ),
            () if stays >= 0.5 => format!(
                "You win about {equity} against the likely hands, and the price asks for {price}."
            ),
            () if stay.equity >= stay.price => format!(
                "You win about {equity} against the likely hands: too close to the {price} that the price asks for, with more betting to come."
            ),
            () => format!(
                "You win only about {equity} against the likely hands, and the price asks for {price}."
            ),
        };
        let choices = [
            (Action::Fold, (1.0 - raises) * (1.0 - stays)),
            (Action::Call, (1.0 - raises) * stays),
            (half_pot, raises * (1.0 - large)),
            (pot, raises * large),
        ];
        Some(Opinion::new(choices, reason))
    }
}
