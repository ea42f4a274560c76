//! Writes a record's own text with only its cells changed, in any format.

use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::fault::Change;
use crate::grid::{Cell, Digit, Symmetry};
use crate::judge::Verdict;
use crate::record::RawRecord;
use crate::text::Span;
use crate::text::words::is_cell;

/// Replacements for spans of a text, all kept in one buffer.
#[derive(Default)]
pub(super) struct Edits {
    /// What is replaced in the text, and by which of `bytes`.
    spans: Vec<(Span, Span)>,
    bytes: Vec<u8>,
}

/// One grid of a record, and what becomes of it.
struct Editor<'a> {
    text: &'a [u8],
    builder: &'a GridBuilder,
    verdict: &'a Verdict,
    symmetry: &'a Symmetry,
}

impl Edits {
    /// Appends the text at `span`, which holds `record`, with each grid mended and moved.
    pub(super) fn write(
        &mut self,
        (text, span): (&[u8], Span),
        (record, verdicts): (&RawRecord, &[Verdict]),
        symmetry: &Symmetry,
        out: &mut Vec<u8>,
    ) {
        self.spans.clear();
        self.bytes.clear();
        for (entry, verdict) in record.entries.iter().zip(verdicts) {
            let editor = Editor { text, builder: &entry.builder, verdict, symmetry };
            match entry.builder.notation {
                Notation::Positional => editor.edit_cells(self),
                _ => editor.edit_triplets(self),
            }
        }
        self.spans.sort_by_key(|(old, _)| (old.start(), old.end()));
        let mut done = span.start();
        for &(old, new) in &self.spans {
            out.extend_from_slice(Span::new(done, old.start()).slice(text));
            out.extend_from_slice(new.slice(&self.bytes));
            done = done.max(old.end());
        }
        out.extend_from_slice(Span::new(done, span.end()).slice(text));
    }

    fn replace(&mut self, span: Span, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        write(&mut self.bytes);
        self.spans.push((span, Span::new(start, self.bytes.len())));
    }
}

impl Editor<'_> {
    /// The changes of a repair, each with its place.
    fn changes(&self) -> impl Iterator<Item = (Span, &Change)> {
        let changes = self.verdict.findings.iter().flat_map(|finding| &finding.changes);
        changes.filter_map(|change| Some((change.span?, change)))
    }

    fn is_mended(&self, span: Span) -> bool {
        self.changes().any(|(changed, _)| changed.contains(span))
    }

    fn new_value(&self, source: Cell) -> u8 {
        self.verdict.grid.get(source).map_or(0, |digit| self.symmetry.digit(digit).get())
    }

    fn edit_cells(&self, edits: &mut Edits) {
        let has_span_in = |span: Span| {
            move |cell: &Cell| self.builder.span(*cell).is_some_and(|own| span.contains(own))
        };
        for cell in Cell::all() {
            if self.builder.span(cell).is_some_and(|span| !self.is_mended(span))
                && let Some(outer) = self.builder.outer_span(cell, self.text)
            {
                edits.replace(outer, |out| self.write_cell(cell, out));
            }
        }
        for (span, change) in self.changes() {
            let cells: Vec<Cell> = match change.values[..] {
                [] => Cell::all().filter(has_span_in(span)).collect(),
                _ => change.values.iter().map(|&(cell, _)| cell).collect(),
            };
            // Each cell brings its own quotes along. Those around a string of cells stay.
            let has_own_quotes = cells.len() == 1 || span.slice(self.text).contains(&b'"');
            let span = if has_own_quotes { span.with_quotes(self.text) } else { span };
            let mut cells = cells.into_iter();
            edits.replace(span, |out| {
                for byte in change.text.bytes() {
                    match is_cell(byte).then(|| cells.next()).flatten() {
                        Some(cell) => self.write_cell(cell, out),
                        None => out.push(byte),
                    }
                }
            });
        }
    }

    /// Writes what moves to `cell`, spelt as it was where it came from: `"5"`, `5.0` or `null`.
    fn write_cell(&self, cell: Cell, out: &mut Vec<u8>) {
        let source = self.symmetry.source(cell);
        let value = self.new_value(source);
        let spans = self.builder.span(source).zip(self.builder.outer_span(source, self.text));
        let (inner, outer) = spans.unwrap_or_default();
        let (old, typed) = (self.builder.grid.get(source), inner.slice(self.text));
        let new: &[u8] = match (old, Digit::new(value)) {
            (None, None) if spans.is_some() && self.builder.origin(source).is_some() => typed,
            (_, None) => self.builder.typed_mark(self.text).unwrap_or(self.plain_mark()),
            _ => &[b'0' + value],
        };
        let kept = match old.and(Digit::new(value)) {
            Some(_) if self.builder.origin(source).is_some() => inner.start() + 1,
            _ => inner.end(),
        };
        out.extend_from_slice(Span::new(outer.start(), inner.start()).slice(self.text));
        out.extend_from_slice(new);
        out.extend_from_slice(Span::new(kept, outer.end()).slice(self.text));
    }

    /// For a grid that had no empty cell. A dot between commas would not be JSON.
    fn plain_mark(&self) -> &'static [u8] {
        let [first, second] = [0, 1].map(|column| self.builder.span(Cell::at(0, column)));
        if first.map(Span::end) == second.map(Span::start) { b"." } else { b"0" }
    }

    fn edit_triplets(&self, edits: &mut Edits) {
        for &span in self.builder.triplets.iter().filter(|&&span| !self.is_mended(span)) {
            edits.replace(span, |out| self.write_triplets(span.slice(self.text), out));
        }
        for (span, change) in self.changes() {
            // A triplet that goes takes a separator with it.
            let follows_separator =
                matches!(self.text[..span.start()], [.., b' ' | b',' | b';' | b'\t']);
            let start = span.start() - usize::from(change.text.is_empty() && follows_separator);
            edits.replace(Span::new(start, span.end()), |out| {
                self.write_triplets(change.text.as_bytes(), out)
            });
        }
        // The caller may have set a cell that the text lacks.
        let end = self.builder.triplets.last().map(|last| Span::at(last.end()));
        let is_new = |cell: &Cell| {
            self.builder.overruled.contains(cell)
                && self.builder.span(*cell).is_none()
                && self.new_value(*cell) > 0
        };
        for (cell, end) in Cell::all().filter(is_new).filter_map(|cell| Some((cell, end?))) {
            let spelt = self.builder.spell(cell, 0);
            edits.replace(end, |out| {
                out.extend_from_slice(self.builder.notation.separator().as_bytes());
                self.write_triplets(spelt.as_bytes(), out);
            });
        }
    }

    /// Copies `typed`, with each three digits naming the place to which their cell moves.
    fn write_triplets(&self, typed: &[u8], out: &mut Vec<u8>) {
        let (start, numbering, inverse) =
            (out.len(), self.builder.numbering, self.symmetry.inverse());
        out.extend_from_slice(typed);
        let mut digits = out[start..].iter_mut().filter(|byte| byte.is_ascii_digit());
        while let (Some(row), Some(column), Some(value)) =
            (digits.next(), digits.next(), digits.next())
        {
            if let Some(cell) = numbering.cell(*row - b'0', *column - b'0') {
                [*row, *column] =
                    numbering.numbers(inverse.source(cell)).map(|number| b'0' + number);
                *value = b'0' + self.new_value(cell);
            }
        }
    }
}
