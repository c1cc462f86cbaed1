//! Seeded nights on a network that loses, delays, repeats and partitions, with devices that crash,
//! fill their disks and take over, and whose journals are cut short, damaged, removed and copied.

mod checks;
mod faults;

use std::collections::BTreeMap;
use std::net::SocketAddr;

use fastrand::Rng;

use super::message::Body;
use crate::testing::{Memory, Table, chips_bought, chips_shown, key, random_command, rounds};
use crate::*;

const STEP_MS: u64 = 100;

/// A fault that the protocol is not built to survive, to show that the checks can fail.
#[derive(Clone, Copy, PartialEq)]
enum Sabotage {
    None,
    /// Disks lose their last step in a crash, as if it had been shown before it was synced.
    NoSync,
    /// Steps that the table drops are thrown away.
    NoSetAside,
}

#[derive(Debug, Default)]
struct Totals {
    steps: usize,
    takeovers: usize,
    set_aside: usize,
    crashes: usize,
    cut_short: usize,
    damaged: usize,
    removed_in_play: usize,
    copied: usize,
    copies_stopped: usize,
    invited_again: usize,
    repaired: usize,
    /// Nights in which two devices held different steps under one epoch and seq.
    clashes: usize,
}

/// A data folder, and the program that runs on it.
struct Node {
    /// Which device it is. A copy of a folder is the same device.
    device: usize,
    /// `None` while it is down.
    replica: Option<Replica<Memory>>,
    disk: Memory,
    /// Nodes hear each other only on the same side.
    side: u8,
    /// The steps that it has held, and so may have shown, by their marks.
    shown: BTreeMap<(u64, u32), Entry>,
    /// Its disk has refused a step, and it has said so.
    has_warned: bool,
    unanswered: usize,
    accepted: usize,
    /// How many steps of its own device it has shown.
    own_steps: usize,
}

struct Simulation<'a> {
    random: Rng,
    sabotage: Sabotage,
    /// Journals are tampered with. In the other nights every promise holds with no exception.
    is_rough: bool,
    now: Now,
    nodes: Vec<Node>,
    /// In percent.
    loss: u8,
    /// Between two nodes, by the time of arrival and then by a number that tells messages apart.
    in_flight: BTreeMap<(u64, u64), (usize, usize, Vec<u8>)>,
    /// Every step that any device has held, by epoch and seq.
    steps: BTreeMap<(u64, u64), Entry>,
    totals: &'a mut Totals,
}

type Check = Result<(), String>;

