//! The devices of a night, the players' names, and who plays on which. None of it is ever undone.

use std::net::SocketAddr;

use crate::event::{Mismatch, RosterEvent, ensure};
use crate::limits::{MAX_ADDRESSES, MAX_DEVICES, MAX_PLAYERS};
use crate::{DeviceId, DeviceKey, Name, PlayerId, TableId, WhichDevice, Who};

/// A device that has joined a night.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// The fingerprint by which the others know it.
    pub key: DeviceKey,
    /// Where it last listened.
    pub addresses: Vec<SocketAddr>,
    /// The host has shut it out.
    pub removed: bool,
}

impl Member {
    /// Whether it is a browser, for which the host stands in.
    pub(crate) fn is_page(&self) -> bool {
        listens_nowhere(&self.addresses)
    }
}

/// Whether these are the addresses that mark a browser.
pub(crate) fn listens_nowhere(addresses: &[SocketAddr]) -> bool {
    matches!(addresses, [address] if address.port() == 0)
}

#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub(crate) table: TableId,
    pub(crate) linked: bool,
    pub(crate) host: DeviceId,
    pub(crate) members: Vec<Member>,
    pub(crate) removals: u64,
    players: Vec<(Name, DeviceId)>,
}

impl Roster {
    pub(crate) fn new() -> Self {
        Self {
            table: TableId([0; 8]),
            linked: false,
            host: DeviceId(0),
            members: Vec::new(),
            removals: 0,
            players: Vec::new(),
        }
    }

    pub(crate) fn apply(&mut self, event: &RosterEvent, by: DeviceId) -> Result<(), Mismatch> {
        match *event {
            RosterEvent::Opened { table, linked } => {
                ensure(self.members.is_empty(), "the table is opened twice")?;
                (self.table, self.linked) = (table, linked);
            }
            RosterEvent::Joined(key) => match self.id_of(key) {
                Some(device) => self.member_mut(device)?.removed = false,
                None => {
                    ensure(self.members.len() < MAX_DEVICES, "too many devices")?;
                    self.members.push(Member {
                        key,
                        addresses: Vec::new(),
                        removed: false,
                    });
                }
            },
            RosterEvent::Addresses(device, ref addresses) => {
                ensure(addresses.len() <= MAX_ADDRESSES, "too many addresses")?;
                self.member_mut(device)?.addresses.clone_from(addresses);
            }
            RosterEvent::Removed(device) => {
                ensure(device != self.host, "the host is removed")?;
                self.member_mut(device)?.removed = true;
                self.removals += 1;
            }
            RosterEvent::TookOver => {
                ensure(!self.member_mut(by)?.removed, "a removed device takes over")?;
                self.host = by;
            }
            RosterEvent::Named(player, ref name) if player == self.next_player() => {
                ensure(self.players.len() < MAX_PLAYERS, "too many players")?;
                self.players.push((name.clone(), by));
            }
            RosterEvent::Named(player, ref name) => self.player_mut(player)?.0 = name.clone(),
            RosterEvent::Assigned(player, device) => {
                self.member_mut(device)?;
                self.player_mut(player)?.1 = device;
            }
        }
        Ok(())
    }

    fn member_mut(&mut self, device: DeviceId) -> Result<&mut Member, Mismatch> {
        let member = self.members.get_mut(usize::from(device.0));
        member.ok_or(Mismatch("an unknown device"))
    }

    fn player_mut(&mut self, player: PlayerId) -> Result<&mut (Name, DeviceId), Mismatch> {
        let entry = self.players.get_mut(usize::from(player.0));
        entry.ok_or(Mismatch("an unknown player"))
    }

    pub(crate) fn member(&self, device: DeviceId) -> Option<&Member> {
        self.members.get(usize::from(device.0))
    }

    /// The device with this key, even if it was removed.
    pub(crate) fn id_of(&self, key: DeviceKey) -> Option<DeviceId> {
        let index = self.members.iter().position(|member| member.key == key)?;
        Some(DeviceId(index as u8))
    }

    /// The device with this key, unless it was removed.
    pub(crate) fn present(&self, key: DeviceKey) -> Option<DeviceId> {
        self.id_of(key)
            .filter(|&id| self.member(id).is_some_and(|member| !member.removed))
    }

    /// The devices that have not been removed.
    pub(crate) fn devices(&self) -> impl Iterator<Item = (DeviceId, &Member)> {
        let numbered = (0..).map(DeviceId).zip(&self.members);
        numbered.filter(|(_, member)| !member.removed)
    }

    pub(crate) fn next_player(&self) -> PlayerId {
        PlayerId(self.players.len() as u16)
    }

    pub(crate) fn name(&self, player: PlayerId) -> Option<&Name> {
        self.players
            .get(usize::from(player.0))
            .map(|(name, _)| name)
    }

    /// A player's name, for a sentence.
    pub(crate) fn call(&self, player: PlayerId) -> &str {
        self.name(player).map_or("that player", Name::as_str)
    }

    pub(crate) fn device_of(&self, player: PlayerId) -> Option<DeviceId> {
        self.players.get(usize::from(player.0)).map(|&(_, id)| id)
    }

    pub(crate) fn who(&self, id: PlayerId) -> Who {
        let name = self.call(id).to_owned();
        Who { id, name }
    }

    pub(crate) fn which_device(&self, id: DeviceId) -> WhichDevice {
        let first = self.players.iter().position(|(_, held)| *held == id);
        let owner = first.map(|index| self.who(PlayerId(index as u16)));
        WhichDevice { id, owner }
    }
}
