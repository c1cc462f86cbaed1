//! The screens, tapped as a player would, over a real session and with no GPU.

mod audit;
mod driver;
mod hands;
mod hints;
mod layout;
mod linked;
mod monkey;
mod night;
mod practice;
mod scan;
mod start;
mod statistics;
