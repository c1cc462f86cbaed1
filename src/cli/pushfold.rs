//! `pokar pushfold`.

use std::process::ExitCode;

use anyhow::Context;
use pokar_cards::StartingHand;
use pokar_coach::PushFold;
use serde_json::{Map, Value, json};

use super::number;
use super::report::Report;

/// The cells in a row of the chart.
const RANKS: usize = 13;

/// Solve heads-up all in or fold, and chart the hands to push and to call with
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar pushfold --stack 10")]
pub(super) struct Args {
    /// The smaller stack in big blinds, before the blinds are posted
    #[arg(long, value_name = "BIG_BLINDS", allow_negative_numbers = true, value_parser = big_blinds)]
    stack: f64,
    /// Print one JSON object, with frequencies from 0 to 1
    #[arg(long)]
    json: bool,
}

fn big_blinds(text: &str) -> anyhow::Result<f64> {
    let number = number::real(text.to_lowercase().trim_end_matches("bb").trim());
    number
        .ok()
        .context("give a number of big blinds, such as 10 or 7.5")
}

pub(super) fn run(Args { stack, json }: Args) -> anyhow::Result<ExitCode> {
    let solution = PushFold::solve(stack)?;
    let (push, call) = (|hand| solution.push(hand), |hand| solution.call(hand));
    let exploitability = solution.exploitability();
    let text = format!(
        "Heads-up, all in or fold, with a stack of {stack} bb and no ante\n\n{}\n{}\n\
         s is suited, o is offsuit, and a dot is a fold.\n\
         Best responses to both charts gain {exploitability:.6} bb a hand.\n",
        chart("The small blind pushes", push),
        chart("The big blind calls with", call),
    );
    let object = json!({
        "stack": stack, "push": by_name(push), "call": by_name(call), "exploitability": exploitability,
    });
    Report { text, json: object }.print(json)?;
    Ok(ExitCode::SUCCESS)
}

fn by_name(frequency: impl Fn(StartingHand) -> f64) -> Map<String, Value> {
    let entry = |hand: StartingHand| (hand.to_string(), frequency(hand).into());
    StartingHand::all().map(entry).collect()
}

/// A grid that names the hands that are played, so that it reads without colour.
fn chart(title: &str, frequency: impl Fn(StartingHand) -> f64) -> String {
    let (mut cells, mut mixed, mut combos) = (Vec::new(), Vec::new(), 0.0);
    for hand in StartingHand::all() {
        let frequency = frequency(hand);
        combos += frequency * hand.combos().count() as f64;
        let cell = match (100.0 * frequency).round() {
            0.0 => " .".to_owned(),
            100.0 => hand.to_string(),
            percent => {
                mixed.push(format!("{hand} {percent}%"));
                format!("{hand}*")
            }
        };
        cells.push(format!("{cell:5}"));
    }
    let mut text = format!("{title} {:.1}% of hands\n", 100.0 * combos / 1326.0);
    for row in cells.chunks(RANKS) {
        text += &format!("  {}\n", row.concat().trim_end());
    }
    if !mixed.is_empty() {
        text += &format!("  * part of the time: {}\n", mixed.join(", "));
    }
    text
}
