//! Camera frames, the printed mat and its tracking.
