//! `pokar track`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Instant;

use pokar_device::{CameraError, Film};
use pokar_plumbing::{cores, share_out};
use pokar_vision::glam::{Affine2, Vec2};
use pokar_vision::{Fix, Frame, Tag, Target, Tracker, mat};
use serde_json::{Value, json};

use super::console::{self, Out};
use super::{anchor, number};

/// How many results a thread may hold while earlier inputs are printed.
const BACKLOG: usize = 1024;
const MOST_THREADS: usize = 64;

/// Find tags and the mat in photos, or follow the mat through a film
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pokar track table.jpg\n  pokar track frames/ --json")]
pub(super) struct Args {
    /// Photos (JPEG, PNG, WebP, PGM, PPM), each taken alone; or films: folders of frames, or .y4m files
    #[arg(required = true, value_name = "PHOTO|FOLDER")]
    inputs: Vec<PathBuf>,
    /// Look for this flat picture in place of the mat: a photo of it alone, or a .picture file
    #[arg(long, value_name = "PICTURE")]
    anchor: Option<PathBuf>,
    /// How many inputs to work on at once; a film takes one thread [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::threads)]
    threads: Option<NonZeroUsize>,
    /// Print one JSON object for each frame
    #[arg(long)]
    json: bool,
}

struct Tracked {
    file: PathBuf,
    /// The place in a film, from 1.
    frame: Option<u64>,
    /// From the pixels that were tracked to the file's.
    in_file: Affine2,
    tags: Vec<Tag>,
    sighting: Option<Fix>,
    /// The picture's corners, if one was looked for and found.
    outline: Option<Option<[Vec2; 4]>>,
    ms: f64,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let threads = args
        .threads
        .map_or_else(cores, usize::from)
        .min(MOST_THREADS);
    let picture = args.anchor.as_deref().map(anchor::read).transpose()?;
    // Each input hands over a channel of its results when its turn begins. They are read in order.
    let (turns, awaited): (Vec<_>, Vec<_>) = args.inputs.iter().map(|_| mpsc::channel()).unzip();
    let (idle, is_read) = (Mutex::new(Vec::new()), AtomicBool::new(true));
    let spares = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |index: u64| {
        let (sender, results) = mpsc::sync_channel(BACKLOG);
        let (mut tracker, mut frame): (Tracker, Frame) = spares().pop().unwrap_or_default();
        if let Some(picture) = &picture {
            // What one film teaches of the picture does not bear on the next.
            tracker = Tracker::of_picture(picture.clone());
        }
        let (path, turn) = (&args.inputs[index as usize], &turns[index as usize]);
        let sent = turn.send(results).ok();
        let sent = sent.and_then(|()| {
            track(
                path,
                &mut tracker,
                &mut frame,
                picture.is_some(),
                |result| sender.send(result).ok(),
            )
        });
        is_read.fetch_and(sent.is_some(), Ordering::Relaxed);
        spares().push((tracker, frame));
    };
    let go_on = |_| is_read.load(Ordering::Relaxed);
    thread::scope(|scope| {
        scope.spawn(|| share_out(args.inputs.len() as u64, threads, go_on, work));
        let mut status = ExitCode::SUCCESS;
        for turn in awaited {
            for result in turn.recv()? {
                if result.is_err() {
                    status = ExitCode::FAILURE;
                }
                match (result, args.json) {
                    (Ok(tracked), true) => writeln!(Out, "{}", tracked.as_json())?,
                    (Ok(tracked), false) => writeln!(Out, "{}", tracked.as_text())?,
                    (Err(CameraError::File { path, cause }), true) => {
                        let file = path.to_string_lossy();
                        writeln!(Out, "{}", json!({ "file": file, "error": cause }))?;
                    }
                    (Err(error), _) => console::error(error),
                }
            }
        }
        Ok(status)
    })
}

/// Reports each frame of one input, and stops early if `report` returns `None`.
fn track(
    path: &Path,
    tracker: &mut Tracker,
    frame: &mut Frame,
    has_picture: bool,
    report: impl Fn(Result<Tracked, CameraError>) -> Option<()>,
) -> Option<()> {
    let mut film = match Film::open(path) {
        Ok(film) => film,
        Err(error) => return report(Err(error)),
    };
    tracker.reset();
    for number in 1.. {
        let read = film.read(frame);
        if read == Ok(false) {
            break;
        }
        report(read.map(|_| {
            let started = Instant::now();
            let sighting = match film.is_photo() {
                true => tracker.locate_in_photo(frame),
                false => tracker.locate(frame),
            };
            Tracked {
                ms: started.elapsed().as_secs_f64() * 1e3,
                file: film.file().to_owned(),
                frame: (!film.is_photo()).then_some(number),
                in_file: film.in_file(),
                tags: tracker.tags().to_vec(),
                sighting,
                outline: has_picture.then(|| tracker.outline()),
            }
        }))?;
    }
    Some(())
}

impl Tracked {
    fn as_json(&self) -> Value {
        let point = |pixel: Vec2| {
            let pixel = self.in_file.transform_point2(pixel);
            pixel.as_dvec2().to_array().map(round)
        };
        let tags = self.tags.iter().map(|tag| {
            json!({ "id": tag.id, "center": point(tag.center()), "corners": tag.corners.map(point) })
        });
        let on_mat = self
            .sighting
            .filter(|sighting| sighting.target == Target::Mat);
        let corners = on_mat.and_then(|sighting| {
            let project = |corner| sighting.view.project(corner).map(point);
            mat::corners()
                .map(project)
                .into_iter()
                .collect::<Option<Vec<_>>>()
        });
        let mut line = json!({
            "file": self.file.to_string_lossy(),
            "tags": tags.collect::<Vec<_>>(),
            "mat": corners,
            "ms": round(self.ms),
        });
        if let Some(frame) = self.frame {
            line["frame"] = frame.into();
        }
        if let Some(outline) = self.outline {
            line["outline"] = json!(outline.map(|corners| corners.map(point)));
        }
        if let Some(Fix {
            target,
            view,
            coasting,
            ..
        }) = self.sighting
        {
            line["anchor"] = match target {
                Target::Mat => "mat".into(),
                Target::Tag(id) => id.into(),
                _ => "picture".into(),
            };
            line["camera"] = json!({
                "position": view.pose.position.to_array(),
                "rotation": view.pose.rotation.to_array(),
                "focal": round((view.lens.focal * self.in_file.x_axis.x).into()),
            });
            line["mirrored"] = view.mirrored.into();
            line["coasting"] = coasting.into();
        }
        line
    }

    fn as_text(&self) -> String {
        let mut ids: Vec<_> = self.tags.iter().map(|tag| tag.id).collect();
        ids.sort_unstable();
        let ids: Vec<_> = ids.iter().map(u16::to_string).collect();
        let anchor = match self.sighting {
            None => "no anchor".to_owned(),
            Some(sighting) => {
                let name = match sighting.target {
                    Target::Mat => "mat".to_owned(),
                    Target::Tag(id) => format!("tag {id}"),
                    _ => "picture".to_owned(),
                };
                match (sighting.coasting, sighting.view.mirrored) {
                    (true, _) => name + ", hidden",
                    (_, true) => name + ", mirrored",
                    _ => name,
                }
            }
        };
        let frame = self.frame.map_or(String::new(), |n| format!(", frame {n}"));
        let tags = match ids.is_empty() {
            true => String::new(),
            false => format!(": tags {}", ids.join(" ")),
        };
        format!(
            "{anchor:17} {:7.2} ms  {}{frame}{tags}",
            self.ms,
            self.file.display()
        )
    }
}

fn round(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
