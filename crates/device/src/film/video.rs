//! YUV4MPEG2 (.y4m) files.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pokar_vision::{ColorSpace, Frame};
use y4m::Colorspace;

use crate::{CameraError, Plane, RawImage, Rotation};

const CONVERT: &str = "convert it with `ffmpeg -i FILE -pix_fmt yuv420p film.y4m`";

/// Errors are causes, in words that follow the file's name.
pub(super) struct Video {
    decoder: y4m::Decoder<BufReader<Arc<File>>>,
    /// The decoder's file, and where its first frame lies.
    start: (Arc<File>, u64),
    /// The samples to step across and down a chroma plane for each 2 x 2 block, if there is colour.
    chroma_steps: Option<(usize, usize)>,
    colors: ColorSpace,
}

impl Video {
    pub(super) fn open(path: &Path) -> Result<Self, String> {
        let shared = Arc::new(File::open(path).map_err(|error| error.to_string())?);
        let mut file = BufReader::new(Arc::clone(&shared));
        let start = file.fill_buf().map_err(|error| error.to_string())?;
        let header = start
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        let start = (shared, header.len() as u64 + 1);
        let header = String::from_utf8_lossy(header).into_owned();
        if !header.starts_with("YUV4MPEG2 ") {
            return Err(format!("not a YUV4MPEG2 video; {CONVERT}"));
        }
        // The decoder multiplies the sides and allocates before they could be checked.
        let side = |name: char| {
            let field = header
                .rsplit(' ')
                .find_map(|field| field.strip_prefix(name));
            field.and_then(|value| value.parse().ok()).unwrap_or(0)
        };
        CameraError::check_size(side('W'), side('H')).map_err(|error| error.to_string())?;
        let unsupported = || format!("only 8-bit grey, 4:2:0, 4:2:2 and 4:4:4 are read; {CONVERT}");
        let decoder = y4m::decode(file).map_err(|error| match error {
            y4m::Error::UnknownColorspace => unsupported(),
            _ => format!("the video's header is damaged ({error})"),
        })?;
        let chroma_steps = match decoder.get_colorspace() {
            _ if decoder.get_bit_depth() != 8 => return Err(unsupported()),
            Colorspace::Cmono => None,
            Colorspace::C422 => Some((1, 2)),
            Colorspace::C444 => Some((2, 2)),
            _ => Some((1, 1)),
        };
        let colors = match header.contains("XCOLORRANGE=FULL") {
            true => ColorSpace::Full601,
            false => ColorSpace::Video601,
        };
        Ok(Self {
            decoder,
            start,
            chroma_steps,
            colors,
        })
    }

    /// Only for a video that has been read to its end, when nothing is left in the buffer.
    pub(super) fn rewind(&mut self) -> io::Result<()> {
        self.start.0.seek(SeekFrom::Start(self.start.1)).map(drop)
    }

    /// From 1 to 240 frames a second, whatever the file says.
    pub(super) fn interval(&self) -> Duration {
        let rate = self.decoder.get_framerate();
        let rate = rate.num as f64 / rate.den as f64;
        let rate = if rate.is_normal() { rate } else { 30.0 };
        Duration::from_secs_f64(rate.clamp(1.0, 240.0).recip())
    }

    /// A recording that was cut off in the middle of a frame ends before that frame.
    pub(super) fn read(&mut self, frame: &mut Frame) -> Result<bool, String> {
        let (width, height) = (self.decoder.get_width(), self.decoder.get_height());
        let planes = match self.decoder.read_frame() {
            Ok(planes) => planes,
            Err(y4m::Error::EOF) => return Ok(false),
            Err(error) => return Err(format!("a frame is damaged ({error})")),
        };
        let [cb, cr] = [planes.get_u_plane(), planes.get_v_plane()].map(|data| {
            self.chroma_steps.map_or(Plane::NEUTRAL, |(across, down)| {
                Plane::new(data, 0, (width * across).div_ceil(2) * down, across)
            })
        });
        let image = RawImage {
            width,
            height,
            luma: Plane::new(planes.get_y_plane(), 0, width, 1),
            cb,
            cr,
            colors: self.colors,
            lens: None,
        };
        let copied = image.copy_to(frame, Rotation::None);
        copied.map(|()| true).map_err(|error| error.to_string())
    }
}

/// Writes frames of one size, in full-range colour, as a .y4m video at 30 frames a second.
pub struct FilmWriter {
    path: PathBuf,
    file: File,
    size: (usize, usize),
    bytes: Vec<u8>,
}

impl FilmWriter {
    pub fn create(path: &Path, width: usize, height: usize) -> Result<Self, CameraError> {
        CameraError::check_size(width, height)?;
        let failed = |error| CameraError::file(path, error);
        let mut file = File::create(path).map_err(failed)?;
        let fields = "F30:1 Ip A1:1 C420jpeg XCOLORRANGE=FULL";
        writeln!(file, "YUV4MPEG2 W{width} H{height} {fields}").map_err(failed)?;
        Ok(Self {
            path: path.to_owned(),
            file,
            size: (width, height),
            bytes: Vec::new(),
        })
    }

    pub fn write(&mut self, frame: &Frame) -> Result<(), CameraError> {
        if (frame.width(), frame.height()) != self.size {
            return Err(CameraError::file(&self.path, "the frames differ in size"));
        }
        self.bytes.clear();
        self.bytes.extend(b"FRAME\n");
        self.bytes.extend(frame.luma());
        for channel in 0..2 {
            self.bytes
                .extend(frame.chroma()[channel..].iter().step_by(2));
        }
        let written = self.file.write_all(&self.bytes);
        written.map_err(|error| CameraError::file(&self.path, error))
    }
}
