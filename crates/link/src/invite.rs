//! Invites: a `pokar://` link, or a short code to type.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use pokar_table::{DeviceKey, TableId};

use crate::addresses::{DEFAULT_PORT, MAX_ADVERTISED};
use crate::identity::Secret;
use crate::pin::Pin;

const SCHEME: &str = "pokar://";
/// Leaves room for the chat message around a pasted invite.
const MAX_TEXT: usize = 4096;

/// All that is needed to join a table.
///
/// It is read from a link, `pokar://192.168.1.20:7652/…`, or from a short code,
/// `192.168.1.20-483920`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub(crate) addresses: Vec<SocketAddr>,
    pub(crate) proof: Proof,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Link {
        table: TableId,
        host: DeviceKey,
        secret: Secret,
    },
    Pin(Pin),
}

/// Why text is no invite.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseInviteError {
    /// It is neither a link nor a code.
    #[error(
        "this is no invite: give the host's pokar:// link, or its code, like 192.168.1.20-483920"
    )]
    Unknown,
    /// The link's last part is cut short or changed.
    #[error("the invite is incomplete or mistyped: copy all of it again")]
    Incomplete,
    /// An address cannot be read, or is not one device's.
    #[error("the invite's address is not one like 192.168.1.20 or 192.168.1.20:7652")]
    Address,
    /// The code's PIN is not six digits.
    #[error("a code ends in a PIN of six digits, like 192.168.1.20-483920")]
    Pin,
}

impl FromStr for Invite {
    type Err = ParseInviteError;

    fn from_str(text: &str) -> Result<Self, ParseInviteError> {
        if text.len() > MAX_TEXT {
            return Err(ParseInviteError::Unknown);
        }
        let text = text.to_ascii_lowercase();
        match text.split_once(SCHEME) {
            Some((_, link)) => parse_link(link),
            None => parse_code(&text),
        }
    }
}

fn parse_link(link: &str) -> Result<Invite, ParseInviteError> {
    let (addresses, rest) = link.split_once('/').ok_or(ParseInviteError::Incomplete)?;
    let addresses = addresses
        .split(',')
        .map(parse_address)
        .collect::<Result<Vec<_>, _>>()?;
    if addresses.len() > MAX_ADVERTISED {
        return Err(ParseInviteError::Address);
    }
    // A terminal or a chat app may have wrapped the line, or put words after it.
    let letters = rest.chars().filter(|letter| !letter.is_whitespace());
    let token: String = letters.take(BASE32_NOPAD.encode_len(40)).collect();
    let bytes = BASE32_NOPAD
        .decode(token.to_ascii_uppercase().as_bytes())
        .unwrap_or_default();
    let split = || {
        let (table, rest) = bytes.split_first_chunk()?;
        let (host, secret) = rest.split_first_chunk()?;
        Some(Proof::Link {
            table: TableId(*table),
            host: DeviceKey(*host),
            secret: secret.try_into().ok()?,
        })
    };
    Ok(Invite {
        addresses,
        proof: split().ok_or(ParseInviteError::Incomplete)?,
    })
}

fn parse_code(text: &str) -> Result<Invite, ParseInviteError> {
    let is_gap = |letter: char| letter.is_whitespace() || "-‐‑–—#/".contains(letter);
    let text = text
        .trim_matches(|letter: char| letter.is_whitespace() || "\"'“”\u{feff}".contains(letter));
    let (address, pin) = text.split_once(is_gap).unwrap_or((text, ""));
    if !address.starts_with(|letter: char| letter.is_ascii_digit() || letter == '[') {
        return Err(ParseInviteError::Unknown);
    }
    // A phone's number pad may have a comma in place of the point.
    let address = parse_address(&address.replace(',', "."))?;
    let pin = Pin::parse(&pin.replace(is_gap, "")).ok_or(ParseInviteError::Pin)?;
    Ok(Invite {
        addresses: vec![address],
        proof: Proof::Pin(pin),
    })
}

fn parse_address(text: &str) -> Result<SocketAddr, ParseInviteError> {
    let bare = || {
        text.trim_matches(['[', ']'])
            .parse()
            .map(|ip: IpAddr| (ip, DEFAULT_PORT).into())
    };
    let address: SocketAddr = text
        .parse()
        .or_else(|_| bare())
        .map_err(|_| ParseInviteError::Address)?;
    if crate::addresses::is_callable(address) {
        Ok(address)
    } else {
        Err(ParseInviteError::Address)
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let addresses: Vec<String> = self.addresses.iter().map(SocketAddr::to_string).collect();
        match (&self.proof, self.addresses.first()) {
            (
                Proof::Link {
                    table,
                    host,
                    secret,
                },
                _,
            ) => {
                let token = BASE32_NOPAD.encode(&[&table.0[..], &host.0, secret].concat());
                write!(
                    f,
                    "{SCHEME}{}/{}",
                    addresses.join(","),
                    token.to_ascii_lowercase()
                )
            }
            (Proof::Pin(pin), Some(SocketAddr::V4(address))) if address.port() == DEFAULT_PORT => {
                write!(f, "{}-{pin}", address.ip())
            }
            (Proof::Pin(pin), _) => write!(f, "{}-{pin}", addresses.concat()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link() -> Invite {
        Invite {
            addresses: vec![
                "192.168.1.20:7652".parse().unwrap(),
                "[fd00::1]:9".parse().unwrap(),
            ],
            proof: Proof::Link {
                table: TableId([1; 8]),
                host: DeviceKey([2; 16]),
                secret: [3; 16],
            },
        }
    }

    #[test]
    fn a_link_survives_being_pasted() {
        let text = link().to_string();
        let (start, end) = text.split_at(text.len() - 20);
        for pasted in [
            text.clone(),
            text.to_uppercase(),
            format!("\u{feff} Join us: <{text}>. See you\r\n"),
            format!("{start}\r\n{end}"),
        ] {
            assert_eq!(pasted.parse(), Ok(link()), "{pasted}");
        }
        assert_eq!(start.parse::<Invite>(), Err(ParseInviteError::Incomplete));
    }

    #[test]
    fn a_code_is_read_as_people_type_it() {
        for typed in [
            "10.0.0.2-048392",
            " 10.0.0.2 048 392 ",
            "10,0,0,2 – 048-392",
            "10.0.0.2:7652-048392",
        ] {
            assert_eq!(
                typed.parse::<Invite>().unwrap().to_string(),
                "10.0.0.2-048392"
            );
        }
        for code in ["10.0.0.2:99-000001", "[::1]:7652-000001"] {
            assert_eq!(code.parse::<Invite>().unwrap().to_string(), code);
        }
    }

    #[test]
    fn a_bad_code_names_its_fault() {
        for (typed, fault) in [
            ("hello", ParseInviteError::Unknown),
            ("10.0.0-123456", ParseInviteError::Address),
            ("224.0.0.1-123456", ParseInviteError::Address),
            ("255.255.255.255-123456", ParseInviteError::Address),
            ("10.0.0.2:0-123456", ParseInviteError::Address),
            ("10.0.0.2", ParseInviteError::Pin),
            ("10.0.0.2-+12345", ParseInviteError::Pin),
        ] {
            assert_eq!(typed.parse::<Invite>(), Err(fault), "{typed}");
        }
    }
}
