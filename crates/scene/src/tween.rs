//! Values that ease from one state to the next. Times are seconds on the caller's clock.

/// A value with states in between.
pub(crate) trait Blend: Clone + PartialEq {
    /// `self` at 0 and `other` at 1.
    fn blend(&self, other: &Self, share: f32) -> Self;
}

impl Blend for f32 {
    fn blend(&self, other: &Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

/// Starts and ends at rest.
pub(crate) fn ease(progress: f32) -> f32 {
    let t = progress.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A value on its way to a target. It depends on the time alone, so slow frames do not slow it.
#[derive(Clone, Debug)]
pub(crate) struct Tween<T> {
    from: T,
    to: T,
    start: f64,
    seconds: f64,
}

impl<T: Blend> Tween<T> {
    pub(crate) fn new(value: T, seconds: f64) -> Self {
        Self {
            from: value.clone(),
            to: value,
            start: f64::NEG_INFINITY,
            seconds,
        }
    }

    /// Heads for `target` from wherever the value is now.
    pub(crate) fn aim(&mut self, target: T, now: f64) {
        if target != self.to {
            self.from = self.at(now);
            self.to = target;
            self.start = now;
        }
    }

    pub(crate) fn jump(&mut self, value: T) {
        *self = Self::new(value, self.seconds);
    }

    pub(crate) fn at(&self, now: f64) -> T {
        if self.moving(now) {
            let progress = (now - self.start) / self.seconds;
            self.from.blend(&self.to, ease(progress as f32))
        } else {
            self.to.clone()
        }
    }

    pub(crate) fn target(&self) -> &T {
        &self.to
    }

    pub(crate) fn moving(&self, now: f64) -> bool {
        now < self.start + self.seconds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_target_is_approached_without_a_jump() {
        let mut value = Tween::new(0.0, 1.0);
        value.aim(10.0, 5.0);
        assert_eq!(value.at(5.5), 5.0);
        value.aim(-2.0, 5.5);
        assert_eq!(value.at(5.5), 5.0);
        assert!(value.moving(6.4));
        assert_eq!((value.at(6.5), value.moving(6.5)), (-2.0, false));
    }
}
