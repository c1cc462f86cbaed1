//! Playing a recorded hand, and comparing its end with the record's own.

use super::amount::ENDLESS;
use super::dealer::Dealer;
use super::error::excerpt;
use super::fields::{Record, wrong};
use super::{Amount, HandError, WINNERS_FIELD};
use crate::{Hand, Phase};

/// Where a hand's actions lead. Each list is by position, and a stack of `inf` is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The players' names, empty where the file gives none.
    pub players: Vec<String>,
    /// The stacks before the antes and blinds.
    pub starting_stacks: Vec<Option<Amount>>,
    /// The stacks after the last action. Chips in a pot that is not yet won are in none of them.
    pub stacks: Vec<Option<Amount>>,
    /// What each stack has gained, which is known for a stack of `inf` too. A loss is negative.
    pub gains: Vec<Amount>,
    /// Each rule that a lenient reading let pass, and each result that the file gives otherwise.
    pub warnings: Vec<String>,
    /// Whether every pot has been won.
    pub finished: bool,
    /// The hand as the engine played it. One chip is the finest unit of any amount in it.
    pub hand: Hand,
    /// When it was dealt, if the file gives a date and a time: milliseconds since 1970 on the
    /// table's own clock, whatever its time zone.
    pub dealt_ms: Option<u64>,
}

pub(super) fn play(record: Record, is_lenient: bool) -> Result<Outcome, HandError> {
    let mut dealer = Dealer::new(record.hand, record.unit, is_lenient);
    let mut warnings = Vec::new();
    for (index, (text, step)) in record.actions.into_iter().enumerate() {
        let refuse = |rule| HandError::Action {
            number: index + 1,
            text: excerpt(text),
            rule,
        };
        step.and_then(|step| dealer.apply(step)).map_err(refuse)?;
        let waived = dealer.waived.take().map(refuse);
        warnings.extend(waived.map(|rule| format!("{rule}, but some rule books allow it")));
    }
    dealer
        .lay_out_cards()
        .map_err(|rule| wrong("actions", format!("cannot end so: {rule}")))?;
    match record.winners {
        Some(pots) => pots
            .iter()
            .try_for_each(|winners| dealer.hand.award(winners))
            .map_err(|rule| {
                wrong(
                    WINNERS_FIELD,
                    format!("does not fit the actions: {}", dealer.explain(rule)),
                )
            })?,
        None => while dealer.award_by_cards().is_some() {},
    }

    let (hand, amount) = (dealer.hand, |chips| record.unit.amount(chips));
    let ends = || hand.setup().entrants.iter().zip(hand.players());
    let finite = |start, chips| (start != ENDLESS).then(|| amount(chips));
    let stacks = ends().map(|(start, end)| finite(start.stack, end.stack));
    let stacks: Vec<_> = stacks.collect();
    let finished = hand.phase() == Phase::Over;
    if finished {
        let won = |player: usize| {
            let shares = hand.awards().iter().flat_map(|award| &award.shares);
            let own = shares.filter(|share| share.0 == player);
            Some(amount(own.map(|share| share.1).sum()))
        };
        let stacks = stacks.iter().copied();
        warnings.extend(compare("finishing_stacks", record.finishing_stacks, stacks));
        let winnings = (0..hand.players().len()).map(won);
        warnings.extend(compare("winnings", record.winnings, winnings));
    }
    Ok(Outcome {
        players: record.names,
        starting_stacks: ends()
            .map(|(start, _)| finite(start.stack, start.stack))
            .collect(),
        stacks,
        gains: ends()
            .map(|(start, end)| amount(end.stack) - amount(start.stack))
            .collect(),
        warnings,
        finished,
        hand,
        dealt_ms: record.dealt_ms,
    })
}

/// A warning, if the file gives a list of results and it is not ours.
fn compare(
    field: &str,
    theirs: Option<Vec<Option<Amount>>>,
    ours: impl Iterator<Item = Option<Amount>> + Clone,
) -> Option<String> {
    let theirs = theirs.filter(|theirs| !theirs.iter().copied().eq(ours.clone()))?;
    let [theirs, ours] = [theirs, ours.collect()].map(|amounts| {
        let text = |amount: &Option<Amount>| amount.map_or("inf".into(), |sum| sum.to_string());
        amounts.iter().map(text).collect::<Vec<_>>().join(", ")
    });
    Some(format!(
        "the file's `{field}` are [{theirs}], but its actions give [{ours}]"
    ))
}
