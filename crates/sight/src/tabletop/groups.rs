//! Which of the cards on the table are the board, and which are somebody's hand.

use pokar_vision::glam::Vec2;

use super::Lying;

/// The most, in cards' widths, by which neighbours in a row are apart, and out of line. Two widths
/// would leave room for a card between them.
const PITCH: f32 = 1.85;
const OUT_OF_LINE: f32 = 0.5;
/// A board's middle is within this many cards' widths of the anchor.
const MIDDLE: f32 = 4.0;

/// The row of three to five cards by the anchor, in order along `rightward` or else towards the
/// viewer. It is empty if there is none.
pub(crate) fn board(cards: &[Lying], rightward: Vec2) -> Vec<Lying> {
    let ends = cards.iter().flat_map(|a| cards.iter().map(move |b| (a, b)));
    let rows = ends.filter_map(|(first, last)| row(cards, first, last));
    let is_rightward = |row: &Vec<Lying>| {
        let along = (row[row.len() - 1].at - row[0].at).normalize_or_zero();
        along.dot(rightward + 0.2 * rightward.perp()) > 0.0
    };
    let from_anchor = |row: &[Lying]| row[0].at.midpoint(row[row.len() - 1].at).length();
    let rows = rows
        .filter(is_rightward)
        .filter(|row| from_anchor(row) < MIDDLE * row[0].size.x);
    let best = rows.min_by(|a, b| {
        b.len()
            .cmp(&a.len())
            .then(from_anchor(a).total_cmp(&from_anchor(b)))
    });
    best.filter(|row| row.len() <= 5).unwrap_or_default()
}

/// The cards from `first` to `last`, if they are three at least and leave no gap.
fn row(cards: &[Lying], first: &Lying, last: &Lying) -> Option<Vec<Lying>> {
    let (along, width) = ((last.at - first.at).try_normalize()?, first.size.x);
    let offset = |card: &Lying| (card.at - first.at).dot(along);
    let is_in = |card: &&Lying| {
        (0.0..=offset(last)).contains(&offset(card))
            && (card.at - first.at).perp_dot(along).abs() < OUT_OF_LINE * width
    };
    let mut row: Vec<Lying> = cards.iter().filter(is_in).copied().collect();
    row.sort_by(|a, b| offset(a).total_cmp(&offset(b)));
    let is_close = |pair: &[Lying]| pair[0].at.distance(pair[1].at) < PITCH * width;
    (row.len() >= 3 && row.windows(2).all(is_close)).then_some(row)
}

/// The cards in groups, each of which lies apart from all others.
pub fn clusters(cards: &[Lying]) -> Vec<Vec<Lying>> {
    let mut clusters: Vec<Vec<Lying>> = Vec::new();
    for card in cards {
        let is_close = |other: &Lying| card.at.distance(other.at) < PITCH * card.size.x;
        let touched = clusters.extract_if(.., |cluster| cluster.iter().any(is_close));
        let joined = touched.flatten().chain([*card]).collect();
        clusters.push(joined);
    }
    clusters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laid(places: &[(f32, f32)]) -> Vec<Lying> {
        let cards = pokar_cards::Card::all().zip(places);
        cards
            .map(|(card, &at)| Lying::new(Some(card), at.into()))
            .collect()
    }

    #[test]
    fn the_board_is_the_row_by_the_anchor_and_hands_lie_in_twos_apart_from_it() {
        let cards = laid(&[
            (0.07, 0.0),
            (-0.07, 0.01),
            (0.0, 0.0),
            (0.0, 0.2),
            (0.05, 0.21),
        ]);
        assert_eq!(board(&cards, Vec2::X), [cards[1], cards[2], cards[0]]);
        assert_eq!(board(&cards, Vec2::NEG_X), [cards[0], cards[2], cards[1]]);
        assert_eq!(clusters(&cards), [&cards[..3], &cards[3..]]);
    }

    #[test]
    fn a_row_with_a_gap_of_six_cards_or_far_away_is_no_board() {
        let row = |slots: &[i8], z| -> Vec<_> {
            slots
                .iter()
                .map(|&slot| (0.07 * f32::from(slot), z))
                .collect()
        };
        for places in [
            row(&[-2, -1, 1, 2], 0.0),
            row(&[-3, -2, -1, 0, 1, 2], 0.0),
            row(&[-1, 0, 1], 0.3),
        ] {
            assert_eq!(board(&laid(&places), Vec2::X), []);
        }
    }
}
