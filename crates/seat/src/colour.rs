//! The colour that stands for a player.

/// A player's colour in every chart, as sRGB for a dark ground. It follows from the whole name
/// alone, in any letter case.
pub fn player_colour(name: &str) -> [u8; 3] {
    // FNV-1a, since the standard library's hash may change between releases.
    let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = name.to_lowercase().bytes().fold(0x811c_9dc5, step);
    let (lightness, chroma) = [(0.72, 0.17), (0.81, 0.14), (0.9, 0.1)][hash as usize % 3];
    let (b, a) = (((hash / 3 % 360) as f32).to_radians()).sin_cos();
    let (a, b) = (a * chroma, b * chroma);
    // From Oklab, in which every hue of one lightness reads as well as the next.
    let [l, m, s] = [(0.3963, 0.2158), (-0.1056, -0.0639), (-0.0895, -1.2915)]
        .map(|(x, y)| f32::powi(lightness + x * a + y * b, 3));
    let linear = [
        4.0767 * l - 3.3077 * m + 0.2310 * s,
        -1.2684 * l + 2.6098 * m - 0.3413 * s,
        -0.0042 * l - 0.7034 * m + 1.7076 * s,
    ];
    linear.map(|light| (255.0 * light.clamp(0.0, 1.0).powf(1.0 / 2.2)).round() as u8)
}
