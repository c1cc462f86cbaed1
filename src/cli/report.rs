//! A night's ledger and history, for a person and as JSON.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use pokar_plumbing::{Readers, create_file, replace_file};
use pokar_seat::games::hand_title;
use pokar_seat::settling;
use pokar_table::{Night, Payment, Settlement, Wording};
use serde_json::{Value, json};

use super::columns::columns;
use super::console::Out;

/// One answer, in both forms.
pub(super) struct Report {
    pub(super) text: String,
    pub(super) json: Value,
}

impl Report {
    /// An answer that is only words. `kind` is its JSON `type`.
    pub(super) fn words(kind: &str, message: &str) -> Self {
        Self {
            text: format!("{}\n", message.trim_end()),
            json: json!({"type": kind, "message": message}),
        }
    }

    pub(super) fn print(&self, as_json: bool) -> io::Result<()> {
        if as_json {
            write(&format!("{}\n", self.json))
        } else {
            write(&self.text)
        }
    }
}

/// Prints text at once, and reports a closed pipe where `print!` would panic.
pub(super) fn write(text: &str) -> io::Result<()> {
    Out.write_all(text.as_bytes())?;
    Out.flush()
}

pub(super) fn settlement(night: &Night) -> Report {
    let settlement = night.settlement();
    let Settlement {
        standings,
        payments,
        ..
    } = &settlement;
    let is_tournament = night.settings().tournament.is_some();
    let chips = night.settings().chip_unit();
    let heading = ["Place", "Player", "Bought", "Stack", "Prize", "Result"].map(|title| {
        let is_shown = is_tournament || !["Place", "Prize"].contains(&title);
        if is_shown {
            title.to_owned()
        } else {
            String::new()
        }
    });
    let mut rows = vec![heading.to_vec()];
    rows.extend(standings.iter().map(|standing| {
        let sign = if standing.result > 0 { "+" } else { "" };
        vec![
            standing
                .place
                .map_or(String::new(), |place| place.to_string()),
            standing.name.to_string(),
            chips.figure(standing.bought),
            chips.figure(standing.stack as i64),
            standing.prize.map_or(String::new(), |prize| {
                settlement.amount(prize + standing.bounties.unwrap_or(0))
            }),
            format!("{sign}{}", settlement.amount(standing.result)),
        ]
    }));
    let mut text = columns("><>>>>", &rows);
    if standings.iter().any(|standing| standing.bounties.is_some()) {
        text += "The prizes include the bounties.\n";
    }
    if settlement.provisional {
        text += "The tournament is not over: the open prizes are shared by the chance of winning them.\n";
    }
    let unit = match settlement.currency {
        Some(currency) => format!(" {currency}"),
        None if settlement.in_money => String::new(),
        None => " in chips".to_owned(),
    };
    let done = settlement.paid.iter().map(|payment| (payment, "has paid"));
    for (payment, verb) in done.chain(payments.iter().map(|payment| (payment, "pays"))) {
        let amount = settlement.amount(payment.amount);
        text += &format!("{} {verb} {} {amount}{unit}\n", payment.from, payment.to);
    }
    if payments.is_empty() {
        text += "Nobody owes anything.\n";
    }
    let results = standings.iter().map(|s| {
        json!({"name": s.name, "bought": s.bought, "stack": s.stack, "place": s.place, "prize": s.prize, "result": s.result})
    });
    let bounties = standings
        .iter()
        .filter_map(|s| Some(json!({"name": s.name, "amount": s.bounties?})));
    let listed = |payments: &[Payment]| -> Vec<Value> {
        let payment = |p: &Payment| json!({"from": p.from, "to": p.to, "amount": p.amount});
        payments.iter().map(payment).collect()
    };
    let json = json!({
        "type": "settlement",
        "unit": if settlement.in_money { "cents" } else { "chips" },
        "provisional": settlement.provisional,
        "results": results.collect::<Vec<_>>(),
        "payments": listed(payments),
        "paid": listed(&settlement.paid),
        "currency": settlement.currency,
        "bounties": bounties.collect::<Vec<_>>(),
        "banker": settlement.banker,
        "ended": settlement.is_ended,
    });
    Report { text, json }
}

/// The night as one message, for a group chat.
pub(super) fn message(night: &Night) -> Report {
    Report::words("share", &settling::message(night, &night.settlement()))
}

/// One finished hand, step by step. With no number, the last.
pub(super) fn hand(night: &Night, number: Option<u64>) -> anyhow::Result<Report> {
    let played = night.hands_played();
    let record = night
        .hand_record(number.unwrap_or(played))
        .ok_or_else(|| match played {
            0 => anyhow!("no hand is finished yet"),
            _ => anyhow!("the finished hands are numbered 1 to {played}"),
        })?;
    let names = record.players.iter().map(ToString::to_string);
    let mut rows = vec![
        [hand_title(&record), "Pot".into()]
            .into_iter()
            .chain(names)
            .collect(),
    ];
    let mut steps = Vec::new();
    for frame in &record.frames {
        let pot: u64 = frame.pots.iter().sum();
        let middle = pot + frame.bets.iter().sum::<u64>();
        let stacks = frame
            .stacks
            .iter()
            .map(|&stack| night.settings().chips(stack));
        rows.push(
            [frame.text.clone(), night.settings().chips(middle)]
                .into_iter()
                .chain(stacks)
                .collect(),
        );
        steps.push(
            json!({"text": frame.text, "pot": pot, "stacks": frame.stacks, "bets": frame.bets}),
        );
    }
    Ok(Report {
        text: columns(&format!("<{}", ">".repeat(1 + record.players.len())), &rows),
        json: json!({"type": "history", "hand": record.number, "players": record.players, "steps": steps,
            "game": record.kind.game.variant.key(), "limit": record.kind.game.limit.key()}),
    })
}

/// Writes a night to a new file, in the format that its name asks for.
pub(super) fn export(
    night: &Night,
    path: &Path,
    results: bool,
    overwrite: bool,
) -> anyhow::Result<Report> {
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let contents = match (extension.as_str(), results) {
        ("csv", true) => night.results_csv(),
        (_, true) => bail!("results are written as CSV: give a name that ends in .csv"),
        ("csv", _) => night.hands_csv(),
        ("phhs", _) => night.phh(),
        _ => bail!("give a name that ends in .phhs, for hand histories, or in .csv"),
    };
    save(path, &contents, overwrite)?;
    let (file, hands) = (path.display().to_string(), night.hands_played());
    Ok(Report {
        text: format!("Wrote {file}, as of hand {hands}.\n"),
        json: json!({"type": "export", "file": file, "hands": hands}),
    })
}

/// Writes a file that the user named. One that exists is replaced only with `overwrite`.
pub(super) fn save(path: &Path, contents: &str, overwrite: bool) -> anyhow::Result<()> {
    let write = if overwrite { replace_file } else { create_file };
    match write(path, contents.as_bytes(), Readers::Usual) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{} exists already: give another name", path.display())
        }
        written => written.with_context(|| format!("cannot write {}", path.display())),
    }
}
