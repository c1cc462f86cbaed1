//! Cameras and other platform services.
