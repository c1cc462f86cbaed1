//! Monte Carlo equity.
//!
//! Work comes in batches, each with a seed of its own, so the result does not depend on the number
//! of threads. Showdowns within a batch share hands; batches share nothing, so the standard error
//! is taken from the spread between them.

use fastrand::Rng;

use super::dealer::{Dealer, holding};
use super::totals::{Tally, Totals, for_players, winners};
use super::{Equity, EquityError, MAX_PLAYERS, Options, Progress, Spot};
use crate::{Card, CardSet, Holding};

/// About how many showdowns make a batch.
pub(super) const BATCH: usize = 512;
/// The most that one deal is played out, as a multiple of the usual.
const MAX_EFFORT: f64 = 8.0;
/// The fewest batches from which a standard error is trusted.
const MIN_BATCHES: usize = 64;
/// The most batches between two looks at the error.
const MAX_ROUND: usize = 4096;
/// A run ends here, at about two billion showdowns, whatever its error.
const MAX_BATCHES: usize = 1 << 22;

pub(super) fn run(
    spot: &Spot,
    options: &Options,
    progress: &Progress,
) -> Result<Equity, EquityError> {
    let dealer = Dealer::new(spot);
    in_batches(&spot.players, options, progress, |rng| {
        let (tally, showdowns) = for_players!(spot.players.len(), batch(spot, &dealer, rng));
        (tally.totals(spot.players.len()), showdowns)
    })
}

/// Samples until the error is met. `hands` is what each player may hold, and `batch` gives the
/// totals and the number of some showdowns.
pub(super) fn in_batches(
    hands: &[impl PartialEq],
    options: &Options,
    progress: &Progress,
    batch: impl Fn(&mut Rng) -> (Totals, u64) + Sync,
) -> Result<Equity, EquityError> {
    let players = hands.len();
    let first_alike = |player| (0..player).find(|&p| hands[p] == hands[player]);
    let twins: Vec<usize> = (0..players).map(|p| first_alike(p).unwrap_or(p)).collect();
    let first_seed = Rng::with_seed(options.seed).u64(..);

    let mut sums = Sums::default();
    let (mut done, mut wanted) = (0, MIN_BATCHES);
    while done < wanted && !progress.is_stopped() {
        let round = (wanted - done).min(MAX_ROUND);
        let span = match done {
            0 => 0.0..0.0,
            _ => done as f64 / wanted as f64..(done + round) as f64 / wanted as f64,
        };
        let batches = progress.run_tasks(options.threads, round, span, |index| {
            let mut rng = Rng::with_seed(first_seed.wrapping_add((done + index) as u64)).fork();
            let (totals, showdowns) = batch(&mut rng);
            (pool_twins(totals, &twins), showdowns)
        });
        batches
            .into_iter()
            .for_each(|(totals, showdowns)| sums.add(totals, showdowns));
        done += round;

        if sums.batches == 0 && done >= 16 * MAX_ROUND {
            return Err(EquityError::NoDealFound);
        }
        let worst = (0..players)
            .map(|player| sums.standard_error(player))
            .fold(0.0, f64::max);
        if sums.batches < MIN_BATCHES {
            wanted = (2 * done).min(MAX_BATCHES);
        } else if worst > options.standard_error {
            let needed = done as f64 * (worst / options.standard_error).powi(2);
            wanted = (needed as usize).saturating_add(8).min(MAX_BATCHES);
        } else {
            break;
        }
    }
    if sums.batches < MIN_BATCHES {
        return Err(if progress.is_stopped() {
            EquityError::Stopped
        } else {
            EquityError::NoDealFound
        });
    }
    if !progress.is_stopped() {
        progress.set(1.0);
    }
    let mut shares = sums.totals.shares(players);
    for (player, share) in shares.iter_mut().enumerate() {
        share.standard_error = sums.standard_error(player);
    }
    Ok(Equity {
        players: shares,
        exact: false,
        samples: sums.showdowns,
    })
}

/// Players with the same range have the same chances, so each gets the mean of their results.
fn pool_twins(mut totals: Totals, twins: &[usize]) -> Totals {
    let (mut sums, mut counts) = ([[0.0; 5]; MAX_PLAYERS], [0.0; MAX_PLAYERS]);
    for (&first, parts) in twins.iter().zip(totals.players) {
        sums[first] = std::array::from_fn(|i| sums[first][i] + parts[i]);
        counts[first] += 1.0;
    }
    for (&first, parts) in twins.iter().zip(&mut totals.players) {
        *parts = sums[first].map(|sum| sum / counts[first]);
    }
    totals
}

