//! Nights played through the replica, as the screens play them.

mod button;
mod cards;
mod finished;
mod games;
mod hands;
mod ledger;
mod linked;
mod money;
mod pages;
mod places;
mod practice;
mod random_nights;
mod resuming;
mod structure;
mod tournament;
mod undo;
