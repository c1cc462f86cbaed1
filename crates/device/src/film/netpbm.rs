//! Binary PGM and PPM files, in which camera tools often dump frames.

use pokar_vision::Frame;

use crate::CameraError;

pub(super) fn is_netpbm(file: &[u8]) -> bool {
    matches!(file, [b'P', b'5' | b'6', space, ..] if space.is_ascii_whitespace())
}

/// `pixels` is working memory.
pub(super) fn read(file: &[u8], pixels: &mut Vec<u8>, frame: &mut Frame) -> Result<(), String> {
    let mut rest = &file[2..];
    let [Some(width), Some(height), Some(white @ 1..=65535)] = [(); 3].map(|()| number(&mut rest))
    else {
        return Err("the picture's header is damaged".into());
    };
    CameraError::check_size(width, height).map_err(|error| error.to_string())?;
    let (channels, depth) = (
        if file[1] == b'5' { 1 } else { 3 },
        1 + usize::from(white > 255),
    );
    let samples = rest.get(1..=width * height * channels * depth);
    let samples = samples.ok_or_else(|| CameraError::Truncated.to_string())?;
    pixels.clear();
    pixels.extend(samples.chunks(depth).map(|bytes| {
        let value = bytes
            .iter()
            .fold(0, |value, &byte| value << 8 | usize::from(byte));
        (value.min(white) * 255 / white) as u8
    }));
    match channels {
        1 => frame.set_grey(width, height, pixels),
        _ => frame.set_rgb(width, height, pixels),
    }
    Ok(())
}

/// Takes the next number of the header, passing over spaces and comments.
fn number(rest: &mut &[u8]) -> Option<usize> {
    *rest = rest.trim_ascii_start();
    while rest.starts_with(b"#") {
        *rest = rest[rest.iter().position(|&byte| byte == b'\n')?..].trim_ascii_start();
    }
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(rest.split_off(..digits)?).ok()?.parse().ok()
}
