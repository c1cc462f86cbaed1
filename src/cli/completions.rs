//! `pokar completions`.

use std::io::{self, Write};
use std::process::ExitCode;

use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples, each for the shell's start-up file:
  source <(pokar completions bash)
  pokar completions fish | source";

/// Print the script with which a shell completes pokar's commands and options
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: &Args, mut command: clap::Command) -> anyhow::Result<ExitCode> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "pokar", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
