//! Inputs, each with the output that is right for it.
//!
//! Most inputs are one block of records, repeated. That is cheap to make at any size, and a block
//! is still too long for a branch predictor to learn.

use std::io::{self, Write};

/// The number of blocks in an input of the full size.
pub const BLOCKS: usize = 20;

/// The text before, between and after the records.
pub type Frame = [&'static str; 3];

#[derive(Clone)]
pub struct Text {
    pub frame: Frame,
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
