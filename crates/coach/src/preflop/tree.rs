//! The betting before the flop that is solved.
//!
//! There is one size for each raise. At most three players come in by choice, nobody calls a
//! re-raise cold, and nobody comes in after a third raise.

use std::collections::BTreeMap;

use super::pots::Likeness;
use super::ranges::Game;
use super::spot::{Line, Role, Spot};

const MOST_ENTRANTS: usize = 3;

pub(super) enum Node {
    /// What follows a fold, a check or call, and a raise, where each is allowed.
    Turn {
        seat: usize,
        /// The place of its spot in [`Spots::spots`].
        spot: usize,
        /// What the seat has put in.
        put_in: f32,
        next: [Option<Box<Node>>; 3],
        /// What follows a limp with [`limps`](super::ranges::limps), which is solved for the sake of the replies.
        limp: Option<Box<Node>>,
    },
    End {
        /// By seat: what it has put in, and what the pot is like against each rival.
        seats: Vec<(f32, Vec<Likeness>)>,
        pot: f32,
    },
}

/// The decisions in one game's tree.
pub(super) struct Spots {
    pub game: Game,
    /// Each spot's place in `spots`, by its number.
    pub places: BTreeMap<u16, usize>,
    /// With the courses that each allows.
    pub spots: Vec<(Spot, [bool; 3])>,
}

impl Spots {
    /// Gives the root of the tree too.
    pub(super) fn of(game: Game) -> (Self, Node) {
        let mut spots = Self {
            game,
            places: BTreeMap::new(),
            spots: Vec::new(),
        };
        let mut put_in = vec![0.0; game.players()];
        put_in[..2].copy_from_slice(&[1.0, 0.5]);
        let root = spots.grow(Line::new(game.players()), put_in, game.antes(), 0);
        (spots, root)
    }

    /// The tree from the turn of whoever follows the seat `last`. `dead` is in the pot besides `put_in`.
    fn grow(&mut self, mut line: Line, put_in: Vec<f32>, mut dead: f32, last: usize) -> Node {
        let (players, depth) = (put_in.len(), self.game.depth());
        let level = put_in.iter().copied().fold(0.0, f32::max);
        let is_due = |line: &Line, seat: usize| match line.roles[seat] {
            Role::Folded => false,
            Role::Fresh => seat > 0 || line.leader.is_some(),
            _ => put_in[seat] < level,
        };
        let mut seats = (1..=players).map(|step| (last + players - step) % players);
        let seat = loop {
            let Some(seat) = seats.find(|&seat| is_due(&line, seat)) else {
                let pot = dead + put_in.iter().sum::<f32>();
                let end = |own: usize| {
                    let is_in = line.entered().any(|seat| seat == own);
                    let rivals = line.entered().filter(|&rival| is_in && rival != own);
                    let behind = (depth - put_in[own]) / pot;
                    (
                        put_in[own],
                        rivals
                            .map(|rival| Likeness::of(self.game, &line, own, rival, behind))
                            .collect(),
                    )
                };
                return Node::End {
                    seats: (0..players).map(end).collect(),
                    pot,
                };
            };
            let is_full = line.entered().count() >= MOST_ENTRANTS;
            if line.roles[seat] != Role::Fresh
                || put_in[seat] == level
                || !is_full && line.raises < 3
            {
                break seat;
            }
            // A blind that is shut out must not count as a prize for coming in third.
            dead -= if is_full { put_in[seat] } else { 0.0 };
            line.push(seat, 0);
        };
        let (is_all_in, is_fresh) = (level >= depth, line.roles[seat] == Role::Fresh);
        let would_limp = line.leader.is_none() && !self.game.lets_limp(seat);
        let may_call = !would_limp && (is_all_in || !is_fresh || line.raises < 2);
        let allowed = [put_in[seat] < level, may_call, !is_all_in];
        let spot = line.spot(seat, is_all_in);
        let place = *self.places.entry(spot.number()).or_insert_with(|| {
            self.spots.push((spot, allowed));
            self.spots.len() - 1
        });
        let mut follow = |course: usize| {
            let (mut after, mut put_in) = (line.clone(), put_in.clone());
            put_in[seat] = [put_in[seat], level, line.usual_raise(seat, level, depth)][course];
            after.push(seat, course);
            Box::new(self.grow(after, put_in, dead, seat))
        };
        Node::Turn {
            seat,
            spot: place,
            put_in: put_in[seat],
            next: std::array::from_fn(|course| allowed[course].then(|| follow(course))),
            limp: would_limp.then(|| follow(1)),
        }
    }
}
