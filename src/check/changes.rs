//! Works out the edits that turn the input into its nearest valid grid.

use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::{Change, Finding, NeededEdit};
use crate::grid::{Cell, Digit, Grid};
use crate::text::{Span, is_blank};

/// The most bytes between two triplets that are neighbours.
const WIDEST_GAP: usize = 3;
/// The most bytes of stray text that are searched. A whole grid with no spaces fits.
const LONGEST_STRAY: usize = 400;

fn values(cells: impl IntoIterator<Item = Cell>, nearest: &Grid) -> Vec<(Cell, Digit)> {
    cells.into_iter().filter_map(|cell| Some((cell, nearest.get(cell)?))).collect()
}

/// Turns the [`NeededEdit`] of each finding of one grid into [`Change`]s.
pub(super) struct ChangeFinder<'a> {
    pub(super) builder: &'a GridBuilder,
    /// The nearest valid grid, if one was found.
    pub(super) nearest: Option<&'a Grid>,
    text: &'a [u8],
    /// The empty cells that no fault accounts for.
    pub(super) unclaimed: Vec<Cell>,
    /// The cells with several triplets whose first triplet has been dealt with.
    settled: Vec<Cell>,
}

impl<'a> ChangeFinder<'a> {
    pub(super) fn new(builder: &'a GridBuilder, nearest: Option<&'a Grid>, text: &'a [u8]) -> Self {
        let mut is_covered = [false; 81];
        for cell in builder.faults.iter().flat_map(|fault| &fault.cells) {
            is_covered[cell.index()] = true;
        }
        let unclaimed = builder.grid.empty_cells().filter(|cell| !is_covered[cell.index()]);
        Self { builder, nearest, text, unclaimed: unclaimed.collect(), settled: Vec::new() }
    }

    /// The edit that gives `cell` its value: where it stands, or where it belongs if it is absent.
    pub(super) fn set_value(&self, cell: Cell) -> Option<Change> {
        let (builder, values) = (self.builder, values([cell], self.nearest?));
        let spelt: String =
            values.iter().map(|&(cell, digit)| builder.spell(cell, digit.get())).collect();
        if builder.notation == Notation::Positional {
            return Some(Change { span: builder.origin(cell), text: spelt, values });
        }
        if let Some(span) = builder.origin(cell) {
            // What stands between the three numbers stays, but an unseen blank is never shown raw.
            let kept = span.slice(self.text).split_last().map_or(&[][..], |(_, kept)| kept);
            let kept = String::from_utf8_lossy(kept).replace(|at| at != '\t' && is_blank(at), " ");
            let digit = &spelt[spelt.len().saturating_sub(1)..];
            return Some(Change { span: Some(span), text: format!("{kept}{digit}"), values });
        }
        let span = builder.predecessor(cell).map(|span| Span::at(span.end()));
        Some(Change { span, text: format!("{}{spelt}", builder.notation.separator()), values })
    }

    /// Gives each of the builder's `faults` its changes, and the empty cells that it accounts for.
    pub(super) fn mend_faults(&mut self, faults: &mut [Finding]) {
        // With more faults than cells, matching them up means nothing and takes long.
        let may_claim = faults.len() <= 81;
        for fault in faults {
            let Some(span) = fault.span() else { continue };
            let claimed = if may_claim && fault.needs == NeededEdit::Stray {
                self.claim(span)
            } else {
                vec![]
            };
            fault.changes = match (&fault.needs, self.nearest) {
                (NeededEdit::Rewrite(edits), _) => (edits.iter().cloned())
                    .map(|(span, text)| Change { span: Some(span), text, values: Vec::new() })
                    .collect(),
                (NeededEdit::Values, _) => {
                    fault.cells.iter().filter_map(|&at| self.set_value(at)).collect()
                }
                (&NeededEdit::Row(span, separator), Some(nearest)) => {
                    vec![self.replace(span, values(fault.cells.clone(), nearest), separator)]
                }
                (NeededEdit::Stray, Some(nearest)) => {
                    let separator = self.builder.notation.separator();
                    vec![self.replace(span, values(claimed.clone(), nearest), separator)]
                }
                (NeededEdit::Rival, Some(nearest)) => self.mend_rivals(fault, span, nearest),
                _ => Vec::new(),
            };
            fault.cells.extend(claimed);
        }
    }

