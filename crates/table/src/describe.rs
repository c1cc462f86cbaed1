//! Steps in words.

use pokar_cards::evaluate;
use pokar_rules::Award;

use crate::cards::spaced;
use crate::event::{Act, ClockEvent, Entry, Event, GameEvent, RosterEvent};
use crate::game::Live;
use crate::roster::Roster;
use crate::{Chips, Night, PlayerId, Settings};

impl Night {
    /// The last `count` steps in words, oldest first. Undone steps stay, followed by their undo.
    pub fn steps(&self, count: usize) -> Vec<String> {
        let start = self.entries.len().saturating_sub(count);
        self.entries[start..]
            .iter()
            .map(|entry| self.describe(entry))
            .collect()
    }

    pub(crate) fn describe(&self, entry: &Entry) -> String {
        let roster = &self.roster;
        let seated = entry.game_events().filter_map(|event| match *event {
            GameEvent::Seated { player, .. } => Some(player),
            _ => None,
        });
        let seated: Vec<PlayerId> = seated.collect();
        let seats = |player| seated.contains(&player);
        let phrase = |event: &Event| match *event {
            Event::Game(GameEvent::Configured(_)) if entry.seq == 1 => None,
            Event::Game(GameEvent::Bought { player, .. } | GameEvent::SittingOut(player, _))
                if seats(player) =>
            {
                None
            }
            Event::Game(GameEvent::Acted {
                player,
                act,
                all_in,
            }) => {
                // Only a step's first event was asked for. Later folds follow by themselves.
                let is_proxy = roster.device_of(player) != Some(entry.by)
                    && entry.events.first() == Some(event);
                let text = action(roster.call(player), act, all_in);
                Some(if is_proxy {
                    text + " (by the host)"
                } else {
                    text
                })
            }
            Event::Game(GameEvent::Seated { player, .. }) => (seated[0] == player).then(|| {
                let verb = if seated.len() == 1 { "sits" } else { "sit" };
                format!(
                    "{} {verb} down",
                    list(seated.iter().map(|&player| roster.call(player)))
                )
            }),
            Event::Game(ref event) => game_event(roster, event),
            Event::Roster(RosterEvent::Named(player, _) | RosterEvent::Assigned(player, _))
                if seats(player) =>
            {
                None
            }
            Event::Roster(RosterEvent::Joined(_)) if entry.game_events().next().is_some() => None,
            Event::Roster(ref event) => roster_event(roster, event, entry),
            Event::Clock(ClockEvent::Paused(true)) => Some("The clock is paused".into()),
            Event::Clock(ClockEvent::Paused(false)) => Some("The clock runs again".into()),
            Event::Clock(ClockEvent::Level(level)) => Some(format!("Level {level} begins")),
            // Of several steps that go together, the earliest is the one that was meant.
            Event::Undone(seq) if entry.events.iter().any(|e| undoes_before(e, seq)) => None,
            Event::Undone(seq) => {
                let undone = self
                    .entries
                    .get(usize::try_from(seq).ok()?.checked_sub(1)?)?;
                Some(format!("Undone: {}", self.describe(undone)))
            }
        };
        entry
            .events
            .iter()
            .filter_map(phrase)
            .collect::<Vec<_>>()
            .join(". ")
    }
}

fn undoes_before(event: &Event, seq: u64) -> bool {
    matches!(*event, Event::Undone(other) if other < seq)
}

pub(crate) fn action(name: &str, act: Act, all_in: bool) -> String {
    let text = match act {
        Act::Fold => format!("{name} folds"),
        Act::Check => format!("{name} checks"),
        Act::Call(chips) => format!("{name} calls {chips}"),
        Act::Bet(chips) => format!("{name} bets {chips}"),
        Act::Raise(chips) => format!("{name} raises to {chips}"),
    };
    if all_in { text + ", all-in" } else { text }
}

fn game_event(roster: &Roster, event: &GameEvent) -> Option<String> {
    let name = |player| roster.call(player);
    Some(match *event {
        GameEvent::Configured(ref changed) => settings(changed),
        GameEvent::Bought { player, chips } => format!("{} buys {chips}", name(player)),
        GameEvent::Corrected { player, from, to } => {
            format!("{}'s stack is corrected from {from} to {to}", name(player))
        }
        GameEvent::Moved { from, to, chips } => {
            format!("{} gives {chips} to {}", name(from), name(to))
        }
        GameEvent::SittingOut(player, true) => format!("{} sits out", name(player)),
        GameEvent::SittingOut(player, false) => format!("{} is back", name(player)),
        GameEvent::Posting(player, true) => format!("{} will post a big blind", name(player)),
        GameEvent::Posting(player, false) => format!("{} waits for the big blind", name(player)),
        GameEvent::Straddling(player, true) => format!("{} straddles", name(player)),
        GameEvent::Straddling(player, false) => format!("{} will not straddle", name(player)),
        GameEvent::Left(player) => format!("{} leaves", name(player)),
        GameEvent::Reseated { player, chair } => {
            format!("{} moves to seat {}", name(player), u16::from(chair) + 1)
        }
        GameEvent::Button(player) => format!("{} gets the button", name(player)),
        GameEvent::Dealt(ref deal) => format!("Hand {} is dealt", deal.hand),
        GameEvent::Acted {
            player,
            act,
            all_in,
        } => action(name(player), act, all_in),
        GameEvent::Shown(player, ref cards) => format!("{} shows {}", name(player), spaced(cards)),
        GameEvent::Mucked(player) => format!("{} mucks", name(player)),
        GameEvent::Board { ref cards, .. } if cards.is_empty() => "The board is cleared".into(),
        GameEvent::Board { run: 0, ref cards } => format!("The board is {}", spaced(cards)),
        GameEvent::Board { run, ref cards } => {
            format!("The {} board is {}", ordinal(run.into()), spaced(cards))
        }
        GameEvent::Agreed { player, runs } => {
            format!("{} would run it {}", name(player), times(runs))
        }
        GameEvent::RunIt(runs) => format!("The board is run {}", times(runs)),
        GameEvent::Awarded(ref shares) => winnings(roster, shares),
        GameEvent::KnockedOut(ref players) => {
            let verb = if players.len() == 1 { "is" } else { "are" };
            format!(
                "{} {verb} out",
                list(players.iter().map(|&player| name(player)))
            )
        }
        GameEvent::Misdealt => "Misdeal: every bet goes back".into(),
        GameEvent::Seated { .. } | GameEvent::Ended(_) => return None,
    })
}

