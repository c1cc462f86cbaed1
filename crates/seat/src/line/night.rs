//! The lines about money, places, pace and the end of the night.

use anyhow::{Context, bail, ensure};
use pokar_table::{Chips, Chop, Command, Half, PlayerId, Unit};

use super::{Reader, index};
use crate::amount::{Counting, read as number};
use crate::offers::Advance;
use crate::sizes::Size;
use crate::{Offers, ViewExt, Voice};

impl Reader<'_> {
    pub(super) fn night_command(
        &self,
        verb: &str,
        rest: &[&str],
    ) -> anyhow::Result<Option<Command>> {
        let chips = |words: &[&str]| words.first().map(|word| self.chips(word)).transpose();
        let is = |word: &str, keyword: &str| word.eq_ignore_ascii_case(keyword);
        Ok(Some(match (verb, rest) {
            ("checkaround", []) | ("check", ["around"]) => Command::CheckAround,
            ("winall", [name]) => Command::WinAll(self.named(name)?),
            ("dealon", []) => Command::DealOn,
            ("addon", [] | [_]) => Command::AddOn(self.player(rest)?),
            ("add", [name, word, neighbour, sum @ ..]) if is(word, "after") && sum.len() < 2 => {
                Command::AddAt {
                    name: name.parse()?,
                    after: Some(self.named(neighbour)?),
                    chips: chips(sum)?,
                }
            }
            ("add", [name, word, sum]) if is(word, "for") => Command::AddAt {
                name: name.parse()?,
                after: None,
                chips: chips(&[sum])?,
            },
            ("seat" | "reseat", [name @ .., word, neighbour])
                if is(word, "after") && name.len() < 2 =>
            {
                Command::Place {
                    player: self.player(name)?,
                    after: Some(self.named(neighbour)?),
                    chips: None,
                }
            }
            ("draw", [] | ["seats" | "button"]) => Command::Draw {
                seats: rest != ["button"],
            },
            ("handover", [device]) => Command::HandOver(self.device(device)?),
            ("last", ["off"]) => Command::LastHands(None),
            ("last", [count] | [count, "hands"]) => {
                Command::LastHands(Some(number(count)?.try_into().unwrap_or(u32::MAX)))
            }
            ("chip", ["off"]) => Command::SmallestChip(None),
            ("chip", [_]) => Command::SmallestChip(chips(rest)?),
            ("reaward", [hand, words @ ..]) if !words.is_empty() => self.reaward(hand, words)?,
            ("paid" | "unpaid", [from, to, sum @ ..]) => {
                self.payment(verb == "paid", from, to, sum)?
            }
            ("banker", ["off"]) if self.find("off").is_none() => Command::Banker(None),
            ("banker", [name]) => Command::Banker(Some(self.named(name)?)),
            ("end", [] | ["icm"]) => Command::End(Chop::ChipModel),
            ("end", ["chips"]) => Command::End(Chop::Chips),
            ("end", _) if rest.len().is_multiple_of(2) => {
                let share = |pair: &[&str]| Ok((self.named(pair[0])?, self.owed(pair[1])?));
                Command::End(Chop::Agreed(
                    rest.chunks(2).map(share).collect::<anyhow::Result<_>>()?,
                ))
            }
            _ => return Ok(None),
        }))
    }

    /// `HAND [side N] [board N] [high|low] NAME…`
    fn reaward(&self, hand: &str, mut names: &[&str]) -> anyhow::Result<Command> {
        let mut numbered = |keyword: &str| match names {
            [word, number, rest @ ..]
                if *word == keyword && !rest.is_empty() && self.find(number).is_none() =>
            {
                names = rest;
                index(number).map(Some)
            }
            _ => Ok(None),
        };
        let (pot, board) = (numbered("side")?.unwrap_or(0), numbered("board")?);
        let (half, names) = match names {
            [word, ..] if self.find(word).is_some() => (None, names),
            ["high", rest @ ..] => (Some(Half::High), rest),
            ["low", rest @ ..] => (Some(Half::Low), rest),
            _ => (None, names),
        };
        let winners: anyhow::Result<Vec<PlayerId>> =
            names.iter().map(|name| self.named(name)).collect();
        Ok(Command::Reaward {
            hand: number(hand)?,
            pot,
            run: board.map(|board| board.wrapping_sub(1)),
            half,
            winners: winners?,
        })
    }

    /// With no amount, it is the one that `settle` lists for these two.
    fn payment(&self, stands: bool, from: &str, to: &str, sum: &[&str]) -> anyhow::Result<Command> {
        let (from, to) = (self.named(from)?, self.named(to)?);
        let listed = || {
            let settlement = self.view.settlement();
            let payments = if stands {
                settlement.payments
            } else {
                settlement.paid
            };
            let payment = payments
                .into_iter()
                .rfind(|one| (one.payer, one.payee) == (from, to));
            let amount = payment.map(|payment| payment.amount.unsigned_abs());
            amount.context("settle lists no such payment: give the amount after the names")
        };
        let amount = if sum.is_empty() {
            listed()?
        } else {
            self.owed(&sum.join(" "))?
        };
        Ok(match stands {
            true => Command::Paid { from, to, amount },
            false => Command::Unpaid { from, to, amount },
        })
    }

    fn owed(&self, text: &str) -> anyhow::Result<u64> {
        let (settings, unit) = (&self.view.settings, self.view.settings.result_unit());
        if settings.buy_in.is_some() || settings.in_money {
            return Ok(unit.read(text)?);
        }
        unit.read(text)
            .context("this table has no buy-in, so it settles in chips")
    }

    /// The total of a bet or raise: an amount, a number of big blinds, or a size such as `3x`.
    pub(super) fn total(&self, text: &str) -> anyhow::Result<Chips> {
        let view = self.view;
        ensure!(
            !text.ends_with('%'),
            "a percentage could be of the pot or of a stack: write it like 75%pot"
        );
        match (text.parse::<Size>(), &view.turn) {
            (Ok(size), Some(turn)) => Ok(size.total(view, turn)),
            (Ok(_), None) => bail!("nobody is to act"),
            (Err(_), _) => self.stake(text),
        }
    }

    /// An amount, or a number of big blinds.
    pub(super) fn stake(&self, text: &str) -> anyhow::Result<Chips> {
        if !text.to_lowercase().ends_with("bb") {
            return self.chips(text);
        }
        let chips = Unit::multiples(self.view.blinds.big, "BB").read(text)?;
        Ok(self.view.settings.rounded(chips))
    }

    /// `None` if the word is no choice, and `Some(None)` if it withdraws one.
    pub(super) fn advance(&self, choice: &str) -> anyhow::Result<Option<Option<Advance>>> {
        let stays_in = match choice {
            "off" => return Ok(Some(None)),
            "fold" | "check/fold" => false,
            "check" | "call" => true,
            _ => return Ok(None),
        };
        let voice = Voice::plain(&self.view.settings);
        let offers = Offers::new(self.view, &voice, 0).advances();
        let offer = offers
            .iter()
            .find(|offer| offer.advance.stays_in() == stays_in);
        let offer = offer.context(
            "a move in advance takes a device of one's own, and a turn to come in this round",
        )?;
        let is_free = self
            .view
            .own_player()
            .is_some_and(|seat| seat.bet == self.view.current_bet);
        anyhow::ensure!(choice != "check" || is_free, "there is a bet to call");
        Ok(Some(Some(offer.advance)))
    }
}

pub(super) fn counting(word: &str) -> Option<Counting> {
    Some(match &*word.to_lowercase() {
        "chips" => Counting::Chips,
        "money" => Counting::Money,
        "bb" => Counting::BigBlinds,
        _ => return None,
    })
}
