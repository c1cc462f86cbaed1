//! Nights played through the replica, as the screens play them.

mod button;
mod cards;
mod finished;
mod hands;
mod ledger;
mod linked;
mod pages;
mod practice;
mod random_nights;
mod resuming;
mod tournament;
mod undo;
