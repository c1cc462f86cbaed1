//! Follows the hand at the end of each arm.

mod knock;
mod motion;

use pokar_vision::Frame;
use pokar_vision::glam::{Mat3, Vec2};

use self::knock::{Knocker, Step};
use self::motion::{Motion, follow};
use crate::arms::{ArmSpotter, Region};
use crate::grid::{cell_side, moved, to_cells};
use crate::ground::Ground;

/// The end of an arm that counts as its hand, in metres.
const HAND_LENGTH: f32 = 0.15;
/// A hand that is this near to one in the last frame is the same, in metres.
const SAME: f32 = 0.15;
/// The most arms that are followed, the largest first.
const MOST_HANDS: usize = 6;
/// The most seconds between two frames across which a hand is followed.
const LONGEST_STEP: f32 = 0.25;
/// A hand that is out of sight is forgotten after so many seconds.
const MISSED: f32 = 0.7;
/// For so many seconds after a knock, another is the same one, on a hand that was seen in two parts.
const ECHO: f32 = 0.4;
/// A hand that is too fast to follow is taken to have moved this far, in metres.
const LEAP: f32 = 0.2;

/// A hand over the table. Places are the x and z of mat space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hand {
    /// It stays the same for as long as the hand is in view.
    pub id: u32,
    /// Its middle.
    pub at: Vec2,
    /// Where its arm leaves the picture.
    pub from: Vec2,
    /// How fast it moves in the picture, in metres a second.
    pub speed: f32,
}

impl Hand {
    /// A hand with these fields.
    pub fn new(id: u32, at: Vec2, from: Vec2, speed: f32) -> Self {
        Self {
            id,
            at,
            from,
            speed,
        }
    }
}

struct Followed {
    hand: Hand,
    knocker: Knocker,
    overhead: bool,
    /// The seconds since it was last seen.
    lost: f32,
}

#[derive(Default)]
pub(crate) struct HandSpotter {
    followed: Vec<Followed>,
    count: u32,
    /// The seconds until another knock can count.
    echo: f32,
}

impl HandSpotter {
    pub(crate) fn hands(&self) -> Vec<Hand> {
        let seen = self.followed.iter().filter(|followed| followed.lost == 0.0);
        seen.map(|followed| followed.hand).collect()
    }

    pub(crate) fn forget(&mut self) {
        self.followed.clear();
    }

    /// Moves on by so many seconds. Returns a hand that has just knocked twice, as it was then.
    pub(crate) fn look(
        &mut self,
        frame: &Frame,
        arms: &ArmSpotter,
        ground: &Ground,
        seconds: f32,
    ) -> Option<Hand> {
        let lens = Lens {
            ground,
            to_pixels: to_cells(frame).inverse(),
            side: cell_side(frame) as f32,
        };
        let mut last = std::mem::take(&mut self.followed);
        last.retain(|_| seconds <= LONGEST_STEP);
        let mut regions: Vec<&Region> = arms.arms.iter().collect();
        regions.sort_by_key(|arm| std::cmp::Reverse(arm.cells.len()));
        let mut knocked = None;
        for arm in regions.into_iter().take(MOST_HANDS) {
            let Some((cells, at, from)) = lens.hand_of(arm, arms) else {
                continue;
            };
            let gap = |index: usize| last[index].hand.at.distance(at);
            let same = (0..last.len()).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
            let (id, mut knocker) = match same.filter(|&index| gap(index) < SAME) {
                Some(index) => {
                    let followed = last.swap_remove(index);
                    (followed.hand.id, followed.knocker)
                }
                None => {
                    self.count = self.count.wrapping_add(1);
                    (self.count, Knocker::default())
                }
            };
            let motion = follow(&arms.picture, &arms.before, &cells);
            let (step, overhead) = lens.step(motion, at);
            let way = motion.map_or(LEAP, |m| m.shift.length() * lens.side / ground.scale(at));
            let speed = way / seconds;
            let hand = Hand {
                id,
                at,
                from,
                speed,
            };
            knocked = knocked.or(knocker.step(step, seconds, hand, overhead));
            self.followed.push(Followed {
                hand,
                knocker,
                overhead,
                lost: 0.0,
            });
        }
        // A hand can be gone before it is clear that no third tap follows.
        for mut gone in last.into_iter().filter(|gone| gone.lost < MISSED) {
            gone.lost += seconds;
            knocked =
                knocked.or((gone.knocker).step(Step::default(), seconds, gone.hand, gone.overhead));
            self.followed.push(gone);
        }
        self.echo -= seconds;
        knocked
            .filter(|_| self.echo <= 0.0)
            .inspect(|_| self.echo = ECHO)
    }
}

/// Measures cells in metres.
struct Lens<'a> {
    ground: &'a Ground,
    to_pixels: Mat3,
    /// A cell's width in pixels.
    side: f32,
}

impl Lens<'_> {
    /// The cells of an arm's hand, the hand's place, and the place where the arm leaves the picture.
    fn hand_of(&self, arm: &Region, arms: &ArmSpotter) -> Option<(Vec<usize>, Vec2, Vec2)> {
        let at = |&cell: &usize| arms.picture.place(cell);
        let middle = |cells: &[usize]| cells.iter().map(at).sum::<Vec2>() / cells.len() as f32;
        let place = |cell: Vec2| self.ground.place(moved(&self.to_pixels, cell));
        let entry = middle(&arm.rim);
        let along = (middle(&arm.cells) - entry).try_normalize()?;
        let reach = |cell: &usize| (at(cell) - entry).dot(along);
        let tip = arm
            .cells
            .iter()
            .max_by(|a, b| reach(a).total_cmp(&reach(b)))?;
        let length = HAND_LENGTH * self.ground.scale(place(at(tip))?) / self.side;
        let wrist = reach(tip) - length;
        let cells: Vec<usize> = arm
            .cells
            .iter()
            .copied()
            .filter(|c| reach(c) > wrist)
            .collect();
        // The far side's arms may come from above the horizon.
        let hand = middle(&cells);
        let from = [1.0, 0.5, 0.25]
            .into_iter()
            .find_map(|share| place(hand.lerp(entry, share)))?;
        Some((cells, place(hand)?, from))
    }

    /// A motion at a place as a rise and what is left over, and whether the camera is overhead.
    fn step(&self, motion: Option<Motion>, at: Vec2) -> (Step, bool) {
        let ground = self.ground;
        let (pixel, depth) = (moved(&ground.to_pixels, at), ground.depth(at));
        // What a metre's rise does: a shift across the line of sight, and growth.
        let climb = (ground.up.truncate() - pixel * ground.up.z) / depth / ground.scale(at);
        let swell = -ground.up.z / depth;
        let overhead = climb.length() < 0.25;
        let Some(Motion { shift, growth }) = motion else {
            let leap = Step {
                rise: LEAP,
                nearing: 0.0,
                aside: Vec2::splat(LEAP),
            };
            return (leap, overhead);
        };
        let shift = shift * self.side / ground.scale(at);
        // Growth is weighed by how far it moves the hand's edge.
        let (up, seen) = (
            climb.extend(swell * HAND_LENGTH / 2.0),
            shift.extend(growth * HAND_LENGTH / 2.0),
        );
        let rise = seen.dot(up) / up.length_squared().max(1e-4);
        let step = Step {
            rise,
            nearing: growth / swell.max(0.1),
            aside: shift - climb * rise,
        };
        (step, overhead)
    }
}
