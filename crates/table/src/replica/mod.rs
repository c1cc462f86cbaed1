//! One device's copy of a night, kept in step with the others'.
//!
//! It has no socket and no clock: the caller hands it messages and the time, and takes what it has
//! to say from [`Replica::poll`]. docs/reference/linking.md describes the protocol.

mod catch_up;
#[cfg(test)]
mod fuzz;
mod guest;
mod host;
mod mending;
mod message;
mod pages;
mod peer;
mod presence;
mod resuming;
mod saving;
mod show;
#[cfg(test)]
mod simulator;
mod takeover;
mod twin;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;

use pokar_cards::Card;

use crate::limits::MAX_ADDRESSES;
use crate::{DeviceId, DeviceKey, Mark, Name, Night, PlayerId, Refusal, Settings, Store, TableId};
use message::{Body, Claim, Request, Term, Tip};
use peer::Peer;

pub use message::{MalformedMessage, Message};
pub use pages::Stray;

/// A moment by two clocks, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Now {
    /// Since any fixed start. It never goes back, and times the protocol.
    pub steady: u64,
    /// Since 1970. It dates the steps, and runs the blind clock.
    pub wall: u64,
}

/// Something that a replica asks of its caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Send this, if the device can be reached. Nothing need be queued for long.
    Send(DeviceKey, Message),
    /// [`Replica::view`] has changed.
    Changed,
    /// The outcome of a command or a takeover of this device. Each gets exactly one.
    Answer(Result<(), Refusal>),
    /// Something for the player to read.
    Notice(String),
}

/// Why a device's connection should be closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Offence {
    /// It is not at this table, or no longer.
    #[error("it is not at this table")]
    Stranger,
    /// It sends faster than any player or script that waits for answers.
    #[error("it sends too many messages")]
    Flood,
    /// It sent steps that no host could have made.
    #[error("it sent an impossible step")]
    Impossible,
}

/// One device's copy of a night.
#[derive(Debug)]
pub struct Replica<S> {
    key: DeviceKey,
    night: Night,
    store: S,
    random: fastrand::Rng,
    outputs: VecDeque<Output>,
    peers: BTreeMap<DeviceKey, Peer>,
    /// The device whose invite was accepted, trusted until the log names it.
    sponsor: Option<DeviceKey>,
    addresses: Vec<SocketAddr>,
    next_heartbeat: u64,
    /// This device's commands that have no outcome yet. Only the first has been sent.
    requests: VecDeque<Request>,
    requested_at: Option<u64>,
    receipt: u32,
    catch_up: catch_up::CatchUp,
    taking_over: Option<takeover::Takeover>,
    /// Who is online, by the host's word.
    online: u64,
    /// The link and the online devices as last shown.
    shown: Option<(crate::Link, u64)>,
    claim: Option<Claim>,
    is_dismissed: bool,
    holes: Vec<(PlayerId, Vec<Card>)>,
    /// The deal to which `holes` belong.
    holes_deal: Option<Mark>,
    set_aside: Vec<String>,
    disk: saving::Disk,
    /// `None` if this replica did not start from a saved linked night.
    resumed: Option<resuming::Resumed>,
    /// The epoch in which this replica knows itself to be the only one that decides.
    own_epoch: Option<u64>,
    mending: Option<mending::Mending>,
    twin: twin::Twin,
}

impl<S: Store> Replica<S> {
    /// A replica of a saved night. With none, it waits for the steps of a [sponsor](Self::trust).
    ///
    /// `seed` must differ from one start to the next.
    pub fn new(key: DeviceKey, night: Option<Night>, mut store: S, seed: u64) -> Self {
        let night = night.unwrap_or_else(Night::empty);
        let warning = store.take_warning().map(Output::Notice);
        Self {
            key,
            disk: saving::Disk::holding(night.entries.len()),
            resumed: night.is_linked().then(resuming::Resumed::default),
            own_epoch: None,
            mending: None,
            twin: twin::Twin::of(&night, key),
            night,
            set_aside: store.set_aside(),
            store,
            random: fastrand::Rng::with_seed(seed),
            outputs: [Output::Changed].into_iter().chain(warning).collect(),
            peers: BTreeMap::new(),
            sponsor: None,
            addresses: Vec::new(),
            next_heartbeat: 0,
            requests: VecDeque::new(),
            requested_at: None,
            receipt: 0,
            catch_up: catch_up::CatchUp::default(),
            taking_over: None,
            online: 0,
            shown: None,
            claim: None,
            is_dismissed: false,
            holes: Vec::new(),
            holes_deal: None,
        }
    }

    /// Begins a new night as its host. Unless it is `linked`, no other device can join.
    pub fn open_table(
        &mut self,
        table: TableId,
        linked: bool,
        settings: &Settings,
        players: &[Name],
        now: Now,
    ) -> Result<(), Refusal> {
        let events = Night::opening(table, linked, self.key, settings, players)?;
        self.commit(1, DeviceId(0), 0, events, now)
    }

