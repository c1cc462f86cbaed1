//! Seeded nights on a network that loses, delays, repeats and partitions, with devices that crash,
//! fill their disks and take over.

use std::collections::{BTreeMap, BTreeSet};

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
    /// Steps that a takeover drops are thrown away.
    NoSetAside,
}

#[derive(Debug, Default)]
struct Totals {
    steps: u64,
    takeovers: u64,
    set_aside: u64,
    crashes: u64,
}

struct Simulation {
    random: Rng,
    sabotage: Sabotage,
    now: Now,
    /// `None` while a device is down.
    devices: Vec<Option<Replica<Memory>>>,
    disks: Vec<Memory>,
    /// Devices hear each other only on the same side.
    sides: Vec<u8>,
    /// In percent.
    loss: u8,
    /// By the time of arrival, then by a number that tells messages apart.
    in_flight: BTreeMap<(u64, u64), (usize, usize, Vec<u8>)>,
    /// Every step that any device has held, by epoch and seq.
    steps: BTreeMap<(u64, u64), Entry>,
    /// The steps that each device has held, and so may have shown.
    shown: Vec<BTreeSet<(u64, u64)>>,
    unanswered: Vec<usize>,
    accepted: Vec<usize>,
    crashes: u64,
}

type Check = Result<(), String>;

fn check(holds: bool, fault: &str) -> Check {
    if holds { Ok(()) } else { Err(fault.into()) }
}

impl Simulation {
    fn new(seed: u64, sabotage: Sabotage) -> Self {
        let mut random = Rng::with_seed(seed);
        let count = random.usize(2..=9);
        let parties = ["A", "B", "C", "D", "E", "F", "G", "H", "I"];
        let table = Table::open(&parties[..count], &Settings::default());
        Self {
            loss: random.u8(..40),
            random,
            sabotage,
            now: table.now,
            devices: table.devices.into_iter().map(Some).collect(),
            disks: table.disks,
            sides: vec![0; count],
            in_flight: BTreeMap::new(),
            steps: BTreeMap::new(),
            shown: vec![BTreeSet::new(); count],
            unanswered: vec![0; count],
            accepted: vec![0; count],
            crashes: 0,
        }
    }

    fn restart(&mut self, index: usize) {
        let disk = &self.disks[index];
        let fresh = || Replica::new(key(index), disk.night(), disk.clone(), self.random.u64(..));
        self.devices[index].get_or_insert_with(fresh);
    }

    fn crash(&mut self, index: usize) {
        self.crashes += u64::from(self.devices[index].take().is_some());
        self.unanswered[index] = 0;
        let log = &mut self.disks[index].0.borrow_mut().log;
        if self.sabotage == Sabotage::NoSync && log.len() > self.devices.len() {
            log.pop();
        }
    }

    fn disturb(&mut self) {
        let index = self.random.usize(..self.devices.len());
        match self.random.u32(..200) {
            0..=2 => self.sides = self.sides.iter().map(|_| self.random.u8(..3) / 2).collect(),
            3..=4 => self.sides[index] = 2,
            5..=7 => self.sides.fill(0),
            8..=11 => self.crash(index),
            12..=30 => self.restart(index),
            31 => self.disks[index].0.borrow_mut().is_full = true,
            32..=60 => self.disks[index].0.borrow_mut().is_full = false,
            _ => {}
        }
    }

    fn play(&mut self) -> Check {
        let index = self.random.usize(..self.devices.len());
        let Some(device) = &mut self.devices[index] else {
            return Ok(());
        };
        let view = device.view(self.now).ok_or("a device has no table")?;
        check(
            chips_shown(&view) == chips_bought(device.night()),
            "the chips do not add up",
        )?;
        if view.link == Link::HostLost && self.random.u8(..10) == 0 {
            device.take_over(self.now);
        } else if !view.pending || self.random.u8(..10) == 0 {
            device.submit(random_command(&mut self.random, &view), view.mark, self.now);
        } else {
            return Ok(());
        }
        self.unanswered[index] += 1;
        self.drain(index)
    }

