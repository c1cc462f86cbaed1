//! What goes wrong in a simulated night.

use super::{Node, Sabotage, Simulation, address};
use crate::testing::{Memory, key};
use crate::*;

impl Simulation<'_> {
    pub(super) fn disturb(&mut self) {
        let index = self.random.usize(..self.nodes.len());
        match self.random.u32(..200) {
            0..=2 => (self.nodes.iter_mut()).for_each(|node| node.side = self.random.u8(..3) / 2),
            3..=4 => self.nodes[index].side = 2,
            5..=7 => self.nodes.iter_mut().for_each(|node| node.side = 0),
            8..=11 => self.crash(index),
            12..=30 => self.restart(index),
            31 => self.nodes[index].disk.0.borrow_mut().is_full = true,
            32..=60 => self.nodes[index].disk.0.borrow_mut().is_full = false,
            61 | 62 if self.is_rough => self.tamper(index),
            _ => {}
        }
    }

    pub(super) fn restart(&mut self, index: usize) {
        let node = &mut self.nodes[index];
        if node.replica.is_some() {
            return;
        }
        let (key, disk, seed) = (key(node.device), node.disk.clone(), self.random.u64(..));
        let mut replica = match disk.salvage() {
            Some(salvage) => Replica::mending(key, salvage, disk, seed),
            None => Replica::new(key, disk.night(), disk, seed),
        };
        replica.set_addresses(&[address(index)]);
        node.replica = Some(replica);
    }

    pub(super) fn stop(&mut self, index: usize) {
        let node = &mut self.nodes[index];
        (node.replica, node.unanswered) = (None, 0);
        // It has said that it is not saving what it shows, or had no time to find that out.
        if std::mem::take(&mut node.has_warned) || node.disk.0.borrow().is_replaced {
            node.forget_unsaved();
        }
    }

    fn crash(&mut self, index: usize) {
        self.totals.crashes += usize::from(self.nodes[index].replica.is_some());
        self.stop(index);
        let log = &mut self.nodes[index].disk.0.borrow_mut().log;
        if self.sabotage == Sabotage::NoSync && log.len() > self.nodes.len() {
            log.pop();
        }
    }

    /// Does to a journal what people, their tools and their disks do. Hosts get the most of it.
    fn tamper(&mut self, anyone: usize) {
        let is_host = |node: &Node| node.replica.as_ref().is_some_and(Replica::is_host);
        let host = self.nodes.iter().position(is_host);
        let index = host.filter(|_| self.random.bool()).unwrap_or(anyone);
        let device = self.nodes[index].device;
        // One journal at a time is unreadable.
        let is_whole = |node: &Node| {
            let disk = node.disk.0.borrow();
            disk.damage.is_none() && !disk.is_replaced
        };
        if !self.nodes.iter().all(is_whole) {
            return;
        }
        let disk = self.nodes[index].disk.clone();
        let length = disk.0.borrow().log.len();
        let devices = self.nodes.iter().map(|node| node.device).max().unwrap() + 1;
        match self.random.u8(..4) {
            0 => {
                self.totals.cut_short += 1;
                self.unplug(index);
                // A device whose own joining is cut away needs a new invite.
                let least = if device == 0 { 1 } else { devices + 1 };
                let kept = self.random.usize(least.min(length)..=length);
                disk.0.borrow_mut().log.truncate(kept);
            }
            1 => {
                self.totals.damaged += 1;
                self.unplug(index);
                let start = self.random.usize(..length);
                let end = (start + self.random.usize(1..20)).min(length);
                disk.0.borrow_mut().damage = Some(start..end);
            }
            2 if self.nodes[index].replica.is_some() => {
                self.totals.removed_in_play += 1;
                disk.0.borrow_mut().is_replaced = true;
                return;
            }
            3 if self.nodes.len() == devices => {
                self.totals.copied += 1;
                let copy = Memory::default();
                copy.0.borrow_mut().log.clone_from(&disk.0.borrow().log);
                self.nodes.push(Node::new(device, None, copy));
                return self.restart(devices);
            }
            _ => return,
        }
        self.nodes[index].forget_unsaved();
    }

    /// Does what the app asks of people where the devices cannot help each other. One whose joining
    /// the table has lost is invited again, and a journal that no other can mend is repaired.
    pub(super) fn lend_a_hand(&mut self, index: usize) {
        let is_host = |node: &Node| node.replica.as_ref().is_some_and(Replica::is_host);
        let (own, host) = (
            key(self.nodes[index].device),
            self.nodes.iter().position(is_host),
        );
        let host = host.and_then(|host| self.nodes[host].replica.as_mut());
        if let Some(host) = host.filter(|host| host.night().roster.id_of(own).is_none()) {
            self.totals.invited_again += 1;
            let (admitted, sponsor) = (host.admit(own, &[], &[], self.now), host.key);
            if let (Ok(()), Some(replica)) = (admitted, &mut self.nodes[index].replica) {
                replica.trust(sponsor);
            }
        } else if self.nodes[index]
            .replica
            .as_ref()
            .is_some_and(Replica::is_mending)
        {
            self.totals.repaired += 1;
            self.unplug(index);
            let disk = &self.nodes[index].disk;
            let (night, _) = crate::repair::rebuild(disk.salvage().unwrap());
            disk.clone().replace(&night.entries, &[]).unwrap();
            self.nodes[index].forget_unsaved();
            self.restart(index);
        }
    }

    /// Stops a node, and with it the connections on which its last messages are.
    fn unplug(&mut self, index: usize) {
        self.stop(index);
        (self.in_flight).retain(|_, &mut (from, to, _)| from != index && to != index);
    }
}

impl Node {
    /// A device cannot report a step that has been taken from its disk. The others still must.
    fn forget_unsaved(&mut self) {
        let disk = self.disk.0.borrow();
        let readable = disk.readable();
        self.shown.retain(|_, step| {
            readable.contains(step) || disk.aside.iter().any(|(dropped, _)| dropped == step)
        });
    }
}
