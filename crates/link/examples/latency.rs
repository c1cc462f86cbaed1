//! Times a guest's move to all nine devices' views, beside its floor, on loopback.
//!
//! `cargo run --release -p pokar-link --example latency`
//!
//! The floor is one QUIC round trip, the host's sync, and then the guests' syncs. The eight guests
//! share one disk here, so their syncs are timed together.

use std::error::Error;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Barrier};
use std::time::{Duration, Instant};

use pokar_link::{Opening, Session, Update};
use pokar_table::{Command, Folder, Move, Settings, View};
use quinn::{ClientConfig, Endpoint, ServerConfig};
use rustls::pki_types::PrivatePkcs8KeyDer;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const DEVICES: usize = 9;
const ROUNDS: usize = 500;
/// About the size of a move's line in the journal.
const PAYLOAD: [u8; 180] = [b'x'; 180];

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

struct Table {
    sessions: Vec<Session>,
    updates: Receiver<(usize, Update)>,
    views: Vec<Option<Arc<View>>>,
    invite: String,
}

impl Table {
    fn open(data: &Path) -> Outcome<Self> {
        let (sender, updates) = channel();
        let mut table = Self {
            sessions: Vec::new(),
            updates,
            views: Vec::new(),
            invite: String::new(),
        };
        let mut settings = Settings::default();
        settings.stack = 100_000;
        for index in 0..DEVICES {
            let (players, listen) = (
                vec![format!("P{index}").parse()?],
                Some("127.0.0.1:0".parse()?),
            );
            let opening = match index {
                0 => Opening::Host {
                    players,
                    listen,
                    settings: settings.clone(),
                },
                _ => Opening::Join {
                    players,
                    listen,
                    invite: table.invite.parse()?,
                },
            };
            let (folder, sender) = (Folder::open(&data.join(index.to_string()))?, sender.clone());
            table
                .sessions
                .push(Session::open(&folder, opening, move |update| {
                    drop(sender.send((index, update)))
                })?);
            table.views.push(None);
            table.reach(index as u64 + 1)?;
        }
        Ok(table)
    }

    fn reach(&mut self, seq: u64) -> Outcome<()> {
        while self
            .views
            .iter()
            .any(|view| view.as_ref().is_none_or(|view| view.mark.seq() < seq))
        {
            match self.updates.recv_timeout(Duration::from_secs(10))? {
                (index, Update::View(view)) => self.views[index] = Some(view),
                (_, Update::Invitation { invite, .. }) => self.invite = invite,
                (_, Update::Failed(error)) => return Err(error.into()),
                _ => {}
            }
        }
        Ok(())
    }

    fn time_guest_moves(&mut self) -> Outcome<Duration> {
        let mut times = Vec::new();
        while times.len() < ROUNDS {
            let views = self.views.iter().flatten().enumerate();
            let moves = views.flat_map(|(index, view)| {
                view.legal
                    .iter()
                    .map(move |legal| (index, legal, view.mark))
            });
            let moves =
                moves.filter(|(_, legal, _)| !matches!(legal, Command::Act(Move::RaiseTo(_))));
            let (index, command, seen) = moves.last().ok_or("no move")?;
            let started = Instant::now();
            self.sessions[index].send(command.clone(), seen);
            self.reach(seen.seq() + 1)?;
            times.extend((index > 0).then(|| started.elapsed()));
        }
        Ok(median(times))
    }
}

/// The time until `count` threads have each appended a line to a file and synced it.
fn time_syncs(data: &Path, count: usize) -> Outcome<Duration> {
    let files = (0..count).map(|index| File::create(data.join(format!("sync-{count}-{index}"))));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    let barrier = &Barrier::new(count);
    let run = |mut file: File| -> std::io::Result<Vec<(Instant, Instant)>> {
        let once = |_| {
            barrier.wait();
            let started = Instant::now();
            file.write_all(&PAYLOAD)
                .and_then(|()| file.sync_data())
                .map(|()| (started, Instant::now()))
        };
        (0..ROUNDS)
            .map(once)
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    };
    let spans = std::thread::scope(|scope| {
        let threads: Vec<_> = files
            .into_iter()
            .map(|file| scope.spawn(move || run(file)))
            .collect();
        threads
            .into_iter()
            .map(|thread| Ok(thread.join().map_err(|_| "a thread failed")??))
            .collect::<Outcome<Vec<_>>>()
    })?;
    let round = |round: usize| {
        let (starts, ends): (Vec<_>, Vec<_>) = spans.iter().map(|thread| thread[round]).unzip();
        Some(*ends.iter().max()? - *starts.iter().min()?)
    };
    Ok(median((0..ROUNDS).filter_map(round).collect()))
}

/// A round trip between two threads, with nothing but quinn.
fn time_round_trip() -> Outcome<Duration> {
    let runtime = || {
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
    };
    let made = rcgen::generate_simple_self_signed([String::from("floor")])?;
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let config = ServerConfig::with_single_cert(vec![made.cert.der().clone()], key.into())?;
    let far = runtime()?;
    let local = "127.0.0.1:0".parse()?;
    let server = far.block_on(async { Endpoint::server(config, local) })?;
    let address = server.local_addr()?;
    let echo = async move {
        let connection = server.accept().await.ok_or("no caller")?.await?;
        let (mut send, mut receive) = connection.accept_bi().await?;
        while let Some(chunk) = receive.read_chunk(usize::MAX, true).await? {
            send.write_all(&chunk.bytes).await?;
        }
        Outcome::Ok(())
    };
    std::thread::spawn(move || far.block_on(echo));
    let mut roots = rustls::RootCertStore::empty();
    roots.add(made.cert.der().clone())?;
    runtime()?.block_on(async {
        let config = ClientConfig::with_root_certificates(Arc::new(roots))?;
        let connection = Endpoint::client(local)?
            .connect_with(config, address, "floor")?
            .await?;
        let (mut send, mut receive) = connection.open_bi().await?;
        let mut times = Vec::new();
        for _ in 0..ROUNDS {
            let started = Instant::now();
            send.write_all(&PAYLOAD).await?;
            receive.read_exact(&mut PAYLOAD.clone()).await?;
            times.push(started.elapsed());
        }
        Ok(median(times))
    })
}

fn main() -> Outcome<()> {
    let data = tempfile::tempdir()?;
    let mut table = Table::open(data.path())?;
    for _ in 0..3 {
        let moved = table.time_guest_moves()?;
        let trip = time_round_trip()?;
        let (host, guests) = (
            time_syncs(data.path(), 1)?,
            time_syncs(data.path(), DEVICES - 1)?,
        );
        let ratio = moved.div_duration_f64(trip + host + guests);
        println!("a move reaches all {DEVICES} in {moved:.0?}: {ratio:.2} times the floor");
        println!(
            "  round trip {trip:.0?}, the host's sync {host:.0?}, the guests' syncs {guests:.0?}"
        );
    }
    Ok(())
}
