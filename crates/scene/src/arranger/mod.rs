//! From a [`Table`] to the pieces and labels of one frame.

#[cfg(test)]
mod anchored;
mod real;
mod setter;
mod spread;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod wealth;

use emath::{Pos2, Rect};
use glam::{Vec2, Vec3, Vec3Swizzles};

use self::real::{mark_cards, real_touch};
use self::setter::Setter;
use self::spread::{lay_seats, stand_chips};
use crate::label::Shifts;
use crate::layout::{CARD, CardRoom, Spots};
use crate::motion::Motion;
use crate::pile::{PileShape, Scale};
use crate::riffle::{self, Riffle};
use crate::tween::Tween;
use crate::{Label, Lettering, Piece, Sound, Subject, Table, Vantage};

const TURN_SECONDS: f64 = 0.7;
const DEAL_SECONDS: f64 = 0.3;
const BOARD_CARDS: usize = 5;
/// A finger this far outside a stack, in points, is still on it, even if it has no chips.
const STACK_MARGIN: f32 = 4.0;
/// A finger this far outside hole cards, in points, still holds them, and need not hide them.
const CARDS_MARGIN: f32 = 10.0;

/// One frame of the table.
#[derive(Default)]
#[non_exhaustive]
pub struct Scene {
    /// In the order in which to draw them.
    pub pieces: Vec<Piece>,
    /// None covers another. One for which there is no room is left out.
    pub labels: Vec<Label>,
    /// The parts of the window that belong to a seat, the topmost first.
    pub seat_areas: Vec<SeatArea>,
    /// The middle of the table in the window.
    pub middle: Option<Pos2>,
    /// What begins to be heard in this frame.
    pub sounds: Vec<Sound>,
    /// Where each of [`Table::seats`] has its chips, while they stand on an anchor.
    pub places: Vec<SeatPlace>,
    /// The x and z of the table's middle in mat space, likewise.
    pub centre: Option<Vec2>,
    /// A chip's radius in mat space's metres, likewise.
    pub chip_radius: Option<f32>,
}

/// The middles of one seat's piles on a real table, as x and z in mat space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatPlace {
    /// Where its stack stands.
    pub stack: Vec2,
    /// Where its bet stands, or would.
    pub bet: Vec2,
}

impl SeatPlace {
    /// A seat with its piles at these two points.
    pub fn new(stack: Vec2, bet: Vec2) -> Self {
        Self { stack, bet }
    }
}

/// What a finger is doing to a seat's stack or cards.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Touch {
    /// It has picked chips up, and is here.
    Carry(usize, Pos2),
    /// It rests on the chips, or rubs them.
    Riffle(usize),
    /// It holds the cards that lie face down, to look at them.
    Peek(usize),
}

/// A seat's label, stack or face-down cards.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SeatArea {
    /// Its index in [`Table::seats`].
    pub seat: usize,
    /// Where it is in the window.
    pub rect: Rect,
    /// It is the cards, which a finger can only look at.
    pub(crate) is_cards: bool,
}

impl SeatArea {
    /// A part of the window that belongs to `seat`.
    pub fn new(seat: usize, rect: Rect) -> Self {
        Self {
            seat,
            rect,
            is_cards: false,
        }
    }

    fn cards(seat: usize, rect: Rect) -> Self {
        Self {
            is_cards: true,
            ..Self::new(seat, rect.expand(CARDS_MARGIN))
        }
    }
}

/// What a frame depends on, besides the table and the view of it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cues {
    /// The time in seconds.
    pub now: f64,
    /// The player's finger, if it is on a stack or on cards.
    pub touch: Option<Touch>,
    /// Leave out the chips, and keep their labels.
    pub hide_chips: bool,
}

impl Cues {
    /// The chips at `now`, shown and untouched.
    pub fn at(now: f64) -> Self {
        Self {
            now,
            touch: None,
            hide_chips: false,
        }
    }
}

