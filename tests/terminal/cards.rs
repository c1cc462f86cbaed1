//! `pokar cards` and `pokar teach`.

#[path = "../../crates/reader/tests/reader/table.rs"]
#[allow(dead_code)]
mod table;

use std::fs;
use std::process::Command;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, imageops};
use serde_json::{Value, json};
use tempfile::TempDir;

use self::table::Table;

struct Folder(TempDir);

impl Folder {
    fn with(pictures: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, row) in pictures {
            Table::row(row).0.save(folder.path().join(name)).unwrap();
        }
        Self(folder)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// Whether the command succeeded, and all that it printed.
    fn run(&self, line: &str) -> (bool, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_pokar"))
            .args(line.split(' '))
            .args(["--data", "data"])
            .current_dir(&self.0)
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat());
        (output.status.success(), text.unwrap())
    }

    #[track_caller]
    fn prints(&self, line: &str, succeeds: bool, words: &str) {
        let (succeeded, text) = self.run(line);
        assert!(succeeded == succeeds && text.contains(words), "{text}");
    }
}

fn lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

#[test]
fn a_photo_is_read_upright_and_bad_files_do_not_stop_the_rest() {
    let folder = Folder::with(&[("whole.png", "Td")]);
    let sideways = imageops::rotate270(&Table::row("Td 4s").0);
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, 90);
    let turn_right = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_right.to_vec()).unwrap();
    encoder.encode_image(&sideways).unwrap();
    folder.write("phone.jpg", [&jpeg[..], b"a motion photo's film"].concat());
    folder.write("half.jpg", &jpeg[..jpeg.len() / 2]);
    folder.prints("cards half.jpg", false, "cut short");
    let frame_header = jpeg.windows(2).position(|w| w == [0xff, 0xc0]).unwrap();
    jpeg[frame_header + 5..][..4].copy_from_slice(&[0x3e, 0x80, 0x3e, 0x80]);
    folder.write("huge.jpg", &jpeg);
    let png = fs::read(folder.0.path().join("whole.png")).unwrap();
    folder.write("cut.png", &png[..png.len() / 2]);
    folder.write("photo.heic", b"\0\0\0\x18ftypheic");

    let (succeeded, text) =
        folder.run("cards huge.jpg cut.png photo.heic gone.jpg phone.jpg --json");
    let lines = lines(&text);
    assert!(!succeeded && lines.len() == 5, "{text}");
    for (line, cause) in lines
        .iter()
        .zip(["16000", "damaged", "not a JPEG", "os error 2"])
    {
        assert!(line["error"].as_str().unwrap().contains(cause), "{line}");
    }
    assert!(lines[4]["file"] == "phone.jpg" && lines[4]["ms"].is_f64());
    let cards = lines[4]["cards"].as_array().unwrap();
    assert_eq!(cards.len(), 2);
    for (seen, (card, x)) in cards.iter().zip([("Td", 325.0), ("4s", 475.0)]) {
        let center = |axis: usize| seen["center"][axis].as_f64().unwrap();
        assert_eq!(seen["card"], card);
        assert!((center(0) - x).hypot(center(1) - 180.0) < 5.0, "{seen}");
    }
}

#[test]
fn an_annotated_copy_marks_the_cards_and_never_replaces_the_photo() {
    let folder = Folder::with(&[("a.png", "Ah 9c"), ("b.png", "Xc")]);
    folder.prints("cards a.png --annotate copy.png", true, "a.png: Ah 9c\n");
    let copy = image::open(folder.0.path().join("copy.png")).unwrap();
    let is_mark = |pixel: &&Rgb<u8>| pixel.0 == [20, 130, 255];
    assert!(copy.to_rgb8().pixels().filter(is_mark).count() > 500);
    folder.prints("cards a.png --annotate ./a.png", false, "would replace");
    folder.prints("cards a.png b.png --annotate c.png", false, "a folder");
    folder.prints("cards a.png b.png a.png --annotate out", true, "no cards");
    let copies = fs::read_dir(folder.0.path().join("out")).unwrap();
    assert_eq!(copies.count(), 3);
}

#[test]
fn a_taught_deck_is_used_until_it_is_forgotten() {
    let folder = Folder::with(&[("r.png", "Rs"), ("back.png", "Xc"), ("hand.png", "Rh 7c")]);
    folder.prints("cards hand.png", true, ": 7c (not sure of ");
    folder.prints("teach Qs=back.png Ks=r.png", false, "back.png: no corner");
    folder.prints("cards hand.png", true, ": Kh 7c\n");
    folder.prints("teach --forget --deck r.png", false, "r.png: not text");
    folder.prints("teach --forget", true, "nothing is taught");
    folder.prints("cards hand.png", true, ": 7c (not sure");
    folder.prints("teach r.png", false, "Kh=king.jpg");
}

#[test]
fn a_layout_reads_each_place() {
    let folder = Folder::with(&[("a.png", "Ah 9c"), ("b.png", "Xc 9h")]);
    let place = |name, left| {
        format!(
            "[[place]]\nname = '{name}'\nrank = [{left}, 90, 17, 23]\nsuit = [{left}, 114, 17, 17]\n"
        )
    };
    let places = place("first", 262) + &place("second", 412);
    folder.write("site.toml", format!("size = [800, 360]\n{places}"));
    folder.prints("cards a.png --layout site.toml", false, "pokar teach");
    folder.prints(
        "teach --layout site.toml Ah,9c=a.png",
        true,
        "not yet shown",
    );
    folder.prints(
        "teach --layout site.toml _,9h=b.png",
        true,
        "site.deck.json",
    );
    let (_, text) = folder.run("cards b.png --layout site.toml --json");
    let places = json!([{"name": "first", "card": null}, {"name": "second", "card": "9h"}]);
    assert_eq!(lines(&text)[0]["places"], places);
}

#[test]
fn the_saved_sample_of_format_1_still_reads_its_kings() {
    let folder = Folder::with(&[("hand.png", "Rh 7c")]);
    folder.write("old.json", include_str!("../formats/deck.json"));
    folder.prints("cards hand.png --deck old.json", true, ": Kh 7c\n");
}
