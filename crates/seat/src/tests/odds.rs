use pokar_cards::Progress;
use pokar_table::Settings;

use super::Device;
use crate::odds::{AllIn, NoOdds, Prospects};
use crate::words::percent;

fn heads_up(lines: &str) -> Device {
    let mut device = Device::hotseat(&["Ann", "Bo"], Settings::default());
    device.play(lines);
    device
}

fn shares(device: &Device) -> Result<Vec<String>, NoOdds> {
    let shares = AllIn::of(&device.view())
        .unwrap()?
        .shares(&Progress::default());
    Ok(shares
        .unwrap()
        .iter()
        .map(|share| percent(share.equity, 0))
        .collect())
}

#[test]
fn a_players_odds_need_permission_their_cards_and_the_board_that_was_bet_on() {
    let mut device = heads_up("deal");
    let mut after = |lines: &str| {
        device.play(lines);
        let view = device.view();
        Prospects::of(&view, &view.seats[0])
            .map(|known| (known.hand.boards[0].len(), known.pot_odds()))
    };
    assert_eq!(after("raise 4"), Err(NoOdds::Permission));
    assert_eq!(after("odds on"), Err(NoOdds::Cards));
    assert_eq!(after("hole Ann AhKd"), Ok((0, None)));
    assert_eq!(after("call"), Err(NoOdds::Board));
    assert_eq!(after("board 2c7dTh; bet 4"), Ok((3, Some(0.25))));
    assert_eq!(after("call; check; check"), Err(NoOdds::Board));
    assert_eq!(after("fold"), Err(NoOdds::Hand));
}

#[test]
fn all_in_odds_wait_for_the_board_and_leave_out_the_cards_of_another_run() {
    let mut device = heads_up("deal; call; check; check; check; allin; call; run 2; show Ann KcKd");
    assert_eq!(AllIn::of(&device.view()), None);
    device.play("show Bo As7s");
    assert_eq!(shares(&device), Err(NoOdds::Board));
    // Three aces and nine spades win, of 44 cards.
    device.play("board 9s4s2hJd");
    assert_eq!(shares(&device).unwrap(), ["73%", "27%"]);
    // One of the aces has gone to the first run: 11 of 43.
    device.play("board 1 9s4s2hJdAc; board 2 9s4s2hJd");
    assert_eq!(shares(&device).unwrap(), ["74%", "26%"]);
}
