//! What is added up, and what stays apart.

use pokar_table::{Cents, Tournament};

use super::*;

fn priced(cents: i64, currency: Option<&str>) -> Settings {
    let mut settings = Settings::default();
    settings.buy_in = Some(Cents(cents));
    settings.currency = currency.map(|code| code.parse().unwrap());
    settings
}

#[test]
fn kinds_and_tenders_are_never_added_together() {
    let (mut club, euros) = (Club::new(), priced(2000, Some("EUR")));
    let mut tournament = euros.clone();
    tournament.tournament = Some(Tournament::rising_from(tournament.blinds, 15));
    for _ in 0..4 {
        club.play(["Ann", "Bo"], &[]);
    }
    club.play_at(&priced(1000, None), ["Ann", "Bo"], &[]);
    club.play_at(&euros, ["Ann", "Bo"], &[]);
    club.play_at(&euros, ["Cy", "Bo"], &[]);
    club.save(
        &tournament,
        &["Ann", "Bo"],
        &["deal", "allin", "call", "win Ann"],
    );

    let season = club.archive().season(Span::default());
    let titles: Vec<String> = season.leagues.iter().map(League::title).collect();
    assert_eq!(
        titles,
        [
            "Cash games in EUR",
            "Tournaments in EUR",
            "Cash games",
            "Cash games in chips"
        ]
    );
    assert_eq!(
        written(&season),
        "Bo 2:+40, Ann 1:-20, Cy 1:-20 | Ann 1:+2000, Bo 1:-2000 | Bo 1:+10, Ann 1:-10 | Bo 4:+4, Ann 4:-4"
    );
    assert_eq!(
        season.remarks(),
        ["Nights in EUR, in money and in chips are never added together."]
    );
    let ann = &season.totals(season.tenders()[0])[0];
    assert_eq!((ann.cash.net, ann.tournaments.net), (-20, 2000));
    assert_eq!((ann.both().nights, ann.both().net), (2, 1980));
    let cash = season.only(Some(Kind::Cash), Some(Tender::Chips));
    assert_eq!(written(&cash), "Bo 4:+4, Ann 4:-4");
}

#[test]
fn a_span_takes_the_nights_that_were_opened_on_its_days() {
    let mut club = Club::new();
    for winner in ["Bo", "Cy", "Di", "Ed"] {
        club.play(["Ann", winner], &[]);
    }
    let [second, third] = [1, 2].map(|days| Some(Day::at(START + days * DAY)));
    let season = club.archive().season(Span::new(second, third).unwrap());
    assert_eq!(written(&season), "Cy 1:+1, Di 1:+1, Ann 2:-2");

    let names = ["Ann", "Cy", "Di"].map(|name| name.parse().unwrap());
    let overview = overview(&club.folder(), season.span, &names);
    let row = &overview.sections[0].rows[2];
    assert_eq!((&*row.title, &*row.value), ("Ann", "−2"));
    let profits: Vec<_> = overview.charts[0]
        .lines
        .iter()
        .map(|it| &it.profit[..])
        .collect();
    assert_eq!(
        profits,
        [
            [Some(0), Some(1), Some(1)],
            [None, Some(0), Some(1)],
            [Some(0), Some(-1), Some(-2)]
        ]
    );
    let regulars = overview.charts[0].regulars(2);
    assert_eq!([&regulars[0].label, &regulars[1].label], ["Cy", "Ann"]);
}

#[test]
fn an_overview_tells_of_nobody_but_the_players_that_it_is_for() {
    let mut club = Club::new();
    club.play(["Ann", "Bo"], &[]);
    club.play(["Cyrus", "Dinah"], &[]);
    club.play(["Cyrus", "Ann"], &["rename Cyrus Cyril"]);
    let names = ["ANN", "Newcomer"].map(|name| name.parse().unwrap());
    let overview = overview(&club.folder(), Span::default(), &names);
    assert_eq!(
        overview.sections[0].heading,
        "Cash games in chips, 2 nights"
    );
    assert_eq!(overview.sections[0].rows[0].title, "Ann");
    let all = serde_json::to_string(&overview).unwrap();
    assert!(
        !["Bo", "Cyr", "Dinah"].iter().any(|it| all.contains(it)),
        "{all}"
    );
}

#[test]
fn what_is_left_out_or_unfinished_is_said() {
    let (mut club, mut tournament) = (Club::new(), Settings::default());
    tournament.tournament = Some(Tournament::rising_from(tournament.blinds, 15));
    club.save(&Settings::default(), &["Never", "Played"], &[]);
    let hidden = club.play(["Ann", "Bo"], &[]);
    let ruined = club.play(["Ann", "Bo"], &[]);
    club.play_at(&tournament, ["Cy", "Di"], &[]);
    club.apply(Change::Hide(hidden, true)).unwrap();
    std::fs::write(club.folder().journal_path(ruined), "ruined\n").unwrap();
    assert_eq!(club.standings(), "Di 1:+1, Cy 1:-1");
    assert_eq!(
        club.archive().season(Span::default()).remarks(),
        [
            "Counted by the chip model: 1 unfinished tournament.",
            "Left out: 1 hidden night.",
            "Left out: 1 night that cannot be read.",
        ]
    );
    club.apply(Change::Hide(hidden, false)).unwrap();
    assert!(club.standings().starts_with("Bo 1:+1, Ann 1:-1 | "));
}
