//! The window's options, and opening it.

use std::net::SocketAddr;
use std::process::ExitCode;

use pokar_seat::Plan;
use pokar_seat::pages::Pages;

use crate::cli::data::Data;

#[derive(clap::Args)]
pub(in crate::cli) struct Window {
    /// A camera's number from `pokar cameras`, a photo, a .y4m film, a folder of frames, or `off`
    #[arg(long, value_name = "INDEX|FILE|FOLDER|off")]
    pub(super) camera: Option<String>,
    /// The window's size in points
    #[arg(long = "window", value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    #[command(flatten)]
    pub(super) data: Data,
}

impl Window {
    pub(in crate::cli) fn open(
        self,
        opening: Option<Plan>,
        listen: Option<SocketAddr>,
        pages: Pages,
    ) -> anyhow::Result<ExitCode> {
        self.launch(opening, listen, pages, false)
    }

    pub(in crate::cli) fn open_demo(self) -> anyhow::Result<ExitCode> {
        self.launch(None, None, crate::PAGES, true)
    }

    #[cfg(feature = "app")]
    fn launch(
        self,
        opening: Option<Plan>,
        listen: Option<SocketAddr>,
        pages: Pages,
        demo: bool,
    ) -> anyhow::Result<ExitCode> {
        crate::app::run(pokar_screens::Launch {
            window: self.size,
            data: self.data.path()?,
            camera: self.camera,
            listen,
            pages,
            opening,
            demo,
        })
    }

    #[cfg(not(feature = "app"))]
    fn launch(
        self,
        _: Option<Plan>,
        _: Option<SocketAddr>,
        _: Pages,
        _: bool,
    ) -> anyhow::Result<ExitCode> {
        anyhow::bail!(
            "this build has no window: play with --text, as in `pokar hotseat --players Ann,Bo \
             --text`, or build with the default features"
        )
    }
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (240..=8192).contains(side))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or("write a size like 390x844, with each side from 240 to 8192")
}
