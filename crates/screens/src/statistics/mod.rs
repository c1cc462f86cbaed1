//! How each player plays and what they win: for one night, or for all the saved ones.

mod chart;

use std::sync::Arc;

use egui::{Align2, Ui};
use pokar_coach::stats::{PlayerStats, Style};
use pokar_seat::season::Archive;
use pokar_seat::statistics::{Count, KEY, PLAY, RESULTS};
use pokar_seat::{Voice, amount, words};
use pokar_table::{Folder, GameType, MAX_SEATS, Name, Night};

use self::chart::Dot;
use super::job::{Crew, Job};
use super::system_fonts;
use super::theme::{self, BODY, GAP, MUTED, SMALL, TEXT, TOUCH};
use super::widgets::{Button, Page, cells, halves, is_wide, panel, strip, text};

/// Counted hands, ready to be shown.
pub(super) struct Figures {
    hands: u64,
    /// Those with the most hands first.
    players: Vec<PlayerStats>,
    /// The players who have a style, as many as a table seats.
    dots: Vec<Dot>,
    /// The games that can be looked at apart, each with its name and its hands.
    games: Vec<(GameType, String, String)>,
}

impl Figures {
    /// Those of one `game`, or with none, of all.
    pub(super) fn of_night(night: &Night, game: Option<GameType>) -> Self {
        let mut count = Count::of(game);
        count.add_night(night);
        Self::new(&count)
    }

    fn new(count: &Count) -> Self {
        let statistics = &count.statistics;
        let players = statistics.players();
        let styled = |player: &PlayerStats| player.name.parse::<Name>().ok().zip(player.style());
        let styled: Vec<(Name, Style)> = players.iter().filter_map(styled).collect();
        let nicknames = Voice::brief(styled.iter().map(|(name, _)| name).take(MAX_SEATS));
        let dot = |(name, style): &(Name, Style)| Dot {
            label: nicknames.of(name),
            style: *style,
            colour: theme::player_colour(name.as_str()),
        };
        Self {
            hands: statistics.hands(),
            dots: styled.iter().take(MAX_SEATS).map(dot).collect(),
            games: count.choices(),
            players,
        }
    }

    /// Adds the chart of styles, each player's figures, and what they mean. Where several games
    /// were played, it lets the player pick a `game`.
    pub(super) fn show(&self, ui: &mut Ui, game: &mut Option<GameType>) {
        self.pick(ui, game);
        if self.hands == 0 {
            return text::hint(ui, "No hand has been finished yet.");
        }
        let key_half = usize::from(!is_wide(ui));
        halves(ui, |ui, half| {
            if half == 0 {
                self.styles(ui);
            } else {
                text::heading(ui, "Players");
                self.players
                    .iter()
                    .for_each(|player| self.player(ui, player));
            }
            if half == key_half {
                KEY.iter().for_each(|line| text::hint(ui, line));
            }
        });
    }

    fn pick(&self, ui: &mut Ui, picked: &mut Option<GameType>) {
        if self.games.is_empty() {
            *picked = None;
            return;
        }
        let across = if is_wide(ui) { 4 } else { 2 };
        let each = (self.games.iter())
            .map(|(game, name, hands)| (Some(*game), Button::new(name).caption(hands)));
        let choices = [(None, Button::new("All games"))].into_iter().chain(each);
        for ((game, button), rect) in choices.zip(cells(ui, 1 + self.games.len(), across, TOUCH)) {
            if button.selected(game == *picked).fired(ui, rect) {
                *picked = game;
                ui.request_repaint();
            }
        }
    }

    fn styles(&self, ui: &mut Ui) {
        let hands = words::count(self.hands, "hand");
        text::heading(ui, &format!("Styles, over {hands}"));
        if !self.dots.is_empty() {
            chart::show(ui, &self.dots);
        }
        if self.dots.len() == self.players.len() {
            return;
        }
        let (most, least) = (MAX_SEATS, Style::MIN_HANDS);
        let note = match self.dots.len() < most {
            true => format!("A player is charted after {least} hands with a decision."),
            false => format!("The chart has the {most} players with the most hands."),
        };
        text::hint(ui, &note);
    }

    fn player(&self, ui: &mut Ui, player: &PlayerStats) {
        system_fonts::cover(ui, &player.name);
        let colour = theme::player_colour(&player.name);
        let mut facts = words::count(player.hands, "hand");
        facts.extend(player.style().map(|style| format!(" · {style}")));
        let small = theme::regular(SMALL);
        panel(ui, |ui| {
            let (name, rest) = strip(ui, 38.0).split_top_bottom_at_fraction(0.55);
            let left = Align2::LEFT_CENTER;
            text::line(ui, name, left, &player.name, theme::bold(BODY), colour);
            text::line(ui, rest, left, &facts, small.clone(), MUTED);
            let places = cells(ui, PLAY.len() + RESULTS.len(), PLAY.len(), 46.0 + GAP);
            for ((title, read), cell) in PLAY.iter().chain(&RESULTS).zip(places) {
                let (figure, sample) = read(player);
                let cell = cell.with_max_x(cell.right() + GAP / 2.0);
                let sample = format!("n = {}", amount::compact(sample));
                let lines = [
                    (Align2::LEFT_TOP, *title, theme::regular(SMALL - 1.0), MUTED),
                    (left, figure.as_str(), theme::bold(BODY + 1.0), TEXT),
                    (Align2::LEFT_BOTTOM, sample.as_str(), small.clone(), MUTED),
                ];
                for (align, words, font, ink) in lines {
                    text::line(ui, cell, align, words, font, ink);
                }
            }
        });
    }
}

/// The page of figures over every saved night, which are read off the frame loop.
pub(super) struct AllNights {
    nights: (Folder, Arc<Archive>),
    /// The figures, and how many nights could not be read.
    count: Job<Option<GameType>, Arc<(Figures, u64)>>,
    game: Option<GameType>,
}

impl AllNights {
    pub(super) fn new(folder: Folder, archive: Arc<Archive>, crew: &Crew) -> Self {
        Self {
            nights: (folder, archive),
            count: Job::new(crew),
            game: None,
        }
    }

    /// Shows the page, and says whether the player went back.
    pub(super) fn show(&mut self, ui: &mut Ui) -> bool {
        let ((folder, archive), game) = (self.nights.clone(), self.game);
        let counted = self
            .count
            .latest(&game, move || Arc::new(count(&folder, &archive, game)));
        let page = Page::new("All nights").wide().show(ui, |ui| {
            let Some((figures, unread)) = counted.as_deref() else {
                return text::hint(ui, "Counting the hands…");
            };
            if *unread > 0 {
                let nights = words::count(*unread, "night");
                text::error(ui, &format!("Left out: {nights} that cannot be read."));
            }
            figures.show(ui, &mut self.game);
        });
        page.back
    }
}

fn count(folder: &Folder, archive: &Archive, game: Option<GameType>) -> (Figures, u64) {
    let (mut count, mut unread) = (Count::of(game), 0);
    for night in archive.counted() {
        match folder.read(night) {
            Ok(night) => count.add_saved_night(&night, archive),
            Err(_) => unread += 1,
        }
    }
    (Figures::new(&count), unread)
}
