//! `hint`, `review` and `opponents` at a terminal seat.

use anyhow::{Context, anyhow};
use pokar_coach::Slip;
use pokar_seat::coaching::{self, Lack, Memory, Review};
use pokar_seat::practice::Practice;
use pokar_table::{Command, Move, Name, Night, PlayerId, Role, View};
use serde_json::json;

use super::parse::line;
use crate::cli::columns::columns;
use crate::cli::report::Report;

pub(super) fn hint(night: &Night, view: &View, memory: &mut Memory) -> anyhow::Result<Report> {
    let hint = coaching::hint(night, view, memory).map_err(|lack| match lack {
        Lack::Cards => anyhow!("{lack}: note them, as in: hole AhKd"),
        Lack::Board => anyhow!("{lack}: enter it, as in: board 2c7dTh"),
        _ => refusal(&lack, view),
    })?;
    let action = line(&Command::Act(hint.action), view);
    Ok(Report {
        text: format!("Hint: {}. {}\n", hint.title, hint.reason),
        json: json!({"type": "hint", "action": action, "reason": hint.reason}),
    })
}

pub(super) fn review(
    night: &Night,
    view: &View,
    player: PlayerId,
    memory: &mut Memory,
) -> anyhow::Result<Report> {
    let seat = view.seat(player).context("there is no such player")?;
    let review = Review::of(night, view, seat, memory).map_err(|lack| match lack {
        Lack::Cards | Lack::Board => anyhow!("{lack}: they must be entered during the hand"),
        _ => refusal(&lack, view),
    })?;
    let slips = review.slips();
    let mut text = format!("Review of hand {}: ", view.hand);
    text += &format!("{}.\n", coaching::verdict(&slips).to_lowercase());
    text.extend(slips.iter().map(|slip| format!("  {}\n", slip.text)));
    let typed = |action| line(&Command::Act(Move::from(action)), view);
    let object = |slip: &Slip| {
        json!({
            "street": slip.street.to_string(), "played": typed(slip.played),
            "better": typed(slip.better), "cost": slip.cost, "text": slip.text,
        })
    };
    let slips: Vec<_> = slips.iter().map(object).collect();
    let json = json!({"type": "review", "hand": view.hand, "name": seat.name, "slips": slips});
    Ok(Report { text, json })
}

pub(super) fn opponents(practice: &Practice) -> Report {
    let row = |(name, style): (&Name, &str)| vec![name.to_string(), style.to_owned()];
    let object = |(name, style)| json!({"name": name, "style": style});
    let objects: Vec<_> = practice.styles().map(object).collect();
    Report {
        text: columns("<<", &practice.styles().map(row).collect::<Vec<_>>()),
        json: json!({"type": "opponents", "opponents": objects}),
    }
}

fn refusal(lack: &Lack, view: &View) -> anyhow::Error {
    match lack {
        Lack::Permission => anyhow!("{lack}: {}", remedy(view, "hints on")),
        _ => anyhow!("{lack}"),
    }
}

/// Says who can type the line that switches an aid on.
pub(super) fn remedy(view: &View, line: &str) -> String {
    match view.role {
        Role::Practice => format!("type {line}"),
        _ => format!("the host can type {line}"),
    }
}
