//! Each player's equity in an all-in with the cards shown.

use pokar_cards::{Card, Options, Range, Spot};

use super::job::{Job, Run};
use super::percent;
use crate::stage::Wake;

#[derive(Clone, PartialEq)]
struct Shown {
    hands: Vec<[Card; 2]>,
    board: Vec<Card>,
    dead: Vec<Card>,
}

pub(crate) struct AllInOdds(Job<Shown, Vec<String>>);

impl AllInOdds {
    pub(crate) fn new(wake: Wake) -> Self {
        Self(Job::new(wake, count))
    }

    /// Each hand's exact share of the pot, such as "62%". `None` until it is known, and for cards
    /// that cannot all be dealt.
    pub(crate) fn notes(
        &mut self,
        hands: &[[Card; 2]],
        board: &[Card],
        dead: &[Card],
    ) -> Option<Vec<String>> {
        self.0.ask(&Shown {
            hands: hands.to_vec(),
            board: board.to_vec(),
            dead: dead.to_vec(),
        })
    }
}

fn count(shown: &Shown, run: &Run<Vec<String>>) {
    let ranges: Vec<Range> = shown.hands.iter().map(|&hand| hand.into()).collect();
    let spot = Spot::new(&ranges, &shown.board, &shown.dead);
    if let Ok(equity) = spot.and_then(|spot| spot.equity(&Options::default(), &run.progress)) {
        run.post(
            equity
                .players
                .iter()
                .map(|share| percent(share.equity, 0))
                .collect(),
        );
    }
}
