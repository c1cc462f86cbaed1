//! Statistics from a night, for the command line and the screens alike.

use pokar_coach::stats::{Played, Statistics};
use pokar_table::Night;

/// Counts a night's finished hands.
pub(crate) fn add_night(statistics: &mut Statistics, night: &Night) {
    for finished in night.finished_hands() {
        let mut played = Played::new(finished.hand, &finished.names);
        played.stacks = Some(finished.stacks.to_vec());
        played.dealt_ms = Some(finished.dealt_ms);
        statistics.add(&played);
    }
}
