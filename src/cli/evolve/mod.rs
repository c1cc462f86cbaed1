//! `pokar evolve`.

mod plot;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, bail, ensure};
use pokar_coach::{Evolution, Plan, Profile};
use pokar_plumbing::{Readers, replace_file};
use serde_json::{Map, json};

use super::columns::columns;
use super::number;
use super::report::Report;
use super::work::{Work, threads};

/// Well above the 1,000 generations of 256 members that a run can save.
const MAX_CHECKPOINT: u64 = 256 << 20;
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

const EXAMPLES: &str = "\
It writes the profile, a plot of results against each setting (.svg) and a checkpoint
(.checkpoint). After Ctrl-C, or to add generations, run the same command again.

Examples:
  pokar evolve --out evolved.toml
  pokar evolve --from coach --against caller,maniac --seats 2 --generations 10 --out mine.toml";

/// Tune an opponent's thresholds and weights by self-play
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Where to write the profile
    #[arg(long, value_name = "FILE", default_value = "evolved.toml")]
    out: PathBuf,
    /// The profile to start from: a built-in name or a file
    #[arg(long, value_name = "PROFILE", default_value = "threshold-start")]
    from: String,
    /// Fixed opponents to meet, beside the start and each other
    #[arg(long, value_name = "PROFILES", value_delimiter = ',')]
    against: Vec<String>,
    /// How many generations in all
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = number::within::<u16>(1..=1000))]
    generations: u16,
    /// The members of each generation
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = number::whole::<usize>)]
    population: usize,
    /// The hands that each member plays in a generation
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = number::whole::<u64>)]
    hands: u64,
    /// The sizes of the tables, taken in turn
    #[arg(
        long,
        value_name = "SIZES",
        value_delimiter = ',',
        default_value = "2,2,2,3,6",
        value_parser = number::whole::<usize>
    )]
    seats: Vec<usize>,
    /// The same seed gives the same profile
    #[arg(long, default_value_t = 0, value_parser = number::whole::<u64>)]
    seed: u64,
    /// Start afresh, and write over the files of an earlier run
    #[arg(long)]
    restart: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::threads)]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object at the end
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let is_toml = args
        .out
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("toml"));
    ensure!(
        is_toml,
        "--out is a profile: give a name that ends in .toml"
    );
    let (checkpoint, picture) = (
        args.out.with_extension("checkpoint"),
        args.out.with_extension("svg"),
    );
    let mut evolution = Evolution::new(Plan {
        start: Profile::open(&args.from)?,
        against: args
            .against
            .iter()
            .map(|name| Profile::open(name))
            .collect::<Result<_, _>>()?,
        population: args.population,
        hands: args.hands,
        seats: args.seats.clone(),
        seed: args.seed,
    })?;
    if !args.restart {
        resume(&mut evolution, &checkpoint, [&args.out, &picture])?;
    }
    // A folder that cannot be written shows now, and not after the first generation.
    save(&checkpoint, &evolution.checkpoint())?;

    let (work, first, last) = (
        Work::start(),
        evolution.generations(),
        usize::from(args.generations),
    );
    for generation in first..last {
        work.announce(&format!("Generation {} of {last}", generation + 1));
        let watch =
            |done| work.report(((generation - first) as f64 + done) / (last - first) as f64);
        if !evolution.advance(threads(args.threads), &watch) {
            break;
        }
        save(&checkpoint, &evolution.checkpoint())?;
    }
    drop(work);

    let played = evolution.generations();
    if played > 0 {
        let heading = format!(
            "# Evolved from {:?} over {played} generations, with seed {}.",
            args.from, args.seed
        );
        save(&args.out, &format!("{heading}\n{}", evolution.best()))?;
        save(&picture, &plot::svg(&evolution.traits(), played)?)?;
    }
    report(&evolution, args, &picture, &checkpoint).print(args.json)?;
    Ok(if played < last {
        INTERRUPTED.into()
    } else {
        ExitCode::SUCCESS
    })
}

/// Takes up the checkpoint if there is one. With none, `results` must not be somebody's files.
fn resume(evolution: &mut Evolution, checkpoint: &Path, results: [&Path; 2]) -> anyhow::Result<()> {
    let refuse = |cause: &dyn Display| {
        let remedy = "Give that run's options, another --out, or --restart";
        anyhow!(
            "cannot resume from {}: {cause}. {remedy}",
            checkpoint.display()
        )
    };
    let read = |file: File| io::read_to_string(file.take(MAX_CHECKPOINT));
    match File::open(checkpoint).and_then(read) {
        Ok(text) => evolution.resume(&text).map_err(|cause| refuse(&cause)),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(refuse(&error)),
        Err(_) => match results.into_iter().find(|path| path.exists()) {
            Some(path) => bail!(
                "{} exists already: give another --out, or --restart to write over it",
                path.display()
            ),
            None => Ok(()),
        },
    }
}

fn save(path: &Path, text: &str) -> anyhow::Result<()> {
    replace_file(path, text.as_bytes(), Readers::Usual)
        .with_context(|| format!("cannot write {}", path.display()))
}

fn report(evolution: &Evolution, args: &Args, picture: &Path, checkpoint: &Path) -> Report {
    let (played, last, traits) = (
        evolution.generations(),
        usize::from(args.generations),
        evolution.traits(),
    );
    let (profile, picture) = (
        args.out.display().to_string(),
        picture.display().to_string(),
    );
    let mut text = String::new();
    if played > 0 {
        let mut rows = vec![["Setting", "Start", "Evolved"].map(String::from).to_vec()];
        rows.extend(traits.iter().map(|t| {
            vec![
                t.name.clone(),
                format!("{:.3}", t.start),
                format!("{:.3}", t.evolved),
            ]
        }));
        text = format!(
            "{}\nWrote {profile} and {picture}.\n",
            columns("<>>", &rows)
        );
    }
    text += &match played < last {
        true => format!(
            "Stopped after {played} of {last} generations. The same command goes on from there.\n"
        ),
        false => format!("To measure it: pokar duel {profile:?} {:?}\n", args.from),
    };
    let settings: Map<_, _> = traits
        .iter()
        .map(|t| (t.name.clone(), t.evolved.into()))
        .collect();
    let json = json!({
        "generations": played,
        "stopped": played < last,
        "profile": (played > 0).then_some(profile),
        "plot": (played > 0).then_some(picture),
        "checkpoint": checkpoint.display().to_string(),
        "settings": settings,
    });
    Report { text, json }
}
