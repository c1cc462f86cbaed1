//! Where a range that can be read may not be the one that its writer meant.

use std::fmt;

use crate::Rank;

/// A doubt about a range's text. It displays as how the text was read, and how to say otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RangeWarning {
    /// A `+` after two ranks in a row, suited, offsuit or both, which no kicker can improve on.
    Connector([Rank; 2], Option<bool>),
    /// A leading percentage is the size of the list after it, and adds no hand.
    ShareIsLabel(f64),
    /// A leading percentage looks like such a size, but is not, and adds the best hands.
    ShareIsAdded(f64),
}

impl fmt::Display for RangeWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Connector([high, low], suited) => {
                let kind = suited.map_or("", |suited| if suited { "s" } else { "o" });
                let hand = format!("{high}{low}{kind}");
                write!(
                    f,
                    "{hand}+ is read as {hand} alone. Some tools read it as {hand} up to AK{kind}: \
                     for that, write {hand}-AK{kind}"
                )
            }
            Self::ShareIsLabel(share) => write!(
                f,
                "the leading {share}% is the list's own size, so it adds no hand"
            ),
            Self::ShareIsAdded(share) => write!(
                f,
                "the leading {share}% adds the best hands to the list: if it is a label, take it out"
            ),
        }
    }
}
