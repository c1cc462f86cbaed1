//! Facts from the log's events, and from a hand's record.

use std::sync::Arc;

use pokar_rules::Action;

use super::{Acted, Fact, Facts, Payout, WhichPot, Who};
use crate::event::{Act, ClockEvent, Entry, Event, GameEvent, RosterEvent};
use crate::roster::Roster;
use crate::{Chips, Night, PlayerId};

impl Night {
    /// The last `count` steps in words, oldest first. Undone steps stay, followed by their undo.
    pub fn steps(&self, count: usize) -> Vec<String> {
        self.last_steps(count)
            .map(|step| step.tell(&**self.settings()))
            .collect()
    }

    /// The facts of the same steps.
    pub fn last_steps(&self, count: usize) -> impl DoubleEndedIterator<Item = Facts> {
        let start = self.entries.len().saturating_sub(count);
        self.entries[start..].iter().map(|entry| self.facts(entry))
    }

    pub(crate) fn describe(&self, entry: &Entry) -> String {
        self.facts(entry).tell(&**self.settings())
    }

    pub(crate) fn facts(&self, entry: &Entry) -> Facts {
        let roster = &self.roster;
        let seated = entry.game_events().filter_map(|event| match *event {
            GameEvent::Seated { player, .. } => Some(player),
            _ => None,
        });
        let seated: Vec<PlayerId> = seated.collect();
        let fact = |event: &Event| match *event {
            Event::Game(GameEvent::Configured(_) | GameEvent::Ruled(_)) if entry.seq == 1 => None,
            // These go without saying when a player sits down.
            Event::Game(GameEvent::Arranged(_)) if !seated.is_empty() => None,
            Event::Game(GameEvent::Bought { player, .. } | GameEvent::SittingOut(player, _))
            | Event::Roster(RosterEvent::Named(player, _) | RosterEvent::Assigned(player, _))
                if seated.contains(&player) =>
            {
                None
            }
            Event::Game(GameEvent::Seated { player, .. }) => (seated[0] == player)
                .then(|| Fact::Seated(seated.iter().map(|&id| roster.who(id)).collect())),
            Event::Game(GameEvent::Acted {
                player,
                act,
                all_in,
            }) => Some(Fact::Acted(Acted {
                // Only a step's first event was asked for. Later folds follow by themselves.
                by_host: roster.device_of(player) != Some(entry.by)
                    && entry.events.first() == Some(event),
                ..Acted::new(roster.who(player), act, all_in)
            })),
            Event::Game(GameEvent::Ended(_)) if entry.events.first() == Some(event) => {
                Some(Fact::Restored)
            }
            Event::Game(ref event) => game_fact(roster, event),
            Event::Roster(RosterEvent::Joined(_)) if entry.game_events().next().is_some() => None,
            Event::Roster(RosterEvent::TookOver) if !self.is_takeover(entry) => {
                let is_alone = |event: &Event| {
                    use RosterEvent::{Addresses, TookOver};
                    matches!(event, Event::Roster(TookOver | Addresses(..)))
                };
                entry.events.iter().all(is_alone).then_some(Fact::Resumed)
            }
            Event::Roster(ref event) => roster_fact(roster, event, entry),
            Event::Clock(ClockEvent::Paused(paused)) => Some(Fact::Paused(paused)),
            Event::Clock(ClockEvent::Level(level)) => Some(Fact::Level(level)),
            // Of several steps that go together, the earliest is the one that was meant.
            Event::Undone(seq) if entry.events.iter().any(|e| undoes_before(e, seq)) => None,
            Event::Undone(seq) => {
                let index = usize::try_from(seq).ok()?.checked_sub(1)?;
                Some(Fact::Undone(self.facts(self.entries.get(index)?)))
            }
        };
        // The warning comes first, since a narrow screen cuts a step's words short.
        let repriced = self.repriced_by(entry).map(Fact::Repriced);
        let facts = entry.events.iter().filter_map(fact);
        Facts::joining_halves(repriced.into_iter().chain(facts))
    }

    /// How many finished hands a step gave another price, if it did.
    pub(crate) fn repriced_by(&self, entry: &Entry) -> Option<u64> {
        let found = (self.repricings).binary_search_by_key(&entry.seq, |&(seq, _)| seq);
        found.ok().map(|index| self.repricings[index].1)
    }
}

fn undoes_before(event: &Event, seq: u64) -> bool {
    matches!(*event, Event::Undone(other) if other < seq)
}

