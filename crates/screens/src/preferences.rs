//! What this device remembers from one night to the next.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use pokar_plumbing::{Readers, replace_file};
use pokar_seat::Tastes;
use pokar_seat::lookout::HandAids;
use pokar_seat::practice::{USUAL_OPPONENTS, USUAL_STYLE};
use pokar_table::Settings;
use serde::{Deserialize, Serialize};

const FILE: &str = "preferences.json";
/// The longest file read, in bytes. A hundred blind levels take a hundredth of it.
const LONGEST: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    /// The players of the last hotseat game.
    pub players: Vec<String>,
    /// The players on this device at the last linked table.
    pub own_players: Vec<String>,
    /// The settings of the last table opened here.
    pub settings: Settings,
    /// Those of the last tournament if that was a cash game, and the other way round.
    pub other_settings: Option<Settings>,
    pub tastes: Tastes,
    /// The camera picked, if not the first.
    pub camera: Option<String>,
    pub camera_on: bool,
    pub aids: Aids,
    pub hands: HandAids,
    pub practice: PracticeChoices,
}

/// The last practice opened from the start screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct PracticeChoices {
    pub name: String,
    pub opponents: usize,
    pub style: String,
    pub settings: Settings,
}

impl Default for PracticeChoices {
    fn default() -> Self {
        Self {
            name: String::new(),
            opponents: USUAL_OPPONENTS,
            style: USUAL_STYLE.to_owned(),
            settings: Settings::default(),
        }
    }
}

/// The help that a regular may want out of the way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Aids {
    pub chips: bool,
    pub buttons: bool,
    pub gestures: bool,
    pub dealing_prompts: bool,
    pub last_action: bool,
    pub buzz: bool,
    pub sounds: bool,
    /// Turn the table to whichever of this device's players is to act.
    pub follow_turn: bool,
}

impl Default for Aids {
    fn default() -> Self {
        Self {
            chips: true,
            buttons: true,
            gestures: true,
            dealing_prompts: true,
            last_action: true,
            buzz: true,
            sounds: true,
            follow_turn: false,
        }
    }
}

impl Preferences {
    /// Reads the preferences in the data folder. With no file, they are the defaults.
    pub(super) fn load(folder: &Path) -> io::Result<Self> {
        let mut text = String::new();
        match File::open(folder.join(FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            file => file?.take(LONGEST).read_to_string(&mut text)?,
        };
        Ok(serde_json::from_str(text.trim_start_matches('\u{feff}'))?)
    }

    /// Keeps a copy of a file that cannot be read, since the next change replaces it.
    pub(super) fn keep_damaged(folder: &Path) {
        // If even that fails, only the names and switches of one device are at stake.
        _ = fs::copy(
            folder.join(FILE),
            folder.join(FILE).with_extension("damaged"),
        );
    }

    /// Replaces the file in one step, so that a kill leaves either the old or the new.
    pub(super) fn save(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let text = serde_json::to_vec_pretty(self)?;
        replace_file(&folder.join(FILE), &text, Readers::Owner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preferences_come_back_as_saved() {
        let folder = tempfile::tempdir().unwrap();
        let mut preferences = Preferences::load(folder.path()).unwrap();
        preferences.players = vec!["Zoë".into(), "\"Bo\"".into()];
        preferences.aids.buzz = false;
        preferences.save(folder.path()).unwrap();
        assert_eq!(Preferences::load(folder.path()).unwrap(), preferences);
    }

    #[test]
    fn the_saved_sample_opens_whole() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats");
        let mut saved: serde_json::Value =
            serde_json::from_slice(&fs::read(folder.join(FILE)).unwrap()).unwrap();
        // The sample has no such switch.
        saved["aids"]["sounds"] = true.into();
        let loaded = serde_json::to_value(Preferences::load(&folder).unwrap()).unwrap();
        assert_keeps(&loaded, &saved);
    }

    /// Fields that the sample does not have may stand beside its own.
    fn assert_keeps(loaded: &serde_json::Value, saved: &serde_json::Value) {
        match saved.as_object() {
            Some(fields) => fields
                .iter()
                .for_each(|(key, value)| assert_keeps(&loaded[key], value)),
            None => assert_eq!(loaded, saved),
        }
    }

    #[test]
    fn missing_and_unknown_fields_are_no_error_but_damage_is() {
        let folder = tempfile::tempdir().unwrap();
        let load = |text: &str| {
            fs::write(folder.path().join(FILE), text).unwrap();
            Preferences::load(folder.path())
        };
        let aids = load("\u{feff}{\"aids\": {\"chips\": false, \"later\": 1}}\r\n")
            .unwrap()
            .aids;
        assert!(!aids.chips && aids.buttons);
        assert!(load("{\"players\": [\"A").is_err());
    }
}
