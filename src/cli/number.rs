//! The parsers of options that take a number.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use anyhow::{Context, ensure};
use pokar_plumbing::Number;
use pokar_seat::amount;

pub(super) fn whole<T: TryFrom<u64>>(text: &str) -> anyhow::Result<T> {
    let number = T::try_from(amount::read(text)?);
    number.ok().context("that is too large")
}

pub(super) fn within<T: TryFrom<u64>>(
    range: RangeInclusive<u64>,
) -> impl Fn(&str) -> anyhow::Result<T> + Clone {
    move |text| {
        let (least, most) = (amount::chips(*range.start()), amount::chips(*range.end()));
        ensure!(
            range.contains(&whole(text)?),
            "give a number from {least} to {most}"
        );
        whole(text)
    }
}

pub(super) fn threads(text: &str) -> anyhow::Result<NonZeroUsize> {
    NonZeroUsize::new(whole(text)?).context("give at least 1")
}

/// A measure, which scripts may also write as `1e-3`.
pub(super) fn real(text: &str) -> anyhow::Result<f64> {
    Ok(text
        .parse()
        .or_else(|_| Number::read(text).map(|number| number.real()))?)
}
