//! This device's certificate and secret, kept in `device.key`.

use std::path::Path;
use std::{fs, io};

use data_encoding::HEXLOWER;
use pokar_table::{DeviceKey, Folder, TableId};
use quinn::{ClientConfig, ServerConfig};
use ring::hmac;
use ring::rand::{SecureRandom, SystemRandom};
use serde::{Deserialize, Serialize};

use crate::LinkError;
use crate::tls::{self, fingerprint, first_half};

const FORMAT: u32 = 1;

/// What an invite proves.
pub(crate) type Secret = [u8; 16];

pub(crate) struct Identity {
    certificate: Vec<u8>,
    private_key: Vec<u8>,
    secret: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct KeyFile {
    format: u32,
    certificate: String,
    private_key: String,
    secret: String,
}

impl Identity {
    pub(crate) fn generate() -> Result<Self, LinkError> {
        let made = rcgen::generate_simple_self_signed([String::from("pokar")]);
        let made = made.map_err(LinkError::system)?;
        Ok(Self {
            certificate: made.cert.der().to_vec(),
            private_key: made.signing_key.serialize_der(),
            secret: random::<32>()?.to_vec(),
        })
    }

    /// The folder's identity, which is made on first use.
    pub(crate) fn of(folder: &Folder) -> Result<Self, LinkError> {
        let path = folder.path().join("device.key");
        let loaded = match fs::read(&path) {
            Ok(text) => Self::parse(&text),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Self::create(&path),
            Err(error) => Err(error.into()),
        };
        loaded.map_err(|cause| LinkError::Key {
            path,
            cause: cause.to_string(),
        })
    }

    fn parse(text: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let file: KeyFile = serde_json::from_slice(text)?;
        if file.format != FORMAT {
            return Err("it is from a newer PokAR".into());
        }
        let identity = Self {
            certificate: HEXLOWER.decode(file.certificate.as_bytes())?,
            private_key: HEXLOWER.decode(file.private_key.as_bytes())?,
            secret: HEXLOWER.decode(file.secret.as_bytes())?,
        };
        identity.tls_configs()?;
        Ok(identity)
    }

    fn create(path: &Path) -> Result<Self, LinkError> {
        let identity = Self::generate()?;
        let file = KeyFile {
            format: FORMAT,
            certificate: HEXLOWER.encode(&identity.certificate),
            private_key: HEXLOWER.encode(&identity.private_key),
            secret: HEXLOWER.encode(&identity.secret),
        };
        Folder::write_private(path, &serde_json::to_vec(&file).map_err(LinkError::system)?)?;
        Ok(identity)
    }

    pub(crate) fn key(&self) -> DeviceKey {
        fingerprint(&self.certificate)
    }

    pub(crate) fn tls_configs(&self) -> Result<(ServerConfig, ClientConfig), LinkError> {
        tls::configs(&self.certificate, &self.private_key)
    }

    /// The secret of this device's invites to a table. Each removal of a device changes it.
    pub(crate) fn invite_secret(&self, table: TableId, removals: u64) -> Secret {
        let key = hmac::Key::new(hmac::HMAC_SHA256, &self.secret);
        first_half(hmac::sign(&key, &[table.0, removals.to_le_bytes()].concat()).as_ref())
    }
}

pub(crate) fn random<const N: usize>() -> Result<[u8; N], LinkError> {
    let mut bytes = [0; N];
    let filled = SystemRandom::new().fill(&mut bytes);
    filled.map_err(|_| LinkError::system("the system gives no random numbers"))?;
    Ok(bytes)
}
