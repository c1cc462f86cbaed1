//! The odds shown at the table: the slowest of many random deals, on one thread.

use pokar_cards::{Card, HandOdds, Options, Progress, Range, Spot};

use crate::{Outcome, time};

const DEALS: usize = 25;

pub fn run() -> Outcome {
    println!("\nOdds at the table: the worst of {DEALS} deals for each of 2 to 9 players");
    println!(
        "{:>6} {:>12} {:>10} {:>10}",
        "board", "one hand, ms", "std. error", "all-in, ms"
    );
    let mut rng = fastrand::Rng::with_seed(1);
    let mut deck: Vec<Card> = Card::all().collect();
    for cards in [0, 3, 4, 5] {
        let (mut own, mut error, mut all_in) = (0.0f64, 0.0f64, 0.0f64);
        for players in (2..=9).cycle().take(8 * DEALS) {
            rng.shuffle(&mut deck);
            let (board, holes) = (&deck[..cards], &deck[5..].as_chunks::<2>().0[..players]);
            let (odds, ms) = time(1, || HandOdds::new(holes[0], board, players - 1));
            (own, error) = (own.max(ms), error.max(odds?.share.standard_error));
            let (equity, ms) = time(1, || {
                let ranges: Vec<Range> = holes.iter().map(|&hole| hole.into()).collect();
                Spot::new(&ranges, board, &[])?.equity(&Options::default(), &Progress::default())
            });
            if !equity?.exact {
                return Err("an all-in was sampled".into());
            }
            all_in = all_in.max(ms);
        }
        println!("{cards:6} {own:12.2} {error:10.4} {all_in:10.2}");
    }
    Ok(())
}
