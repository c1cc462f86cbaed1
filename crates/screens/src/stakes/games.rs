//! The sheet in which the host sets the games, their limits and the bomb pots.

use egui::{Context, Ui};
use pokar_cards::Variant;
use pokar_seat::{games, words};
use pokar_table::{Games, Limit, Rotation, Settings};

use super::StakesEditor;
use super::figure::Figure;
use crate::theme::TOUCH;
use crate::widgets::{Button, Row, Sheet, cells, halves, segmented, text, toggle};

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
                    limits(ui, &mut settings.games);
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
        let cap = (settings.games.has_fixed_limit())
            .then(|| cap.map_or("None".to_owned(), |cap| cap.to_string()));
        let every = bombs.map_or("None".to_owned(), |(every, bomb)| {
            let each = settings.chip_unit().write(bomb.chips);
            format!("{each} every {every} hands")
        });
        for (figure, title, value) in [
            (Figure::Stint, "Each game lasts", stint),
            (Figure::Cap, "Cap on raises", cap),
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
            Choosing::OneGame => "Every hand is this game.",
            Choosing::InTurn => "Tap the games in the order of play.",
            Choosing::ByDealer => "Tap the games that the dealer may pick from.",
        },
    );
    for (&variant, rect) in Variant::ALL
        .iter()
        .zip(cells(ui, Variant::ALL.len(), 3, TOUCH))
    {
        let is_listed = games.list.iter().any(|game| game.variant == variant);
        let label = games::short_name(variant);
        if !Button::new(&label).selected(is_listed).fired(ui, rect) {
            continue;
        }
        if !is_listed {
            games.list.retain(|_| !is_one);
            games.list.push(variant.into());
        } else if games.list.iter().any(|game| game.variant != variant) {
            games.list.retain(|game| game.variant != variant);
        }
    }
}

/// Adds a row for each game, on which a tap moves on to the next limit.
fn limits(ui: &mut Ui, games: &mut Games) {
    if let [only] = &mut games.list[..] {
        let names: Vec<String> = Limit::ALL
            .iter()
            .map(|limit| words::sentence(&limit.to_string()))
            .collect();
        let choices: Vec<_> = Limit::ALL
            .iter()
            .copied()
            .zip(names.iter().map(String::as_str))
            .collect();
        segmented(ui, &mut only.limit, &choices);
        return;
    }
    for game in &mut games.list {
        let [name, limit] =
            [game.variant.to_string(), game.limit.to_string()].map(|text| words::sentence(&text));
        if Row::new(&name).value(&limit).tapped(ui) {
            let mut later = Limit::ALL.iter().skip_while(|&&limit| limit != game.limit);
            game.limit = later.nth(1).copied().unwrap_or_default();
        }
    }
}
