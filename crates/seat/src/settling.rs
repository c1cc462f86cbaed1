//! A night's results and payments: as lists, and as one message for a group chat.

use pokar_table::{Payment, Settings, Settlement, Standing, Unit};

use crate::amount::Counting;
use crate::listing::{Row, Section, Tint};
use crate::{Voice, words};

const PROVISIONAL: &str = "The tournament is not over, so the open prizes are shared by each player's chance of winning them.";

/// Who won what.
pub fn results(settlement: &Settlement, settings: &Settings) -> Section {
    let heading = if settlement.in_money {
        "Results"
    } else {
        "Results, in chips"
    };
    let unit = settlement.unit();
    let counting = if settlement.in_money {
        Counting::Money
    } else {
        Counting::Table
    };
    let chips = counting.unit(settings, settings.blinds);
    let row = |standing: &Standing| {
        let tint = [Tint::Loss, Tint::Even, Tint::Gain][(standing.result.signum() + 1) as usize];
        let facts = match standing.prize {
            Some(prize) => tournament_facts(standing, prize, &unit),
            None => {
                let minus = if standing.bought < 0 { "−" } else { "" };
                let bought = chips.write(standing.bought.unsigned_abs());
                format!(
                    "Bought {minus}{bought} · has {}",
                    chips.write(standing.stack)
                )
            }
        };
        Row::new(standing.name.as_str(), facts, unit.signed(standing.result)).tinted(tint)
    };
    Section::new(heading, settlement.standings.iter().map(row))
}

fn tournament_facts(standing: &Standing, prize: i64, unit: &Unit) -> String {
    let bounties = standing.bounties.unwrap_or(0);
    let sum =
        |name, sum: i64| (sum > 0).then(|| format!("{name} {}", unit.write(sum.unsigned_abs())));
    let facts = [
        sum("in for", prize + bounties - standing.result),
        (standing.place).map(|place| format!("finished {}", words::ordinal(place))),
        sum("prize", prize),
        sum("bounties", bounties),
    ];
    words::sentence(&facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

/// Who is still to pay whom, in the order of [`Settlement::payments`].
pub fn payments(settlement: &Settlement) -> Section {
    Section {
        before: settlement.provisional.then_some(PROVISIONAL),
        after: Some(match (&settlement.payments[..], &settlement.banker) {
            ([], _) => "Nobody owes anything.",
            (_, Some(_)) => "These all go through the banker. The app moves no money.",
            (_, None) => "These are the fewest payments that do it. The app moves no money.",
        }),
        ..Section::new(
            "To settle up",
            rows(settlement, &settlement.payments, "pays", Tint::Notable),
        )
    }
}

/// The money that has changed hands, in the order of [`Settlement::paid`], if any has.
pub fn paid(settlement: &Settlement) -> Option<Section> {
    let rows = rows(settlement, &settlement.paid, "has paid", Tint::Even);
    (!rows.is_empty()).then(|| Section::new("Paid", rows))
}

fn rows(settlement: &Settlement, payments: &[Payment], verb: &str, tint: Tint) -> Vec<Row> {
    let voice = Voice::brief(settlement.standings.iter().map(|standing| &standing.name));
    let unit = settlement.unit();
    let row = |payment: &Payment| {
        let who = format!(
            "{} {verb} {}",
            voice.of(&payment.from),
            voice.of(&payment.to)
        );
        Row::new(who, "", unit.write(payment.amount.unsigned_abs())).tinted(tint)
    };
    payments.iter().map(row).collect()
}

/// The date, the results and the payments, to paste into a chat.
#[cfg(feature = "sitting")]
pub fn message(night: &pokar_table::Night, settlement: &Settlement) -> String {
    let unit = settlement.unit();
    let result = |standing: &Standing| {
        let place = standing
            .place
            .map(|place| format!("{} ", words::ordinal(place)));
        format!(
            "{}{} {}\n",
            place.unwrap_or_default(),
            standing.name,
            unit.signed(standing.result)
        )
    };
    let list = |heading: &str, verb: &str, payments: &[Payment]| {
        let line = |Payment {
                        from, to, amount, ..
                    }: &Payment| {
            format!("{from} {verb} {to} {}\n", unit.write(amount.unsigned_abs()))
        };
        (!payments.is_empty()).then(|| {
            format!(
                "{heading}\n{}",
                payments.iter().map(line).collect::<String>()
            )
        })
    };
    let (date, stakes) = (
        crate::season::local_date(night.began_ms()),
        crate::listing::stakes_line(night),
    );
    let heading = results(settlement, night.settings()).heading;
    let parts = [
        Some(format!(
            "Poker night, {date}\n{stakes} · {}\n",
            words::count(night.hands_played(), "hand")
        )),
        Some(format!(
            "{heading}\n{}",
            settlement.standings.iter().map(result).collect::<String>()
        )),
        settlement.provisional.then(|| format!("{PROVISIONAL}\n")),
        list("To settle up", "pays", &settlement.payments)
            .or(Some("Nobody owes anything.\n".to_owned())),
        list("Paid", "has paid", &settlement.paid),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
