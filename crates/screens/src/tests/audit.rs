//! Checks a screen's layout at each of the three sizes.

use egui::accesskit::Role;
use egui::epaint::{ClippedShape, MarginF32};
use egui::{Rect, Shape, Vec2};
use egui_kittest::kittest::NodeT;

use super::driver::{DESKTOP, Device, PHONE, SIDEWAYS, text};
use crate::theme::TOUCH;

/// Each size with what notches and system bars cover there. The last is the usual one.
const SIZES: [(Vec2, MarginF32); 3] = [
    (DESKTOP, MarginF32::ZERO),
    (
        SIDEWAYS,
        MarginF32 {
            left: 47.0,
            right: 47.0,
            top: 0.0,
            bottom: 21.0,
        },
    ),
    (
        PHONE,
        MarginF32 {
            left: 0.0,
            right: 0.0,
            top: 47.0,
            bottom: 34.0,
        },
    ),
];

/// A clock by which no time has passed since any step, so that pictures do not change with it.
const STOPPED: fn() -> u64 = || 0;

/// A run of text as it was painted.
struct Words {
    text: String,
    ink: Rect,
    clip: Rect,
    elided: bool,
}

impl Device {
    /// Fails if, at any size, a target is too small, or text is cut off, overlaps other text or
    /// lies under a notch. Only one of `names`, standing alone, may be cut short.
    #[track_caller]
    pub(super) fn audit(&mut self, screen: &str, names: &[&str]) {
        self.audit_and_compare(screen, names, &[]);
    }

    /// Also fails if, at a `pictured` size, the screen differs from its picture in tests/pictures.
    #[track_caller]
    pub(super) fn audit_and_compare(&mut self, screen: &str, names: &[&str], pictured: &[Vec2]) {
        self.app().clock = STOPPED;
        // Any message has gone by then, and it is meant to lie over other text.
        let now = self.harness.ctx.input(|input| input.time);
        self.harness.input_mut().time = Some(now + 20.0);
        self.harness.step();
        self.harness.input_mut().time = None;
        let mut faults = Vec::new();
        for (size, covered) in SIZES {
            self.harness.set_size(size);
            self.app().sensors.safe_area = covered;
            self.pause();
            let window = Rect::from_min_size(egui::Pos2::ZERO, size);
            let words = words(&self.harness.output().shapes, window);
            assert!(!words.is_empty(), "{screen} is blank");
            let found = self
                .small_targets()
                .into_iter()
                .chain(bad_text(&words, window - covered, names))
                .chain(
                    pictured
                        .contains(&size)
                        .then(|| self.compare(screen))
                        .flatten(),
                );
            faults.extend(found.map(|fault| format!("{screen} at {size:?}: {fault}")));
        }
        self.app().clock = pokar_link::now_ms;
        assert!(faults.is_empty(), "{faults:#?}");
    }

    fn small_targets(&self) -> Vec<String> {
        let roles = [Role::Button, Role::CheckBox, Role::TextInput];
        let targets = self
            .nodes()
            .filter(|node| roles.contains(&node.accesskit_node().role()));
        let small = targets.filter(|node| node.rect().size().min_elem() < TOUCH - 0.1);
        small
            .map(|node| format!("{:?} is only {:?}", text(&node), node.rect().size()))
            .collect()
    }
}

/// The text that no page or backdrop has been painted over.
fn words(shapes: &[ClippedShape], window: Rect) -> Vec<Words> {
    let mut words = Vec::new();
    for ClippedShape { clip_rect, shape } in shapes {
        match shape {
            Shape::Rect(ground) if ground.rect.contains_rect(window) => words.clear(),
            Shape::Text(run) if !run.galley.text().is_empty() => words.push(Words {
                text: run.galley.text().to_owned(),
                ink: run.visual_bounding_rect().shrink(1.0),
                clip: *clip_rect,
                elided: run.galley.elided,
            }),
            _ => {}
        }
    }
    words
}

fn bad_text(words: &[Words], safe: Rect, names: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    for (
        index,
        Words {
            text,
            ink,
            clip,
            elided,
        },
    ) in words.iter().enumerate()
    {
        // Text may scroll out of sight up or down, but never sideways.
        let seen = ink.intersect(*clip);
        if !seen.is_positive() {
            continue;
        }
        if seen.width() < ink.width() - 0.5 || !safe.contains_rect(seen) {
            faults.push(format!("{text:?} is cut off or under a notch, at {ink:?}"));
        }
        if *elided
            && !names
                .iter()
                .any(|name| name.starts_with(text.trim_end_matches('…')))
        {
            faults.push(format!("{text:?} is cut short"));
        }
        let hits = words[..index].iter().filter(|other| {
            other
                .ink
                .intersect(other.clip)
                .intersect(seen)
                .is_positive()
        });
        faults.extend(hits.map(|other| format!("{text:?} overlaps {:?}", other.text)));
    }
    faults
}
