//! What a page asks of the table. Every route but the stream takes JSON by POST.

use std::cell::RefCell;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use data_encoding::HEXLOWER;
use http_body_util::{BodyExt, Channel, Either, Limited};
use hyper::body::{Body, Incoming};
use hyper::header::AUTHORIZATION;
use hyper::{Method, Request, StatusCode};
use pokar_link::{Page, PageError, StandIn, now_ms};
use pokar_seat::{Offers, Voice, listing, words};
use pokar_table::{Command, DeviceId, DeviceKey, Folder, Mark, Name, Night, RefusalKind, Stray};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::task::spawn_local;
use tokio::time::timeout;

use crate::connections::{Connection, Connections};
use crate::limits::{self, Allowance};
use crate::lookup::Library;
use crate::reply::{Fault, Reply, json, reply};
use crate::screen::{Screens, Sent};
use crate::season::Shelf;

/// The longest that a page hears nothing. `page/net/link.js` counts on it.
const BEAT: Duration = Duration::from_secs(1);

pub(crate) struct Api {
    stand_in: StandIn,
    screens: Screens,
    library: Library,
    shelf: Shelf,
    pub(crate) connections: RefCell<Connections>,
    strangers: RefCell<Allowance<IpAddr>>,
    guesses: RefCell<Allowance<IpAddr>>,
    pages: RefCell<Allowance<DeviceKey>>,
}

#[derive(Deserialize)]
struct Knock {
    pass: String,
}

#[derive(Deserialize)]
struct Join {
    pass: String,
    /// As typed, so that a bad name gets its own message.
    players: Vec<String>,
    stray: Option<DeviceId>,
}

#[derive(Deserialize)]
struct Poll {
    /// The version of the screen that the page has. The reply waits a moment for another.
    after: Option<String>,
}

#[derive(Deserialize)]
struct Act {
    command: Command,
    seen: Mark,
    nonce: NonZeroU32,
}

impl Api {
    pub(crate) fn new(stand_in: StandIn, folder: Folder) -> Self {
        Self {
            screens: Screens::new(stand_in.clone()),
            library: Library::new(stand_in.clone()),
            shelf: Shelf::new(folder),
            stand_in,
            connections: RefCell::default(),
            strangers: RefCell::new(Allowance::new(limits::STRANGERS)),
            guesses: RefCell::new(Allowance::new(limits::GUESSES)),
            pages: RefCell::new(Allowance::new(limits::PAGES)),
        }
    }

    pub(crate) async fn answer(
        self: &Rc<Self>,
        request: Request<Incoming>,
        connection: &Rc<Connection>,
    ) -> Result<Reply, Fault> {
        let (method, uri) = (request.method().clone(), request.uri().clone());
        let page = token(&request).map(|token| Page::new(token, connection.from));
        let answer = match (method, uri.path()) {
            (Method::POST, "/api/knock") => {
                self.admit_stranger(connection)?;
                self.knock(&read(request).await?, connection.from)?
            }
            (Method::POST, "/api/join") => {
                self.admit_stranger(connection)?;
                let (page, join) = (page.ok_or_else(not_seated)?, read(request).await?);
                self.wait_for_host().await?;
                self.join(page, join, connection.from)?
            }
            (Method::GET, "/api/stream") => {
                return Ok(self.stream(self.admit(page, connection)?, connection));
            }
            (Method::POST, "/api/poll") => {
                let page = self.admit(page, connection)?;
                let Poll { after } = read(request).await?;
                let mut changes = self.stand_in.clone();
                json!({"shown": self.next_screen(page, after.as_deref(), &mut changes).await?})
            }
            (Method::POST, "/api/here") => self.admit(page, connection).map(|_| json!({}))?,
            (Method::POST, "/api/act") => {
                let (page, act) = (self.admit(page, connection)?, read(request).await?);
                self.wait_for_host().await?;
                self.act(page, act)?
            }
            (Method::POST, "/api/prefer") => {
                let page = self.admit(page, connection)?;
                let tastes = serde_json::from_value(read(request).await?);
                let tastes = tastes.map_err(|why| Fault::new(StatusCode::BAD_REQUEST, why))?;
                self.screens.set_tastes(page, tastes);
                json!({"shown": self.screen(page)?})
            }
            (Method::POST, "/api/look") => {
                let view = self.stand_in.view(self.admit(page, connection)?);
                let view = view.map_err(|error| self.unseated(error))?;
                json!(self.library.look(read(request).await?, view).await?)
            }
            (Method::POST, "/api/season") => {
                self.admit(page, connection)?;
                let players = self.stand_in.read(Night::players);
                let players = players.map_err(|error| self.unseated(error))?;
                json!(self.shelf.season(read(request).await?, players).await?)
            }
            _ => return self.admit_stranger(connection).and(Err(Fault::not_found())),
        };
        Ok(json(&answer))
    }

