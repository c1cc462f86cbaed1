//! How a file leaves an Android app that has no Java class to serve it from.

use std::path::Path;

/// The first API level at which any app may add to Downloads.
const OPEN_DOWNLOADS: i32 = 29;
/// An intent holds text as UTF-16, copied into its clip as well, and all of a process's
/// transactions share 1 MB.
const MOST_TEXT_BYTES: usize = 100_000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Route<'a> {
    /// Copy it to Downloads, and share that copy.
    Downloads,
    /// Share its contents.
    Text(&'a str),
    /// Copy it to the app's folder on shared storage, and say where.
    Folder,
}

pub(crate) fn route(api_level: i32, contents: &[u8]) -> Route<'_> {
    match str::from_utf8(contents) {
        _ if api_level >= OPEN_DOWNLOADS => Route::Downloads,
        // A PDF can be all ASCII.
        Ok(text) if text.len() <= MOST_TEXT_BYTES && !text.starts_with("%PDF") => Route::Text(text),
        _ => Route::Folder,
    }
}

/// Hand histories are text, but apps that take `text/plain` mostly want a message, not a file.
pub(crate) fn media_type(file: &Path) -> &'static str {
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("csv") => "text/csv",
        Some("pdf") => "application/pdf",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn before_android_10_only_short_text_is_shared_directly() {
        let long = vec![b'x'; MOST_TEXT_BYTES + 1];
        assert_eq!(route(28, "Zoë,40".as_bytes()), Route::Text("Zoë,40"));
        for contents in [&long[..], b"\x89PNG", b"%PDF-1.4"] {
            assert_eq!(route(28, contents), Route::Folder);
            assert_eq!(route(29, contents), Route::Downloads);
        }
    }

    #[test]
    fn a_file_of_no_known_kind_is_shared_as_bytes() {
        assert_eq!(media_type(Path::new("a.b/results.csv")), "text/csv");
        assert_eq!(
            media_type(Path::new("night.phhs")),
            "application/octet-stream"
        );
    }
}
