//! Becoming the host, once a person has confirmed that the old one is gone, or at the old one's wish.

use super::catch_up::GIVE_UP_MS;
use super::{Now, Output, Replica};
use crate::event::{Event, RosterEvent};
use crate::refusal::require;
use crate::{DeviceId, Link, Plain, Refusal, Store, epoch};

/// How long the others get to say how far their logs go, unless all have.
const GATHER_MS: u64 = 1200;
/// A word from the host this soon after the request may have been on its way already.
const IN_FLIGHT_MS: u64 = 200;

#[derive(Clone, Copy, Debug)]
pub(super) struct Takeover {
    asked_at: u64,
    /// When the host last still counted as in reach.
    lost_at: u64,
}

impl<S: Store> Replica<S> {
    /// Takes over from a host that is out of reach, from the most advanced log in reach. If the
    /// host has only just gone quiet, this waits to see whether it stays so.
    pub fn take_over(&mut self, now: Now) {
        let refusal = match self.id() {
            None => Refusal::not_at_table(),
            Some(_) if self.mending.is_some() => Refusal::illegal("the night is not whole yet"),
            Some(_) if self.is_host() => Refusal::illegal("this device is the host already"),
            Some(_) if self.taking_over.is_some() => {
                Refusal::illegal("this device is taking over already")
            }
            Some(_) => {
                self.taking_over = Some(Takeover {
                    asked_at: now.steady,
                    lost_at: now.steady,
                });
                return self.advance(now);
            }
        };
        self.outputs.push_back(Output::Answer(Err(refusal)));
    }

    /// Takes the step that begins the term of `heir`, in its name.
    pub(super) fn hand_over(
        &mut self,
        heir: DeviceId,
        events: Vec<Event>,
        now: Now,
    ) -> Result<(), Refusal> {
        let roster = &self.night.roster;
        let peer = roster
            .member(heir)
            .and_then(|member| self.peers.get(&member.key));
        let tip = peer
            .filter(|peer| peer.is_online(now.steady))
            .and_then(|peer| peer.tip);
        require!(
            tip.is_some_and(|tip| self.night.since(tip.mark).is_some()),
            "{} is out of reach, so it cannot become the host",
            roster.which_device(heir).tell(&Plain)
        );
        self.begin_term(heir, events, now)?;
        self.announce(now);
        Ok(())
    }

    fn begin_term(&mut self, host: DeviceId, events: Vec<Event>, now: Now) -> Result<(), Refusal> {
        let spent = || {
            Refusal::illegal(
                "this night has changed hosts too often: settle up and open a new table",
            )
        };
        let epoch = epoch::taken_over(self.night.epoch(), host).ok_or_else(spent)?;
        self.commit(epoch, host, 0, events, now)
    }

    pub(super) fn finish_takeover(&mut self, now: Now) {
        let Some(Takeover {
            asked_at,
            lost_at: since,
        }) = self.taking_over
        else {
            return;
        };
        let host = self.night.host().and_then(|host| self.peers.get(&host));
        let host_spoke = host.is_some_and(|host| host.heard_at > Some(asked_at + IN_FLIGHT_MS));
        if self.link(now) == Link::Up && !host_spoke && !self.is_host() {
            self.taking_over = Some(Takeover {
                asked_at,
                lost_at: now.steady,
            });
            return;
        }
        let waited = now.steady - since;
        let is_behind = self.is_behind(now);
        let has_spoken = |key| {
            self.peers
                .get(key)
                .is_some_and(|peer| peer.heard_at > Some(since))
        };
        let others = self.others();
        let all_spoke = others
            .iter()
            .all(|key| self.night.host() == Some(*key) || has_spoken(key));
        let outcome = match (self.link(now), self.id()) {
            (_, None) => Err(Refusal::not_at_table()),
            // It has fetched steps of its own that it had lost.
            _ if self.is_host() => Ok(()),
            (Link::Up, _) => Err(Refusal::illegal(
                "the host is in reach, so there is no need to take over",
            )),
            _ if (waited < GATHER_MS && !all_spoke) || (is_behind && waited < GIVE_UP_MS) => return,
            (_, Some(id)) => self.begin_term(id, vec![Event::Roster(RosterEvent::TookOver)], now),
        };
        self.taking_over = None;
        self.announce(now);
        self.changed();
        self.outputs.push_back(Output::Answer(outcome));
    }
}
