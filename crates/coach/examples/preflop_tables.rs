//! Solves the game, and writes the tables of the `preflop` module. Its seeds are fixed, so it
//! writes the same bytes each time. `docs/reference/ranges.md` gives the command.

use std::error::Error;
use std::path::PathBuf;

const BOARDS: u64 = 500_000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let folder = PathBuf::from(args.next().ok_or("name the folder to write in")?);
    let boards = args.next().map_or(Ok(BOARDS), |boards| boards.parse())?;
    std::fs::write(folder.join("crowds.bin"), pokar_coach::measure_crowds())?;
    let flops = pokar_coach::solve_flops(boards, |done| eprint!("\r{:.0}%", 100.0 * done));
    eprintln!();
    std::fs::write(folder.join("flops.bin"), &flops)?;
    std::fs::write(folder.join("ranges.bin"), pokar_coach::solve_ranges(&flops))?;
    Ok(())
}