    /// Counts a request that no page of this table has made.
    pub(crate) fn admit_stranger(&self, connection: &Connection) -> Result<(), Fault> {
        let is_allowed = self
            .strangers
            .borrow_mut()
            .spend(connection.from, Instant::now());
        is_allowed.then_some(()).ok_or_else(Fault::too_many)
    }

    /// Counts a request that must be a page's of this table.
    fn admit(&self, page: Option<Page>, connection: &Connection) -> Result<Page, Fault> {
        let now = Instant::now();
        if page.is_some_and(|page| !self.pages.borrow().has_room(&page.key(), now)) {
            return Err(Fault::too_many());
        }
        let heard = page.ok_or_else(not_seated).and_then(|page| {
            let heard = self.stand_in.hear(page);
            heard.map(|()| page).map_err(|error| self.unseated(error))
        });
        let page = heard.or_else(|fault| self.admit_stranger(connection).and(Err(fault)))?;
        self.pages.borrow_mut().spend(page.key(), now);
        connection.prove();
        Ok(page)
    }

    /// Waits while a host that has just resumed checks with the other devices.
    async fn wait_for_host(&self) -> Result<(), Fault> {
        let mut changes = self.stand_in.clone();
        let ready = async { while changes.is_catching_up() && changes.changed().await {} };
        timeout(BEAT, ready).await.map_err(|_| catching_up())
    }

    /// Why the table does not know a page.
    fn unseated(&self, error: PageError) -> Fault {
        match (error, self.stand_in.entrance()) {
            // The step that let it in may be among those still to come.
            _ if self.stand_in.is_catching_up() => catching_up(),
            (PageError::Refused(_), Some(_)) => not_seated(),
            (PageError::Refused(_), None) => moved(),
            (closed, _) => Fault::new(StatusCode::SERVICE_UNAVAILABLE, closed),
        }
    }

    fn check_pass(&self, pass: &str, from: IpAddr) -> Result<(), Fault> {
        let (mut guesses, now) = (self.guesses.borrow_mut(), Instant::now());
        if !guesses.has_room(&from, now) {
            return Err(Fault::too_many());
        }
        if self.stand_in.entrance().ok_or_else(moved)?.accepts(pass) {
            return Ok(());
        }
        guesses.spend(from, now);
        let words = "this invite is mistyped or out of date: scan the code that the host shows now";
        Err(Fault::new(StatusCode::FORBIDDEN, words))
    }

    /// What a newcomer is told before they join.
    fn knock(&self, knock: &Knock, from: IpAddr) -> Result<Value, Fault> {
        self.check_pass(&knock.pass, from)?;
        let table = (self.stand_in).read(|night| (night.players(), listing::stakes_line(night)));
        let (players, stakes) = table.map_err(|error| self.unseated(error))?;
        let strays = self.stand_in.strays();
        let is_from_here = |stray: &&Stray| stray.address == from;
        // A phone keeps its address on one network, so that tells which page it was.
        let is_alone = strays.iter().filter(is_from_here).count() == 1;
        let stray = |stray: &Stray| json!({"device": stray.device, "players": stray.players, "sure": is_alone && is_from_here(&stray)});
        let strays: Vec<Value> = strays.iter().map(stray).collect();
        Ok(json!({"players": players, "stakes": stakes, "strays": strays}))
    }

    fn join(&self, page: Page, join: Join, from: IpAddr) -> Result<Value, Fault> {
        self.check_pass(&join.pass, from)?;
        let refused = |why: PageError| Fault::new(StatusCode::CONFLICT, why);
        let players = join.players.iter().map(|name| name.parse::<Name>());
        let players: Vec<Name> = players
            .collect::<Result<_, _>>()
            .map_err(|why| refused(why.into()))?;
        let is_named = |stray: &Stray| {
            let is_theirs =
                |name: &Name| stray.players.iter().any(|own| own.matches(name.as_str()));
            !players.is_empty() && players.iter().all(is_theirs)
        };
        let named = || Some(self.stand_in.strays().into_iter().find(is_named)?.device);
        match join.stray.or_else(named) {
            Some(stray) => self.stand_in.readmit(page, stray),
            None => self.stand_in.admit(page, &players),
        }
        .map_err(refused)?;
        Ok(json!({"shown": self.screen(page)?}))
    }

