//! The ways to begin a session, and the work that is done before its thread starts.

use std::net::{SocketAddr, UdpSocket};

use pokar_table::{
    DeviceKey, Folder, Journal, JournalError, Name, Night, Replica, Settings, TableId,
};

use crate::addresses::{self, ANY, DEFAULT_PORT};
use crate::identity::{Identity, random};
use crate::watch::Watch;
use crate::{Invite, LinkError};

/// Hotseat proves nothing to anyone, so it needs no key of its own.
const HOTSEAT_KEY: DeviceKey = DeviceKey([0; 16]);

/// How a session begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opening {
    /// A new night on this device alone.
    Hotseat {
        /// Two to nine, clockwise. The first has the button.
        players: Vec<Name>,
        /// The stakes and house rules.
        settings: Settings,
    },
    /// The same, but nothing is read from the folder or written to it.
    Unsaved {
        /// Two to nine, clockwise. The first has the button.
        players: Vec<Name>,
        /// The stakes and house rules.
        settings: Settings,
    },
    /// A new night that other devices can join.
    Host {
        /// Who plays on this device. With none, it is a shared display.
        players: Vec<Name>,
        /// The stakes and house rules.
        settings: Settings,
        /// The one address to use. With none, every network is used.
        listen: Option<SocketAddr>,
    },
    /// Joins another device's table, or returns to one.
    Join {
        /// From the host.
        invite: Invite,
        /// Who plays on this device. With none, it is a shared display.
        players: Vec<Name>,
        /// The one address to use. With none, every network is used.
        listen: Option<SocketAddr>,
    },
    /// Reopens a saved night in the same role.
    Resume {
        /// With none, the last.
        night: Option<TableId>,
    },
}

/// A session that is ready for its thread.
pub(crate) enum Prepared {
    Hotseat(Box<Replica<Journal>>),
    Linked(Box<Replica<Journal>>, Identity, UdpSocket),
    Joining(Invite, Vec<Name>, Identity, UdpSocket),
}

impl Opening {
    pub(crate) fn prepare(self, folder: &Folder) -> Result<Prepared, LinkError> {
        let table = TableId(random()?);
        let now = Watch::start().now();
        match self {
            Self::Hotseat { players, settings } => {
                let mut replica = replica_of(folder, table, HOTSEAT_KEY)?;
                replica.open_table(table, false, &settings, &players, now)?;
                note_opened(folder, table, None);
                Ok(Prepared::Hotseat(replica.into()))
            }
            Self::Unsaved { players, settings } => {
                let mut replica = replica(HOTSEAT_KEY, None, Journal::unsaved())?;
                replica.open_table(table, false, &settings, &players, now)?;
                Ok(Prepared::Hotseat(replica.into()))
            }
            Self::Host {
                players,
                settings,
                listen,
            } => {
                let identity = Identity::of(folder)?;
                let anywhere = || addresses::bind_near((ANY, DEFAULT_PORT).into());
                let socket = listen.map_or_else(anywhere, addresses::bind)?;
                let local = socket.local_addr().map_err(LinkError::system)?;
                let mut replica = replica_of(folder, table, identity.key())?;
                replica.set_addresses(&addresses::advertised(local));
                replica.open_table(table, true, &settings, &players, now)?;
                note_opened(folder, table, Some(local));
                Ok(Prepared::Linked(replica.into(), identity, socket))
            }
            Self::Join {
                invite,
                players,
                listen,
            } => {
                let local = listen.unwrap_or_else(|| addresses::local_for(&invite.addresses));
                Ok(Prepared::Joining(
                    invite,
                    players,
                    Identity::of(folder)?,
                    addresses::bind(local)?,
                ))
            }
            Self::Resume { night } => {
                let none = || JournalError::NoNight(folder.path().into());
                resume(folder, night.or_else(|| folder.last()).ok_or_else(none)?)
            }
        }
    }
}

fn resume(folder: &Folder, table: TableId) -> Result<Prepared, LinkError> {
    let (journal, night) = Journal::open(folder.journal_path(table))?;
    if !night.is_linked() {
        note_opened(folder, table, None);
        return Ok(Prepared::Hotseat(
            replica(HOTSEAT_KEY, Some(night), journal)?.into(),
        ));
    }
    let identity = Identity::of(folder)?;
    let member = night
        .members()
        .iter()
        .find(|member| member.key == identity.key());
    let logged = &member.ok_or(LinkError::NotAMember)?.addresses;
    let local = addresses::recall(folder, table).unwrap_or_else(|| {
        let port = logged.first().map_or(0, SocketAddr::port);
        (addresses::local_for(logged).ip(), port).into()
    });
    // An address given with --listen may have gone with its network.
    let socket = addresses::bind_near(local)
        .or_else(|_| addresses::bind_near((ANY, local.port()).into()))?;
    note_opened(folder, table, socket.local_addr().ok());
    let replica = replica(identity.key(), Some(night), journal)?;
    Ok(Prepared::Linked(replica.into(), identity, socket))
}

/// The replica of a table, from its journal if this folder has one.
pub(crate) fn replica_of(
    folder: &Folder,
    table: TableId,
    key: DeviceKey,
) -> Result<Replica<Journal>, LinkError> {
    let path = folder.journal_path(table);
    if !path.exists() {
        return replica(key, None, Journal::create(path));
    }
    let (journal, night) = Journal::open(path)?;
    replica(key, Some(night), journal)
}

fn replica(
    key: DeviceKey,
    night: Option<Night>,
    journal: Journal,
) -> Result<Replica<Journal>, LinkError> {
    Ok(Replica::new(
        key,
        night,
        journal,
        u64::from_le_bytes(random()?),
    ))
}

/// Both notes have fallbacks, so a full disk need not keep a night from opening.
pub(crate) fn note_opened(folder: &Folder, table: TableId, local: Option<SocketAddr>) {
    let remembered = local.map_or(Ok(()), |local| addresses::remember(folder, table, local));
    if let Err(error) = remembered.and(folder.set_last(table)) {
        tracing::warn!("{error}");
    }
}
