//! Equity in any game, for hands whose cards are each known or random.
//!
//! A question that is one of hold'em goes to [`Spot`]. Any other is counted by [`count`], or sampled
//! by [`sample`].

mod boards;
mod count;
mod sample;

pub(crate) use boards::each_board;

use super::spot::{check_sizes, distinct};
use super::{Equity, EquityError, Options, Place, Progress, QUICK, Spot, count_or_sample};
use crate::ranking::{Ranking, with_ranking};
use crate::{Card, CardSet, Range, Variant};

/// Known or random hands for 2 to 10 players of any game, with a board and dead cards.
///
/// ```
/// # use pokar_cards::{Options, Progress, Variant, VariantSpot, parse_cards};
/// let hands = [parse_cards("AhKhQdJd")?, parse_cards("9s9c8s7c")?];
/// let spot = VariantSpot::new(Variant::Omaha, &hands, &parse_cards("9h 2h 2c")?, &[])?;
/// let nines = spot.equity(&Options::default(), &Progress::default())?.players[1];
/// assert!(nines.equity > 0.98);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct VariantSpot(Question);

#[derive(Clone, Debug, PartialEq)]
enum Question {
    Holdem(Spot),
    Other(Deal),
}

/// The cards that are known, and those from which the rest are dealt.
#[derive(Clone, Debug, PartialEq)]
struct Deal {
    variant: Variant,
    hands: Vec<Hand>,
    board: CardSet,
    deck: CardSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Hand {
    known: CardSet,
    /// How many more cards it is dealt.
    missing: usize,
}

impl VariantSpot {
    /// Checks that the cards can be dealt, and otherwise says which are at fault.
    ///
    /// Each hand lists its known cards, and the rest of it is random. In pineapple, a hand of two
    /// is the two that were kept. Any other is dealt three and [keeps](Variant::keeps) the best two.
    pub fn new(
        variant: Variant,
        hands: &[Vec<Card>],
        board: &[Card],
        dead: &[Card],
    ) -> Result<VariantSpot, EquityError> {
        check_sizes(hands.len(), board)?;
        let most = (variant.deck().len() - 5) / variant.dealt();
        if hands.len() > most {
            return Err(EquityError::TooManyPlayers(variant, most));
        }
        if let Some(player) = hands.iter().position(|hand| hand.len() > variant.dealt()) {
            return Err(EquityError::HandSize(variant, player, hands[player].len()));
        }
        let held = hands
            .iter()
            .enumerate()
            .flat_map(|(player, hand)| hand.iter().map(move |&card| (card, Place::Player(player))));
        let named = distinct(held, board, dead)?;
        if let Some(card) = (named - variant.deck()).iter().next() {
            return Err(EquityError::NotInDeck(card, variant));
        }

        let hand = |cards: &Vec<Card>| Hand {
            known: variant.keep(cards.iter().copied().collect()),
            missing: match cards.len() == variant.kept() {
                true => 0,
                false => variant.dealt() - cards.len(),
            },
        };
        let deal = Deal {
            variant,
            hands: hands.iter().map(hand).collect(),
            board: board.iter().copied().collect(),
            deck: variant.deck() - named,
        };
        let needed = deal.missing() + deal.to_come();
        if needed > deal.deck.len() {
            return Err(EquityError::DeckTooSmall(needed - deal.deck.len()));
        }
        match (variant, deal.missing()) {
            (Variant::Holdem, _) | (Variant::Pineapple, 0) => deal.as_holdem().map(Self::from),
            _ => Ok(VariantSpot(Question::Other(deal))),
        }
    }

    /// Works out each player's chances at a showdown, as [`Spot::equity`] does.
    pub fn equity(&self, options: &Options, progress: &Progress) -> Result<Equity, EquityError> {
        self.equity_within(QUICK, options, progress)
    }

    /// As [`VariantSpot::equity`], with `quick` in place of [`QUICK`].
    pub(crate) fn equity_within(
        &self,
        quick: f64,
        options: &Options,
        progress: &Progress,
    ) -> Result<Equity, EquityError> {
        match &self.0 {
            Question::Holdem(spot) => spot.equity_within(quick, options, progress),
            Question::Other(deal) => with_ranking!(deal.variant, |game| {
                let count = || count::run(game, deal, options.threads, progress);
                let plan = || (count::cost(deal), count);
                let sample = || sample::run(game, deal, options, progress);
                count_or_sample(deal.hands.len(), quick, options, progress, plan, sample)
            }),
        }
    }
}

/// The same question, which is how ranges get in.
impl From<Spot> for VariantSpot {
    fn from(spot: Spot) -> VariantSpot {
        VariantSpot(Question::Holdem(spot))
    }
}

impl Deal {
    /// How many board cards are still to come.
    fn to_come(&self) -> usize {
        5 - self.board.len()
    }

    /// How many of the players' cards are random.
    fn missing(&self) -> usize {
        self.hands.iter().map(|hand| hand.missing).sum()
    }

    /// The hand that a player who was dealt these cards plays.
    #[inline]
    fn held<R: Ranking>(&self, game: R, dealt: CardSet) -> (CardSet, R::Hole) {
        game.held(self.variant.keep(dealt))
    }

    fn as_holdem(&self) -> Result<Spot, EquityError> {
        let range = |hand: &Hand| match Vec::from_iter(hand.known.iter())[..] {
            [a, b] => [a, b].into(),
            [card] => Range::holding(card),
            _ => Range::random(),
        };
        let ranges: Vec<Range> = self.hands.iter().map(range).collect();
        let known = self.hands.iter().map(|hand| hand.known);
        let dead = known.fold(!self.deck - self.board, |dead, known| dead - known);
        let [board, dead] = [self.board, dead].map(|cards| Vec::from_iter(cards.iter()));
        Spot::new(&ranges, &board, &dead)
    }
}
