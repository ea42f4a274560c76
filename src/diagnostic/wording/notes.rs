//! Remarks on an input that are no errors.

use std::fmt;

use super::advice::Setting;
use super::phrases::fields;
use super::verdicts::COUNTS_FROM_ZERO;
use crate::diagnostic::fault::NoteKind;
use crate::options::{Audience, Format};

/// Something worth knowing about an input that is no error. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(crate) kind: NoteKind,
    pub(crate) audience: Audience,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            NoteKind::CommentedGrids { first_line, count: 1 } => {
                write!(out, "the comment on line {first_line} holds a grid, which was not read")
            }
            NoteKind::CommentedGrids { first_line, count } => write!(
                out,
                "{count} comments hold grids, which were not read; the first is on line {first_line}"
            ),
            NoteKind::CountsFromZero => write!(out, "{COUNTS_FROM_ZERO}: if so, add 1 to each"),
            NoteKind::FitsFourByFour => out.write_str(
                "every triplet fits a 4×4 grid, but they were read as part of a 9×9 one",
            ),
            NoteKind::GridsLeftOut(ref names) => {
                write!(
                    out,
                    "the grids in {} were left as they are, while the others moved",
                    fields(names)
                )
            }
            NoteKind::MayHoldMore { line } => write!(
                out,
                "the damage at line {line} may involve other grids, so it was not skipped: mend it by hand"
            ),
            NoteKind::SparseTriplets => {
                let setting = self.audience.name(Setting::From(Format::TripletLines));
                write!(out, "these triplets are sparse: read them back with {setting}")
            }
        }
    }
}
