//! Times a night of 10,000 nine-handed hands: a step at its start and at its end, and resuming it.
//!
//! `cargo run --release -p pokar-table --example long_night`

use std::cell::RefCell;
use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use pokar_table::*;

const HANDS: u64 = 10_000;
/// How many steps are timed at each end of the night.
const SAMPLE: usize = 5000;

/// Keeps steps in memory, so that the disk's noise stays out of their times.
struct Buffer<'a>(&'a RefCell<Vec<Entry>>);

impl Store for Buffer<'_> {
    fn append(&mut self, entries: &[Entry]) -> Result<(), JournalError> {
        self.0.borrow_mut().extend_from_slice(entries);
        Ok(())
    }

    fn replace(&mut self, log: &[Entry], _: &[(Entry, String)]) -> Result<(), JournalError> {
        *self.0.borrow_mut() = log.to_vec();
        Ok(())
    }

    fn set_aside(&self) -> Vec<String> {
        Vec::new()
    }
}

fn choose(view: &View, random: &mut fastrand::Rng) -> Option<Command> {
    if random.u8(..100) == 0 && view.undo.is_some() {
        return Some(Command::Undo);
    }
    let is_small = |command: &&Command| !matches!(command, Command::Act(Move::RaiseTo(200..)));
    let moves: Vec<&Command> = view.legal.iter().filter(is_small).collect();
    random.choice(moves).cloned()
}

fn median(times: &[Duration]) -> Duration {
    let mut times = times.to_vec();
    times.sort_unstable();
    times[times.len() / 2]
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let outcome = black_box(work());
    (started.elapsed(), outcome)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (key, now, log) = (DeviceKey([0; 16]), Now::default(), RefCell::default());
    let players: Vec<Name> = (1..=9)
        .map(|n| format!("Player {n}").parse())
        .collect::<Result<_, _>>()?;
    let mut settings = Settings::default();
    settings.stack = 10_000_000;
    let mut replica = Replica::new(key, None, Buffer(&log), 0);
    replica.open_table(TableId([0; 8]), false, &settings, &players, now)?;

    let mut random = fastrand::Rng::with_seed(0);
    let mut view = replica.view(now).ok_or("no table")?;
    let mut times = Vec::new();
    while replica.night().hands_played() < HANDS {
        let command = choose(&view, &mut random).ok_or("no move")?;
        let (time, next) = timed(|| {
            replica.submit(command, view.mark, now);
            while replica.poll().is_some() {}
            replica.view(now)
        });
        view = next.ok_or("no table")?;
        times.push(time);
    }
    let (first, last) = (
        median(&times[..SAMPLE]),
        median(&times[times.len() - SAMPLE..]),
    );
    println!("{HANDS} hands in {} steps", times.len());
    println!("a step and its view: {first:.1?} at the start, {last:.1?} at the end");

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("night.jsonl");
    Journal::create(path.clone()).append(&log.borrow())?;
    let (mut resume, mut parse) = (Duration::MAX, Duration::MAX);
    for _ in 0..5 {
        let open = || {
            Journal::open(path.clone())
                .map(|(journal, night)| Replica::new(key, Some(night), journal, 0))
        };
        let (time, resumed) = timed(|| open().map(|replica| (replica.view(now), replica)));
        assert_eq!(resumed?.0.as_ref(), Some(&view));
        resume = resume.min(time);
        let (time, lines) = timed(|| {
            let text = std::fs::read_to_string(&path)?;
            text.lines()
                .try_for_each(|line| serde_json::from_str::<serde_json::Value>(line).map(drop))?;
            Ok::<(), Box<dyn Error>>(())
        });
        parse = parse.min(lines.map(|()| time)?);
    }
    let (size, ratio) = (path.metadata()?.len() >> 20, resume.div_duration_f64(parse));
    println!(
        "resuming {size} MB: {resume:.0?}, {ratio:.2} times the {parse:.0?} of serde_json only parsing it"
    );
    Ok(())
}
