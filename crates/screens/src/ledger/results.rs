//! Who won what, and who pays whom.

use egui::Ui;
use pokar_seat::{Voice, amount, words};
use pokar_table::{Settlement, Standing};

use crate::env::Env;
use crate::theme::{BLUE, GOLD, MUTED, ORANGE};
use crate::widgets::{Button, Row, halves, icon, text};

pub(super) fn show(ui: &mut Ui, env: &mut Env, settlement: &Settlement, has_payments: bool) {
    halves(ui, |ui, half| {
        if half == 0 {
            text::heading(
                ui,
                if settlement.in_money {
                    "Results"
                } else {
                    "Results, in chips"
                },
            );
            settlement
                .standings
                .iter()
                .for_each(|standing| result(ui, settlement, standing));
        } else if has_payments {
            payments(ui, env, settlement);
        }
    });
}

fn result(ui: &mut Ui, settlement: &Settlement, standing: &Standing) {
    let minus = if standing.bought < 0 { "−" } else { "" };
    let mut facts = vec![format!(
        "Bought {minus}{}",
        amount::chips(standing.bought.unsigned_abs())
    )];
    facts.push(match standing.place {
        Some(place) => format!("finished {}", words::ordinal(place)),
        None => format!("has {}", amount::chips(standing.stack)),
    });
    let prize = standing.prize.filter(|&prize| prize > 0);
    facts.extend(prize.map(|prize| format!("prize {}", size(settlement, prize))));
    let colour = [ORANGE, MUTED, BLUE][(standing.result.signum() + 1) as usize];
    let (note, result) = (facts.join(" · "), signed(settlement, standing.result));
    Row::new(standing.name.as_str())
        .note(&note)
        .tinted_value(&result, colour)
        .show(ui);
}

fn payments(ui: &mut Ui, env: &mut Env, settlement: &Settlement) {
    text::heading(ui, "To settle up");
    if settlement.provisional {
        text::hint(
            ui,
            "The tournament is not over, so the open prizes are shared by each player's chance of winning them.",
        );
    }
    if settlement.payments.is_empty() {
        return text::hint(ui, "Nobody owes anything.");
    }
    let voice = Voice::brief(settlement.standings.iter().map(|standing| &standing.name));
    for payment in &settlement.payments {
        let who = format!("{} pays {}", voice.of(&payment.from), voice.of(&payment.to));
        Row::new(&who)
            .tinted_value(&size(settlement, payment.amount), GOLD)
            .show(ui);
    }
    text::hint(
        ui,
        "These are the fewest payments that do it. The app moves no money.",
    );
    // Phones have no clipboard in this build, and share the export instead.
    if !env.sensors.phone
        && Button::new("Copy as text")
            .icon(icon::COPY)
            .show(ui)
            .clicked()
    {
        let line = |payment: &pokar_table::Payment| {
            format!(
                "{} pays {} {}\n",
                payment.from,
                payment.to,
                size(settlement, payment.amount)
            )
        };
        ui.copy_text(settlement.payments.iter().map(line).collect());
        env.toast.inform("copied");
    }
}

/// The size of an amount, in the settlement's unit.
fn size(settlement: &Settlement, amount: i64) -> String {
    let write = if settlement.in_money {
        amount::money
    } else {
        amount::chips
    };
    write(amount.unsigned_abs())
}

fn signed(settlement: &Settlement, result: i64) -> String {
    let sign = ["−", "", "+"][(result.signum() + 1) as usize];
    format!("{sign}{}", size(settlement, result))
}
