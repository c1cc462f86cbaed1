//! Scanning an invite from another device's screen.

use fastrand::Rng;
use pokar_vision::{Anchor, scan_qr};
use qrcode::{Color, QrCode};

use crate::scene::*;

#[test]
fn an_invite_is_read_at_an_angle_and_in_a_mirror() {
    let mut random = Rng::with_seed(1);
    let secret: String = (0..100).map(|_| random.alphanumeric()).collect();
    let invite = format!("pokar://192.168.1.20:4477/{secret}");
    let code = QrCode::new(&invite).unwrap();
    let modules = code.width() as f32;
    for seed in 0..12 {
        let mut view = random_view(&mut random, [0.42, 0.55], [0.0, 30.0]);
        view.mirrored = seed % 2 == 1;
        let mut frame = shoot(Anchor::Tag(0), &view);
        cover(&mut frame, &view, |point| {
            let [x, y] = [point.x, point.z].map(|metres| (metres / 0.16 + 0.5) * modules);
            let within = |margin: f32| x.min(y) >= -margin && x.max(y) < modules + margin;
            let dark = within(0.0) && code[(x as usize, y as usize)] == Color::Dark;
            within(4.0).then_some(if dark { 50.0 } else { 220.0 })
        });
        let text = scan_qr(&noisy(frame, 3.0, &mut random));
        assert_eq!(text.as_ref(), Some(&invite), "picture {seed}");
    }
    assert_eq!(scan_qr(&shoot(Anchor::Mat, &view(0.5, 20.0, 0.0))), None);
}
