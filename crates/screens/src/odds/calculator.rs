//! The equity calculator. A wide window has the players beside the editor; a phone shows one or
//! the other.

use std::time::Duration;

use egui::scroll_area::ScrollSource;
use egui::{Align2, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use pokar_cards::{Card, CardSet, Equity, Variant};
use pokar_seat::amount;
use pokar_seat::words::sentence;

use super::editor::{Editor, Holding};
use super::estimate::{Answer, Estimate, Hands, Question, Status, work_out};
use super::panel::paint_bar;
use super::{cards, player};
use crate::job::{Crew, Job};
use crate::theme::{self, BODY, GAP, GOLD, MARGIN, PANEL, RADIUS, TEXT, TOUCH};
use crate::widgets::{Button, cells, icon, icon_button, strip, text};

const MAX_PLAYERS: usize = pokar_table::MAX_SEATS;
const MAX_DEAD: usize = 18;
const ROW: f32 = 64.0;
/// The least width at which the editor stands beside the players.
const TWO_COLUMNS: f32 = 700.0;

/// A thing that can be edited.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Part {
    Player(usize),
    Board,
    Dead,
    Game,
}

pub(crate) struct Calculator {
    game: Variant,
    players: Vec<Holding>,
    board: Vec<Card>,
    dead: Vec<Card>,
    /// The estimate that stood when the player asked for every deal to be counted.
    count_from: Option<Equity>,
    editing: Option<Part>,
    /// Whether the editor stood beside the players in the last frame, and so hid nothing.
    wide: bool,
    editor: Editor,
    job: Job<Question, Answer>,
}

impl Calculator {
    pub(crate) fn new(crew: &Crew) -> Self {
        Self::with_hand(crew, Variant::Holdem, &[], &[], 1)
    }

    /// Opens on a hand at the table, against unknown cards. `hole` may be empty.
    pub(crate) fn with_hand(
        crew: &Crew,
        game: Variant,
        hole: &[Card],
        board: &[Card],
        opponents: usize,
    ) -> Self {
        let mut players = vec![Holding::any(game); 1 + opponents.clamp(1, MAX_PLAYERS - 1)];
        players[0] = Holding::of_cards(hole);
        Self {
            game,
            players,
            board: board.to_vec(),
            dead: Vec::new(),
            count_from: None,
            editing: None,
            wide: false,
            editor: Editor::new(game),
            job: Job::new(crew),
        }
    }

    /// Closes the editor if it hides the players, and says whether it did.
    pub(crate) fn back(&mut self) -> bool {
        !self.wide && self.editing.take().is_some()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let answer = self.answer();
        let estimate = answer.as_ref().and_then(|answer| answer.as_ref().ok());
        self.wide = ui.available_width() >= TWO_COLUMNS;
        match self.editing {
            _ if self.wide => ui.columns(2, |sides| {
                self.edit(&mut sides[1], self.beside());
                self.list(&mut sides[0], &answer);
            }),
            Some(part) => {
                let row = strip(ui, ROW);
                let done = row.with_min_x(row.right() - ROW);
                self.row(ui, row.with_max_x(done.left() - GAP), part, estimate);
                if Button::new("Done").primary().at(ui, done).clicked() {
                    self.editing = None;
                }
                self.edit(ui, part);
                if let Some(Err(error)) = &answer {
                    text::error(ui, error);
                }
                self.warn(ui);
            }
            None => self.list(ui, &answer),
        }
    }

    /// What the editor shows when it stands beside the players.
    fn beside(&self) -> Part {
        self.editing.unwrap_or(Part::Player(0))
    }

    /// `None` while there is no question, or no answer yet.
    fn answer(&mut self) -> Option<Result<Estimate, String>> {
        match self.hands() {
            Ok(hands) if !self.is_blank() => {
                let (board, dead) = (self.board.clone(), self.dead.clone());
                let answer = self.job.ask(
                    &Question {
                        hands,
                        board,
                        dead,
                        count_from: self.count_from.clone(),
                    },
                    work_out,
                );
                Some(answer?.map_err(|error| error.to_string()))
            }
            hands => {
                self.job.forget();
                hands.err().map(Err)
            }
        }
    }

