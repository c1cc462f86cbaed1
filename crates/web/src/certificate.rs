//! Self-signed certificates for https, which a browser needs before it gives a page the camera.
//!
//! A browser remembers the certificate that its user accepted, so each of this device's addresses
//! keeps one from night to night. A file that is lost or damaged costs only a new warning.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, io};

use data_encoding::BASE64;
use pokar_table::Folder;
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use serde::{Deserialize, Serialize};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::rustls::{ServerConfig, crypto};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Apple accepts no certificate that lasts over 825 days.
const DAYS: u32 = 800;

type Failure = Box<dyn Error + Send + Sync>;

pub(crate) struct Certificates {
    folder: PathBuf,
    ready: RefCell<BTreeMap<IpAddr, TlsAcceptor>>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    /// Seconds since 1970.
    expires: u64,
    certificate: String,
    private_key: String,
}

impl Certificates {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let ready = RefCell::default();
        Self { folder, ready }
    }

    /// What answers a TLS handshake at one of this device's addresses.
    pub(crate) fn acceptor(&self, address: IpAddr) -> io::Result<TlsAcceptor> {
        if let Some(ready) = self.ready.borrow().get(&address) {
            return Ok(ready.clone());
        }
        let now = UNIX_EPOCH.elapsed().unwrap_or_default();
        let acceptor = self.saved_or_new(address, now).map_err(io::Error::other)?;
        self.ready.borrow_mut().insert(address, acceptor.clone());
        Ok(acceptor)
    }

    fn saved_or_new(&self, address: IpAddr, now: Duration) -> Result<TlsAcceptor, Failure> {
        let path = self
            .folder
            .join(format!("{address}.json").replace(':', "-"));
        let saved = fs::read(&path)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let lasts_the_night = |saved: &Saved| saved.expires > (now + 2 * DAY).as_secs();
        if let Some(Ok(acceptor)) = saved.filter(lasts_the_night).as_ref().map(Saved::acceptor) {
            return Ok(acceptor);
        }
        let made = Saved::new(address, now)?;
        let keep = || -> Result<(), Failure> {
            fs::create_dir_all(&self.folder)?;
            Ok(Folder::write_private(&path, &serde_json::to_vec(&made)?)?)
        };
        if let Err(error) = keep() {
            tracing::warn!("the certificate for {address} is not kept: {error}");
        }
        made.acceptor()
    }
}

impl Saved {
    fn new(address: IpAddr, now: Duration) -> Result<Self, Failure> {
        let mut params = CertificateParams::new([address.to_string()])?;
        params.distinguished_name.push(DnType::CommonName, "PokAR");
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        let (epoch, expires) = (rcgen::date_time_ymd(1970, 1, 1), now + DAYS * DAY);
        // A guest's clock may be behind the host's.
        (params.not_before, params.not_after) = (epoch + now.saturating_sub(DAY), epoch + expires);
        let key = KeyPair::generate()?;
        Ok(Self {
            expires: expires.as_secs(),
            certificate: BASE64.encode(params.self_signed(&key)?.der()),
            private_key: BASE64.encode(&key.serialize_der()),
        })
    }

    fn acceptor(&self) -> Result<TlsAcceptor, Failure> {
        let chain = vec![BASE64.decode(self.certificate.as_bytes())?.into()];
        let key = PrivatePkcs8KeyDer::from(BASE64.decode(self.private_key.as_bytes())?);
        #[allow(
            deprecated,
            reason = "ring builds for phones with no more than a C compiler"
        )]
        let provider = Arc::new(crypto::ring::default_provider());
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(chain, key.into())?;
        Ok(Arc::new(config).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_certificate_is_kept_until_it_is_damaged_or_about_to_expire() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("web/192.168.1.20.json");
        let on_day = |day: u32| {
            let certificates = Certificates::new(folder.path().join("web"));
            let made = certificates.saved_or_new([192, 168, 1, 20].into(), (20_000 + day) * DAY);
            made.map(|_| fs::read(&path).unwrap()).unwrap()
        };
        let first = on_day(0);
        assert_eq!(on_day(700), first);
        let second = on_day(799);
        assert_ne!(second, first);
        fs::write(&path, &second[..100]).unwrap();
        assert!(on_day(799).len() > 100);
    }
}
