//! Decision modules, practice opponents and statistics on players.
