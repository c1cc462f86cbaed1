//! `pokar`, `hotseat`, `host`, `join`, `resume` and `practice`: playing, in a window or a terminal.

mod advice;
mod answers;
mod games;
mod keyboard;
mod practice;
mod stakes;
mod terminal;
mod text;
mod watch;
mod window;

use std::net::SocketAddr;
use std::process::ExitCode;

use pokar_link::{Invite, Opening};
use pokar_seat::Plan;
use pokar_seat::pages::Pages;
use pokar_table::{Name, TableId};

pub(super) use practice::{Practice, practice};
use stakes::Stakes;
pub(super) use window::Window;

/// Play on this device alone, passing it around
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar hotseat --players Ann,Bo,Cy --stack 200 --blinds 1/2")]
pub(super) struct Hotseat {
    /// Two to ten names, clockwise. The first has the button
    #[arg(long, value_name = "NAMES", value_delimiter = ',', required = true)]
    players: Vec<Name>,
    #[command(flatten)]
    face: Face,
    #[command(flatten)]
    stakes: Stakes,
}

/// Open a table that other devices join
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar host --name Ann --buy-in 20")]
pub(super) struct Host {
    #[command(flatten)]
    party: Party,
    /// Use this address alone, such as 192.168.1.20:7652. Port 0 takes any
    #[arg(long, value_name = "ADDR", value_parser = parse_listen)]
    listen: Option<SocketAddr>,
    #[command(flatten)]
    web: Web,
    #[command(flatten)]
    face: Face,
    #[command(flatten)]
    stakes: Stakes,
}

/// Take a seat at another device's table
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar join 192.168.1.20-483920 --name Bo")]
pub(super) struct Join {
    /// The host's link, or its short code
    invite: String,
    #[command(flatten)]
    party: Party,
    /// Use this address alone
    #[arg(long, value_name = "ADDR", value_parser = parse_listen)]
    listen: Option<SocketAddr>,
    #[command(flatten)]
    web: Web,
    #[command(flatten)]
    face: Face,
}

/// Reopen the last table, in the same role
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar resume")]
pub(super) struct Resume {
    /// Another night's id, from `pokar nights`
    #[arg(long, value_name = "ID")]
    night: Option<TableId>,
    #[command(flatten)]
    web: Web,
    #[command(flatten)]
    face: Face,
}

/// Who plays on this device.
#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Party {
    /// Your name. Repeat it for friends who play on this device too
    #[arg(long, allow_hyphen_values = true)]
    name: Vec<Name>,
    /// Several names, with commas between them
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    players: Vec<Name>,
    /// Take no seat, and be the shared display
    #[arg(long, conflicts_with_all = ["name", "players"])]
    display: bool,
}

/// Whether browsers can join.
#[derive(clap::Args, Default)]
struct Web {
    /// Serve no page to browsers while this device hosts this night
    #[arg(long)]
    no_web: bool,
}

/// Where the game shows.
#[derive(clap::Args)]
struct Face {
    /// Play in the terminal, one command a line
    #[arg(long, conflicts_with = "json")]
    text: bool,
    /// Take commands one a line, and answer in JSON lines
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    window: Window,
}

impl Party {
    fn names(self) -> Vec<Name> {
        [self.name, self.players].concat()
    }
}

impl Face {
    fn open(self, plan: anyhow::Result<impl Into<Plan>>, web: Web) -> anyhow::Result<ExitCode> {
        let pages = if web.no_web {
            Pages::Forbidden
        } else {
            crate::PAGES
        };
        let plan = plan.map(Into::into);
        if !self.text && !self.json {
            return self.window.open(Some(plan?), None, pages);
        }
        let outcome = plan.and_then(|plan| terminal::run(&self.window, plan, pages, self.json));
        if let (Err(error), true) = (&outcome, self.json) {
            super::report::Report::words("error", &format!("{error:#}")).print(true)?;
        }
        outcome.map(|()| ExitCode::SUCCESS)
    }
}

pub(super) fn hotseat(
    Hotseat {
        players,
        stakes,
        face,
    }: Hotseat,
) -> anyhow::Result<ExitCode> {
    face.open(
        stakes
            .settings(Some(players.len()))
            .map(|settings| Opening::Hotseat { players, settings }),
        Web::default(),
    )
}

pub(super) fn host(
    Host {
        party,
        listen,
        web,
        stakes,
        face,
    }: Host,
) -> anyhow::Result<ExitCode> {
    let players = party.names();
    face.open(
        stakes.settings(None).map(|settings| Opening::Host {
            players,
            settings,
            listen,
        }),
        web,
    )
}

pub(super) fn join(
    Join {
        invite,
        party,
        listen,
        web,
        face,
    }: Join,
) -> anyhow::Result<ExitCode> {
    let players = party.names();
    let invite = invite.parse::<Invite>().map_err(Into::into);
    face.open(
        invite.map(|invite| Opening::Join {
            invite,
            players,
            listen,
        }),
        web,
    )
}

pub(super) fn resume(Resume { night, web, face }: Resume) -> anyhow::Result<ExitCode> {
    face.open(Ok(Opening::Resume { night }), web)
}

pub(super) fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.replacen("localhost", "127.0.0.1", 1);
    let any_port = || text.parse().map(|ip| SocketAddr::new(ip, 0));
    let address = text.parse().or_else(|_| any_port());
    address.map_err(|_| "write an address like 192.168.1.20 or 192.168.1.20:7652")
}
