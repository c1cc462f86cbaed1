//! What one player can work out from their own cards and the board.

use crate::equity::MAX_PLAYERS;
use crate::equity::variant::each_board;
use crate::ranking::{Ranking, with_ranking};
use crate::{
    Card, CardSet, Category, EquityError, HandRank, Options, Progress, Share, Variant, VariantSpot,
};

/// The table waits for an exact figure up to this estimate, in nanoseconds of one 2 GHz core.
const AT_ONCE: f64 = 15e6;

/// A player's prospects against opponents whose cards are unknown.
///
/// ```
/// # use pokar_cards::{Category, HandOdds, parse_cards};
/// let odds = HandOdds::new(["Ah".parse()?, "Kh".parse()?], &parse_cards("2h 7h Tc")?, 1)?;
/// assert_eq!(odds.name, "High card, ace, king kicker");
/// assert_eq!(odds.outs[0].0, Category::Flush);
/// assert_eq!(odds.outs[0].1.len(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HandOdds {
    /// The hand as it stands, as [`Variant::hand_name`] gives it.
    pub name: String,
    /// The chances at a showdown against random hands. They are exact where that is as quick as
    /// sampling; otherwise their standard error is at most 0.002.
    pub share: Share,
    /// On the flop and turn, the next cards that would make a better kind of high hand, best first.
    /// A card that does as much for everyone, such as one that pairs the board, is not an out.
    pub outs: Vec<(Category, CardSet)>,
    /// The exact chance of ending with each kind of high hand, in the order of [`Category::ALL`].
    pub by_river: [f64; 9],
}

impl HandOdds {
    /// The odds in hold'em.
    pub fn new(hole: [Card; 2], board: &[Card], opponents: usize) -> Result<HandOdds, EquityError> {
        HandOdds::of(Variant::Holdem, &hole, board, opponents)
    }

    /// Works out the odds against 1 to 9 opponents, in some milliseconds. `hole` is all the cards
    /// that were dealt, or all that were kept.
    pub fn of(
        variant: Variant,
        hole: &[Card],
        board: &[Card],
        opponents: usize,
    ) -> Result<HandOdds, EquityError> {
        if !(1..MAX_PLAYERS).contains(&opponents) {
            return Err(EquityError::PlayerCount(opponents.saturating_add(1)));
        }
        if hole.len() < variant.kept() {
            return Err(EquityError::HandSize(variant, 0, hole.len()));
        }
        let mut hands = vec![Vec::new(); opponents + 1];
        hands[0] = hole.to_vec();
        let options = Options {
            standard_error: 0.002,
            ..Options::default()
        };
        let spot = VariantSpot::new(variant, &hands, board, &[])?;
        let share = spot
            .equity_within(AT_ONCE, &options, &Progress::default())?
            .players[0];

        let name = variant.hand_name(hole, board);
        let [hole, board] = [hole, board].map(|cards| cards.iter().copied().collect::<CardSet>());
        let (kept, deck) = (variant.keep(hole), variant.deck() - hole - board);
        Ok(HandOdds {
            name,
            share,
            outs: outs(variant, kept, board, deck),
            by_river: with_ranking!(variant, |game| by_river(game, kept, board, deck)),
        })
    }
}

/// The hand that `board` gives everyone. Where hole cards must play, only three of its cards can.
fn common_hand(variant: Variant, board: CardSet) -> HandRank {
    let (none, mut best) = (CardSet::default(), HandRank(0));
    match variant.must_play() {
        None => best = variant.high(none, board),
        Some(held) => board.each_choice(5 - held, none, &mut |cards| {
            best = best.max(crate::evaluate(cards));
        }),
    }
    best
}

fn outs(
    variant: Variant,
    hole: CardSet,
    board: CardSet,
    deck: CardSet,
) -> Vec<(Category, CardSet)> {
    if !(3..=4).contains(&board.len()) {
        return Vec::new();
    }
    let now = variant.high(hole, board);
    let is_better_kind = |a: HandRank, b: HandRank| a > b && a.category() != b.category();
    let mut outs = [CardSet::default(); 9];
    for card in deck.iter() {
        let board = board | card.into();
        let (mine, everyone) = (variant.high(hole, board), common_hand(variant, board));
        let pairs_mine = hole.iter().any(|held| held.rank() == card.rank());
        let own_gain = match mine.category() {
            Category::Pair | Category::TwoPair => pairs_mine && is_better_kind(mine, everyone),
            Category::Straight | Category::Flush | Category::StraightFlush => mine > everyone,
            _ => is_better_kind(mine, everyone),
        };
        if is_better_kind(mine, now) && own_gain {
            outs[mine.category() as usize].insert(card);
        }
    }
    let kinds = variant.categories().into_iter().rev();
    let outs = kinds.map(|kind| (kind, outs[kind as usize]));
    outs.filter(|(_, cards)| !cards.is_empty()).collect()
}

fn by_river(game: impl Ranking, hole: CardSet, board: CardSet, deck: CardSet) -> [f64; 9] {
    let mut counts = [0.0; 9];
    each_board(game, &[game.held(hole)], board, deck, |scores, ways| {
        counts[HandRank(scores[0].high).category() as usize] += ways;
    });
    let all: f64 = counts.iter().sum();
    counts.map(|count| count / all)
}