    fn hands(&self) -> Result<Hands, String> {
        if self.game != Variant::Holdem {
            let known = self.players.iter().map(|player| player.cards().to_vec());
            return Ok(Hands::Other(self.game, known.collect()));
        }
        let named = |(number, player): (usize, &Holding)| {
            (player.range()).map_err(|error| format!("player {number}: {error}"))
        };
        let ranges: Result<_, _> = (1..).zip(&self.players).map(named).collect();
        ranges.map(Hands::Holdem)
    }

    fn is_blank(&self) -> bool {
        self.players.iter().all(Holding::is_blank)
    }

    fn changed(&mut self, ui: &Ui) {
        self.count_from = None;
        ui.request_repaint();
    }

    fn open(&mut self, ui: &Ui, part: Part) {
        self.editor = Editor::new(self.game);
        self.editing = Some(part);
        ui.request_repaint();
    }

    fn edit(&mut self, ui: &mut Ui, part: Part) {
        let held = self.players.iter().flat_map(Holding::cards);
        let taken: CardSet = held.chain(&self.board).chain(&self.dead).copied().collect();
        let changed = match part {
            Part::Player(index) => self.editor.show(ui, &mut self.players[index], taken),
            Part::Board => self.editor.cards(ui, &mut self.board, 5, taken),
            Part::Dead => self.editor.cards(ui, &mut self.dead, MAX_DEAD, taken),
            Part::Game => self.choose_game(ui),
        };
        if changed {
            self.changed(ui);
        }
    }

    /// Says whether the game changed. Cards that the new game cannot deal are taken back.
    fn choose_game(&mut self, ui: &mut Ui) -> bool {
        let before = self.game;
        for (&game, rect) in Variant::ALL
            .iter()
            .zip(cells(ui, Variant::ALL.len(), 2, TOUCH))
        {
            let name = sentence(&game.to_string());
            let button = Button::new(&name).selected(game == before);
            if button.at(ui, rect).clicked() {
                self.game = game;
            }
        }
        let game = self.game;
        if game != before {
            self.players.iter_mut().for_each(|p| p.change_game(game));
            for cards in [&mut self.board, &mut self.dead] {
                cards.retain(|&card| game.deck().contains(card));
            }
            self.editor = Editor::new(game);
        }
        game != before
    }

    /// Only the list scrolls, since a stroke on the editor's grid draws a range.
    fn list(&mut self, ui: &mut Ui, answer: &Option<Result<Estimate, String>>) {
        let area = ScrollArea::vertical().scroll_source(ScrollSource::ALL);
        area.show(ui, |ui| self.lines(ui, answer));
    }

    fn lines(&mut self, ui: &mut Ui, answer: &Option<Result<Estimate, String>>) {
        let estimate = answer.as_ref().and_then(|answer| answer.as_ref().ok());
        let mut removed = None;
        for index in 0..self.players.len() {
            let mut row = strip(ui, ROW);
            if self.players.len() > 2 {
                row.max.x -= TOUCH;
                let cross = Rect::from_min_size(row.right_top(), vec2(TOUCH, ROW));
                if icon_button(
                    ui,
                    cross,
                    icon::CLOSE,
                    &format!("Remove player {}", index + 1),
                ) {
                    removed = Some(index);
                }
            }
            self.row(ui, row, Part::Player(index), estimate);
        }
        for part in [Part::Board, Part::Dead, Part::Game] {
            let row = strip(ui, TOUCH + GAP);
            self.row(ui, row, part, None);
        }
        let add = Button::new("Add a player").icon(icon::ADD);
        if add
            .enabled(self.players.len() < MAX_PLAYERS)
            .show(ui)
            .clicked()
        {
            self.players.push(Holding::any(self.game));
            self.changed(ui);
        }
        if let Some(index) = removed {
            self.players.remove(index);
            self.editing = None;
            self.changed(ui);
        }
        match answer {
            Some(Ok(estimate)) => self.status(ui, estimate),
            Some(Err(error)) => text::error(ui, error),
            None if !self.is_blank() => text::hint(ui, "Working out the odds…"),
            None if self.game != Variant::Holdem => text::hint(ui, "Give a player some cards."),
            None => text::hint(ui, "Give a player two cards or a range."),
        }
        self.warn(ui);
    }

