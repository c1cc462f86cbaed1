//! The pots of two players that are solved to the river, and which of them another pot is like.

use std::sync::LazyLock;

use super::ranges::{Game, breadth, limps};
use super::solver::Solver;
use super::spot::{Line, Spot};
use super::streets::Arrival;
use crate::chart::{ByHand, HANDS, combos, times};

/// The cards that are folded are those of a table of so many, unless the first player sits earlier.
const TABLE: usize = 6;

/// Two [seats](super::spot) take turns to raise or call, and everybody else folds.
pub(super) struct Pot {
    pub game: Game,
    seats: [usize; 2],
    /// An `r` for each raise, and a `c` for each check or call.
    actions: &'static str,
}

const FULL: (usize, f32) = (9, 0.0);
const ANTES: (usize, f32) = (9, 1.0);
const HEADS_UP: (usize, f32) = (2, 0.0);

pub(super) static POTS: LazyLock<[Pot; 48]> = LazyLock::new(|| {
    let pot = |((players, antes), depth, seats, actions)| Pot {
        game: Game::nearest(players, depth, antes),
        seats,
        actions,
    };
    [
        // A raise is called.
        (FULL, 100.0, [8, 0], "rc"),
        (FULL, 100.0, [5, 0], "rc"),
        (FULL, 100.0, [3, 0], "rc"),
        (FULL, 100.0, [2, 0], "rc"),
        (FULL, 100.0, [4, 1], "rc"),
        (FULL, 100.0, [2, 1], "rc"),
        (FULL, 100.0, [8, 2], "rc"),
        (FULL, 100.0, [5, 2], "rc"),
        (FULL, 100.0, [3, 2], "rc"),
        // A three-bet or a four-bet is called.
        (FULL, 100.0, [5, 0], "rrc"),
        (FULL, 100.0, [2, 0], "rrc"),
        (FULL, 100.0, [4, 1], "rrc"),
        (FULL, 100.0, [2, 1], "rrc"),
        (FULL, 100.0, [5, 2], "rrc"),
        (FULL, 100.0, [3, 2], "rrc"),
        (FULL, 100.0, [3, 2], "rrrc"),
        (FULL, 100.0, [2, 1], "rrrc"),
        // Somebody limps.
        (FULL, 100.0, [4, 0], "cc"),
        (FULL, 100.0, [4, 0], "crc"),
        (FULL, 100.0, [4, 2], "crc"),
        // The blinds meet.
        (FULL, 100.0, [1, 0], "cc"),
        (FULL, 100.0, [1, 0], "crc"),
        (FULL, 100.0, [1, 0], "crrc"),
        (FULL, 100.0, [1, 0], "rc"),
        (FULL, 100.0, [1, 0], "rrc"),
        (HEADS_UP, 100.0, [1, 0], "rc"),
        (HEADS_UP, 100.0, [1, 0], "rrc"),
        (HEADS_UP, 100.0, [1, 0], "rrrc"),
        // The stacks are short.
        (FULL, 30.0, [2, 0], "rrc"),
        (FULL, 30.0, [3, 2], "rrc"),
        (FULL, 20.0, [4, 0], "rc"),
        (FULL, 20.0, [2, 0], "rc"),
        (FULL, 20.0, [3, 2], "rc"),
        (FULL, 20.0, [1, 0], "cc"),
        (FULL, 20.0, [1, 0], "crc"),
        (FULL, 20.0, [1, 0], "rc"),
        (FULL, 8.0, [1, 0], "cc"),
        (HEADS_UP, 20.0, [1, 0], "cc"),
        (HEADS_UP, 20.0, [1, 0], "crc"),
        (HEADS_UP, 20.0, [1, 0], "rc"),
        (HEADS_UP, 8.0, [1, 0], "cc"),
        // Antes bring in more hands.
        (ANTES, 100.0, [6, 0], "rc"),
        (ANTES, 100.0, [2, 0], "rc"),
        (ANTES, 100.0, [5, 1], "rc"),
        (ANTES, 100.0, [5, 2], "rc"),
        (ANTES, 100.0, [1, 0], "cc"),
        (ANTES, 20.0, [5, 0], "rc"),
        (ANTES, 20.0, [2, 0], "rc"),
    ]
    .map(pot)
});

/// The traits of each of [`POTS`], and the stack that is left in it.
static SOLVED: LazyLock<Vec<(Traits, f32)>> = LazyLock::new(|| {
    let describe = |pot: &Pot| {
        let (line, behind) = pot.play(|_, _, _| {});
        (traits(pot.game, &line, pot.seats, behind), behind)
    };
    POTS.iter().map(describe).collect()
});

impl Pot {
    /// The stack that is left at the flop, in pots.
    pub(super) fn behind(&self) -> f32 {
        self.play(|_, _, _| {}).1
    }

    /// What `solver` has learnt of the cards that come to this pot.
    pub(super) fn arrival(&self, solver: &Solver) -> Arrival {
        let (mut ranges, mut ranks) = ([[1.0; HANDS]; 2], [1.0; 13]);
        let (line, _) = self.play(|seat, spot, course| {
            let is_guess = course == 1 && spot.leader == seat && !self.game.lets_limp(seat);
            let shares = if is_guess {
                limps()
            } else {
                solver.mean(spot)[course]
            };
            match self.seats.iter().position(|&own| own == seat) {
                Some(player) => ranges[player] = times(&ranges[player], &shares),
                None => {
                    let spared = spared(&shares);
                    ranks = std::array::from_fn(|rank| ranks[rank] * spared[rank]);
                }
            }
        });
        if line.has_position(self.seats[0], self.seats[1]) {
            ranges.reverse();
        }
        Arrival { ranges, ranks }
    }

