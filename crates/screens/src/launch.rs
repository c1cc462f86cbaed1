//! What the command line, or a phone's entry point, asks of the window.

use std::net::SocketAddr;
use std::path::PathBuf;

use pokar_seat::Plan;
use pokar_seat::pages::Pages;

/// How the window starts.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// Its size in points. With none, the platform or the app chooses.
    pub window: Option<(u32, u32)>,
    /// A camera as `--camera` names one, `off` included. With none, the remembered choice stands.
    pub camera: Option<String>,
    /// The data folder.
    pub data: PathBuf,
    /// The one address on which a table opened from the start screen listens.
    pub listen: Option<SocketAddr>,
    /// Whether browsers can join a table that is hosted here.
    pub pages: Pages,
    /// The table to open at once. With none, the start screen shows.
    pub opening: Option<Plan>,
    /// Play the demo before the start screen shows.
    pub demo: bool,
}
