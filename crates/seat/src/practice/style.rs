//! How the opponents play, and what they are called.

use pokar_coach::{Advisor, Profile, ProfileError};
use pokar_table::Name;

use super::MIXED;

/// One more than a table has room for, since the player may have one of them.
const NAMES: [&str; 9] = [
    "Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gia", "Hugo", "Ivy",
];

/// A profile, under the name by which it was asked for.
#[derive(Clone, Debug)]
pub struct Style {
    name: String,
    profile: Profile,
}

impl Style {
    /// The styles that [`MIXED`], a built-in name or a profile's path stands for.
    pub fn open(name: &str) -> Result<Vec<Self>, ProfileError> {
        let names = match name {
            MIXED => &Profile::BUILT_IN[..],
            _ => &[name],
        };
        let open = |&name: &&str| {
            Ok(Self {
                name: name.to_owned(),
                profile: Profile::open(name)?,
            })
        };
        names.iter().map(open).collect()
    }
}

/// A seat that the coach's modules play.
pub(super) struct Opponent {
    pub(super) name: Name,
    pub(super) style: String,
    pub(super) advisor: Advisor,
}

/// Names `count` opponents, and hands `styles` round as evenly as they go, in a random order.
pub(super) fn line_up(
    player: &Name,
    count: usize,
    styles: &[Style],
    random: &mut fastrand::Rng,
) -> anyhow::Result<Vec<Opponent>> {
    let mut styles: Vec<&Style> = styles.iter().collect();
    random.shuffle(&mut styles);
    let names = NAMES.iter().filter(|name| !player.matches(name));
    let seat = |(name, style): (&&str, &&Style)| {
        Ok(Opponent {
            name: name.parse()?,
            style: style.name.clone(),
            advisor: Advisor::new(&style.profile),
        })
    };
    let seats = names.zip(styles.iter().cycle());
    seats.take(count).map(seat).collect()
}
