//! A player's odds, worked out where their cards are.

use pokar_seat::odds::{Situation, explain};
use pokar_seat::words::{percent, sentence};
use pokar_table::Cards;
use serde::{Deserialize, Serialize};

use crate::{Outcome, export};

export!(odds => |question, _| answer(question));

#[derive(Deserialize)]
struct Question {
    hole: Cards,
    situation: Situation,
}

/// `Odds` in `types.d.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Odds {
    brief: Vec<String>,
    figures: Vec<(String, &'static str)>,
    basis: String,
    outs_heading: Option<String>,
    outs: Vec<(String, Cards)>,
    /// Each kind of hand that can still come, the best first: its name, its chance, and that in words.
    by_river: Vec<(String, f64, String)>,
}

fn answer(Question { hole, situation }: Question) -> Outcome<Odds> {
    let prospects = situation.holding(hole.0);
    let odds = (prospects.hand.odds()).map_err(|error| sentence(&explain(&error)))?;
    Ok(Odds {
        brief: prospects.brief(&odds),
        figures: prospects.figures(&odds),
        basis: prospects.basis(),
        outs_heading: odds.outs_heading(),
        outs: (odds.outs.iter().flatten())
            .map(|(kind, cards)| (kind.to_string(), Cards(cards.iter().rev().collect())))
            .collect(),
        by_river: (odds.to_come().iter())
            .map(|&(kind, chance)| (kind.to_string(), chance, percent(chance, 1)))
            .collect(),
    })
}
