//! Finds the records that are equivalent to an earlier one, by their canonical forms.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::thread;

use crate::diagnostic::fault::{Fault, Incomparable};
use crate::grid::{Grid, Role};

/// The number of records whose canonical forms are searched for in one batch.
pub(crate) const BATCH: usize = 4096;
/// The number of a batch's records that a thread takes at a time.
const SHARE: usize = 16;

/// The records that later ones must differ from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen {
    /// Whether the job's own records are added, so that they must differ from each other too.
    pub(crate) adds_records: bool,
    /// Where each canonical form was first seen, by its 128-bit hash. A tree, unlike a hash table,
    /// never holds two copies to grow.
    places: BTreeMap<[u64; 2], FirstSeen>,
    /// The names of the inputs. The last is being read.
    inputs: Vec<String>,
    /// Whether some file to compare with has no puzzle, and whether some file has only puzzles.
    lacks_puzzles: bool,
    lacks_complete_grids: bool,
    /// A hasher with random keys, so that no input can be made to collide.
    hasher: RandomState,
}

#[derive(Clone, Copy, Debug)]
struct FirstSeen {
    line: u64,
    input: u32,
    /// A hash of the grid as it stood there.
    grid_hash: u32,
}

impl Seen {
    pub(crate) fn is_in_use(&self) -> bool {
        self.adds_records || !self.places.is_empty()
    }

    pub(crate) fn begin_input(&mut self, name: &str) {
        self.inputs.push(name.to_owned());
    }

    /// Ends a file to compare with, of whose `records` so many are compared by their `puzzles`.
    pub(crate) fn end_file(&mut self, puzzles: usize, records: usize) {
        self.lacks_puzzles |= puzzles == 0;
        self.lacks_complete_grids |= puzzles == records;
    }

    /// Why comparing a record of these `grids` by its `lead` could miss a repeat, if it could.
    pub(crate) fn why_incomparable<'a>(
        &self,
        lead: &Grid,
        grids: impl Iterator<Item = &'a Grid>,
    ) -> Option<Incomparable> {
        match lead.is_complete() {
            _ if has_several_puzzles(grids) => Some(Incomparable::SeveralPuzzles),
            true => self.lacks_complete_grids.then_some(Incomparable::SolutionWithPuzzles),
            false => self.lacks_puzzles.then_some(Incomparable::PuzzleWithSolutions),
        }
    }

    /// The fault of `grid`, which has this `form`, if an earlier record has it too.
    pub(crate) fn repeat(&self, grid: &Grid, form: &Grid) -> Option<Fault> {
        let earlier = self.places.get(&self.key(form))?;
        let place = format!("{}:{}", self.inputs[earlier.input as usize], earlier.line);
        let is_identical = earlier.grid_hash == self.hasher.hash_one(grid) as u32;
        Some(Fault::DuplicateGrid { place, is_identical })
    }

    /// Notes that `grid`, which has this `form`, stands at `line`, unless the form has been seen.
    pub(crate) fn add(&mut self, grid: &Grid, form: &Grid, line: u64) {
        let (input, grid_hash) = (self.inputs.len() as u32 - 1, self.hasher.hash_one(grid) as u32);
        self.places.entry(self.key(form)).or_insert(FirstSeen { line, input, grid_hash });
    }

    fn key(&self, form: &Grid) -> [u64; 2] {
        [0_u8, 1].map(|half| self.hasher.hash_one((half, form)))
    }
}

pub(crate) fn has_several_puzzles<'a>(grids: impl Iterator<Item = &'a Grid>) -> bool {
    let mut puzzles = grids.filter(|grid| !grid.is_complete());
    puzzles.next().is_some_and(|first| puzzles.any(|other| other != first))
}

/// The index of the grid that stands for a record with these roles: its puzzle, or else its first.
pub(crate) fn lead(mut roles: impl Iterator<Item = Role> + Clone) -> usize {
    let puzzle = roles.clone().position(|role| role == Role::Puzzle);
    puzzle.or(roles.position(|role| role != Role::Reference)).unwrap_or(0)
}

/// Calls `work` on each of `items`, on as many of `threads` as can be started and kept busy.
pub(crate) fn in_parallel<T: Send>(items: &mut [T], threads: usize, work: impl Fn(&mut T) + Sync) {
    let threads = threads.min(items.len() / SHARE);
    let shares = Mutex::new(items.chunks_mut(SHARE));
    let take_shares = || {
        while let Some(share) = shares.lock().ok().and_then(|mut shares| shares.next()) {
            share.iter_mut().for_each(&work);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            thread::Builder::new().spawn_scoped(scope, take_shares).ok();
        }
        take_shares();
    });
}
