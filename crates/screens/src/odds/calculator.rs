//! The equity calculator. A wide window has the players beside the editor; a phone shows one or
//! the other.

use std::time::Duration;

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use pokar_cards::{Card, CardSet, Equity, Share};
use pokar_seat::amount;
use pokar_seat::words::percent;

use super::cards;
use super::editor::{Editor, Holding};
use super::estimate::{Answer, Estimate, Question, Status, work_out};
use super::panel::paint_bar;
use super::picker::CardPicker;
use crate::job::{Crew, Job};
use crate::theme::{
    self, BODY, GAP, GOLD, MARGIN, MUTED, PANEL, RADIUS, SERIES, SMALL, TEXT, TITLE, TOUCH,
};
use crate::widgets::{Button, icon, icon_button, strip, text};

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
}

pub(crate) struct Calculator {
    players: Vec<Holding>,
    board: Vec<Card>,
    dead: Vec<Card>,
    /// The estimate that stood when the player asked for every deal to be counted.
    count_from: Option<Equity>,
    editing: Option<Part>,
    /// Whether the editor stood beside the players in the last frame, and so hid nothing.
    wide: bool,
    editor: Editor,
    picker: CardPicker,
    job: Job<Question, Answer>,
}

impl Calculator {
    pub(crate) fn new(crew: &Crew) -> Self {
        Self::with_hand(crew, None, &[], 1)
    }

