//! The reference files that `check` compares its inputs with.

use std::path::Path;
use std::time::Duration;

use sudoku_transpose::{Answer, Options, Reference};

use crate::input::Source;
use crate::reporter::Reporter;

pub struct Marking {
    /// The expected grids or the puzzles, or both in that order.
    files: Vec<(Source, Answer)>,
    options: Options,
    reference: Option<Reference>,
    is_used: bool,
}

impl Marking {
    pub const fn new(files: Vec<(Source, Answer)>, options: Options) -> Self {
        Self { files, options, reference: None, is_used: false }
    }

    /// Opens the reference for the next input. A reference of several records is read anew for each
    /// input, which a pipe cannot be if there `are_several`. Returns false after reporting a failure.
    pub fn prepare(
        &mut self,
        timeout: Duration,
        are_several: bool,
        reporter: &mut Reporter,
    ) -> bool {
        if self.reference.as_ref().is_some_and(|open| open.is_single() || !self.is_used) {
            return true;
        }
        let open = |(source, answer): &(Source, Answer)| match source.open(timeout, None) {
            Ok(input) => Reference::open(&source.name(), input, *answer, &self.options),
            Err(error) => Err(source.unreadable(&error).into()),
        };
        let opened: Result<Vec<Reference>, _> = self.files.iter().map(open).collect();
        if let Err(error) = &opened {
            reporter.bad_reference(error.diagnostics());
        }
        self.reference = opened.into_iter().flatten().reduce(Reference::beside);
        let is_a_pipe = |source: &&Source| {
            !matches!(source, Source::Url(_)) && !source.path().is_some_and(Path::is_file)
        };
        if let Some(pipe) = self.files.iter().map(|(source, _)| source).find(is_a_pipe)
            && self.reference.take_if(|open| are_several && !open.is_single()).is_some()
        {
            let cause =
                "a reference of several records is read once for each input, and this is a pipe";
            reporter.diagnostic(
                &pipe.cannot_read(cause, "save it to a file, or mark one input at a time"),
            );
        }
        if !self.is_used && self.reference.as_ref().is_some_and(Reference::is_symmetric) {
            let name = self.files[0].0.name();
            reporter.warning("sudoku::unexpected_grid", &format!("{name} is symmetric: it equals its own transpose, so an unchanged copy passes too; use a grid that is not symmetric"));
        }
        self.is_used = false;
        self.reference.is_some()
    }

    pub const fn reference(&mut self) -> Option<&mut Reference> {
        self.is_used = true;
        self.reference.as_mut()
    }
}
