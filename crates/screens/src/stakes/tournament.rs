//! The editor's rows and sheets for a tournament.

use egui::{Context, Ui};
use pokar_seat::{amount, words};
use pokar_table::{Blinds, Settings, Tournament};

use super::{Figure, LEVEL_MINUTES, StakesEditor};
use crate::theme::TOUCH;
use crate::widgets::{Button, Field, Row, Sheet, columns, icon, strip, text};

impl StakesEditor {
    pub(super) fn tournament_rows(&mut self, ui: &mut Ui, settings: &Settings, rules: &Tournament) {
        let none = || "None".to_owned();
        let length = self
            .length
            .map_or("Not set".to_owned(), |(minutes, players)| {
                format!("{minutes} min for {players}")
            });
        let note = "Builds the levels to end in about that time";
        self.row(
            ui,
            settings,
            Figure::Length,
            Row::new("Length").note(note).value(&length),
        );
        let minutes = format!("{} min", rules.level_minutes);
        self.row(
            ui,
            settings,
            Figure::Minutes,
            Row::new("Blinds rise every").value(&minutes),
        );
        let first: Vec<String> = rules.levels.iter().take(4).map(Blinds::to_string).collect();
        let (count, note) = (rules.levels.len().to_string(), first.join(", ") + "…");
        self.levels_open |= Row::new("Levels").note(&note).value(&count).tapped(ui);

        let levels = |count: u32| words::count(count.into(), "level");
        let breaks = (rules.breaks).map_or_else(none, |breaks| {
            format!("{} min after {}", breaks.minutes, levels(breaks.every))
        });
        self.row(
            ui,
            settings,
            Figure::BreakEvery,
            Row::new("Breaks").value(&breaks),
        );
        let rebuys = Some(rules.rebuy_levels).filter(|&count| count > 0);
        let rebuys = rebuys.map_or_else(none, |count| format!("For {}", levels(count)));
        self.row(
            ui,
            settings,
            Figure::RebuyLevels,
            Row::new("Rebuys").value(&rebuys),
        );
        let price = |price| settings.money_unit().write(settings.coins(price));
        let add_on = (rules.add_on).map_or_else(none, |add_on| {
            format!(
                "{} for {}",
                amount::chips(add_on.chips),
                price(add_on.price)
            )
        });
        self.row(
            ui,
            settings,
            Figure::AddOnChips,
            Row::new("Add-on").value(&add_on),
        );
        let shares = rules.payouts_text();
        if Row::new("Prizes")
            .value(if shares.is_empty() {
                "Automatic"
            } else {
                &shares
            })
            .tapped(ui)
        {
            self.prizes = Some(shares);
        }
    }

    pub(super) fn levels(&mut self, ctx: &Context, settings: &mut Settings) {
        let shown = settings.clone();
        let Some(Tournament { levels, .. }) = &mut settings.tournament else {
            return;
        };
        let ((), dismissed) = Sheet::new("Levels").show(ctx, |ui| {
            text::hint(ui, "Tap a figure to change it. The last level never ends.");
            for level in 0..levels.len() {
                self.forced_bets(ui, &shown, Some(level));
            }
            let places = columns(strip(ui, TOUCH), 2);
            let remove = Button::new("Remove last")
                .icon(icon::REMOVE)
                .enabled(levels.len() > 1);
            if remove.fired(ui, places[0]) {
                levels.pop();
            }
            if Button::new("Add level")
                .icon(icon::ADD)
                .fired(ui, places[1])
            {
                let last = levels.last().copied().unwrap_or(settings.blinds);
                levels.extend(Tournament::rising_from(last, LEVEL_MINUTES).levels.get(1));
            }
        });
        self.levels_open = !dismissed;
    }

    pub(super) fn prizes(&mut self, ctx: &Context, settings: &mut Settings) {
        let Some(typed) = &mut self.prizes else {
            return;
        };
        let (done, dismissed) = Sheet::new("Prizes").show(ctx, |ui| {
            text::hint(ui, "Each place's share in percent, the winner's first. Automatic pays more places in a larger field.");
            let usual = [("", "Automatic"), ("100", "100"), ("65/35", "65/35"), ("50/30/20", "50/30/20")];
            for ((shares, label), rect) in usual.into_iter().zip(columns(strip(ui, TOUCH), 4)) {
                if Button::new(label).selected(typed == shares).fired(ui, rect) {
                    shares.clone_into(typed);
                }
            }
            Field::new(typed, "Other shares, like 40/30/20/10").limit(40).show(ui);
            let checked = with_payouts(settings, typed);
            if let Err(reason) = &checked {
                text::error(ui, reason);
            }
            let done = Button::new("Set the prizes").primary().enabled(checked.is_ok()).show(ui);
            checked.ok().filter(|_| done.clicked())
        });
        if done.is_some() || dismissed {
            self.prizes = None;
        }
        if let Some(done) = done {
            *settings = done;
        }
    }
}

fn with_payouts(settings: &Settings, typed: &str) -> Result<Settings, String> {
    let mut settings = settings.clone();
    if let Some(tournament) = &mut settings.tournament {
        (tournament.set_payouts(typed)).map_err(|refusal| refusal.to_string())?;
    }
    settings.check().map_err(|refusal| refusal.to_string())?;
    Ok(settings)
}