fn roster_event(roster: &Roster, event: &RosterEvent, entry: &Entry) -> Option<String> {
    Some(match *event {
        RosterEvent::Opened { .. } => "The table opens".into(),
        RosterEvent::Joined(_) => format!("Device {} joins", entry.by.number()),
        RosterEvent::Removed(device) => format!("Device {} is removed", device.number()),
        RosterEvent::TookOver => format!("{} is the host now", roster.label(entry.by)),
        RosterEvent::Named(_, ref name) => format!("A name is changed to {name}"),
        RosterEvent::Assigned(player, device) => {
            format!(
                "{} plays on device {}",
                roster.call(player),
                device.number()
            )
        }
        RosterEvent::Addresses(..) => return None,
    })
}

fn settings(settings: &Settings) -> String {
    let mut parts = Vec::new();
    if settings.tournament.is_none() {
        parts.push(format!("blinds {}", settings.blinds));
    }
    if settings.big_blind_ante {
        parts.push("big-blind ante".into());
    }
    if let Some(price) = settings.buy_in {
        parts.push(format!("{} chips for {price}", settings.stack));
    }
    parts.push(format!(
        "odds {}",
        if settings.live_odds { "on" } else { "off" }
    ));
    parts.push(format!(
        "hints {}",
        if settings.hints { "on" } else { "off" }
    ));
    format!("The table now plays {}", parts.join(", "))
}

fn winnings(roster: &Roster, shares: &[(PlayerId, Chips)]) -> String {
    let total = shares
        .iter()
        .fold(0, |sum: Chips, share| sum.saturating_add(share.1));
    let verb = if shares.len() == 1 { "wins" } else { "split" };
    let names = list(shares.iter().map(|share| roster.call(share.0)));
    format!("{names} {verb} {total}")
}

/// "Ann", "Ann and Bo", or "Ann, Bo and Cy".
pub(crate) fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.collect();
    match names.split_last() {
        Some((last, [])) => (*last).into(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => "nobody".into(),
    }
}

/// A run of the board, counted from 0.
pub(crate) fn ordinal(run: usize) -> &'static str {
    ["first", "second", "third"].get(run).unwrap_or(&"next")
}

fn times(runs: u8) -> &'static str {
    match runs {
        1 => "once",
        2 => "twice",
        _ => "three times",
    }
}

impl Live {
    /// "the pot", "side pot 2" or "the main pot, second run".
    pub(crate) fn pot_title(&self, pot: usize, run: usize) -> String {
        let has_sides = self.hand.pots().len() > 1 || self.hand.awards().iter().any(|a| a.pot > 0);
        let title = match pot {
            0 if has_sides => "the main pot".into(),
            0 => "the pot".into(),
            side => format!("side pot {side}"),
        };
        match self.hand.boards().len() {
            1 => title,
            _ => format!("{title}, {} run", ordinal(run)),
        }
    }

    /// Who won a pot, and with what if the cards are known.
    pub(crate) fn describe_award(&self, roster: &Roster, award: &Award) -> String {
        let shares: Vec<_> = award
            .shares
            .iter()
            .map(|&(p, chips)| (self.player(p), chips))
            .collect();
        let mut text = winnings(roster, &shares);
        let title = self.pot_title(award.pot, award.run);
        if title != "the pot" {
            text += &format!(" ({title})");
        }
        let board = self
            .hand
            .boards()
            .get(award.run)
            .filter(|board| board.len() == 5);
        let hole = award
            .shares
            .first()
            .and_then(|&(p, _)| self.hand.players()[p].shown);
        if let Some((board, hole)) = board.zip(hole) {
            text += &format!(
                ": {}",
                evaluate(board.iter().copied().chain(hole).collect())
            );
        }
        text
    }

    fn is_walk(&self) -> bool {
        self.is_over() && !self.derailed && self.hand.awards().is_empty()
    }

    /// The pots paid so far, in words.
    pub(crate) fn results(&self, roster: &Roster) -> Vec<String> {
        // With a dead small blind and no call, there is no pot.
        if let (true, Some(winner)) = (self.is_walk(), self.hand.live().next()) {
            return vec![format!(
                "{} takes the blind back",
                roster.call(self.player(winner))
            )];
        }
        let (true, Some(result)) = (self.derailed, &self.result) else {
            let awards = self.hand.awards().iter();
            return awards
                .map(|award| self.describe_award(roster, award))
                .collect();
        };
        let starts = self
            .hand
            .setup()
            .entrants
            .iter()
            .map(|entrant| entrant.stack);
        let gains = self.players().zip(result.iter().zip(starts));
        gains
            .filter(|(_, (end, start))| *end > start)
            .map(|(player, (end, start))| format!("{} gains {}", roster.call(player), end - start))
            .collect()
    }
}
