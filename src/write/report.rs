//! Writes the report: a row for each record, as CSV or JSON.

use super::task::Task;
use crate::check::Verdict;
use crate::diagnostic::{Problem, Wording};
use crate::grid::{Grid, Role, Symmetry};
use crate::options::Options;
use crate::read::record::{RawEntry, RawRecord};
use crate::read::window::Window;
use crate::text::printable;

const FIELDS: [&str; 11] = [
    "input", "record", "line", "verdict", "code", "message", "filled", "wrong", "symmetry", "grid",
    "field",
];

/// A record's number in its input and its first line, both from 1.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) record: u64,
    pub(crate) line: u64,
}

#[derive(Default)]
pub(crate) struct ReportRow<'a> {
    pub(crate) place: Option<Place>,
    pub(crate) verdict: &'static str,
    pub(crate) code: Option<&'static str>,
    pub(crate) message: Option<String>,
    pub(crate) wrong: Option<usize>,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) grid: Option<Grid>,
    pub(crate) field: Option<&'a str>,
}

impl<'a> ReportRow<'a> {
    /// The row for a problem with an input as a whole.
    pub(crate) fn of_input(problem: &Problem) -> Self {
        let verdict =
            if matches!(problem, Problem::UnexpectedGrid(_)) { "invalid" } else { "unreadable" };
        let (code, message) = (Some(problem.code()), Some(problem.to_string()));
        Self { verdict, code, message, ..Self::default() }
    }

    /// The rows of a record: one for each of its answers, or else one for all of it.
    pub(crate) fn of_record(
        record: &'a RawRecord,
        verdicts: &'a [Verdict],
        window: Window<'_>,
        mut write: impl FnMut(Self),
    ) {
        let Window { text, options, .. } = window;
        let all = || record.entries.iter().zip(verdicts);
        let is_an_answer =
            |entry: &RawEntry| entry.role == Role::Independent && entry.field.is_some();
        if !(window.takes_answers() && record.checked().all(is_an_answer)) {
            return write(Self::of_grids(all(), text, options));
        }
        let bad_references =
            all().filter(|(entry, verdict)| entry.role == Role::Reference && !verdict.is_valid);
        for answer in all().filter(|(entry, _)| entry.role != Role::Reference) {
            write(Self::of_grids(bad_references.clone().chain([answer]), text, options));
        }
    }

    fn of_grids(
        grids: impl DoubleEndedIterator<Item = (&'a RawEntry, &'a Verdict)> + Clone,
        text: &[u8],
        options: &Options,
    ) -> Self {
        let all = || grids.clone();
        let checked = || all().filter(|(entry, _)| entry.role != Role::Reference);
        let problem = all().find_map(|(entry, verdict)| {
            let error = verdict.findings.first().filter(|_| !verdict.is_valid)?;
            let numbering = entry.builder.numbering;
            Some(Wording { text, numbering, audience: options.audience }.finding(error).problem)
        });
        let readable = || checked().filter(|(entry, verdict)| verdict.is_marked(&entry.builder));
        let verdict = match all().all(|(_, verdict)| verdict.is_valid) {
            true if all().all(|(_, verdict)| verdict.findings.is_empty()) => "valid",
            true => "repaired",
            false if readable().next().is_none() => "unreadable",
            false => "invalid",
        };
        let comparison = readable().filter_map(|(_, verdict)| verdict.comparison).next_back();
        let last = checked().next_back().map(|(entry, _)| entry);
        Self {
            place: None,
            verdict,
            code: problem.as_ref().map(Problem::code),
            message: problem.as_ref().map(Problem::to_string),
            wrong: readable().filter_map(|(_, verdict)| verdict.wrong).next_back(),
            symmetry: comparison.and_then(|comparison| comparison.symmetry),
            grid: last.filter(|entry| entry.builder.is_readable).map(|entry| entry.builder.grid),
            field: last.and_then(RawEntry::full_path).map(|path| &**path),
        }
    }
}

