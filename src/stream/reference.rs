use std::collections::VecDeque;
use std::io::Read;

use super::records::Records;
use crate::answer::Answer;
use crate::diagnostic::Error;
use crate::grid::Grid;
use crate::judge::Expected;
use crate::options::Options;
use crate::pipeline::Expectations;

/// What [`Job::compare`](crate::Job::compare) holds an input to. With one record it serves for
/// every grid, any number of times. With several it is read beside one input, record for record.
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
    records: Records<Box<dyn Read + Send>>,
    /// The grids of the records that were read to see whether there are several.
    ahead: VecDeque<Vec<Grid>>,
    current: Vec<Grid>,
    is_single: bool,
    taken: u64,
    puzzles: Option<Box<Self>>,
}

impl Reference {
    /// Starts to read `input`, which diagnostics call `name`. The options' fields, set cells and
    /// repair are for the grids that are checked, and do not apply here.
    ///
    /// # Errors
    ///
    /// If it has no grid, or one of its first two records is invalid.
    pub fn open(
        name: &str,
        input: impl Read + Send + 'static,
        answer: Answer,
        options: &Options,
    ) -> Result<Self, Error> {
        let input = Box::new(input) as Box<dyn Read + Send>;
        let mut records = Records::new(name, input, options.for_reference(answer));
        let ahead: VecDeque<Vec<Grid>> = records
            .by_ref()
            .take(2)
            .map(|record| record?.valid_grids())
            .collect::<Result<_, _>>()?;
        let current = ahead.front().cloned().unwrap_or_default();
        Ok(Self {
            answer,
            records,
            is_single: ahead.len() == 1,
            ahead,
            current,
            taken: 0,
            puzzles: None,
        })
    }

    /// Reads `puzzles` beside it, which makes the [score](crate::Summary::score) that of the cells
    /// which each puzzle leaves empty.
    #[must_use]
    pub fn beside(self, puzzles: Self) -> Self {
        Self { puzzles: Some(Box::new(puzzles)), ..self }
    }

    /// Whether it has one record, and so serves for any number of inputs.
    pub const fn is_single(&self) -> bool {
        match &self.puzzles {
            Some(puzzles) => self.is_single && puzzles.is_single(),
            None => self.is_single,
        }
    }

    /// Its number of records, if some of them are left over.
    pub(super) fn surplus(&mut self) -> Result<Option<u64>, Error> {
        let used = self.taken;
        while !self.is_single && !matches!(self.next()?, Expected::PastTheEnd(_)) {}
        Ok((self.taken > used).then_some(self.taken))
    }
}

impl Expectations for Reference {
    fn next(&mut self) -> Result<Expected<'_>, Error> {
        if !self.is_single {
            let next = self
                .ahead
                .pop_front()
                .map(Ok)
                .or_else(|| self.records.next().map(|record| record?.valid_grids()));
            let Some(next) = next else { return Ok(Expected::PastTheEnd(self.taken)) };
            (self.current, self.taken) = (next?, self.taken + 1);
        }
        Ok(match self.puzzles.as_mut().map(|puzzles| puzzles.next()).transpose()? {
            Some(Expected::Grids(grids, ..)) => Expected::Grids(
                &self.current,
                self.answer,
                grids.iter().min_by_key(|grid| grid.filled()),
            ),
            Some(ended) => ended,
            None => Expected::Grids(&self.current, self.answer, None),
        })
    }
}
