//! The open connections, and which to close when there are too many.
//!
//! A connection on which no page has shown its token gives way to a new one. So callers that only
//! hold connections open cannot shut the players out.

use std::cell::Cell;
use std::net::IpAddr;
use std::rc::Rc;
use std::time::Instant;

use pokar_table::DeviceKey;
use tokio::sync::Notify;

use crate::limits;

/// What is known of one connection.
pub(crate) struct Connection {
    pub(crate) from: IpAddr,
    pub(crate) is_secure: Cell<bool>,
    /// A page of this table has used it.
    is_proved: Cell<bool>,
    /// The page whose events it carries.
    stream: Cell<Option<DeviceKey>>,
    active_at: Cell<Instant>,
    closing: Notify,
}

impl Connection {
    /// Notes that it has got somewhere.
    pub(crate) fn touch(&self) {
        self.active_at.set(Instant::now());
    }

    pub(crate) fn prove(&self) {
        self.is_proved.set(true);
    }

    /// Waits until it must be closed.
    pub(crate) async fn evicted(&self) {
        self.closing.notified().await;
    }
}

/// The oldest first.
#[derive(Default)]
pub(crate) struct Connections(Vec<Rc<Connection>>);

impl Connections {
    /// Makes room for a connection, unless players hold all that there is.
    pub(crate) fn open(&mut self, from: IpAddr) -> Option<Rc<Connection>> {
        self.0.retain(|open| Rc::strong_count(open) > 1);
        let from_there = self.0.iter().filter(|open| open.from == from).count();
        let is_crowding = from_there >= limits::CONNECTIONS_EACH;
        if is_crowding || self.0.len() >= limits::CONNECTIONS {
            let gives_way = |open: &Rc<Connection>| {
                !open.is_proved.get() && (!is_crowding || open.from == from)
            };
            self.evict(self.0.iter().position(gives_way)?);
        }
        let connection = Rc::new(Connection {
            from,
            is_secure: Cell::new(false),
            is_proved: Cell::new(false),
            stream: Cell::new(None),
            active_at: Cell::new(Instant::now()),
            closing: Notify::new(),
        });
        self.0.push(connection.clone());
        Some(connection)
    }

    /// Notes that a connection carries a page's events. A phone that has lost the network leaves
    /// its stream behind, so the page's oldest gives way.
    pub(crate) fn stream(&mut self, connection: &Connection, page: DeviceKey) {
        self.0.retain(|open| Rc::strong_count(open) > 1);
        let is_own = |open: &Rc<Connection>| open.stream.get() == Some(page);
        if self.0.iter().filter(|open| is_own(open)).count() >= limits::STREAMS_EACH
            && let Some(oldest) = self.0.iter().position(is_own)
        {
            self.evict(oldest);
        }
        connection.stream.set(Some(page));
    }

    /// Closes those that are idle or stalled.
    pub(crate) fn sweep(&mut self, now: Instant) {
        let is_idle = |open: &mut Rc<Connection>| now > open.active_at.get() + limits::IDLE;
        self.0
            .extract_if(.., is_idle)
            .for_each(|idle| idle.closing.notify_one());
    }

    fn evict(&mut self, index: usize) {
        self.0.remove(index).closing.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(connections: &mut Connections, host: u8, count: usize) -> Vec<Rc<Connection>> {
        let from = IpAddr::from([10, 0, 0, host]);
        (0..count).filter_map(|_| connections.open(from)).collect()
    }

    fn is_open(connections: &Connections, connection: &Rc<Connection>) -> bool {
        connections
            .0
            .iter()
            .any(|open| Rc::ptr_eq(open, connection))
    }

    #[test]
    fn strangers_crowd_out_only_each_other() {
        let mut connections = Connections::default();
        let player = open(&mut connections, 1, 1).remove(0);
        player.prove();
        let newcomer = open(&mut connections, 2, 1).remove(0);
        let _crowd = open(&mut connections, 1, 1000);
        assert_eq!(connections.0.len(), limits::CONNECTIONS_EACH + 1);
        assert!(is_open(&connections, &newcomer));
        let _crowds = [3, 4].map(|host| open(&mut connections, host, 1000));
        assert_eq!(connections.0.len(), limits::CONNECTIONS);
        assert!(is_open(&connections, &player));
    }

    #[test]
    fn a_page_keeps_its_newest_streams_and_a_stalled_one_is_closed() {
        let mut connections = Connections::default();
        let streams = open(&mut connections, 1, limits::STREAMS_EACH + 1);
        (streams.iter()).for_each(|stream| connections.stream(stream, DeviceKey([1; 16])));
        assert!(!is_open(&connections, &streams[0]) && is_open(&connections, &streams[1]));
        connections.sweep(Instant::now() + 2 * limits::IDLE);
        assert!(connections.0.is_empty());
    }
}