    /// Tells `see` the seat, the spot and the course of each action.
    /// Gives the line at the end, and what is left [behind](Self::behind).
    fn play(&self, mut see: impl FnMut(usize, Spot, usize)) -> (Line, f32) {
        let (mut line, mut level) = (Line::new(self.game.players()), 1.0);
        let first_round = (0..self.game.players().min(TABLE).max(self.seats[0] + 1)).rev();
        let later = self.seats.into_iter().cycle().take(self.actions.len() - 2);
        let mut actions = self.actions.chars();
        for seat in first_round.chain(later) {
            let action = self.seats.contains(&seat).then(|| actions.next()).flatten();
            let course = action.map_or(0, |action| 1 + usize::from(action == 'r'));
            see(seat, line.spot(seat, false), course);
            if course == 2 {
                level = line.usual_raise(seat, level, self.game.depth());
            }
            line.push(seat, course);
        }
        let blinds = [(0, 1.0), (1, 0.5)].into_iter();
        let dead: f32 = blinds
            .filter(|(seat, _)| !self.seats.contains(seat))
            .map(|(_, blind)| blind)
            .sum();
        (
            line,
            (self.game.depth() - level) / (2.0 * level + dead + self.game.antes()),
        )
    }
}

/// For each rank from the ace down, the chance that one of its cards is not in a hand that was
/// folded with these shares, over the same chance for a random hand.
fn spared(folds: &ByHand) -> [f32; 13] {
    let (mut gone, hands) = ([0.0; 13], 1326.0 * breadth(folds));
    for (hand, share) in folds.iter().enumerate() {
        for rank in [hand / 13, hand % 13] {
            gone[rank] += share * combos(hand) / hands / 4.0;
        }
    }
    gone.map(|gone| (1.0 - gone) * 52.0 / 50.0)
}

/// Figures that are near each other for pots that play alike.
type Traits = [f32; 8];

/// `first` acted before `second` in the first round.
fn traits(game: Game, line: &Line, [first, second]: [usize; 2], behind: f32) -> Traits {
    [
        // These two outweigh the rest: who has position, and who raised last.
        4.0 * f32::from(line.has_position(first, second)),
        3.0 * f32::from(line.raises > 0 && line.leader == Some(second)),
        line.raises.min(3) as f32,
        f32::from(line.limped),
        game.antes(),
        // An earlier seat comes in with fewer hands, and a blind with more.
        (first as f32).sqrt(),
        0.5 * second.min(2) as f32,
        2.0 * behind.sqrt().sqrt(),
    ]
}

/// How to take one player's gains against one rival from those of the solved pots.
pub(super) struct Likeness {
    /// Places in [`POTS`], each with its weight.
    pub pots: [(usize, f32); 2],
    pub acts_last: bool,
}

impl Likeness {
    /// `own` and `rival` are seats, and `behind` is the stack that is left, in pots.
    pub(super) fn of(game: Game, line: &Line, own: usize, rival: usize, behind: f32) -> Self {
        let wanted = traits(game, line, [own.max(rival), own.min(rival)], behind);
        let nearness = |(place, (traits, _)): (usize, &(Traits, f32))| {
            let gaps = traits.iter().zip(wanted).map(|(a, b)| (a - b) * (a - b));
            (place, 1.0 / (gaps.sum::<f32>() + 1e-6))
        };
        let mut all = Vec::from_iter(SOLVED.iter().enumerate().map(nearness));
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        // The gains vanish with the stacks.
        let room = |behind: f32| behind / (behind + 2.0);
        let scale = |place: usize| f32::min(room(behind) / room(SOLVED[place].1), 1.0);
        Self {
            pots: [all[0], all[1]]
                .map(|(place, near)| (place, scale(place) * near / (all[0].1 + all[1].1))),
            acts_last: line.has_position(own, rival),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_solved_pot_is_like_itself_and_like_none_when_it_is_all_in() {
        for (place, pot) in POTS.iter().enumerate() {
            let ((line, behind), [own, rival]) = (pot.play(|_, _, _| {}), pot.seats);
            let [(nearest, weight), _] = Likeness::of(pot.game, &line, own, rival, behind).pots;
            assert!(nearest == place && weight > 0.999, "{place}");
            let all_in = Likeness::of(pot.game, &line, own, rival, 0.0).pots;
            assert_eq!(all_in.map(|(_, weight)| weight), [0.0; 2]);
        }
    }

    #[test]
    fn a_player_who_never_folds_an_ace_leaves_every_ace_in_play() {
        let is_near = |a: f32, b: f32| (a - b).abs() < 1e-5;
        assert!(
            spared(&[0.3; HANDS])
                .into_iter()
                .all(|rank| is_near(rank, 1.0))
        );
        let spared = spared(&std::array::from_fn(|hand| {
            f32::from(hand > 13 && hand % 13 > 0)
        }));
        assert!(is_near(spared[0], 52.0 / 50.0) && is_near(spared[12], 46.0 / 48.0 * 52.0 / 50.0));
    }
}
