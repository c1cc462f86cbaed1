//! Solves the betting before the flop by discounted counterfactual regret, over the 169 starting hands.

use std::collections::BTreeMap;

use super::flops::{Against, Gains, equity};
use super::ranges::{Game, Strategy, limps};
use super::spot::Spot;
use super::tree::{Node, Spots};
use crate::chart::{ByHand, HANDS, add, times};

const ROUNDS: usize = 300;
/// A range that holds less of all hands than this is taken for empty.
const NEVER: f32 = 1e-7;

struct Learnt {
    spot: Spot,
    allowed: [bool; 3],
    regrets: Strategy,
    now: Strategy,
    mean: Strategy,
}

pub(super) struct Solver {
    pub game: Game,
    root: Node,
    round: f32,
    places: BTreeMap<u16, usize>,
    spots: Vec<Learnt>,
}

/// A player who is still in and has acted.
#[derive(Clone, Copy)]
struct Entrant<'a> {
    seat: usize,
    range: &'a ByHand,
    against: &'a Against,
}

/// The records of one game.
pub(super) fn solve(game: Game, gains: &Gains) -> Vec<u8> {
    let mut solver = Solver::new(game);
    (0..ROUNDS).for_each(|_| solver.learn(gains));
    let record = |&place: &usize| game.record(solver.spots[place].spot, &solver.spots[place].mean);
    // The call of an all-in is a matter of its price, which the coach works out as it comes.
    let places = solver
        .places
        .values()
        .filter(|&&place| !solver.spots[place].spot.all_in);
    places.flat_map(record).collect()
}

impl Learnt {
    /// Sets the strategy for a round from the regrets, and lets the old ones fade.
    fn begin(&mut self, round: f32) {
        let kept = round * round.sqrt() / (round * round.sqrt() + 1.0);
        let choices = self.allowed.iter().filter(|allowed| **allowed).count() as f32;
        for hand in 0..HANDS {
            let total: f32 = self
                .regrets
                .iter()
                .map(|regrets| regrets[hand].max(0.0))
                .sum();
            for course in (0..3).filter(|&course| self.allowed[course]) {
                let regret = &mut self.regrets[course][hand];
                let share = if total > 0.0 {
                    regret.max(0.0) / total
                } else {
                    1.0 / choices
                };
                *regret *= if *regret > 0.0 { kept } else { 0.5 };
                self.now[course][hand] = share;
                // Each round weighs about as the cube of its number.
                self.mean[course][hand] += (share - self.mean[course][hand]) * 4.0 / (round + 3.0);
            }
        }
    }
}

impl Solver {
    pub(super) fn new(game: Game) -> Self {
        let (Spots { places, spots, .. }, root) = Spots::of(game);
        let none = [[0.0; HANDS]; 3];
        let begin = |(spot, allowed)| Learnt {
            spot,
            allowed,
            regrets: none,
            now: none,
            mean: none,
        };
        Self {
            game,
            root,
            round: 0.0,
            places,
            spots: spots.into_iter().map(begin).collect(),
        }
    }

    /// Plays one more round.
    pub(super) fn learn(&mut self, flops: &Gains) {
        self.round += 1.0;
        for learnt in &mut self.spots {
            learnt.begin(self.round);
        }
        let spots = &mut self.spots;
        Round { spots, flops }.walk(&self.root, &[], &[1.0; HANDS]);
    }

    /// What has been learnt of a spot that the game has.
    pub(super) fn mean(&self, spot: Spot) -> &Strategy {
        &self.spots[self.places[&spot.number()]].mean
    }
}

struct Round<'a> {
    spots: &'a mut [Learnt],
    flops: &'a Gains,
}

