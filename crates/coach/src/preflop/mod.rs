//! The game before the flop: its spots, what a flop is worth, and the solved ranges.

mod betting;
mod crowds;
mod flops;
mod plan;
mod pots;
mod ranges;
mod solver;
mod spot;
mod streets;
mod tables;
mod tree;
mod turn;

pub(crate) use betting::Betting;
pub use crowds::measure_crowds;
pub(crate) use plan::Plan;
pub(crate) use spot::Role;
pub use tables::{solve_flops, solve_ranges};
