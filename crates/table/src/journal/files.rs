//! Writes that survive a crash, to files that only their owner can read.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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

/// Copies a file to the first free name of `NAME.original`, `NAME.2.original` and so on.
pub(super) fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let numbered = (2..).map(|number| path.with_extension(format!("{number}.original")));
    let mut names = [path.with_extension("original")]
        .into_iter()
        .chain(numbered);
    let copy = names.find(|name| !name.exists()).unwrap_or_default();
    let written = fs::copy(path, &copy).and_then(|_| private().open(&copy)?.sync_all());
    if written.is_err() {
        let _ = fs::remove_file(&copy);
    }
    written.map(|()| copy)
}
