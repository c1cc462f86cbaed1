//! The game before the flop: its spots, what a flop is worth, and the solved ranges.

mod betting;
mod flops;
mod pots;
mod ranges;
mod solver;
mod spot;
mod streets;
mod tables;
mod tree;

pub(crate) use betting::{Betting, Plan};
pub(crate) use spot::Role;
pub use tables::{solve_flops, solve_ranges};
