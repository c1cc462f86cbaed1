//! Serving the page to browsers, for as long as this device is the host.
//!
//! The server is built on this crate, so the program that has both hands it in.

use std::io;
use std::net::SocketAddr;

use pokar_link::StandIn;
use pokar_table::{Folder, Night};

/// A web server, which stops when it is dropped.
pub trait Server: Send {
    /// The TCP port that it has.
    fn port(&self) -> u16;
}

/// Starts a server at or near an address.
pub type Serve = fn(SocketAddr, StandIn, &Folder) -> io::Result<Box<dyn Server>>;

/// Whether browsers can join a table that this device hosts.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub enum Pages {
    /// They cannot.
    #[default]
    None,
    /// They can, unless this night was opened with [`Self::Forbidden`].
    Served(Serve),
    /// They cannot, nor when this night is resumed.
    Forbidden,
}

/// The server of one sitting.
pub(crate) struct Service {
    pub(crate) pages: Pages,
    stand_in: StandIn,
    folder: Folder,
    /// The server, and the link's address for which it was started.
    running: Option<(SocketAddr, Box<dyn Server>)>,
}

impl Service {
    pub(crate) fn new(stand_in: StandIn, folder: Folder) -> Self {
        Self {
            pages: Pages::None,
            stand_in,
            folder,
            running: None,
        }
    }

    /// Starts the server if it is wanted and is not running. Gives the address to type into a
    /// browser, with no scheme.
    pub(crate) fn open(&mut self) -> anyhow::Result<Option<String>> {
        let Some(entrance) = self.stand_in.entrance() else {
            return Ok(None);
        };
        let journal = self.folder.journal_path(self.stand_in.read(Night::table)?);
        let ban = journal.with_extension("no-web");
        let serve = match self.pages {
            Pages::Served(serve) if !ban.exists() => serve,
            Pages::Forbidden => return Ok(Folder::write_private(&ban, b"").map(|()| None)?),
            _ => return Ok(None),
        };
        self.running.take_if(|(at, _)| *at != entrance.listen);
        let server = match self.running.take() {
            Some((_, server)) => server,
            None => serve(entrance.listen, self.stand_in.clone(), &self.folder)?,
        };
        let address = SocketAddr::new(entrance.address, server.port());
        self.running = Some((entrance.listen, server));
        Ok(Some(format!("{address}/{}", entrance.pass)))
    }

    /// Starts a running server afresh, since a phone's system may have closed its socket.
    pub(crate) fn reopen(&mut self) -> anyhow::Result<Option<String>> {
        let was_running = self.running.take().is_some();
        if was_running { self.open() } else { Ok(None) }
    }
}