    /// Takes the word of the device whose invite this one accepted.
    pub fn trust(&mut self, sponsor: DeviceKey) {
        self.sponsor = Some(sponsor);
        self.is_dismissed = false;
    }

    /// Says where this device listens. The log learns of it with its next step.
    pub fn set_addresses(&mut self, addresses: &[SocketAddr]) {
        self.strand_pages(addresses);
        self.addresses = addresses.iter().take(MAX_ADDRESSES).copied().collect();
    }

    /// The night as far as this device has it.
    pub fn night(&self) -> &Night {
        &self.night
    }

    /// Whether this device decides the steps.
    pub fn is_host(&self) -> bool {
        self.night.host() == Some(self.key)
    }

    /// Whether this device listens to that one.
    pub fn knows(&self, device: DeviceKey) -> bool {
        let is_sponsor = self.sponsor == Some(device) && self.night.roster.id_of(device).is_none();
        is_sponsor || self.night.roster.present(device).is_some() || self.is_witness(device)
    }

    /// The next thing to do.
    pub fn poll(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Takes a message from a device whose key has been proved.
    pub fn handle(&mut self, from: DeviceKey, message: Message, now: Now) -> Result<(), Offence> {
        if !self.knows(from) {
            return Err(Offence::Stranger);
        }
        if from == self.key {
            self.handle_twin(message.0, now);
            return Ok(());
        }
        let is_offer = match &message.0 {
            Body::Status(status) => self.would_follow(from, status.tip, now),
            body => matches!(body, Body::Batch { .. }),
        };
        if self.is_witness(from) && !is_offer {
            return Err(Offence::Stranger);
        }
        let cost = self.cost(from, &message.0);
        let peer = self.peers.entry(from).or_default();
        if !peer.spend(cost, now.steady) {
            return Err(Offence::Flood);
        }
        peer.heard_at = Some(now.steady);
        match message.0 {
            Body::Status(status) => self.handle_status(from, status, now),
            Body::Fetch(marks) => self.handle_fetch(from, &marks),
            Body::Batch {
                tip,
                after,
                entries,
            } => self.handle_batch(from, tip, after, entries, now)?,
            Body::Request { request, .. } => self.handle_request(from, &request, now),
            Body::Answer {
                nonce,
                receipt,
                refusal,
            } => self.handle_answer(from, nonce, receipt, refusal),
        }
        self.advance(now);
        Ok(())
    }

    /// What a message takes from its sender's allowance. One that follows from this device's own
    /// last word is free, so playing as fast as answers come is no flood.
    fn cost(&self, from: DeviceKey, body: &Body) -> u64 {
        let peer = self.peers.get(&from);
        match body {
            _ if self.night.host() == Some(from) => 0,
            Body::Request { receipt, .. } if peer.is_some_and(|p| p.receipt == Some(*receipt)) => 0,
            Body::Fetch(marks)
                if peer
                    .is_some_and(|p| p.fetched_to.is_some_and(|to| marks.first() == Some(&to))) =>
            {
                0
            }
            Body::Batch { .. } if self.catch_up.is_awaiting(from) => 0,
            Body::Fetch(_) => 5,
            _ => 1,
        }
    }

    /// Does whatever the last change has made possible.
    fn advance(&mut self, now: Now) {
        self.track_lead(now);
        self.finish_mending(now);
        self.finish_takeover(now);
        self.show_presence(now);
        self.push_requests(now);
    }

    fn id(&self) -> Option<DeviceId> {
        self.night
            .roster
            .present(self.key)
            .filter(|_| !self.is_dismissed)
    }

    fn tip(&self) -> Tip {
        Tip {
            term: Term {
                epoch: self.night.epoch(),
                host: self.night.host(),
            },
            mark: self.night.mark(),
        }
    }

    /// The other devices that keep a copy of the night.
    fn others(&self) -> Vec<DeviceKey> {
        let members = self.night.roster.devices().map(|(_, member)| member);
        let others = members.filter(|member| member.key != self.key && !member.is_page());
        others.map(|member| member.key).collect()
    }

    fn send(&mut self, to: DeviceKey, body: Body) {
        // A witness learns nothing of the night, and is only asked for its steps.
        if matches!(body, Body::Fetch(_)) || !self.is_witness(to) {
            self.outputs.push_back(Output::Send(to, Message(body)));
        }
    }

    fn notify(&mut self, words: String) {
        self.outputs.push_back(Output::Notice(words));
    }

    fn changed(&mut self) {
        if self.outputs.back() != Some(&Output::Changed) {
            self.outputs.push_back(Output::Changed);
        }
    }
}
