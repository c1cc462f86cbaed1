//! Damaged messages, from a host and from a guest.

use fastrand::Rng;

use super::message::{Body, Message, Request};
use crate::testing::{
    Memory, Table, key, look_everywhere, mutate, random_command, random_night, rounds,
};
use crate::*;

/// A device that holds the first `count` steps of a table's night.
fn device_at(table: &Table, index: usize, count: usize) -> Replica<Memory> {
    let mut night = table.night().clone();
    night.truncate(count);
    Replica::new(key(index), Some(night), Memory::default(), 0)
}

#[test]
fn no_message_panics_a_device_or_unbalances_its_ledger() {
    let tables: Vec<Table> = (0..8).map(|seed| random_night(seed, 150)).collect();
    let mut accepted = 0;
    for seed in 0..rounds(3000) {
        let mut random = Rng::with_seed(seed);
        let table = &tables[random.usize(..tables.len())];
        let count = random.usize(3..table.night().entries.len());
        let (from, to) = if random.bool() { (0, 1) } else { (1, 0) };
        let mut device = device_at(table, to, count);
        let (tip, after) = (table.devices[0].tip(), device.night().mark());
        let body = match (from, random.u8(..8)) {
            (_, 0) => Body::Fetch(vec![tip.mark, after]),
            (_, 1) => Body::Status(table.devices[from].status(table.now, true)),
            (0, _) => Body::Batch {
                tip,
                after,
                entries: table.night().entries[count..]
                    .iter()
                    .take(3)
                    .cloned()
                    .collect(),
            },
            _ => {
                let command = random_command(&mut random, &device.view(table.now).unwrap());
                Body::Request {
                    request: Request {
                        nonce: 1,
                        seen: after,
                        command,
                    },
                    receipt: 0,
                }
            }
        };
        let mut bytes = Message(body).encode();
        (0..random.u8(1..3)).for_each(|_| mutate(&mut bytes, &mut random));
        let Ok(message) = Message::decode(&bytes) else {
            continue;
        };
        let take = std::panic::AssertUnwindSafe(|| {
            let _ = device.handle(key(from), message, table.now);
            device.view(table.now);
            look_everywhere(device.night());
        });
        assert!(std::panic::catch_unwind(take).is_ok(), "seed {seed}");
        accepted += u64::from(device.night().mark() != after);
    }
    assert!(
        accepted > 30,
        "only {accepted} damaged messages got as far as the log"
    );
}

#[test]
fn a_length_that_lies_is_refused_before_memory_is_taken() {
    let fetch_of_everything = [&[1, 253][..], &[255; 8]].concat();
    assert!(Message::decode(&fetch_of_everything).is_err());
    assert!(Message::decode(&vec![0; MAX_MESSAGE + 1]).is_err());
}
