//! `pokar stats`.

mod chart;
mod files;
mod tables;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use pokar_coach::stats::{Played, PlayerStats};
use pokar_rules::phh::Outcome;
use pokar_seat::season::Archive;
use pokar_seat::statistics::Count;
use pokar_seat::words;
use pokar_table::{GameType, Journal, JournalError, Limit, Name, Variant};
use serde_json::{Value, json};

use super::console::{self, Out};
use super::data::Data;
use super::histories::{self, Fault};
use super::{arrange, number};

const EXAMPLES: &str = "\
Examples:
  pokar stats
  pokar stats friday.phhs histories/ --min-hands 50";

/// Count how each player plays and what they win, over saved nights or hand histories
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Journals (.jsonl), PHH files (.phh, .phhs, or - for standard input), folders of them, or
    /// ids from `pokar nights` [default: every saved night that is not hidden]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Leave out the players who were dealt fewer hands
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = number::whole::<u64>)]
    min_hands: u64,
    /// Count only the hands of this game, such as omaha
    #[arg(long)]
    game: Option<Variant>,
    /// Count only the hands at this limit: no, pot or fixed
    #[arg(long)]
    limit: Option<Limit>,
    #[command(flatten)]
    data: Data,
    /// Print one JSON object for each player
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let saved = args.files.is_empty().then(|| arrange::read(&args.data));
    let (files, archive) = match saved.transpose()? {
        Some((folder, archive)) => (files::saved(&folder, &archive)?, Some(archive)),
        None => (files::find(&args.files, &args.data)?, None),
    };
    let template = ProgressStyle::with_template("{wide_bar} file {pos} of {len}  {msg}")?;
    let variants = args
        .game
        .as_ref()
        .map_or(Variant::ALL, std::slice::from_ref);
    let limits = args.limit.as_ref().map_or(Limit::ALL, std::slice::from_ref);
    let at_each_limit = |&variant| {
        limits
            .iter()
            .map(move |&limit| GameType::new(variant, limit))
    };
    let mut reader = Reader {
        count: Count::of(variants.iter().flat_map(at_each_limit)),
        archive,
        bar: ProgressBar::new(files.len() as u64).with_style(template),
        json: args.json,
        has_failed: false,
        doubtful: 0,
    };
    for (path, found) in files {
        reader.bar.inc(1);
        match found {
            Ok(()) => reader.read(&path)?,
            Err(error) => reader.refuse(&Fault::of_file(&path.to_string_lossy(), error))?,
        }
    }
    reader.bar.finish_and_clear();
    if reader.doubtful > 0 {
        let hands = words::count(reader.doubtful, "hand");
        console::warn(format!(
            "counted {hands} with other rules or results than ours: `pokar replay --lenient` says which"
        ));
    }

    let mut players = reader.count.statistics.players();
    players.retain(|player| player.hands >= args.min_hands);
    let mut out = BufWriter::new(Out);
    match (reader.count.statistics.hands(), &players[..]) {
        _ if args.json => players
            .iter()
            .try_for_each(|player| writeln!(out, "{}", as_json(player)))?,
        (0, _) if reader.has_failed => {}
        (0, _) if !reader.count.games.is_empty() => {
            writeln!(out, "No hand of that game is finished yet.")?
        }
        (0, _) => writeln!(out, "No hand is finished yet.")?,
        (_, []) => writeln!(out, "Nobody was dealt {} hands.", args.min_hands)?,
        (hands, _) => {
            let (tables, chart) = (tables::tables(hands, &players), chart::chart(&players));
            write!(out, "{tables}\n{chart}")?;
            let games = reader.count.choices().into_iter();
            let games: Vec<String> = games
                .map(|(_, name, hands)| format!("  {name}: {hands}\n"))
                .collect();
            if !games.is_empty() && args.game.is_none() && args.limit.is_none() {
                write!(
                    out,
                    "\nThese games are counted together. --game and --limit pick one.\n{}",
                    games.concat()
                )?;
            }
        }
    }
    out.flush()?;
    Ok(ExitCode::from(u8::from(reader.has_failed)))
}

struct Reader {
    count: Count,
    /// Who is who, when the files are the saved nights.
    archive: Option<Archive>,
    bar: ProgressBar,
    json: bool,
    has_failed: bool,
    /// How many hands were counted in spite of a warning.
    doubtful: u64,
}

impl Reader {
    fn read(&mut self, path: &Path) -> io::Result<()> {
        if !files::is_journal(path) {
            return histories::replay(path, true, |hand| match hand {
                Ok((_, outcome)) => {
                    self.doubtful += u64::from(!outcome.warnings.is_empty());
                    self.add(&outcome);
                    Ok(())
                }
                Err(fault) => self.refuse(&fault),
            });
        }
        match Journal::inspect(path) {
            Ok((night, warning)) => {
                warning.inspect(|warning| self.bar.suspend(|| console::warn(warning)));
                match &self.archive {
                    Some(archive) => self.count.add_saved_night(&night, archive),
                    None => self.count.add_night(&night),
                }
                Ok(())
            }
            Err(error) => {
                // The line names the file already.
                let file = path.to_string_lossy();
                let is_journal = !matches!(error, JournalError::OtherKind(_));
                let name = if is_journal { "the journal" } else { "this" };
                let error = error.to_string().replacen(&*file, name, 1);
                self.refuse(&Fault::of_file(&file, error))
            }
        }
    }

    fn add(&mut self, outcome: &Outcome) {
        let names: Vec<String> = outcome.players.iter().map(|n| Name::printable(n)).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let mut played = Played::new(&outcome.hand, &names);
        played.dealt_ms = outcome.dealt_ms;
        self.count.add(&played);
        let hands = self.count.games.values().sum::<u64>();
        if hands.is_multiple_of(1000) {
            self.bar.set_message(format!("{hands} hands"));
        }
    }

    fn refuse(&mut self, fault: &Fault) -> io::Result<()> {
        self.has_failed = true;
        self.bar.suspend(|| fault.print(&mut Out, self.json))
    }
}

fn as_json(player: &PlayerStats) -> Value {
    let style = player.style();
    json!({
        "name": player.name,
        "hands": player.hands,
        "vpip": player.vpip.share(),
        "pfr": player.pfr.share(),
        "decisions": player.vpip.chances,
        "three_bet": player.three_bet.share(),
        "three_bet_chances": player.three_bet.chances,
        "aggression": player.aggression(),
        "bets": player.bets,
        "calls": player.calls,
        "flops": player.showdowns.chances,
        "showdowns": player.showdowns.times,
        "showdowns_decided": player.showdowns_won.chances,
        "showdowns_won": player.showdowns_won.times,
        "bb_per_100": player.bb_per_100(),
        "net_bb": player.net_bb,
        "finished_hands": player.finished_hands,
        "hands_per_hour": player.hands_per_hour(),
        "timed_hands": player.timed_hands,
        "style": style.map(|style| style.to_string()),
        "looseness": style.map(|style| style.looseness),
        "aggressiveness": style.map(|style| style.aggressiveness),
    })
}
