//! Links the devices at a table over QUIC.
