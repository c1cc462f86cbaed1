//! Every screen, in egui. Nothing here knows Bevy or holds a rule of the game.

mod odds;
pub(crate) mod theme;
mod widgets;
