//! `pokar marker`.

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("`pokar marker` is not built yet")
}
