//! Works out the stored gains and ranges, for `examples/preflop_tables.rs`.

use std::sync::Mutex;

use pokar_plumbing::{cores, share_out};

use super::flops::Gains;
use super::pots::{POTS, Pot};
use super::ranges::Game;
use super::solver::{Solver, solve};
use super::streets::{LANES, Streets};
use crate::dice::mix;

const ROUNDS: u64 = 400;

/// The contents of `flops.bin`, from about so many boards. `tell` hears the share that is done.
///
/// What a flop is worth depends on the ranges that see it, and they depend on what it is worth.
/// So the betting before the flop and the betting after it take turns to learn.
#[doc(hidden)]
pub fn solve_flops(boards: u64, tell: impl Fn(f64)) -> Vec<u8> {
    let mut solvers: Vec<Solver> = Vec::new();
    for game in POTS.iter().map(|pot| pot.game) {
        if solvers.iter().all(|solver| solver.game != game) {
            solvers.push(Solver::new(game));
        }
    }
    let (groups, _) = POTS.as_chunks::<LANES>();
    let begin = |pots: &[Pot; LANES]| Mutex::new(Streets::new(pots.each_ref().map(Pot::behind)));
    let (streets, mut gains) = (Vec::from_iter(groups.iter().map(begin)), Gains::none());
    for round in 1..=ROUNDS {
        for solver in &mut solvers {
            solver.learn(&gains);
        }
        let arrival = |pot: &Pot| {
            let solver = solvers.iter().find(|solver| solver.game == pot.game);
            pot.arrival(solver.expect("every pot's game has a solver"))
        };
        let learn = |group: u64| {
            let group = group as usize;
            let seeds = (0..boards.div_ceil(ROUNDS)).map(|board| mix(round, board));
            let mut streets = streets[group].lock().expect("no job panics");
            streets.learn(&groups[group].each_ref().map(arrival), seeds);
            streets.gains()
        };
        gains = Gains(share_out(groups.len() as u64, groups.len(), |_| true, learn).concat());
        tell(round as f64 / ROUNDS as f64);
    }
    gains.to_bytes()
}

/// The contents of `ranges.bin`, from those of `flops.bin`.
#[doc(hidden)]
pub fn solve_ranges(flops: &[u8]) -> Vec<u8> {
    let (gains, games) = (Gains::from_bytes(flops), Game::all());
    let solve = |game: u64| solve(games[game as usize], &gains);
    let solved = share_out(games.len() as u64, cores(), |_| true, solve);
    miniz_oxide::deflate::compress_to_vec(&solved.concat(), 9)
}
