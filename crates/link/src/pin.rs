//! The short code's PIN, proved with SPAKE2.
//!
//! An eavesdropper or an impostor learns nothing but whether one guess was right. The proof is
//! tied to the TLS session, so it cannot be relayed to another.

use std::fmt;

use quinn::Connection;
use ring::hmac;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::LinkError;
use crate::identity::random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pin(u32);

#[derive(Clone, Copy)]
pub(crate) enum Side {
    Guest,
    Host,
}

/// One side of an exchange, before the other's message has come.
pub(crate) struct Exchange {
    state: Spake2<Ed25519Group>,
    session: [u8; 32],
}

/// The key that an exchange gave. It is the same on both sides only if their PINs were.
pub(crate) struct Agreement {
    key: hmac::Key,
    session: [u8; 32],
}

impl Pin {
    pub(crate) fn random() -> Result<Self, LinkError> {
        Ok(Self((u64::from_le_bytes(random()?) % 1_000_000) as u32))
    }

    pub(crate) fn parse(digits: &str) -> Option<Self> {
        let is_pin = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_pin).map(Self)
    }

    /// Begins an exchange, and gives the message for the other side.
    pub(crate) fn start(
        self,
        side: Side,
        connection: &Connection,
    ) -> Result<(Exchange, Vec<u8>), LinkError> {
        let mut session = [0; 32];
        let exported = connection.export_keying_material(&mut session, b"pokar pin", b"");
        exported.map_err(|_| LinkError::broken("no session key"))?;
        let password = Password::new(self.to_string());
        let (guest, host) = (Identity::new(b"pokar guest"), Identity::new(b"pokar host"));
        let (state, message) = match side {
            Side::Guest => Spake2::start_a(&password, &guest, &host),
            Side::Host => Spake2::start_b(&password, &guest, &host),
        };
        Ok((Exchange { state, session }, message))
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06}", self.0)
    }
}

impl Exchange {
    pub(crate) fn finish(self, message: &[u8]) -> Result<Agreement, LinkError> {
        let key = self.state.finish(message).map_err(LinkError::broken)?;
        Ok(Agreement {
            key: hmac::Key::new(hmac::HMAC_SHA256, &key),
            session: self.session,
        })
    }
}

impl Agreement {
    pub(crate) fn proof(&self, side: Side) -> Vec<u8> {
        hmac::sign(&self.key, &self.claim(side)).as_ref().to_vec()
    }

    pub(crate) fn check(&self, side: Side, proof: &[u8]) -> Result<(), LinkError> {
        hmac::verify(&self.key, &self.claim(side), proof).map_err(|_| LinkError::WrongPin)
    }

    fn claim(&self, side: Side) -> Vec<u8> {
        [&[side as u8][..], &self.session].concat()
    }
}
