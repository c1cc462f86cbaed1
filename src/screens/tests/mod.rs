//! The screens, tapped as a player would, over a real session and with no GPU.

mod audit;
mod driver;
mod hands;
mod layout;
mod linked;
mod monkey;
mod night;
mod scan;
mod start;