/// Lays out chips and cards. It remembers the last table, to move from it to the next.
#[non_exhaustive]
pub struct Arranger {
    seats: usize,
    motion: Motion,
    /// The seats nearest the viewer and with the button. They count on past the last seat.
    nearest: Tween<f32>,
    button: Tween<f32>,
    /// How far each board card has been dealt, from 0 to 1.
    dealt: [Tween<f32>; BOARD_CARDS],
    shifts: Shifts,
    riffle: Option<Riffle>,
}

impl Default for Arranger {
    fn default() -> Self {
        Self {
            seats: 0,
            motion: Motion::default(),
            nearest: Tween::new(0.0, TURN_SECONDS),
            button: Tween::new(0.0, TURN_SECONDS),
            dealt: std::array::from_fn(|_| Tween::new(0.0, DEAL_SECONDS)),
            shifts: Shifts::default(),
            riffle: None,
        }
    }
}

impl Arranger {
    /// Whether a later frame would differ even if the table stayed as it is.
    pub fn moving(&self, now: f64) -> bool {
        let mut tweens = self.dealt.iter().chain([&self.nearest, &self.button]);
        self.motion.moving() || self.riffle.is_some() || tweens.any(|tween| tween.moving(now))
    }

    /// Sets `table` out for one frame. The vantage must be one for as many seats.
    pub fn arrange(
        &mut self,
        table: &Table,
        vantage: &Vantage,
        lettering: &dyn Lettering,
        mut cues: Cues,
    ) -> Scene {
        cues.touch = cues.touch.or_else(|| real_touch(table, vantage));
        let now = cues.now;
        self.follow(table, now);
        let scale = Scale::of(table);
        let sounds = [
            self.motion.take_sound(table.small_blind),
            self.follow_finger(&scale, cues),
        ];
        let nearest = self.nearest.at(now);
        let spots: Vec<Spots> = (0..self.seats)
            .map(|seat| vantage.layout.spots(seat as f32 - nearest))
            .collect();
        let moment = self.motion.moment(now);

        let mut setter = Setter::new(vantage, lettering, cues, &scale);
        let mut cards = Vec::new();
        if self.seats > 0 {
            self.deal_board(&mut setter, table, vantage, now);
            cards = lay_seats(
                &mut setter,
                table,
                &spots,
                &moment,
                cues.touch,
                drawn(table, vantage),
            );
            if table.button.is_some() {
                setter.button(vantage.layout.spots(self.button.at(now) - nearest).button);
            }
        }
        let mut piles = stand_chips(
            &mut setter,
            table,
            &spots,
            &moment,
            self.riffle,
            &vantage.layout,
        );
        if let Some(Touch::Carry(seat, finger)) = cues.touch
            && let Some(at) = vantage.projection.unproject(finger)
            && table.seats.get(seat).is_some_and(|seat| seat.to_act)
        {
            setter.moving_pile(table.small_blind.max(1).saturating_mul(4), at.extend(0.8));
        }

        let stacks: Vec<SeatArea> = (piles.iter())
            .filter_map(|pile| seat_area(pile.subject, pile.rect.expand(STACK_MARGIN)))
            .collect();
        // The seat to act comes first, so that it is never the one to give way.
        piles
            .sort_by_key(|pile| !matches!(pile.subject, Subject::Seat(s) if table.seats[s].to_act));
        piles.extend(mark_cards(&mut setter, table, vantage, &spots, cues.touch));
        let (pieces, obstacles) = setter.finish();
        let labels = self
            .shifts
            .place(&piles, &obstacles, vantage.free, lettering);
        let names = (labels.iter().rev()).filter_map(|label| seat_area(label.subject, label.rect));
        let on_mat = |at: Vec2| Some(vantage.to_mat?.transform_point3(at.extend(0.0)).xz());
        let place = |spots: &Spots| Some(SeatPlace::new(on_mat(spots.stack)?, on_mat(spots.bet)?));
        Scene {
            pieces,
            seat_areas: names.chain(cards).chain(stacks).collect(),
            labels,
            middle: vantage.projection.project(Vec3::ZERO),
            sounds: sounds.into_iter().flatten().collect(),
            places: spots.iter().filter_map(place).collect(),
            centre: on_mat(Vec2::ZERO),
            chip_radius: vantage.to_mat.map(|to_mat| to_mat.z_axis.length()),
        }
    }

