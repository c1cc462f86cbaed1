//! Who is up over many nights.

mod dates;

pub use dates::local_date;
