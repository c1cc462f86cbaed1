//! Epochs, which keep two devices from giving one `seq` to different steps.
//!
//! An epoch is a host's term, plus a multiple of [`TERMS`]. A takeover begins a later term. A host
//! that may not have all its own steps, or may not be the only copy of itself, keeps its term and
//! raises the multiple.

use crate::DeviceId;
use crate::limits::MAX_DEVICES;

const TERMS: u64 = 1 << 14;
const CYCLE: u64 = MAX_DEVICES as u64;
/// The first number that is no epoch.
pub(crate) const END: u64 = 1 << 32;

pub(crate) fn term(epoch: u64) -> u64 {
    epoch % TERMS
}

/// Of two logs the later term prevails and, within one term, the longer.
pub(crate) fn rank(epoch: u64, seq: u64) -> (u64, u64) {
    (term(epoch), seq)
}

/// The device whose term it is.
pub(crate) fn host(epoch: u64) -> DeviceId {
    DeviceId(((epoch + CYCLE - 1) % CYCLE) as u8)
}

/// The next term of a device, unless the night has run out of them, which takes 256 takeovers at
/// least. Each device has terms of its own, so two that take over at once never share one.
pub(crate) fn taken_over(current: u64, device: DeviceId) -> Option<u64> {
    let next = current + 1 + (u64::from(device.0) + CYCLE - current % CYCLE) % CYCLE;
    (term(next) > term(current)).then_some(next)
}

/// A later epoch of the same term. It is drawn, since two copies of a host know nothing of each
/// other. They draw alike once in 1,024 times, and a night has room for 256 draws at least.
pub(crate) fn renewed(current: u64, random: &mut fastrand::Rng) -> Option<u64> {
    Some(current + TERMS * random.u64(1..=1024)).filter(|&next| next < END)
}
