//! A running hash of grids, by which a file is compared with the grids that it was meant to hold.

use crate::grid::Grid;

/// An odd number with well-mixed bits: 2⁶⁴ divided by the golden ratio.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A hash of some grids and their order. The digests of two runs of grids can be joined, so it does
/// not matter how threads have shared the grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digest {
    /// A polynomial in [`MULTIPLIER`], whose coefficients are the hashes of the grids.
    sum: u64,
    /// [`MULTIPLIER`] to the power of the number of grids.
    power: u64,
}

impl Default for Digest {
    fn default() -> Self {
        Self { sum: 0, power: 1 }
    }
}

impl Digest {
    /// Adds `grid` after the earlier ones.
    #[inline(always)]
    pub(crate) fn add(&mut self, grid: &Grid) {
        let (words, last) = grid.values.as_chunks::<8>();
        let mut hash = u64::from(last[0]);
        for (index, &word) in (1..).zip(words) {
            let key = MULTIPLIER.rotate_left(index);
            let product = u128::from(u64::from_le_bytes(word) ^ key) * u128::from(MULTIPLIER);
            hash = hash.wrapping_add(product as u64 ^ (product >> 64) as u64);
        }
        self.append(Self { sum: hash, power: MULTIPLIER });
    }

    /// Adds the grids of `later` after the earlier ones.
    #[inline(always)]
    pub(crate) const fn append(&mut self, later: Self) {
        self.sum = self.sum.wrapping_mul(later.power).wrapping_add(later.sum);
        self.power = self.power.wrapping_mul(later.power);
    }
}
