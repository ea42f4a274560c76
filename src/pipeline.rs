//! One record's way from text to text. A `Job` and a `Reader` both take it.

use crate::diagnostic::fault::Finding;
use crate::diagnostic::{Diagnostic, Error};
use crate::input::scanner::{JudgedGrid, Scanned, Scanner, View};
use crate::judge::{Depth, Expected, Judge, Verdict};
use crate::output::Output;
use crate::record::ItemKind;

pub(crate) struct Pipeline {
    pub(crate) scanner: Scanner,
}

/// What the caller brings to the next item.
pub(crate) struct Stages<'s, 'o> {
    pub(crate) depth: Depth,
    pub(crate) reference: Option<&'s mut dyn Expectations>,
    pub(crate) output: Option<&'s mut Output<'o>>,
}

/// A reference in another input.
pub(crate) trait Expectations {
    /// What the next record is held to.
    fn next(&mut self) -> Result<Expected<'_>, Error>;
}

/// An item that has been through the pipeline.
pub(crate) struct Checked {
    pub(crate) scanned: Scanned,
    /// One for each grid, if it is a record.
    pub(crate) verdicts: Vec<Verdict>,
}

/// Why no more of an input can be read.
pub(crate) enum Halt {
    Input(Box<Diagnostic>),
    Reference(Error),
}

impl Pipeline {
    /// One that reads on from the same place, and leaves this one there.
    pub(crate) fn fork(&self) -> Self {
        Self { scanner: self.scanner.clone() }
    }

    /// Takes the next item through every step. `None` if the view holds no more.
    pub(crate) fn next(
        &mut self,
        view: &mut View<'_>,
        stages: Stages<'_, '_>,
    ) -> Result<Option<Checked>, Halt> {
        let (Stages { depth, reference, mut output }, window) = (stages, view.cursor.window);
        let (text, options) = (window.text, window.options);

        // Parse and build: the container finds a record, and a format fills a builder for each grid.
        let Some(mut scanned) = self.scanner.next(view).map_err(Halt::Input)? else {
            return Ok(None);
        };
        if let Some(fault) = output.as_mut().and_then(|output| output.refusal(&scanned.item)) {
            let finding = Finding::at(scanned.item.own_span(), fault);
            return Err(Halt::Input(self.scanner.failure(finding, view)));
        }
        let ItemKind::Record(record) = &mut scanned.item.kind else {
            output.into_iter().for_each(|output| output.text(&scanned.item, text));
            return Ok(Some(Checked { scanned, verdicts: Vec::new() }));
        };

        // Validate: by the rules, and by any reference.
        let expected = reference.map(Expectations::next).transpose().map_err(Halt::Reference)?;
        let judge = Judge { text, options, depth, is_reference: options.is_reference };
        let mut verdicts = Vec::new();
        judge.record(record, expected.unwrap_or(Expected::Nothing), &mut verdicts);

        if let Some(output) = output {
            // Transform: one symmetry for each copy of the record.
            let symmetries = output.symmetries(scanned.number);
            // Write: the grids or the record's own text, or else what `check` says of it.
            output.record(&scanned.item, &verdicts, symmetries, text);
            output.verdicts(&scanned.item, &verdicts, || scanned.place(view), window);
        }
        Ok(Some(Checked { scanned, verdicts }))
    }
}

impl Checked {
    pub(crate) fn grids(&mut self) -> impl Iterator<Item = JudgedGrid<'_>> {
        let Scanned { item, last_grid, .. } = &self.scanned;
        let entries = item.record().into_iter().flat_map(|record| record.numbered(*last_grid));
        entries.zip(&mut self.verdicts).map(|((entry, number), verdict)| JudgedGrid {
            entry,
            verdict,
            number,
        })
    }
}
