//! Faults in the text of a grid or a record.

use super::{Setting, Worded, Wording, cells, worded};
use crate::diagnostic::fault::{DuplicateCause, Fault, Finding, JsonFault, Mend};
use crate::diagnostic::problem::Problem::{self, Malformed, NoGrid, OutOfRange, WrongShape};
use crate::grid::{Cell, RegionKind};
use crate::options::Format;
use crate::text::words::has_digit;
use crate::text::{plural, quoted};

const CELL: &str = "a cell is a digit from 1 to 9; an empty one is `.`, `0`, `_`, `*` or `x`";
const TRIPLET: &str = "a triplet is three digits: row, column and value, as in `462`";

impl Wording<'_> {
    /// `word` is the text at the fault's place.
    pub(super) fn in_reading(self, fault: &Fault, word: &[u8], found: &Finding) -> Option<Worded> {
        (self.in_cells(fault, word, found))
            .or_else(|| self.in_triplets(fault, word))
            .or_else(|| self.in_record(fault))
    }

    fn in_cells(self, fault: &Fault, word: &[u8], finding: &Finding) -> Option<Worded> {
        let row_length = |row: u8, count: usize| {
            WrongShape(format!("row {} has {}, not 9", row + self.numbering.row, cells(count)))
        };
        Some(match *fault {
            Fault::NotACell => worded(
                Malformed(format!("{} is not a cell", quoted(word))),
                "expected a digit",
                encoding_help(word).unwrap_or(CELL),
            ),
            Fault::ValueOutOfRange => worded(
                OutOfRange(format!("{} is not a value from 1 to 9", quoted(word))),
                "out of range",
                CELL,
            ),
            Fault::RowLength { row, cells } => worded(
                row_length(row, cells),
                "this row",
                "a row has nine cells; write an empty one as `.` or `0`",
            ),
            Fault::RunTogether { row, cells: count, separator } => worded(
                row_length(row, count),
                format!("{} run together", cells(word.len())),
                match separator {
                    "," => "a comma is missing",
                    ";" => "a semicolon is missing",
                    "\t" => "a tab is missing",
                    _ => "a space is missing",
                },
            ),
            Fault::SplitRow => worded(
                WrongShape("a row is split over two lines".to_owned()),
                "the first part",
                "join this line and the next; if they are two rows, add their missing cells",
            ),
            Fault::RowCount(rows) => {
                let problem = WrongShape(format!("this grid has {}, not 9", plural(rows, "row")));
                if rows < 9 {
                    let help = "add the missing rows; no other text may stand between them";
                    worded(problem, "the last row", help)
                } else {
                    let help = "remove the extra rows, or put an empty line between two grids";
                    worded(problem, "one too many", help)
                }
            }
            Fault::GridLength(count) => worded(
                WrongShape(format!("this grid has {}, not 81", cells(count))),
                if finding.mend == Mend::Impossible { "this grid" } else { "the slip is here" },
                "a grid on one line is 81 cells; write an empty one as `.` or `0`",
            ),
            Fault::WrongLabel { expected } => worded(
                Malformed(format!("this row should be labelled {expected}")),
                format!("expected {expected}"),
                "row labels run from 1 to 9 or from 0 to 8, in order",
            ),
            Fault::LabelsOrCells => worded(
                NoGrid("the first column may hold row labels or cells".to_owned()),
                "label or cell",
                "remove the labels or the trailing delimiters, or write empty cells as `0`",
            ),
            _ => return None,
        })
    }

    fn in_triplets(self, fault: &Fault, word: &[u8]) -> Option<Worded> {
        let audience = self.audience;
        Some(match *fault {
            Fault::NotATriplet => worded(
                Malformed(format!("{} is not a triplet", quoted(word))),
                if word.len() < 3 && has_digit(word) {
                    "too short"
                } else {
                    "expected three digits"
                },
                encoding_help(word).unwrap_or(TRIPLET),
            ),
            Fault::TripletOutOfRange => worded(
                OutOfRange(format!("{} has a number out of range", quoted(word))),
                "out of range",
                TRIPLET,
            ),
            Fault::ZeroValue => worded(
                OutOfRange("0 is not a value from 1 to 9".to_owned()),
                "value 0",
                format!("0 means an empty cell only with {}", audience.name(Setting::Partial)),
            ),
            Fault::OffTheGrid { axis, number } => {
                let (name, numbering) = (axis.name(), self.numbering);
                let first = if axis == RegionKind::Row { numbering.row } else { numbering.column };
                worded(
                    OutOfRange(format!("there is no {name} {number}")),
                    format!("{name} {number}"),
                    format!("{name}s run from {first} to {}", first + 8),
                )
            }
            Fault::OtherBase { axis, used } => {
                let (name, given) = (axis.name(), 1 - used);
                let [used_range, given_range] = [used, given].map(|n| format!("{n} to {}", n + 8));
                let setting = audience.ask_for(Setting::Base(axis, used));
                worded(
                    OutOfRange(format!("{name}s run from {used_range}, not from {given_range}")),
                    format!("{name} {}", 9 * used),
                    format!("{setting} to count {name}s from {used}"),
                )
            }
            Fault::DroppedZeros(count) => worded(
                Malformed(format!("leading zeros are missing from {}", plural(count, "triplet"))),
                "too short",
                "triplets that are saved as numbers lose their zeros: save them as text",
            ),
            Fault::TextAmongTriplets => worded(
                Malformed("there is text among the triplets".to_owned()),
                "not triplets",
                "remove it, or start it with `#` to make it a comment",
            ),
            Fault::Duplicate { cell, cause } => self.duplicate(cell, cause),
            _ => return None,
        })
    }

    fn duplicate(self, cell: Cell, cause: DuplicateCause) -> Worded {
        let [row, column] = self.numbering.numbers(cell);
        let help = match cause {
            DuplicateCause::SameValue => "remove one of the two".to_owned(),
            DuplicateCause::OtherValue => "the two values differ: keep the right one".to_owned(),
            DuplicateCause::SparseLines => {
                let setting = self.audience.ask_for(Setting::From(Format::TripletLines));
                format!("if each line is a grid of its own, {setting}")
            }
            DuplicateCause::SecondGrid => {
                "a second grid seems to start here: give each grid a line of its own".to_owned()
            }
        };
        worded(Problem::DuplicateCell { row, column }, "given again", help)
    }

    fn in_record(self, fault: &Fault) -> Option<Worded> {
        let field = || self.audience.name(Setting::Field);
        Some(match fault {
            Fault::LostGrid(None) => worded(
                WrongShape("a grid is missing from this line".to_owned()),
                "expected 81 cells",
                "add its 81 cells, or start the line with `#` to make it a comment",
            ),
            Fault::LostGrid(Some(name)) => worded(
                WrongShape(format!("field {} holds no grid", quoted(name.as_bytes()))),
                "expected a grid",
                format!("every record needs a grid there; {} chooses the fields to read", field()),
            ),
            Fault::Rounded => worded(
                WrongShape("a spreadsheet has rounded this grid to a number".to_owned()),
                "expected 81 cells",
                "export the data again with this column formatted as text",
            ),
            Fault::LateField(name) => worded(
                WrongShape(format!(
                    "field {} holds a grid here, but in none of the earlier records",
                    quoted(name.as_bytes())
                )),
                "its first grid",
                format!("add the missing grids, or choose the fields to read with {}", field()),
            ),
            Fault::UnclosedQuote => worded(
                Malformed("this quote is never closed".to_owned()),
                "it opens here",
                "end the field with `\"`; the file may have been cut off",
            ),
            Fault::BrokenJson(cause) => broken_json(*cause),
            Fault::NotAJsonGrid => worded(
                WrongShape("this JSON value is not a grid".to_owned()),
                "expected a grid",
                "a grid is nine arrays of nine cells, an array of 81, or a string that holds one",
            ),
            _ => return None,
        })
    }
}

