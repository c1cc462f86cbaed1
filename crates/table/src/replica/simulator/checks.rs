//! What must hold during a simulated night, and at its end.

use std::collections::BTreeSet;

use super::{Body, Check, Sabotage, Simulation, check};
use crate::*;

impl Simulation<'_> {
    pub(super) fn check_refusal(&self, from: usize, message: &Message) -> Check {
        let (
            Body::Answer {
                nonce,
                refusal: Some(_),
                ..
            },
            Some(replica),
        ) = (&message.0, &self.nodes[from].replica)
        else {
            return Ok(());
        };
        let mut steps = replica.night().entries.iter();
        // A copy of the host may have taken what this one refused.
        let is_taken = !self.is_rough && steps.any(|step| step.nonce == *nonce);
        check(!is_taken, "a step is refused as well")
    }

    pub(super) fn check_steps(&mut self, index: usize) -> Check {
        let node = &mut self.nodes[index];
        let Some(replica) = node
            .replica
            .as_ref()
            .filter(|replica| !replica.is_mending())
        else {
            return Ok(());
        };
        let (night, mut disk) = (replica.night(), node.disk.0.borrow_mut());
        check(
            night.entries.last() == disk.log.last() || node.has_warned,
            "a step is shown that is not on disk",
        )?;
        if self.sabotage == Sabotage::NoSetAside {
            disk.aside.clear();
        }
        for entry in night.entries.iter().rev() {
            let mark = night.mark_at(entry.seq as usize);
            if node
                .shown
                .insert((mark.seq, mark.stamp), entry.clone())
                .is_some()
            {
                break;
            }
            node.own_steps += usize::from(usize::from(entry.by.0) == node.device);
            let first = self.steps.entry((entry.epoch, entry.seq));
            let is_clash = first.or_insert_with(|| entry.clone()) != entry;
            check(
                !is_clash || self.is_rough,
                "one epoch and seq name two steps",
            )?;
        }
        Ok(())
    }

    pub(super) fn check_end(&mut self) -> Check {
        let running: Vec<_> = (self.nodes.iter())
            .filter_map(|node| Some((node, node.replica.as_ref()?)))
            .collect();
        let devices: BTreeSet<usize> = self.nodes.iter().map(|node| node.device).collect();
        let live: BTreeSet<usize> = running.iter().map(|(node, _)| node.device).collect();
        check(live == devices, "both copies of a folder have stopped")?;
        check(
            running.len() == devices.len(),
            "both copies of a folder run",
        )?;
        let log = &running[0].1.night().entries;
        let requests = log.iter().filter(|entry| entry.nonce != 0);
        let distinct: BTreeSet<_> = requests.clone().map(|it| (it.by, it.nonce)).collect();
        check(
            distinct.len() == requests.count(),
            "a move is applied twice",
        )?;
        for (node, replica) in &running {
            let view = replica.view(self.now).ok_or("a device has no table")?;
            let disk = node.disk.0.borrow();
            check(
                replica.night().entries == *log,
                "the devices have not converged",
            )?;
            check(disk.readable() == *log, "a journal is not whole")?;
            let is_in_touch = view.link == Link::Up && view.devices.iter().all(|it| it.online);
            check(is_in_touch, "a device is offline")?;
            check(node.unanswered == 0, "a command has no answer")?;
            check(
                node.accepted <= node.own_steps,
                "a command is accepted and is no step",
            )?;
            let is_dropped = |step: &&Entry| log.get(step.seq as usize - 1) != Some(step);
            for entry in node.shown.values().filter(is_dropped) {
                let report = disk.aside.iter().find(|(dropped, _)| dropped == entry);
                let is_reported = report.is_some_and(|(_, words)| view.set_aside.contains(words));
                check(is_reported, "a step has vanished unreported")?;
            }
        }
        let mut held = running.iter().flat_map(|(node, _)| node.shown.values());
        let mut places = std::collections::BTreeMap::new();
        let is_clash = |step| {
            let step: &Entry = step;
            *places.entry((step.epoch, step.seq)).or_insert(step) != step
        };
        self.totals.clashes += usize::from(held.any(is_clash));
        let terms: BTreeSet<u64> = self.steps.keys().map(|it| epoch::term(it.0)).collect();
        self.totals.steps += self.steps.len();
        self.totals.set_aside += self.steps.len() - log.len();
        self.totals.takeovers += terms.len() - 1;
        Ok(())
    }
}
