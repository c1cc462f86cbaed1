//! One question, read for both calculators before the clock starts.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use pokar_cards::{Card, Equity, Options, Progress, Range, Spot, parse_cards};
use pokers::{HandRange, SimulationResults};

use crate::Outcome;

pub struct Question {
    ranges: Vec<Range>,
    board: Vec<Card>,
    dead: Vec<Card>,
    their_ranges: Vec<HandRange>,
    their_board: u64,
    their_dead: u64,
}

impl Question {
    /// `ranges` has one word for each player.
    pub fn new(ranges: &str, board: &str, dead: &str) -> Outcome<Question> {
        let ranges: Vec<Range> = ranges
            .split(' ')
            .map(str::parse)
            .collect::<Result<_, _>>()?;
        // pokers reads less of the notation, so it gets the hands one by one.
        // It multiplies the players' weights in 64 bits, which its usual 100 each would overflow.
        let full = if ranges.len() <= 4 { 100.0 } else { 6.0 };
        let hand = |([a, b], weight): ([Card; 2], f64)| format!("{a}{b}@{:.0}", weight * full);
        let listed = |range: &Range| range.hands().map(hand).collect::<Vec<_>>().join(",");
        Ok(Question {
            their_ranges: HandRange::from_strings(ranges.iter().map(listed).collect()),
            their_board: pokers::get_card_mask(board),
            their_dead: pokers::get_card_mask(dead),
            ranges,
            board: parse_cards(board)?,
            dead: parse_cards(dead)?,
        })
    }

    pub fn ours(&self, options: &Options) -> Outcome<Equity> {
        let spot = Spot::new(&self.ranges, &self.board, &self.dead)?;
        Ok(spot.equity(options, &Progress::default())?)
    }

    /// Exact, or sampled for this many batches of 4,096 showdowns.
    pub fn pokers(&self, threads: usize, batches: Option<usize>) -> Outcome<SimulationResults> {
        let (ranges, board, dead) = (&self.their_ranges, self.their_board, self.their_dead);
        let (threads, stop) = (u8::try_from(threads)?, Arc::new(AtomicBool::new(false)));
        let done = AtomicUsize::new(0);
        let count = |_| {
            if Some(done.fetch_add(1, Relaxed)) >= batches {
                stop.store(true, Relaxed);
            }
        };
        let result = match batches {
            None => pokers::exact_equity(ranges, board, dead, threads, stop.clone(), drop),
            Some(_) => {
                pokers::approx_equity(ranges, board, dead, threads, 0.0, stop.clone(), count)
            }
        };
        Ok(result.map_err(|error| format!("pokers: {error:?}"))?)
    }
}
