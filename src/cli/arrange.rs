//! Naming, hiding and deleting nights under `pokar nights`, and `pokar players`.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{bail, ensure};
use pokar_seat::season::{Archive, Change, Person};
use pokar_seat::words;
use pokar_table::{Folder, Name, TableId};
use serde_json::json;

use super::columns::columns;
use super::console;
use super::data::Data;
use super::report::{self, Report};

/// What can be done to one night.
#[derive(clap::Subcommand)]
pub(super) enum NightChange {
    /// Give a night a name
    Name {
        #[command(flatten)]
        night: Which,
        /// The name, in quotes if it has spaces. With "", the night has none again
        name: String,
    },
    /// Leave a night out of the list, the standings and the statistics
    Hide(Which),
    /// Bring a hidden night back
    Show(Which),
    /// Remove a night from this device for good
    Delete {
        #[command(flatten)]
        night: Which,
        /// Do not ask first
        #[arg(long)]
        yes: bool,
    },
}

#[derive(clap::Args)]
pub(super) struct Which {
    /// A night's id from `pokar nights`
    id: TableId,
}

/// The options that may stand before or after a subcommand.
#[derive(clap::Args)]
#[command(mut_arg("data", |data| data.global(true)))]
pub(super) struct Common {
    #[command(flatten)]
    pub(super) data: Data,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub(super) json: bool,
}

/// List the players of the saved nights, or count two spellings as one player
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pokar players\n  pokar players merge Bob Robert\n  pokar players unmerge Bob"
)]
pub(super) struct Players {
    #[command(subcommand)]
    change: Option<PlayerChange>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Subcommand)]
enum PlayerChange {
    /// Count one player's nights as another's
    Merge {
        /// The name to give up
        from: Name,
        /// The name to keep
        into: Name,
    },
    /// Undo a merge, or stop following a rename
    Unmerge {
        /// The name that was given up
        name: Name,
    },
}

/// Reads the saved nights, and warns if what was said about them cannot be read.
pub(super) fn read(data: &Data) -> anyhow::Result<(Folder, Archive)> {
    let folder = Folder::browse(&data.path()?);
    let archive = Archive::read(&folder);
    archive.warning().inspect(|warning| console::warn(warning));
    Ok((folder, archive))
}

pub(super) fn night(asked: &NightChange, common: &Common) -> anyhow::Result<ExitCode> {
    let (folder, archive) = read(&common.data)?;
    let change = match asked {
        NightChange::Name { night, name } => Change::name(night.id, name)?,
        NightChange::Hide(night) => Change::Hide(night.id, true),
        NightChange::Show(night) => Change::Hide(night.id, false),
        NightChange::Delete { night, yes } => {
            if !yes {
                confirm(&archive.night(night.id)?.on_deleting())?;
            }
            Change::Delete(night.id)
        }
    };
    tell(&archive.apply(&folder, &change)?, common.json)
}

pub(super) fn players(Players { change, common }: &Players) -> anyhow::Result<ExitCode> {
    let (folder, archive) = read(&common.data)?;
    let change = match change {
        Some(PlayerChange::Merge { from, into }) => Change::Merge(from.clone(), into.clone()),
        Some(PlayerChange::Unmerge { name }) => Change::Unmerge(name.clone()),
        None => return list(&archive.players(), common.json),
    };
    tell(&archive.apply(&folder, &change)?, common.json)
}

fn tell(done: &str, as_json: bool) -> anyhow::Result<ExitCode> {
    Report::words("done", &format!("{}.", words::sentence(done))).print(as_json)?;
    Ok(ExitCode::SUCCESS)
}

fn confirm(warning: &str) -> anyhow::Result<()> {
    if !io::stdin().is_terminal() {
        console::say(warning);
        bail!("nothing is deleted: add --yes to go ahead");
    }
    console::say(format!("{warning}\nDelete it? [y/N]"));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    let is_yes = matches!(answer.trim().to_lowercase().as_str(), "y" | "yes");
    ensure!(is_yes, "nothing is deleted");
    Ok(())
}

fn list(players: &[Person], as_json: bool) -> anyhow::Result<ExitCode> {
    let line = |player: &Person| {
        let aliases = player.aliases.iter();
        let aliases = aliases.map(|it| json!({"name": it.from, "renamed_in": it.renamed_in}));
        let line = json!({
            "type": "player", "name": player.name, "nights": player.nights,
            "aliases": aliases.collect::<Vec<_>>(),
        });
        format!("{line}\n")
    };
    let row = |player: &Person| {
        let nights = player.nights.to_string();
        vec![player.name.to_string(), nights, player.other_names()]
    };
    let mut rows = vec![["Player", "Nights", "Other names"].map(String::from).into()];
    rows.extend(players.iter().map(row));
    report::write(&match () {
        () if as_json => players.iter().map(line).collect(),
        () if players.is_empty() => "Nobody has played a night yet.\n".into(),
        () => columns("<><", &rows),
    })?;
    Ok(ExitCode::SUCCESS)
}