fn check(holds: bool, fault: &str) -> Check {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn address(node: usize) -> SocketAddr {
    ([127, 0, 0, 1], 1000 + node as u16).into()
}

impl Node {
    fn new(device: usize, replica: Option<Replica<Memory>>, disk: Memory) -> Self {
        Self {
            device,
            replica,
            disk,
            side: 0,
            shown: BTreeMap::new(),
            has_warned: false,
            unanswered: 0,
            accepted: 0,
            own_steps: 0,
        }
    }
}

impl<'a> Simulation<'a> {
    fn new(seed: u64, sabotage: Sabotage, totals: &'a mut Totals) -> Self {
        let mut random = Rng::with_seed(seed);
        let count = random.usize(2..=9);
        let parties = ["A", "B", "C", "D", "E", "F", "G", "H", "I"];
        let mut table = Table::open(&parties[..count], &Settings::default());
        for (index, replica) in table.devices.iter_mut().enumerate() {
            replica.set_addresses(&[address(index)]);
        }
        table.wait(600);
        table.run([Command::Deal]);
        let nodes = table.devices.into_iter().zip(table.disks).enumerate();
        let nodes = nodes.map(|(index, (replica, disk))| Node::new(index, Some(replica), disk));
        Self {
            loss: random.u8(..40),
            random,
            sabotage,
            is_rough: !seed.is_multiple_of(4) && sabotage == Sabotage::None,
            now: table.now,
            nodes: nodes.collect(),
            in_flight: BTreeMap::new(),
            steps: BTreeMap::new(),
            totals,
        }
    }

    fn play(&mut self) -> Check {
        let index = self.random.usize(..self.nodes.len());
        let Some(replica) = self.nodes[index]
            .replica
            .as_mut()
            .filter(|it| !it.is_mending())
        else {
            return Ok(());
        };
        let view = replica.view(self.now).ok_or("a device has no table")?;
        check(
            chips_shown(&view) == chips_bought(replica.night()),
            "the chips do not add up",
        )?;
        if view.link == Link::HostLost && self.random.u8(..10) == 0 {
            replica.take_over(self.now);
        } else if !view.pending || self.random.u8(..10) == 0 {
            replica.submit(random_command(&mut self.random, &view), view.mark, self.now);
        } else {
            return Ok(());
        }
        self.nodes[index].unanswered += 1;
        self.drain(index)
    }

    fn post(&mut self, from: usize, device: DeviceKey, message: &Message) {
        let replica = self.nodes[from].replica.as_ref().unwrap();
        let called = replica.addresses_of(device);
        let is_reached = |&to: &usize| {
            let is_copy = self.nodes[to].device == self.nodes[from].device;
            // An answer to a copy goes back on the line that it opened.
            let is_answer = matches!(&message.0, Body::Status(status) if !status.searching);
            let is_known = !is_copy || is_answer || called.contains(&address(to));
            key(self.nodes[to].device) == device && to != from && is_known
        };
        let reached: Vec<usize> = (0..self.nodes.len()).filter(is_reached).collect();
        let running = reached
            .iter()
            .filter(|&&to| self.nodes[to].replica.is_some());
        let Some(&to) = self
            .random
            .choice(running.collect::<Vec<_>>())
            .or(reached.first())
        else {
            return;
        };
        for _ in 0..1 + u8::from(self.random.u8(..100) < self.loss / 2) {
            let is_slow = self.random.u8(..200) < self.loss;
            let delay = self.random.u64(..if is_slow { 4000 } else { 150 });
            if self.random.u8(..100) >= self.loss {
                let arrival = (self.now.steady + delay, self.random.u64(..));
                self.in_flight.insert(arrival, (from, to, message.encode()));
            }
        }
    }

    /// Takes a node's outputs, and checks the steps that it now holds.
    fn drain(&mut self, from: usize) -> Check {
        while let Some(output) = self.nodes[from].replica.as_mut().and_then(Replica::poll) {
            let node = &mut self.nodes[from];
            match output {
                Output::Send(to, message) => {
                    self.check_refusal(from, &message)?;
                    self.post(from, to, &message);
                }
                Output::Answer(answer) => {
                    check(node.unanswered > 0, "an answer to nothing")?;
                    node.unanswered -= 1;
                    node.accepted += usize::from(answer.is_ok());
                }
                Output::Notice(words) if words.contains("disk is full") => node.has_warned = true,
                Output::Notice(words) if words.contains("saves the night again") => {
                    node.has_warned = false;
                }
                Output::Changed | Output::Notice(_) => {}
            }
        }
        self.check_steps(from)?;
        if self.nodes[from]
            .replica
            .as_ref()
            .is_some_and(|it| it.outranked_by().is_some())
        {
            self.totals.copies_stopped += 1;
            let _ = self.nodes[from].replica.as_mut().map(Replica::save);
            self.stop(from);
        }
        Ok(())
    }

    fn pass_time(&mut self) -> Check {
        self.now = Now {
            steady: self.now.steady + STEP_MS,
            wall: self.now.wall + STEP_MS,
        };
        while let Some(next) = self
            .in_flight
            .first_entry()
            .filter(|next| next.key().0 < self.now.steady)
        {
            let (from, to, bytes) = next.remove();
            let (sender, side) = (key(self.nodes[from].device), self.nodes[from].side);
            let node = &mut self.nodes[to];
            if let Some(replica) = node.replica.as_mut().filter(|_| node.side == side) {
                let message = Message::decode(&bytes).map_err(|error| error.to_string())?;
                match replica.handle(sender, message, self.now) {
                    // A journal may have lost the step that let the sender in.
                    Err(Offence::Stranger) if self.is_rough => {}
                    handled => {
                        handled.map_err(|why| format!("an honest device is blamed: {why}"))?
                    }
                }
                self.drain(to)?;
            }
        }
        for index in 0..self.nodes.len() {
            if let Some(replica) = &mut self.nodes[index].replica {
                replica.tick(self.now);
            }
            self.drain(index)?;
        }
        Ok(())
    }

    fn run(mut self) -> Check {
        for _ in 0..600 {
            self.disturb();
            self.play()?;
            self.pass_time()?;
        }
        self.loss = 0;
        for index in 0..self.nodes.len() {
            self.nodes[index].side = 0;
            self.nodes[index].disk.0.borrow_mut().is_full = false;
            self.restart(index);
        }
        for step in 0..18_000 / STEP_MS {
            if step == 10_000 / STEP_MS && self.is_rough {
                (0..self.nodes.len()).for_each(|index| self.lend_a_hand(index));
            }
            self.pass_time()?;
        }
        self.check_end()
    }
}

#[test]
fn devices_converge_and_no_step_vanishes_unreported() {
    let (nights, mut totals) = (rounds(100), Totals::default());
    for seed in 0..nights {
        let outcome = Simulation::new(seed, Sabotage::None, &mut totals).run();
        assert_eq!(outcome, Ok(()), "seed {seed}");
    }
    println!("{nights} nights: {totals:?}");
    assert!(
        totals.takeovers as u64 > nights && totals.set_aside as u64 > nights,
        "too gentle: {totals:?}"
    );
    let counts = [
        totals.cut_short,
        totals.damaged,
        totals.removed_in_play,
        totals.copies_stopped,
    ];
    let is_frequent = |count: usize| count as u64 > nights / 5;
    assert!(
        counts.into_iter().all(is_frequent),
        "too gentle: {totals:?}"
    );
}

#[test]
fn the_simulator_notices_a_broken_protocol() {
    for (sabotage, fault) in [
        (Sabotage::NoSync, "one epoch and seq name two steps"),
        (Sabotage::NoSetAside, "a step has vanished unreported"),
    ] {
        let mut outcomes =
            (0..100).map(|seed| Simulation::new(seed, sabotage, &mut Totals::default()).run());
        assert!(
            outcomes.any(|outcome| outcome == Err(fault.into())),
            "{fault}"
        );
    }
}
