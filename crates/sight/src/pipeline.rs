//! A camera, and the work on its frames, behind calls that never wait.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use pokar_cards::Card;
use pokar_device::CameraInfo;
use pokar_reader::Deck;
use pokar_vision::glam::Vec2;

use crate::reader_thread::{Errand, ReaderThread};
use crate::stream::Stream;
use crate::{CardNews, Glance, Mime, PictureNews, Quarry, Wake, keeper};

/// What comes from the camera.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reception {
    /// No camera is wanted.
    Off,
    /// No frame has come yet.
    Starting,
    /// The newest frame.
    Showing(Box<Glance>),
    /// The cause and a remedy, in words for the player.
    Failed(String),
}

/// What has happened since the last [`Pipeline::poll`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// [`Pipeline::reception`] shows a new frame.
    pub fresh: bool,
    /// A QR code in that frame, or in one that it overtook.
    pub code: Option<String>,
    /// What the card reader has done, oldest first.
    pub cards: Vec<CardNews>,
    /// What has become of the picture that serves as the anchor, oldest first.
    pub pictures: Vec<PictureNews>,
    /// The answer to [`Pipeline::list_cameras`].
    pub cameras: Option<Vec<CameraInfo>>,
}

/// The taught deck. It is known only while cards are looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckState {
    /// It holds a card at least.
    pub taught: bool,
    /// [`Pipeline::teach`] or [`Pipeline::forget_deck`] has yet to be answered.
    pub changing: bool,
}

/// Runs one camera at a time. Dropping it releases the device, and ends its threads.
#[non_exhaustive]
pub struct Pipeline {
    data: PathBuf,
    wake: Wake,
    stream: Option<Stream>,
    mimes: Vec<Mime>,
    reception: Reception,
    /// It is there only while cards are looked for, so that no frame is read at any other time.
    reader: Option<ReaderThread>,
    /// The newest frame has not been handed to the reader. None is read twice.
    unread: bool,
    is_held: bool,
    has_picture: bool,
    listing: Option<Receiver<Vec<CameraInfo>>>,
}

impl Pipeline {
    /// Opens nothing yet. The taught deck and the picture are kept in the folder `data`, and `wake`
    /// is called, from any thread, when [`Self::poll`] has something new.
    pub fn new(data: PathBuf, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            data,
            wake: Arc::new(wake),
            stream: None,
            mimes: Vec::new(),
            reception: Reception::Off,
            reader: None,
            unread: false,
            is_held: false,
            has_picture: false,
            listing: None,
        }
    }

    /// Says what is wanted from now on. `camera` is an index, a file or a folder, and `None` is
    /// off. Saying the same again changes nothing.
    pub fn aim(&mut self, camera: Option<&str>, quarry: Quarry) {
        if self.stream.as_ref().map(Stream::name) != camera {
            self.close_camera();
            if let Some(name) = camera {
                let (data, wake) = (self.data.clone(), self.wake.clone());
                self.stream = Some(Stream::open(name, quarry, &self.mimes, data, wake));
                self.reception = Reception::Starting;
            }
        }
        if let Some(stream) = &self.stream {
            stream.look_for(quarry, &self.mimes);
        }
        if quarry.cards != self.reader.is_some() {
            let start = || ReaderThread::start(self.data.join(Deck::FILE_NAME), self.wake.clone());
            self.reader = quarry.cards.then(start);
        }
    }

    /// Says all that the arm in the demo's film is to have done, from the next [`Self::aim`] on.
    pub fn direct(&mut self, mimes: &[Mime]) {
        mimes.clone_into(&mut self.mimes);
    }

    /// Releases the camera, so that the next [`Self::aim`] opens it afresh.
    pub fn close_camera(&mut self) {
        (self.stream, self.reception) = (None, Reception::Off);
    }

    /// Moves on to the newest frame, and hands it to the card reader if that is idle.
    pub fn poll(&mut self) -> Findings {
        let stream = self.stream.as_ref();
        let (change, code) =
            (stream.filter(|_| !self.is_held).map(Stream::take)).unwrap_or_default();
        let pictures = stream.map(Stream::take_picture_news).unwrap_or_default();
        for news in &pictures {
            self.has_picture = match news {
                PictureNews::Recalled | PictureNews::Learnt => true,
                PictureNews::Forgotten => false,
                _ => self.has_picture,
            };
        }
        let fresh = matches!(change, Some(Reception::Showing(_)));
        if let Some(reception) = change {
            (self.reception, self.unread) = (reception, fresh);
        }
        let mut cards = Vec::new();
        if let Some(reader) = &mut self.reader {
            cards = reader.take();
            if let Reception::Showing(glance) = &self.reception
                && reader.is_idle()
                && std::mem::take(&mut self.unread)
            {
                reader.send(Errand::Read(glance.clone()));
            }
        }
        Findings {
            fresh,
            code,
            cards,
            pictures,
            cameras: self.listing.as_ref().and_then(|list| list.try_recv().ok()),
        }
    }

    /// What came from the camera as of the last [`Self::poll`].
    pub fn reception(&self) -> &Reception {
        &self.reception
    }

    /// The taught deck as of the last [`Self::poll`].
    pub fn deck(&self) -> DeckState {
        (self.reader.as_ref()).map_or_else(DeckState::default, ReaderThread::deck)
    }

    /// Teaches the deck that the frame being shown is of `card` alone. It does nothing unless a
    /// frame is being shown and cards are looked for.
    pub fn teach(&mut self, card: Card) {
        if let (Some(reader), Reception::Showing(glance)) = (&mut self.reader, &self.reception) {
            reader.send(Errand::Teach(glance.clone(), card));
        }
    }

    /// Empties the taught deck. It does nothing unless cards are looked for.
    pub fn forget_deck(&mut self) {
        if let Some(reader) = &mut self.reader {
            reader.send(Errand::Forget);
        }
    }

    /// While it is held, the frame that is being shown stays.
    pub fn hold(&mut self, is_held: bool) {
        self.is_held = is_held && matches!(self.reception, Reception::Showing(_));
    }

    /// Whether a picture could serve as the anchor, as of the last [`Self::poll`].
    pub fn has_picture(&self) -> bool {
        self.has_picture
    }

    /// Makes the rectangle with these corners, in the frame being shown, the anchor.
    pub fn learn_picture(&mut self, corners: [Vec2; 4]) {
        if let (Some(stream), Reception::Showing(glance)) = (&self.stream, &self.reception) {
            stream.send(keeper::Errand::Learn(glance.frame.clone(), corners));
        }
    }

    /// Forgets that picture. It does nothing unless a camera is wanted.
    pub fn forget_picture(&mut self) {
        if let Some(stream) = &self.stream {
            stream.send(keeper::Errand::Forget);
        }
    }

    /// Lists the cameras in the background, since asking can take a second.
    pub fn list_cameras(&mut self) {
        let ((sender, receiver), wake) = (mpsc::channel(), self.wake.clone());
        self.listing = Some(receiver);
        std::thread::spawn(move || {
            let cameras = pokar_device::list_cameras().unwrap_or_else(|error| {
                tracing::warn!("{error}");
                Vec::new()
            });
            if sender.send(cameras).is_ok() {
                wake();
            }
        });
    }
}
