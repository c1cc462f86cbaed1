//! Prints the order of starting hands that percentages such as `15%` follow.

use pokar_cards::{EquityError, Method, Options, Progress, Range, Spot, StartingHand};

fn main() -> Result<(), EquityError> {
    let options = Options {
        method: Method::MonteCarlo,
        standard_error: 0.00015,
        ..Options::default()
    };
    let mut hands = Vec::new();
    for hand in StartingHand::all() {
        let mut ranges = vec![Range::random(); 4];
        ranges[0] = hand.combos().next().map(Range::from).unwrap_or_default();
        let result = Spot::new(&ranges, &[], &[])?.equity(&options, &Progress::default())?;
        hands.push((result.players[0].equity, hand.to_string()));
    }
    hands.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!(
        "{}",
        hands
            .into_iter()
            .map(|(_, name)| name)
            .collect::<Vec<_>>()
            .join(" ")
    );
    Ok(())
}
