//! What to tell a player who is scanning cards, or choosing a picture for the anchor.

use pokar_cards::Card;
use pokar_reader::Verdict;

/// The cards that a scan has agreed on so far.
pub fn proposal(verdict: &Verdict) -> &[Card] {
    match verdict {
        Verdict::Looking(cards)
        | Verdict::NotSure(cards)
        | Verdict::Elsewhere(cards, _)
        | Verdict::Agreed(cards) => cards,
        Verdict::TooMany => &[],
    }
}

/// What to do next, in a scan for `wanted` cards.
pub fn advice(verdict: &Verdict, wanted: usize) -> String {
    match verdict {
        Verdict::Looking(cards) => match wanted.saturating_sub(cards.len()) {
            0 => "Hold still".to_owned(),
            1 => "Show a corner of 1 card".to_owned(),
            missing => format!("Show a corner of {missing} cards"),
        },
        Verdict::NotSure(_) => "Not sure: come closer, or turn from the glare".to_owned(),
        Verdict::Elsewhere(..) => "A card in view was entered for someone else".to_owned(),
        Verdict::TooMany => "Too many cards in view: come closer".to_owned(),
        Verdict::Agreed(_) => "Are these right?".to_owned(),
    }
}

/// What to do next with an outline that `is_found` or is not, and that the player may have moved.
pub fn framing_advice(is_found: bool, is_moved: bool) -> &'static str {
    match (is_found, is_moved) {
        (_, true) => "Drag the corners onto those of a flat rectangle",
        (true, _) => "If the outline is wrong, drag its corners",
        (false, _) => "Point at a magazine, a place mat, a game box or a patterned cloth",
    }
}
