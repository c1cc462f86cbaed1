//! A store in memory.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use crate::*;

/// A disk that outlives the replica that writes to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory(pub(crate) Rc<RefCell<Disk>>);

#[derive(Debug, Default)]
pub(crate) struct Disk {
    pub(crate) log: Vec<Entry>,
    pub(crate) aside: Vec<(Entry, String)>,
    pub(crate) is_full: bool,
    /// The steps of `log` that cannot be read.
    pub(crate) damage: Option<Range<usize>>,
    /// Another program has removed the journal.
    pub(crate) is_replaced: bool,
}

impl Disk {
    pub(crate) fn readable(&self) -> Vec<Entry> {
        let mut steps = self.log.clone();
        steps.drain(self.damage.clone().unwrap_or_default());
        steps.retain(|_| !self.is_replaced);
        steps
    }
}

impl Memory {
    pub(crate) fn night(&self) -> Option<Night> {
        let log = &self.0.borrow().log;
        let mut night = Night::empty();
        log.iter()
            .for_each(|entry| night.push(entry.clone()).unwrap());
        (!log.is_empty()).then_some(night)
    }

    /// What is left of the journal, unless it opens.
    pub(crate) fn salvage(&self) -> Option<Salvage> {
        let disk = self.0.borrow();
        let is_broken = disk.damage.is_some() || disk.is_replaced;
        is_broken.then(|| Salvage::of(TableId([7; 8]), disk.readable(), 0))
    }

    fn write(&self, change: impl FnOnce(&mut Disk)) -> Result<(), JournalError> {
        let mut disk = self.0.borrow_mut();
        if disk.is_full {
            return Err(JournalError::Full("memory".into()));
        }
        change(&mut disk);
        Ok(())
    }
}

impl Store for Memory {
    fn append(&mut self, entries: &[Entry]) -> Result<(), JournalError> {
        match entries {
            _ if self.0.borrow().is_replaced => Err(JournalError::Replaced("memory".into())),
            [] => Ok(()),
            _ => self.write(|disk| disk.log.extend_from_slice(entries)),
        }
    }

    fn replace(&mut self, log: &[Entry], dropped: &[(Entry, String)]) -> Result<(), JournalError> {
        self.write(|disk| {
            (disk.log, disk.damage, disk.is_replaced) = (log.to_vec(), None, false);
            disk.aside.extend_from_slice(dropped);
        })
    }

    fn set_aside(&self) -> Vec<String> {
        self.0
            .borrow()
            .aside
            .iter()
            .map(|(_, words)| words.clone())
            .collect()
    }
}
