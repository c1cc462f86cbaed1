//! The screens, tapped as a player would, over a real session and with no GPU.

mod audit;
mod demo;
mod driver;
mod feel;
mod games;
mod hands;
mod hints;
mod hosting;
mod layout;
mod linked;
mod look;
mod monkey;
mod night;
mod picture;
mod practice;
mod scan;
mod season;
mod start;
mod statistics;
mod tournament;
mod watch;
