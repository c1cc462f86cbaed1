//! Each place's share of a tournament's prizes.

use pokar_plumbing::Number;

use crate::refusal::require;
use crate::{MAX_SEATS, Refusal, Tournament};

/// All the prizes, in hundredths of a percent.
const WHOLE: u64 = 10_000;

impl Tournament {
    /// Sets the payouts from a list of percentages, such as `50,30,20`, `50%, 30%, 20%` or
    /// `62,5/37,5`. An empty list leaves them to the size of the field.
    pub fn set_payouts(&mut self, list: &str) -> Result<(), Refusal> {
        // Where nothing else parts the shares, the commas do.
        let has_others = list.trim().contains(['/', ';', ' ']);
        let shares = list.split(|mark| "/; ".contains(mark) || mark == ',' && !has_others);
        let shares = shares.flat_map(|share| share.split('%'));
        let shares = shares.map(|share| share.trim_matches(','));
        let shares = shares.filter(|share| !share.is_empty());
        let shares: Result<Vec<u64>, _> = shares
            .map(|share| Number::read(share)?.basis_points())
            .collect();
        let shares = shares.map_err(Refusal::of_number)?;
        let total = shares
            .iter()
            .fold(0, |sum, &share| share.saturating_add(sum));
        require!(
            shares.is_empty() || total == WHOLE,
            "the payouts add up to {}%, not 100%",
            total as f64 / 100.0
        );
        let is_whole = shares.iter().all(|share| share % 100 == 0);
        let unit = if is_whole { 100 } else { 1 };
        self.payouts = shares.iter().map(|share| (share / unit) as u32).collect();
        Ok(())
    }

    /// The payouts in percent, as [`Self::set_payouts`] reads them: `62.5/37.5`.
    pub fn payouts_text(&self) -> String {
        let unit = if self.has_fine_payouts() { 100.0 } else { 1.0 };
        let percent = |&share: &u32| (f64::from(share) / unit).to_string();
        let shares: Vec<String> = self.payouts.iter().map(percent).collect();
        shares.join("/")
    }

    /// Whether the payouts are in hundredths of a percent.
    pub(crate) fn has_fine_payouts(&self) -> bool {
        self.total() == WHOLE && self.payouts.iter().any(|share| share % 100 > 0)
    }

    fn total(&self) -> u64 {
        self.payouts.iter().copied().map(u64::from).sum()
    }

    pub(crate) fn check_payouts(&self) -> Result<(), Refusal> {
        require!(
            self.payouts.len() <= MAX_SEATS,
            "at most {MAX_SEATS} places are paid"
        );
        require!(
            self.payouts.is_empty() || self.total() == 100 || self.has_fine_payouts(),
            "the payouts add up to {}%, not 100%",
            self.total()
        );
        require!(
            self.payouts.is_sorted_by(|a, b| a >= b) && !self.payouts.contains(&0),
            "list the payouts from the largest down, with no zero"
        );
        Ok(())
    }

    /// The weights of the paid places, for a field of this size.
    pub(crate) fn shares(&self, field: usize) -> &[u32] {
        match field {
            _ if !self.payouts.is_empty() => &self.payouts[..field.min(self.payouts.len())],
            ..=4 => &[100],
            5..=6 => &[65, 35],
            _ => &[50, 30, 20],
        }
    }
}
