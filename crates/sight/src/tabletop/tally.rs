//! Makes cards of the corner marks that several readings of one area found.

use pokar_cards::Card;
use pokar_vision::glam::Vec2;

use super::survey::Mark;
use super::{CARD, Lying};

/// From a card's middle to its top left mark, on a life-sized card, in metres.
const MARK: Vec2 = Vec2::new(-0.025, -0.032);
/// Marks of different readings that are this close, in metres, are one.
const SAME: f32 = 0.007;

/// After so many readings, what none of them has made a card of is taken to be none.
pub(super) const GLANCES: usize = 4;

/// One corner of a card, and what each reading that found it made of it.
#[derive(Debug)]
struct Corner {
    at: Vec2,
    down: Vec2,
    votes: Vec<Option<Card>>,
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    corners: Vec<Corner>,
    pub readings: usize,
}

impl Tally {
    pub(super) fn add(&mut self, marks: Vec<Mark>) {
        self.readings += 1;
        for Mark { card, at, down } in marks {
            match self
                .corners
                .iter_mut()
                .find(|corner| corner.at.distance(at) < SAME)
            {
                Some(corner) => corner.votes.push(card),
                None => self.corners.push(Corner {
                    at,
                    down,
                    votes: vec![card],
                }),
            }
        }
    }

    /// How many times life size the cards are in mat space, if opposite corners of any were read.
    pub(super) fn scale(&self) -> Option<f32> {
        let diagonal = |card: Card| {
            let own: Vec<&Corner> = self.corners_of(card).collect();
            let pairs = own.iter().flat_map(|a| own.iter().map(move |b| (a, b)));
            let opposite = pairs.filter(|(a, b)| a.down.dot(b.down) < -0.8);
            opposite.map(|(a, b)| a.at.distance(b.at)).reduce(f32::max)
        };
        let mut diagonals: Vec<f32> = Card::all().filter_map(diagonal).collect();
        Some((pokar_plumbing::median(&mut diagonals)? / (2.0 * MARK.length())).clamp(0.2, 6.0))
    }

    /// The cards, and whether another reading could add nothing. A card counts once it has been read
    /// twice, and far more often than anything else in its place.
    pub(super) fn cards(&self, scale: f32) -> (Vec<Lying>, bool) {
        let mut claims: Vec<(Lying, usize)> = Card::all()
            .filter_map(|card| self.claim(card, scale))
            .collect();
        claims.sort_by_key(|claim| std::cmp::Reverse(claim.1));
        let mut cards: Vec<Lying> = Vec::new();
        for &(claim, votes) in &claims {
            let is_rival = |other: &Lying| {
                let shares_corner = self.corners.iter().any(|corner| {
                    corner.votes.contains(&other.card) && corner.votes.contains(&claim.card)
                });
                other.card != claim.card
                    && (shares_corner || other.at.distance(claim.at) < 0.009 * scale)
            };
            let against: usize = claims.iter().filter(|c| is_rival(&c.0)).map(|c| c.1).sum();
            if votes > 3 * against && votes >= 2 && self.readings >= 2 {
                cards.push(claim);
            }
        }
        let mut is_complete = self.readings >= 2;
        for corner in &self.corners {
            if cards
                .iter()
                .any(|card| card.card.is_some() && card.holds(corner.at))
            {
                continue;
            }
            // The mat's own pattern can pass for one corner, but not for a card's two.
            let card = lying(None, middle_from(corner, scale), corner.down, scale);
            let is_opposite = |other: &Corner| {
                other.down.dot(corner.down) < -0.8
                    && middle_from(other, scale).distance(card.at) < 2.5 * SAME * scale
            };
            let is_card =
                corner.votes.iter().any(Option::is_some) || self.corners.iter().any(is_opposite);
            is_complete &= !is_card && self.readings >= GLANCES;
            if is_card && corner.votes.len() >= 2 && !cards.iter().any(|other| other.holds(card.at))
            {
                cards.push(card);
            }
        }
        (cards, is_complete)
    }

    /// Whether any reading found a card where it is thought to lie.
    pub(super) fn has_seen(&self, lying: &Lying) -> bool {
        let is_its = |corner: &Corner| {
            corner.votes.contains(&lying.card) && lying.at.distance(corner.at) < lying.size.x
        };
        self.corners.iter().any(is_its)
    }

    fn corners_of(&self, card: Card) -> impl Iterator<Item = &Corner> {
        self.corners
            .iter()
            .filter(move |corner| corner.votes.contains(&Some(card)))
    }

    /// Where a card would lie, and how many times it was read there.
    fn claim(&self, card: Card, scale: f32) -> Option<(Lying, usize)> {
        let votes = |corner: &Corner| {
            corner
                .votes
                .iter()
                .filter(|&&vote| vote == Some(card))
                .count()
        };
        let best = self.corners_of(card).max_by_key(|corner| votes(corner))?;
        let reach = 2.5 * MARK.length() * scale;
        let own: Vec<&Corner> = self
            .corners_of(card)
            .filter(|c| c.at.distance(best.at) < reach)
            .collect();
        let side = |sign: f32| {
            let side = own
                .iter()
                .filter(|corner| sign * corner.down.dot(best.down) > 0.0);
            let (sum, count) = side.fold((Vec2::ZERO, 0.0), |(sum, n), c| (sum + c.at, n + 1.0));
            (count > 0.0).then(|| sum / count)
        };
        let down = own
            .iter()
            .map(|corner| corner.down * corner.down.dot(best.down))
            .sum::<Vec2>();
        let at = match side(1.0).zip(side(-1.0)) {
            Some((top, bottom)) => top.midpoint(bottom),
            None => middle_from(best, scale),
        };
        let place = lying(Some(card), at, down.normalize_or(best.down), scale);
        Some((place, own.iter().map(|corner| votes(corner)).sum()))
    }
}

/// The middle of the card that has this for its top left corner.
fn middle_from(corner: &Corner, scale: f32) -> Vec2 {
    corner.at - (corner.down * MARK.y - corner.down.perp() * MARK.x) * scale
}

fn lying(card: Option<Card>, at: Vec2, down: Vec2, scale: f32) -> Lying {
    let size = CARD * scale;
    Lying {
        card,
        at,
        down,
        size,
    }
}
