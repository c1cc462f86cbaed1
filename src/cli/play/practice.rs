//! `pokar practice`.

use std::process::ExitCode;

use pokar_seat::Plan;
use pokar_seat::practice::{OPPONENTS, Setup, Style, USUAL_NAME, USUAL_OPPONENTS, USUAL_STYLE};
use pokar_table::{Blinds, Chips, Name, Settings};

use super::Face;
use crate::cli::number;

/// Play against the coach's opponents, with virtual cards. Nothing is saved
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar practice --opponents 5 --style coach")]
pub(in crate::cli) struct Practice {
    /// How many opponents, from 1 to 8
    #[arg(long, value_name = "N", default_value_t = USUAL_OPPONENTS, value_parser = number::within::<usize>(*OPPONENTS.start() as u64..=*OPPONENTS.end() as u64))]
    opponents: usize,
    /// How they play: coach, threshold, caller, maniac, mixed, or a profile's file
    #[arg(long, value_name = "STYLE|FILE", default_value = USUAL_STYLE)]
    style: String,
    /// Deal the same cards on every run [default: new cards]
    #[arg(long, value_name = "S", value_parser = number::whole::<u64>)]
    seed: Option<u64>,
    /// Your name
    #[arg(long, default_value = USUAL_NAME, allow_hyphen_values = true)]
    name: Name,
    /// The chips with which each player sits down, and rebuys
    #[arg(long, value_name = "CHIPS", default_value_t = Settings::default().stack, value_parser = number::whole::<Chips>)]
    stack: Chips,
    /// The small and the big blind, and any ante, as in 1/2/1
    #[arg(long, value_name = "SMALL/BIG", default_value_t = Settings::default().blinds)]
    blinds: Blinds,
    /// Show your odds during a hand
    #[arg(long)]
    odds: bool,
    #[command(flatten)]
    face: Face,
}

impl Practice {
    fn plan(&self) -> anyhow::Result<Plan> {
        let styles = Style::open(&self.style)?;
        let mut setup = Setup::new(self.name.clone(), self.opponents, styles);
        let settings = &mut setup.settings;
        (settings.stack, settings.blinds) = (self.stack, self.blinds);
        settings.live_odds = self.odds;
        settings.check()?;
        setup.seed = self.seed.unwrap_or(setup.seed);
        Ok(Plan::Practice(setup))
    }
}

pub(in crate::cli) fn practice(args: Practice) -> anyhow::Result<ExitCode> {
    let plan = args.plan();
    args.face.open(plan, super::Web::default())
}
