//! Finds each label a place where it covers no other label.

use emath::{Pos2, Rect, Vec2, pos2};

/// The least space between two labels, in points.
pub(crate) const GAP: f32 = 2.0;
/// How strongly a label keeps to where it last was, so that it does not flit as the camera moves.
/// Under one, so that it always goes home when it can.
const LOYALTY: f32 = 0.6;

/// Something that a label had better not cover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub rect: Rect,
    /// How many points a label would move to uncover a strip of it one point wide.
    pub weight: f32,
}

/// The room left for labels. The first placed get the best places.
pub(crate) struct Room<'a> {
    area: Rect,
    obstacles: &'a [Obstacle],
    labels: Vec<Rect>,
}

impl<'a> Room<'a> {
    pub(crate) fn new(area: Rect, obstacles: &'a [Obstacle]) -> Self {
        Self {
            area: area.shrink(GAP),
            obstacles,
            labels: Vec::new(),
        }
    }

    /// Places a label as near to `home` as it can. `last_shift` is how far from home it was put
    /// in the last frame. `None` means that there is no room at all.
    pub(crate) fn place(&mut self, home: Rect, last_shift: Vec2) -> Option<Rect> {
        let size = home.size();
        let limit = self.area.max - size;
        if limit.x < self.area.min.x || limit.y < self.area.min.y {
            return None;
        }
        // The best place is at home or flush with the edge of something, on each axis.
        let edges = |axis: usize| {
            let rects = self
                .labels
                .iter()
                .chain(self.obstacles.iter().map(|o| &o.rect));
            let flush = rects.flat_map(|r| [r.min[axis] - size[axis] - GAP, r.max[axis] + GAP]);
            let mut edges: Vec<f32> = std::iter::once(home.min[axis])
                .chain(flush)
                .map(|edge| edge.clamp(self.area.min[axis], limit[axis]))
                .collect();
            edges.sort_by(|a, b| {
                (a - home.min[axis])
                    .abs()
                    .total_cmp(&(b - home.min[axis]).abs())
            });
            edges
        };
        let (columns, rows) = (edges(0), edges(1));
        let mut best: (f32, Option<Pos2>) = (f32::INFINITY, None);
        for &y in &rows {
            for &x in &columns {
                let shift = pos2(x, y) - home.min;
                if shift.length() >= best.0 {
                    break;
                }
                let rect = home.translate(shift);
                if self
                    .labels
                    .iter()
                    .any(|label| label.expand(GAP / 2.0).intersects(rect))
                {
                    continue;
                }
                let cost =
                    shift.length() + LOYALTY * (shift - last_shift).length() + self.covers(rect);
                if cost < best.0 {
                    best = (cost, Some(rect.min));
                }
            }
        }
        let rect = Rect::from_min_size(best.1?, size);
        self.labels.push(rect);
        Some(rect)
    }

    fn covers(&self, rect: Rect) -> f32 {
        let cost = |obstacle: &Obstacle| {
            let shared = obstacle.rect.intersect(rect).size().max(Vec2::ZERO);
            obstacle.weight * shared.x * shared.y / rect.height()
        };
        self.obstacles.iter().map(cost).sum()
    }
}

#[cfg(test)]
mod tests {
    use emath::vec2;

    use super::*;

    const AREA: Rect = Rect::from_min_max(Pos2::ZERO, pos2(300.0, 200.0));

    #[test]
    fn labels_that_want_one_place_spread_out_until_the_room_is_full() {
        let mut room = Room::new(AREA, &[]);
        let home = Rect::from_min_size(pos2(-500.0, 90.0), vec2(80.0, 36.0));
        let placed: Vec<Rect> = std::iter::from_fn(|| room.place(home, Vec2::ZERO)).collect();
        assert!(placed.len() >= 12, "{}", placed.len());
        for (index, label) in placed.iter().enumerate() {
            assert!(AREA.contains_rect(*label));
            assert!(
                placed[..index]
                    .iter()
                    .all(|other| !other.intersects(*label))
            );
        }
    }

    #[test]
    fn a_label_steps_off_a_card_and_returns_when_it_is_gone() {
        let home = Rect::from_min_size(pos2(100.0, 90.0), vec2(80.0, 36.0));
        let card = Obstacle {
            rect: home.translate(vec2(0.0, -20.0)),
            weight: 3.0,
        };
        let moved = Room::new(AREA, &[card]).place(home, Vec2::ZERO).unwrap();
        assert!(!moved.intersects(card.rect));
        assert_eq!(
            Room::new(AREA, &[]).place(home, moved.min - home.min),
            Some(home)
        );
    }
}
