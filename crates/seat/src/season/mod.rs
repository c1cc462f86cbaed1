//! Who is up over many nights.
