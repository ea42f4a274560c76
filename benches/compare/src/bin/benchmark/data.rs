//! Inputs, each with the output that is right for it.
//!
//! Most inputs are one block of records, repeated. That is cheap to make at any size, and a block
//! is still too long for a branch predictor to learn.

use std::io::{self, Write};

use fastrand::Rng;

use crate::rows::{Row, Size};
use crate::sample::Sample;

/// The number of blocks in an input of the full size.
pub const BLOCKS: usize = 20;
const SEED: u64 = 81;

/// The text before, between and after the records.
pub type Frame = [&'static str; 3];

#[derive(Clone)]
pub struct Text {
    frame: Frame,
    pub block: String,
    pub blocks: usize,
}

impl Text {
    pub fn header(&self) -> &'static str {
        self.frame[0]
    }

    pub fn parts(&self) -> impl Iterator<Item = &[u8]> {
        let [opening, between, closing] = self.frame;
        let blocks = (0..self.blocks).flat_map(move |_| [between, &self.block]).skip(1);
        [opening].into_iter().chain(blocks).chain([closing]).map(str::as_bytes)
    }

    pub fn bytes(&self) -> usize {
        self.parts().map(<[u8]>::len).sum()
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.parts().try_for_each(|part| out.write_all(part))
    }
}

pub struct Data {
    pub input: Text,
    pub transposed: Text,
    pub reference: Option<Text>,
    /// How many times each record is to be written.
    pub copies: usize,
}

impl Data {
    pub fn new(row: &Row, blocks: usize) -> Self {
        let is_enough = |records: usize, bytes: usize| match row.size {
            Size::Records(all) => records >= all / BLOCKS,
            Size::Distinct(all) => records >= all / BLOCKS * blocks,
            Size::Bytes(all) => bytes >= all / BLOCKS,
        };
        let (mut rng, mut bytes) = (Rng::with_seed(SEED), 0);
        let (mut inputs, mut outputs, mut references) = (Vec::new(), Vec::new(), Vec::new());
        while !is_enough(inputs.len(), bytes) {
            let sample = Sample::new(inputs.len() + 1, &mut rng);
            let title = if row.has_titles { &format!("Grid {}\n", sample.number) } else { "" };
            let input = title.to_owned() + &(row.input)(&sample);
            bytes += input.len();
            inputs.push(input);
            outputs.push(title.to_owned() + &(row.output)(&sample.transposed()));
            references.extend(row.reference.map(|(_, write)| write(&sample)));
        }
        let [input, transposed, reference] = [inputs, outputs, references].map(|records| Text {
            frame: row.frame,
            block: records.join(row.frame[1]),
            blocks: if matches!(row.size, Size::Distinct(_)) { 1 } else { blocks },
        });
        Self {
            input,
            transposed,
            reference: row.reference.and(Some(reference)),
            copies: row.copies(),
        }
    }
}
