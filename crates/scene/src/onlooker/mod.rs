//! Chooses where the table is seen from: a chair at the felt, the real camera, or between the two.

mod footing;
mod steadiness;
#[cfg(test)]
pub(crate) mod tests;

use emath::Rect;
use glam::{Affine3A, Mat3, Vec2, Vec3};
use pokar_vision::Fix;

use self::footing::Footing;
use crate::Table;
use crate::layout::fit::Company;
use crate::layout::{CardRoom, ELEVATION, TableLayout};
use crate::projection::{Projection, scale_and_move};
use crate::tween::Tween;

const EASE_SECONDS: f64 = 0.55;
/// How long the chips wait on a lost anchor, after the tracker has given up on it.
const PATIENCE_SECONDS: f64 = 0.5;

/// A sighting, and the transform from its frame's pixels to the window.
pub type Sighted = (Fix, Mat3);

/// How to draw one frame.
#[non_exhaustive]
pub struct Vantage {
    /// The part of the window that the table may use.
    pub free: Rect,
    /// From table space to the window.
    pub projection: Projection,
    /// Where things belong on the table.
    pub layout: TableLayout,
    /// 0 on the felt and 1 on the anchor.
    pub anchored: f32,
    /// Linear RGB, one in a neutral, well lit room.
    pub light: Vec3,
    /// Takes table space to mat space, while the chips stand on the anchor.
    pub to_mat: Option<Affine3A>,
    /// The part of the window that is then left to the real board.
    pub(crate) real_board: Option<Rect>,
}

/// Remembers where the table was last seen from, to ease from there to the next view.
#[non_exhaustive]
pub struct Onlooker {
    /// The layout for the felt, and the seats, size and cards that it was made for.
    felt: (TableLayout, (usize, Vec2, CardRoom)),
    layout: Tween<TableLayout>,
    chair: Option<Tween<Projection>>,
    footing: Option<Footing>,
    anchored: Tween<f32>,
    felt_zoom: f32,
    mat_zoom: f32,
}

impl Default for Onlooker {
    fn default() -> Self {
        let layout = TableLayout::new(0, Vec2::ZERO);
        Self {
            felt: (layout.clone(), Default::default()),
            layout: Tween::new(layout, EASE_SECONDS),
            chair: None,
            footing: None,
            anchored: Tween::new(0.0, EASE_SECONDS),
            felt_zoom: 1.0,
            mat_zoom: 1.0,
        }
    }
}

impl Onlooker {
    /// Scales whichever scene is in view.
    pub fn zoom(&mut self, factor: f32) {
        if self.on_anchor() {
            self.mat_zoom = (self.mat_zoom * factor).clamp(0.4, 3.0);
        } else {
            self.felt_zoom = (self.felt_zoom * factor).clamp(0.6, 1.6);
        }
    }

    /// Whether the chips stand on an anchor, or are on their way there.
    pub fn on_anchor(&self) -> bool {
        *self.anchored.target() > 0.0
    }

    /// Lets go of the anchor without waiting for it, as when the camera is switched off.
    pub fn let_go(&mut self) {
        if let Some(footing) = &mut self.footing {
            footing.seen = f64::NEG_INFINITY;
        }
    }

    /// Whether a later frame would differ even if nothing new were sighted.
    pub fn moving(&self, now: f64) -> bool {
        let waiting = |footing: &Footing| footing.seen < now || footing.moving(now);
        self.layout.moving(now)
            || self.anchored.moving(now)
            || self.chair.as_ref().is_some_and(|chair| chair.moving(now))
            || self.footing.as_ref().is_some_and(waiting)
    }

    /// The view of `table` in the `free` part of the window, of which notices leave `clear`. The
    /// felt and the labels make way for notices, and chips on a real table stay where they are.
    pub fn look(
        &mut self,
        table: &Table,
        free: Rect,
        clear: Rect,
        seen: Option<Sighted>,
        now: f64,
    ) -> Vantage {
        let seats = table.seats.len();
        if let Some(seen) = seen {
            self.footing = Footing::after(self.footing.take(), seen, Company::of(table), free, now);
        }
        let held = self.footing.as_ref().filter(|footing| {
            now < footing.seen + PATIENCE_SECONDS && footing.layout().seats() == seats
        });
        self.anchored
            .aim(if held.is_some() { 1.0 } else { 0.0 }, now);

        let size = Vec2::new(clear.width(), clear.height());
        let cards = CardRoom::of(table);
        if self.felt.1 != (seats, size, cards) {
            self.felt = (
                TableLayout::with_cards(seats, size, cards),
                (seats, size, cards),
            );
        }
        let layout = held.map_or(&self.felt.0, Footing::layout);
        let fitted = chair(&self.felt.0, clear);
        if self.chair.is_none() || self.layout.target().seats() != seats {
            self.layout.jump(layout.clone());
            self.chair = None;
        }
        self.layout.aim(layout.clone(), now);
        let chair = self
            .chair
            .get_or_insert_with(|| Tween::new(fitted, EASE_SECONDS));
        chair.aim(fitted, now);

        let anchored = self.anchored.at(now);
        if anchored == 0.0 && !self.anchored.moving(now) {
            self.footing = None;
        }
        let mut vantage = Vantage {
            free: clear,
            projection: chair.at(now).after(Mat3::IDENTITY * self.felt_zoom),
            layout: self.layout.at(now),
            anchored,
            light: Vec3::ONE,
            to_mat: None,
            real_board: None,
        };
        if let Some(footing) = &self.footing {
            footing.pull(&mut vantage, self.mat_zoom, now);
        }
        vantage
    }
}

/// The view of the felt that fills `free` with everything in `layout`.
fn chair(layout: &TableLayout, free: Rect) -> Projection {
    let projection =
        Projection::looking_down(ELEVATION, 8.0 * layout.felt.y.max(0.6 * layout.felt.x));
    let mut bounds = Rect::NOTHING;
    for point in layout
        .outline
        .iter()
        .filter_map(|point| projection.project(point.extend(0.0)))
    {
        bounds.extend_with(point);
    }
    let scale = (free.shrink(3.0).size() / bounds.size())
        .min_elem()
        .max(0.1);
    projection.then(scale_and_move(
        scale,
        free.center() - bounds.center().to_vec2() * scale,
    ))
}