/// Moves a random card of `deck[place..]` to `place`.
#[inline]
pub(super) fn draw(deck: &mut [Card], place: usize, rng: &mut Rng) -> Card {
    // Scaling 64 random bits is uneven by one part in 10^17, and needs no retry.
    let offset = (u128::from(rng.u64(..)) * (deck.len() - place) as u128) >> 64;
    deck.swap(place, place + offset as usize);
    deck[place]
}

fn batch<const N: usize>(spot: &Spot, dealer: &Dealer, rng: &mut Rng) -> (Tally, u64) {
    let (board, to_come) = (Holding::from(spot.board), spot.to_come());
    let spare = dealer.deck.len() - 2 * (dealer.ranges() + dealer.unknown.len());
    // A deal costs more than a runout, so it is played out several times: more often where there
    // are more cards to come and more ranges to draw from. Runouts from one pass through the deck
    // share no card, which spreads them better than chance.
    let per_pass = spare
        .checked_div(to_come)
        .unwrap_or(1)
        .min(2 * to_come.max(1) - 1)
        .min(6);
    let passes = if to_come >= 4 {
        1 + dealer.ranges() / 4
    } else {
        1
    };
    let usual = (per_pass * passes) as f64;

    let (mut tally, mut showdowns) = (Tally::new(), 0);
    let mut hands = [Holding::default(); N];
    let mut deck = dealer.deck.clone();
    let bits: Vec<CardSet> = deck.iter().map(|&card| card.into()).collect();
    for _ in 0..BATCH / (per_pass * passes) {
        let Some((used, weight)) = dealer.deal(&mut hands, rng) else {
            continue;
        };
        let mut left = deck.len();
        if !used.is_empty() {
            left = 0;
            for (&card, &bit) in dealer.deck.iter().zip(&bits) {
                deck[left] = card;
                left += usize::from(!used.meets(bit));
            }
        }
        let deck = &mut deck[..left];
        for (place, &player) in dealer.unknown.iter().enumerate() {
            hands[player] = holding([draw(deck, 2 * place, rng), draw(deck, 2 * place + 1, rng)]);
        }
        let deck = &mut deck[2 * dealer.unknown.len()..];
        // A deal that counts for more is played out more often, and its weight shared out.
        let runouts = (usual * weight.min(MAX_EFFORT) + 0.5).max(1.0) as usize;
        let weight = weight / runouts as f64;
        for runout in (0..per_pass).cycle().take(runouts) {
            let places = runout * to_come..(runout + 1) * to_come;
            let full = places.fold(board, |board, place| board + draw(deck, place, rng));
            let mut strengths = [0; N];
            for (strength, hand) in strengths.iter_mut().zip(&hands) {
                *strength = (full + *hand).rank().0;
            }
            tally.add(winners(&strengths), weight);
        }
        showdowns += runouts as u64;
    }
    (tally, showdowns)
}

/// Sums over the batches that had any deal.
#[derive(Default)]
struct Sums {
    totals: Totals,
    batches: usize,
    showdowns: u64,
    weight_squared: f64,
    /// For each player: equity squared, and equity times weight.
    products: [[f64; 2]; MAX_PLAYERS],
}

impl Sums {
    fn add(&mut self, batch: Totals, showdowns: u64) {
        self.totals = self.totals.add(batch);
        self.batches += usize::from(showdowns > 0);
        self.showdowns += showdowns;
        self.weight_squared += batch.weight * batch.weight;
        for ([squared, crossed], [equity, ..]) in self.products.iter_mut().zip(batch.players) {
            *squared += equity * equity;
            *crossed += equity * batch.weight;
        }
    }

    /// Of the ratio of a player's equity to the weight, by the delta method.
    fn standard_error(&self, player: usize) -> f64 {
        let ratio = self.totals.players[player][0] / self.totals.weight;
        let [squared, crossed] = self.products[player];
        let spread = squared - 2.0 * ratio * crossed + ratio * ratio * self.weight_squared;
        let batches = self.batches as f64;
        (spread * batches / (batches - 1.0)).max(0.0).sqrt() / self.totals.weight
    }
}
