//! The parts that every screen is built from. All are sized for a finger and carry a label for
//! screen readers and tests.

mod button;
mod chart;
mod choice;
mod field;
pub(crate) mod icon;
mod keypad;
mod layout;
mod page;
mod prompt;
mod qr;
mod row;
mod section;
mod sheet;
mod slider;
pub(crate) mod text;

pub(crate) use button::{Button, Tone, icon_button, pressed};
pub(crate) use chart::{Series, chart, name_lines};
pub(crate) use choice::{segmented, toggle};
pub(crate) use field::{Field, TextDialog};
pub(crate) use layout::{
    Dock, cells, columns, halves, is_short, is_wide, panel, safe_rect, set_safe_rect, strip, within,
};
pub(crate) use page::Page;
pub(crate) use prompt::{AmountPrompt, Answer};
pub(crate) use qr::Qr;
pub(crate) use row::Row;
pub(crate) use section::{section, section_with};
pub(crate) use sheet::Sheet;
