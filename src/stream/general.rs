//! Runs the general path on a copy of the driver's state: in a worker, or to check the fast path.

use std::io;

use super::collector::Collector;
use super::fast::{Batch, Stretch};
use super::summary::Counts;
use crate::check::Depth;
use crate::options::Options;
use crate::pipeline::{Checked, Pipeline, Stages};
use crate::read::chunks::Chunk;
use crate::read::scanner::{Scanner, View};
use crate::text::count_line_ends;
use crate::write::{Output, OutputState};

/// A copy of the driver's state at the end of a record.
#[derive(Clone)]
pub(super) struct GeneralPath<'a> {
    scanner: Scanner,
    output: OutputState,
    options: &'a Options,
    depth: Depth,
}

impl<'a> GeneralPath<'a> {
    pub(super) fn new(scanner: &Scanner, collector: &Collector<'a>) -> Self {
        let (output, depth) = (collector.output.state(), collector.depth());
        Self { scanner: scanner.clone(), output, options: collector.options, depth }
    }

    /// Finds the stretches of `chunk` that the driver would only count and write. The chunk may start
    /// inside a record, so each other item ends a stretch, and reading starts afresh after it.
    pub(super) fn scan(&self, chunk: &Chunk, batch: &mut Batch) {
        let (text, context) = (chunk.padded().text(), self.scanner.container.context());
        let mut view = self.scanner.view(text, chunk.is_last, self.options);
        let (mut state, mut sink) = (self.output.clone(), io::sink());
        let mut output = state.output(&mut sink);
        let (mut pipeline, mut stretch) = (self.pipeline(), Stretch::default());
        loop {
            let next = pipeline.next(&mut view, stages(Depth::Verdict, &mut output)).ok().flatten();
            let is_routine = |checked: &&Checked| {
                pipeline.scanner.container.context() == context && is_routine(checked, text)
            };
            let (at, written) = (view.cursor.at, output.pending().len());
            if let Some(Checked { scanned, verdicts, digest, .. }) =
                next.as_ref().filter(is_routine)
            {
                if let Some(record) = scanned.item.record() {
                    stretch.counts.add(record, verdicts);
                    stretch.counts.digest.append(*digest);
                    (stretch.text.end, stretch.out.end) = (at, written);
                }
                continue;
            }
            stretch.lines = count_line_ends(&text[stretch.text.clone()]);
            batch.stretches.extend(Some(stretch).filter(|ended| ended.counts.records > 0));
            if next.is_none() {
                break;
            }
            pipeline = self.pipeline();
            stretch = Stretch { text: at..at, out: written..written, ..Stretch::default() };
        }
        batch.context = Some(context);
        batch.out.replace(output.pending());
    }

    /// Whether the general path, from the cursor to `end`, gives the same `counts` and `written`
    /// bytes.
    pub(super) fn agrees(
        mut self,
        view: &View<'_>,
        end: usize,
        counts: Counts,
        written: &[u8],
    ) -> bool {
        let (mut pipeline, mut view, mut sink) = (self.pipeline(), view.fork(), io::sink());
        let (mut output, mut counted) = (self.output.output(&mut sink), Counts::default());
        while view.cursor.at < end {
            match pipeline.next(&mut view, stages(self.depth, &mut output)) {
                Ok(Some(Checked { scanned, verdicts, digest, .. })) => {
                    counted.digest.append(digest);
                    scanned.item.record().iter().for_each(|record| counted.add(record, &verdicts));
                }
                // The general path looks further ahead, so it may need more of the input.
                Ok(None) => return !view.cursor.window.is_last,
                Err(_) => return false,
            }
        }
        let writes_alike = output.pending() == written || output.history.has_stopped;
        view.cursor.at == end && counted == counts && writes_alike
    }

    fn pipeline(&self) -> Pipeline {
        Pipeline::new(self.scanner.clone(), None)
    }
}

fn stages<'s, 'o>(depth: Depth, output: &'s mut Output<'o>) -> Stages<'s, 'o> {
    Stages { depth, reference: None, seen: None, output: Some(output) }
}

/// Whether an item is routine: it needs no message and no note. An item in a JSON list or map never
/// is, since those are counted and compared as they are read.
pub(super) fn is_routine(checked: &Checked, text: &[u8]) -> bool {
    let item = &checked.scanned.item;
    checked.verdicts.iter().all(|verdict| verdict.is_valid && verdict.findings.is_empty())
        && item.joint.is_none()
        && item.commented_grids.is_empty()
        && item.left_out.is_empty()
        && !item.entries().iter().any(|entry| entry.builder.has_two_marks(text))
}
