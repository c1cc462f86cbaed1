//! Prints the order of starting hands that percentages such as `15%` follow, and then the grid of
//! places by which pineapple keeps two cards of three.

use pokar_cards::{EquityError, Options, Progress, Range, Spot, StartingHand};

/// The hands by their equity against this many random hands, best first.
fn best_first(opponents: usize) -> Result<Vec<StartingHand>, EquityError> {
    let options = Options {
        standard_error: 0.00015,
        ..Options::default()
    };
    let mut hands = Vec::new();
    for hand in StartingHand::all() {
        let mut ranges = vec![Range::random(); opponents + 1];
        ranges[0] = hand.combos().next().map(Range::from).unwrap_or_default();
        let result = Spot::new(&ranges, &[], &[])?.equity(&options, &Progress::default())?;
        hands.push((result.players[0].equity, hand));
    }
    hands.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(hands.into_iter().map(|(_, hand)| hand).collect())
}

fn main() -> Result<(), EquityError> {
    let names: Vec<String> = best_first(3)?.iter().map(ToString::to_string).collect();
    println!("{}", names.join(" "));

    let heads_up = best_first(1)?;
    let place = |hand| heads_up.iter().take_while(|&&other| other != hand).count();
    let places: Vec<usize> = StartingHand::all().map(place).collect();
    for row in places.chunks(13) {
        println!("{row:3?},");
    }
    Ok(())
}