    /// Takes a device's outputs, and checks the steps that it now holds.
    fn drain(&mut self, from: usize) -> Check {
        let Some(device) = &mut self.devices[from] else {
            return Ok(());
        };
        while let Some(output) = device.poll() {
            match output {
                Output::Send(to, message) => {
                    if let Body::Answer {
                        nonce,
                        refusal: Some(_),
                        ..
                    } = message.0
                    {
                        let mut nonces = device.night().entries.iter().map(|entry| entry.nonce);
                        check(
                            !nonces.any(|taken| taken == nonce),
                            "a step is refused as well",
                        )?;
                    }
                    let (to, bytes) = (usize::from(to.0[0]) - 1, message.encode());
                    for _ in 0..1 + u8::from(self.random.u8(..100) < self.loss / 2) {
                        let longest = if self.random.u8(..200) < self.loss {
                            4000
                        } else {
                            150
                        };
                        let arrival = (
                            self.now.steady + self.random.u64(..longest),
                            self.random.u64(..),
                        );
                        if self.random.u8(..100) >= self.loss {
                            self.in_flight.insert(arrival, (from, to, bytes.clone()));
                        }
                    }
                }
                Output::Answer(answer) => {
                    check(self.unanswered[from] > 0, "an answer to nothing")?;
                    self.unanswered[from] -= 1;
                    self.accepted[from] += usize::from(answer.is_ok());
                }
                Output::Changed | Output::Notice(_) => {}
            }
        }
        let entries = &device.night().entries;
        let mut disk = self.disks[from].0.borrow_mut();
        check(
            entries.last() == disk.log.last(),
            "a step is shown that is not on disk",
        )?;
        if self.sabotage == Sabotage::NoSetAside {
            disk.aside.clear();
        }
        for entry in entries.iter().rev() {
            let place = (entry.epoch, entry.seq);
            let first = self.steps.entry(place).or_insert_with(|| entry.clone());
            check(first == entry, "one epoch and seq name two steps")?;
            if !self.shown[from].insert(place) {
                break;
            }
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
            if let Some(device) = self.devices[to]
                .as_mut()
                .filter(|_| self.sides[from] == self.sides[to])
            {
                let message = Message::decode(&bytes).map_err(|error| error.to_string())?;
                let handled = device.handle(key(from), message, self.now);
                handled.map_err(|offence| format!("an honest device is blamed: {offence}"))?;
                self.drain(to)?;
            }
        }
        for index in 0..self.devices.len() {
            if let Some(device) = &mut self.devices[index] {
                device.tick(self.now);
            }
            self.drain(index)?;
        }
        Ok(())
    }

    fn run(mut self, totals: &mut Totals) -> Check {
        for _ in 0..600 {
            self.disturb();
            self.play()?;
            self.pass_time()?;
        }
        self.loss = 0;
        self.sides.fill(0);
        for index in 0..self.devices.len() {
            self.disks[index].0.borrow_mut().is_full = false;
            self.restart(index);
        }
        for _ in 0..15_000 / STEP_MS {
            self.pass_time()?;
        }
        self.check_end(totals)
    }

    fn check_end(&self, totals: &mut Totals) -> Check {
        let log = &self.disks[0].0.borrow().log;
        let requests = log.iter().filter(|entry| entry.nonce != 0);
        let distinct: BTreeSet<_> = requests
            .clone()
            .map(|entry| (entry.by, entry.nonce))
            .collect();
        check(
            distinct.len() == requests.count(),
            "a move is applied twice",
        )?;
        for (index, device) in self.devices.iter().flatten().enumerate() {
            let view = device.view(self.now).ok_or("a device has no table")?;
            check(
                device.night().entries == *log,
                "the devices have not converged",
            )?;
            check(
                view.link == Link::Up && view.devices.iter().all(|d| d.online),
                "a device is offline",
            )?;
            check(self.unanswered[index] == 0, "a command has no answer")?;
            let shown = self.shown[index].iter().map(|place| &self.steps[place]);
            let own = shown
                .clone()
                .filter(|entry| usize::from(entry.by.0) == index)
                .count();
            check(
                self.accepted[index] < own,
                "a command is accepted and is no step",
            )?;
            let aside = &self.disks[index].0.borrow().aside;
            for entry in shown.filter(|entry| log.get(entry.seq as usize - 1) != Some(entry)) {
                let report = aside.iter().find(|(dropped, _)| dropped == entry);
                let is_reported = report.is_some_and(|(_, words)| view.set_aside.contains(words));
                check(is_reported, "a step has vanished unreported")?;
            }
        }
        let epochs: BTreeSet<u64> = self.steps.keys().map(|&(epoch, _)| epoch).collect();
        totals.steps += self.steps.len() as u64;
        totals.set_aside += (self.steps.len() - log.len()) as u64;
        totals.takeovers += epochs.len() as u64 - 1;
        totals.crashes += self.crashes;
        Ok(())
    }
}

#[test]
fn devices_converge_and_no_step_vanishes_unreported() {
    let (nights, mut totals) = (rounds(100), Totals::default());
    for seed in 0..nights {
        assert_eq!(
            Simulation::new(seed, Sabotage::None).run(&mut totals),
            Ok(()),
            "seed {seed}"
        );
    }
    println!("{nights} nights: {totals:?}");
    assert!(
        totals.takeovers > nights && totals.set_aside > nights,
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
            (0..100).map(|seed| Simulation::new(seed, sabotage).run(&mut Totals::default()));
        assert!(
            outcomes.any(|outcome| outcome == Err(fault.into())),
            "{fault}"
        );
    }
}
