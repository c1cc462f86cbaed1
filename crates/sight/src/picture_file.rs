//! The file in which a picture is remembered.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use pokar_plumbing::{Readers, replace_file};
use pokar_vision::Picture;

/// Its bytes. One that is too long for a picture is not read to its end.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path)?.take(Picture::MOST_BYTES)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces it whole, for its owner's eyes alone, and makes its folder if need be.
pub fn write(path: &Path, picture: &Picture) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    replace_file(path, &picture.to_bytes(), Readers::Owner)
}

/// It is no error if there is none.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
