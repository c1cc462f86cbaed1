//! The editor's rows for money: playing in it, its currency, the buy-in and the bounty.

use egui::{Context, Ui};
use pokar_seat::words;
use pokar_table::{Blinds, Chips, Currency, Settings, Unit};

use super::{Figure, StakesEditor};
use crate::theme::TOUCH;
use crate::widgets::{Button, Field, Row, Sheet, cells, text, toggle};

/// The currencies that have a button. Any other is typed.
const USUAL: [&str; 6] = ["", "EUR", "USD", "GBP", "JPY", "INR"];

impl StakesEditor {
    /// Chips and money have stakes of such different sizes that each starts from its usual ones.
    pub(super) fn play_in_money(ui: &mut Ui, settings: &mut Settings) {
        let note = "Bet as it is said, such as 0.25/0.50";
        if toggle(ui, &mut settings.in_money, "Play in money", note) {
            let (usual, coins) = (Settings::default(), if settings.in_money { 25 } else { 1 });
            let Blinds { small, big, .. } = usual.blinds;
            settings.blinds = Blinds {
                small: small * coins,
                big: big * coins,
                ante: 0,
            };
            settings.stack = if settings.in_money {
                100 * settings.blinds.big
            } else {
                usual.stack
            };
            settings.buy_in = None;
            super::propose_chip(settings);
        }
    }

    pub(super) fn currency_row(&mut self, ui: &mut Ui, settings: &Settings) {
        let code = settings.currency.map_or(String::new(), String::from);
        let has_money = settings.in_money || settings.buy_in.is_some();
        if has_money
            && Row::new("Currency")
                .value(if code.is_empty() { "No sign" } else { &code })
                .tapped(ui)
        {
            self.currency = Some(code);
        }
    }

    pub(super) fn buy_in_row(&mut self, ui: &mut Ui, settings: &Settings) {
        let unit = settings.money_unit();
        let (price, note) = match settings.buy_in.map(|price| settings.coins(price)) {
            _ if settings.in_money => return,
            None => (
                "None".to_owned(),
                "Set a price to settle up in money".to_owned(),
            ),
            Some(coins) if settings.tournament.is_some() => {
                (unit.write(coins), "Goes to the prizes".to_owned())
            }
            Some(coins) => (unit.write(coins), chip_value(coins, settings.stack, &unit)),
        };
        self.row(
            ui,
            settings,
            Figure::BuyIn,
            Row::new("Buy-in").note(&note).value(&price),
        );
    }

    pub(super) fn bounty_row(&mut self, ui: &mut Ui, settings: &Settings) {
        if let Some(rules) = settings.buy_in.and(settings.tournament.as_ref()) {
            let write = |bounty| settings.money_unit().write(settings.coins(bounty));
            let bounty = rules.bounty.map_or("None".to_owned(), write);
            let row = Row::new("Bounty").note("The part of it for a knockout");
            self.row(ui, settings, Figure::Bounty, row.value(&bounty));
        }
    }

    pub(super) fn currency(&mut self, ctx: &Context, settings: &mut Settings) {
        let Some(typed) = &mut self.currency else {
            return;
        };
        let read = |code: &str| {
            (!code.trim().is_empty())
                .then(|| code.parse::<Currency>())
                .transpose()
        };
        let (given, dismissed) = Sheet::new("Currency").show(ctx, |ui| {
            let mut given = None;
            for (code, rect) in USUAL.into_iter().zip(cells(ui, USUAL.len(), 3, TOUCH)) {
                let label = if code.is_empty() { "No sign" } else { code };
                if Button::new(label).selected(typed == code).fired(ui, rect) {
                    given = read(code).ok();
                }
            }
            Field::new(typed, "Another code, like CHF")
                .limit(3)
                .show(ui);
            let other = read(typed);
            if let (Err(reason), 3) = (&other, typed.len()) {
                text::error(ui, &reason.to_string());
            }
            let done = Button::new("Set the currency")
                .primary()
                .enabled(other.is_ok())
                .show(ui);
            given.or(other.ok().filter(|_| done.clicked()))
        });
        if given.is_some() || dismissed {
            self.currency = None;
        }
        settings.currency = given.unwrap_or(settings.currency);
    }
}

/// Says what a chip is worth, or a hundred or a thousand if one is worth less than a cent.
fn chip_value(cents: u64, stack: Chips, unit: &Unit) -> String {
    let (cents, stack) = (u128::from(cents), u128::from(stack.max(1)));
    let lot = (0..20)
        .map(|power| 10_u128.pow(power))
        .find(|lot| cents * lot >= stack)
        .unwrap_or(1);
    let about = if (cents * lot).is_multiple_of(stack) {
        ""
    } else {
        "about "
    };
    let worth = unit.write(((cents * lot + stack / 2) / stack) as u64);
    format!("{} for {about}{worth}", words::count(lot as u64, "chip"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chip_is_priced_in_whole_cents() {
        let unit = &Unit::money("", 2);
        assert_eq!(chip_value(2000, 100, unit), "1 chip for 0.20");
        assert_eq!(chip_value(1000, 300, unit), "1 chip for about 0.03");
        assert_eq!(chip_value(2000, 1_000_000, unit), "1,000 chips for 0.02");
    }
}
