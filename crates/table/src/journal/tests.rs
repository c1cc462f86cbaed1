use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use tempfile::TempDir;

use super::{line, read};
use crate::testing::{look_everywhere, mutate, random_night, rounds};
use crate::*;

fn saved(text: &[u8]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("night.jsonl");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn entries() -> Vec<Entry> {
    random_night(0, 30).night().entries.clone()
}

#[test]
fn a_journal_cut_at_any_byte_opens_at_its_last_whole_step() {
    let entries = entries();
    let text = line::encode(&entries);
    for cut in line::encode(&entries[..1]).len()..=text.len() {
        let whole = text[..(cut + 1).min(text.len())]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        let contents = read::parse(Path::new("cut"), &text[..cut]).unwrap();
        assert_eq!(contents.night.entries, entries[..whole], "cut at {cut}");
    }
}

#[test]
fn play_goes_on_after_a_torn_line_is_trimmed() {
    let entries = entries();
    let (first, last) = entries.split_at(entries.len() - 1);
    let (whole, next) = (line::encode(first), line::encode(last));
    let holed = [&[0; 30], &next[30..]].concat();
    for text in [
        [&whole, &next[..40]].concat(),
        [&whole[..], &holed].concat(),
        whole.trim_ascii().to_vec(),
    ] {
        let (_folder, path) = saved(&text);
        let (mut journal, night) = Journal::open(path.clone()).unwrap();
        assert_eq!(night.entries, first);
        assert_eq!(journal.take_warning().is_some(), text.len() > whole.len());
        journal.append(last).unwrap();
        assert_eq!(fs::read(&path).unwrap(), line::encode(&entries));
    }
}

#[test]
fn damage_and_a_newer_format_are_named_and_the_file_is_left_alone() {
    let text = String::from_utf8(line::encode(&entries())).unwrap();
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let last = format!("line {}: its checksum is wrong", lines.len());
    for (changed, message) in [
        (
            text.replacen("\"seq\":3,", "\"seq\":4,", 1),
            "line 3: its checksum is wrong",
        ),
        (
            text.replacen(&format!("\"seq\":{},", lines.len()), "\"seq\":0,", 1),
            &last,
        ),
        (
            text.replacen(lines[4], "", 1),
            "line 5: a step is missing or repeated",
        ),
        (
            text.replacen(lines[4], "hello\n", 1),
            "line 5: it is not a journal line",
        ),
        (
            text.clone() + "{\"format\":3,\"anything\":[]}",
            "format 3, from a newer PokAR",
        ),
        (String::new(), "it holds no step"),
        ("{\"hands\":[]}".into(), "is not a PokAR journal"),
    ] {
        let (_folder, path) = saved(changed.as_bytes());
        let error = Journal::open(path.clone()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(fs::read_to_string(path).unwrap(), changed);
    }
}

#[test]
fn a_journal_that_passed_through_an_editor_opens_whole() {
    let text = String::from_utf8(line::encode(&entries())).unwrap();
    let edited = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let (_folder, path) = saved(edited.as_bytes());
    assert_eq!(Journal::open(path).unwrap().1.entries, entries());
}

#[test]
fn steps_set_aside_are_still_known_after_a_restart() {
    let entries = entries();
    let (_folder, path) = saved(&line::encode(&entries));
    let (mut journal, _) = Journal::open(path.clone()).unwrap();
    journal
        .replace(&entries[..5], &[(entries[5].clone(), "Ann folds".into())])
        .unwrap();
    journal.append(&entries[5..7]).unwrap();
    let (journal, night) = Journal::open(path).unwrap();
    assert_eq!(
        (&night.entries[..], journal.set_aside()),
        (&entries[..7], vec!["Ann folds".into()])
    );
}

#[test]
fn a_journal_that_is_replaced_or_removed_in_play_is_written_again() {
    let changes: [fn(&Path); 4] = [
        |path| fs::remove_dir_all(path.parent().unwrap()).unwrap(),
        |path| fs::write(path, "an older copy").unwrap(),
        |path| {
            let text = fs::read_to_string(path).unwrap().replace("Ann", "Amy");
            fs::write(path, text).unwrap();
            let file = fs::File::options().write(true).open(path).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        },
        |path| {
            fs::copy(path, path.with_extension("tmp")).unwrap();
            fs::rename(path.with_extension("tmp"), path).unwrap();
        },
    ];
    for (case, change) in changes.into_iter().enumerate() {
        let table = crate::testing::Table::hotseat("Ann Bo");
        let (_folder, path) = saved(&line::encode(&table.night().entries));
        let (journal, night) = Journal::open(path.clone()).unwrap();
        let mut replica = Replica::new(crate::testing::key(0), Some(night), journal, 0);
        replica.submit(Command::Deal, replica.night().mark(), table.now);
        change(&path);
        let found = fs::read(&path).ok().filter(|_| case < 3);
        replica.submit(Command::Act(Move::Call), replica.night().mark(), table.now);
        assert_eq!(Journal::read(&path).unwrap().mark().seq, 3, "case {case}");
        assert_eq!(fs::read(path.with_extension("original")).ok(), found);
        let mut outputs = std::iter::from_fn(|| replica.poll());
        assert_eq!(outputs.any(|it| matches!(it, Output::Notice(_))), case < 3);
    }
}

#[test]
fn a_folder_takes_one_instance_at_a_time() {
    let data = TempDir::new().unwrap();
    let first = Folder::open(data.path()).unwrap();
    assert!(matches!(
        Folder::open(data.path()),
        Err(JournalError::Locked(_))
    ));
    drop(first);
    assert_eq!(Folder::open(data.path()).unwrap().nights(), []);
}

#[test]
fn a_hand_that_the_engine_would_now_refuse_keeps_its_recorded_result() {
    let mut table = crate::testing::Table::hotseat("Ann Bo");
    table.run([Command::Deal]);
    table.play(&[Move::RaiseTo(6), Move::Call, Move::Fold]);
    let text = String::from_utf8(line::encode(&table.night().entries)).unwrap();
    let under_raise = reseal(&text.replace("{\"raise\":6}", "{\"raise\":3}"));
    let night = read::parse(Path::new("old"), &under_raise).unwrap().night;
    assert_eq!(night.hand_record(1).unwrap().summary, "Ann gains 6");
    assert_eq!(night.settlement(), table.night().settlement());
}

/// Makes each line's checksum right again.
fn reseal(text: &str) -> Vec<u8> {
    let seal = |line: &str| {
        let step = line
            .split_once("\"step\":")
            .and_then(|(_, rest)| rest.strip_suffix('}'))
            .unwrap_or(line);
        format!(
            "{{\"format\":1,\"crc\":\"{:08x}\",\"step\":{step}}}\n",
            crc32fast::hash(step.as_bytes())
        )
    };
    text.lines().map(seal).collect::<String>().into_bytes()
}

/// Puts an awkward number in place of one of the text's own.
fn swap_number(text: &mut String, random: &mut Rng) {
    let starts: Vec<usize> = text
        .match_indices([':', '[', ','])
        .map(|(at, _)| at + 1)
        .collect();
    let start = starts[random.usize(..starts.len())];
    let length = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let awkward = [
        0,
        1,
        2,
        3,
        8,
        9,
        63,
        64,
        255,
        65535,
        MAX_CHIPS,
        1 << 56,
        u64::MAX,
    ];
    if length > 0 {
        text.replace_range(
            start..start + length,
            &awkward[random.usize(..awkward.len())].to_string(),
        );
    }
}

#[test]
fn no_journal_panics_its_reader_or_unbalances_the_ledger() {
    let texts: Vec<Vec<u8>> = (0..8)
        .map(|seed| line::encode(&random_night(seed, 80).night().entries))
        .collect();
    let mut opened = 0;
    for seed in 0..rounds(1500) {
        let mut random = Rng::with_seed(seed);
        let mut bytes = texts[random.usize(..texts.len())].clone();
        if random.u8(..4) == 0 {
            mutate(&mut bytes, &mut random);
        }
        if random.u8(..8) > 0 {
            let text = String::from_utf8_lossy(&bytes);
            let mut text: String = text
                .split_inclusive('\n')
                .take(random.usize(2..50))
                .collect();
            (0..random.u8(1..5)).for_each(|_| swap_number(&mut text, &mut random));
            bytes = reseal(&text);
        }
        let open = || {
            read::parse(Path::new("fuzz"), &bytes)
                .map(|read| look_everywhere(&read.night))
                .is_ok()
        };
        opened +=
            u64::from(std::panic::catch_unwind(open).unwrap_or_else(|_| panic!("seed {seed}")));
    }
    assert!(opened > 100, "only {opened} journals opened");
}
