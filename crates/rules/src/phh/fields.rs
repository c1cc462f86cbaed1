//! The fields of one hand.

use std::ops::RangeInclusive;

use super::action::Step;
use super::amount::{ENDLESS, Unit, Written};
use super::game::{self, BOMB_FIELD, CAP_FIELD, DEAD_BLIND_FIELD};
use super::value::{Entries, Value};
use super::{Amount, CHIP_FIELD, HandError, WINNERS_FIELD, moment, position_of_entry};
use crate::setup::MAX_PLAYERS;
use crate::{AnteKind, Entrant, Hand, Limit, Setup, SetupError, Terms};

/// A hand as its file gives it, with the forced bets posted and no action played.
pub(super) struct Record<'a> {
    pub(super) hand: Hand,
    /// The finest unit of any amount in the hand: one chip of `hand`.
    pub(super) unit: Unit,
    /// Each action's text, and its meaning or why it has none.
    pub(super) actions: Vec<(&'a str, Result<Step, String>)>,
    pub(super) names: Vec<String>,
    pub(super) dealt_ms: Option<u64>,
    /// The file's own results, where it gives them as amounts. `None` in a list is `inf`.
    pub(super) finishing_stacks: Option<Vec<Option<Amount>>>,
    pub(super) winnings: Option<Vec<Option<Amount>>>,
    /// Positions, for each contested pot in the order of award.
    pub(super) winners: Option<Vec<Vec<usize>>>,
}

pub(super) fn wrong(name: &'static str, problem: impl Into<String>) -> HandError {
    HandError::Field {
        name,
        problem: problem.into(),
    }
}

fn bad_amount(name: &'static str) -> impl Fn(String) -> HandError {
    move |problem| wrong(name, format!("has a wrong amount: {problem}"))
}

/// `None` is `inf`.
fn amount(value: &Value) -> Result<Option<Written>, String> {
    let found = match value {
        Value::Number(number) if matches!(&**number, "inf" | "+inf") => return Ok(None),
        Value::Number(number) => return Written::parse(number).map(Some),
        Value::Text(text) => return Written::parse(text.trim()).map(Some),
        Value::Bool(_) => "boolean",
        Value::List(_) => "list",
        Value::Moment(_) => "date or time",
        Value::Other(kind) => kind,
    };
    Err(format!("found a {found} where a number belongs"))
}

fn finite(value: &Value) -> Result<Written, String> {
    amount(value)?.ok_or_else(|| "only a stack can be inf".into())
}

pub(super) struct Fields<'a>(pub(super) Entries<'a>);

