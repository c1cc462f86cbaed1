//! Every board for known hands of any game, counted by rank as hold'em's runouts are.

use crate::CardSet;
use crate::bag::{Bag, each_bag, each_suited};
use crate::equity::MAX_PLAYERS;
use crate::ranking::{Ranking, Score};

/// Covers every way to complete `board` from `deck`: `visit` gets the hands' scores, and how many
/// boards give them. Boards that make a flush are counted first without it, and then taken back,
/// with a number below 0.
pub(crate) fn each_board<R: Ranking>(
    game: R,
    hands: &[(CardSet, R::Hole)],
    board: CardSet,
    deck: CardSet,
    mut visit: impl FnMut(&[Score], f64),
) {
    let (known, to_come) = (R::Bag::of_cards(board), 5 - board.len());
    let mut scores = [Score::default(); MAX_PLAYERS];
    let scores = &mut scores[..hands.len()];
    if to_come == 0 {
        let board = game.laid(board);
        for (score, &hand) in scores.iter_mut().zip(hands) {
            *score = game.score(hand, board);
        }
        return visit(scores, 1.0);
    }
    let unsuited = |bag: R::Bag, scores: &mut [Score]| {
        let board = game.board(known + bag);
        for (score, hand) in scores.iter_mut().zip(hands) {
            *score = game.unsuited(hand.1, board);
        }
    };
    each_bag(deck, to_come, |bag, ways| {
        unsuited(bag, scores);
        visit(scores, ways.into());
    });
    for suit in 0..4 {
        let shown = board.ranks_in(suit);
        let longest = hands.iter().map(|hand| hand.0.ranks_in(suit).count_ones());
        let Some(needed) = game.flush_needs(longest.max().unwrap_or(0)) else {
            continue;
        };
        let fewest = needed.saturating_sub(shown.count_ones()) as usize;
        each_suited(
            deck,
            to_come,
            suit,
            fewest,
            |ranks, in_suit: R::Bag, others| {
                let mut flushes = [0; MAX_PLAYERS];
                for (flush, hand) in flushes.iter_mut().zip(hands) {
                    *flush = game.flush(hand.0.ranks_in(suit), shown | ranks);
                }
                for &(bag, ways) in others {
                    unsuited(in_suit + bag, scores);
                    visit(scores, -f64::from(ways));
                    for (score, flush) in scores.iter_mut().zip(flushes) {
                        score.high = score.high.max(flush);
                    }
                    visit(scores, ways.into());
                }
            },
        );
    }
}
