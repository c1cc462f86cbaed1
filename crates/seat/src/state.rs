//! The table as JSON. docs/reference/commands.md lists the fields, which scripts rely on.

use pokar_table::{Bomb, Link, Role, Seat, Status, View};
use serde_json::{Value, json};

use crate::words::cards;
use crate::{ViewExt, line};

/// The `state` object. `now` is in milliseconds since 1970, for the blind clock.
pub fn json(view: &View, now: u64) -> Value {
    let name = |player| view.seat(player).map(|seat| &seat.name);
    let names = |wanted: fn(&Seat) -> bool| -> Vec<_> {
        view.seats
            .iter()
            .filter(|seat| wanted(seat))
            .map(|seat| &seat.name)
            .collect()
    };
    let showdown = view.showdown.as_ref().map(|pot| {
        let names = |players: &[_]| players.iter().map(|&player| name(player)).collect::<Vec<_>>();
        json!({"pot": pot.title, "amount": pot.amount, "players": names(&pot.eligible), "claim": pot.claim.as_deref().map(names), "half": pot.which.half})
    });
    let kind = view.current_kind();
    let bomb =
        |bomb: Bomb| json!({"chips": bomb.chips, "boards": 1 + u8::from(bomb.has_two_boards)});
    let mut state = json!({
        "type": "state",
        "epoch": view.epoch,
        "seq": view.mark.seq(),
        "hand": view.hand,
        "to_act": view.turn.as_ref().map(|turn| name(turn.player)),
        "pot": view.pot(),
        "seats": view.seats.iter().map(seat).collect::<Vec<_>>(),
        "legal": view.legal.iter().filter_map(|command| line::write(command, view)).collect::<Vec<_>>(),
        "street": view.street.map(|street| street.to_string()),
        "button": names(|seat| seat.button).first(),
        "to_call": view.turn.as_ref().map(|turn| turn.call),
        "blinds": view.blinds,
        "level": view.clock_at(now).map(|clock| clock.level),
        "paused": view.clock_at(now).is_some_and(|clock| clock.paused),
        "pots": view.pots,
        "boards": view.boards.iter().map(|board| cards(board)).collect::<Vec<_>>(),
        "showdown": showdown,
        "last": view.last,
        "results": view.results,
        "dealing": view.dealing,
        "waiting": view.waiting,
        "live_odds": view.settings.live_odds,
        "hints": view.settings.hints,
        "camera_deals": view.settings.camera_deals,
        "hole": view.dealt_cards().map(|hole| cards(&hole)),
        "role": match view.role {
            Role::Hotseat => "hotseat",
            Role::Host => "host",
            Role::Guest => "guest",
            Role::Practice => "practice",
        },
        "link": match view.link {
            Link::Up => "up",
            Link::HostLost => "host_lost",
            Link::TakingOver => "taking_over",
            Link::Removed => "removed",
        },
        "you": names(|seat| seat.mine),
        "offline": names(|seat| !seat.online && seat.status != Status::Left),
        "set_aside": view.set_aside,
        "total_pot": view.total_pot(),
        "in_money": view.settings.in_money,
        "currency": view.settings.currency,
        "smallest_chip": view.settings.chip(),
        "last_hand": view.last_hand,
        "on_break": view.clock_at(now).is_some_and(|clock| clock.on_break),
        "ended": view.is_ended,
    });
    state["game"] = kind.game.variant.key().into();
    state["limit"] = kind.game.limit.key().into();
    state["bomb"] = kind.bomb.map(bomb).into();
    state["games"] = json!(view.settings.games.list);
    state
}

fn seat(seat: &Seat) -> Value {
    json!({
        "name": seat.name,
        "stack": seat.stack,
        "bet": seat.bet,
        "seat": seat.chair.map(|chair| chair + 1),
        "status": match seat.status {
            Status::Playing => "playing",
            Status::Folded => "folded",
            Status::AllIn => "all_in",
            Status::Waiting => "waiting",
            Status::SittingOut => "sitting_out",
            Status::Busted => "busted",
            Status::Left => "left",
        },
        "queued": seat.queued,
        "shown": (!seat.tabled.is_empty()).then(|| cards(&seat.tabled)),
        "place": seat.place,
    })
}
