//! The 3D table: where the chips stand, the picture under them, a finger on them, and their sounds.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use emath::{Pos2, Rect, Vec2};
use pokar_scene::{
    Arranger, Cues, Drawing, Finger, Gesture, Glyphs, Handling, Letter, Lettering, Lying, Onlooker,
    PictureArea, SEAT_LABEL, Scene, Sound, Subject, Surface, Table, synthesise, text_scale,
};
use pokar_seat::caption::Caption;
use pokar_seat::lookout::Seating;
use pokar_vision::{Fix, MAX_SIDE, Mask};
use serde::{Deserialize, Serialize};

use crate::seen::Seen;
use crate::{Bulk, Outcome, export};

/// Longer than anything on the table takes to come to rest, in seconds.
const SETTLE: f64 = 10.0;

thread_local! {
    static STAGE: RefCell<Stage> = RefCell::default();
}

export! {
    alphabet => |(), _| Ok((Glyphs::LETTERS, Glyphs::CELL, Glyphs::FONT_SIZE)),
    set_glyphs => |(), bulk| STAGE.with_borrow_mut(|stage| stage.set_glyphs(bulk)),
    set_table => |table, _| {
        STAGE.with_borrow_mut(|stage| stage.table = table);
        Ok(())
    },
    set_seen => |(seen, real), bulk| STAGE.with_borrow_mut(|stage| {
        stage.real = real;
        stage.set_seen(seen, bulk.given)
    }),
    chips => |(), _| STAGE.with_borrow(|stage| Ok(stage.drawing.chips())),
    draw => |asked, bulk| STAGE.with_borrow_mut(|stage| Ok(stage.draw(&asked, bulk))),
    point => |event, _| STAGE.with_borrow_mut(|stage| Ok(stage.point(event))),
    sound => |(sound, rate, seed), bulk| {
        put(bulk, &synthesise(sound, rate, seed));
        Ok(())
    },
}

fn put(bulk: &mut Bulk, numbers: &[f32]) {
    bulk.answered
        .extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
}

#[derive(Default)]
struct Stage {
    table: Table,
    /// The cards and the hand that the camera sees on it.
    real: (Vec<Lying>, Option<Handling>),
    onlooker: Onlooker,
    arranger: Arranger,
    drawing: Drawing,
    /// The last frame's, less its pieces.
    scene: Scene,
    finger: Finger,
    /// What the camera's newest frame shows, while the camera is on.
    sighting: Option<Option<Fix>>,
    /// The seconds by which the table's clock has been put forward, to skip its motions.
    skipped: f64,
}

/// What the script says of a frame. Lengths are in CSS pixels, and times in seconds.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    now: f64,
    size: [f32; 2],
    pixels_per_point: f32,
    /// How much of the top and of the bottom is under notices.
    covered: [f32; 2],
    /// Each label's size when it was last measured, by its key.
    labels: HashMap<String, [f32; 2]>,
    /// Nothing may be seen to move.
    is_still: bool,
}

/// `Drawn` in `types.d.ts`. The bulk bytes are the shaders' globals, and then the instances.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawn {
    /// Each shader's number, and the first and the end of its instances.
    runs: Vec<[u32; 3]>,
    labels: Vec<Placed>,
    text_scale: f32,
    sounds: Vec<Sound>,
    is_moving: bool,
    is_anchored: bool,
    seating: Option<Seating>,
}

#[derive(Serialize)]
struct Placed {
    key: String,
    kind: &'static str,
    seat: Option<usize>,
    caption: Caption,
    /// The middle of its lower edge.
    foot: [f32; 2],
}

#[derive(Deserialize)]
enum Pointer {
    Press([f32; 2], f64),
    Drag([f32; 2]),
    Release([f32; 2], f64),
    Cancel,
    Zoom(f32),
}

/// The kind of a label, and a key that tells it from the others.
fn name(subject: Subject) -> (&'static str, String) {
    let (kind, index) = match subject {
        Subject::Seat(seat) => ("seat", seat),
        Subject::Bet(seat) => ("bet", seat),
        Subject::Pot(pot) => ("pot", pot),
        Subject::Board => ("dealt", 0),
        Subject::Cards(seat) => ("faces", seat),
        Subject::Hidden(seat) => ("backs", seat),
        Subject::Hand(seat) => ("made", seat),
        _ => ("other", 0),
    };
    (kind, format!("{kind}{index}"))
}

/// The page's labels are elements, which only the browser can measure.
struct Measured<'a>(&'a HashMap<String, [f32; 2]>, &'a Glyphs, &'a Table);

impl Lettering for Measured<'_> {
    fn chip_face(&self, value: u64) -> String {
        self.2.face_unit.face(value)
    }

    fn letter(&self, letter: char) -> Option<Letter> {
        self.1.get(letter)
    }

    fn label_size(&self, subject: Subject, _: u64) -> Vec2 {
        let known = self.0.get(&name(subject).1);
        known.map_or(Vec2::splat(SEAT_LABEL.y / 2.0), Vec2::from)
    }
}

