//! Monte Carlo equity in any game. Each showdown has a deal of its own.

use fastrand::Rng;

use super::Deal;
use crate::equity::sample::{BATCH, draw, in_batches};
use crate::equity::totals::Totals;
use crate::ranking::{Ranking, Score};
use crate::{Card, CardSet, Equity, EquityError, Options, Progress};

pub(super) fn run<R: Ranking>(
    game: R,
    deal: &Deal,
    options: &Options,
    progress: &Progress,
) -> Result<Equity, EquityError> {
    in_batches(&deal.hands, options, progress, |rng| {
        (batch(game, deal, rng), BATCH as u64)
    })
}

fn batch<R: Ranking>(game: R, deal: &Deal, rng: &mut Rng) -> Totals {
    let mut deck: Vec<Card> = deal.deck.by_suit().collect();
    let mut hands: Vec<_> = deal.hands.iter().map(|h| game.held(h.known)).collect();
    let mut scores = vec![Score::default(); hands.len()];
    let (mut totals, to_come) = (Totals::default(), deal.to_come());
    for _ in 0..BATCH {
        let mut dealt = 0;
        let mut next = |count: usize| -> CardSet {
            dealt += count;
            let places = dealt - count..dealt;
            places.map(|place| draw(&mut deck, place, rng)).collect()
        };
        for (held, hand) in hands.iter_mut().zip(&deal.hands) {
            if hand.missing > 0 {
                *held = deal.held(game, hand.known | next(hand.missing));
            }
        }
        let board = game.laid(deal.board | next(to_come));
        for (score, &hand) in scores.iter_mut().zip(&hands) {
            *score = game.score(hand, board);
        }
        totals.add_showdown(&scores, 1.0);
    }
    totals
}
