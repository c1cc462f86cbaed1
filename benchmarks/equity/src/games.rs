//! Checks that `aya_poker` orders the hands of each game as we do.

use std::collections::BTreeMap;
use std::fmt::Debug;

use aya_poker::base::{CARDS, Hand};
use aya_poker::{omaha_lo_rank, omaha_rank, short_deck_rank};
use pokar_cards::{Card, CardSet, Variant};

use crate::Outcome;

const HANDS: usize = 2_000_000;

/// Deals of the game, each a player's cards and a board of three to five.
fn deals(variant: Variant) -> impl Iterator<Item = [Vec<Card>; 2]> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut deck: Vec<Card> = variant.deck().iter().collect();
    (0..HANDS).map(move |round| {
        rng.shuffle(&mut deck);
        [&deck[..variant.kept()], &deck[5..8 + round % 3]].map(<[Card]>::to_vec)
    })
}

/// The two agree if each of our strengths is always the same one of theirs, and in the same order.
fn agree<Ours: Ord + Debug, Theirs: Ord + Copy>(
    name: &str,
    variant: Variant,
    ours: impl Fn(CardSet, CardSet) -> Ours,
    theirs: impl Fn(&Hand, &Hand) -> Theirs,
) -> Outcome {
    let mut strengths = BTreeMap::new();
    for deal in deals(variant) {
        let [hole, board] = deal.each_ref().map(|cards| cards.iter().copied().collect());
        let our = ours(hole, board);
        let card = |card: &Card| CARDS[usize::from(card.index())];
        let [hole, board] = deal
            .each_ref()
            .map(|cards| cards.iter().map(card).collect());
        let their = theirs(&hole, &board);
        if *strengths.entry(our).or_insert(their) != their {
            return Err(format!("{name}: aya_poker ranks {deal:?} otherwise").into());
        }
    }
    let mut pairs = strengths.iter().zip(strengths.iter().skip(1));
    if let Some((lower, higher)) = pairs.find(|(lower, higher)| lower.1 >= higher.1) {
        let (lower, higher) = (lower.0, higher.0);
        return Err(format!("{name}: aya_poker does not put {lower:?} below {higher:?}").into());
    }
    println!("{:9}  {name}", strengths.len());
    Ok(())
}

pub fn run() -> Outcome {
    use Variant::{Omaha, Omaha5, OmahaHiLo, ShortDeck};
    println!("\nStrengths met in {HANDS} deals of each game, all of which aya_poker agrees with");
    for game in [Omaha, Omaha5] {
        agree(game.key(), game, |h, b| game.high(h, b), omaha_rank)?;
    }
    let low = |hole: &Hand, board: &Hand| omaha_lo_rank(hole, board).to_lo_8_rank();
    agree("the low", OmahaHiLo, |h, b| OmahaHiLo.low(h, b), low)?;
    let short = |hole: &Hand, board: &Hand| short_deck_rank(&hole.iter().chain(board).collect());
    agree(
        ShortDeck.key(),
        ShortDeck,
        |h, b| ShortDeck.high(h, b),
        short,
    )
}
