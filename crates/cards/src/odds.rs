//! What one player can work out from their own cards and the board.

use crate::equity::MAX_PLAYERS;
use crate::equity::runouts::Runouts;
use crate::hand_rank::plural;
use crate::{
    Card, CardSet, Category, EquityError, Options, Progress, Range, Share, Spot, evaluate,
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
    /// The hand as it stands: "Ace-king suited", or "Pair of nines, ace kicker".
    pub name: String,
    /// The chances at a showdown against random hands. They are exact where that is as quick as
    /// sampling; otherwise their standard error is at most 0.002.
    pub share: Share,
    /// On the flop and turn, the next cards that would make a better kind of hand, best kind first.
    /// A card that does as much for everyone, such as one that pairs the board, is not an out.
    pub outs: Vec<(Category, CardSet)>,
    /// The exact chance of ending with each kind of hand, in the order of [`Category::ALL`].
    pub by_river: [f64; 9],
}

impl HandOdds {
    /// Works out the odds against 1 to 9 opponents, in a few milliseconds.
    pub fn new(hole: [Card; 2], board: &[Card], opponents: usize) -> Result<HandOdds, EquityError> {
        if !(1..MAX_PLAYERS).contains(&opponents) {
            return Err(EquityError::PlayerCount(opponents.saturating_add(1)));
        }
        if hole[0] == hole[1] {
            let hand = crate::Place::Player(0);
            return Err(EquityError::DuplicateCard(hole[0], hand, hand));
        }
        let mut ranges = vec![Range::random(); opponents + 1];
        ranges[0] = hole.into();
        let options = Options {
            standard_error: 0.002,
            ..Options::default()
        };
        let spot = Spot::new(&ranges, board, &[])?;
        let share = spot
            .equity_within(AT_ONCE, &options, &Progress::default())?
            .players[0];

        let name = hand_name(hole, board);
        let (held, board) = (
            CardSet::from_iter(hole),
            board.iter().copied().collect::<CardSet>(),
        );
        Ok(HandOdds {
            name,
            share,
            outs: outs(held, board),
            by_river: by_river(held, board),
        })
    }
}

/// A hand as it stands: "Ace-king suited", or "Pair of nines, ace kicker".
pub fn hand_name(hole: [Card; 2], board: &[Card]) -> String {
    match board.len() {
        ..3 => hole_name(hole),
        _ => evaluate(board.iter().copied().chain(hole).collect()).to_string(),
    }
}

fn hole_name([a, b]: [Card; 2]) -> String {
    let (high, low) = (a.max(b).rank(), a.min(b).rank());
    if high == low {
        return format!("Pocket {}", plural(high));
    }
    let (initial, rest) = high.name().split_at(1);
    let kind = if a.suit() == b.suit() {
        "suited"
    } else {
        "offsuit"
    };
    format!("{}{rest}-{} {kind}", initial.to_uppercase(), low.name())
}

fn outs(hole: CardSet, board: CardSet) -> Vec<(Category, CardSet)> {
    if !(3..=4).contains(&board.len()) {
        return Vec::new();
    }
    let now = evaluate(hole | board).category();
    let mut outs = Category::ALL.map(|category| (category, CardSet::default()));
    for card in (!(hole | board)).iter() {
        let (mine, everyone) = (
            evaluate(hole | board | card.into()),
            evaluate(board | card.into()),
        );
        let pairs_mine = hole.iter().any(|held| held.rank() == card.rank());
        let own_gain = match mine.category() {
            Category::Pair | Category::TwoPair => {
                pairs_mine && mine.category() > everyone.category()
            }
            Category::Straight | Category::Flush | Category::StraightFlush => mine > everyone,
            category => category > everyone.category(),
        };
        if mine.category() > now && own_gain {
            outs[mine.category() as usize].1.insert(card);
        }
    }
    outs.into_iter()
        .rev()
        .filter(|(_, cards)| !cards.is_empty())
        .collect()
}

fn by_river(hole: CardSet, board: CardSet) -> [f64; 9] {
    let runouts = Runouts::new([hole], board, CardSet::default());
    let category = |[strength]: &[u16; 1]| usize::from(strength >> 12);
    let mut counts = [0; 9];
    runouts.ignoring_flushes(|strength, ways| counts[category(strength)] += ways);
    for suit in 0..4 {
        runouts.flushes(suit, |plain, real, ways| {
            counts[category(plain)] -= ways;
            counts[category(real)] += ways;
        });
    }
    let all: u32 = counts.iter().sum();
    counts.map(|count| f64::from(count) / f64::from(all))
}
