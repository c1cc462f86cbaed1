//! Writes that survive a crash.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Who may read a file, on the systems that have Unix permissions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Readers {
    /// Its owner alone.
    Owner,
    /// Whoever may read the user's other new files, or could read the file that is replaced.
    Usual,
}

/// Gives a file its new contents all at once, or leaves it as it was. They are on the disk when
/// this returns. A symbolic link is followed, and stays a link.
pub fn replace_file(path: &Path, contents: &[u8], readers: Readers) -> io::Result<()> {
    // A pipe or a device has no contents to keep, and must stay what it is.
    if path
        .metadata()
        .is_ok_and(|it| !it.is_file() && !it.is_dir())
    {
        return std::fs::write(path, contents);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let draft = draft(&path, contents, readers)?;
    if let (Readers::Usual, Ok(old)) = (readers, path.metadata()) {
        // Not every file system has permissions.
        let _ = std::fs::set_permissions(&draft, old.permissions());
    }
    draft.persist(&path)?;
    sync_parent(&path);
    Ok(())
}

/// Makes a whole new file, or none. It fails with `AlreadyExists` if the name is taken.
pub fn create_file(path: &Path, contents: &[u8], readers: Readers) -> io::Result<()> {
    // Not every memory stick's file system can rename without replacing.
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    replace_file(path, contents, readers)
}

/// Writes the contents to the disk beside `path`, under a name of their own.
fn draft(path: &Path, contents: &[u8], readers: Readers) -> io::Result<tempfile::TempPath> {
    let mut builder = tempfile::Builder::new();
    // A draft is its owner's alone unless it is told otherwise. The umask still applies.
    if readers == Readers::Usual {
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut draft = builder
        .suffix(".new")
        .tempfile_in(path.parent().unwrap_or(path))?;
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path())
}

/// Makes a file's name durable, on the systems that can sync a folder.
pub fn sync_parent(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_replaced_whole_and_no_draft_stays_behind() {
        let folder = tempfile::tempdir().unwrap();
        let (file, blocked) = (folder.path().join("a"), folder.path().join("b"));
        replace_file(&file, b"a long first text", Readers::Usual).unwrap();
        replace_file(&file, b"short", Readers::Usual).unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"short");

        fs::create_dir(&blocked).unwrap();
        assert!(replace_file(&blocked, b"text", Readers::Usual).is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_readers_are_as_asked() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [plain, file, link] = ["plain", "file", "link"].map(|name| folder.path().join(name));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&plain, "").unwrap();
        replace_file(&file, b"old", Readers::Usual).unwrap();
        assert_eq!(mode(&file), mode(&plain));

        symlink(&file, &link).unwrap();
        replace_file(&link, b"new", Readers::Owner).unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            (fs::read(&file).unwrap(), mode(&file)),
            (b"new".to_vec(), 0o600)
        );
        replace_file(&file, b"newer", Readers::Usual).unwrap();
        assert_eq!(mode(&file), 0o600);
    }
}