impl Acted {
    pub(crate) fn new(player: Who, act: Act, all_in: bool) -> Self {
        Self {
            player,
            action: Action::from(act).into(),
            chips: match act {
                Act::Fold | Act::Check => 0,
                Act::Call(chips) | Act::Bet(chips) | Act::Raise(chips) => chips,
            },
            opens: matches!(act, Act::Bet(_)),
            all_in,
            by_host: false,
        }
    }
}

/// The fact in an event that needs no other event of its step.
fn game_fact(roster: &Roster, event: &GameEvent) -> Option<Fact> {
    let who = |player| roster.who(player);
    let won = |shares: &[(PlayerId, Chips)], half| {
        let shares = shares.iter().map(|&(id, chips)| (who(id), chips));
        let pot = WhichPot {
            half,
            ..WhichPot::default()
        };
        Fact::Won(Payout::new(shares.collect(), pot))
    };
    Some(match *event {
        GameEvent::Configured(ref changed) | GameEvent::Ruled(ref changed) => {
            Fact::Configured(Arc::new((**changed).clone()))
        }
        GameEvent::Bought { player, chips } => Fact::Bought(who(player), chips),
        GameEvent::Corrected { player, from, to } => Fact::Corrected(who(player), from, to),
        GameEvent::Moved { from, to, chips } => Fact::Gave(who(from), who(to), chips),
        GameEvent::SittingOut(player, on) => Fact::SittingOut(who(player), on),
        GameEvent::Posting(player, on) => Fact::Posting(who(player), on),
        GameEvent::Straddling(player, on) => Fact::Straddling(who(player), on),
        GameEvent::Left(player) => Fact::Left(who(player)),
        GameEvent::Reseated { player, chair } => Fact::Reseated(who(player), chair.into()),
        GameEvent::Button(player) => Fact::Button(who(player)),
        GameEvent::Dealt(ref deal) => Fact::Dealt(deal.hand),
        GameEvent::Shown(player, ref cards) => Fact::Shown(who(player), cards.to_vec()),
        GameEvent::Mucked(player) => Fact::Mucked(who(player)),
        GameEvent::Board { run, ref cards } => Fact::Board(run.into(), cards.to_vec()),
        GameEvent::Agreed { player, runs } => Fact::Agreed(who(player), runs.into()),
        GameEvent::RunIt(runs) => Fact::RunIt(runs.into()),
        GameEvent::Awarded(ref shares) => won(shares, None),
        GameEvent::AwardedHalf(half, ref shares) => won(shares, Some(half)),
        GameEvent::DealtAs(ref deal) => Fact::DealtAs(deal.hand, deal.ruling.kind),
        GameEvent::BombCalled(bomb) => Fact::BombCalled(bomb),
        GameEvent::KnockedOut(ref players) => {
            Fact::KnockedOut(players.iter().copied().map(who).collect())
        }
        GameEvent::Misdealt => Fact::Misdealt,
        GameEvent::Arranged(_) => Fact::Arranged,
        GameEvent::LastHand(hand) => Fact::LastHand(hand),
        GameEvent::AddedOn { player, chips } => Fact::AddedOn(who(player), chips),
        GameEvent::Bounty(ref bounty) => Fact::Bounty(
            bounty.to.iter().copied().map(who).collect(),
            who(bounty.from),
        ),
        GameEvent::Reawarded {
            hand, ref winners, ..
        } => Fact::Reawarded(hand, winners.iter().copied().map(who).collect()),
        GameEvent::Paid(paid) => Fact::Paid(who(paid.from), who(paid.to), paid.amount),
        GameEvent::Unpaid(paid) => Fact::Unpaid(who(paid.from), who(paid.to), paid.amount),
        GameEvent::Banker(banker) => Fact::Banker(banker.map(who)),
        GameEvent::Closed(_) => Fact::Ended,
        GameEvent::Seated { .. } | GameEvent::Acted { .. } | GameEvent::Ended(_) => return None,
    })
}

fn roster_fact(roster: &Roster, event: &RosterEvent, entry: &Entry) -> Option<Fact> {
    Some(match *event {
        RosterEvent::Opened { .. } => Fact::Opened,
        RosterEvent::Joined(_) => Fact::Joined(entry.by),
        RosterEvent::Removed(device) => Fact::Removed(device),
        RosterEvent::TookOver => Fact::TookOver(roster.which_device(entry.by)),
        RosterEvent::Named(player, ref name) => Fact::Renamed(player, name.clone()),
        RosterEvent::Assigned(player, device) => Fact::Assigned(roster.who(player), device),
        RosterEvent::Addresses(..) => return None,
    })
}
