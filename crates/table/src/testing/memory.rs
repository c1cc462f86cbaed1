//! A store in memory.

use std::cell::RefCell;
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
}

impl Memory {
    pub(crate) fn night(&self) -> Option<Night> {
        let log = &self.0.borrow().log;
        let mut night = Night::empty();
        log.iter()
            .for_each(|entry| night.push(entry.clone()).unwrap());
        (!log.is_empty()).then_some(night)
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
        self.write(|disk| disk.log.extend_from_slice(entries))
    }

    fn replace(&mut self, log: &[Entry], dropped: &[(Entry, String)]) -> Result<(), JournalError> {
        self.write(|disk| {
            disk.log = log.to_vec();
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
