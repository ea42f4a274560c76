//! Writes to stderr, and keeps the exit status.

use std::io::{self, IsTerminal, Write};

use sudoku_transpose::{Diagnostic, Problem};

use crate::args::ErrorFormat;

/// The exit status. The highest one earned wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Valid = 0,
    Invalid = 1,
    Failed = 2,
}

pub struct Reporter {
    format: ErrorFormat,
    color: bool,
    pub is_quiet: bool,
    pub status: Status,
}

impl Reporter {
    pub const fn new(format: ErrorFormat, color: bool, is_quiet: bool) -> Self {
        Self { format, color, is_quiet, status: Status::Valid }
    }

    pub fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.status = self.status.max(match diagnostic.problem() {
            Problem::Io(_) => Status::Failed,
            Problem::Repaired(_) => Status::Valid,
            _ => Status::Invalid,
        });
        print(match self.format {
            ErrorFormat::Full => diagnostic.to_full(self.color) + "\n",
            ErrorFormat::Short => diagnostic.to_short(),
            ErrorFormat::Json => diagnostic.to_json(),
        });
    }

    /// Reports a failed write, unless the reader has merely had enough.
    pub fn write_failed(&mut self, name: &str, error: &io::Error) {
        let help = match error.kind() {
            io::ErrorKind::BrokenPipe => return,
            io::ErrorKind::StorageFull => "free some space, or write somewhere else",
            _ => "check that the folder exists, and that you may write there",
        };
        self.diagnostic(&Diagnostic::io(name, &format!("cannot write {name}: {error}"), help));
    }

    pub fn note(&self, note: &str) {
        if self.is_chatty() {
            print(match self.format {
                ErrorFormat::Full => textwrap::fill(&format!("note: {note}"), wrapping()),
                _ => format!("note: {note}"),
            });
        }
    }

    pub fn shows_progress(&self) -> bool {
        self.is_chatty() && io::stderr().is_terminal()
    }

    /// With JSON errors, stderr carries nothing else.
    fn is_chatty(&self) -> bool {
        !self.is_quiet && self.format != ErrorFormat::Json
    }
}

fn wrapping() -> textwrap::Options<'static> {
    textwrap::Options::new(80)
        .subsequent_indent("      ")
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
}

/// There is nowhere to report that stderr is closed; the exit status still tells.
fn print(line: String) {
    io::stderr().write_all((line + "\n").as_bytes()).ok();
}
