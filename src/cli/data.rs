//! The `--data` option.

use std::path::PathBuf;

use anyhow::Context;

#[derive(clap::Args)]
pub(super) struct Data {
    /// Where nights are saved [default: the platform's data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
}

impl Data {
    pub(super) fn path(&self) -> anyhow::Result<PathBuf> {
        let default =
            || directories::ProjectDirs::from("", "", "PokAR").map(|dirs| dirs.data_dir().into());
        let path = self.data.clone().or_else(default);
        path.context("this user has no home folder: say where to save nights with --data")
    }
}
