//! Statistics from a night, for the command line and the screens alike.

use pokar_coach::stats::{Played, PlayerStats, Rate, Statistics};
use pokar_table::Night;

/// Counts a night's finished hands.
pub fn add_night(statistics: &mut Statistics, night: &Night) {
    for finished in night.finished_hands() {
        let mut played = Played::new(finished.hand, &finished.names);
        played.stacks = Some(finished.stacks.to_vec());
        played.dealt_ms = Some(finished.dealt_ms);
        statistics.add(&played);
    }
}

/// What the figures mean.
pub const KEY: [&str; 5] = [
    "n is the number of hands or chances that a figure rests on. Over a few hundred hands, bb/100 is mostly luck.",
    "VPIP is a call or a raise before the flop, and PFR a raise. A 3-bet raises the first raise.",
    "Aggression is bets and raises for each call, after the flop.",
    "Showdowns are of the flops seen.",
    "bb/100 is big blinds won in 100 hands.",
];

/// A figure's title, and how to write it with its sample size.
pub type Column = (&'static str, fn(&PlayerStats) -> (String, u64));

/// The figures of how a player plays.
pub const PLAY: [Column; 4] = [
    ("VPIP", |p| percent(p.vpip)),
    ("PFR", |p| percent(p.pfr)),
    ("3-bet", |p| percent(p.three_bet)),
    ("Aggression", |p| match p.aggression() {
        None if p.bets > 0 => ("∞".into(), p.bets),
        factor => (figure(factor, |f| format!("{f:.1}")), p.bets + p.calls),
    }),
];

/// The figures of how it goes for them.
pub const RESULTS: [Column; 4] = [
    ("Showdowns", |p| percent(p.showdowns)),
    ("Won there", |p| percent(p.showdowns_won)),
    ("bb/100", |p| {
        let rate = figure(p.bb_per_100(), |rate| format!("{rate:+.1}"));
        (rate, p.finished_hands)
    }),
    ("Hands an hour", |p| {
        let pace = figure(p.hands_per_hour(), |pace| format!("{pace:.0}"));
        (pace, p.timed_hands)
    }),
];

fn figure(value: Option<f64>, write: fn(f64) -> String) -> String {
    value.map_or_else(|| "-".into(), write)
}

fn percent(rate: Rate) -> (String, u64) {
    let share = figure(rate.share(), |share| format!("{:.0}%", 100.0 * share));
    (share, rate.chances)
}
