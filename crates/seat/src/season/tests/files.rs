//! The index, the notes, and deleting.

use std::fs;

use super::*;

#[test]
fn a_journal_is_read_again_only_when_its_size_or_its_time_has_changed() {
    let mut club = Club::new();
    let night = club.play(["Ann", "Bo"], &[]);
    let path = club.folder().journal_path(night);
    assert_eq!(club.standings(), "Bo 1:+1, Ann 1:-1");

    let (text, saved) = (
        fs::read(&path).unwrap(),
        path.metadata().unwrap().modified().unwrap(),
    );
    let replace = |contents: &[u8], time| {
        fs::write(&path, contents).unwrap();
        let file = fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(time).unwrap();
    };
    let junk = vec![b'x'; text.len()];
    replace(&junk, saved);
    assert_eq!(club.standings(), "Bo 1:+1, Ann 1:-1");
    replace(&junk, saved + std::time::Duration::from_secs(2));
    assert_eq!(club.standings(), "");
    replace(&text, saved);
    assert_eq!(club.standings(), "Bo 1:+1, Ann 1:-1");
    replace(&junk[1..], saved);
    assert_eq!(club.standings(), "");
}

#[test]
fn a_preview_comes_only_while_many_journals_are_unread() {
    let mut club = Club::new();
    for _ in 0..20 {
        club.play(["Ann", "Bo"], &[]);
    }
    let read = || {
        let (mut seen, size) = (Vec::new(), |it: Archive| {
            (it.nights().count(), it.is_whole())
        });
        let whole = Archive::read_with_preview(&club.folder(), |early| seen.push(size(early)));
        [seen, vec![size(whole)]].concat()
    };
    assert_eq!(read(), [(16, false), (20, true)]);
    assert_eq!(read(), [(20, true)]);
}

#[test]
fn an_index_that_is_damaged_or_cannot_be_written_changes_no_figure() {
    let mut club = Club::new();
    club.play(["Ann", "Bo"], &[]);
    let (expected, index) = (club.standings(), club.data.path().join("nights.index"));
    let whole = fs::read_to_string(&index).unwrap();
    let cheat = whole.replace("\"Bo\",1]", "\"Bo\",7]");
    assert_ne!(cheat, whole);
    for damaged in ["", &whole[..whole.len() / 2], &cheat] {
        fs::write(&index, damaged).unwrap();
        assert_eq!(club.standings(), expected);
        assert_eq!(fs::read_to_string(&index).unwrap(), whole);
    }
    fs::remove_file(&index).unwrap();
    fs::create_dir(&index).unwrap();
    assert_eq!(club.standings(), expected);
}

#[test]
fn damaged_notes_give_way_to_their_spare_and_are_kept() {
    let mut club = Club::new();
    let night = club.play(["Ann", "Bo"], &[]);
    let file = |name: &str| club.data.path().join(name);
    let title = || Some(club.archive().night(night).unwrap().name?.to_string());
    club.apply(Change::name(night, " Boxing  Day ").unwrap())
        .unwrap();
    fs::write(file("season.json"), "{\"format\": 1, \"nig").unwrap();
    assert!(club.archive().warning().unwrap().contains("spare copy"));
    assert_eq!(title().unwrap(), "Boxing Day");

    club.apply(Change::Hide(night, true)).unwrap();
    assert_eq!(club.archive().warning(), None);
    assert_eq!(title().unwrap(), "Boxing Day");

    fs::write(file("season.json"), "second").unwrap();
    fs::write(file("season.spare"), "").unwrap();
    assert!(
        club.archive()
            .warning()
            .unwrap()
            .contains("no night has a name")
    );
    club.apply(Change::Hide(night, true)).unwrap();
    let kept = [1, 2].map(|n| fs::read_to_string(file(&format!("season.{n}.damaged"))).unwrap());
    assert_eq!(kept, ["{\"format\": 1, \"nig", "second"]);
}

#[test]
fn the_notes_of_a_newer_release_are_left_as_they_are() {
    let mut club = Club::new();
    let night = club.play(["Ann", "Bo"], &[]);
    let (path, newer) = (
        club.data.path().join("season.json"),
        r#"{"format": 2, "leagues": []}"#,
    );
    fs::write(&path, newer).unwrap();
    let refusal = club.apply(Change::Hide(night, true)).unwrap_err();
    assert!(refusal.to_string().contains("newer PokAR"));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}

#[test]
fn changes_that_are_made_at_once_are_all_kept() {
    let mut club = Club::new();
    let nights = [(); 8].map(|()| club.play(["Ann", "Bo"], &[]));
    let (archive, folder) = (&club.archive(), &club.folder());
    std::thread::scope(|scope| {
        for night in nights {
            scope.spawn(move || archive.apply(folder, &Change::Hide(night, true)).unwrap());
        }
    });
    assert_eq!(
        club.archive().nights().filter(|night| night.hidden).count(),
        8
    );
}

#[test]
fn deleting_takes_the_side_files_and_spares_the_night_in_play() {
    let mut club = Club::new();
    let [first, second, last] = [(); 3].map(|()| club.play(["Ann", "Bo"], &[]));
    let table = Folder::open(club.data.path()).unwrap();
    table.set_last(last).unwrap();
    for (night, side) in [(first, "listen"), (first, "2.original"), (second, "torn")] {
        fs::write(table.journal_path(night).with_extension(side), "").unwrap();
    }
    let refusal = club.apply(Change::Delete(last)).unwrap_err();
    assert!(refusal.to_string().contains("may be playing that night"));
    club.apply(Change::Delete(first)).unwrap();
    assert!(club.apply(Change::Delete(first)).is_err());

    drop(table);
    club.apply(Change::Delete(last)).unwrap();
    let left = fs::read_dir(club.data.path().join("nights")).unwrap();
    let mut left: Vec<_> = left.map(|file| file.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(
        left,
        ["jsonl", "torn"]
            .map(|side| format!("{second}.{side}"))
            .each_ref()
            .map(String::as_str)
    );
    assert_eq!(club.folder().last_opened().unwrap(), second);
}
