//! The words for every fault, in one table. A fault that is not in it does not compile.

use super::advice::Setting;
use super::inputs::{START, describe, formats, no_grid};
use super::notes::{Note, NoteKind};
use super::phrases::{Worded, Wording, cells, listed, worded};
use super::reading::{broken_json, encoding_help};
use super::verdicts::{moved, unexpected};
use crate::diagnostic::fault::{Fault, FieldName, Finding, Incomparable, Mend, Unsupported};
use crate::diagnostic::problem::Problem::{self, Malformed, NoGrid, OutOfRange, Usage, WrongShape};
use crate::grid::Difference;
use crate::text::{has_digit, plural, printable, quoted};

const CELL: &str = "a cell is a digit from 1 to 9; an empty one is `.`, `0`, `_`, `*` or `x`";
const TRIPLET: &str = "a triplet is three digits: row, column and value, as in `462`";
const PAIRING: &str = "the reference needs one record for all, or one for each in the same order";
/// A table may have hundreds of columns.
const MOST_LISTED_FIELDS: usize = 30;

impl Wording<'_> {
    /// The problem and the help, with what should be written instead where that is known.
    pub(in crate::diagnostic) fn explained(self, finding: &Finding) -> Worded {
        let mut worded = self.finding(finding);
        if finding.is_error() {
            worded.help = self.with_remedy(&worded.help, finding).into();
        }
        worded
    }

    pub(crate) fn finding(self, finding: &Finding) -> Worded {
        let word = finding.span().map_or(&[][..], |span| self.slice(span));
        let audience = self.audience;
        let field = || audience.name(Setting::Field);
        let row_length = |row: u8, count: usize| {
            WrongShape(format!("row {} has {}, not 9", row + self.numbering.row, cells(count)))
        };
        match finding.fault {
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

            Fault::HeaderOrRow => worded(
                WrongShape("this grid has 8 rows under its column numbers, not 9".to_owned()),
                "the column numbers",
                format!(
                    "add the missing row or, if this line is one, name the format with {}",
                    audience.name(Setting::AnyFormat)
                ),
            ),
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
                let (name, first) = (axis.name(), self.numbering.first(axis));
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
                "remove it, or start its line with `#` to make that a comment",
            ),
            Fault::Duplicate { cell, cause } => self.duplicate(cell, cause),

            Fault::TypedTwice(count, region) => self.typed_twice(finding.cells[0], count, region),
            Fault::Misnumbered { meant, typed } => self.misnumbered(meant, typed),
            Fault::LostGrid(None) => worded(
                WrongShape("a grid is missing from this line".to_owned()),
                "expected 81 cells",
                "add its 81 cells, or remove the record",
            ),
            Fault::LostGrid(Some(ref name)) => worded(
                WrongShape(format!("field {} holds no grid", quoted(name.as_bytes()))),
                "expected a grid",
                format!("a grid was expected here; if this field is only text, choose the others with {}", field()),
            ),
            Fault::Rounded => worded(
                WrongShape("a spreadsheet has rounded this grid to a number".to_owned()),
                "expected 81 cells",
                "export the data again with this column formatted as text",
            ),
            Fault::LateField(ref name) => worded(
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
            Fault::BrokenJson(cause) => broken_json(cause),
            Fault::BrokenList(cause) => {
                let broken = broken_json(cause);
                Worded {
                    help: format!("{}; the rest of the input was not read", broken.help).into(),
                    ..broken
                }
            }
            Fault::NotAJsonGrid => worded(
                WrongShape("this JSON value is not a grid".to_owned()),
                "expected a grid",
                "a grid is nine arrays of nine cells, an array of 81, or a string that holds one",
            ),
            Fault::FieldCount { found, expected } => worded(
                WrongShape(format!(
                    "this row has {}, but the others have {expected}",
                    plural(found, "field")
                )),
                "which field is which?",
                "put quotes around a field that holds the delimiter, or add the missing field",
            ),
            Fault::UnreadGrid { is_in_field, is_loose } => self.unread_grid(is_in_field, is_loose),
            Fault::UnreadAnswer => worded(
                Problem::UnreadGrid("the last attempt at an answer cannot be read".to_owned()),
                "this may be an attempt",
                "mark this one by hand; an answer inside `<answer>` tags is read whatever follows it",
            ),
            Fault::MissingCells(cause) => self.missing(&finding.cells, cause),
            Fault::Conflicts { ref conflicts, cause } => self.conflicts(conflicts, cause),
            Fault::NoSolution(dead_end) => self.no_solution(dead_end),
            Fault::SeveralSolutions(cell, [one, other]) => worded(
                Problem::SeveralSolutions(format!(
                    "this puzzle has more than one solution: {} can be {one} or {other}",
                    self.cell(cell)
                )),
                "not settled by the clues",
                "a clue may have been lost: add one in the marked cell, and check again",
            ),
            Fault::ClueMismatch(ref slips) => {
                let place: String = finding.cells.iter().take(1).map(|&at| self.cell(at)).collect();
                let help = format!("the two differ at {place}: check that they belong together");
                worded(
                    Problem::ClueMismatch { count: finding.cells.len(), places: self.slips(slips) },
                    "this grid",
                    help,
                )
            }
            // A report words millions of these, and `format!` would slow it.
            Fault::Unexpected(Difference::Cells(count), ref slips) => unexpected(
                [
                    count.to_string().as_str(),
                    if count == 1 { " cell differs" } else { " cells differ" },
                    " from the expected grid",
                    &self.slips(slips),
                ]
                .concat(),
                "this grid",
                "correct the cells that differ",
            ),
            Fault::Unexpected(Difference::AnotherGrid(count), _) => unexpected(
                format!("this is another grid: {count} cells differ from the expected one"),
                "this grid",
                "check that this is the right file, and that it was made from the given grid",
            ),
            Fault::Unexpected(Difference::Moved { ref found, ref expected }, _) => {
                moved(**found, **expected)
            }
            Fault::DuplicateGrid { ref place, is_identical } => {
                let how = if is_identical { "identical" } else { "equivalent" };
                let message =
                    format!("this grid is {how} to the one at {}", printable(place.as_bytes()));
                let why = if is_identical { "" } else { "a symmetry turns one into the other; " };
                worded(
                    Problem::DuplicateGrid(message),
                    "a repeat",
                    format!("{why}remove one of the two"),
                )
            }
            Fault::ReferenceEnded { records } => unexpected(
                format!("the reference ends after {}", plural(records as usize, "record")),
                "nothing to compare with, from here on",
                PAIRING,
            ),
            Fault::InputEnded { records, expected } => unexpected(
                format!(
                    "the input has {}, but the reference has {expected}",
                    plural(records as usize, "record")
                ),
                "",
                PAIRING,
            ),
            Fault::Unrepaired(ref refusal) => self.refusal(refusal),
            Fault::Repaired(ref mended) => {
                let before = Finding { fault: (**mended).clone(), ..finding.clone() };
                self.repaired(&before, self.finding(&before))
            }
            Fault::Repairs(ref repairs) => self.repairs(repairs, |each| self.finding(each)),

            Fault::Empty => no_grid("the input is empty".to_owned()),
            Fault::NoGrid(None) => no_grid("no grid was found".to_owned()),
            Fault::NoGrid(Some(format)) => {
                no_grid(format!("no grid in the `{format}` format was found"))
            }
            Fault::Unsupported(unsupported) => {
                let (problem, help) = describe(unsupported);
                match unsupported {
                    Unsupported::Binary | Unsupported::Markup => {
                        worded(problem, START, format!("{help}; {}", formats()))
                    }
                    _ => worded(problem, START, help),
                }
            }
            Fault::Ambiguous(one, other) => {
                let [one, other] = [one, other].map(Setting::From);
                let message = "this input reads as rows and as triplets, and the two grids differ";
                let (one, other) = (audience.name(one), audience.name(other));
                let help = format!("say which it is with {one} or {other}");
                worded(NoGrid(message.to_owned()), START, help)
            }
            Fault::SeveralGrids => worded(
                NoGrid("the text holds more than one grid".to_owned()),
                START,
                "read a collection with `Reader`",
            ),
            Fault::TooLarge { what, hint, may_be_sparse } => {
                self.too_large(what, hint, may_be_sparse)
            }
            Fault::UnknownField { ref name, ref known } => {
                let help = match known[..] {
                    [] => "only a table's columns and the members of JSON are fields".to_owned(),
                    _ => format!("the fields are {}", fields(known)),
                };
                worded(Usage(format!("there is no field {}", quoted(name.as_bytes()))), START, help)
            }
            Fault::AmbiguousField { ref name, ref paths } => worded(
                Usage(format!("{} is not one field with one answer", quoted(name.as_bytes()))),
                "in this record",
                format!(
                    "name one of {}; `*` in place of an index takes each element",
                    fields(paths)
                ),
            ),
            Fault::Incomparable(why) => worded(
                Usage(
                    match why {
                        Incomparable::SeveralPuzzles => {
                            "this record has several puzzles, and only one could be compared"
                        }
                        Incomparable::PuzzleWithSolutions => {
                            "this is a puzzle, but the file to compare it with has only complete grids"
                        }
                        Incomparable::SolutionWithPuzzles => {
                            "this is a complete grid, but the file to compare it with is known by its puzzles"
                        }
                    }
                    .to_owned(),
                ),
                "this grid",
                format!("compare puzzles with puzzles, or solutions with solutions; in a table or JSON, {} chooses which", field()),
            ),
            Fault::TextCannotBeKept { input, output } => worded(
                Usage(format!("the text of `{input}` input cannot be kept in `{output}` output")),
                START,
                format!("{} writes the input's own format", audience.name(Setting::KeepText)),
            ),
            Fault::FieldsDropped(format) => worded(
                Usage(format!("writing this as `{format}` would drop the fields beside its grids")),
                "this has more than grids",
                format!(
                    "to keep them, write this input alone to a file with its own extension; to write only the grids, pass `--to {format}`"
                ),
            ),
            Fault::InputsDiffer => worded(
                Usage(
                    "this input cannot be joined to the first, whose columns or layout differ"
                        .to_owned(),
                ),
                START,
                "write each to a file of its own, or pass `--to json` or another format to write only the grids",
            ),
            Fault::Columns => worded(
                Usage(
                    "this JSON is saved by columns, so a row's values cannot be kept together"
                        .to_owned(),
                ),
                "a column",
                "save it by records, as pandas' `to_json(orient=\"records\")` does",
            ),
            Fault::KeyTwice => worded(
                Usage("the copies of a record in a map would all have one key".to_owned()),
                "this record",
                "save the records as a list, with each key as a member",
            ),
            Fault::CommentedGrids { first_line, count } => {
                let note = Note { kind: NoteKind::CommentedGrids { first_line, count }, audience };
                let help = "if it is data, remove the `#` or `//` before it";
                worded(Problem::UnreadGrid(note.to_string()), "", help)
            }
            Fault::Plan(ref lines) => worded(Problem::Plan(lines.clone()), "", ""),
            Fault::Io { ref cause } => worded(
                Problem::Io(printable(cause.as_bytes())),
                "",
                "the input was not read to its end",
            ),
        }
    }
}

fn fields(names: &[FieldName]) -> String {
    let shown = names
        .iter()
        .take(MOST_LISTED_FIELDS)
        .map(|name| format!("`{}`", printable(name.as_bytes())));
    listed(shown.chain((names.len() > MOST_LISTED_FIELDS).then(|| "more".to_owned())))
}
