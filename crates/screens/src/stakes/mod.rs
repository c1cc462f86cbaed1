//! The editor of a table's settings, before the night and during it.

mod figure;
mod forced;
mod games;
mod money;
mod tournament;

use egui::{Align2, Context, Ui};
use pokar_table::{Blinds, Settings, Tournament};

use self::figure::Figure;
use self::forced::Forced;
use super::theme::{self, BODY, MUTED, TOUCH};
use super::widgets::{AmountPrompt, Answer, Button, Row, columns, segmented, strip, text, toggle};

const LEVEL_MINUTES: u32 = 15;

/// The sheets that the editor has open, and what it knows beside the settings.
#[derive(Default)]
pub(super) struct StakesEditor {
    prompt: Option<(Figure, AmountPrompt)>,
    /// The payouts as typed.
    prizes: Option<String>,
    /// The currency's code as typed.
    currency: Option<String>,
    levels_open: bool,
    /// While it is set, the sheet of games is open.
    choosing: Option<games::Choosing>,
    /// The table is yet to open, so new blinds bring a new smallest chip.
    is_new: bool,
    /// The settings of the kind of game that is not picked.
    other: Option<Settings>,
    /// The minutes and the players for which the levels are built.
    length: Option<(u32, u64)>,
}

impl StakesEditor {
    /// An editor for `settings`, which remembers `other` for the other kind of game.
    pub(super) fn for_new_table(settings: &mut Settings, other: Option<Settings>) -> Self {
        if settings.smallest_chip.is_none() {
            propose_chip(settings);
        }
        let is_other =
            |other: &Settings| other.tournament.is_some() != settings.tournament.is_some();
        Self {
            is_new: true,
            other: other.filter(|other| is_other(other) && other.check().is_ok()),
            ..Self::default()
        }
    }

    /// Adds every setting of a table that is not yet open.
    pub(super) fn before_play(&mut self, ui: &mut Ui, settings: &mut Settings) {
        let mut is_tournament = settings.tournament.is_some();
        if segmented(
            ui,
            &mut is_tournament,
            &[(false, "Cash game"), (true, "Tournament")],
        ) {
            let other = self
                .other
                .take()
                .unwrap_or_else(|| first_of_other_kind(settings));
            self.other = Some(std::mem::replace(settings, other));
        }
        if settings.tournament.is_none() {
            Self::play_in_money(ui, settings);
        }
        self.games_row(ui, settings);
        self.stack(ui, settings);
        self.forced_bets(ui, settings, None);
        self.chip(ui, settings);
        if let Some(rules) = &settings.tournament {
            self.tournament_rows(ui, settings, rules);
        }
        self.house_rules(ui, settings);
    }

    /// Adds the settings that a host may change during the night.
    pub(super) fn during_play(&mut self, ui: &mut Ui, settings: &mut Settings) {
        self.games_row(ui, settings);
        if settings.tournament.is_none() {
            self.forced_bets(ui, settings, None);
        }
        self.chip(ui, settings);
        self.house_rules(ui, settings);
    }

    /// Adds the settings of a practice.
    pub(super) fn for_practice(&mut self, ui: &mut Ui, settings: &mut Settings) {
        self.stack(ui, settings);
        self.forced_bets(ui, settings, None);
        let note = "Show your odds during a hand";
        toggle(ui, &mut settings.live_odds, "Live odds", note);
    }

    /// Adds a row that asks for `figure` when it is tapped.
    fn row(&mut self, ui: &mut Ui, settings: &Settings, figure: Figure, row: Row) {
        if row.tapped(ui) {
            self.prompt = Some((figure, figure.prompt(settings)));
        }
    }

    fn stack(&mut self, ui: &mut Ui, settings: &Settings) {
        let stack = settings.chip_unit().write(settings.stack);
        self.row(
            ui,
            settings,
            Figure::Stack,
            Row::new("Starting stack").value(&stack),
        );
    }

    /// At 1/2 there is no chip to choose.
    fn chip(&mut self, ui: &mut Ui, settings: &Settings) {
        if settings.first_blinds().big > 2 || settings.chip() > 1 {
            let chip = settings.chip_unit().write(settings.chip());
            self.row(
                ui,
                settings,
                Figure::Chip,
                Row::new("Smallest chip").value(&chip),
            );
        }
    }

