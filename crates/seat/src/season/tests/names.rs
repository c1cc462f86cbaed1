//! Which names are one player.

use super::*;

#[test]
fn case_tells_no_players_apart_but_an_accent_does_until_they_are_merged() {
    let mut club = Club::new();
    for zoe in ["ZOE\u{308}", "Zoë", "Zoe"] {
        club.play(["Ann", zoe], &[]);
    }
    let apart = "Zoë 2:+2, Zoe 1:+1, Ann 3:-3";
    assert_eq!(club.standings(), apart);
    assert_eq!(club.merge("zoe", "zoë").unwrap(), "Zoe now counts as Zoë");
    assert_eq!(club.standings(), "Zoë 3:+3, Ann 3:-3");

    let refusal = |result: anyhow::Result<String>| result.unwrap_err().to_string();
    assert!(refusal(club.merge("Zoë", "Zoe")).contains("one player already"));
    assert!(refusal(club.merge("Ann", "Zoe")).contains("both played on"));
    assert!(refusal(club.merge("Zed", "Ann")).contains("nobody called Zed"));
    assert!(refusal(club.apply(Change::Unmerge(name("Zoë")))).contains("such as Zoe"));
    club.apply(Change::Unmerge(name("ZOE"))).unwrap();
    assert_eq!(club.standings(), apart);
    club.merge("Zoë", "Zoe").unwrap();
    assert_eq!(club.standings(), "Zoe 3:+3, Ann 3:-3");
}

#[test]
fn merged_names_that_later_share_a_night_are_two_players_in_it() {
    let mut club = Club::new();
    club.play(["Ann", "Bob"], &[]);
    club.play(["Ann", "Robert"], &[]);
    club.merge("Bob", "Robert").unwrap();
    club.play(["Bob", "Robert"], &[]);
    assert_eq!(club.standings(), "Robert 3:+3, Bob 1:-1, Ann 2:-2");
}

#[test]
fn a_rename_brings_the_earlier_nights_along_until_it_is_undone() {
    let mut club = Club::new();
    club.play(["Ann", "Bob"], &[]);
    club.play(["Ann", "bob"], &["rename Bob Robrt", "rename Robrt Robert"]);
    // A form that remembers the old name makes the host rename him again.
    club.play(["Ann", "Bob"], &["rename Bob Robert"]);
    assert_eq!(club.standings(), "Robert 3:+3, Ann 3:-3");
    assert_eq!(club.archive().players()[1].other_names(), "bob (renamed)");
    club.play(["Ann", "Robert"], &["rename Robert Rob"]);
    assert_eq!(club.standings(), "Rob 4:+4, Ann 4:-4");

    club.apply(Change::Unmerge(name("Bob"))).unwrap();
    assert_eq!(club.standings(), "Rob 3:+3, Bob 1:+1, Ann 4:-4");
}

#[test]
fn a_player_who_changes_their_name_back_is_one_player_throughout() {
    let mut club = Club::new();
    club.play(["Ann", "Bob"], &[]);
    club.play(["Ann", "Bob"], &["rename Bob Robert"]);
    club.play(["Ann", "Robert"], &["rename Robert Bob"]);
    club.play(["Ann", "Bob"], &[]);
    assert_eq!(club.standings(), "Bob 4:+4, Ann 4:-4");
    assert_eq!(
        club.archive().players()[1].other_names(),
        "Robert (renamed)"
    );
}

#[test]
fn a_placeholder_brings_no_night_along() {
    let mut club = Club::new();
    club.play(["Ann", "Player 2"], &[]);
    club.play(["Ann", "Player 2"], &["rename \"Player 2\" Bo"]);
    assert_eq!(club.standings(), "Bo 1:+1, Player 2 1:+1, Ann 2:-2");
}

#[test]
fn a_seat_that_is_handed_to_someone_else_brings_no_night_along() {
    let mut club = Club::new();
    club.play(["Cy", "Di"], &[]);
    club.play(["Ann", "Cy"], &["rename Cy Di"]);
    assert_eq!(club.standings(), "Di 2:+2, Ann 1:-1, Cy 1:-1");

    // Nothing tells a newcomer from a new name, until the old one plays again.
    let mut club = Club::new();
    club.play(["Ann", "Cy"], &[]);
    club.play(["Ann", "Cy"], &["rename Cy Di"]);
    let remarks = club.archive().season(Span::default()).remarks();
    assert_eq!(remarks, ["Counted after a rename: Cy as Di."]);
    club.play(["Ann", "Cy"], &[]);
    assert_eq!(club.standings(), "Cy 2:+2, Di 1:+1, Ann 3:-3");
}

#[test]
fn two_players_who_swap_names_stay_two() {
    let mut club = Club::new();
    club.play(["Ann", "Bo"], &[]);
    club.play(
        ["Ann", "Bo"],
        &["rename Ann X", "rename Bo Ann", "rename X Bo"],
    );
    assert_eq!(club.standings(), "Ann 2:+0, Bo 2:+0");
}

#[test]
fn a_rename_outlives_the_night_in_which_it_was_made() {
    let mut club = Club::new();
    club.play(["Ann", "Bob"], &[]);
    let night = club.play(["Ann", "Bob"], &["rename Bob Robert"]);
    club.play(["Ann", "Robert"], &[]);
    for change in [Change::Hide(night, true), Change::Delete(night)] {
        club.apply(change).unwrap();
        assert_eq!(club.standings(), "Robert 2:+2, Ann 2:-2");
    }
}

#[test]
fn a_name_that_was_used_only_once_goes_with_its_night() {
    let mut club = Club::new();
    club.play(["Ann", "Bob"], &[]);
    let night = club.play(["Ann", "Bob"], &["rename Bob Test"]);
    club.apply(Change::Hide(night, true)).unwrap();
    assert_eq!(club.standings(), "Bob 1:+1, Ann 1:-1");
    club.apply(Change::Hide(night, false)).unwrap();
    assert_eq!(club.standings(), "Test 2:+2, Ann 2:-2");
    club.apply(Change::Delete(night)).unwrap();
    assert_eq!(club.standings(), "Bob 1:+1, Ann 1:-1");
}
