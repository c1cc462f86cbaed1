//! How much a browser may ask. Each limit lies well above what a table of phones brings.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// Bytes in a request's body. The longest real one, ten long names, takes under 2,000.
pub(crate) const BODY: usize = 8 * 1024;
/// Bytes in a request's head. Other programs on the host can add cookies to it.
pub(crate) const HEAD: usize = 32 * 1024;
/// Open connections. macOS lets a program have 256 files open.
pub(crate) const CONNECTIONS: usize = 192;
/// Those from one address. A browser opens six, and a whole table can be behind one address.
pub(crate) const CONNECTIONS_EACH: usize = 96;
/// Event streams of one page, which may be open in a few tabs.
pub(crate) const STREAMS_EACH: usize = 4;
/// A connection that has got nowhere for this long is closed.
pub(crate) const IDLE: Duration = Duration::from_secs(30);
/// How long a request's body may take to come.
pub(crate) const BODY_TIME: Duration = Duration::from_secs(5);

/// Requests from one address that carry no page's token: a thousand at once, then 200 a second.
pub(crate) const STRANGERS: Rate = Rate(1000, Duration::from_millis(5));
/// Requests of one page: 300 at once, then 100 a second.
pub(crate) const PAGES: Rate = Rate(300, Duration::from_millis(10));
/// Wrong passes from one address: 20 at once, then one a second.
pub(crate) const GUESSES: Rate = Rate(20, Duration::from_secs(1));

/// How many things may happen at once, and the time in which one more may.
#[derive(Clone, Copy)]
pub(crate) struct Rate(pub(crate) u32, Duration);

/// Holds each of many callers to one rate.
pub(crate) struct Allowance<K> {
    rate: Rate,
    /// When each caller that has spent some has all of it again.
    full_at: BTreeMap<K, Instant>,
}

impl<K: Ord> Allowance<K> {
    pub(crate) fn new(rate: Rate) -> Self {
        let full_at = BTreeMap::new();
        Self { rate, full_at }
    }

    pub(crate) fn has_room(&self, caller: &K, now: Instant) -> bool {
        let Rate(burst, refill) = self.rate;
        (self.full_at.get(caller)).is_none_or(|&full_at| full_at + refill <= now + burst * refill)
    }

    /// Takes one from a caller's allowance, and says whether there was one.
    pub(crate) fn spend(&mut self, caller: K, now: Instant) -> bool {
        let has_room = self.has_room(&caller, now);
        if has_room {
            self.full_at.retain(|_, full_at| *full_at > now);
            *self.full_at.entry(caller).or_insert(now) += self.rate.1;
        }
        has_room
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_gives_a_burst_and_then_a_trickle_to_each_caller() {
        let (mut guesses, start) = (Allowance::new(GUESSES), Instant::now());
        let mut spend = |caller, seconds| {
            let now = start + Duration::from_secs(seconds);
            (0..100).filter(|_| guesses.spend(caller, now)).count()
        };
        assert_eq!(
            [spend('a', 0), spend('b', 0), spend('a', 3), spend('a', 600)],
            [20, 20, 3, 20]
        );
    }
}
