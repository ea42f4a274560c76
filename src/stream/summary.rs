//! The counts and the verdict for one input.

use std::fmt;

use crate::check::Verdict;
use crate::diagnostic::Note;
use crate::grid::{Grid, Role};
use crate::read::record::RawRecord;
use crate::text::plural;
use crate::write::Digest;

/// What a [`Job`](crate::Job) found in one input. It displays as a verdict: `Valid solution`,
/// `No conflicts, 30 of 81 cells filled`, `50 grids: 49 valid, 1 invalid`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Grids that were valid, or were repaired.
    pub valid: u64,
    /// Grids that were invalid. Text that holds no grid, or is past a limit, counts as one.
    pub invalid: u64,
    /// Invalid grids that had a reference, but could not be read well enough to compare.
    pub unreadable: u64,
    /// Changes made by repairs.
    pub repairs: u64,
    /// The input's grid, if it has just one and that is valid.
    pub lone_grid: Option<Grid>,
    /// Whether the input was read to its end.
    pub is_whole: bool,
    /// Whether there were more errors than were explained.
    pub is_abridged: bool,
    /// Records, each of which holds one grid or more.
    pub records: u64,
    /// Records whose grids are all valid.
    pub valid_records: u64,
    /// Cells that were compared with a reference: all of a grid's, or its puzzle's clues.
    pub compared_cells: u64,
    /// Whether the compared cells are only those that a puzzle, given beside the expected grid,
    /// leaves empty.
    pub is_over_empty_cells: bool,
    /// Compared cells that were right.
    pub right_cells: u64,
    /// Whether a reference was itself invalid, so that some grids could not be judged.
    pub has_bad_reference: bool,
    /// Whether some errors are doubts about which text counts, or in records that cannot be dropped
    /// without harm to another grid. The output stops at the first, even if invalid records are
    /// [skipped](crate::Job::skip_invalid).
    pub has_doubts: bool,
    /// How many of the `invalid` are text that may or may not be a grid. The verdict lists them apart.
    pub(super) unread_texts: u64,
    /// Whether the compared cells are clues.
    pub(super) is_over_clues: bool,
    pub(super) digest: Digest,
    /// Remarks on the input that are not errors.
    pub notes: Vec<Note>,
}

/// What some records add to a [`Summary`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Counts {
    pub(super) valid: u64,
    pub(super) invalid: u64,
    pub(super) records: u64,
    pub(super) valid_records: u64,
    pub(super) digest: Digest,
    unreadable: u64,
    compared_cells: u64,
    right_cells: u64,
}

impl Counts {
    /// Adds `records` records of `grids` grids each, which are all valid or all invalid.
    #[inline(always)]
    pub(super) fn add_alike(&mut self, records: u64, grids: u64, are_valid: bool) {
        *(if are_valid { &mut self.valid } else { &mut self.invalid }) += records * grids;
        self.records += records;
        self.valid_records += if are_valid { records } else { 0 };
    }

    pub(super) fn add(&mut self, record: &RawRecord, verdicts: &[Verdict]) {
        self.add_alike(1, 0, verdicts.iter().all(|verdict| verdict.is_valid));
        let judged = record.entries.iter().zip(verdicts);
        for (entry, verdict) in judged.filter(|(entry, _)| entry.role != Role::Reference) {
            *(if verdict.is_valid { &mut self.valid } else { &mut self.invalid }) += 1;
            if let Some(comparison) = verdict.comparison {
                let is_marked = verdict.is_marked(&entry.builder);
                self.unreadable += u64::from(!is_marked);
                let right = if is_marked { comparison.compared - comparison.wrong } else { 0 };
                self.compared_cells += comparison.compared as u64;
                self.right_cells += right as u64;
            }
        }
    }
}

impl Summary {
    pub(super) const fn grids(&self) -> u64 {
        self.valid + self.invalid
    }

    pub(super) const fn add(&mut self, counts: &Counts) {
        self.valid += counts.valid;
        self.invalid += counts.invalid;
        self.unreadable += counts.unreadable;
        self.records += counts.records;
        self.valid_records += counts.valid_records;
        self.compared_cells += counts.compared_cells;
        self.right_cells += counts.right_cells;
        self.digest.append(counts.digest);
    }

    /// For a collection that was compared with a reference, the share of its grids and of the
    /// compared cells that are right, as a sentence. A share is rounded down, so 100% means all.
    /// With only a puzzle for a reference, there is no share of cells.
    pub fn score(&self) -> Option<String> {
        let share = |part: u64, all: u64| {
            let hundredths = u128::from(part) * 10_000 / u128::from(all.max(1));
            format!("{}.{:02}%", hundredths / 100, hundredths % 100)
        };
        let grids = share(self.valid, self.grids());
        let right = share(self.right_cells, self.compared_cells);
        let which = if self.is_over_empty_cells { "the puzzles' empty" } else { "the compared" };
        let cells = match self.is_over_clues {
            true => String::new(),
            false => format!(" and {right} of {which} cells"),
        };
        let unreadable = match self.unreadable {
            0 => String::new(),
            count => format!("; {count} of the invalid answers could not be read"),
        };
        (self.compared_cells > 0 && self.grids() > 1)
            .then(|| format!("{grids} of the grids{cells} are right{unreadable}"))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { valid, invalid, .. } = *self;
        match self.lone_grid {
            Some(grid) if grid.is_complete() => formatter.write_str("Valid solution")?,
            Some(grid) => write!(formatter, "No conflicts, {} of 81 cells filled", grid.filled())?,
            None if (valid, invalid) == (0, 1) => formatter.write_str("Invalid solution")?,
            None => {
                let invalid = invalid - self.unread_texts;
                let grids = plural((valid + invalid) as usize, "grid");
                write!(formatter, "{grids}: {valid} valid, {invalid} invalid")?;
                if self.unread_texts > 0 {
                    write!(
                        formatter,
                        "; {} in other text",
                        plural(self.unread_texts as usize, "error")
                    )?;
                }
            }
        }
        if self.repairs > 0 {
            write!(formatter, " after {}", plural(self.repairs as usize, "repair"))?;
        }
        Ok(())
    }
}
