//! Faults in the text of a grid or a record.

use super::advice::Setting;
use super::phrases::{Worded, Wording, worded};
use crate::diagnostic::fault::{DuplicateCause, JsonFault};
use crate::diagnostic::problem::Problem::{self, Malformed};
use crate::grid::Cell;
use crate::options::Format;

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
            DuplicateCause::SecondGrid => {
                "a second grid seems to start here: give each grid a line of its own".to_owned()
            }
        };
        worded(Problem::DuplicateCell { row, column }, "given again", help)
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
pub(super) fn encoding_help(word: &[u8]) -> Option<&'static str> {
    match str::from_utf8(word) {
        Err(_) => Some("this is not UTF-8 text: retype it, or save the file as UTF-8"),
        Ok(text) if text.chars().any(|found| found.is_numeric() && !found.is_ascii()) => {
            Some("only the plain digits 0 to 9 are read: retype this one")
        }
        Ok(_) => None,
    }
}
