use std::thread;

use super::{Conflict, Rules};
use crate::grid::{Grid, Region, RegionKind};

/// How [`Grid::conflicts_on_threads`] shares out the regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegionThreads {
    /// One thread for the rows, one for the columns and one for each block.
    Eleven,
    /// One thread for each region.
    TwentySeven,
}

impl Grid {
    /// The same answer as [`Grid::conflicts`], worked out on threads.
    ///
    /// This is for teaching: starting one thread costs more than checking the whole grid.
    pub fn conflicts_on_threads(&self, rules: Rules, threads: RegionThreads) -> Vec<Conflict> {
        let regions: Vec<Region> = rules.regions().collect();
        let shares = regions.chunk_by(|one, next| {
            threads == RegionThreads::Eleven
                && one.kind() == next.kind()
                && one.kind() != RegionKind::Block
        });
        thread::scope(|scope| {
            let started: Vec<_> = shares
                .map(|share| {
                    let check = move || self.conflicts_in(share.iter().copied());
                    (thread::Builder::new().spawn_scoped(scope, check), check)
                })
                .collect();
            // The parent does the share of any thread that the system refused to start.
            started
                .into_iter()
                .flat_map(|(thread, check)| {
                    thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(check)
                })
                .collect()
        })
    }
}