impl Stage {
    /// Takes the letters as one column of cells in a canvas's bytes, and gives the texture's levels.
    fn set_glyphs(&mut self, bulk: &mut Bulk) -> Outcome<((usize, usize), usize)> {
        let alpha = |index, x, y| 4 * ((index * Glyphs::CELL + y) * Glyphs::CELL + x) + 3;
        let given = bulk.given;
        self.drawing.glyphs =
            Glyphs::new(|index, x, y| given.get(alpha(index, x, y)).copied().unwrap_or(0));
        let levels = self.drawing.glyphs.levels();
        bulk.answered = levels.concat();
        Ok((Glyphs::SIZE, levels.len()))
    }

    /// Takes what was found in the camera's next frame and the levels of its mask of the arms, or
    /// word that the camera is off.
    fn set_seen(&mut self, seen: Option<Seen>, levels: &[u8]) -> Outcome<()> {
        let Some(seen) = seen else {
            self.sighting = None;
            self.onlooker.let_go();
            return Ok(());
        };
        let (width, height) = seen.size;
        if width.max(height) > MAX_SIDE {
            return Err(format!("a picture of {width} by {height} cannot be shown"));
        }
        // The pixels go straight to the painter, so this frame has only their size and colours.
        let frame = Arc::make_mut(&mut self.drawing.frame);
        frame.reshape(width, height);
        frame.colors = seen.colors;
        self.drawing.arms =
            (seen.arms).map(|(across, _)| Arc::new(Mask::new(across, levels.to_vec())));
        self.sighting = Some(seen.sighting.map(Into::into));
        Ok(())
    }

    fn draw(&mut self, asked: &Asked, bulk: &mut Bulk) -> Drawn {
        let mut sounds = self.arrange(asked);
        let is_moving = |stage: &Self| {
            let now = asked.now + stage.skipped;
            stage.arranger.moving(now) || stage.onlooker.moving(now)
        };
        if asked.is_still && is_moving(self) {
            self.skipped += SETTLE;
            sounds.extend(self.arrange(asked));
        }
        let batch = self.drawing.batch();
        put(bulk, self.drawing.globals().as_flattened());
        put(bulk, batch.instances.as_flattened().as_flattened());
        let labels = self.scene.labels.iter().map(|label| {
            let (kind, key) = name(label.subject);
            Placed {
                key,
                kind,
                seat: if let Subject::Seat(seat) = label.subject {
                    Some(seat)
                } else {
                    None
                },
                caption: Caption::of(&self.table, label.subject, label.amount),
                foot: label.rect.center_bottom().into(),
            }
        });
        let run = |(shader, run): (_, std::ops::Range<u32>)| [shader as u32, run.start, run.end];
        Drawn {
            runs: batch.runs.into_iter().map(run).collect(),
            labels: labels.collect(),
            text_scale: text_scale(asked.size.into()),
            sounds,
            is_moving: is_moving(self) || self.finger.wait(asked.now).is_some(),
            is_anchored: self.onlooker.on_anchor(),
            seating: Seating::of(&self.scene),
        }
    }

    /// Sets the table out, and gives what begins to be heard.
    fn arrange(&mut self, asked: &Asked) -> Vec<Sound> {
        (self.table.lying, self.table.handling) = self.real.clone();
        let (drawing, now) = (&mut self.drawing, asked.now + self.skipped);
        (drawing.size, drawing.pixels_per_point) = (asked.size.into(), asked.pixels_per_point);
        let free = Rect::from_min_size(Pos2::ZERO, drawing.size);
        drawing.picture = self
            .sighting
            .map(|_| PictureArea::filling(&drawing.frame, free));
        let sighted = self
            .sighting
            .flatten()
            .zip(drawing.picture.map(|area| area.to_window));
        let [top, bottom] = asked.covered;
        let clear = free.with_min_y(top).with_max_y(free.bottom() - bottom);
        let clear = if clear.is_positive() { clear } else { free };
        let vantage = self.onlooker.look(&self.table, free, clear, sighted, now);
        let mut cues = Cues::at(now);
        cues.touch = self.finger.take_touch(asked.now);
        let lettering = Measured(&asked.labels, &drawing.glyphs, &self.table);
        self.scene = self
            .arranger
            .arrange(&self.table, &vantage, &lettering, cues);
        drawing.pieces = std::mem::take(&mut self.scene.pieces);
        drawing.vantage = Some(vantage);
        std::mem::take(&mut self.scene.sounds)
    }

    fn point(&mut self, event: Pointer) -> Option<Gesture> {
        let free = Rect::from_min_size(Pos2::ZERO, self.drawing.size);
        let surface = Surface::new(free, &self.scene.seat_areas, self.scene.middle);
        match event {
            Pointer::Press(at, now) => self.finger.press(at.into(), &surface, now),
            Pointer::Drag(at) => self.finger.drag(at.into(), &surface),
            Pointer::Release(at, now) => {
                self.finger.drag(at.into(), &surface);
                return self.finger.release(&surface, now);
            }
            Pointer::Cancel => self.finger.cancel(),
            Pointer::Zoom(factor) if factor.is_normal() => self.onlooker.zoom(factor),
            Pointer::Zoom(_) => {}
        }
        None
    }
}
