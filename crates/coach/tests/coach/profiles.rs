use pokar_coach::{MODULES, Profile};

fn read(text: &str) -> Result<String, String> {
    Profile::parse(text, MODULES)
        .map(|profile| profile.to_string())
        .map_err(|error| error.to_string())
}

#[test]
fn every_way_to_write_a_setting_reads_the_same() {
    let expected = read("[threshold]\nflop.pot = 2.0").unwrap();
    assert!(expected.contains("\nflop.pot = 2.0\n"));
    for text in [
        "[threshold.flop]\npot = 2",
        "format = 1\r\n[threshold] # mine\r\nflop = { pot = 2 }\r\n",
        "\u{feff}threshold.flop.pot = 2e0",
        "[threshold]\r\"flop.pot\" = 2\r",
        &expected,
    ] {
        assert_eq!(read(text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn a_bad_profile_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "no module has a weight"),
        ("[threshold]\nweight = 0", "no module has a weight"),
        (
            "[treshold]",
            "\"treshold\" is not a module's table: choose from [pot_odds]",
        ),
        (
            "[pot_odds]\nmargn = 1",
            "[pot_odds] has no setting \"margn\": it has weight, margin",
        ),
        (
            "[pot_odds]\nweight = -1",
            "pot_odds.weight must be a number from 0 to 1000",
        ),
        (
            "[pot_odds]\nweight = nan",
            "pot_odds.weight must be a number",
        ),
        ("[pot_odds]\nweight = \"2\"", "without quotes"),
        ("[pot_odds]\n\nweight = 1,5", "line 3 is not valid TOML"),
        (
            "[threshold]\nturn.call = 1.3",
            "threshold.turn.least_raise is 1.2, which is below threshold.turn.call",
        ),
        ("format = 2\n[threshold]", "needs a newer PokAR"),
        (&"#".repeat(70_000), "at most 64 KiB"),
        (&format!("a = {}", "[".repeat(5000)), "not valid TOML"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        Profile::open("nobody")
            .unwrap_err()
            .to_string()
            .contains("neither a file nor one of caller")
    );
}
