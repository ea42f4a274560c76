//! Classifies a line of plain text as a comment, a title, a count or data, and says which kind of
//! data.

use super::aside::{between_words, comment_start, without_markup};
use super::brackets::Lists;
use super::classified::{ClassifiedLine, FEWEST_CELLS_IN_DATA, LineKind, WORDS_SAMPLED};
use crate::read::audit::likeness::{FEWEST_CELLS, resembles_grid};
use crate::read::line::guess::{grid_words, without_marks};
use crate::read::plan::Dialect;
use crate::read::record::Family;
use crate::read::rows::fit::{Cells, Fit, NoRow, WIDEST_ROW, names_another_region};
use crate::text::{
    Class, Lexeme, Span, cells_in_data, count_cells, is_missing_value, lex, text_of,
};
use crate::triplets::count_triplets;

/// A line is surely triplets if it has this many, since a row may be three groups of three.
const FEWEST_SURE_TRIPLETS: usize = 4;
/// A line that starts with a word and holds fewer cells than a row that has lost one is a title.
const MOST_CELLS_IN_A_TITLE: usize = 7;

/// The part of a line that is data, and what kind it is.
struct Data<'a> {
    kind: LineKind<'a>,
    text: &'a [u8],
    is_named: bool,
}

impl<'a> Data<'a> {
    const fn new(kind: LineKind<'a>, text: &'a [u8]) -> Self {
        Self { kind, text, is_named: false }
    }

    const fn title(text: &'a [u8]) -> Self {
        Self::new(LineKind::Title { fields: 1 }, text)
    }

    const fn cells(&self) -> Option<&Cells<'a>> {
        self.kind.cells()
    }

    /// Whether the data is nine cells. In `#DIV/0!,8,1,…` the first is a bad cell, and no word
    /// beside the row.
    fn is_a_row_of_nine(&self) -> bool {
        self.cells().is_some_and(|cells| {
            cells.width == 9 && (cells.is_clean || (cells.fit == Fit::Row && !cells.has_label))
        })
    }
}

