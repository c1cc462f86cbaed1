//! `pokar cameras`.

use std::io::{self, Write};
use std::process::ExitCode;

use pokar_device::{CameraError, list_cameras};
use serde_json::json;

/// List the cameras that --camera can name
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar cameras")]
pub(super) struct Args {
    /// Print one JSON object for each camera
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let cameras = list_cameras()?;
    let mut out = io::stdout().lock();
    if cameras.is_empty() && !args.json {
        writeln!(out, "{}", CameraError::NoCamera)?;
    }
    for camera in cameras {
        let (index, name) = (camera.index, camera.name);
        match args.json {
            true => writeln!(out, "{}", json!({ "index": index, "name": name }))?,
            false => writeln!(out, "{index:2}  {}", name.replace(char::is_control, " "))?,
        }
    }
    Ok(ExitCode::SUCCESS)
}
