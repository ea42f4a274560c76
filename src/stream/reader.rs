//! Grids as an iterator, and one grid from a string.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::vec;

use super::records::{Entry, Records};
use crate::diagnostic::fault::Fault;
use crate::diagnostic::{Diagnostic, Error, LoadError};
use crate::grid::{Grid, Role};
use crate::options::{Format, Options};
use crate::read::scanner::read_error;
use crate::text::printable;

/// Reads any number of grids from a stream, in memory that does not grow with their number.
///
/// Each item is a valid grid, or the errors of an invalid one; reading goes on after those. An
/// I/O failure or a broken limit is the last item.
///
/// ```
/// use sudoku_transpose::{Options, Reader};
///
/// let text = format!("1{0}\n11{1}\n2{0}\n", ".".repeat(80), ".".repeat(79));
/// let grids: Vec<_> = Reader::new("three.sdm", text.as_bytes(), Options::new().partial(true)).collect();
/// assert!(grids[0].is_ok() && grids[2].is_ok());
/// assert_eq!(grids[1].as_ref().unwrap_err().diagnostics()[0].labels()[0].line, 2);
/// ```
pub struct Reader<R> {
    records: Records<R>,
    /// The entries of the current record that have not been returned yet.
    entries: vec::IntoIter<Entry>,
    /// The errors of the current record's reference. Each invalid grid's errors start with them.
    reference_errors: Vec<Diagnostic>,
    repairs: Vec<Diagnostic>,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which diagnostics call `name`. It needs no `BufReader`.
    pub fn new(name: &str, input: R, options: Options) -> Self {
        let (entries, reference_errors, repairs) = Default::default();
        Self { records: Records::new(name, input, options), entries, reference_errors, repairs }
    }

    /// The input's format, once the first item has been read.
    pub fn format(&self) -> Option<Format> {
        self.records.format()
    }

    /// The changes that [`Options::repair`] made to the grid returned last.
    pub fn repairs(&self) -> &[Diagnostic] {
        &self.repairs
    }

    /// Reads whole records in place of grids, from the next record on.
    ///
    /// ```
    /// use sudoku_transpose::{Options, Reader};
    ///
    /// let table = format!("id,start\n7,11{}\n", ".".repeat(79));
    /// let mut records = Reader::new("set.csv", table.as_bytes(), Options::new()).records();
    /// let record = records.next().unwrap()?;
    /// let entry = &record.entries[0];
    /// assert_eq!((record.line, entry.field(), entry.valid), (2, Some("start"), None));
    /// assert_eq!(entry.as_read.filled(), 2);
    /// # Ok::<(), sudoku_transpose::Error>(())
    /// ```
    pub fn records(self) -> Records<R> {
        self.records
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_reference = |entry: &Entry| entry.role == Role::Reference;
        loop {
            if let Some(entry) = self.entries.find(|entry| !is_reference(entry)) {
                self.repairs.clear();
                let Some(grid) = entry.valid else {
                    let diagnostics = [&self.reference_errors[..], &entry.diagnostics].concat();
                    return Some(Err(Error { diagnostics }));
                };
                self.repairs = entry.diagnostics;
                return Some(Ok(grid));
            }
            let entries = match self.records.next()? {
                Ok(record) => record.entries,
                Err(error) => {
                    self.repairs.clear();
                    return Some(Err(error));
                }
            };
            let references = entries.iter().filter(|entry| is_reference(entry));
            self.reference_errors =
                references.flat_map(|entry| entry.diagnostics.clone()).collect();
            self.entries = entries.into_iter();
        }
    }
}

impl Options {
    /// The one grid that `text` holds, in any format.
    ///
    /// # Errors
    ///
    /// If the grid is invalid, or the text holds none or several. A [`Reader`] reads several.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Grid, Error> {
        self.only_grid("<text>", text.as_ref())
    }

    /// The one grid in the file at `path`, in any format. Its diagnostics name the path.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, and as for [`parse`](Self::parse).
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Grid, LoadError> {
        let name = printable(path.as_ref().as_os_str().as_encoded_bytes());
        let file = File::open(path).map_err(|error| Error::from(*read_error(&name, &error, self)));
        file.and_then(|file| self.only_grid(&name, file))
            .map_err(|mistakes| LoadError { name, mistakes })
    }

    fn only_grid(&self, name: &str, input: impl Read) -> Result<Grid, Error> {
        let mut reader = Reader::new(name, input, self.clone());
        match (reader.next(), reader.next()) {
            (Some(only), None) => only,
            (Some(Err(error)), _) | (_, Some(Err(error))) => Err(error),
            _ => Err(Diagnostic::placeless(Fault::SeveralGrids, name, self).into()),
        }
    }
}

impl Grid {
    /// [`Options::load`] with the default options.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or does not hold exactly one valid grid.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Options::new().load(path)
    }
}

/// [`Options::parse`] with the default options.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Options::new().parse(text)
    }
}
