//! `pokar demo`.

use std::process::ExitCode;

use super::play::Window;

/// Watch a hand played in AR, with no camera, printer or second device. Nothing is saved
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokar demo --window 390x844")]
#[command(mut_arg("camera", |camera| camera.hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    window: Window,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.window.open_demo()
}
