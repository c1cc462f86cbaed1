//! The shapes that a renderer is asked to draw.

use glam::{Vec2, Vec2Swizzles, Vec3, Vec4};

/// What a piece is. The numbers are those in the shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Chips of one value, one on another. `colour` has their number in place of an opacity, and
    /// `trim` is the spots' colour and a seed for their turn.
    Chips = 0,
    /// The dealer button.
    Button = 1,
    /// A soft dark patch on the felt.
    Shadow = 2,
    /// A soft light patch, under the seat to act.
    Glow = 3,
    /// A letter or a suit. `trim` is its [`Letter::cell`](crate::Letter::cell).
    Letter = 4,
    /// A line round a real card, or round the place of a board card or the pots. `trim` begins
    /// with its corners' radius and half its thickness.
    Outline = 5,
    /// A blank face, on which letters follow.
    Card = 6,
    /// A card that lies face down. `trim` is the border's colour.
    CardBack = 7,
    /// A real card, which shows through whatever was drawn before it.
    RealCard = 8,
}

/// One thing to draw, in table space. Colours are linear.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// What it is.
    pub form: Form,
    /// The middle of its underside.
    pub at: Vec3,
    /// Half its width and length.
    pub half: Vec2,
    /// Zero for what lies flat.
    pub height: f32,
    /// Radians anticlockwise.
    pub angle: f32,
    /// Red, green, blue and opacity.
    pub colour: Vec4,
    /// What the [`Form`] says that it is.
    pub trim: Vec4,
}

impl Piece {
    pub(crate) fn new(form: Form, at: Vec3, half: Vec2, colour: Vec4) -> Self {
        Self {
            form,
            at,
            half,
            height: 0.0,
            angle: 0.0,
            colour,
            trim: Vec4::ZERO,
        }
    }

    /// Opposite corners of a box that holds it, with room for a card's shadow.
    pub fn corners(&self) -> (Vec3, Vec3) {
        let (sin, cos) = self.angle.sin_cos();
        let margin = if matches!(self.form, Form::Card | Form::CardBack) {
            0.3
        } else {
            0.0
        };
        let half = self.half * cos.abs() + self.half.yx() * sin.abs() + margin;
        (
            self.at - half.extend(0.0),
            self.at + half.extend(self.height),
        )
    }
}
