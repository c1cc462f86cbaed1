//! The odds shown at the table: the slowest of many random deals, on one thread.

use pokar_cards::{Card, CardSet, HandOdds, Options, Progress, Variant, VariantSpot};

use crate::{Outcome, time};

const DEALS: usize = 25;

pub fn run() -> Outcome {
    let none = CardSet::default();
    let (_, ms) = time(1, || Variant::Omaha.high(none, none));
    println!("\nThe first Omaha hand, which makes the tables, takes {ms:.1} ms");
    println!("\nOdds at the table: the worst of {DEALS} deals for each number of players");
    println!(
        "{:>6} {:>12} {:>10} {:>10}",
        "board", "one hand, ms", "std. error", "all-in, ms"
    );
    Variant::ALL.iter().copied().try_for_each(game)
}

fn game(variant: Variant) -> Outcome {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut deck: Vec<Card> = variant.deck().iter().collect();
    let most = ((deck.len() - 5) / variant.dealt()).min(10);
    for cards in [0, 3, 4, 5] {
        let (mut own, mut error, mut all_in) = (0.0f64, 0.0f64, 0.0f64);
        for players in (0..DEALS).flat_map(|_| 2..=most) {
            rng.shuffle(&mut deck);
            let holes = deck[5..].chunks(variant.dealt()).take(players);
            let (board, holes) = (&deck[..cards], Vec::from_iter(holes.map(<[Card]>::to_vec)));
            let (odds, ms) = time(1, || HandOdds::of(variant, &holes[0], board, players - 1));
            (own, error) = (own.max(ms), error.max(odds?.share.standard_error));
            let (equity, ms) = time(1, || {
                let spot = VariantSpot::new(variant, &holes, board, &[])?;
                spot.equity(&Options::default(), &Progress::default())
            });
            if !equity?.exact {
                return Err("an all-in was sampled".into());
            }
            all_in = all_in.max(ms);
        }
        println!("{cards:6} {own:12.2} {error:10.4} {all_in:10.2}  {variant}");
    }
    Ok(())
}
