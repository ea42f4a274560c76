//! Random symmetries. Users rely on a seed giving the same symmetries in every release, so nothing
//! here may change its results.

use super::symmetry::{Order, SAME_DIGITS, Symmetry};

pub(super) const ORDERS_OF_THREE: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Every order of nine lines that keeps the bands together. An index is four digits in base 6:
/// from the lowest, the order of the bands, and that within the first, second and third.
static AXES: [Order; 1296] = {
    let mut axes = [[0; 16]; 1296];
    let mut at = 0;
    while at < 1296 * 9 {
        let (index, line) = (at / 9, at % 9);
        let band = ORDERS_OF_THREE[index % 6][line / 3];
        let within = ORDERS_OF_THREE[index / [6, 36, 216][line / 3] % 6][line % 3];
        axes[index][line] = 3 * band + within;
        at += 1;
    }
    axes
};

/// Output number `index`, from 0, of the SplitMix64 generator with this seed.
#[inline(always)]
const fn split_mix(seed: u64, index: u64) -> u64 {
    let mut bits = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Reads `bits` as a fraction, multiplies it by `count` and takes off the whole part.
#[inline(always)]
const fn take_below(count: usize, bits: &mut u64) -> usize {
    let product = *bits as u128 * count as u128;
    *bits = product as u64;
    (product >> 64) as usize
}

impl Symmetry {
    /// A symmetry drawn evenly from all of them, for a record and a copy that count from 0.
    ///
    /// The result depends on the three numbers alone, on any machine and in every release.
    #[inline(always)]
    pub fn random(seed: u64, record: u64, copy: u64) -> Self {
        let own_seed = split_mix(split_mix(seed, record), copy);
        let (mut for_cells, mut for_digits) = (split_mix(own_seed, 0), split_mix(own_seed, 1));
        let transposes = take_below(2, &mut for_cells) == 1;
        let rows = AXES[take_below(AXES.len(), &mut for_cells)];
        let columns = AXES[take_below(AXES.len(), &mut for_cells)];
        let mut digits = SAME_DIGITS;
        for last in (2..=9).rev() {
            digits.swap(last, 1 + take_below(last, &mut for_digits));
        }
        Self { transposes, rows, columns, digits }
    }
}
