//! The server on loopback, spoken to byte by byte. tests/page has the same with a real browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc::channel;
use std::time::Duration;

use pokar_link::{Opening, Session, Update};
use pokar_seat::pages::Server;
use pokar_table::{Folder, Night, Settings};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{limits, serve};

const BO: &str = "000000000000000000000000000000b0";

struct Host {
    _server: Box<dyn Server>,
    session: Session,
    at: SocketAddr,
    pass: String,
    _data: TempDir,
}

impl Host {
    /// Ann's table, with Bo on a page.
    fn new() -> Self {
        let data = TempDir::new().unwrap();
        let folder = Folder::open(data.path()).unwrap();
        let opening = Opening::Host {
            players: vec!["Ann".parse().unwrap()],
            settings: Settings::default(),
            listen: Some("127.0.0.1:0".parse().unwrap()),
        };
        let (sender, updates) = channel();
        let session =
            Session::open(&folder, opening, move |update| drop(sender.send(update))).unwrap();
        updates
            .iter()
            .find(|update| matches!(update, Update::Invitation { .. }));
        let entrance = session.stand_in().entrance().unwrap();
        let server = serve(entrance.listen, session.stand_in(), &folder).unwrap();
        let host = Self {
            at: (entrance.address, server.port()).into(),
            _server: server,
            session,
            pass: entrance.pass,
            _data: data,
        };
        assert_eq!(host.join(BO, &host.pass, "Bo").0, 200);
        host
    }

    fn connect(&self, bytes: &str) -> TcpStream {
        let mut socket = TcpStream::connect(self.at).unwrap();
        socket
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        socket.write_all(bytes.as_bytes()).unwrap();
        socket
    }

    /// The status and the whole reply. `head` lacks its last line.
    fn exchange(&self, head: &str, body: &str) -> (u16, String) {
        let mut reply = Vec::new();
        // A server that refuses before it has read everything resets the connection after its reply.
        let _ = (self.connect(&format!("{head}\r\nConnection: close\r\n\r\n{body}")))
            .read_to_end(&mut reply);
        let reply = String::from_utf8_lossy(&reply).into_owned();
        (reply[9..12].parse().unwrap(), reply)
    }

    fn get(&self, path: &str, more: &str) -> (u16, String) {
        self.exchange(
            &format!("GET {path} HTTP/1.1\r\nHost: {}{more}", self.at),
            "",
        )
    }

    fn head(&self, route: &str, token: &str, length: usize) -> String {
        format!(
            "POST /api/{route} HTTP/1.1\r\nHost: {0}\r\nOrigin: http://{0}\r\n\
             Authorization: Bearer {token}\r\nContent-Length: {length}",
            self.at
        )
    }

    fn post(&self, route: &str, token: &str, body: &Value) -> (u16, Value) {
        let body = body.to_string();
        let (status, reply) = self.exchange(&self.head(route, token, body.len()), &body);
        let (_, body) = reply.split_once("\r\n\r\n").unwrap();
        (status, serde_json::from_str(body).unwrap())
    }

    fn join(&self, token: &str, pass: &str, name: &str) -> (u16, Value) {
        self.post("join", token, &json!({"pass": pass, "players": [name]}))
    }

    fn act(&self, command: &Value, nonce: u32) -> Value {
        let seen = self.session.read(Night::mark).unwrap();
        json!({"command": command, "seen": seen, "nonce": nonce})
    }

    fn stream(&self, token: &str) -> TcpStream {
        let at = self.at;
        self.connect(&format!(
            "GET /api/stream?token={token} HTTP/1.1\r\nHost: {at}\r\n\r\n"
        ))
    }
}

#[test]
fn the_page_is_served_with_its_policy_and_nothing_else_is() {
    let host = Host::new();
    let (status, page) = host.get(&format!("/{}", host.pass), "");
    assert_eq!(status, 200);
    assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self'"));
    assert!(page.contains("<title>PokAR</title>") && !page.contains(&host.pass));
    let tag = page
        .lines()
        .find_map(|line| line.strip_prefix("etag: "))
        .unwrap();
    assert_eq!(
        host.get("/page/main.js", &format!("\r\nIf-None-Match: {tag}"))
            .0,
        304
    );
    let (_, module) = host.get("/page/built/table.wasm", "\r\nAccept-Encoding: gzip, br");
    assert!(
        module.contains("content-type: application/wasm")
            && module.contains("content-encoding: gzip")
    );
    for path in [
        "/page/../Cargo.toml",
        "/page/types.d.ts",
        "/page//etc/passwd",
        "/favicon.ico",
        "/api/export",
    ] {
        assert_eq!(host.get(path, "").0, 404, "{path}");
    }
}

