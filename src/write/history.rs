//! What a job has written for its earlier inputs.

use std::io::{self, Write};

use super::digest::Digest;
use crate::options::{Format, Numbering, Style};
use crate::read::plan::Plan;

/// What one input's output must know of those before it.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// The style of the grids that have been written, if any have.
    pub(crate) style: Option<Style>,
    /// Whether the first input that was written kept its text.
    pub(crate) keeps_text: bool,
    /// Whether triplets were written that read back only as `triplet-lines`.
    pub(crate) is_sparse: bool,
    /// The hash of the grids of earlier inputs, if the plan takes one.
    pub(crate) digest: Digest,
    /// The plan by which the first input that was written was read.
    pub(crate) first_input: Option<Plan>,
    /// The first grid of a `.json` file, until it is known whether a list must be opened for it.
    pub(super) held: Option<Vec<u8>>,
    /// Set by the first invalid grid, unless those are skipped.
    pub(crate) has_stopped: bool,
    /// The records in earlier inputs. A random symmetry depends on a record's number in the run.
    pub(crate) records: u64,
    pub(super) lacks_line_end: bool,
    /// The numbering of the first triplets that were written.
    pub(super) numbering: Option<Numbering>,
    /// The last header that was written, of a table or of the report.
    pub(super) header: Option<Vec<u8>>,
}

impl History {
    /// Closes a JSON list that is open. Any later grid starts another.
    pub(crate) fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let open = self.style.take_if(|style| style.format == Format::JsonArray);
        match self.held.take() {
            Some(lone) => out.write_all(&[&lone[..], b"\n"].concat()),
            None => open.map_or(Ok(()), |style| out.write_all(style.frame()[2])),
        }
    }
}
