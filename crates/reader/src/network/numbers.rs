//! Numbers that begin on a cache line, so that no vector of them straddles two.

use std::ops::{Deref, DerefMut};

/// How many numbers fill a cache line, and the widest vector.
pub(super) const LINE: usize = 16;

pub(super) struct Numbers {
    values: Vec<f32>,
    start: usize,
}

impl Numbers {
    pub(super) fn zeros(count: usize) -> Numbers {
        let mut values = vec![0.0; count + LINE];
        let start = (values.as_ptr().addr() / size_of::<f32>()).wrapping_neg() % LINE;
        values.truncate(start + count);
        Numbers { values, start }
    }
}

impl Deref for Numbers {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.values[self.start..]
    }
}

impl DerefMut for Numbers {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.values[self.start..]
    }
}