impl Dialect {
    /// Classifies a line, given without its line ending. [`opens_json`](Self::opens_json) finds JSON.
    pub(crate) fn classify<'a>(&self, whole: &'a [u8], span: Span) -> ClassifiedLine<'a> {
        let line = |kind: LineKind<'a>, end: usize| ClassifiedLine {
            comment: &whole[end..],
            ..ClassifiedLine::new(kind, &whole[..end], span)
        };
        // `Enter: 4 0 2`, in the log of a program that asks for triplets.
        let may_be_a_prompt = || self.family == Family::Triplets && whole.contains(&b':');
        if is_plain_title(whole) && !may_be_a_prompt() {
            return line(LineKind::Title { fields: 1 }, whole.len());
        }
        let allows_words = self.allows(Family::Words);
        if allows_words && without_marks(whole) == whole && resembles_grid(whole) {
            return line(LineKind::Words, whole.len());
        }
        let mut lexemes = lex(whole);
        // `0007003053…␛[35m5␛[0m…`: colour codes may cut the 81 cells of one grid into long words.
        let is_in_colours = whole.contains(&0x1b)
            && cells_in_data(lexemes.iter().copied()) == 81
            && lexemes.iter().all(|each| each.text.len() != 81);
        let has_a_grid = |lexemes: &[Lexeme<'_>]| {
            allows_words
                && whole.len() >= FEWEST_CELLS
                && !is_in_colours
                && grid_words(lexemes.iter().copied()).next().is_some()
        };
        // Whether `#` starts a comment depends on how many cells the line should have.
        let width = match self.family {
            _ if has_a_grid(&lexemes) => 81,
            Family::Triplets => 3,
            Family::Words | Family::Json => 81,
            Family::Rows | Family::Flat => 9,
        };
        let end = comment_start(whole, &lexemes, width, self.has_hash_ids).unwrap_or(whole.len());
        lexemes.truncate(lexemes.partition_point(|each| Span::of(whole, each.text).start() < end));
        if width == 81 && has_a_grid(&lexemes) {
            return ClassifiedLine { lexemes, ..line(LineKind::Words, end) };
        }
        let bare = without_markup(&lexemes);
        let text = if bare.len() < lexemes.len() { text_of(bare, whole) } else { &whole[..end] };
        let Data { kind, text, is_named } = self.data(text, bare);
        ClassifiedLine { text, has_aside: text.len() < end, is_named, ..line(kind, end) }
    }

    /// Classifies a line that has no grid as a word, and finds the part that is data: what stands in
    /// the brackets of code, or else between words, unless the line is a row as it stands.
    fn data<'a>(&self, text: &'a [u8], lexemes: &[Lexeme<'a>]) -> Data<'a> {
        let is_word = |each: &Lexeme<'_>| matches!(each.class, Class::Prose | Class::Other);
        let has_words = lexemes.iter().any(is_word);
        // `Box 8: 4 1 6 3 9 8 5 7 2 ok` has nine cells, but they are no row.
        if has_words
            && (9..WIDEST_ROW).contains(&count_cells(text))
            && names_another_region(lexemes)
        {
            return Data::title(text);
        }
        let whole = Data::new(self.kind_of(text, lexemes), text);
        let may_have_aside = has_words && !whole.is_a_row_of_nine();
        (self.data_in_brackets(&whole, lexemes))
            .or_else(|| may_have_aside.then(|| self.data_between_words(&whole, lexemes))?)
            .unwrap_or(whole)
    }

    /// The cells in the brackets of a line such as `x = array([[5, 3, 0, …],`, if they read better
    /// than the `whole` line does.
    fn data_in_brackets<'a>(&self, whole: &Data<'a>, lexemes: &[Lexeme<'a>]) -> Option<Data<'a>> {
        let lists = Lists::in_code(whole.text, lexemes)?;
        let inner = text_of(&lists.lexemes, whole.text);
        // `Row 3: [5, …]` has a label that must be checked, and `row(5, …)` has none.
        let has_label_outside = |cells: &Cells<'_>| {
            let label = cells.row.label().map(|label| cells.row.words[label.words - 1]);
            cells.has_label && label.is_some_and(|word| word.as_ptr() < inner.as_ptr())
        };
        let has_outer_label = whole.cells().is_some_and(has_label_outside);
        let is_labelled = has_outer_label && (lists.is_one_pair || !lists.has_words);
        // In `. (4 6 8 9 3 2 1 7` the bracket is a slip, and a cell stands outside it.
        // In `[8,6,…,3]]).` the full stop is code, although with it the 8 could be a label.
        let has_a_slip = !lists.has_words && whole.cells().is_some_and(|cells| !cells.has_label);
        if whole.is_a_row_of_nine() && (is_labelled || has_a_slip) {
            return None;
        }
        let data = Data {
            is_named: lists.is_named,
            ..Data::new(self.kind_of(inner, &lists.lexemes), inner)
        };
        // `4, 2, 1], dtype=int8)` is data however short, since it ends a list of several lines.
        let is_data =
            |cells: &Cells<'_>| (cells.width >= 9 || lists.is_wrapped) && !is_a_long_number(cells);
        data.cells().is_some_and(is_data).then_some(data)
    }

    /// The cells amid the words of a line such as `It is 006 011 … 881.`, if they read better than
    /// the `whole` line does.
    fn data_between_words<'a>(&self, whole: &Data<'a>, lexemes: &[Lexeme<'a>]) -> Option<Data<'a>> {
        let data = between_words(lexemes)?;
        let inner = text_of(data, whole.text);
        // `Enter: 4 0 2`
        let before = &whole.text[..Span::of(whole.text, inner).start()];
        let is_a_prompted_triplet = self.family == Family::Triplets
            && before.trim_ascii_end().ends_with(b":")
            && data.len() == 3
            && inner.len() == "4 6 2".len();
        // A few numbers with signs among them, as in `so (3,1)=3, (8,6)=1`, remain a sentence.
        let is_like_a_row = |cells: &Cells<'_>| {
            cells.width >= 9 && (cells.is_clean || cells.width > WIDEST_ROW || data.len() >= 9)
        };
        match self.kind_of(inner, data) {
            LineKind::Cells(cells) if is_a_long_number(&cells) => Some(Data::title(whole.text)),
            LineKind::Cells(mut cells) if is_like_a_row(&cells) => {
                // `nodes=123456789`: one row's worth of cells after a word may as well be a title.
                let was_a_row = whole.cells().is_some_and(|typed| typed.fit == Fit::Row);
                if cells.width < FEWEST_CELLS_IN_DATA && !was_a_row {
                    cells.fit = Fit::Doubtful;
                }
                Some(Data::new(LineKind::Cells(cells), inner))
            }
            LineKind::Triplets => Some(Data::new(LineKind::Triplets, inner)),
            kind => is_a_prompted_triplet.then(|| Data::new(kind, inner)),
        }
    }

    /// Classifies `text`, which has no comment, no markup and no grid as a word.
    fn kind_of<'a>(&self, text: &'a [u8], lexemes: &[Lexeme<'a>]) -> LineKind<'a> {
        let has_triplets = || {
            let (good, words) = count_triplets(text, WORDS_SAMPLED);
            // `007 014 02S 031 …`: a long line is triplets in spite of one typo.
            let typos_allowed = usize::from(words == WORDS_SAMPLED);
            words >= FEWEST_SURE_TRIPLETS && good + typos_allowed >= words
        };
        let has_three_bytes = |each: &Lexeme<'_>| each.text.len() == 3;
        if self.allows(Family::Triplets) && lexemes.iter().any(has_three_bytes) && has_triplets() {
            return LineKind::Triplets;
        }
        let mark = self.mark.split(|&byte| byte == 0).next().unwrap_or_default();
        match Cells::new(text, lexemes, mark) {
            Ok(cells) => LineKind::Cells(cells),
            Err(NoRow::Blank) => LineKind::Blank,
            Err(NoRow::Title { fields }) => LineKind::Title { fields },
        }
    }

    /// Whether every plain title is text. Where lines start with ids, one may have lost its grid.
    pub(crate) const fn takes_any_title(&self) -> bool {
        match self.family {
            Family::Rows | Family::Flat => true,
            Family::Words => !self.line_layout.has_prefix(),
            Family::Triplets | Family::Json => false,
        }
    }

    fn allows(&self, family: Family) -> bool {
        !self.is_forced || self.family == family
    }
}

/// Whether `cells`, which follow a name, are a seed or an id, as in `seed = 1234567890123`.
fn is_a_long_number(cells: &Cells<'_>) -> bool {
    cells.row.words.len() == 1 && (9 + 2..FEWEST_CELLS).contains(&cells.width)
}

/// Whether `line` is obviously a title, as `Grid 17` is. Most titles thus need no lexing.
#[inline]
pub(crate) fn is_plain_title(line: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && byte | 32 != b'x';
    let is_syntax =
        |byte: &u8| matches!(byte, b',' | b';' | b'\t' | b'|' | b'[' | b'{' | b'#' | b'/');
    // `eeeee51ee` is a row in which a letter marks the empty cells.
    let starts_with_a_word = matches!(*line, [one, two, three, ..] if [one, two, three].iter().all(is_letter) && one != two);
    // `None` or `NaN` is what a program writes in place of a grid.
    let lacks_a_grid = || is_missing_value(line.split(|&byte| byte == b' ').next().unwrap_or(line));
    starts_with_a_word
        && !line.iter().any(is_syntax)
        && count_cells(line) <= MOST_CELLS_IN_A_TITLE
        && !lacks_a_grid()
}