    fn forced_bets(&mut self, ui: &mut Ui, settings: &Settings, level: Option<usize>) {
        let mut row = strip(ui, TOUCH + 8.0);
        let mut blinds = settings.blinds;
        if let Some((level, rules)) = level.zip(settings.tournament.as_ref()) {
            let number;
            (number, row) = row.split_left_right_at_x(row.left() + 32.0);
            text::line(
                ui,
                number,
                Align2::LEFT_CENTER,
                &(level + 1).to_string(),
                theme::bold(BODY),
                MUTED,
            );
            blinds = rules.levels[level];
        }
        for (bet, rect) in Forced::ALL.into_iter().zip(columns(row, 3)) {
            let amount = settings.chip_unit().write(bet.of(blinds));
            if Button::new(bet.name()).amount(&amount).fired(ui, rect) {
                let figure = Figure::Forced(level, bet);
                self.prompt = Some((figure, figure.prompt(settings)));
            }
        }
    }

    fn house_rules(&mut self, ui: &mut Ui, settings: &mut Settings) {
        if all_blinds(settings).any(|blinds| blinds.ante > 0) {
            let note = "The big blind pays one ante for the whole table";
            toggle(ui, &mut settings.big_blind_ante, "Big-blind ante", note);
        }
        self.buy_in_row(ui, settings);
        if self.is_new {
            self.bounty_row(ui, settings);
            self.currency_row(ui, settings);
        }
        let note = "Players may see their odds during a hand";
        toggle(ui, &mut settings.live_odds, "Live odds", note);
        let note = "Players who enter their cards may ask the coach";
        toggle(ui, &mut settings.hints, "Hints", note);
        let note = "A camera on a stand enters the board, and the hands that are shown";
        toggle(ui, &mut settings.camera_deals, "The camera deals", note);
    }

    /// Shows the sheet that is open, if any. A change that the table would refuse is not made, and
    /// the reason is returned.
    pub(super) fn sheets(&mut self, ctx: &Context, settings: &mut Settings) -> Result<(), String> {
        let mut draft = settings.clone();
        if let Some((figure, prompt)) = &mut self.prompt {
            let figure = *figure;
            match prompt.show(ctx, true) {
                Answer::Open => return Ok(()),
                Answer::Cancelled => {}
                Answer::Given(value) => match figure.second(value) {
                    Some(second) => {
                        self.prompt = Some((second, second.prompt(settings)));
                        return Ok(());
                    }
                    None => self.set(&mut draft, figure, value)?,
                },
            }
            self.prompt = None;
        } else if self.levels_open {
            self.levels(ctx, &mut draft);
        } else {
            self.games(ctx, &mut draft);
            self.prizes(ctx, &mut draft);
            self.currency(ctx, &mut draft);
        }
        if draft != *settings {
            draft.check().map_err(|refusal| refusal.to_string())?;
            *settings = draft;
        }
        Ok(())
    }

    /// Sets a figure, and whatever follows from it.
    fn set(&mut self, settings: &mut Settings, figure: Figure, value: u64) -> Result<(), String> {
        figure.set(settings, value);
        match figure {
            Figure::Entrants(minutes) => self.length = Some((minutes, value)),
            Figure::Length | Figure::Forced(Some(_), _) => self.length = None,
            _ => {}
        }
        if let Figure::Forced(..) = figure {
            match self.is_new {
                true => propose_chip(settings),
                false => settings.set_blinds(settings.blinds),
            }
        }
        let (stack, chip) = (settings.stack, settings.chip());
        if let Some(((minutes, players), rules)) = self.length.zip(settings.tournament.as_mut()) {
            rules.fit_length(minutes, stack, players, chip);
        }
        settings.check().map_err(|refusal| refusal.to_string())
    }
}

fn all_blinds(settings: &Settings) -> impl Iterator<Item = &Blinds> {
    let levels = settings.tournament.iter().flat_map(|rules| &rules.levels);
    levels.chain([&settings.blinds])
}

/// Makes the smallest chip the largest that pays every blind.
fn propose_chip(settings: &mut Settings) {
    let both = |small, blinds: &Blinds| {
        Blinds {
            small,
            big: blinds.largest_chip(),
            ante: 0,
        }
        .largest_chip()
    };
    let chip = all_blinds(settings).fold(0, both);
    settings.smallest_chip = (chip > 1).then_some(chip);
}

/// A cash game for one who has only opened tournaments, or the other way round.
fn first_of_other_kind(settings: &Settings) -> Settings {
    let mut other = if settings.in_money {
        Settings::default()
    } else {
        settings.clone()
    };
    other.currency = settings.currency;
    let rules = || Tournament::rising_from(other.blinds, LEVEL_MINUTES);
    other.tournament = settings.tournament.is_none().then(rules);
    propose_chip(&mut other);
    other
}