    fn warn(&self, ui: &mut Ui) {
        if let Some(warning) = self.players.iter().find_map(Holding::warning) {
            text::hint(ui, &warning);
        }
    }

    /// One line of the list, which opens its editor when tapped.
    fn row(&mut self, ui: &mut Ui, rect: Rect, part: Part, estimate: Option<&Estimate>) {
        let response = ui.interact(rect, ui.id().with(("part", part)), Sense::click());
        let lit = self.wide && self.beside() == part || response.has_focus();
        let edge = if lit {
            Stroke::new(2.0, GOLD)
        } else {
            Stroke::NONE
        };
        ui.painter()
            .rect(rect, RADIUS, PANEL, edge, StrokeKind::Inside);

        let inner = rect.shrink2(vec2(MARGIN, 4.0));
        let (name, room) = inner.split_left_right_at_x(inner.left() + 96.0);
        let write = |rect, words: &str, font| {
            text::paint(ui, rect, Align2::LEFT_CENTER, words, font, TEXT);
            words.to_owned()
        };
        let titled = |title| write(name, title, theme::regular(BODY));
        let laid = |cards: &[Card], slots| {
            cards::paint_row(ui, room, cards, slots);
            cards::list(cards)
        };
        let (title, spoken) = match part {
            Part::Player(index) => {
                let holding = &self.players[index];
                let share = estimate.and_then(|estimate| estimate.equity.players.get(index));
                player::paint(ui, inner, self.game, (index, holding), share);
                let spoken = match holding.cards() {
                    [] => holding.summary(self.game),
                    cards => cards::list(cards),
                };
                (player::title(index), spoken)
            }
            Part::Board => (titled("Board"), laid(&self.board, 5)),
            Part::Dead => (titled("Dead cards"), laid(&self.dead, 1)),
            Part::Game => {
                let game = sentence(&self.game.to_string());
                (titled("Game"), write(room, &game, theme::bold(BODY)))
            }
        };
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("{title}: {spoken}"))
        });
        if response.clicked() {
            self.open(ui, part);
        }
    }

    fn status(&mut self, ui: &mut Ui, Estimate { equity, status }: &Estimate) {
        if equity.exact {
            return text::hint(
                ui,
                "Exact: every deal is counted. The large figure is the share of the pot.",
            );
        }
        let error = equity
            .players
            .iter()
            .map(|share| share.standard_error)
            .fold(0.0, f64::max);
        let (deals, points) = (amount::chips(equity.samples), (error * 100.0).max(0.01));
        text::hint(
            ui,
            &format!("Sampled: {deals} deals, with a standard error of {points:.2} points."),
        );
        match (status, self.job.progress()) {
            (Status::Working, Some(progress)) => {
                let row = strip(ui, TOUCH);
                let (track, stop) = row.split_left_right_at_x(row.right() - 96.0);
                paint_bar(
                    ui,
                    track.shrink2(vec2(GAP, TOUCH / 2.0 - 4.0)),
                    progress.fraction(),
                    GOLD,
                );
                if Button::new("Stop").at(ui, stop).clicked() {
                    progress.stop();
                }
                ui.request_repaint_after(Duration::from_millis(250));
            }
            (Status::TooLongToCount, _) => {
                text::hint(ui, "Counting every deal would take more than a day.")
            }
            _ => {
                if Button::new("Count every deal").show(ui).clicked() {
                    self.count_from = Some(equity.clone());
                    self.job.forget();
                    ui.request_repaint();
                }
            }
        }
    }
}
