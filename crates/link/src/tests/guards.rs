//! A device that misbehaves loses its own connection, and nobody else notices.

use std::time::Duration;

use fastrand::Rng;
use pokar_table::{Command, MAX_MESSAGE, Message};
use quinn::Endpoint;
use tokio::time::timeout;

use super::{Phone, names};
use crate::frame::{self, Line, decode_greeting, encode_greeting};
use crate::identity::Identity;
use crate::knock::{self, Knock, Party, Reply};
use crate::{Invite, LinkError, tls};

/// A request for the whole log.
const FETCH: [u8; 2] = [1, 0];

fn endpoint() -> Endpoint {
    let mut endpoint = Endpoint::client("127.0.0.1:0".parse().unwrap()).unwrap();
    endpoint.set_default_client_config(Identity::generate().unwrap().tls_configs().unwrap().1);
    endpoint
}

async fn join_by_hand(invite: &Invite) -> Line {
    let party = Party {
        players: Vec::new(),
        addresses: Vec::new(),
    };
    knock::join(&endpoint(), invite, &party).await.unwrap().2
}

async fn call_by_hand(invite: &Invite) -> Line {
    let connection = endpoint()
        .connect(invite.addresses[0], tls::SERVER_NAME)
        .unwrap();
    Line::open(connection.await.unwrap()).await.unwrap()
}

#[tokio::test]
async fn oversized_malformed_and_flooding_messages_close_that_connection_alone() {
    let (mut host, link, _) = Phone::host("Ann");
    let mut guest = Phone::join(&link, "Bo").unwrap();
    assert!(Message::decode(&FETCH).is_ok());
    let quiet = join_by_hand(&link).await;
    let oversized = (MAX_MESSAGE as u32 + 1).to_le_bytes().to_vec();
    let malformed = vec![3, 0, 0, 0, 200, 200, 200];
    let flood = [&[2, 0, 0, 0][..], &FETCH].concat().repeat(5000);
    for bytes in [oversized, malformed, flood] {
        let mut line = join_by_hand(&link).await;
        let _ = line.send.write_all(&bytes).await;
        let end = timeout(Duration::from_secs(30), line.connection.closed()).await;
        assert!(end.is_ok(), "{:?}", &bytes[..4]);
    }
    assert_eq!(quiet.connection.close_reason(), None);
    guest.send(Command::Deal).unwrap();
    host.until(|view| view.hand == 1);
}

#[tokio::test]
async fn a_guest_that_reads_nothing_delays_nobody() {
    let (mut host, link, _) = Phone::host("Ann");
    let mut guest = Phone::join(&link, "Bo").unwrap();
    let mut slow = join_by_hand(&link).await;
    let bo = host.until(|view| view.seats.len() == 2).seats[1].id;
    for _ in 0..300 {
        guest.send(Command::Rebuy(bo, 1)).unwrap();
        // Each asks for the whole log, which soon fills every buffer on the way.
        let _ = frame::write(&mut slow.send, &FETCH).await;
        tokio::task::yield_now().await;
    }
    host.until(|view| view.seats[1].stack == 400);
}

#[tokio::test]
async fn a_stranger_gets_nothing_without_an_invite() {
    let (mut host, link, _) = Phone::host("Ann");
    let mut line = call_by_hand(&link).await;
    line.say(&Knock::Member(host.until(|_| true).table))
        .await
        .unwrap();
    assert!(matches!(line.hear().await, Ok(Reply::Refused(_))));
    assert!(line.hear::<Reply>().await.is_err());
}

#[tokio::test]
async fn another_version_is_told_which_side_is_old() {
    let (_host, link, _) = Phone::host("Ann");
    let mut line = call_by_hand(&link).await;
    frame::write(&mut line.send, &[99, 0, 0, 0]).await.unwrap();
    assert!(matches!(line.hear().await, Ok(Reply::Refused(_))));
    let from_newer = decode_greeting::<Reply>(&[99, 0, 0, 0]).unwrap_err();
    assert!(matches!(
        from_newer,
        LinkError::Version {
            host_is_newer: true
        }
    ));
    assert!(from_newer.to_string().ends_with("update this device"));
}

#[test]
fn no_invite_or_greeting_panics_its_reader() {
    let link = format!("pokar://10.0.0.2:7652,[fd00::1]:9/{}", "a".repeat(64));
    let party = Party {
        players: names("Ann Zoë"),
        addresses: vec!["10.0.0.2:1".parse().unwrap()],
    };
    let samples = [
        link.into_bytes(),
        b"10.0.0.2:99-123456".to_vec(),
        encode_greeting(&Knock::Proof {
            proof: vec![1; 32],
            party,
        }),
    ];
    let pieces = [
        "", "–", "/", ",", ":", "[", "]", "%", "0", "9", "İ", " ", "pokar://",
    ]
    .map(str::as_bytes);
    let (mut invites, mut greetings) = (0, 0);
    for seed in 0..std::env::var("POKAR_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap()) {
        let mut random = Rng::with_seed(seed);
        let mut bytes = samples[random.usize(..3)].clone();
        for _ in 0..random.u8(1..4) {
            let start = random.usize(..=bytes.len());
            let noise = [random.u8(..)];
            let piece = if random.bool() {
                &noise
            } else {
                pieces[random.usize(..pieces.len())]
            };
            bytes.splice(
                start..(start + random.usize(..3)).min(bytes.len()),
                piece.iter().copied(),
            );
        }
        if let Ok(invite) = String::from_utf8_lossy(&bytes).parse::<Invite>() {
            assert_eq!(invite.to_string().parse(), Ok(invite), "seed {seed}");
            invites += 1;
        }
        greetings += u32::from(decode_greeting::<Knock>(&bytes).is_ok());
    }
    assert!(invites > 100 && greetings > 100);
}
