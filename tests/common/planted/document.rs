//! A generated input, and what is known about it without reading it.

use std::ops::RangeInclusive;

use super::grid::transposed;

#[derive(Clone, Copy)]
pub enum Container {
    Table,
    Json,
    Text,
}

#[derive(Clone)]
pub struct Record {
    input: Vec<u8>,
    /// The text and the grids once transposed. An invalid record has none.
    output: Option<(Vec<u8>, Vec<String>)>,
}

impl Record {
    /// `write` gives the record's text around any grids, so it makes the input and the output.
    pub fn new(grids: &[String], is_damaged: bool, write: impl Fn(&[String]) -> Vec<u8>) -> Self {
        let output = (!is_damaged).then(|| {
            let grids: Vec<String> = grids.iter().map(|grid| transposed(grid)).collect();
            (write(&grids), grids)
        });
        Self { input: write(grids), output }
    }
}

pub struct Document {
    pub container: Container,
    pub opening: String,
    pub records: Vec<Record>,
    pub separator: &'static str,
    pub closing: &'static str,
    pub has_crlf: bool,
    /// Whether some records lack a grid that others have.
    pub is_partial: bool,
}

impl Document {
    /// The same records over and over, until the input has at least this many bytes.
    pub fn grown_to(self, bytes: usize) -> Self {
        let once: usize = self.records.iter().map(|record| record.input.len()).sum();
        Self { records: vec![self.records; bytes.div_ceil(once)].concat(), ..self }
    }

    pub fn is_valid(&self) -> bool {
        self.records.iter().all(|record| record.output.is_some())
    }

    pub fn input(&self) -> Vec<u8> {
        self.around(self.records.iter().map(|record| &record.input[..]).collect())
    }

    /// The input without its invalid records, and with the grids of the others transposed.
    pub fn kept_text(&self) -> Vec<u8> {
        self.around(self.outputs().map(|(text, _)| &text[..]).collect())
    }

    pub fn transposed_grids(&self) -> Vec<String> {
        let grids = self.outputs().flat_map(|(_, grids)| grids.clone());
        grids.filter(|grid| !grid.is_empty()).collect()
    }

    pub fn lines_of_invalid_records(&self) -> Vec<RangeInclusive<u64>> {
        let breaks = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let (mut first, mut invalid) = (1 + breaks(self.opening.as_bytes()), Vec::new());
        for record in &self.records {
            let last = first + breaks(&record.input);
            invalid.extend(record.output.is_none().then_some(first..=last));
            first = last + breaks(self.separator.as_bytes());
        }
        invalid
    }

    fn outputs(&self) -> impl Iterator<Item = &(Vec<u8>, Vec<String>)> {
        self.records.iter().filter_map(|record| record.output.as_ref())
    }

    fn around(&self, records: Vec<&[u8]>) -> Vec<u8> {
        let records = records.join(self.separator.as_bytes());
        let text = [self.opening.as_bytes(), &records, self.closing.as_bytes()].concat();
        let lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
        lines.join(if self.has_crlf { &b"\r\n"[..] } else { b"\n" })
    }
}
