//! The sheet in which the host sets the games, their limits and the bomb pots.

use egui::{Context, Rect, Ui};
use pokar_cards::Variant;
use pokar_seat::{games, words};
use pokar_table::{GameType, Games, Limit, Rotation, Settings};

use super::StakesEditor;
use super::figure::Figure;
use crate::theme::{GAP, TOUCH};
use crate::widgets::{Button, Row, Sheet, Tone, halves, segmented, strip, text, toggle};

/// How the game of each hand comes about. The settings cannot tell while they list only one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choosing {
    OneGame,
    InTurn,
    ByDealer,
}

impl Choosing {
    fn of(games: &Games) -> Self {
        match (games.list.len(), games.rotation) {
            (1, _) => Self::OneGame,
            (_, Some(_)) => Self::InTurn,
            (_, None) => Self::ByDealer,
        }
    }
}

impl StakesEditor {
    pub(crate) fn is_choosing_games(&self) -> bool {
        self.choosing.is_some()
    }

    pub(super) fn games_row(&mut self, ui: &mut Ui, settings: &Settings) {
        let summary = games::summary(&settings.games);
        if Row::new("Game").value(&summary).tapped(ui) {
            self.choosing = Some(Choosing::of(&settings.games));
        }
    }

    pub(super) fn games(&mut self, ctx: &Context, settings: &mut Settings) {
        let Some(mut choosing) = self.choosing else {
            return;
        };
        let (is_done, dismissed) = Sheet::new("Game").wide().show(ctx, |ui| {
            let mut is_done = false;
            halves(ui, |ui, half| {
                if half == 0 {
                    pick(ui, &mut choosing, &mut settings.games);
                } else {
                    self.game_figures(ui, settings);
                    is_done = Button::new("Done").primary().show(ui).clicked();
                }
            });
            is_done
        });
        self.choosing = Some(choosing).filter(|_| !is_done && !dismissed);
    }

    fn game_figures(&mut self, ui: &mut Ui, settings: &mut Settings) {
        let Games {
            rotation,
            cap,
            bombs,
            ..
        } = settings.games;
        let stint = rotation.map(games::stint);
        let cap = cap.map_or("No cap".to_owned(), |cap| cap.to_string());
        let every = bombs.map_or("None".to_owned(), |(every, bomb)| {
            let each = settings.chip_unit().write(bomb.chips);
            format!("{each} every {every} hands")
        });
        for (figure, title, value) in [
            (Figure::Stint, "Each game lasts", stint),
            (Figure::Cap, "Raises in fixed limit", Some(cap)),
            (Figure::BombEvery, "Bomb pots", Some(every)),
        ] {
            if let Some(value) = value {
                self.row(ui, settings, figure, Row::new(title).value(&value));
            }
        }
        if let Some((_, bomb)) = &mut settings.games.bombs {
            let note = "Each wins half of a bomb pot";
            toggle(ui, &mut bomb.has_two_boards, "Two boards", note);
        }
    }
}

fn pick(ui: &mut Ui, choosing: &mut Choosing, games: &mut Games) {
    let ways = [
        (Choosing::OneGame, "One game"),
        (Choosing::InTurn, "Rotation"),
        (Choosing::ByDealer, "Dealer picks"),
    ];
    if segmented(ui, choosing, &ways) {
        games.rotation = (*choosing == Choosing::InTurn).then_some(Rotation::Orbit);
    }
    let is_one = *choosing == Choosing::OneGame;
    if is_one {
        games.list.truncate(1);
    }
    text::hint(
        ui,
        match choosing {
            Choosing::OneGame => "Tap a game, and its limit to change that.",
            Choosing::InTurn => "Tap the games in the order of play.",
            Choosing::ByDealer => "Tap the games that the dealer may pick from.",
        },
    );
    // Every game keeps its row, so that none moves from under a finger.
    for &variant in Variant::ALL {
        let row = strip(ui, TOUCH);
        let (name, limit) = row.split_left_right_at_fraction(0.62);
        let place = games.list.iter().position(|game| game.variant == variant);
        let turn = place.filter(|_| *choosing == Choosing::InTurn);
        let turn = turn.map_or(String::new(), |place| format!("{}. ", place + 1));
        let label = turn + &words::sentence(&variant.to_string());
        if let Some(game) = place.map(|place| &mut games.list[place]) {
            next_limit(ui, limit, game);
        }
        let name = name.with_max_x(name.right() - GAP);
        if !Button::new(&label)
            .selected(place.is_some())
            .fired(ui, name)
        {
            continue;
        }
        if place.is_none() {
            games.list.retain(|_| !is_one);
            games.list.push(variant.into());
        } else if games.list.iter().any(|game| game.variant != variant) {
            games.list.retain(|game| game.variant != variant);
        }
    }
}

/// Adds a button with a game's limit, on which a tap moves on to the next.
fn next_limit(ui: &mut Ui, rect: Rect, game: &mut GameType) {
    let label = words::sentence(&game.limit.to_string());
    if Button::new(&label).tone(Tone::Calm).fired(ui, rect) {
        let mut later = Limit::ALL.iter().skip_while(|&&limit| limit != game.limit);
        game.limit = later.nth(1).copied().unwrap_or_default();
    }
}
