//! The words for faults in a grid that was read: missing cells, conflicts and wrong answers.

use super::advice::Setting;
use super::phrases::{Worded, Wording, listed};
use crate::diagnostic::fault::{ConflictCause, MissingCause, Slips};
use crate::diagnostic::problem::Problem;
use crate::grid::{Cell, Conflict, DeadEnd, Digit, Region, RegionKind, Symmetry, distinct};
use crate::text::plural;

/// With more runs of cells than this, the drawn grid says it better than a list.
pub(crate) const MOST_LISTED_RUNS: usize = 4;
/// With more clauses than this, a message counts the regions instead of naming them.
const MOST_CLAUSES: usize = 3;

pub(super) const COUNTS_FROM_ZERO: &str =
    "the values seem to run from 0 to 8, but 0 is an empty cell";

impl Wording<'_> {
    pub(super) fn missing(self, missing: &[Cell], cause: MissingCause) -> Worded {
        let name = |run: &[Cell]| match *run {
            [first, .., last] => {
                let [[row, from], [_, to]] = [first, last].map(|end| self.numbering.numbers(end));
                format!("row {row}, columns {from}–{to}")
            }
            _ => run.iter().map(|&cell| self.cell(cell)).collect(),
        };
        let names: Vec<String> = Cell::runs(missing).map(name).collect();
        let is_listed = names.len() <= MOST_LISTED_RUNS;
        let places = if is_listed { format!(": {}", names.join("; ")) } else { String::new() };
        let partial = self.audience.ask_for(Setting::Partial);
        let help = match cause {
            MissingCause::ValuesFromZero => format!(
                "{COUNTS_FROM_ZERO}: add 1 to each or, if this is a puzzle with no nines, {partial} and name its format with {}",
                self.audience.name(Setting::AnyFormat)
            ),
            MissingCause::OpenBase(axis) => self.open_base(axis),
            MissingCause::Unknown => format!("if this is an unfinished puzzle, {partial}"),
        };
        Problem::MissingCells { count: missing.len(), places }.label("").help(help)
    }

    pub(super) fn no_solution(self, dead_end: Option<DeadEnd>) -> Worded {
        let (reason, label) = match dead_end {
            Some(DeadEnd::Cell(cell)) => {
                (format!(": no value fits {}", self.cell(cell)), "nothing fits here")
            }
            Some(DeadEnd::Region(region, digit)) => {
                (format!(": {} has no place for a {digit}", self.region(region)), "in this region")
            }
            None => (String::new(), "this puzzle"),
        };
        Problem::NoSolution(format!("this puzzle has no solution{reason}"))
            .label(label)
            .help("a clue is wrong: check each against the puzzle's source")
    }

    /// Lists what each wrong cell should be, as the end of a message that can then stand alone.
    pub(super) fn slips(self, slips: &Slips) -> String {
        // A report words millions of these, so each piece goes straight into the one string.
        let mut text = String::with_capacity(slips.len() * "; row 0, column 0 should be 1".len());
        for &(cell, right) in slips {
            text += if text.is_empty() { ": " } else { "; " };
            self.push_cell(cell, &mut text);
            text += " should be ";
            match right {
                Some(digit) => text.push(char::from(b'0' + digit.get())),
                None => text += "empty",
            }
        }
        text
    }

    pub(super) fn conflicts(self, conflicts: &[Conflict], cause: ConflictCause) -> Worded {
        let mut message = self.repeats(conflicts);
        let help = match cause {
            ConflictCause::Unknown => "change or remove the value that is wrong".to_owned(),
            ConflictCause::OnlyBlocks => {
                let setting = self.audience.name(Setting::NoBlocks);
                format!("the rows and columns are sound; {setting} checks only those")
            }
            ConflictCause::HalfTransposed => {
                message = format!("one half of this grid mirrors the other, so {message}");
                "a transposition in place must swap each pair of cells, not copy one over the other"
                    .to_owned()
            }
            ConflictCause::Set(cell) => {
                let (setting, place) = (self.audience.name(Setting::Set), self.cell(cell));
                message = format!("{message}, after {setting} changed {place}");
                format!("that value is not in the input: give {setting} another")
            }
        };
        Problem::Conflict(message).label("this grid").help(help)
    }

    /// Describes `conflicts` with a clause for each digit or, if that is shorter, for each region.
    fn repeats(self, conflicts: &[Conflict]) -> String {
        let digits: Vec<Digit> = distinct(conflicts.iter().map(|found| found.digit));
        let regions: Vec<Region> = distinct(conflicts.iter().map(|found| found.region));
        if digits.len().min(regions.len()) > MOST_CLAUSES {
            let kinds = regions.chunk_by(|one, next| one.kind() == next.kind());
            let count = |alike: &[Region]| plural(alike.len(), RegionKind::name(alike[0].kind()));
            return format!("values are repeated in {}", listed(kinds.map(count)));
        }
        let clause = |wanted: &dyn Fn(&&Conflict) -> bool| {
            let digits = distinct(conflicts.iter().filter(wanted).map(|found| found.digit));
            let regions = distinct(conflicts.iter().filter(wanted).map(|found| found.region));
            let verb = if digits.len() == 1 { "is" } else { "are" };
            let regions = listed(regions.into_iter().map(|region| self.region(region)));
            format!("{} {verb} repeated in {regions}", listed(digits.iter().map(Digit::to_string)))
        };
        let clauses: Vec<String> = if digits.len() < regions.len() {
            digits.iter().map(|&digit| clause(&|found| found.digit == digit)).collect()
        } else {
            regions.iter().map(|&region| clause(&|found| found.region == region)).collect()
        };
        clauses.join("; ")
    }
}

pub(super) fn moved(found: Symmetry, expected: Symmetry) -> Worded {
    let done = |symmetry: Symmetry| match symmetry {
        Symmetry::TRANSPOSE => "transposed",
        Symmetry::ANTI_TRANSPOSE => "mirrored in the other diagonal",
        Symmetry::ROTATE_90 => "rotated by 90° clockwise",
        Symmetry::ROTATE_180 => "rotated by 180°",
        Symmetry::ROTATE_270 => "rotated by 90° anticlockwise",
        Symmetry::MIRROR => "mirrored left to right",
        Symmetry::FLIP => "mirrored top to bottom",
        _ => "changed as expected",
    };
    let message = match (found, expected) {
        (Symmetry::IDENTITY, _) => format!("this is the original grid, not {}", done(expected)),
        (_, Symmetry::IDENTITY) => format!("this is the expected grid {}", done(found)),
        _ => format!("this is the original grid {}, not {}", done(found), done(expected)),
    };
    let help = match expected {
        Symmetry::TRANSPOSE => {
            "in a transpose, each row becomes a column: the top row the left one"
        }
        _ => "the values are right: check the order in which rows and columns are written",
    };
    Problem::UnexpectedGrid(message).label("this grid").help(help)
}