impl Round<'_> {
    /// What each entrant gains with each hand, times the chance that the others play their way here.
    /// `folds` is that chance for those who have folded.
    fn walk(&mut self, node: &Node, entrants: &[Entrant], folds: &ByHand) -> Vec<ByHand> {
        let chance_but = |seat: usize| {
            let others = entrants.iter().filter(|other| other.seat != seat);
            others.fold(*folds, |chance, other| {
                times(&chance, &other.against.chance)
            })
        };
        let (seat, spot, put_in, next, limp) = match node {
            Node::Turn {
                seat,
                spot,
                put_in,
                next,
                limp,
            } => (*seat, *spot, *put_in, next, limp),
            Node::End { seats, pot } => {
                let gain = |own: &Entrant| {
                    let (put_in, likenesses) = &seats[own.seat];
                    let rivals = entrants.iter().filter(|other| other.seat != own.seat);
                    let share = self
                        .flops
                        .collected(equity(rivals.map(|other| other.against)), likenesses);
                    times(
                        &share.map(|share| share * pot - put_in),
                        &chance_but(own.seat),
                    )
                };
                return entrants.iter().map(gain).collect();
            }
        };
        let mut gains = vec![[0.0; HANDS]; entrants.len()];
        if entrants
            .iter()
            .filter(|entrant| entrant.against.chance[0] < NEVER)
            .count()
            >= 2
        {
            return gains;
        }
        let own = entrants.iter().position(|entrant| entrant.seat == seat);
        let others: Vec<usize> = (0..entrants.len())
            .filter(|&place| Some(place) != own)
            .collect();
        let stayers: Vec<Entrant> = others.iter().map(|&place| entrants[place]).collect();
        let (range, mut left) = own.map_or(([1.0; HANDS], [1.0; HANDS]), |own| {
            (*entrants[own].range, entrants[own].against.chance)
        });
        let (strategy, mut values) = (self.spots[spot].now, [[0.0; HANDS]; 3]);
        let mut follow = |round: &mut Self, next: &Node, stayers: &[Entrant], folds: &ByHand| {
            let mut found = round.walk(next, stayers, folds).into_iter();
            for (&place, found) in others.iter().zip(&mut found) {
                add(&mut gains[place], &found, 1.0);
            }
            found.next().unwrap_or([0.0; HANDS])
        };
        let mut enter = |round: &mut Self, next: &Node, range: &ByHand, against: &Against| {
            let all = [
                &stayers[..],
                &[Entrant {
                    seat,
                    range,
                    against,
                }],
            ]
            .concat();
            follow(round, next, &all, folds)
        };
        for course in 1..3 {
            if let Some(next) = &next[course] {
                let range = times(&range, &strategy[course]);
                let against = Against::range(&range);
                left.iter_mut()
                    .zip(against.chance)
                    .for_each(|(left, chance)| *left = f32::max(*left - chance, 0.0));
                values[course] = enter(self, next, &range, &against);
            }
        }
        if let Some(next) = limp {
            enter(self, next, &limps(), &Against::range(&limps()));
        }
        if let Some(next) = &next[0] {
            values[0] = chance_but(seat).map(|chance| -put_in * chance);
            follow(self, next, &stayers, &times(folds, &left));
        }
        let learnt = &mut self.spots[spot];
        let mean: ByHand = std::array::from_fn(|hand| {
            (0..3)
                .map(|course| strategy[course][hand] * values[course][hand])
                .sum()
        });
        for course in (0..3).filter(|&course| learnt.allowed[course]) {
            for hand in 0..HANDS {
                learnt.regrets[course][hand] += values[course][hand] - mean[hand];
            }
        }
        if let Some(own) = own {
            gains[own] = mean;
        }
        gains
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::preflop::flops::GAINS;
    use crate::preflop::ranges::{breadth, stored};
    use crate::preflop::spot::Line;

    #[test]
    fn the_stored_heads_up_games_are_what_the_solver_gives() {
        for game in Game::all().into_iter().filter(|game| game.is_heads_up) {
            assert!(
                solve(game, &GAINS) == stored(game),
                "run examples/preflop_tables.rs: {game:?}"
            );
        }
    }

    #[test]
    fn at_five_big_blinds_the_solver_agrees_with_the_exact_push_or_fold() {
        // Its small blind may also limp, which contradicts neither.
        let game = Game::nearest(2, 5.0, 0.0);
        let [folds, limps, raises] = game.strategy(Line::new(2).spot(1, false)).unwrap();
        let exact = crate::PushFold::solve(5.0).unwrap();
        let mut hands = pokar_cards::StartingHand::all();
        let pushes: ByHand = std::array::from_fn(|_| exact.push(hands.next().unwrap()) as f32);
        let differs: ByHand = std::array::from_fn(|hand| {
            pushes[hand] * folds[hand] + (1.0 - pushes[hand]) * raises[hand]
        });
        let (differs, limps) = (breadth(&differs), breadth(&limps));
        assert!(differs < 0.015 && limps < 0.15, "{differs} {limps}");
    }
}
