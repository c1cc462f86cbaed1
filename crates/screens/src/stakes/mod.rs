//! The editor of a table's settings, before the night and during it.

mod forced;

use egui::{Align2, Context, Ui};
use pokar_seat::{amount, words};
use pokar_table::{Blinds, Cents, Chips, Settings, Tournament};

use self::forced::Forced;
use super::theme::{self, BODY, MUTED, TOUCH};
use super::widgets::{
    AmountPrompt, Answer, Button, Field, Row, Sheet, columns, icon, segmented, strip, text, toggle,
};

const LEVEL_MINUTES: u32 = 15;

/// A number in the settings.
#[derive(Clone, Copy)]
enum Figure {
    Stack,
    /// One forced bet of a tournament level, or with no level, of the first hand.
    Forced(Option<usize>, Forced),
    BuyIn,
    Minutes,
    RebuyLevels,
}

/// The sheets that the editor has open.
#[derive(Default)]
pub(super) struct StakesEditor {
    prompt: Option<(Figure, AmountPrompt)>,
    /// The payouts as typed.
    prizes: Option<String>,
    levels_open: bool,
}

impl StakesEditor {
    /// Adds every setting of a table that is not yet open.
    pub(super) fn before_play(&mut self, ui: &mut Ui, settings: &mut Settings) {
        let mut tournament = settings.tournament.is_some();
        if segmented(
            ui,
            &mut tournament,
            &[(false, "Cash game"), (true, "Tournament")],
        ) {
            settings.tournament =
                tournament.then(|| Tournament::rising_from(settings.blinds, LEVEL_MINUTES));
        }
        self.stack(ui, settings);
        self.forced_bets(ui, None, settings.blinds);
        if let Some(tournament) = &settings.tournament {
            self.tournament_rows(ui, tournament);
        }
        self.house_rules(ui, settings);
    }

    /// Adds the settings that a host may change during the night.
    pub(super) fn during_play(&mut self, ui: &mut Ui, settings: &mut Settings) {
        if settings.tournament.is_none() {
            self.forced_bets(ui, None, settings.blinds);
        }
        self.house_rules(ui, settings);
    }

    /// Adds the settings of a practice.
    pub(super) fn for_practice(&mut self, ui: &mut Ui, settings: &mut Settings) {
        self.stack(ui, settings);
        self.forced_bets(ui, None, settings.blinds);
        let note = "Show your odds during a hand";
        toggle(ui, &mut settings.live_odds, "Live odds", note);
    }

    fn stack(&mut self, ui: &mut Ui, settings: &Settings) {
        if Row::new("Starting stack")
            .value(&amount::chips(settings.stack))
            .tapped(ui)
        {
            self.ask(
                Figure::Stack,
                AmountPrompt::new("Starting stack", "Set to", settings.stack),
            );
        }
    }

    fn ask(&mut self, figure: Figure, prompt: AmountPrompt) {
        self.prompt = Some((figure, prompt));
    }

    fn forced_bets(&mut self, ui: &mut Ui, level: Option<usize>, blinds: Blinds) {
        let mut row = strip(ui, TOUCH + 8.0);
        if let Some(level) = level {
            let number;
            (number, row) = row.split_left_right_at_x(row.left() + 32.0);
            let font = theme::bold(BODY);
            text::line(
                ui,
                number,
                Align2::LEFT_CENTER,
                &(level + 1).to_string(),
                font,
                MUTED,
            );
        }
        for (bet, rect) in Forced::ALL.into_iter().zip(columns(row, 3)) {
            if Button::new(bet.name())
                .amount(&amount::chips(bet.of(blinds)))
                .fired(ui, rect)
            {
                let prompt = AmountPrompt::new(bet.name(), "Set to", bet.of(blinds));
                self.ask(Figure::Forced(level, bet), prompt);
            }
        }
    }

