//! The mats in markers/, which people have printed.

use std::fs;
use std::path::{Path, PathBuf};

use pokar_vision::mat::{self, Paper};

fn marker(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../markers")
        .join(name)
}

#[test]
fn the_published_mats_are_the_one_that_is_tracked() {
    let png = image::open(marker("mat.png")).unwrap().into_luma8();
    assert!(png == mat::picture(png.width()));
    for (name, paper) in [("mat-a4.pdf", Paper::A4), ("mat-letter.pdf", Paper::Letter)] {
        assert!(fs::read(marker(name)).unwrap() == mat::pdf(paper), "{name}");
    }
}
