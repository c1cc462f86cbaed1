//! The season of this table's players, from the host's saved nights.

use hyper::StatusCode;
use pokar_link::now_ms;
use pokar_seat::season::{self, Day, Overview, Period, Span};
use pokar_table::{Folder, Name};
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use crate::reply::Fault;

/// The first day and the last. An empty one leaves that end open.
#[derive(Serialize, Deserialize)]
pub(crate) struct Dates([String; 2]);

/// `Season` in `page/types.d.ts`.
#[derive(Serialize)]
pub(crate) struct Season {
    #[serde(flatten)]
    overview: Overview,
    /// The usual spans, by the host's calendar.
    periods: [(&'static str, Dates); Period::ALL.len()],
}

/// The host's data folder, which is read for one page at a time.
pub(crate) struct Shelf(Mutex<Folder>);

impl Shelf {
    pub(crate) fn new(folder: Folder) -> Self {
        Self(Mutex::new(folder))
    }

    pub(crate) async fn season(&self, dates: Dates, players: Vec<Name>) -> Result<Season, Fault> {
        let day = |text: &str| (!text.is_empty()).then(|| text.parse::<Day>()).transpose();
        let span = day(&dates.0[0])
            .and_then(|first| Span::new(first, day(&dates.0[1])?))
            .map_err(|why| Fault::new(StatusCode::BAD_REQUEST, why))?;
        let turn = self.0.lock().await;
        let folder = turn.clone();
        let overview = spawn_blocking(move || season::overview(&folder, span, &players)).await;
        let period = |period: Period| {
            let ends = period.span(Day::at(now_ms())).ends();
            let dates = Dates(ends.map(|day| day.map(Day::iso).unwrap_or_default()));
            (period.label(), dates)
        };
        Ok(Season {
            overview: overview.map_err(Fault::internal)?,
            periods: Period::ALL.map(period),
        })
    }
}
