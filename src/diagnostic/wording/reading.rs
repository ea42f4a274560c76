//! The words for faults in the text of a grid or a record.

use super::advice::Setting;
use super::phrases::{Worded, Wording};
use crate::diagnostic::fault::{DuplicateCause, JsonFault, Surroundings};
use crate::diagnostic::problem::Problem::{self, Malformed};
use crate::grid::{Cell, Region, RegionKind};
use crate::options::Format;
use crate::text::quoted;

impl Wording<'_> {
    pub(super) fn duplicate(self, cell: Cell, cause: DuplicateCause) -> Worded {
        let [row, column] = self.numbering.numbers(cell);
        let help = match cause {
            DuplicateCause::SameValue => "remove one of the two".to_owned(),
            DuplicateCause::OtherValue => "the two values differ: keep the right one".to_owned(),
            DuplicateCause::SparseLines => {
                let setting = self.audience.ask_for(Setting::From(Format::TripletLines));
                format!("if each line is a grid of its own, {setting}")
            }
        };
        let message = format!("{} is given twice", self.cell(cell));
        Problem::DuplicateCell { row, column, message }.label("given again").help(help)
    }

    /// The words for `count` triplets that repeat earlier ones, from the one for `first` on.
    pub(super) fn typed_twice(self, first: Cell, count: usize, region: Option<Region>) -> Worded {
        let [row, column] = self.numbering.numbers(first);
        let whole = |region| format!("all of {}", self.region(region));
        let what = region.map_or(format!("a run of {count} triplets"), whole);
        let problem =
            Problem::DuplicateCell { row, column, message: format!("{what} is given twice") };
        problem.label("given again").help("remove the second copy")
    }

    pub(super) fn misnumbered(self, meant: Region, typed: u8) -> Worded {
        let (name, first) = (meant.kind().name(), self.numbering.first(meant.kind()));
        let message =
            format!("{} is missing, and seems to be typed as {name} {typed}", self.region(meant));
        let [row, column] = if meant.kind() == RegionKind::Row {
            [typed, self.numbering.column]
        } else {
            [self.numbering.row, typed]
        };
        let problem = match self.numbering.cell(row, column) {
            Some(_) => Problem::DuplicateCell { row, column, message },
            None => Problem::OutOfRange(message),
        };
        problem
            .label("from here on")
            .help(format!("change the {name} of these nine triplets to {}", meant.index() + first))
    }

    pub(super) fn unread_grid(self, place: &Surroundings, is_loose: bool) -> Worded {
        let help = match *place {
            Surroundings::Fields(_) => {
                "if it is a grid, save it as 81 characters in a field of its own".to_owned()
            }
            Surroundings::Text(_) if !is_loose => {
                "give it a line of its own, or put `# ` before it to leave it out".to_owned()
            }
            Surroundings::Text(format) => {
                let from = self.audience.ask_for(Setting::From(format));
                format!("if it is no grid, put `# ` before it, or {from}")
            }
        };
        let subject = match place {
            Surroundings::Fields(Some(name)) => format!("field {}", quoted(name.as_bytes())),
            _ => "this text".to_owned(),
        };
        let (finding, label) = match is_loose {
            true => ("may describe a grid, in a layout that is not read", "many lone digits"),
            false => ("holds a grid that was not read", "a likely grid"),
        };
        Problem::UnreadGrid(format!("{subject} {finding}")).label(label).help(help)
    }

    /// The help for an axis that uses neither 0 nor 9.
    pub(super) fn open_base(self, axis: RegionKind) -> String {
        let [from_zero, from_one] =
            [0, 1].map(|first| self.audience.name(Setting::Base(axis, first)));
        let (name, repair) = (axis.name(), self.audience.name(Setting::Repair));
        format!(
            "{name} 0 is missing if {name}s count from 0, and {name} 9 if they count from 1: say which with {from_zero} or {from_one}, and {repair} can fill it in"
        )
    }
}

pub(super) fn broken_json(cause: JsonFault) -> Worded {
    let reason = match cause {
        JsonFault::EndsTooSoon => "it ends too soon",
        JsonFault::ExpectedValue => "expected a value",
        JsonFault::ExpectedKey => "expected a key in double quotes",
        JsonFault::ExpectedColon => "expected `:`",
        JsonFault::ExpectedComma(b']') => "expected `,` or `]`",
        JsonFault::ExpectedComma(_) => "expected `,` or `}`",
        JsonFault::LineBreakInString => "a string is not closed on its line",
        JsonFault::BadEscape => "invalid escape",
        JsonFault::TooDeep => "it is nested too deeply",
    };
    let help = match cause {
        JsonFault::EndsTooSoon => "close each `[` and `{`; the file may have been cut off",
        JsonFault::LineBreakInString => "close it with `\"`, or write the line break as `\\n`",
        JsonFault::BadEscape => "in a string, write a backslash as `\\\\`",
        _ => "check the commas and brackets here",
    };
    Malformed(format!("the JSON is broken: {reason}")).label("here").help(help)
}

/// The help for a `word` that may look right in an editor, but is not UTF-8 or not plain digits.
pub(super) fn encoding_help(word: &[u8]) -> Option<&'static str> {
    match str::from_utf8(word) {
        Err(_) => Some("this is not UTF-8 text: retype it, or save the file as UTF-8"),
        Ok(text) if text.chars().any(|found| found.is_numeric() && !found.is_ascii()) => {
            Some("only the plain digits 0 to 9 are read: retype this one")
        }
        Ok(_) => None,
    }
}
