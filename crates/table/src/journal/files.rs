//! Writes that survive a crash, to files that only their owner can read.

use std::fs::{DirBuilder, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use pokar_plumbing::{Readers, replace_file, sync_parent};

/// Options that make a new file private.
pub(super) fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

pub(super) fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    builder.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.create(path)
}

/// Gives a file its new contents all at once, or leaves it as it was.
pub(super) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace_file(path, contents, Readers::Owner)
}

/// Adds to the end of a side file.
pub(super) fn append(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = private().create(true).append(true).open(path)?;
    file.write_all(contents)?;
    file.sync_all()?;
    sync_parent(path);
    Ok(())
}
