//! A reference in a file of its own: the puzzles or grids that an input's answers are compared
//! with.

use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError};

use super::fast::GridQueue;
use super::records::RecordSource;
use crate::check::Expected;
use crate::diagnostic::Error;
use crate::grid::{Answer, Grid, Symmetry};
use crate::options::Options;
use crate::pipeline::Expectations;
use crate::read::window::Purpose;

/// The grids that [`Job::compare`](crate::Job::compare) compares an input with. A reference of one
/// record serves for every grid, any number of times. One of several is read beside one input,
/// record for record.
///
/// ```
/// use sudoku_transpose::{Answer, Job, Options, Reference, Symmetry, Task};
///
/// let options = Options::new().partial(true);
/// let answer = Answer::Image(Symmetry::TRANSPOSE);
/// let mut given = Reference::open("given", "005 014".as_bytes(), answer, &options)?;
/// let (mut job, out) = (Job::new(Task::Check, options), std::io::sink());
/// assert_eq!(job.compare("mine", "005 104".as_bytes(), &mut given, out, drop)?.valid, 1);
/// assert_eq!(job.compare("yours", "005 014".as_bytes(), &mut given, out, drop)?.valid, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reference {
    answer: Answer,
    source: Prefetch,
    waiting: GridQueue,
    /// The grids of the record that was taken last or, before any is, of all that were read first.
    current: Vec<Grid>,
    is_single: bool,
    /// How many records have been taken.
    taken: u64,
    puzzles: Option<Box<Self>>,
}

/// The reader of a reference, shared so that a worker can read ahead while the driver compares.
#[derive(Clone)]
pub(super) struct Prefetch(Arc<Mutex<Source>>);

struct Source {
    records: RecordSource<Box<dyn Read + Send>>,
    waiting: GridQueue,
    /// The error that ended the input, to be returned after the waiting records.
    failure: Option<Error>,
}

impl Prefetch {
    pub(super) fn read_ahead(&self) {
        self.0.lock().into_iter().for_each(|mut source| source.read_ahead(1));
    }

    /// Swaps the empty queue `used` for one of at least `records` records, or fewer at the end.
    fn refill(&self, used: &mut GridQueue, records: usize) -> Result<(), Error> {
        let mut source = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        source.read_ahead(records);
        std::mem::swap(used, &mut source.waiting);
        source.failure.take_if(|_| used.sizes.len() < records).map_or(Ok(()), Err)
    }
}

impl Source {
    fn read_ahead(&mut self, records: usize) {
        while self.waiting.sizes.len() < records && !self.records.has_ended {
            self.failure = self.records.read_chunk(Some(&mut self.waiting), |_, _, _| Ok(())).err();
        }
    }
}

impl Reference {
    /// Starts to read `input`, which diagnostics call `name`. The options' fields, set cells and
    /// repair are for the grids that are checked, and do not apply here.
    ///
    /// # Errors
    ///
    /// If the input has no grid, or one of its first two records is invalid.
    pub fn open(
        name: &str,
        input: impl Read + Send + 'static,
        answer: Answer,
        options: &Options,
    ) -> Result<Self, Error> {
        let input = Box::new(input) as Box<dyn Read + Send>;
        let records =
            RecordSource::new(name, input, options.for_reference(answer), Purpose::Reference);
        let source = Source { records, waiting: GridQueue::default(), failure: None };
        let (source, mut waiting) = (Prefetch(Arc::new(Mutex::new(source))), GridQueue::default());
        source.refill(&mut waiting, 2)?;
        let (is_single, current) = (waiting.sizes.len() == 1, waiting.grids.clone().into());
        Ok(Self { answer, source, waiting, current, is_single, taken: 0, puzzles: None })
    }

    pub(super) fn prefetch(&self) -> Option<Prefetch> {
        (!self.is_single).then(|| self.source.clone())
    }

    /// Reads `puzzles` beside this reference, so that the [score](crate::Summary::score) counts
    /// only the cells that each puzzle leaves empty.
    #[must_use]
    pub fn beside(self, puzzles: Self) -> Self {
        Self { puzzles: Some(Box::new(puzzles)), ..self }
    }

    /// Whether the reference has one record, and so serves for any number of inputs.
    pub const fn is_single(&self) -> bool {
        match &self.puzzles {
            Some(puzzles) => self.is_single && puzzles.is_single(),
            None => self.is_single,
        }
    }

    pub(super) const fn has_several_records(&self) -> bool {
        !self.is_single
    }

    /// Whether answers must be transposes, and one of the first grids equals its own transpose.
    #[doc(hidden)]
    pub fn is_symmetric(&self) -> bool {
        self.answer == Answer::Image(Symmetry::TRANSPOSE)
            && self.current.iter().any(|grid| *grid == grid.transposed())
    }

    /// Reads the rest of the reference, and returns its number of records if any were left over.
    pub(super) fn total_if_longer(&mut self) -> Result<Option<u64>, Error> {
        let used = self.taken;
        while !self.is_single && !matches!(self.next()?, Expected::PastTheEnd(_)) {}
        Ok((self.taken > used).then_some(self.taken))
    }
}

impl Expectations for Reference {
    fn peek(&mut self) -> Option<Expected<'_>> {
        let grids = match self.is_single {
            true => &self.current[..],
            false => self.waiting.grids.as_slices().0.get(..*self.waiting.sizes.front()?)?,
        };
        self.puzzles.is_none().then_some(Expected::Grids(grids, self.answer, None))
    }

    fn next(&mut self) -> Result<Expected<'_>, Error> {
        if !self.is_single {
            if self.waiting.sizes.is_empty() {
                self.source.refill(&mut self.waiting, 1)?;
            }
            let Some(size) = self.waiting.sizes.pop_front() else {
                return Ok(Expected::PastTheEnd(self.taken));
            };
            self.current.clear();
            self.current.extend(self.waiting.grids.drain(..size));
            self.taken += 1;
        }
        Ok(match self.puzzles.as_mut().map(|puzzles| puzzles.next()).transpose()? {
            Some(Expected::Grids(grids, ..)) => {
                let puzzle = grids.iter().min_by_key(|grid| grid.filled());
                Expected::Grids(&self.current, self.answer, puzzle)
            }
            Some(ended) => ended,
            None => Expected::Grids(&self.current, self.answer, None),
        })
    }
}
