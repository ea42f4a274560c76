//! The file that `check` holds its inputs to.

use std::time::Duration;

use sudoku_transpose::{Answer, Options, Reference};

use crate::input::Source;
use crate::reporter::{Reporter, Status};

pub struct Marking {
    source: Source,
    answer: Answer,
    options: Options,
    reference: Option<Reference>,
    is_used: bool,
}

impl Marking {
    pub const fn new(source: Source, answer: Answer, options: Options) -> Self {
        Self { source, answer, options, reference: None, is_used: false }
    }

    /// Makes the reference ready for an input: one of several records is read anew for each. False
    /// if that fails, which has been reported.
    pub fn prepare(&mut self, timeout: Duration, reporter: &mut Reporter) -> bool {
        if self.reference.as_ref().is_some_and(|open| open.is_single() || !self.is_used) {
            return true;
        }
        let name = self.source.name();
        let opened = match self.source.open(timeout, reporter, None) {
            Ok(input) => Reference::open(&name, input, self.answer, &self.options),
            Err(error) => Err(self.source.unreadable(&error).into()),
        };
        if let Err(error) = &opened {
            error.diagnostics().iter().for_each(|diagnostic| reporter.diagnostic(diagnostic));
            blame_the_reference(reporter);
        }
        (self.reference, self.is_used) = (opened.ok(), false);
        self.reference.is_some()
    }

    pub const fn reference(&mut self) -> Option<&mut Reference> {
        self.is_used = true;
        self.reference.as_mut()
    }
}

pub fn blame_the_reference(reporter: &mut Reporter) {
    reporter.note("the fault is in the reference, so no grid can be marked by it");
    reporter.status = Status::Failed;
}
