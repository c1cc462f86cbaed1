//! Sessions on loopback.

mod guards;
mod joining;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use pokar_table::{Command, Folder, Name, Refusal, Settings, View};
use tempfile::TempDir;

use crate::{Invite, LinkError, Opening, Session, Update};

struct Phone {
    session: Session,
    updates: Receiver<Update>,
    view: Option<Arc<View>>,
    folder: Folder,
    data: Arc<TempDir>,
}

fn names(list: &str) -> Vec<Name> {
    list.split_whitespace()
        .map(|name| name.parse().unwrap())
        .collect()
}

impl Phone {
    fn open_in(folder: Folder, data: Arc<TempDir>, opening: Opening) -> Self {
        let (sender, updates) = channel();
        let session =
            Session::open(&folder, opening, move |update| drop(sender.send(update))).unwrap();
        Self {
            session,
            updates,
            view: None,
            folder,
            data,
        }
    }

    fn open(opening: Opening) -> Self {
        let data = TempDir::new().unwrap();
        Self::open_in(Folder::open(data.path()).unwrap(), Arc::new(data), opening)
    }

    /// A host, its link and its short code.
    fn host(players: &str) -> (Self, Invite, Invite) {
        let listen = Some("127.0.0.1:0".parse().unwrap());
        let mut host = Self::open(Opening::Host {
            players: names(players),
            settings: Settings::default(),
            listen,
        });
        let (link, code) = host.invitation();
        (host, link, code)
    }

    fn join(invite: &Invite, players: &str) -> Result<Self, LinkError> {
        let mut guest = Self::open(Opening::Join {
            invite: invite.clone(),
            players: names(players),
            listen: None,
        });
        loop {
            match guest.next() {
                Update::Failed(error) => return Err(error),
                Update::View(_) => return Ok(guest),
                _ => {}
            }
        }
    }

    /// Closes the session, and gives what opens another on the same folder.
    fn close(self) -> impl FnOnce(Opening) -> Self {
        drop(self.session);
        |opening| Self::open_in(self.folder, self.data, opening)
    }

    fn next(&mut self) -> Update {
        let update = self
            .updates
            .recv_timeout(Duration::from_secs(60))
            .expect("an update");
        if let Update::View(view) = &update {
            self.view = Some(view.clone());
        }
        update
    }

    fn invitation(&mut self) -> (Invite, Invite) {
        loop {
            if let Update::Invitation { invite, code } = self.next() {
                return (invite.parse().unwrap(), code.parse().unwrap());
            }
        }
    }

    fn until(&mut self, holds: impl Fn(&View) -> bool) -> Arc<View> {
        loop {
            match self.view.clone() {
                Some(view) if holds(&view) => return view,
                _ => drop(self.next()),
            }
        }
    }

    fn send(&mut self, command: Command) -> Result<(), Refusal> {
        let seen = self.until(|_| true).mark;
        self.session.send(command, seen);
        loop {
            if let Update::Answer(answer) = self.next() {
                return answer;
            }
        }
    }
}

fn refusal(invite: &Invite, players: &str) -> String {
    Phone::join(invite, players)
        .err()
        .expect("a refusal")
        .to_string()
}