    fn act(
        &self,
        page: Page,
        Act {
            command,
            seen,
            nonce,
        }: Act,
    ) -> Result<Value, Fault> {
        let refusal = match self.stand_in.send(page, command.clone(), seen, nonce) {
            // The screen shows a claim for as long as it stands.
            Err(PageError::Refused(refusal)) if refusal.kind() == RefusalKind::Claimed => None,
            Err(PageError::Refused(refusal)) => {
                let view = self
                    .stand_in
                    .view(page)
                    .map_err(|error| self.unseated(error))?;
                let refusal =
                    Offers::new(&view, &Voice::at(&view), now_ms()).reword(&command, refusal);
                Some(words::sentence(&refusal.to_string()))
            }
            outcome => outcome
                .map(|()| None)
                .map_err(|error| self.unseated(error))?,
        };
        Ok(json!({"refusal": refusal, "shown": self.screen(page)?}))
    }

    fn screen(&self, page: Page) -> Result<Sent, Fault> {
        self.screens.of(page).map_err(|error| self.unseated(error))
    }

    /// The page's screen once it is not the version `known`, or `None` after a [`BEAT`].
    async fn next_screen(
        &self,
        page: Page,
        known: Option<&str>,
        changes: &mut StandIn,
    ) -> Result<Option<Sent>, Fault> {
        let changed = async {
            loop {
                let sent = self.screen(page)?;
                if Some(&*sent.version) != known {
                    return Ok(sent);
                }
                if !changes.changed().await {
                    return Err(self.unseated(PageError::Closed));
                }
            }
        };
        timeout(BEAT, changed).await.ok().transpose()
    }

    /// Server-sent events. Each is made when the one before it has gone, so a page that reads
    /// slowly skips screens, and nothing piles up for one that has stalled.
    fn stream(self: &Rc<Self>, page: Page, connection: &Rc<Connection>) -> Reply {
        self.connections.borrow_mut().stream(connection, page.key());
        let (mut events, body) = Channel::new(1);
        let (api, connection) = (self.clone(), connection.clone());
        spawn_local(async move {
            let (mut known, mut changes) = (None, api.stand_in.clone());
            while let Ok(sent) = api.next_screen(page, known.as_deref(), &mut changes).await {
                let event = format!("data: {}\n\n", json!(sent));
                known = sent.map(|sent| sent.version).or(known);
                if events.send_data(event.into()).await.is_err() {
                    break;
                }
                connection.touch();
            }
        });
        reply("text/event-stream", Either::Right(body))
    }
}

fn catching_up() -> Fault {
    let words = "the host is checking with the other devices: try again in a moment";
    Fault::new(StatusCode::SERVICE_UNAVAILABLE, words)
}

fn not_seated() -> Fault {
    Fault::new(StatusCode::UNAUTHORIZED, "this device is not at the table")
}

fn moved() -> Fault {
    let words = "another device is the host now: scan its code to get your seat back";
    Fault::new(StatusCode::GONE, words)
}

/// A page's token. It is never taken from a cookie, which a browser would add for any site. A
/// stream has it in its query, since `EventSource` sets no header.
fn token<B>(request: &Request<B>) -> Option<[u8; 16]> {
    let text = match request.headers().get(AUTHORIZATION) {
        Some(header) => header.to_str().ok()?.strip_prefix("Bearer ")?,
        None => request.uri().query()?.strip_prefix("token=")?,
    };
    HEXLOWER.decode(text.as_bytes()).ok()?.try_into().ok()
}

async fn read<T: DeserializeOwned>(request: Request<Incoming>) -> Result<T, Fault> {
    let too_large = || {
        let words = format!("a request has at most {} bytes", limits::BODY);
        Fault::new(StatusCode::PAYLOAD_TOO_LARGE, words)
    };
    if request.body().size_hint().lower() > limits::BODY as u64 {
        return Err(too_large());
    }
    let body = timeout(
        limits::BODY_TIME,
        Limited::new(request.into_body(), limits::BODY).collect(),
    );
    let body = body
        .await
        .map_err(|_| Fault::new(StatusCode::REQUEST_TIMEOUT, "the request was cut short"))?;
    serde_json::from_slice(&body.map_err(|_| too_large())?.to_bytes()).map_err(|error| {
        Fault::new(
            StatusCode::BAD_REQUEST,
            format!("the host cannot read that: {error}"),
        )
    })
}
