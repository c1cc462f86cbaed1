//! The options that say which taught deck and which layout are meant.

use std::path::PathBuf;

use anyhow::ensure;
use pokar_reader::{Deck, Layout};
use pokar_vision::Frame;

use super::data::Data;

#[derive(clap::Args)]
pub(super) struct DeckOptions {
    /// Cards lie at the fixed places that this TOML file lists, as in a screenshot
    #[arg(long, value_name = "FILE")]
    layout: Option<PathBuf>,
    /// The taught deck [default: the app's; with a layout, LAYOUT.deck.json beside it]
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
    #[command(flatten)]
    data: Data,
}

impl DeckOptions {
    pub(super) fn layout(&self) -> anyhow::Result<Option<Layout>> {
        Ok(self.layout.as_deref().map(Layout::load).transpose()?)
    }

    /// The deck to read with. Only one that was named has to exist.
    pub(super) fn load(&self) -> anyhow::Result<Deck> {
        Ok(match (&self.deck, self.path()) {
            (Some(named), _) => Deck::load(named)?,
            (None, Ok(usual)) => Deck::load_or_empty(&usual)?,
            (None, Err(_no_home)) => Deck::default(),
        })
    }

    pub(super) fn path(&self) -> anyhow::Result<PathBuf> {
        Ok(match (&self.deck, &self.layout) {
            (Some(deck), _) => deck.clone(),
            (None, Some(layout)) => layout.with_extension("deck.json"),
            (None, None) => self.data.path()?.join(Deck::FILE_NAME),
        })
    }
}

pub(super) fn check_shape(layout: &Layout, frame: &Frame) -> anyhow::Result<()> {
    let [width, height] = layout.size();
    ensure!(
        layout.fits(frame),
        "the picture is {}x{}, but the layout is for {width}x{height} or another size of that shape",
        frame.width(),
        frame.height()
    );
    Ok(())
}