    fn follow(&mut self, table: &Table, now: f64) {
        self.motion.follow(table, now);
        let seats = table.seats.len();
        for (tween, seat) in [
            (&mut self.nearest, Some(table.nearest)),
            (&mut self.button, table.button),
        ] {
            let Some(seat) = seat.filter(|&seat| seat < seats) else {
                continue;
            };
            if seats == self.seats {
                let ahead = (seat as f32 - tween.target()).rem_euclid(seats as f32);
                let shorter = if ahead > seats as f32 / 2.0 {
                    ahead - seats as f32
                } else {
                    ahead
                };
                tween.aim(tween.target() + shorter, now);
            } else {
                tween.jump(seat as f32);
            }
        }
        self.seats = seats;
        let second = table.second_board.as_ref().map_or(0, Vec::len);
        for (index, dealt) in self.dealt.iter_mut().enumerate() {
            if index < table.board.len().max(second) {
                dealt.aim(1.0, now);
            } else {
                dealt.jump(0.0);
            }
        }
    }

    /// Starts, prolongs or ends a riffle, and returns the sound of a shuffle that begins.
    fn follow_finger(&mut self, scale: &Scale, cues: Cues) -> Option<Sound> {
        let now = cues.now;
        let stacks = &self.motion.moment(now).resting.stacks;
        self.riffle.take_if(|riffle| {
            riffle.is_over(now) || stacks.get(riffle.seat) != Some(&riffle.stack)
        });
        let in_hand = |stack| riffle::handful(&scale.pile(stack, PileShape::STACK)).len();
        if let Some(Touch::Riffle(seat)) = cues.touch
            && let Some(&stack) = stacks.get(seat)
            && !cues.hide_chips
            && in_hand(stack) > 0
        {
            let riffle = self.riffle.get_or_insert(Riffle::new(seat, stack, now));
            if riffle.seat == seat {
                riffle.keep_going(now);
            }
        }
        let riffle = self.riffle.as_mut()?;
        let chips = in_hand(riffle.stack);
        riffle.take_shuffle(now).then_some(Sound::Riffle { chips })
    }

    fn deal_board(&self, setter: &mut Setter, table: &Table, vantage: &Vantage, now: f64) {
        let (drawn, room) = (drawn(table, vantage), CardRoom::of(table));
        let boards = [&table.board].into_iter().chain(&table.second_board);
        for (row, board) in boards.enumerate() {
            for (index, dealt) in self.dealt.iter().enumerate() {
                let at = vantage.layout.board + room.board_spot(row, index);
                setter.card_outline(at, room.board_scale(), 1.0 - vantage.anchored);
                if let Some(&card) = board.get(index).filter(|_| drawn > 0.0) {
                    let dealt = dealt.at(now);
                    let at = at + Vec2::Y * (1.0 - dealt) * CARD.y;
                    setter.card(card, at, 0.0, room.board_scale(), dealt * drawn);
                }
            }
        }
    }
}

/// The opacity of the cards. Real ones fade as the table comes down on an anchor.
fn drawn(table: &Table, vantage: &Vantage) -> f32 {
    if table.virtual_cards {
        1.0
    } else {
        1.0 - vantage.anchored
    }
}

fn seat_area(subject: Subject, rect: Rect) -> Option<SeatArea> {
    match subject {
        Subject::Seat(seat) => Some(SeatArea::new(seat, rect)),
        Subject::Hidden(seat) => Some(SeatArea::cards(seat, rect)),
        _ => None,
    }
}
