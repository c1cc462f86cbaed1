//! The offers of a turn: folding, calling and raising.

use std::ops::RangeInclusive;

use pokar_table::{Chips, Command, Limit, Link, Move, Turn, View, Violation, Wording};

use super::{Offer, Offers, Query};
use crate::sizes::Size;
use crate::{Tastes, ViewExt, Voice};

/// A size of bet or raise that has a button.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// "3x" or "⅔ pot".
    pub label: String,
    /// What it comes to in a few characters, or "all-in".
    pub amount: String,
    /// The total for the round.
    pub total: Chips,
}

/// What a move is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveLabel {
    /// The word on its button: "Call", "Raise to" or "All-in".
    pub verb: &'static str,
    /// What a call costs, or the total of a bet or raise.
    pub amount: Option<Chips>,
    /// It takes the player's last chip.
    pub is_all_in: bool,
    /// The word before the amount, in running text.
    lead: &'static str,
}

impl MoveLabel {
    /// The label of `action` for the player whose `turn` it is.
    pub fn of(view: &View, turn: &Turn, action: Move) -> Self {
        let seat = view.seat(turn.player);
        let (stack, bet) = seat.map_or((0, 0), |seat| (seat.stack, seat.bet));
        let (amount, is_all_in) = match action {
            Move::Fold | Move::Check => (None, false),
            Move::Call => (Some(turn.call), turn.call == stack),
            Move::RaiseTo(total) => (Some(total), total == stack + bet),
        };
        let (verb, lead) = match action {
            Move::Fold => ("Fold", "Fold"),
            Move::Check => ("Check", "Check"),
            Move::Call if is_all_in => ("Call all-in", "Call"),
            Move::Call => ("Call", "Call"),
            Move::RaiseTo(_) if is_all_in => ("All-in", "All-in for"),
            Move::RaiseTo(_) => (raise_verb(turn), raise_verb(turn)),
        };
        Self {
            verb,
            amount,
            is_all_in,
            lead,
        }
    }

    /// The move in running text: "Raise to 6", or "All-in for 40".
    pub fn title(&self, voice: &Voice) -> String {
        match self.amount {
            Some(amount) => format!("{} {}", self.lead, voice.chips(amount)),
            None => self.lead.to_owned(),
        }
    }
}

fn raise_verb(turn: &Turn) -> &'static str {
    if turn.opens { "Bet" } else { "Raise to" }
}

