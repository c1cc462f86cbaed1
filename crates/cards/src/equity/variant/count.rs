//! Exact equity in any game: list the ways to deal the random cards, and count the boards of each.

use super::{Deal, each_board};
use crate::equity::spot::choose;
use crate::equity::totals::Totals;
use crate::ranking::Ranking;
use crate::{CardSet, Progress};

/// The most parts into which a count is cut, for the threads and the progress.
const TASKS: usize = 4096;

/// An estimate, in nanoseconds of one 2 GHz core.
pub(super) fn cost(deal: &Deal) -> f64 {
    let (mut deals, mut left) = (1.0, deal.deck.len());
    for hand in &deal.hands {
        deals *= choose(left, hand.missing);
        left -= hand.missing;
    }
    let (ranks, to_come) = (deal.variant.deck().len() / 4, deal.to_come());
    let players = deal.hands.len() as f64;
    let bags = |cards: usize| choose(ranks + cards - 1, cards);
    let in_suit = |suit: usize| {
        let most_others =
            (deal.board.ranks_in(suit).count_ones() as usize + to_come).checked_sub(3);
        let boards = |others| choose(left / 4, to_come - others) * bags(others);
        most_others.map_or(0.0, |most| (0..=most.min(to_come)).map(boards).sum())
    };
    let flushes: f64 = (0..4).map(in_suit).sum();
    let each_deal = match to_come {
        0 => 40.0 + 20.0 * players,
        _ => 300.0 + (bags(to_come) + flushes) * 20.0 * players,
    };
    deals * each_deal
}

pub(super) fn run<R: Ranking>(game: R, deal: &Deal, threads: usize, progress: &Progress) -> Totals {
    let players = 0..deal.hands.len();
    let random: Vec<usize> = players.filter(|&p| deal.hands[p].missing > 0).collect();
    // The tasks share out the hands of one player, who is a random one if there is any.
    let (&first, others) = random.split_first().unwrap_or((&0, &[]));
    let mut draws = Vec::new();
    let missing = deal.hands[first].missing;
    (deal.deck).each_choice(missing, CardSet::default(), &mut |cards| draws.push(cards));
    let parts: Vec<&[CardSet]> = draws.chunks(draws.len().div_ceil(TASKS)).collect();

    let counted = progress.run_tasks(threads, parts.len(), 0.0..1.0, |part| {
        let known = deal.hands.iter().map(|hand| game.held(hand.known));
        let mut counter = Counter {
            game,
            deal,
            progress,
            hands: known.collect(),
            totals: Totals::default(),
        };
        for &cards in parts[part] {
            counter.give(first, cards, others, deal.deck);
        }
        counter.totals
    });
    counted.into_iter().fold(Totals::default(), Totals::add)
}

struct Counter<'a, R: Ranking> {
    game: R,
    deal: &'a Deal,
    progress: &'a Progress,
    hands: Vec<(CardSet, R::Hole)>,
    totals: Totals,
}

impl<R: Ranking> Counter<'_, R> {
    /// Gives `player` these cards of `deck`, and counts every deal of the rest to `others`.
    fn give(&mut self, player: usize, cards: CardSet, others: &[usize], deck: CardSet) {
        if self.progress.is_stopped() {
            return;
        }
        let (deal, deck) = (self.deal, deck - cards);
        self.hands[player] = deal.held(self.game, deal.hands[player].known | cards);
        if let Some((&next, others)) = others.split_first() {
            let missing = deal.hands[next].missing;
            return deck.each_choice(missing, CardSet::default(), &mut |cards| {
                self.give(next, cards, others, deck);
            });
        }
        each_board(self.game, &self.hands, deal.board, deck, |scores, ways| {
            self.totals.add_showdown(scores, ways);
        });
    }
}
