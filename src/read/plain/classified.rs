//! A line of plain text once it is classified, and what the readers ask of it.

use std::cell::OnceCell;

use crate::read::record::Family;
use crate::read::rows::fit::{Cells, Fit, WIDEST_ROW};
use crate::read::window::Window;
use crate::text::{Lexeme, Span, count_cells, has_prose, is_blank, number, trim, words};
use crate::triplets::{Token, count_triplets, parse_line, triplet_words};

/// A line is judged to be triplets by this many words, of which one may have a typo.
pub(super) const WORDS_SAMPLED: usize = 8;
/// Prose with this many cells in its numbers is more than a caption.
pub(super) const FEWEST_CELLS_IN_DATA: usize = 20;

pub(crate) enum LineKind<'a> {
    /// Nothing, a comment or a drawn rule.
    Blank,
    /// A title, a header or a caption, with its number of fields or words.
    Title { fields: usize },
    /// A JSON document opens here.
    Json,
    /// At least one word is meant as a grid.
    Words,
    /// Triplets, beyond doubt.
    Triplets,
    /// A row, or what may be part of a grid in any format.
    Cells(Cells<'a>),
}

impl<'a> LineKind<'a> {
    pub(super) const fn cells(&self) -> Option<&Cells<'a>> {
        if let Self::Cells(cells) = self { Some(cells) } else { None }
    }
}

pub(crate) struct ClassifiedLine<'a> {
    pub(crate) kind: LineKind<'a>,
    /// The line without its comment, its line ending, and any markup or words around its cells.
    pub(crate) text: &'a [u8],
    /// For [`LineKind::Words`], the lexemes of `text`. Empty if all of the line is one grid.
    pub(crate) lexemes: Vec<Lexeme<'a>>,
    /// The line's comment. If it has none, the empty slice at its end.
    pub(crate) comment: &'a [u8],
    /// Whether markup or words were left out of `text`.
    pub(crate) has_aside: bool,
    /// Whether `text` is what stands in the brackets of code, after a name.
    pub(crate) is_named: bool,
    /// The whole line, including its line ending.
    pub(crate) span: Span,
    /// The line parsed as triplets, on first use.
    pub(crate) triplets: OnceCell<Vec<Token>>,
}

impl<'a> ClassifiedLine<'a> {
    pub(crate) fn new(kind: LineKind<'a>, text: &'a [u8], span: Span) -> Self {
        let (lexemes, triplets) = (Vec::new(), OnceCell::new());
        let (_, comment) = text.split_at(text.len());
        Self { kind, text, lexemes, comment, has_aside: false, is_named: false, span, triplets }
    }

    pub(crate) const fn cells(&self) -> Option<&Cells<'a>> {
        self.kind.cells()
    }

    pub(crate) fn has_fit(&self, fit: Fit) -> bool {
        self.cells().is_some_and(|cells| cells.fit == fit)
    }

    pub(crate) fn triplets(&self, window: Window<'_>) -> &[Token] {
        self.triplets.get_or_init(|| {
            // `**006 011 … 881.**`, at the end of a sentence or in bold type.
            let text = trim(self.text, |found| is_blank(found) || matches!(found, '.' | '*'));
            let mut tokens = parse_line(text, window.text);
            while tokens.pop_if(|last| is_end_marker(window.slice(last.span))).is_some() {}
            tokens
        })
    }

    pub(crate) const fn is_title(&self) -> bool {
        matches!(self.kind, LineKind::Title { .. })
    }

    /// Whether the line is a title, or words with a few numbers, as `Took 12.5 s (2024-01-31)` is.
    pub(crate) fn is_caption(&self) -> bool {
        self.is_title()
            || (self.has_fit(Fit::Doubtful)
                && !self.opens_a_flat_list()
                && (self.has_aside || has_prose(self.text))
                && count_cells(self.text) < FEWEST_CELLS_IN_DATA)
    }

    /// Whether the line is data to the reader of triplets. A caption may have one three-digit number,
    /// as `Grid 101` has, but `cells 005 014` is data.
    pub(crate) fn may_be_triplets(&self) -> bool {
        !is_end_marker(self.text)
            && (!self.is_caption() || count_triplets(self.text, usize::MAX).0 > 1)
    }

    /// The line's number, if it holds just one number that is too short for a row.
    pub(crate) fn count(&self) -> Option<u64> {
        (count_cells(self.text) < 9).then(|| number(trim(self.text, is_blank)))?
    }

    /// Whether the line gives the grid's size, as `9 9` or `9x9` does.
    pub(crate) fn is_size(&self) -> bool {
        matches!(trim(self.text, is_blank), b"9 9" | b"9x9" | b"9X9" | b"9 x 9")
    }

    /// The family that this line belongs to beyond doubt, given the one that is being read.
    pub(crate) fn family(&self, current: Family) -> Option<Family> {
        match &self.kind {
            LineKind::Json => Some(Family::Json),
            // One grid on two lines has words of 60 cells, or groups such as `546 893 217 392`.
            LineKind::Words if current == Family::Flat && !self.has_whole_word() => None,
            LineKind::Triplets if current == Family::Flat && may_be_groups(self.text) => None,
            LineKind::Words => Some(Family::Words),
            LineKind::Triplets => Some(Family::Triplets),
            LineKind::Cells(cells) => self.family_of_cells(cells, current),
            LineKind::Blank | LineKind::Title { .. } => None,
        }
    }

    fn family_of_cells(&self, cells: &Cells<'_>, current: Family) -> Option<Family> {
        // Nine cells, or the `,1,2,…,9` above rows with labels.
        let is_a_row = cells.fit == Fit::Row && (cells.width == 9 || cells.counts_up);
        // `5 3 0 0 7 …`, with about 81 cells.
        let is_one_grid_long = cells.fit == Fit::Row && cells.width.abs_diff(81) < 9;
        if is_a_row {
            // `40q 412 423` may be a row with a typo, or three triplets with one.
            let may_be_mistyped_triplets = !cells.is_clean && cells.row.words.len() == 3;
            (!cells.may_be_triplets && !may_be_mistyped_triplets).then_some(Family::Rows)
        } else if self.opens_a_flat_list() {
            Some(Family::Flat)
        } else {
            // Among triplets, `(0, 1, 7), (0, 6, 2), …` has 81 numbers if it has 27 clues.
            (is_one_grid_long && current != Family::Triplets).then_some(Family::Flat)
        }
    }

    /// Whether the line is code such as `grid = [5, 3, 0, 0, 7, …`, which goes on past two rows.
    fn opens_a_flat_list(&self) -> bool {
        let is_long = |cells: &Cells<'_>| cells.width > WIDEST_ROW && !cells.may_be_triplets;
        self.is_named && self.cells().is_some_and(is_long)
    }

    /// Whether the line has a word long enough for a whole grid. Its empty cells may be spaces.
    pub(crate) fn has_whole_word(&self) -> bool {
        let is_one_word = matches!(self.kind, LineKind::Words) && self.lexemes.is_empty();
        (is_one_word && self.text.len() >= 81) || words(self.text).any(|word| word.len() >= 81)
    }
}

/// Whether a line of what look like triplets may be cells in groups of three, as in `546 893 217 392`.
/// Those do not keep counting up.
fn may_be_groups(text: &[u8]) -> bool {
    let counts_up = triplet_words(text).count() >= WORDS_SAMPLED && triplet_words(text).is_sorted();
    count_cells(text) <= 81 && !counts_up
}

/// Whether `text` is the `-1` that programs take for the end of their triplets.
fn is_end_marker(text: &[u8]) -> bool {
    triplet_words(text).all(|word| word == b"-1")
}
