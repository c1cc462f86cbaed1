//! Working out a hand's chances, on one board or two.

use pokar_cards::{
    Card, CardSet, Category, EquityError, HandOdds, Method, Options, Progress, Share, Variant,
    VariantSpot,
};

use crate::words;

/// The standard error on each of two boards. That of their mean is about that of one board's odds.
const TWO_BOARD_ERROR: f64 = 0.003;

/// A hand against random ones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Holding {
    /// The game's cards.
    pub variant: Variant,
    /// The player's own.
    pub hole: Vec<Card>,
    /// The board so far, or two that are dealt side by side.
    pub boards: Vec<Vec<Card>>,
    /// How many others are still in the hand.
    pub opponents: usize,
}

/// What a [`Holding`] can hope for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The hand as it stands.
    pub name: String,
    /// Its chances. With two boards, each is the mean of theirs.
    pub share: Share,
    /// Its outs, on one board and the streets that have any.
    pub outs: Option<Vec<(Category, CardSet)>>,
    /// On one board, each kind of hand that it can end as, the best first, and the chance of it.
    pub by_river: Vec<(Category, f64)>,
    /// The board is whole.
    pub is_final: bool,
}

impl Holding {
    /// Its chances. This is slow work.
    pub fn odds(&self) -> Result<Odds, EquityError> {
        let (variant, hole) = (self.variant, &self.hole);
        let is_final = self.boards.iter().all(|board| board.len() == 5);
        if let [board] = &self.boards[..] {
            let odds = HandOdds::of(variant, hole, board, self.opponents)?;
            let kinds = variant.categories().into_iter().rev();
            let chances = kinds.map(|kind| (kind, odds.by_river[kind as usize]));
            return Ok(Odds {
                by_river: chances.filter(|&(_, chance)| chance > 0.0).collect(),
                outs: (3..5).contains(&board.len()).then_some(odds.outs),
                name: odds.name,
                share: odds.share,
                is_final,
            });
        }
        let mut hands = vec![Vec::new(); self.opponents + 1];
        hands[0].clone_from(hole);
        let options = Options {
            method: Method::MonteCarlo,
            standard_error: TWO_BOARD_ERROR,
            ..Options::default()
        };
        let known = self.boards.concat();
        let shares = mean_shares(
            variant,
            &hands,
            &self.boards,
            &known,
            &options,
            &Progress::default(),
        )?;
        let names = self
            .boards
            .iter()
            .map(|board| variant.hand_name(hole, board));
        Ok(Odds {
            name: names.collect::<Vec<_>>().join(" / "),
            share: shares[0],
            outs: None,
            by_river: Vec::new(),
            is_final,
        })
    }
}

impl Odds {
    /// How many outs there are, on the streets that have any.
    pub fn outs_heading(&self) -> Option<String> {
        let outs = self.outs.as_ref()?.iter();
        Some(match outs.map(|(_, cards)| cards.len() as u64).sum() {
            0 => "No outs".to_owned(),
            count => words::count(count, "out"),
        })
    }

    /// The kinds of hand that can still come.
    pub fn to_come(&self) -> &[(Category, f64)] {
        if self.is_final { &[] } else { &self.by_river }
    }
}

/// Each hand's chances, as their mean over `boards`. The other `known` cards are out of the deck.
pub(super) fn mean_shares(
    variant: Variant,
    hands: &[Vec<Card>],
    boards: &[Vec<Card>],
    known: &[Card],
    options: &Options,
    progress: &Progress,
) -> Result<Vec<Share>, EquityError> {
    let mut means = vec![Share::default(); hands.len()];
    for board in boards {
        let dead: CardSet = known
            .iter()
            .copied()
            .filter(|card| !board.contains(card))
            .collect();
        let spot = VariantSpot::new(variant, hands, board, &Vec::from_iter(dead.iter()))?;
        for (mean, share) in means
            .iter_mut()
            .zip(spot.equity(options, progress)?.players)
        {
            mean.equity += share.equity / boards.len() as f64;
            mean.win += share.win / boards.len() as f64;
            mean.tie += share.tie / boards.len() as f64;
        }
    }
    Ok(means)
}
