//! `pokar marker` and `pokar track`, through the binary.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn pokar(folder: &Path, args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pokar"));
    command.current_dir(folder).args(args.split(' '));
    command.output().unwrap()
}

fn rows(output: &Output) -> Vec<Value> {
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_mat_is_found_in_its_own_picture_and_a_bad_file_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert!(
        pokar(folder, "marker --out mat.PNG --width 594")
            .status
            .success()
    );
    fs::write(folder.join("bad.jpg"), "text").unwrap();
    fs::create_dir(folder.join("film")).unwrap();
    for name in ["film/1.png", "film/2.png"] {
        fs::copy(folder.join("mat.PNG"), folder.join(name)).unwrap();
    }

    let output = pokar(folder, "track bad.jpg film mat.PNG --json --threads 2");
    assert!(!output.status.success());
    let rows = rows(&output);
    assert_eq!(rows.len(), 4);
    assert!(rows[0]["error"].as_str().unwrap().contains("not a JPEG"));
    assert_eq!(
        [&rows[2]["frame"], &rows[3]["file"]],
        [&json!(2), &json!("mat.PNG")]
    );
    for row in &rows[1..] {
        assert_eq!(row["tags"].as_array().unwrap().len(), 14);
        let corners: [[f64; 2]; 4] = serde_json::from_value(row["mat"].clone()).unwrap();
        let wanted = [-0.5, -0.5, 593.5, -0.5, 593.5, 419.5, -0.5, 419.5];
        let near = |(got, wanted): (&f64, f64)| (got - wanted).abs() < 0.2;
        assert!(
            corners.as_flattened().iter().zip(wanted).all(near),
            "{corners:?}"
        );
    }
}

#[test]
fn a_marker_of_an_unknown_kind_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let output = pokar(folder.path(), "marker --out mat.svg");
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains(".pdf, .png or .y4m"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
