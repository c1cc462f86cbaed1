//! Reading a QR code from a frame.

use rxing::common::HybridBinarizer;
use rxing::qrcode::cpp_port::QrReader;
use rxing::{BarcodeFormat, BinaryBitmap, DecodeHints, Luma8Source, Reader};

use crate::Frame;
use crate::grey::Grey;
use crate::plane::Plane;

/// No QR code can be read in a picture narrower than this.
const LEAST_SIDE: usize = 42;

/// The text of a QR code in the frame, at any angle and mirrored or not.
pub fn scan_qr(frame: &Frame) -> Option<String> {
    // Halving averages away noise and a screen's moiré, and a code held up close survives it.
    let half = Plane::halved(frame.grey());
    read(half.grey()).or_else(|| read(frame.grey()))
}

fn read(grey: Grey) -> Option<String> {
    if grey.width.min(grey.height) < LEAST_SIDE {
        return None;
    }
    let hints = DecodeHints {
        TryHarder: Some(true),
        PossibleFormats: Some([BarcodeFormat::QR_CODE].into()),
        ..DecodeHints::default()
    };
    // A picture that trips the decoder must not end the game.
    let attempt = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let source =
            Luma8Source::new_with_slice(grey.pixels, grey.width as u32, grey.height as u32).ok()?;
        let mut bitmap = BinaryBitmap::new(HybridBinarizer::new(source));
        let code = QrReader.decode_with_hints(&mut bitmap, &hints).ok()?;
        Some(code.getText().to_owned())
    }));
    attempt.ok().flatten()
}
