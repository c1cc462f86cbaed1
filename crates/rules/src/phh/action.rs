//! The notation of one action.

use pokar_cards::{Card, parse_cards};

use super::amount::Written;
use super::error::excerpt;

/// A card that may be unknown.
pub(super) type Dealt = Option<Card>;

/// One entry of `actions`. Players are positions, from 0.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    /// An empty entry, or commentary.
    Nothing,
    DealHole(usize, Vec<Dealt>),
    DealBoard(Vec<Dealt>),
    Fold(usize),
    CheckOrCall(usize),
    RaiseTo(usize, Written),
    Muck(usize),
    /// `None` shows the cards that were dealt.
    Show(usize, Option<Vec<Dealt>>),
}

/// The first word, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let plain = text.bytes().take_while(u8::is_ascii_graphic).count();
    match text.as_bytes()[plain..] {
        [] => (text, ""),
        [b' ', b'!'..=b'~', ..] => (&text[..plain], &text[plain + 1..]),
        _ => text
            .split_once(char::is_whitespace)
            .map_or((text, ""), |(word, rest)| (word, rest.trim_start())),
    }
}

fn player(word: &str) -> Result<usize, String> {
    let number = word
        .strip_prefix(['p', 'P'])
        .and_then(|digits| digits.parse::<u16>().ok());
    number
        .and_then(|number| usize::from(number).checked_sub(1))
        .ok_or_else(|| {
            format!(
                "'{}' is not a player: write p1, p2 and so on, or d for the dealer",
                excerpt(word)
            )
        })
}

/// Cards among which `??` is unknown. So is a card of which only the rank or suit is known.
fn cards(mut text: &str) -> Result<Vec<Dealt>, String> {
    let known = |text: &str| parse_cards(text).map_err(|error| error.to_string());
    if text.bytes().all(|byte| byte != b'?') {
        return Ok(known(text)?.into_iter().map(Some).collect());
    }
    let mut cards = Vec::new();
    while let Some((before, after)) = text.split_once('?') {
        let (earlier, rest) = match known(before) {
            Ok(earlier) => {
                let rest = after.strip_prefix(|letter| "?cdhsCDHS♣♦♥♠".contains(letter));
                (earlier, rest.ok_or("an unknown card is written ??")?)
            }
            Err(_) => {
                let earlier = known(&format!("{before}c"))?;
                (earlier[..earlier.len().saturating_sub(1)].to_vec(), after)
            }
        };
        cards.extend(earlier.into_iter().map(Some).chain([None]));
        text = rest;
    }
    cards.extend(known(text)?.into_iter().map(Some));
    Ok(cards)
}

impl Step {
    pub(super) fn parse(text: &str) -> Result<Step, String> {
        let remark = text.bytes().position(|byte| byte == b'#');
        let text = text[..remark.unwrap_or(text.len())].trim();
        if text.is_empty() {
            return Ok(Step::Nothing);
        }
        let (actor, rest) = split_word(text);
        let (verb, rest) = split_word(rest);
        let is = |word: &str| verb.eq_ignore_ascii_case(word);
        if actor.eq_ignore_ascii_case("d") {
            let (receiver, hole) = split_word(rest);
            return match () {
                () if is("db") => Ok(Step::DealBoard(cards(rest)?)),
                () if is("dh") => Ok(Step::DealHole(player(receiver)?, cards(hole)?)),
                () => Err("the dealer's actions are written d dh p1 AhKd and d db 2c7dTh".into()),
            };
        }
        let player = player(actor)?;
        match rest {
            "" if is("f") => Ok(Step::Fold(player)),
            "" if is("cc") => Ok(Step::CheckOrCall(player)),
            "" if is("sm") => Ok(Step::Muck(player)),
            "" if is("cbr") => Err("cbr needs the total to bet or raise to, as in cbr 20".into()),
            "-" | "–" if is("sm") => Ok(Step::Show(player, None)),
            _ if is("sm") => Ok(Step::Show(player, Some(cards(rest)?))),
            _ if is("cbr") => match Written::parse(rest)? {
                total if total.is_positive() => Ok(Step::RaiseTo(player, total)),
                _ => Err("an amount must be more than zero".into()),
            },
            _ if is("f") || is("cc") => Err(format!("nothing follows {verb}: put remarks after #")),
            _ if is("sd") || is("pb") => {
                Err("games with a flop have no draws and no bring-in".into())
            }
            _ => Err(
                "a player's actions are f (fold), cc (check or call), cbr 20 (bet or raise \
                      to) and sm (show or muck)"
                    .into(),
            ),
        }
    }
}
