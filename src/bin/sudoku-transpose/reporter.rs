//! Writes to stderr, and keeps the exit status.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use anstream::AutoStream;
use clap::ColorChoice;
use serde_json::json;
use sudoku_transpose::{Diagnostic, Problem, remark};

use crate::args::ErrorFormat;

/// The exit status. The highest one earned wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Valid = 0,
    Invalid = 1,
    Failed = 2,
    /// What a shell reports for a program that a closed pipe has killed.
    PipeClosed = 141,
}

pub struct Reporter {
    format: ErrorFormat,
    color: bool,
    /// The terminal's width in columns. The library wraps to 80 at most.
    width: usize,
    pub is_quiet: bool,
    pub status: Status,
    /// How many of the current input's errors suggest each flag. `None` counts those that suggest
    /// none.
    remedies: BTreeMap<Option<String>, usize>,
}

impl Reporter {
    pub fn new(format: ErrorFormat, color: ColorChoice, is_quiet: bool) -> Self {
        let color = match color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never,
        };
        let width = terminal_size::terminal_size_of(io::stderr())
            .map_or(usize::MAX, |(width, _)| usize::from(width.0));
        Self { format, color, width, is_quiet, status: Status::Valid, remedies: BTreeMap::new() }
    }

    pub fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.status = self.status.max(match diagnostic.problem() {
            Problem::Io(_) | Problem::Usage(_) => Status::Failed,
            _ if diagnostic.is_error() => Status::Invalid,
            _ => Status::Valid,
        });
        if diagnostic.is_error() {
            *self.remedies.entry(diagnostic.remedy().map(str::to_owned)).or_default() += 1;
        }
        print(match self.format {
            ErrorFormat::Json => diagnostic.to_json(),
            _ if matches!(diagnostic.problem(), Problem::Plan(_)) => diagnostic.to_string(),
            ErrorFormat::Full => diagnostic.to_full_within(self.color, self.width) + "\n",
            ErrorFormat::Short => diagnostic.to_short(),
        });
    }

    /// Reports that a reference cannot be used, after any `errors` that say why.
    pub fn bad_reference(&mut self, errors: &[Diagnostic]) {
        errors.iter().for_each(|error| self.diagnostic(error));
        self.note("the fault is in the reference, so no grid can be marked by it");
        self.status = Status::Failed;
    }

    /// Prints one closing line for an input with several errors, since the first has scrolled away.
    pub fn summarize(&mut self, prefix: &str, is_abridged: bool) {
        let remedies = std::mem::take(&mut self.remedies);
        let count: usize = remedies.values().sum();
        let flags =
            || remedies.iter().filter_map(|(remedy, &count)| Some((remedy.as_deref()?, count)));
        // A wrong base is one error, but the cause of others.
        let bases: Vec<&str> =
            flags().map(|(flag, _)| flag).filter(|flag| flag.contains("-base ")).collect();
        let advice = match flags().max_by_key(|&(_, count)| count) {
            _ if !bases.is_empty() => format!("try {}", bases.join(" and ")),
            Some((flag, _)) => format!("try {flag}"),
            None => "start with the first".to_owned(),
        };
        if count > 1 && self.format == ErrorFormat::Full {
            let over = if is_abridged { "over " } else { "" };
            print(format!("{prefix}{over}{count} errors; {advice}"));
        }
    }

    /// The width of the screen, if errors are written for one.
    pub fn screen(&self) -> Option<usize> {
        (self.format == ErrorFormat::Full).then_some(self.width)
    }

    /// Reports a failed write, unless the reader of a pipe has only closed it.
    pub fn write_failed(&mut self, name: &str, error: &io::Error) {
        let help = match error.kind() {
            io::ErrorKind::BrokenPipe => return,
            io::ErrorKind::StorageFull => "free some space, or write somewhere else",
            io::ErrorKind::FileTooLarge => {
                "the system limits the size of a file: raise `ulimit -f`, or compress with a name that ends in .zst"
            }
            io::ErrorKind::IsADirectory => "`--out` takes the name of a file, not of a folder",
            io::ErrorKind::PermissionDenied => {
                "check that you may write to the file and its folder; in a folder such as /tmp, \
                 only a file's owner may replace it"
            }
            io::ErrorKind::NotFound => "check that the folder exists",
            _ => "write somewhere else, or try again",
        };
        self.diagnostic(&Diagnostic::io(name, &format!("cannot write {name}: {error}"), help));
    }

    pub fn note(&self, note: &str) {
        if self.shows_notes() {
            self.remark("note", note);
        }
    }

    /// Prints a warning, which unlike a note is never left out. `code` is its code in JSON.
    pub fn warning(&self, code: &str, warning: &str) {
        match self.format {
            ErrorFormat::Json => print_json(code, "warning", warning, None),
            _ => self.remark("warning", warning),
        }
    }

    fn remark(&self, kind: &str, text: &str) {
        print(match self.format {
            ErrorFormat::Full => remark(kind, text, self.width),
            _ => format!("{kind}: {text}"),
        });
    }

    pub fn shows_progress(&self) -> bool {
        self.shows_notes() && io::stderr().is_terminal()
    }

    /// Whether notes are printed. With JSON errors, stderr carries nothing else.
    fn shows_notes(&self) -> bool {
        !self.is_quiet && self.format != ErrorFormat::Json
    }
}

/// Prints something that is about no input, with the fields of any other JSON diagnostic.
pub fn print_json(code: &str, severity: &str, message: &str, help: Option<&str>) {
    let object = json!({
        "code": code, "severity": severity, "message": message, "help": help,
        "input": null, "grid": null, "labels": [], "cells": [], "regions": [], "fix": null,
    });
    print(object.to_string());
}

/// Prints a line to stderr. A failure has nowhere to be reported, but the exit status still tells.
fn print(line: String) {
    // A Windows console shows colour codes as text until it is told otherwise.
    AutoStream::always(io::stderr()).write_all((line + "\n").as_bytes()).ok();
}
