//! The night as PHH and as CSV.

use pokar_rules::phh;

use crate::cards::spaced;
use crate::{HandKind, Night};

impl Night {
    /// The finished hands, as a `.phhs` file.
    pub fn phh(&self) -> String {
        let settings = self.settings();
        let places = settings.chip_unit().places();
        let currency = settings
            .currency
            .filter(|_| settings.in_money)
            .map(String::from);
        let write = |live: &crate::game::Live| {
            let details = phh::Details {
                number: live.deal.hand,
                players: live
                    .players()
                    .map(|p| self.roster.call(p).to_owned())
                    .collect(),
                seats: live
                    .chairs
                    .iter()
                    .map(|&chair| usize::from(chair) + 1)
                    .collect(),
                level: live.deal.level,
            };
            phh::write_money(&live.hand, &details, places, currency.as_deref())
        };
        self.hands().map(write).collect()
    }

    /// One row for each player of each finished hand. A night that had other games than no-limit
    /// hold'em gets a last column for the game.
    pub fn hands_csv(&self) -> String {
        let has_games = self
            .hands()
            .any(|live| live.deal.ruling.kind != HandKind::default());
        let rows = self.hands().flat_map(|live| {
            let boards: Vec<String> = live
                .hand
                .boards()
                .iter()
                .map(|cards| spaced(cards))
                .collect();
            let ends = live.result.iter().flatten();
            ends.enumerate().map(move |(position, &end)| {
                let start = live.hand.setup().entrants[position].stack;
                let game = has_games.then(|| live.deal.ruling.kind.tell(&**self.settings()));
                let cells = [
                    live.deal.hand.to_string(),
                    as_text(self.roster.call(live.player(position))),
                    (live.chairs[position] + 1).to_string(),
                    self.figure(start as i64),
                    self.figure(end as i64),
                    self.figure(end as i64 - start as i64),
                    spaced(live.hand.players()[position].tabled()),
                    boards.join(" / "),
                ];
                cells.into_iter().chain(game).collect()
            })
        });
        let mut heading = vec![
            "hand", "player", "seat", "start", "end", "change", "cards", "board",
        ];
        heading.extend(has_games.then_some("game"));
        table(&heading, rows)
    }

    /// Chips as a spreadsheet reads a number, in money at a table that plays in it.
    fn figure(&self, chips: i64) -> String {
        self.settings().chip_unit().figure(chips)
    }

    /// One row for each player's result.
    pub fn results_csv(&self) -> String {
        let settlement = self.settlement();
        let rows = settlement.standings.iter().map(|standing| {
            vec![
                as_text(standing.name.as_str()),
                self.figure(standing.bought),
                self.figure(standing.stack as i64),
                standing
                    .place
                    .map_or(String::new(), |place| place.to_string()),
                standing
                    .prize
                    .map_or(String::new(), |prize| settlement.amount(prize)),
                settlement.amount(standing.result),
            ]
        });
        table(
            &["player", "bought", "stack", "place", "prize", "result"],
            rows,
        )
    }
}

/// A name that a spreadsheet will take for neither a formula, a number, a date nor a truth value.
fn as_text(name: &str) -> String {
    const MONTHS: &str = "january february march april may june july august september october \
                          november december";
    let lower = name.to_lowercase();
    let word = lower
        .split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or("");
    let is_month = word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let is_date = is_month && name.contains(char::is_numeric);
    // Where the list separator is a semicolon, what follows one starts a cell of its own.
    let name = name.replace(';', ";'");
    if word.is_empty() || is_date || lower == "true" || lower == "false" {
        format!("'{name}")
    } else {
        name
    }
}

/// The byte-order mark tells Excel that the text is UTF-8.
fn table(heading: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    let heading = heading.iter().map(|&name| name.to_owned()).collect();
    for row in std::iter::once(heading).chain(rows) {
        // Memory takes every write, and the rows are of one length.
        let _ = writer.write_record(row);
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