impl Offers<'_> {
    /// A move for the player to act, who may be another device's. An all-in asks first, and so does
    /// a needless fold.
    pub fn play(&self, turn: &Turn, action: Move) -> Offer {
        let command = match turn.mine {
            true => Command::Act(action),
            false => Command::ActFor(turn.player, action),
        };
        let (label, name) = (
            MoveLabel::of(self.view, turn, action),
            self.name(turn.player),
        );
        let offer = self.command(label.title(self.voice), command);
        if label.is_all_in {
            let stack = self.view.seat(turn.player).map_or(0, |seat| seat.stack);
            let body = format!("{name} puts in the last {}.", self.voice.counted(stack));
            offer.confirmed("All-in?", body, "Go all-in")
        } else if action == Move::Fold && turn.call == 0 {
            let body = format!("{name} can check, which costs nothing.");
            offer.confirmed("Fold?", body, "Fold anyway")
        } else {
            offer
        }
    }

    /// The check or the call, whichever keeps the player in the hand.
    pub fn stay_in(&self, turn: &Turn) -> Move {
        if turn.call == 0 {
            Move::Check
        } else {
            Move::Call
        }
    }

    /// What pushing one's chips in means: a call, unless a `size` was picked or there is nothing
    /// to call.
    pub fn pushed(&self, turn: &Turn, size: Option<Chips>) -> Option<Move> {
        match &turn.raise {
            Some(range) if size.is_some() || turn.call == 0 => {
                Some(Move::RaiseTo(size.unwrap_or(*range.start())))
            }
            _ => (turn.call > 0).then_some(Move::Call),
        }
    }

    /// The sizes that `tastes` has for this bet or raise. There are none if there is no choice.
    /// Where the pot is the most, it comes last and takes the place of the all-in.
    pub fn presets(&self, turn: &Turn, tastes: &Tastes) -> Vec<Preset> {
        let Some((least, most)) = turn
            .raise
            .clone()
            .map(RangeInclusive::into_inner)
            .filter(|(least, most)| least < most)
        else {
            return Vec::new();
        };
        let preset = |size: &Size| {
            let total = size.total(self.view, turn).clamp(least, most);
            let amount = match MoveLabel::of(self.view, turn, Move::RaiseTo(total)).is_all_in {
                true => "all-in".to_owned(),
                false => self.voice.unit().compact(total),
            };
            Preset {
                label: size.label(),
                amount,
                total,
            }
        };
        let sizes = if turn.opens {
            &tastes.bets
        } else {
            &tastes.raises
        };
        let mut presets: Vec<Preset> = sizes.0.iter().map(preset).collect();
        if self.all_in(turn).is_none() {
            presets.retain(|preset| preset.total < most);
            presets.push(Preset {
                label: Size::Pot(1, 1).label(),
                amount: self.voice.unit().compact(most),
                total: most,
            });
        }
        presets
    }

    /// The total of a raise of all the player's chips, if the limit allows one.
    pub fn all_in(&self, turn: &Turn) -> Option<Chips> {
        let most = *turn.raise.as_ref()?.end();
        MoveLabel::of(self.view, turn, Move::RaiseTo(most))
            .is_all_in
            .then_some(most)
    }

    /// Why a player who may raise cannot pick any size that they like, or go all-in.
    pub fn why_no_size(&self, turn: &Turn) -> String {
        let most = turn.raise.as_ref().map_or(0, |range| *range.end());
        let rule = match self.view.kind.game.limit {
            _ if self.all_in(turn).is_some() => return "the only raise left is all-in".to_owned(),
            Limit::Fixed => Violation::NotTheFixedSize { total: most },
            _ => Violation::OverThePot { most },
        };
        rule.explain(|_| self.name(turn.player), |chips| self.voice.chips(chips))
    }

    /// Checks for several of this device's players in one tap, if the next to act is its own too.
    pub fn check_around(&self, turn: &Turn) -> Option<Offer> {
        let after = self
            .view
            .live()
            .skip_while(|seat| seat.id != turn.player)
            .skip(1);
        let before = self.view.live().take_while(|seat| seat.id != turn.player);
        let next = after.chain(before).find(|seat| seat.stack > 0)?;
        let is_worth_it = turn.opens && next.mine && !next.has_acted;
        Some(self.command("Check around", Command::CheckAround))
            .filter(|offer| is_worth_it && offer.is_open())
    }

    /// The words for asking the size of a bet or raise.
    pub fn raise_query(&self, turn: &Turn) -> Query {
        let body = match turn.opens {
            true => "A bet is at least the big blind.",
            false => "The total for this round. It must add at least the last bet or raise.",
        };
        let most = match self.view.kind.game.limit {
            Limit::Pot => " The most is the pot.",
            _ => "",
        };
        Query::new(raise_verb(turn), [body, most].concat(), raise_verb(turn))
    }

    /// Why the player to act cannot raise, in a sentence that stands where the sizes would.
    pub fn no_raise(&self, turn: &Turn) -> Option<String> {
        let reason = match turn.no_raise.as_ref()? {
            Violation::TooShortToRaise(_) => "the call takes every chip left".to_owned(),
            Violation::NobodyToRaise => "nobody has chips left to call one".to_owned(),
            Violation::NotReopened { .. } => format!(
                "{} has acted, and the all-in since was less than a full raise",
                self.name(turn.player)
            ),
            Violation::UnderHalfABet { .. } => format!(
                "{} has acted, and the all-in since was less than half a bet",
                self.name(turn.player)
            ),
            other => other.explain(|_| self.name(turn.player), |chips| self.voice.chips(chips)),
        };
        Some(format!("No raise: {reason}."))
    }

    /// Why this device cannot do `command`, or its link keeps it from doing anything.
    pub fn why_not(&self, command: &Command) -> Option<String> {
        let view = self.view;
        if view.link != Link::Up || view.is_apps_turn() && view.turn.is_none() {
            return Some(view.awaited.tell(self.voice));
        }
        self.refusal(command).map(|refusal| refusal.to_string())
    }
}