    /// Opens on a hand at the table, against unknown cards.
    pub(crate) fn with_hand(
        crew: &Crew,
        hole: Option<[Card; 2]>,
        board: &[Card],
        opponents: usize,
    ) -> Self {
        let mut players = vec![Holding::any(); 1 + opponents.clamp(1, MAX_PLAYERS - 1)];
        players[0] = Holding::of_cards(hole.as_ref().map_or(&[], |hole| hole));
        Self {
            players,
            board: board.to_vec(),
            dead: Vec::new(),
            count_from: None,
            editing: None,
            wide: false,
            editor: Editor::default(),
            picker: CardPicker::default(),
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
                let part = *self.editing.get_or_insert(Part::Player(0));
                self.edit(&mut sides[1], part);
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

    /// `None` while there is no question, or no answer yet.
    fn answer(&mut self) -> Option<Result<Estimate, String>> {
        let named = |(index, player): (usize, &Holding)| {
            player
                .range()
                .map_err(|error| format!("player {}: {error}", index + 1))
        };
        let ranges = self
            .players
            .iter()
            .enumerate()
            .map(named)
            .collect::<Result<_, _>>();
        match ranges {
            Ok(ranges) if !self.is_blank() => {
                let (board, dead) = (self.board.clone(), self.dead.clone());
                let answer = self.job.ask(
                    &Question {
                        ranges,
                        board,
                        dead,
                        count_from: self.count_from.clone(),
                    },
                    work_out,
                );
                Some(answer?.map_err(|error| error.to_string()))
            }
            _ => {
                self.job.forget();
                ranges.err().map(Err)
            }
        }
    }

    fn is_blank(&self) -> bool {
        self.players.iter().all(Holding::is_blank)
    }

    fn changed(&mut self, ui: &Ui) {
        self.count_from = None;
        ui.request_repaint();
    }

    fn open(&mut self, ui: &Ui, part: Part) {
        (self.editor, self.picker) = Default::default();
        self.editing = Some(part);
        ui.request_repaint();
    }

    fn edit(&mut self, ui: &mut Ui, part: Part) {
        let held = self.players.iter().flat_map(Holding::cards);
        let taken: CardSet = held.chain(&self.board).chain(&self.dead).copied().collect();
        let changed = match part {
            Part::Player(index) => self.editor.show(ui, &mut self.players[index], taken),
            Part::Board => self.picker.show(ui, &mut self.board, 5, taken),
            Part::Dead => self.picker.show(ui, &mut self.dead, MAX_DEAD, taken),
        };
        if changed {
            self.changed(ui);
        }
    }

    fn list(&mut self, ui: &mut Ui, answer: &Option<Result<Estimate, String>>) {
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
        for part in [Part::Board, Part::Dead] {
            let row = strip(ui, TOUCH + GAP);
            self.row(ui, row, part, None);
        }
        let add = Button::new("Add a player").icon(icon::ADD);
        if add
            .enabled(self.players.len() < MAX_PLAYERS)
            .show(ui)
            .clicked()
        {
            self.players.push(Holding::any());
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
            None if self.is_blank() => text::hint(ui, "Give a player two cards or a range."),
            None => text::hint(ui, "Working out the odds…"),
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
        let (title, shown, slots) = match part {
            Part::Player(index) => (
                format!("Player {}", index + 1),
                self.players[index].cards(),
                2,
            ),
            Part::Board => ("Board".into(), &self.board[..], 5),
            Part::Dead => ("Dead cards".into(), &self.dead[..], 1),
        };
        let response = ui.interact(rect, ui.id().with(("part", part)), Sense::click());
        let lit = self.editing == Some(part) && self.wide || response.has_focus();
        let edge = if lit {
            Stroke::new(2.0, GOLD)
        } else {
            Stroke::NONE
        };
        ui.painter()
            .rect(rect, RADIUS, PANEL, edge, StrokeKind::Inside);

        let inner = rect.shrink2(vec2(MARGIN, 4.0));
        let mut spoken = cards::list(shown);
        if let Part::Player(index) = part {
            let (room, figures) = inner.split_left_right_at_x(inner.right() - 140.0);
            let room = room.with_max_y(room.bottom() - GAP);
            let (top, bottom) = room.split_top_bottom_at_fraction(0.45);
            if shown.is_empty() {
                spoken = self.players[index].summary();
                text::paint(
                    ui,
                    top,
                    Align2::LEFT_BOTTOM,
                    &title,
                    theme::regular(SMALL),
                    MUTED,
                );
                text::paint(
                    ui,
                    bottom,
                    Align2::LEFT_CENTER,
                    &spoken,
                    theme::bold(BODY),
                    TEXT,
                );
            } else {
                cards::paint_row(ui, room, shown, slots);
                let beside = top.with_min_x(room.left() + 2.0 * cards::SMALL_CARD.x + 14.0);
                text::paint(
                    ui,
                    beside,
                    Align2::LEFT_BOTTOM,
                    &title,
                    theme::regular(SMALL),
                    MUTED,
                );
            }
            let share = estimate.and_then(|estimate| estimate.equity.players.get(index));
            let track = inner
                .with_min_y(inner.bottom() - 6.0)
                .with_max_y(inner.bottom() - 2.0);
            paint_bar(
                ui,
                track,
                share.map_or(0.0, |share| share.equity),
                SERIES[index],
            );
            if let Some(share) = share {
                paint_share(ui, figures.with_max_y(room.bottom()), share);
            }
        } else {
            let (name, room) = inner.split_left_right_at_x(inner.left() + 96.0);
            text::paint(
                ui,
                name,
                Align2::LEFT_CENTER,
                &title,
                theme::regular(BODY),
                TEXT,
            );
            cards::paint_row(ui, room, shown, slots);
        }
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

fn paint_share(ui: &Ui, rect: Rect, share: &Share) {
    let (top, bottom) = rect.split_top_bottom_at_fraction(0.62);
    let parts = format!(
        "win {} · tie {}",
        percent(share.win, 1),
        percent(share.tie, 1)
    );
    text::line(
        ui,
        top,
        Align2::RIGHT_BOTTOM,
        &percent(share.equity, 1),
        theme::bold(TITLE),
        TEXT,
    );
    text::line(
        ui,
        bottom,
        Align2::RIGHT_TOP,
        &parts,
        theme::regular(SMALL),
        MUTED,
    );
}
