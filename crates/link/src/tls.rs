//! QUIC with self-signed certificates on both sides.
//!
//! TLS proves only that the other side holds the key of the certificate that it shows. Whether
//! that certificate is welcome is decided by its fingerprint, before anything is said.

use std::sync::Arc;
use std::time::Duration;

use pokar_table::{DeviceKey, MAX_MESSAGE};
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{ClientConfig, Connection, ServerConfig, TransportConfig, VarInt};
use ring::digest;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::{DigitallySignedStruct, DistinguishedName, Error, SignatureScheme};

use crate::LinkError;

pub(crate) const SERVER_NAME: &str = "pokar";
/// Five missed heartbeats. A dead connection must not delay the next for long.
const IDLE_MS: u32 = 2000;

pub(crate) fn configs(
    certificate: &[u8],
    private_key: &[u8],
) -> Result<(ServerConfig, ClientConfig), LinkError> {
    #[allow(
        deprecated,
        reason = "ring builds for phones with no more than a C compiler"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let verifier = Arc::new(KeyHolder(provider.signature_verification_algorithms));
    let chain = || vec![CertificateDer::from(certificate.to_vec())];
    let key = || PrivatePkcs8KeyDer::from(private_key.to_vec()).into();
    let versions = [&rustls::version::TLS13];

    let mut server = rustls::ServerConfig::builder_with_provider(provider.clone())
        .with_protocol_versions(&versions)
        .and_then(|config| {
            config
                .with_client_cert_verifier(verifier.clone())
                .with_single_cert(chain(), key())
        })
        .map_err(LinkError::system)?;
    server.alpn_protocols = vec![SERVER_NAME.into()];
    server.send_tls13_tickets = 0;
    let mut client = rustls::ClientConfig::builder_with_provider(provider)
        .with_protocol_versions(&versions)
        .map(|config| {
            config
                .dangerous()
                .with_custom_certificate_verifier(verifier)
        })
        .and_then(|config| config.with_client_auth_cert(chain(), key()))
        .map_err(LinkError::system)?;
    client.alpn_protocols = vec![SERVER_NAME.into()];

    let server = QuicServerConfig::try_from(server).map_err(LinkError::system)?;
    let mut server = ServerConfig::with_crypto(Arc::new(server));
    server
        .transport_config(transport(1))
        .max_incoming(256)
        .incoming_buffer_size(16 * 1024);
    let client = QuicClientConfig::try_from(client).map_err(LinkError::system)?;
    let mut client = ClientConfig::new(Arc::new(client));
    client.transport_config(transport(0));
    Ok((server, client))
}

/// One stream a connection, with small windows: together they bound what a device can make
/// another hold.
fn transport(streams_accepted: u32) -> Arc<TransportConfig> {
    let window = VarInt::from_u32(MAX_MESSAGE as u32);
    let mut config = TransportConfig::default();
    config
        .max_concurrent_bidi_streams(streams_accepted.into())
        .max_concurrent_uni_streams(0u32.into())
        .datagram_receive_buffer_size(None)
        .stream_receive_window(window)
        .receive_window(window)
        .send_window(window.into_inner())
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_MS).into()))
        .initial_rtt(Duration::from_millis(30))
        .mtu_discovery_config(None)
        // Some phones' drivers drop segmented sends, and these messages are small.
        .enable_segmentation_offload(false);
    Arc::new(config)
}

pub(crate) fn fingerprint(certificate: &[u8]) -> DeviceKey {
    DeviceKey(first_half(
        digest::digest(&digest::SHA256, certificate).as_ref(),
    ))
}

pub(crate) fn first_half(hash: &[u8]) -> [u8; 16] {
    std::array::from_fn(|index| hash[index])
}

/// The fingerprint of the certificate that the other side proved.
pub(crate) fn peer_key(connection: &Connection) -> Option<DeviceKey> {
    let chain = connection
        .peer_identity()?
        .downcast::<Vec<CertificateDer<'static>>>()
        .ok()?;
    chain.first().map(|certificate| fingerprint(certificate))
}

/// Accepts any certificate whose key signs the handshake.
#[derive(Debug)]
struct KeyHolder(WebPkiSupportedAlgorithms);

macro_rules! check_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer<'_>,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            verify_tls12_signature(message, certificate, signature, &self.0)
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer<'_>,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            verify_tls13_signature(message, certificate, signature, &self.0)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            self.0.supported_schemes()
        }
    };
}

impl ServerCertVerifier for KeyHolder {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    check_signatures!();
}

impl ClientCertVerifier for KeyHolder {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }

    check_signatures!();
}
