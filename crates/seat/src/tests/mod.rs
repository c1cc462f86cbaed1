//! Seats at real tables: in memory, and linked over the loopback address.

mod games;
mod lookout;
mod odds;
mod offers;
mod telling;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use pokar_link::Opening;
use pokar_table::{Command, Folder, Name, Refusal, Settings, View};
use tempfile::TempDir;

use crate::line::{self, Input};
use crate::{Invitation, News, Plan, Sitting};

/// Only a failing test waits this out.
const PATIENCE: Duration = Duration::from_secs(40);

struct Device {
    sitting: Sitting,
    woken: Receiver<()>,
    _data: TempDir,
}

fn names(names: &[&str]) -> Vec<Name> {
    names.iter().map(|name| name.parse().unwrap()).collect()
}

impl Device {
    fn open(plan: impl Into<Plan>) -> Self {
        let (data, (waker, woken)) = (TempDir::new().unwrap(), mpsc::channel());
        let folder = || Ok(Folder::open(data.path())?);
        let sitting = Sitting::open(plan.into(), folder, move || _ = waker.send(()));
        Self {
            sitting: sitting.unwrap(),
            woken,
            _data: data,
        }
    }

    fn hotseat(players: &[&str], settings: Settings) -> Self {
        let players = names(players);
        Self::open(Opening::Unsaved { players, settings }).seated()
    }

    /// A host and a guest, in step.
    fn linked(hosts: &[&str], guests: &[&str], settings: Settings) -> [Self; 2] {
        let listen = Some(SocketAddr::from((Ipv4Addr::LOCALHOST, 0)));
        let players = names(hosts);
        let mut host = Self::open(Opening::Host {
            players,
            settings,
            listen,
        });
        let invite = loop {
            if let News::Invitation(Invitation { invite, .. }) = host.next() {
                break invite.parse().unwrap();
            }
        };
        let players = names(guests);
        let guest = Self::open(Opening::Join {
            invite,
            players,
            listen,
        })
        .seated();
        host.catch_up_with(&guest.view());
        [host, guest]
    }

    fn seated(mut self) -> Self {
        while self.sitting.view().is_none() {
            self.next();
        }
        self
    }

    fn next(&mut self) -> News {
        self.woken.recv_timeout(PATIENCE).unwrap();
        match self.sitting.poll().unwrap() {
            News::Failed(error) => panic!("{error}"),
            news => news,
        }
    }

    fn view(&self) -> Arc<View> {
        self.sitting.view().unwrap().clone()
    }

    fn catch_up_with(&mut self, other: &View) {
        while self
            .sitting
            .view()
            .is_none_or(|view| view.mark != other.mark)
        {
            self.next();
        }
    }

    fn send(&mut self, command: Command) -> Result<(), Refusal> {
        self.sitting.send(command);
        loop {
            if let News::Answer(outcome) = self.next() {
                return outcome;
            }
        }
    }

    /// Plays lines as a terminal takes them, with `; ` between them.
    fn play(&mut self, lines: &str) {
        for typed in lines.split("; ") {
            match line::parse(typed, &self.view()).unwrap().unwrap() {
                Input::Command(command) => self.send(command).unwrap(),
                Input::Hole(player, cards) => {
                    self.sitting.note_cards(player, &cards).unwrap();
                    self.next();
                }
                other => panic!("{other:?}"),
            }
        }
    }
}
