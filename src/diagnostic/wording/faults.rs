//! The words for every fault, in one table. A fault that is not in it does not compile.

use super::advice::Setting;
use super::inputs::{START, describe, no_grid};
use super::notes::Note;
use super::phrases::{Worded, Wording, cells, fields};
use super::reading::{broken_json, encoding_help};
use super::verdicts::moved;
use crate::diagnostic::fault::{
    Fault, FieldName, Finding, Incomparable, NeededEdit, NoteKind, Parting, Unsupported,
};
use crate::diagnostic::problem::Problem::{
    self, Malformed, NoGrid, OutOfRange, UnexpectedGrid, UnreadGrid, Usage, WrongShape,
};
use crate::grid::Difference;
use crate::options::{Format, list_of_formats};
use crate::text::{has_digit, is_missing_value, plural, printable, quoted};

const CELL: &str = "a cell is a digit from 1 to 9; an empty one is `.`, `0`, `_`, `*` or `x`";
const TRIPLET: &str = "a triplet is three digits: row, column and value, as in `462`";
const BY_POSITION: &str = "records meet the reference's by position, not by id: sort both alike";
const PAIRING: &str = "the reference needs one record for all, or one for each in the same order";

impl Wording<'_> {
    /// The problem and the help, with what should be written instead where that is known.
    pub(in crate::diagnostic) fn explained(self, finding: &Finding) -> Worded {
        let mut worded = self.finding(finding);
        if finding.is_error() {
            worded.help = self.with_remedy(&worded.help, finding).into();
        }
        if !finding.other_fields.is_empty() {
            let fields = self.audience.ask_for_fields(&finding.other_fields);
            let advice = format!("; or, if this is only text, {fields} to leave it as it is");
            worded.help.to_mut().push_str(&advice);
        }
        worded
    }

    pub(crate) fn finding(self, finding: &Finding) -> Worded {
        let word = finding.span().map_or(&[][..], |span| self.slice(span));
        let audience = self.audience;
        let field = || audience.name(Setting::Field);
        let only_grids = |format: Format| {
            let keep = "to keep all its text, write this input alone to a file of its own kind";
            format!("{keep}; to write only the grids, {}", audience.ask_for(Setting::To(format)))
        };
        let row_length = |row: u8, count: usize| {
            WrongShape(format!("row {} has {}, not 9", row + self.numbering.row, cells(count)))
        };
        match finding.fault {
            Fault::NotACell => Malformed(format!("{} is not a cell", quoted(word)))
                .label("expected a digit")
                .help(encoding_help(word).unwrap_or(CELL)),
            Fault::ValueOutOfRange => {
                let message = format!("{} is not a value from 1 to 9", quoted(word));
                OutOfRange(message).label("out of range").help(CELL)
            }
            Fault::RowLength { row, cells } => row_length(row, cells)
                .label("this row")
                .help("a row has nine cells; write an empty one as `.` or `0`"),
            Fault::RunTogether { row, cells: count, separator } => row_length(row, count)
                .label(format!("{} run together", cells(word.len())))
                .help(match separator {
                    "," => "a comma is missing",
                    ";" => "a semicolon is missing",
                    "\t" => "a tab is missing",
                    _ => "a space is missing",
                }),
            Fault::SplitRow => WrongShape("a row is split over two lines".to_owned())
                .label("the first part")
                .help("join this line and the next; if they are two rows, add their missing cells"),
            Fault::CutSpaces => WrongShape("these rows have lost their trailing spaces".to_owned())
                .label("a space is an empty cell here")
                .help("pad each row to nine characters, or write the empty cells as `.`"),
            Fault::RowCount(rows) => {
                let problem = WrongShape(format!("this grid has {}, not 9", plural(rows, "row")));
                if rows < 9 {
                    let help = "add the missing rows; no other text may stand between them";
                    problem.label("the last row").help(help)
                } else {
                    let help = "remove the extra rows, or put an empty line between two grids";
                    problem.label("one too many").help(help)
                }
            }
            Fault::GridLength(count) => {
                let is_located = finding.needs != NeededEdit::Impossible;
                WrongShape(format!("this grid has {}, not 81", cells(count)))
                    .label(if is_located { "the slip is here" } else { "this grid" })
                    .help("a grid on one line is 81 cells; write an empty one as `.` or `0`")
            }
            Fault::WrongLabel { expected } => {
                Malformed(format!("this row should be labelled {expected}"))
                    .label(format!("expected {expected}"))
                    .help("row labels run from 1 to 9 or from 0 to 8, in order")
            }
            Fault::LabelsOrCells => {
                let message = "the first column may hold row labels or cells";
                let help =
                    "remove the labels or the trailing delimiters, or write empty cells as `0`";
                NoGrid(message.to_owned()).label("label or cell").help(help)
            }

            Fault::HeaderOrRow => {
                let from = audience.name(Setting::AnyFormat);
                let help = format!(
                    "add the missing row or, if this line is one, name the format with {from}"
                );
                WrongShape("this grid has 8 rows under its column numbers, not 9".to_owned())
                    .label("the column numbers")
                    .help(help)
            }
            Fault::NotATriplet => {
                let is_short = word.len() < 3 && has_digit(word);
                Malformed(format!("{} is not a triplet", quoted(word)))
                    .label(if is_short { "too short" } else { "expected three digits" })
                    .help(encoding_help(word).unwrap_or(TRIPLET))
            }
            Fault::TripletOutOfRange => {
                let message = format!("{} has a number out of range", quoted(word));
                OutOfRange(message).label("out of range").help(TRIPLET)
            }
            Fault::ZeroValue => {
                let partial = audience.name(Setting::Partial);
                let help = format!("0 means an empty cell only with {partial}");
                OutOfRange("0 is not a value from 1 to 9".to_owned()).label("value 0").help(help)
            }
            Fault::OffTheGrid { axis, number } => {
                let (name, first) = (axis.name(), self.numbering.first(axis));
                OutOfRange(format!("there is no {name} {number}"))
                    .label(format!("{name} {number}"))
                    .help(format!("{name}s run from {first} to {}", first + 8))
            }
            Fault::OtherBase { axis, used } => {
                let (name, given) = (axis.name(), 1 - used);
                let [used_range, given_range] = [used, given].map(|n| format!("{n} to {}", n + 8));
                let setting = audience.ask_for(Setting::Base(axis, used));
                OutOfRange(format!("{name}s run from {used_range}, not from {given_range}"))
                    .label(format!("{name} {}", 9 * used))
                    .help(format!("{setting} to count {name}s from {used}"))
            }
            Fault::DroppedZeros(count) => {
                let triplets = plural(count, "triplet");
                Malformed(format!("leading zeros are missing from {triplets}"))
                    .label("too short")
                    .help("triplets that are saved as numbers lose their zeros: save them as text")
            }
            Fault::TextAmongTriplets => Malformed("there is text among the triplets".to_owned())
                .label("not triplets")
                .help("remove it, or start its line with `#` to make that a comment"),
            Fault::Duplicate { cell, cause } => self.duplicate(cell, cause),

            Fault::TypedTwice(count, region) => self.typed_twice(finding.cells[0], count, region),
            Fault::Misnumbered { meant, typed } => self.misnumbered(meant, typed),
            Fault::LostGrid(ref name) => {
                lost_grid(name.as_ref()).help("add its 81 cells, or remove the record")
            }
            Fault::Unsolved(ref name) => {
                let partial = audience.ask_for(Setting::Partial);
                let advice = if word.len() > 1 && !is_missing_value(word) && name.is_some() {
                    format!("empty the field and {partial}")
                } else {
                    partial
                };
                lost_grid(name.as_ref())
                    .help(format!("if only some records have this grid, {advice}"))
            }
            Fault::Mask(ref name) => {
                let name = quoted(name.as_bytes());
                Problem::Conflict(format!("field {name} repeats a few values, as a mask does"))
                    .label("no grid")
                    .help("remove the field")
            }
            Fault::Rounded => {
                WrongShape("a spreadsheet has rounded this grid to a number".to_owned())
                    .label("expected 81 cells")
                    .help("export the data again with this column formatted as text")
            }
            Fault::LateField { ref name, fills_field } => {
                let name = quoted(name.as_bytes());
                let message =
                    format!("field {name} holds a grid here, but in none of the earlier records");
                let partial = audience.ask_for(Setting::Partial);
                let help = match fills_field {
                    true => format!("if only some records have this grid, {partial}"),
                    false => "add the missing grids".to_owned(),
                };
                WrongShape(message).label("its first grid").help(help)
            }
            Fault::UnevenColumns([earlier, own]) => {
                let message = match own == earlier {
                    true => "the puzzles and the solutions have different keys".to_owned(),
                    false => format!(
                        "this column has {}, but its partner has {earlier}",
                        plural(own, "item")
                    ),
                };
                let help = "each puzzle needs a solution at its own index: add the missing ones";
                WrongShape(message).label("the column ends here").help(help)
            }
            Fault::UnclosedQuote => Malformed("this quote is never closed".to_owned())
                .label("it opens here")
                .help("end the field with `\"`; the file may have been cut off"),
            Fault::BrokenJson(cause) => broken_json(cause),
            Fault::BrokenList(cause) => {
                let broken = broken_json(cause);
                let help = format!("{}; the rest of the input was not read", broken.help);
                broken.help(help)
            }
            Fault::NotAJsonGrid => {
                let help = "a grid is nine arrays of nine cells, an array of 81, or a string that holds one";
                WrongShape("this JSON value is not a grid".to_owned())
                    .label("expected a grid")
                    .help(help)
            }
            Fault::FieldCount { found, expected } => {
                let found = plural(found, "field");
                let help =
                    "put quotes around a field that holds the delimiter, or add the missing field";
                WrongShape(format!("this row has {found}, but the others have {expected}"))
                    .label("which field is which?")
                    .help(help)
            }
            Fault::UnreadGrid { ref place, is_loose } => self.unread_grid(place, is_loose),
            Fault::UnreadAnswer => {
                let message = "the last attempt at an answer cannot be read";
                let help = "mark this one by hand; an answer inside `<answer>` tags is read whatever follows it";
                UnreadGrid(message.to_owned()).label("this may be an attempt").help(help)
            }
            Fault::MissingCells(cause) => self.missing(&finding.cells, cause),
            Fault::Conflicts { ref conflicts, cause } => self.conflicts(conflicts, cause),
            Fault::NoSolution(dead_end) => self.no_solution(dead_end),
            Fault::SeveralSolutions(cell, [one, other]) => {
                let choice = format!("{} can be {one} or {other}", self.cell(cell));
                let message = format!("this puzzle has more than one solution: {choice}");
                Problem::SeveralSolutions(message)
                    .label("not settled by the clues")
                    .help("a clue may have been lost: add one in the marked cell, and check again")
            }
            Fault::ClueMismatch(ref slips) => {
                let place: String = finding.cells.iter().take(1).map(|&at| self.cell(at)).collect();
                // A solution with too many changes to name is that of another puzzle.
                let advice = if finding.is_by_position && slips.is_empty() {
                    BY_POSITION
                } else {
                    "check that they belong together"
                };
                Problem::ClueMismatch { count: finding.cells.len(), places: self.slips(slips) }
                    .label("this grid")
                    .help(format!("the two differ at {place}: {advice}"))
            }
            // A report words millions of these, and `format!` would slow it.
            Fault::Unexpected(Difference::Cells(count), ref slips) => {
                let differ = if count == 1 { " cell differs" } else { " cells differ" };
                let (count, slips) = (count.to_string(), self.slips(slips));
                let message = [&count, differ, " from the expected grid", &slips].concat();
                UnexpectedGrid(message).label("this grid").help("correct the cells that differ")
            }
            Fault::Unexpected(Difference::AnotherGrid(count), _) => {
                let message =
                    format!("this is another grid: {count} cells differ from the expected one");
                let help = match finding.is_by_position {
                    true => BY_POSITION,
                    false => {
                        "check that this is the right file, and that it was made from the given grid"
                    }
                };
                UnexpectedGrid(message).label("this grid").help(help)
            }
            Fault::Unexpected(Difference::Moved { ref found, ref expected }, _) => {
                moved(**found, **expected)
            }
            Fault::DuplicateGrid { ref place, is_identical } => {
                let how = if is_identical { "identical" } else { "equivalent" };
                let message =
                    format!("this grid is {how} to the one at {}", printable(place.as_bytes()));
                let why = if is_identical { "" } else { "a symmetry turns one into the other; " };
                let help = format!("{why}remove one of the two");
                Problem::DuplicateGrid(message).label("a repeat").help(help)
            }
            Fault::ReferenceEnded { records } => {
                let records = plural(records as usize, "record");
                UnexpectedGrid(format!("the reference ends after {records}"))
                    .label("nothing to compare with, from here on")
                    .help(PAIRING)
            }
            Fault::InputEnded { records, expected } => {
                let records = plural(records as usize, "record");
                let message = format!("the input has {records}, but the reference has {expected}");
                UnexpectedGrid(message).label("").help(PAIRING)
            }
            Fault::Unrepaired(ref refusal) => self.refusal(refusal),
            Fault::Repaired(ref mended) => self.repaired(finding, mended),
            Fault::Repairs(ref repairs) => self.repairs(repairs),

            Fault::Empty => no_grid("the input is empty"),
            Fault::NoGrid(None) => no_grid("no grid was found"),
            Fault::NoGrid(Some(format)) => {
                no_grid(format!("no grid in the `{format}` format was found"))
            }
            Fault::JsonTriplets => {
                let from = audience.ask_for(Setting::From(Format::Triplets));
                no_grid("this JSON holds lists of three numbers, and no grid")
                    .help(format!("if each is a row, a column and a value on one line, {from}"))
            }
            Fault::Unsupported(unsupported) => {
                let (problem, help) = describe(unsupported);
                let lists_formats =
                    matches!(unsupported, Unsupported::Binary | Unsupported::Markup);
                let more =
                    if lists_formats { format!("; {}", list_of_formats()) } else { String::new() };
                problem.label(START).help(format!("{help}{more}"))
            }
            Fault::Ambiguous(one, other) => {
                let [one, other] = [one, other].map(|format| audience.name(Setting::From(format)));
                let message = "this input reads as rows and as triplets, and the two grids differ";
                let help = format!("say which it is with {one} or {other}");
                NoGrid(message.to_owned()).label(START).help(help)
            }
            Fault::SeveralGrids => NoGrid("the text holds more than one grid".to_owned())
                .label(START)
                .help("read a collection with `Reader`"),
            Fault::TooLarge { what, hint, may_be_sparse } => {
                self.too_large(what, hint, may_be_sparse)
            }
            Fault::UnknownField { ref name, ref known } => {
                let help = match known[..] {
                    [] => "only a table's columns and the members of JSON are fields".to_owned(),
                    _ => format!("the fields are {}", fields(known)),
                };
                let name = quoted(name.as_bytes());
                Usage(format!("there is no field {name}")).label(START).help(help)
            }
            Fault::AmbiguousField { ref name, ref paths } => {
                let (name, paths) = (quoted(name.as_bytes()), fields(paths));
                let message = format!("{name} is not one field with one answer");
                let help =
                    format!("name one of {paths}; `*` in place of an index takes each element");
                Usage(message).label("in this record").help(help)
            }
            Fault::AnswerNotNamed(ref known) => {
                let others = if known.is_empty() { "none".to_owned() } else { fields(known) };
                let help = format!("name it with {}; the other fields here are {others}", field());
                Usage("there is no telling which field holds the answer".to_owned())
                    .label("in this record")
                    .help(help)
            }
            Fault::Incomparable(why) => {
                let message = match why {
                    Incomparable::SeveralPuzzles => {
                        "this record has several puzzles, and only one could be compared"
                    }
                    Incomparable::PuzzleWithSolutions => {
                        "this is a puzzle, but the file to compare it with has only complete grids"
                    }
                    Incomparable::SolutionWithPuzzles => {
                        "this is a complete grid, but the file to compare it with is known by its puzzles"
                    }
                };
                let help = "compare puzzles with puzzles, or solutions with solutions";
                Usage(message.to_owned())
                    .label("this grid")
                    .help(format!("{help}; in a table or JSON, {} chooses which", field()))
            }
            Fault::TextCannotBeKept { input, output } => {
                let keep_text = audience.name(Setting::KeepText);
                Usage(format!("the text of `{input}` input cannot be kept in `{output}` output"))
                    .label(START)
                    .help(format!("{keep_text} writes the input's own format"))
            }
            Fault::TextDropped(format) => {
                Usage(format!("writing this as `{format}` would drop the text beside its grids"))
                    .label("this has more than grids")
                    .help(only_grids(format))
            }
            Fault::UnfitForExtension(format) => {
                let promise =
                    if format == Format::Json { "a record on each line" } else { "one document" };
                Usage(format!("with this text, the JSON file would not be {promise}"))
                    .label("this does not fit")
                    .help(only_grids(format))
            }
            Fault::InputsDiffer => {
                let message =
                    "this input cannot be joined to the first, whose columns or layout differ";
                Usage(message.to_owned()).label(START).help(only_grids(Format::Json))
            }
            Fault::Columns => {
                let message =
                    "this JSON is saved by columns, so a row's values cannot be kept together";
                let help = "save it by records, as pandas' `to_json(orient=\"records\")` does";
                Usage(message.to_owned()).label("a column").help(help)
            }
            Fault::Turns(parting) => {
                let (what, help) = match parting {
                    Parting::Moved => {
                        ("get two different symmetries", "put each pair on one line first")
                    }
                    Parting::Dropped { has_bare_lines: true } => (
                        "be out of step without this record",
                        "put each pair on one line first, so that it is dropped whole",
                    ),
                    Parting::Dropped { .. } => (
                        "be out of step without this record",
                        "mend it, or remove it with its partner; then put each pair on one line",
                    ),
                };
                Usage(format!("puzzles and solutions take turns here, and would {what}"))
                    .label("one of a pair")
                    .help(help)
            }
            Fault::KeyTwice => {
                Usage("the copies of a record in a map would all have one key".to_owned())
                    .label("this record")
                    .help("save the records as a list, with each key as a member")
            }
            Fault::Warning(ref kind) => {
                let help = match kind {
                    NoteKind::GridsLeftOut(_) => format!(
                        "to keep each puzzle with its solution, name them too, or leave out {}",
                        field()
                    ),
                    NoteKind::CommentedGrids { .. } => {
                        "if it is data, remove the `#` or `//` before it".to_owned()
                    }
                    // These are only ever notes, which have no help.
                    NoteKind::CountsFromZero
                    | NoteKind::FitsFourByFour
                    | NoteKind::MayHoldMore { .. }
                    | NoteKind::SparseTriplets => String::new(),
                };
                UnreadGrid(Note { kind: kind.clone(), audience }.to_string()).label("").help(help)
            }
            Fault::NotReadBack { ref cause } => {
                let cause = cause.as_deref().unwrap_or("it would hold other grids");
                let help =
                    "write to another name, and check that file; `--to json` always reads back";
                Problem::Io(format!("the new text would not read back as it was meant: {cause}"))
                    .label("")
                    .help(help)
            }
            Fault::Io { ref cause } => Problem::Io(printable(cause.as_bytes()))
                .label("")
                .help("the input was not read to its end"),
        }
    }
}

/// The words for a line, or the field called `name`, that should hold a grid and does not.
fn lost_grid(name: Option<&FieldName>) -> Worded {
    match name.map(|name| quoted(name.as_bytes())) {
        Some(name) => WrongShape(format!("field {name} holds no grid")).label("expected a grid"),
        None => {
            WrongShape("a grid is missing from this line".to_owned()).label("expected 81 cells")
        }
    }
}
