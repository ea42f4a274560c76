//! One thing that is timed: its data, its arguments, its check and its targets.

use fastrand::Rng;

use crate::checks::{self, Check};
use crate::data::{BLOCKS, Data, Frame, Text};
use crate::sample::Sample;
use crate::targets::Target;
use crate::writers::Writer;

pub const MILLION: Size = Size::Records(1_000_000);
const USUAL_SIZE: Size = Size::Bytes(80_000_000);
const SEED: u64 = 81;

#[derive(Clone, Copy)]
pub enum Size {
    Records(usize),
    /// This many records, with no block repeated.
    Distinct(usize),
    Bytes(usize),
}

/// How release 0.1 differs from ours on a row, in case it is the binary given with `--against`.
#[derive(Clone, Copy, Default)]
pub struct Other {
    /// Further arguments that it needs to do the same work.
    pub args: &'static [&'static str],
    /// Writes its right output, where that is not ours.
    pub output: Option<Writer>,
    /// Checks its output, where our check does not fit.
    pub check: Option<Check>,
}

#[derive(Clone)]
pub struct Row {
    pub name: String,
    pub size: Size,
    pub frame: Frame,
    pub has_titles: bool,
    pub input: Writer,
    pub args: &'static [&'static str],
    /// Further arguments for all runs but that on one thread.
    pub threads: &'static [&'static str],
    /// A flag that takes a second file, and what writes that file's records.
    pub reference: Option<(&'static str, Writer)>,
    /// Writes the right output, given the transposed sample.
    pub output: Writer,
    pub check: Check,
    pub status: i32,
    /// The peer's arguments, and the check of its output.
    pub peer: Option<(&'static [&'static str], Check)>,
    pub other: Other,
    pub targets: &'static [Target],
}

impl Row {
    pub fn new(name: &str, input: Writer, targets: &'static [Target]) -> Self {
        Self {
            name: name.to_owned(),
            size: USUAL_SIZE,
            frame: [""; 3],
            has_titles: false,
            input,
            args: &[],
            threads: &[],
            reference: None,
            output: input,
            check: checks::same_bytes,
            status: 0,
            peer: None,
            other: Other::default(),
            targets,
        }
    }

    pub fn with_header(self, header: &'static str) -> Self {
        Self { frame: [header, "", ""], ..self }
    }

    /// A million records, which the peer also transposes.
    pub fn with_peer(self, mode: &'static [&'static str]) -> Self {
        Self { size: MILLION, peer: Some((mode, checks::same_digits)), ..self }
    }

    /// The row's input and its right output, at `blocks` of the full size's [`BLOCKS`].
    pub fn data(&self, blocks: usize) -> Data {
        let is_enough = |records: usize, bytes: usize| match self.size {
            Size::Records(all) => records >= all / BLOCKS,
            Size::Distinct(all) => records >= all / BLOCKS * blocks,
            Size::Bytes(all) => bytes >= all / BLOCKS,
        };
        let (mut rng, mut bytes) = (Rng::with_seed(SEED), 0);
        let (mut inputs, mut outputs, mut references) = (Vec::new(), Vec::new(), Vec::new());
        while !is_enough(inputs.len(), bytes) {
            let sample = Sample::new(inputs.len() + 1, &mut rng);
            let title = if self.has_titles { &format!("Grid {}\n", sample.number) } else { "" };
            let input = title.to_owned() + &(self.input)(&sample);
            bytes += input.len();
            inputs.push(input);
            outputs.push(title.to_owned() + &(self.output)(&sample.transposed()));
            references.extend(self.reference.map(|(_, write)| write(&sample)));
        }
        let [input, transposed, reference] = [inputs, outputs, references].map(|records| Text {
            frame: self.frame,
            block: records.join(self.frame[1]),
            blocks: if matches!(self.size, Size::Distinct(_)) { 1 } else { blocks },
        });
        Data {
            input,
            transposed,
            reference: self.reference.and(Some(reference)),
            copies: self.copies(),
        }
    }

    pub fn copies(&self) -> usize {
        let count = self.args.iter().skip_while(|&&arg| arg != "--copies").nth(1);
        count.map_or(1, |count| count.parse().expect("`--copies` takes a number"))
    }

    /// The row's targets. No row may be slower than the binary given with `--against`.
    pub fn all_targets(&self) -> impl Iterator<Item = Target> {
        self.targets.iter().copied().chain([Target::NoSlower])
    }

    pub fn file_name(&self) -> String {
        let words = self.name.split(|each: char| !each.is_ascii_alphanumeric());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
    }
}
