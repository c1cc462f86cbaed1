//! This device's socket, and the addresses at which the others can reach it.

use std::fs;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::path::PathBuf;

use if_addrs::{IfAddr, Interface};
use pokar_table::{Folder, JournalError, TableId};

use crate::LinkError;

/// A host takes this port if it is free, which keeps its short code short.
pub(crate) const DEFAULT_PORT: u16 = 7652;
pub(crate) const MAX_ADVERTISED: usize = 4;
pub(crate) const ANY: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

pub(crate) fn bind(address: SocketAddr) -> Result<UdpSocket, LinkError> {
    UdpSocket::bind(address).map_err(|cause| LinkError::Listen { address, cause })
}

/// Binds the address, or else another port. The others learn of that when this device calls them.
pub(crate) fn bind_near(address: SocketAddr) -> Result<UdpSocket, LinkError> {
    bind(address).or_else(|_| bind((address.ip(), 0).into()))
}

/// Where a guest listens, in order to reach these addresses.
pub(crate) fn local_for(remote: &[SocketAddr]) -> SocketAddr {
    let is_local = remote.iter().all(|address| address.ip().is_loopback());
    let ip: IpAddr = match (remote.iter().any(SocketAddr::is_ipv4), is_local) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => ANY,
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (ip, 0).into()
}

/// Whether an address is one device's.
pub(crate) fn is_callable(address: SocketAddr) -> bool {
    let ip = address.ip();
    address.port() != 0 && !ip.is_unspecified() && !ip.is_multicast() && ip != Ipv4Addr::BROADCAST
}

/// The addresses of a socket bound to `local`, the likeliest first.
pub(crate) fn advertised(local: SocketAddr) -> Vec<SocketAddr> {
    if !local.ip().is_unspecified() {
        return vec![local];
    }
    let found = interfaces()
        .into_iter()
        .map(|interface| (interface.ip(), interface.name));
    rank(found.collect(), local)
}

fn interfaces() -> Vec<Interface> {
    if_addrs::get_if_addrs().unwrap_or_default()
}

fn rank(mut found: Vec<(IpAddr, String)>, local: SocketAddr) -> Vec<SocketAddr> {
    /// Containers, tunnels and mobile data, which no phone at the table can reach.
    const REMOTE: [&str; 11] = [
        "docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "wg", "rmnet", "ccmni", "pdp_ip",
    ];
    found.retain(|(ip, _)| match ip {
        IpAddr::V4(_) => true,
        IpAddr::V6(ip) => local.is_ipv6() && !ip.is_unicast_link_local(),
    });
    found.sort_by_key(|(ip, name)| {
        let is_private = matches!(ip, IpAddr::V4(ip) if ip.is_private());
        (
            ip.is_loopback(),
            REMOTE.iter().any(|kind| name.starts_with(kind)),
            !is_private,
            *ip,
        )
    });
    let reachable = found.iter().filter(|(ip, _)| !ip.is_loopback()).count();
    found.truncate(reachable.clamp(1, MAX_ADVERTISED));
    if found.is_empty() {
        return vec![(Ipv4Addr::LOCALHOST, local.port()).into()];
    }
    found
        .into_iter()
        .map(|(ip, _)| (ip, local.port()).into())
        .collect()
}

/// The error for a host that did not answer, with the likeliest cause.
pub(crate) fn unreachable(host: &[SocketAddr]) -> LinkError {
    let shares_network = |interface: &Interface| {
        host.iter()
            .any(|address| match (&interface.addr, address.ip()) {
                (IfAddr::V4(own), IpAddr::V4(ip)) => own.ip & own.netmask == ip & own.netmask,
                (IfAddr::V6(own), IpAddr::V6(ip)) => own.ip & own.netmask == ip & own.netmask,
                _ => false,
            })
    };
    let advice = if host.iter().all(|address| address.ip().is_loopback()) {
        "That address works only on the host's own device. Check that the table is still open, \
         and that the host is on a network"
    } else if interfaces().iter().any(shares_network) {
        "Check that the host still shows this invite, and that PokAR may use the local network. \
         Guest and hotel Wi-Fi often keep devices apart (client isolation): use one phone's hotspot"
    } else {
        "This device is on another network: join the host's Wi-Fi or hotspot"
    };
    let addresses: Vec<String> = host.iter().map(SocketAddr::to_string).collect();
    LinkError::Unreachable {
        addresses: addresses.join(" or "),
        advice,
    }
}

fn note_path(folder: &Folder, table: TableId) -> PathBuf {
    folder.journal_path(table).with_extension("listen")
}

/// Notes where this device listens for a night, so that it does again after a restart.
pub(crate) fn remember(
    folder: &Folder,
    table: TableId,
    local: SocketAddr,
) -> Result<(), JournalError> {
    Folder::write_private(&note_path(folder, table), format!("{local}\n").as_bytes())
}

pub(crate) fn recall(folder: &Folder, table: TableId) -> Option<SocketAddr> {
    fs::read_to_string(note_path(folder, table))
        .ok()?
        .trim()
        .parse()
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(found: &[(&str, &str)]) -> Vec<String> {
        let found = found
            .iter()
            .map(|&(ip, name)| (ip.parse().unwrap(), name.to_owned()));
        rank(found.collect(), (ANY, 7).into())
            .iter()
            .map(SocketAddr::to_string)
            .collect()
    }

    #[test]
    fn the_home_network_is_advertised_before_mobile_data_and_containers() {
        let found = [
            ("127.0.0.1", "lo"),
            ("10.4.0.9", "rmnet0"),
            ("172.17.0.1", "docker0"),
            ("fe80::1", "wlan0"),
            ("192.168.1.20", "wlan0"),
        ];
        assert_eq!(
            ranked(&found),
            ["192.168.1.20:7", "10.4.0.9:7", "172.17.0.1:7"]
        );
    }

    #[test]
    fn loopback_is_advertised_only_when_there_is_no_network() {
        assert_eq!(ranked(&[("127.0.0.1", "lo")]), ["127.0.0.1:7"]);
        assert_eq!(ranked(&[]), ["127.0.0.1:7"]);
    }
}
