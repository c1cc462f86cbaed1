//! What one player of the calculator holds, and the controls that change it.

use egui::{Align2, Key, Sense, Ui, WidgetInfo};
use pokar_cards::{Card, CardSet, ParseRangeError, Range, RangeWarning, Variant};
use pokar_plumbing::spelled;
use pokar_seat::words;

use super::cards::spoken;
use super::grid::Grid;
use super::panel::paint_bar;
use super::picker::CardPicker;
use crate::theme::{self, GAP, GOLD, MUTED, SMALL, TEXT, TOUCH};
use crate::widgets::{Button, Field, icon, segmented, strip, text};

/// Room for every hand, named one by one with a weight.
const MAX_TEXT: usize = 20_000;
const COMBOS: f64 = 1326.0;

/// Cards or, in hold'em, a range. Both are kept, so that a look at the other tab loses nothing.
#[derive(Clone)]
pub(super) struct Holding {
    is_range: bool,
    cards: Vec<Card>,
    text: String,
    /// What `text` says. With no text, no hand.
    range: Result<Range, ParseRangeError>,
    /// Where `text` may not say what was meant.
    warnings: Vec<RangeWarning>,
}

impl Holding {
    pub(super) fn of_cards(cards: &[Card]) -> Self {
        Self {
            is_range: false,
            cards: cards.to_vec(),
            ..Self::any(Variant::Holdem)
        }
    }

    pub(super) fn any(game: Variant) -> Self {
        Self {
            is_range: game == Variant::Holdem,
            cards: Vec::new(),
            text: String::new(),
            range: Ok(Range::default()),
            warnings: Vec::new(),
        }
    }

    /// Keeps as much as another game allows. A range waits for the return to hold'em.
    pub(super) fn change_game(&mut self, game: Variant) {
        self.cards = self.cards().to_vec();
        self.cards.retain(|&card| game.deck().contains(card));
        self.cards.truncate(game.dealt());
        self.is_range = game == Variant::Holdem && self.cards.is_empty() && !self.text.is_empty();
    }

    /// The cards that were picked one by one.
    pub(super) fn cards(&self) -> &[Card] {
        if self.is_range { &[] } else { &self.cards }
    }

    /// Whether nothing has been entered, which stands for any cards.
    pub(super) fn is_blank(&self) -> bool {
        if self.is_range {
            self.text.trim().is_empty()
        } else {
            self.cards.is_empty()
        }
    }

    /// The hands that may be held in hold'em. One card goes with any other.
    pub(super) fn range(&self) -> Result<Range, ParseRangeError> {
        match *self.cards() {
            _ if self.is_blank() => Ok(Range::random()),
            [a, b] => Ok([a, b].into()),
            [card] => Ok(Range::holding(card)),
            _ => self.range.clone(),
        }
    }

    /// The first doubt about a typed range, in a sentence.
    pub(super) fn warning(&self) -> Option<String> {
        let warning = self.warnings.first().filter(|_| self.is_range)?;
        Some(words::sentence(&warning.to_string()))
    }

    /// A range in a few words.
    pub(super) fn summary(&self, game: Variant) -> String {
        if self.is_blank() {
            format!("Any {} cards", spelled(game.dealt()))
        } else {
            self.text.chars().take(80).collect()
        }
    }
}

pub(super) struct Editor {
    game: Variant,
    picker: CardPicker,
    grid: Grid,
    /// What the grid paints.
    weight: f64,
}

impl Editor {
    pub(super) fn new(game: Variant) -> Self {
        Self {
            game,
            picker: CardPicker::default().deck(game.deck()),
            grid: Grid::default(),
            weight: 1.0,
        }
    }

    /// Lets the player fill `cards` from the game's deck, as [`CardPicker::show`] does.
    pub(super) fn cards(
        &mut self,
        ui: &mut Ui,
        cards: &mut Vec<Card>,
        slots: usize,
        taken: CardSet,
    ) -> bool {
        self.picker.show(ui, cards, slots, taken)
    }