fn broken_json(cause: JsonFault) -> Worded {
    let reason = match cause {
        JsonFault::EndsTooSoon => "it ends too soon",
        JsonFault::ExpectedValue => "expected a value",
        JsonFault::ExpectedKey => "expected a key in double quotes",
        JsonFault::ExpectedColon => "expected `:`",
        JsonFault::ExpectedComma(b']') => "expected `,` or `]`",
        JsonFault::ExpectedComma(_) => "expected `,` or `}`",
        JsonFault::TrailingComma => "trailing comma",
        JsonFault::LineBreakInString => "a string is not closed on its line",
        JsonFault::BadEscape => "invalid escape",
        JsonFault::TooDeep => "it is nested too deeply",
    };
    let help = match cause {
        JsonFault::EndsTooSoon => "close each `[` and `{`; the file may have been cut off",
        JsonFault::LineBreakInString => "close it with `\"`, or write the line break as `\\n`",
        JsonFault::BadEscape => "in a string, write a backslash as `\\\\`",
        _ => "check the commas and brackets here; JSON allows no comma before `]` or `}`",
    };
    worded(Malformed(format!("the JSON is broken: {reason}")), "here", help)
}

/// Characters that look right in an editor need a different explanation.
fn encoding_help(word: &[u8]) -> Option<&'static str> {
    match str::from_utf8(word) {
        Err(_) => Some("this is not UTF-8 text: retype it, or save the file as UTF-8"),
        Ok(text) if text.chars().any(|found| found.is_numeric() && !found.is_ascii()) => {
            Some("only the plain digits 0 to 9 are read: retype this one")
        }
        Ok(_) => None,
    }
}
