//! The Material icons in use, by what they stand for. Draw them in [`theme::icons`].
//!
//! [`theme::icons`]: crate::screens::theme::icons

pub(crate) const ADD: char = '\u{e145}';
pub(crate) const ADD_PLAYER: char = '\u{e7fe}';
pub(crate) const BACK: char = '\u{e5c4}';
pub(crate) const BACKSPACE: char = '\u{e14a}';
pub(crate) const CAMERA: char = '\u{e412}';
pub(crate) const CARDS: char = '\u{e41d}';
pub(crate) const CHECK: char = '\u{e5ca}';
pub(crate) const CHIPS: char = '\u{e8e0}';
pub(crate) const CLOCK: char = '\u{e425}';
pub(crate) const CLOSE: char = '\u{e5cd}';
pub(crate) const COPY: char = '\u{e14d}';
pub(crate) const DELETE: char = '\u{e92e}';
pub(crate) const DEVICES: char = '\u{e1b1}';
pub(crate) const DOWN: char = '\u{e5db}';
pub(crate) const ERROR: char = '\u{e001}';
pub(crate) const EXPORT: char = '\u{e6b8}';
pub(crate) const EYE: char = '\u{e8f4}';
pub(crate) const FIRST: char = '\u{e5dc}';
pub(crate) const HELP: char = '\u{e8fd}';
pub(crate) const HISTORY: char = '\u{e889}';
pub(crate) const HOST: char = '\u{e1e2}';
pub(crate) const KEYPAD: char = '\u{e0bc}';
pub(crate) const LAST: char = '\u{e5dd}';
pub(crate) const LEAVE: char = '\u{e9ba}';
pub(crate) const MAT: char = '\u{e9b0}';
pub(crate) const MENU: char = '\u{e5d2}';
pub(crate) const MONEY: char = '\u{ef63}';
pub(crate) const NEXT: char = '\u{e5cc}';
pub(crate) const ODDS: char = '\u{eb58}';
pub(crate) const OFFLINE: char = '\u{e648}';
pub(crate) const PAUSE: char = '\u{e034}';
pub(crate) const PHONE: char = '\u{e32c}';
pub(crate) const PLAY: char = '\u{e037}';
pub(crate) const PLAYERS: char = '\u{e7ef}';
pub(crate) const PREVIOUS: char = '\u{e5cb}';
pub(crate) const QR: char = '\u{e00a}';
pub(crate) const REMOVE: char = '\u{e15b}';
pub(crate) const RESTART: char = '\u{e042}';
pub(crate) const SCAN: char = '\u{f206}';
pub(crate) const SETTINGS: char = '\u{e8b8}';
pub(crate) const TROPHY: char = '\u{ea23}';
pub(crate) const TUNE: char = '\u{e429}';
pub(crate) const UNDO: char = '\u{e166}';
pub(crate) const UP: char = '\u{e5d8}';