#[test]
fn another_sites_requests_are_refused() {
    let host = Host::new();
    let before = host.session.read(Night::mark);
    let body = host.act(&json!("Deal"), 1).to_string();
    let (head, at) = (host.head("act", BO, body.len()), host.at.to_string());
    let origin = format!("\r\nOrigin: http://{at}");
    for forged in [
        head.replace(&at, "rebound.example"),
        head.replace(&origin, "\r\nOrigin: http://other.example"),
        head.replace(&origin, "\r\nOrigin: null"),
        head.replace(&origin, ""),
        head.replace("http://", "https://"),
    ] {
        assert_eq!(host.exchange(&forged, &body).0, 403, "{forged}");
    }
    let cookie = head.replace("Authorization: Bearer ", "Cookie: pokar=");
    assert_eq!(host.exchange(&cookie, &body).0, 401);
    assert_eq!(host.session.read(Night::mark), before);
    assert_eq!(host.exchange(&head, &body).0, 200);
    assert_ne!(host.session.read(Night::mark), before);
}

#[test]
fn a_pass_is_read_as_people_type_it_and_cannot_be_guessed_at_speed() {
    let host = Host::new();
    let knock = |pass: &str| host.post("knock", "", &json!({"pass": pass}));
    assert_eq!(
        knock(&host.pass.to_uppercase()).1["players"],
        json!(["Ann", "Bo"])
    );
    let statuses: Vec<u16> = (0..200).map(|guess| knock(&guess.to_string()).0).collect();
    assert_eq!(statuses[..20], [403; 20]);
    assert!(statuses.contains(&429));
    assert_eq!(
        host.post("poll", BO, &json!({})).0,
        200,
        "a seated page plays on"
    );
}

#[test]
fn a_name_that_cannot_be_had_says_why_and_a_repeated_join_seats_nobody_twice() {
    let host = Host::new();
    let cy = BO.replace('b', "c");
    for (name, cause) in [("bo", "Bo"), (" ", "name"), (&"x".repeat(41), "40")] {
        let (status, reply) = host.join(&cy, &host.pass, name);
        assert!(
            status == 409 && reply["error"].as_str().unwrap().contains(cause),
            "{reply}"
        );
    }
    for _ in 0..2 {
        assert_eq!(host.join(&cy, &host.pass, "Cy").0, 200);
    }
    assert_eq!(host.session.read(Night::players).unwrap().len(), 3);
}

#[test]
fn a_bad_body_gets_an_error_and_changes_nothing() {
    let host = Host::new();
    let before = host.session.read(Night::mark);
    let deep = "[".repeat(limits::BODY);
    let unknown = host.act(&json!({"Export": "/tmp/x"}), 1).to_string();
    for body in [
        "",
        "{",
        "null",
        "\u{feff}{}",
        &deep,
        &unknown,
        &host.act(&json!("Deal"), 0).to_string(),
    ] {
        assert_eq!(
            host.exchange(&host.head("act", BO, body.len()), body).0,
            400,
            "{body}"
        );
    }
    assert_eq!(host.exchange(&host.head("act", BO, 1 << 40), "").0, 413);
    let chunked = host
        .head("act", BO, 0)
        .replace("Content-Length: 0", "Transfer-Encoding: chunked");
    assert_eq!(
        host.exchange(&chunked, &format!("{:x}\r\n{deep} \r\n", deep.len() + 1))
            .0,
        413
    );
    assert_eq!(
        host.get("/", &format!("\r\nX: {}", "x".repeat(2 * limits::HEAD)))
            .0,
        431
    );
    for topic in [
        json!({"Hand": u64::MAX}),
        json!({"Hand": 0}),
        json!("Clock"),
    ] {
        assert_eq!(host.post("look", BO, &topic).0, 404, "{topic}");
    }
    for dates in [
        json!(["03/04/2026", ""]),
        json!(["2026-02-01", "2026-01-01"]),
        json!([""]),
    ] {
        assert_eq!(host.post("season", BO, &dates).0, 400, "{dates}");
    }
    let stranger = "0".repeat(32);
    assert_eq!(host.post("season", &stranger, &json!(["", ""])).0, 401);
    assert_eq!(host.session.read(Night::mark), before);
}

#[test]
fn stalled_and_idle_callers_delay_nobody() {
    let host = Host::new();
    let cy = BO.replace('b', "c");
    host.join(&cy, &host.pass, "Cy");
    let _unread = host.stream(&cy);
    let mut events = BufReader::new(host.stream(BO)).lines().map(Result::unwrap);
    assert!(events.any(|line| line.contains("Cy")));
    let _idle: Vec<TcpStream> = (0..limits::CONNECTIONS_EACH + 20)
        .map(|count| host.connect(["", "GET / HT", "\x16\x03\x01"][count % 3]))
        .collect();
    for nonce in 1..=20 {
        let rename = json!({"Rename": [1, format!("Bo {nonce}")]});
        assert_eq!(
            host.post("act", BO, &host.act(&rename, nonce)).1["refusal"],
            Value::Null
        );
    }
    assert!(events.any(|line| line.contains("Bo 20")));
}