    /// The nearest grid, if its value for `cell` is not the one that was read.
    pub(super) fn correction(&self, cell: Cell) -> Option<&'a Grid> {
        self.nearest.filter(|nearest| nearest.get(cell) != self.builder.grid.get(cell))
    }

    /// Adds to the last finding a change for each wrong value that has none yet. A wrong value
    /// shows no conflict if the cells it would clash with are missing.
    pub(super) fn mend_the_rest(&self, findings: &mut [Finding]) {
        let filled = Cell::all().filter(|&cell| self.builder.grid.get(cell).is_some());
        for cell in filled.filter(|&cell| self.correction(cell).is_some()) {
            let mut made = findings.iter().flat_map(|finding| &finding.changes);
            if !made.any(|change| change.values.iter().any(|&(changed, _)| changed == cell))
                && let Some(last) =
                    findings.iter_mut().rfind(|each| each.needs != NeededEdit::Rebase)
            {
                last.changes.extend(self.set_value(cell));
            }
        }
    }

    fn replace(&self, span: Span, values: Vec<(Cell, Digit)>, separator: &str) -> Change {
        let spelt: Vec<String> =
            values.iter().map(|&(cell, digit)| self.builder.spell(cell, digit.get())).collect();
        Change { span: Some(span), text: spelt.join(separator), values }
    }

    /// Takes the missing cells that the stray text at `span` was meant for, so that a typo is not
    /// reported a second time as a missing cell.
    fn claim(&mut self, span: Span) -> Vec<Cell> {
        let builder = self.builder;
        let stands_in_for = |cell: Cell| {
            let neighbour = |index: Option<usize>| builder.origin(Cell::all().nth(index?)?);
            let before = neighbour(cell.index().checked_sub(1));
            let after = neighbour(Some(cell.index() + 1));
            let is_next_to = |end: usize, start: usize| (end..=end + WIDEST_GAP).contains(&start);
            before.is_some_and(|before| is_next_to(before.end(), span.start()))
                && (cell.index() == 80 || after.is_some_and(|after| after.start() > span.start()))
                || after.is_some_and(|after| is_next_to(span.end(), after.start()))
                    && (cell.index() == 0 || before.is_some_and(|before| before.end() < span.end()))
        };
        let absent =
            || self.unclaimed.iter().copied().filter(|&cell| builder.origin(cell).is_none());
        let mut alike: Vec<Cell> = absent().filter(|&cell| self.resembles(span, cell)).collect();
        alike.sort_by_key(|&cell| !stands_in_for(cell));
        alike.truncate((span.slice(self.text).len() / 3).max(1));
        if alike.is_empty() {
            alike.extend(absent().find(|&cell| stands_in_for(cell)));
        }
        alike.sort();
        self.unclaimed.retain(|cell| !alike.contains(cell));
        alike
    }

    /// Whether the digits at `span` are a slip away from a triplet for `cell`, or hold one.
    fn resembles(&self, span: Span, cell: Cell) -> bool {
        let typed = span.slice(self.text).iter().take(LONGEST_STRAY).copied();
        let typed: Vec<u8> = typed.filter(u8::is_ascii_digit).collect();
        let right = self.nearest.and_then(|nearest| nearest.get(cell));
        let possible = right.map_or(1..=9, |digit| digit.get()..=digit.get());
        possible.map(|digit| self.builder.triplet(cell, digit)).any(|meant| match typed.len() {
            2 => is_subsequence(&typed, &meant),
            3 => typed.iter().zip(meant).filter(|(typed, meant)| *typed == meant).count() >= 2,
            4 => is_subsequence(&meant, &typed),
            _ => typed.chunks(3).chain(typed.rchunks(3)).any(|part| part == meant),
        })
    }

    /// Of two triplets for one cell, removes the wrong one or gives it to a missing cell.
    fn mend_rivals(&mut self, fault: &Finding, second: Span, nearest: &Grid) -> Vec<Change> {
        let Some(&cell) = fault.cells.first() else { return Vec::new() };
        let Some(first) = self.builder.origin(cell) else { return Vec::new() };
        let right = nearest.get(cell).map(|digit| b'0' + digit.get());
        let is_right = |span: Span| span.slice(self.text).last().copied() == right;
        let mut changes = Vec::new();
        let mut wrong = second;
        if !self.settled.contains(&cell) && !is_right(first) {
            self.settled.push(cell);
            if is_right(second) {
                wrong = first;
            } else {
                changes.extend(self.set_value(cell));
            }
        }
        let is_exact = is_right(wrong);
        let meant =
            self.unclaimed.iter().position(|&cell| !is_exact && self.resembles(wrong, cell));
        let meant = meant.map(|index| self.unclaimed.remove(index));
        changes.push(self.replace(wrong, values(meant, nearest), " "));
        changes
    }
}

fn is_subsequence(short: &[u8], long: &[u8]) -> bool {
    let mut rest = long.iter();
    short.iter().all(|byte| rest.any(|other| other == byte))
}