    /// Says whether `holding` changed.
    pub(super) fn show(&mut self, ui: &mut Ui, holding: &mut Holding, taken: CardSet) -> bool {
        let tabs = [(false, "Two cards"), (true, "Range")];
        let switched = self.game == Variant::Holdem && segmented(ui, &mut holding.is_range, &tabs);
        let edited = match holding.is_range {
            true => self.range(ui, holding),
            false => self.cards(ui, &mut holding.cards, self.game.dealt(), taken),
        };
        let kept = self.game.keeps(holding.cards());
        if let Some(&card) = holding.cards().iter().find(|card| !kept.contains(card)) {
            text::hint(
                ui,
                &format!(
                    "The best two are kept, and the {} is thrown away.",
                    spoken(card)
                ),
            );
        }
        switched || edited
    }

    fn range(&mut self, ui: &mut Ui, holding: &mut Holding) -> bool {
        let row = strip(ui, TOUCH);
        let field = Field::new(&mut holding.text, "Type a range, as in JJ+, AQs+").limit(MAX_TEXT);
        let mut typed = field
            .at(ui, row.with_max_x(row.right() - TOUCH - GAP))
            .changed();
        let clear = Button::symbol(icon::DELETE, "Clear the range").enabled(!holding.is_blank());
        if clear.at(ui, row.with_min_x(row.right() - TOUCH)).clicked() {
            holding.text.clear();
            typed = true;
        }
        if typed {
            (holding.range, holding.warnings) = match Range::read(&holding.text) {
                _ if holding.is_blank() => (Ok(Range::default()), Vec::new()),
                Ok((range, warnings)) => (Ok(range), warnings),
                Err(error) => (Err(error), Vec::new()),
            };
        }

        let mut range = holding.range.clone().unwrap_or_default();
        let painted = self.grid.show(ui, &mut range, self.weight);
        let best = best_hands(ui, range.combos());
        let weights = [(1.0, "Always"), (0.75, "¾"), (0.5, "½"), (0.25, "¼")];
        segmented(ui, &mut self.weight, &weights);
        if let Some(percent) = best {
            range = Range::best(percent);
        }
        let drawn = painted || best.is_some() && holding.range.as_ref() != Ok(&range);
        if drawn {
            holding.text = range.to_string();
            (holding.range, holding.warnings) = (Ok(range), Vec::new());
        }
        typed || drawn
    }
}

/// A slider that stands at the range's share of all hands. Returns the percentage it is moved to.
fn best_hands(ui: &mut Ui, combos: f64) -> Option<f64> {
    let row = strip(ui, TOUCH);
    let (reach, words) = row.split_left_right_at_x(row.right() - 96.0);
    let track = reach.shrink2(egui::vec2(12.0, TOUCH / 2.0 - 3.0));
    let share = combos / COMBOS;
    let response = ui.interact(reach, ui.id().with("best hands"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, share * 100.0, "Best hands"));

    // Narrow ranges matter most, so they get most of the track.
    paint_bar(ui, track, share.sqrt(), GOLD);
    let knob = track
        .left_center()
        .lerp(track.right_center(), share.sqrt() as f32);
    ui.painter()
        .circle_filled(knob, 11.0, if response.has_focus() { TEXT } else { GOLD });
    let (top, bottom) = words.split_top_bottom_at_fraction(0.52);
    let (percent, count) = (
        pokar_seat::words::percent(share, 1),
        format!("{} hands", (combos * 10.0).round() / 10.0),
    );
    text::line(
        ui,
        top,
        Align2::RIGHT_BOTTOM,
        &percent,
        theme::bold(theme::BODY),
        TEXT,
    );
    text::line(
        ui,
        bottom,
        Align2::RIGHT_TOP,
        &count,
        theme::regular(SMALL),
        MUTED,
    );

    if let Some(finger) = response.interact_pointer_pos() {
        let part = egui::remap_clamp(finger.x, track.x_range(), 0.0..=1.0);
        return Some(f64::from(part * part) * 100.0);
    }
    if !response.has_focus() {
        return None;
    }
    let keys = egui::EventFilter {
        horizontal_arrows: true,
        ..Default::default()
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, keys));
    let steps = [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)];
    let (_, step) = steps
        .into_iter()
        .find(|&(key, _)| ui.input(|input| input.key_pressed(key)))?;
    Some(share * 100.0 + step)
}
