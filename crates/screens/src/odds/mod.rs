//! Entering cards, and the odds that follow from them. The sums run on threads of their own.

mod all_in;
mod calculator;
mod cards;
mod editor;
mod estimate;
mod grid;
mod job;
mod panel;
mod picker;
#[cfg(test)]
mod tests;

pub(crate) use all_in::AllInOdds;
pub(crate) use calculator::Calculator;
pub(crate) use cards::card_row;
pub(crate) use job::Job;
#[cfg(test)]
pub(crate) use job::finish_jobs;
pub(crate) use panel::{OddsPanel, Situation};
pub(crate) use picker::CardPicker;

/// Writes a chance from 0 to 1 with this many decimals. Only a certainty reads as 0% or 100%.
fn percent(chance: f64, decimals: usize) -> String {
    const ROUNDING_ERROR: f64 = 1e-10;
    let (points, step) = (chance * 100.0, 0.1f64.powi(decimals as i32));
    match points {
        _ if points < ROUNDING_ERROR => "0%".into(),
        _ if points > 100.0 - ROUNDING_ERROR => "100%".into(),
        _ if points < step => format!("<{step:.decimals$}%"),
        _ if points > 100.0 - step => format!(">{:.decimals$}%", 100.0 - step),
        _ => format!("{points:.decimals$}%"),
    }
}
