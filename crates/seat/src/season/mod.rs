//! Who is up over many nights.
//!
//! An [`Archive`] is a data folder's nights in brief, with what the user has said about them. It
//! gives the list of nights, and the [`Season`] of any [`Span`] of dates.

mod archive;
mod chart;
mod dates;
mod index;
mod notes;
mod people;
mod sections;
mod standings;
mod tender;
#[cfg(test)]
mod tests;

pub use archive::{Archive, Change, Person, SavedNight};
pub use chart::{Chart, Line};
pub use dates::{Day, Period, Span, local_date, local_time};
pub use people::Alias;
pub use sections::{Overview, overview};
pub use standings::{Kind, League, Record, Season, Tally, Total};
pub use tender::Tender;
