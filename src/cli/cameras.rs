//! `pokar cameras`.

use std::io::Write;
use std::process::ExitCode;

use pokar_device::{CameraError, list_cameras};
use serde_json::json;

use super::console::Out;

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
    if cameras.is_empty() && !args.json {
        writeln!(Out, "{}", CameraError::NoCamera)?;
    }
    for camera in cameras {
        let (index, name) = (camera.index, camera.name);
        match args.json {
            true => writeln!(Out, "{}", json!({ "index": index, "name": name }))?,
            false => writeln!(Out, "{index:2}  {}", name.replace(char::is_control, " "))?,
        }
    }
    Ok(ExitCode::SUCCESS)
}