/// Writes the rows of one input.
#[derive(Clone)]
pub(crate) struct Report {
    is_json: bool,
    /// The input's name, as a field.
    input: Vec<u8>,
}

impl Report {
    pub(crate) fn new(task: Task, name: &str) -> Option<Self> {
        task.is_report().then_some(())?;
        let report = Self { is_json: task == Task::ReportJson, input: Vec::new() };
        let mut input = Vec::new();
        report.write_text(&printable(name.as_bytes()), &mut input);
        Some(Self { input, ..report })
    }

    pub(super) fn header(&self) -> String {
        if self.is_json { String::new() } else { FIELDS.join(",") + "\n" }
    }

    pub(crate) fn write(&self, row: &ReportRow<'_>, out: &mut Vec<u8>) {
        let mut fields = Fields { is_json: self.is_json, index: 0, out };
        fields.next(Some(&self.input), |input, out| out.extend_from_slice(input));
        fields.next(row.place.map(|place| place.record), write_number);
        fields.next(row.place.map(|place| place.line), write_number);
        fields.word(Some(row.verdict.as_bytes()));
        fields.word(row.code.map(str::as_bytes));
        fields.next(row.message.as_ref(), |message, out| self.write_text(message, out));
        fields.next(row.grid.map(|grid| grid.filled() as u64), write_number);
        fields.next(row.wrong.map(|wrong| wrong as u64), write_number);
        fields.word(row.symmetry.and_then(Symmetry::name).map(str::as_bytes));
        let digits = row.grid.map(|grid| grid.values.map(|value| b'0' + value));
        fields.word(digits.as_ref().map(|digits| &digits[..]));
        fields.next(row.field, |field, out| {
            match field.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
                true => self.write_text(field, out),
                false => self.write_text(&printable(field.as_bytes()), out),
            }
        });
        out.extend_from_slice(if self.is_json { b"}\n" } else { b"\n" });
    }

    /// Writes `text`, which has no control characters, as a CSV field or a JSON string.
    fn write_text(&self, text: &str, out: &mut Vec<u8>) {
        if self.is_json {
            // Writing to memory cannot fail.
            serde_json::to_writer(out, text).ok();
            return;
        }
        // A spreadsheet takes a field that starts so for a formula, unless an apostrophe is first.
        let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        // Where semicolons part the fields, a formula could start after one.
        match memchr::memchr3(b',', b';', b'"', text.as_bytes()) {
            None => [guard, text].iter().for_each(|part| out.extend_from_slice(part.as_bytes())),
            Some(_) => out.extend(["\"", guard, &text.replace('"', "\"\""), "\""].concat().bytes()),
        }
    }
}

/// The fields of one row, written in the order of [`FIELDS`].
struct Fields<'a> {
    is_json: bool,
    index: usize,
    out: &'a mut Vec<u8>,
}

impl Fields<'_> {
    #[inline(always)]
    fn next<T>(&mut self, value: Option<T>, write: impl FnOnce(T, &mut Vec<u8>)) {
        if self.is_json {
            self.out.extend_from_slice(if self.index == 0 { b"{\"" } else { b",\"" });
            self.out.extend_from_slice(FIELDS[self.index].as_bytes());
            self.out.extend_from_slice(if value.is_some() { b"\":" } else { b"\":null" });
        } else if self.index > 0 {
            self.out.push(b',');
        }
        self.index += 1;
        if let Some(value) = value {
            write(value, self.out);
        }
    }

    /// Writes a field of our own text, which needs no escaping.
    #[inline(always)]
    fn word(&mut self, word: Option<&[u8]>) {
        let quote = self.is_json.then_some(b'"');
        self.next(word, |word, out| {
            out.extend(quote);
            out.extend_from_slice(word);
            out.extend(quote);
        });
    }
}

fn write_number(number: u64, out: &mut Vec<u8>) {
    serde_json::to_writer(out, &number).ok();
}
