//! Holds one grid to the rules, and looks no deeper into an invalid one than the caller needs.

use super::damage::conflict_cause;
use super::verdict::{Checker, Depth, Verdict};
use crate::builder::GridBuilder;
use crate::diagnostic::fault::{Fault, Finding};

impl Checker<'_> {
    /// The verdict on a grid by itself.
    pub(super) fn grid(self, builder: &GridBuilder, partial: bool) -> Verdict {
        let (rules, grid) = (self.options.rules, builder.grid);
        let threaded =
            self.options.region_threads.map(|many| grid.conflicts_on_threads(rules, many));
        let is_valid = match &threaded {
            Some(conflicts) => builder.is_whole(partial) && conflicts.is_empty(),
            None => builder.is_clean(rules, partial),
        };
        let depth = if self.repairs() { Depth::Everything } else { self.depth };
        if is_valid || depth == Depth::Verdict {
            return Verdict::new(grid, is_valid);
        }
        let found = threaded.unwrap_or_else(|| grid.conflicts(rules));
        if depth == Depth::FirstFault && builder.is_whole(partial) {
            // A report needs no place in the input.
            let cause = conflict_cause(&found, builder, false);
            let finding = Finding::new(Fault::Conflicts { conflicts: found, cause });
            return Verdict::invalid(grid, vec![finding]);
        }
        self.damaged(builder, partial, found)
    }
}