    fn tournament_rows(&mut self, ui: &mut Ui, tournament: &Tournament) {
        let minutes = u64::from(tournament.level_minutes);
        if Row::new("Blinds rise every")
            .value(&format!("{minutes} min"))
            .tapped(ui)
        {
            self.ask(
                Figure::Minutes,
                AmountPrompt::new("Minutes a level", "Set to", minutes),
            );
        }
        let first: Vec<String> = tournament
            .levels
            .iter()
            .take(4)
            .map(Blinds::to_string)
            .collect();
        let (count, note) = (tournament.levels.len().to_string(), first.join(", ") + "…");
        self.levels_open |= Row::new("Levels").note(&note).value(&count).tapped(ui);

        let levels = u64::from(tournament.rebuy_levels);
        let rebuys = if levels == 0 {
            "None".to_owned()
        } else {
            format!("For {}", words::count(levels, "level"))
        };
        if Row::new("Rebuys").value(&rebuys).tapped(ui) {
            let prompt = AmountPrompt::new("Levels with rebuys", "Set to", levels);
            self.ask(
                Figure::RebuyLevels,
                prompt.hint("Zero makes it a freezeout."),
            );
        }
        let shares = tournament.payouts_text();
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

    fn house_rules(&mut self, ui: &mut Ui, settings: &mut Settings) {
        let levels = settings
            .tournament
            .iter()
            .flat_map(|tournament| &tournament.levels);
        if levels
            .chain([&settings.blinds])
            .any(|blinds| blinds.ante > 0)
        {
            let note = "The big blind pays one ante for the whole table";
            toggle(ui, &mut settings.big_blind_ante, "Big-blind ante", note);
        }
        let cents = settings.buy_in.map_or(0, |price| price.0.unsigned_abs());
        let (price, note) = match cents {
            0 => (
                "None".to_owned(),
                "Set a price to settle up in money".to_owned(),
            ),
            _ if settings.tournament.is_some() => {
                (amount::money(cents), "Goes to the prizes".to_owned())
            }
            _ => (amount::money(cents), chip_value(cents, settings.stack)),
        };
        if Row::new("Buy-in").note(&note).value(&price).tapped(ui) {
            let hint = format!(
                "The price of {}. Zero is play money.",
                words::count(settings.stack, "chip")
            );
            self.ask(
                Figure::BuyIn,
                AmountPrompt::new("Buy-in", "Set to", cents)
                    .money()
                    .hint(hint),
            );
        }
        let note = "Players may see their odds during a hand";
        toggle(ui, &mut settings.live_odds, "Live odds", note);
        let note = "Players who enter their cards may ask the coach";
        toggle(ui, &mut settings.hints, "Hints", note);
    }

    /// Shows the sheet that is open, if any. A change that the table would refuse is not made, and
    /// the reason is returned.
    pub(super) fn sheets(&mut self, ctx: &Context, settings: &mut Settings) -> Result<(), String> {
        let mut draft = settings.clone();
        if let Some((figure, prompt)) = &mut self.prompt {
            match prompt.show(ctx, true) {
                Answer::Open => return Ok(()),
                Answer::Cancelled => {}
                Answer::Given(value) => {
                    set(&mut draft, *figure, value);
                    draft.check().map_err(|refusal| refusal.to_string())?;
                }
            }
            self.prompt = None;
        } else if self.levels_open {
            self.levels(ctx, &mut draft);
        } else {
            self.prizes(ctx, &mut draft);
        }
        if draft != *settings {
            draft.check().map_err(|refusal| refusal.to_string())?;
            *settings = draft;
        }
        Ok(())
    }

    fn levels(&mut self, ctx: &Context, settings: &mut Settings) {
        let Some(Tournament { levels, .. }) = &mut settings.tournament else {
            return;
        };
        let ((), dismissed) = Sheet::new("Levels").show(ctx, |ui| {
            text::hint(ui, "Tap a figure to change it. The last level never ends.");
            for (level, &blinds) in levels.iter().enumerate() {
                self.forced_bets(ui, Some(level), blinds);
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

    fn prizes(&mut self, ctx: &Context, settings: &mut Settings) {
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

fn set(settings: &mut Settings, figure: Figure, value: u64) {
    let small = u32::try_from(value).unwrap_or(u32::MAX);
    match (figure, &mut settings.tournament) {
        (Figure::Stack, _) => settings.stack = value,
        (Figure::BuyIn, _) => {
            let cents = i64::try_from(value).unwrap_or(i64::MAX);
            settings.buy_in = (cents > 0).then_some(Cents(cents));
        }
        (Figure::Forced(None, bet), tournament) => {
            bet.set(&mut settings.blinds, value);
            if let Some(tournament) = tournament {
                tournament.levels = Tournament::rising_from(settings.blinds, LEVEL_MINUTES).levels;
            }
        }
        (Figure::Forced(Some(level), bet), Some(tournament)) => {
            bet.set(&mut tournament.levels[level], value);
            settings.blinds = tournament.levels[0];
        }
        (Figure::Minutes, Some(tournament)) => tournament.level_minutes = small,
        (Figure::RebuyLevels, Some(tournament)) => tournament.rebuy_levels = small,
        (_, None) => {}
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

/// Says what a chip is worth, or a hundred or a thousand if one is worth less than a cent.
fn chip_value(cents: u64, stack: Chips) -> String {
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
    let worth = amount::money(((cents * lot + stack / 2) / stack) as u64);
    format!("{} for {about}{worth}", words::count(lot as u64, "chip"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_price_past_all_bounds_is_refused_and_not_taken_for_play_money() {
        let mut settings = Settings::default();
        set(&mut settings, Figure::BuyIn, u64::MAX);
        let refusal = settings.check().unwrap_err().to_string();
        assert!(refusal.contains("a buy-in costs"), "{refusal}");
        set(&mut settings, Figure::BuyIn, 0);
        assert_eq!(settings.buy_in, None);
    }

    #[test]
    fn a_chip_is_priced_in_whole_cents() {
        assert_eq!(chip_value(2000, 100), "1 chip for 0.20");
        assert_eq!(chip_value(1000, 300), "1 chip for about 0.03");
        assert_eq!(chip_value(2000, 1_000_000), "1,000 chips for 0.02");
    }
}
