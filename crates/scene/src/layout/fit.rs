//! Fits the table to a real camera's view: where its middle is, and how large its chips are.
//!
//! Anchor space is table space in the anchor's metres, before the table is moved and turned.

use std::f32::consts::{PI, TAU};

use emath::{Pos2, Rect, vec2};
use glam::{Affine3A, Mat3, Vec2, Vec3};
use pokar_vision::Target;

use super::ring::{self, Ring};
use super::{TableLayout, text_scale};
use crate::Table;
use crate::projection::Projection;
use crate::tween::Blend;

/// A real chip's radius, in metres.
pub(crate) const LIFE_SIZE: f32 = 0.0195;
/// Half the room that five real cards take in a row, in metres.
pub(crate) const REAL_BOARD: Vec2 = Vec2::new(0.18, 0.055);
/// The table turns to face a viewer who has gone this far round it, in radians.
pub(crate) const TURN_AT: f32 = 1.0;
/// Everything keeps this many points inside the view, so that an unsteady hand cuts nothing off.
const MARGIN: f32 = 6.0;
/// Chips that could be this many times larger are worth moving the table for.
const MUCH_LARGER: f32 = 1.35;

/// What is kept, at each step of giving way to a view that is too small: the share of the real
/// board's width and depth, the share of the labels' size, and the chips' radius in points.
const CONCESSIONS: [(Vec2, f32, f32); 5] = [
    (Vec2::ONE, 1.0, 8.0),
    (Vec2::ONE, 0.7, 6.0),
    (Vec2::new(0.55, 1.0), 0.7, 6.0),
    (Vec2::new(0.3, 0.4), 0.55, 5.0),
    (Vec2::ZERO, 0.0, 3.0),
];

/// What a fit makes room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Company {
    pub seats: usize,
    pub virtual_cards: bool,
}

impl Company {
    pub(crate) fn of(table: &Table) -> Self {
        Self {
            seats: table.seats.len(),
            virtual_cards: table.virtual_cards,
        }
    }
}

/// Where table space lies in anchor space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    pub centre: Vec2,
    /// Radians anticlockwise.
    pub turn: f32,
    /// A chip's radius.
    pub radius: f32,
}

impl Stance {
    /// The stance about the point of the table that is seen `at` a point of the window, with the
    /// near seat straight down the window and chips of one point's radius. The direction of the
    /// camera would not do for the turn, since from overhead there is none.
    fn under(projection: &Projection, at: Pos2) -> Option<Self> {
        let centre = projection.unproject(at)?;
        let step = |step| Some(projection.unproject(at + step)? - centre);
        let stance = Self {
            centre,
            turn: Vec2::NEG_Y.angle_to(step(vec2(0.0, 1.0))?),
            radius: step(vec2(1.0, 0.0))?.length(),
        };
        (stance.radius.is_normal() && stance.turn.is_finite()).then_some(stance)
    }

    pub(crate) fn to_anchor(self) -> Affine3A {
        let linear = Mat3::from_rotation_z(self.turn) * self.radius;
        Affine3A::from_mat3_translation(linear, self.centre.extend(0.0))
    }

    /// The projection from table space, unless the table's middle is behind the camera.
    pub(crate) fn view(self, projection: &Projection) -> Option<Projection> {
        let about = projection.about(self.centre.extend(0.0))?;
        Some(about.after(self.to_anchor().matrix3.into()))
    }

    /// The shorter turn to `other`.
    fn turn_to(self, other: Self) -> f32 {
        (other.turn - self.turn + PI).rem_euclid(TAU) - PI
    }
}

impl Blend for Stance {
    fn blend(&self, other: &Self, share: f32) -> Self {
        Self {
            centre: self.centre.lerp(other.centre, share),
            turn: self.turn + self.turn_to(*other) * share,
            radius: self.radius.blend(&other.radius, share),
        }
    }
}

/// The part of the real table that is left to its board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Middle {
    /// Its unit is a real metre.
    frame: Stance,
    half: Vec2,
}

impl Middle {
    /// What it covers in the window, given the projection from anchor space.
    pub(crate) fn seen(self, projection: &Projection) -> Option<Rect> {
        let half = (self.half != Vec2::ZERO).then_some(self.half.extend(0.0))?;
        self.frame.view(projection)?.bounds(-half, half)
    }
}

/// A table that was laid out for one view.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    pub company: Company,
    pub stance: Stance,
    pub layout: TableLayout,
    pub middle: Middle,
    /// How many of the [`CONCESSIONS`] were not enough.
    conceded: usize,
    /// The table's middle is the anchor's.
    is_centred: bool,
}

/// A view to which a table is to be fitted.
pub(crate) struct Fitter {
    /// From anchor space.
    pub projection: Projection,
    pub anchor: Target,
    pub company: Company,
    /// The part of the window that shows the picture.
    pub free: Rect,
}

