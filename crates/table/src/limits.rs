//! Limits on what a night can hold. Each lies well above what a real night brings.

use crate::Chips;

/// Seats at a table.
pub const MAX_SEATS: usize = 10;
/// Characters in a name.
pub const MAX_NAME: usize = 40;
/// Chips in a night, all stacks together. Every amount stays exact in a JSON reader's floats.
pub const MAX_CHIPS: Chips = 1_000_000_000_000;
/// Bytes in one message between devices.
pub const MAX_MESSAGE: usize = 256 * 1024;

/// Chips in a starting stack or an add-on.
pub(crate) const MAX_STACK: Chips = MAX_CHIPS / 100;
/// The price of a starting stack, in cents.
pub(crate) const MAX_CENTS: u64 = 100_000_000_000;
/// Players who come and go in a night.
pub(crate) const MAX_PLAYERS: usize = 200;
/// Devices that come and go in a night.
pub(crate) const MAX_DEVICES: usize = 64;
/// Addresses kept for one device.
pub(crate) const MAX_ADDRESSES: usize = 8;
/// Blind levels of a tournament.
pub(crate) const MAX_LEVELS: usize = 100;
/// One payment, in the unit of the results. All of a night's together stay within 64 bits.
pub(crate) const MAX_PAYMENT: u64 = 1 << 53;
/// Payments and corrections of past pots that a night records, of each.
pub(crate) const MAX_RECORDS: usize = 500;
/// Steps in a night: some 40,000 nine-handed hands.
pub(crate) const MAX_STEPS: usize = 1_000_000;
/// Events in one step.
pub(crate) const MAX_EVENTS: usize = 400;
