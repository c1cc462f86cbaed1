//! What every screen can reach.

use std::net::SocketAddr;
use std::path::PathBuf;

use pokar_seat::pages::Pages;
use pokar_table::Folder;

use super::job::Crew;
use super::preferences::Preferences;
use super::toast::Toast;
use crate::stage::{Request, Sensors, Stage};

/// This device, and the frame being drawn.
pub(super) struct Env {
    /// The data folder.
    pub data: PathBuf,
    /// The nights in it, once this instance has its lock.
    pub folder: Option<Folder>,
    /// The one address for linked tables, from `--listen`.
    pub listen: Option<SocketAddr>,
    pub pages: Pages,
    pub crew: Crew,
    pub preferences: Preferences,
    /// The camera named by `--camera`. It is used until another is picked, and not remembered.
    pub launch_camera: Option<String>,
    pub camera_on: bool,
    pub toast: Toast,
    /// What the window said this frame.
    pub sensors: Sensors,
    /// What the window will be told this frame.
    pub stage: Stage,
}

impl Env {
    /// Opens the data folder if need be. After a failure, each call tries again.
    pub(super) fn folder(&mut self) -> Result<Folder, String> {
        let folder = self
            .folder
            .take()
            .map_or_else(|| Folder::open(&self.data), Ok);
        Ok(self
            .folder
            .insert(folder.map_err(|error| error.to_string())?)
            .clone())
    }

    /// The camera to use when one is wanted.
    pub(super) fn camera(&self) -> String {
        let picked = self
            .launch_camera
            .as_ref()
            .or(self.preferences.camera.as_ref());
        picked.map_or_else(|| "0".to_owned(), String::clone)
    }

    pub(super) fn switch_camera(&mut self, on: bool) {
        self.camera_on = on;
        self.preferences.camera_on = on;
    }

    pub(super) fn request(&mut self, request: Request) {
        self.stage.requests.push(request);
    }
}