impl Fitter {
    /// `None` if the view shows no table at all.
    pub(crate) fn fit(&self) -> Option<Fit> {
        let (home, middle) = (self.projection.project(Vec3::ZERO)?, self.free.center());
        let is_near = home.distance(middle) < 0.12 * self.free.size().min_elem();
        let shares = if self.is_dealt_on() || is_near {
            [0.0, 0.5, 1.0]
        } else {
            [1.0, 0.5, 0.0]
        };
        let places = shares.into_iter().filter_map(|share| {
            let place = Stance::under(&self.projection, home.lerp(middle, share))?;
            Some((place, share == 0.0))
        });
        let spiral = ring::spiral();
        let mut best: Option<Fit> = None;
        for (place, is_centred) in places.clone() {
            // A later place has to be far better to be preferred.
            let to_beat = best.as_ref().map_or(0.0, |fit| 1.6 * fit.merit());
            best = (self.fit_about(place, is_centred, to_beat, &spiral)).or(best);
        }
        best.or_else(|| {
            let (place, is_centred) = places.min_by_key(|&(_, is_centred)| is_centred)?;
            Some(self.squeeze(place, is_centred))
        })
    }

    /// Whether `fit` is clearly wrong for this view, beside a `fresh` one.
    pub(crate) fn should_replace(&self, fit: &Fit, fresh: &Fit) -> bool {
        let view = fit.stance.view(&self.projection);
        !view.is_some_and(|view| ring::is_in_view(&fit.layout, &view, self.free))
            || fit.stance.turn_to(fresh.stance).abs() > TURN_AT
            || fresh.merit() > MUCH_LARGER * fit.merit()
            || (self.is_dealt_on() && fresh.is_centred && !fit.is_centred)
    }

    /// Cards are dealt on a mat or a picture wherever it lies, but a tag only says where the table is.
    fn is_dealt_on(&self) -> bool {
        !matches!(self.anchor, Target::Tag(_))
    }

    /// A real metre in the anchor's. Any but the mat may be a stamp or a poster, so it is taken at
    /// its word only while that makes the view as wide as a table might be.
    fn metre(&self, place: Stance) -> f32 {
        let view = self.free.size().min_elem().max(1.0) * place.radius;
        match self.anchor {
            Target::Mat => 1.0,
            _ => view / view.clamp(0.5, 0.8),
        }
    }

    /// The fit about one place that concedes the least, if it has more merit than `to_beat`.
    fn fit_about(
        &self,
        place: Stance,
        is_centred: bool,
        to_beat: f32,
        spiral: &[emath::Vec2],
    ) -> Option<Fit> {
        let (metre, point) = (self.metre(place), place.radius);
        let (company, text) = (self.company, text_scale(self.free.size()));
        let largest = (LIFE_SIZE * metre).min(point * self.free.area().sqrt() / 18.0);
        let seats = company.seats as f32;
        let attempt = |conceded: usize, radius: f32| {
            let (board, labels, _) = CONCESSIONS[conceded];
            let (stance, middle) = (Stance { radius, ..place }, self.middle(place, board));
            let ring = Ring {
                projection: stance.view(&self.projection)?,
                area: self.free.shrink(MARGIN),
                text: text * labels,
                reach: (
                    (0.28 + 0.02 * seats) * metre / radius,
                    (110.0 + 12.0 * seats) * text,
                ),
                spiral: (spiral, (0.5 * radius / point).max(7.0 * text)),
                taken: middle.seen(&self.projection).into_iter().collect(),
            };
            Some(Fit {
                company,
                stance,
                layout: ring.fill(company.seats, company.virtual_cards)?,
                middle,
                conceded,
                is_centred,
            })
        };
        (0..CONCESSIONS.len()).find_map(|conceded| {
            let smallest = (CONCESSIONS[conceded].2 * point).min(0.7 * largest);
            std::iter::successors(Some(largest), |radius| Some(radius * 0.93))
                .take(40)
                .take_while(|&radius| radius > smallest && merit(radius, conceded) > to_beat)
                .find_map(|radius| attempt(conceded, radius))
        })
    }

    /// So much of the real board's room, at a table whose middle is at `place`.
    fn middle(&self, place: Stance, share: Vec2) -> Middle {
        let is_real = !self.company.virtual_cards;
        Middle {
            frame: Stance {
                centre: if self.is_dealt_on() {
                    Vec2::ZERO
                } else {
                    place.centre
                },
                turn: place.turn,
                radius: self.metre(place),
            },
            half: REAL_BOARD * share * f32::from(is_real),
        }
    }

    /// The felt's own layout, for a view in which nothing can be kept clear.
    fn squeeze(&self, place: Stance, is_centred: bool) -> Fit {
        let size = Vec2::new(self.free.width(), self.free.height());
        let layout = TableLayout::new(self.company.seats, size);
        let points = (0.4 * size / layout.felt).min_element().max(1.0);
        let radius = (points * place.radius).min(LIFE_SIZE * self.metre(place));
        Fit {
            company: self.company,
            stance: Stance { radius, ..place },
            layout,
            middle: self.middle(place, Vec2::ZERO),
            conceded: CONCESSIONS.len(),
            is_centred,
        }
    }
}

impl Fit {
    fn merit(&self) -> f32 {
        merit(self.stance.radius, self.conceded)
    }
}

/// The chips' radius, marked down for what was given up to reach it. The real board counts most.
fn merit(radius: f32, conceded: usize) -> f32 {
    radius * [1.0, 0.85, 0.5, 0.3, 0.15, 0.05][conceded]
}
