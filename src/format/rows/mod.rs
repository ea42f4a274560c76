//! `digits`, `spaced`, `csv` and `boxed`: four layouts of nine rows, with one reader.

mod build;
mod classify;
mod extent;
mod row;

use super::cells::other_size;
use super::{Layout, Piece, Record};
use crate::text::lines;
use build::{build, build_flat};
use classify::{Candidate, Class, Kind, classify};
use extent::{Extent, LOOKAHEAD, Window};

/// The layout of the rows, if there is one, or a small grid's worth of short ones.
pub(super) fn survey(head: Piece<'_>) -> Option<Layout> {
    let candidates: Vec<Candidate<'_>> = lines(head.text)
        .filter_map(|line| match classify(line, false) {
            Class::Candidate(candidate) => Some(candidate),
            Class::Gap | Class::Text => None,
        })
        .collect();
    let of_kind = |kind: Kind| candidates.iter().filter(move |line| line.kind == kind);
    // The last of nine is past any header, and like the rows above it.
    let typical = of_kind(Kind::Row)
        .take(9)
        .max_by_key(|line| (line.width == 9, !line.counts_up))
        .or_else(|| of_kind(Kind::Short).filter(|line| line.width == 4).nth(3))
        .or_else(|| of_kind(Kind::Doubtful).filter(|line| line.width == 9).nth(4))
        .or_else(|| of_kind(Kind::Bare).nth(8))
        .or_else(|| candidates.iter().filter(|line| matches!(line.width, 16 | 25)).nth(15))?;
    Some(Layout::Rows(typical.row.style()))
}

pub(super) fn read(piece: Piece<'_>, emit: &mut dyn FnMut(Record)) -> usize {
    let mut reader = Reader { piece, emit, done: 0, is_fresh: piece.grids_before == 0 };
    let mut section: Vec<Candidate<'_>> = Vec::new();
    let mut after_gap = false;
    let mut expects_count = piece.grids_before == 0;
    for line in lines(piece.text) {
        match classify(line, after_gap) {
            Class::Gap => after_gap = true,
            Class::Text => {
                reader.read_section(&section, End::Title);
                reader.is_fresh = true;
                section.clear();
            }
            Class::Candidate(mut candidate) => {
                // The number of grids, on the first line, may run to millions.
                if expects_count && candidate.width < 8 && candidate.row.words.len() == 1 {
                    candidate.kind = Kind::Short;
                }
                section.push(candidate);
                (after_gap, expects_count) = (false, false);
            }
        }
    }
    reader.read_section(&section, if piece.is_last { End::Input } else { End::Unknown });
    if piece.is_last { piece.text.len() } else { reader.done }
}

/// What comes after a run of lines that may be rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Title,
    Input,
    Unknown,
}

struct Reader<'a> {
    piece: Piece<'a>,
    emit: &'a mut dyn FnMut(Record),
    /// Where the last grid ended.
    done: usize,
    is_fresh: bool,
}

impl Reader<'_> {
    fn read_section(&mut self, mut rest: &[Candidate<'_>], end: End) {
        let mut has_header = false;
        while let Some(first) = rest.first()
            && (end != End::Unknown || rest.len() > LOOKAHEAD)
        {
            let lines = &rest[..rest.len().min(LOOKAHEAD)];
            self.is_fresh |= first.after_gap;
            let window = Window { lines, is_fresh: self.is_fresh, ends_input: end == End::Input };
            let (taken, builder) = match window.extent() {
                extent @ (Extent::Header | Extent::Skip) => {
                    has_header |= matches!(extent, Extent::Header);
                    self.is_fresh = first.kind != Kind::Bare;
                    rest = &rest[1..];
                    continue;
                }
                Extent::OtherSize(side, taken) => {
                    (taken, other_size(self.piece.span(first.row.text.trim_ascii()), side, side))
                }
                Extent::Flat => (1, build_flat(first, self.piece)),
                Extent::Rows(indices) => {
                    let rows: Vec<_> = indices.iter().map(|&index| &lines[index]).collect();
                    (
                        indices.last().map_or(1, |last| last + 1),
                        build(&rows, has_header, self.piece),
                    )
                }
            };
            let span = first.span.to(rest[taken - 1].span);
            (self.emit)(Record::single(span, builder));
            (self.done, self.is_fresh, has_header) = (span.end(), false, false);
            rest = &rest[taken..];
        }
    }
}