impl<'a> Fields<'a> {
    fn get(&self, name: &str) -> Option<&Value<'a>> {
        let found = self
            .0
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value)
    }

    /// Whether the table is meant as a hand, and is not a title or notes beside one.
    pub(super) fn is_hand(&self) -> bool {
        ["variant", "starting_stacks", "actions"]
            .iter()
            .any(|name| self.get(name).is_some())
    }

    fn required(&self, name: &'static str, example: &str) -> Result<&Value<'a>, HandError> {
        let missing = || {
            wrong(
                name,
                format!("is missing: add a line such as {name} = {example}"),
            )
        };
        self.get(name).ok_or_else(missing)
    }

    fn list(&self, name: &'static str, example: &str) -> Result<&[Value<'a>], HandError> {
        let list = self.required(name, example)?.as_list();
        list.ok_or_else(|| wrong(name, format!("must be a list, such as {example}")))
    }

    /// The terms, less those that are amounts.
    fn terms(&self) -> Result<Terms, HandError> {
        let code = self.required("variant", "'NT'")?.as_text().map(str::trim);
        let code = code.ok_or_else(|| wrong("variant", "must be text, such as 'NT'"))?;
        let mut terms = Terms::from(game::read(code)?);
        if let Some(boards) = self.count(BOMB_FIELD, 1..=2)? {
            (terms.is_bomb_pot, terms.has_two_boards) = (true, boards == 2);
        }
        if let Some(cap) = self.count(CAP_FIELD, 0..=u8::MAX)? {
            terms.cap = Some(cap).filter(|&cap| cap > 0);
        }
        Ok(terms)
    }

    fn count(
        &self,
        name: &'static str,
        range: RangeInclusive<u8>,
    ) -> Result<Option<u8>, HandError> {
        let problem = || {
            wrong(
                name,
                format!("must be from {} to {}", range.start(), range.end()),
            )
        };
        let read = |value: &Value| match value {
            Value::Number(number) => number.parse().ok().filter(|count| range.contains(count)),
            _ => None,
        };
        (self.get(name).map(|value| read(value).ok_or_else(problem))).transpose()
    }

    fn optional_amount(&self, name: &'static str) -> Result<Option<Written>, HandError> {
        self.get(name)
            .map(finite)
            .transpose()
            .map_err(bad_amount(name))
    }

    /// One amount for each position. As in pokerkit, a short list is filled with zeros.
    fn forced_bets(
        &self,
        name: &'static str,
        example: &str,
        players: usize,
    ) -> Result<Vec<Written>, HandError> {
        let entries = match self.required(name, example)? {
            for_all if name == "antes" && for_all.as_list().is_none() => {
                return Ok(vec![finite(for_all).map_err(bad_amount(name))?; players]);
            }
            _ => self.list(name, example)?,
        };
        if entries.len() > players {
            let problem = format!(
                "has {} amounts for {players} starting stacks",
                entries.len()
            );
            return Err(wrong(name, problem));
        }
        let mut bets = vec![Written::default(); players];
        for (entry, value) in entries.iter().enumerate() {
            bets[position_of_entry(entry, players)] = finite(value).map_err(bad_amount(name))?;
        }
        Ok(bets)
    }

    fn ante_kind(&self) -> Result<AnteKind, HandError> {
        match self.get("ante_trimming_status") {
            Some(Value::Bool(true)) => Ok(AnteKind::Matched),
            Some(Value::Bool(false)) | None => Ok(AnteKind::Dead),
            Some(_) => Err(wrong(
                "ante_trimming_status",
                "must be true or false, with no quotes",
            )),
        }
    }

    fn winners(&self) -> Result<Option<Vec<Vec<usize>>>, HandError> {
        let position = |value: &Value| match value {
            Value::Number(number) => usize::from(number.parse::<u16>().ok()?).checked_sub(1),
            _ => None,
        };
        let pot = |pot: &Value| pot.as_list()?.iter().map(position).collect();
        let read = |pots: &Value| pots.as_list()?.iter().map(pot).collect();
        let problem = || {
            wrong(
                WINNERS_FIELD,
                "must list each pot's winners, as in [[2], [1, 3]]",
            )
        };
        self.get(WINNERS_FIELD)
            .map(|pots| Option::ok_or_else(read(pots), problem))
            .transpose()
    }

    fn results(&self, name: &str) -> Option<Vec<Option<Amount>>> {
        let result = |value| Some(amount(value).ok()?.map(|written| written.amount));
        let listed = self.get(name)?.as_list()?.iter();
        listed.take(MAX_PLAYERS + 1).map(result).collect()
    }

    pub(super) fn record(&self) -> Result<Record<'a>, HandError> {
        let mut terms = self.terms()?;
        let stacks = self
            .list("starting_stacks", "[100, 100, 100]")?
            .iter()
            .map(amount);
        let stacks: Vec<_> = stacks
            .collect::<Result<_, _>>()
            .map_err(bad_amount("starting_stacks"))?;
        let antes = self.forced_bets("antes", "[0, 0, 0]", stacks.len())?;
        let blinds = self.forced_bets("blinds_or_straddles", "[1, 2, 0]", stacks.len())?;
        let is_fixed = terms.game.limit == Limit::Fixed;
        let least = if is_fixed { "small_bet" } else { "min_bet" };
        let bet = |name, example| finite(self.required(name, example)?).map_err(bad_amount(name));
        let min_bet = bet(least, "2")?;
        let big_bet = is_fixed.then(|| bet("big_bet", "4")).transpose()?;
        let chip = self.optional_amount(CHIP_FIELD)?;
        let dead_blind = self.optional_amount(DEAD_BLIND_FIELD)?;
        let step = |value: &Value<'a>| match value.as_text() {
            Some(text) => (text, Step::parse(text)),
            None => (
                "",
                Err("an action is text in quotes, such as 'p1 cc'".into()),
            ),
        };
        let actions: Vec<_> = self
            .list("actions", "['d dh p1 AhKd']")?
            .iter()
            .map(step)
            .collect();

        let raises = actions.iter().filter_map(|action| match &action.1 {
            Ok(Step::RaiseTo(_, total)) => Some(total),
            _ => None,
        });
        let amounts = stacks
            .iter()
            .flatten()
            .chain(&antes)
            .chain(&blinds)
            .chain([&chip, &big_bet, &dead_blind].into_iter().flatten())
            .chain(raises);
        let unit = amounts
            .map(|amount| amount.unit)
            .fold(min_bet.unit, Ord::max);
        let chips = |name, amount: Written| match amount.is_negative() {
            true => Err(wrong(
                name,
                format!("cannot be negative, as {} is", amount.amount),
            )),
            false => unit.chips(amount).map_err(bad_amount(name)),
        };
        let mut entrants = Vec::with_capacity(stacks.len());
        for ((stack, ante), blind) in stacks.into_iter().zip(antes).zip(blinds) {
            let live = unit
                .chips(blind)
                .map_err(bad_amount("blinds_or_straddles"))?;
            // pokerkit writes a newcomer's post as a negative blind.
            let (blind, post) = if blind.is_negative() {
                (0, live)
            } else {
                (live, 0)
            };
            let stack = stack.map_or(Ok(ENDLESS), |stack| chips("starting_stacks", stack))?;
            entrants.push(Entrant {
                stack,
                ante: chips("antes", ante)?,
                blind,
                post,
            });
        }
        let setup = Setup {
            entrants,
            min_bet: chips(least, min_bet)?,
            antes: self.ante_kind()?,
        };
        terms.big_bet = big_bet.map(|bet| chips("big_bet", bet)).transpose()?;
        terms.dead_blind = dead_blind.map_or(Ok(0), |blind| chips(DEAD_BLIND_FIELD, blind))?;
        let hand = Hand::on_terms(setup, terms).map_err(|error| {
            let name = match error {
                SetupError::ZeroMinBet if terms.big_bet == Some(0) => "big_bet",
                SetupError::ZeroMinBet => least,
                SetupError::BlindInBombPot => "blinds_or_straddles",
                _ => "starting_stacks",
            };
            wrong(name, format!("cannot be dealt: {error}"))
        })?;
        let hand = hand.with_smallest_chip(chip.map_or(Ok(1), |chip| chips(CHIP_FIELD, chip))?);

        let names = self
            .get("players")
            .and_then(Value::as_list)
            .into_iter()
            .flatten();
        let names = names.map(|name| name.as_text().unwrap_or_default().to_owned());
        let names = names
            .chain(std::iter::repeat(String::new()))
            .take(hand.players().len());
        Ok(Record {
            names: names.collect(),
            hand,
            unit,
            actions,
            dealt_ms: moment::dealt_ms(|name| self.get(name)),
            finishing_stacks: self.results("finishing_stacks"),
            winnings: self.results("winnings"),
            winners: self.winners()?,
        })
    }
}
