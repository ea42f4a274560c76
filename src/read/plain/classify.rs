//! Classifies a line of plain text as a comment, a title, a count or data, and says which kind of
//! data.

use std::cell::OnceCell;

use super::aside::{between_words, comment_start, without_markup};
use super::brackets::{Lists, starts_rows};
use crate::read::audit::is_a_grid_with_spaces;
use crate::read::json_value::syntax::Parser;
use crate::read::line::guess::{FEWEST_CELLS, grid_words};
use crate::read::line::remnant::has_a_run_of_cells;
use crate::read::plan::Dialect;
use crate::read::record::Family;
use crate::read::rows::fit::{Cells, Fit, NoRow, WIDEST_ROW, names_another_region};
use crate::read::window::Window;
use crate::text::{
    Class, Lexeme, Span, all_cells, cells_in_data, count_cells, has_digit, has_prose, is_blank,
    is_missing_value, is_padding, lex, lexemes, lines, number, run_length, text_of, trim, words,
};
use crate::triplets::{Token, count_triplets, parse_line, triplet_words};

/// A line is surely triplets if it has this many, since a row may be three groups of three.
const FEWEST_SURE_TRIPLETS: usize = 4;
/// A line that starts with a word and holds fewer cells than a row that has lost one is a title.
const MOST_CELLS_IN_A_TITLE: usize = 7;
/// A line is judged to be triplets by this many words, of which one may have a typo.
const WORDS_SAMPLED: usize = 8;
/// Prose with this many cells in its numbers is more than a caption.
const FEWEST_CELLS_IN_DATA: usize = 20;
/// The most lines of numbers to skip before the first grid. More are a grid in another format.
const MOST_FIRST_COUNTS: usize = 4;
/// Whether a line opens JSON is judged by this many bytes.
pub(crate) const JSON_LOOKAHEAD: usize = 256;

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

pub(crate) struct ClassifiedLine<'a> {
    pub(crate) kind: LineKind<'a>,
    /// The line without its comment, its line ending, and any markup or words around its cells.
    pub(crate) text: &'a [u8],
    /// For [`LineKind::Words`], the lexemes of `text`. Empty if the line is just 81 cells.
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
}

impl Dialect {
    /// Classifies a line, given without its line ending. [`opens_json`](Self::opens_json) finds JSON.
    pub(crate) fn classify<'a>(&self, whole: &'a [u8], span: Span) -> ClassifiedLine<'a> {
        let line = |kind: LineKind<'a>, end: usize| ClassifiedLine {
            comment: &whole[end..],
            ..ClassifiedLine::new(kind, &whole[..end], span)
        };
        if is_plain_title(whole) && !(self.family == Family::Triplets && whole.contains(&b':')) {
            return line(LineKind::Title { fields: 1 }, whole.len());
        }
        let allows_words = self.allows(Family::Words);
        if allows_words && whole.len() == 81 && (all_cells(whole) || is_a_grid_with_spaces(whole)) {
            return line(LineKind::Words, 81);
        }
        let mut lexemes = lex(whole);
        // Colour codes may cut the 81 cells of one grid into long words.
        let is_in_colours = whole.contains(&0x1b)
            && cells_in_data(lexemes.iter().copied()) == 81
            && lexemes.iter().all(|each| each.text.len() != 81);
        let has_a_grid = |lexemes: &[Lexeme<'_>]| {
            allows_words
                && whole.len() >= FEWEST_CELLS
                && !is_in_colours
                && grid_words(lexemes.iter().copied()).next().is_some()
        };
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
        let title = Data::new(LineKind::Title { fields: 1 }, text);
        let is_word = |each: &Lexeme<'_>| matches!(each.class, Class::Prose | Class::Other);
        let has_words = lexemes.iter().any(is_word);
        if has_words
            && (9..WIDEST_ROW).contains(&count_cells(text))
            && names_another_region(lexemes)
        {
            return title;
        }
        let as_typed = self.kind_of(text, lexemes);
        let typed_cells = if let LineKind::Cells(cells) = &as_typed { Some(cells) } else { None };
        let was_a_row = typed_cells.is_some_and(|cells| cells.fit == Fit::Row);
        let is_sound = typed_cells.is_some_and(|cells| {
            cells.width == 9 && (cells.is_clean || (was_a_row && !cells.has_label))
        });
        if let Some(lists) = Lists::in_code(text, lexemes) {
            let inner = text_of(&lists.lexemes, text);
            // `Row 3: [5, …]` has a label that must be checked, and `row(5, …)` has none.
            let has_label_outside = |cells: &Cells<'_>| {
                let label = cells.row.label().map(|label| cells.row.words[label.words - 1]);
                cells.has_label && label.is_some_and(|word| word.as_ptr() < inner.as_ptr())
            };
            let is_labelled = lists.is_one_pair && typed_cells.is_some_and(has_label_outside);
            let is_a_row_as_typed = is_sound && (is_labelled || !lists.has_words);
            let kind = self.kind_of(inner, &lists.lexemes);
            let is_data = |cells: &Cells<'_>| {
                (cells.width >= 9 || lists.is_wrapped) && !is_a_long_number(cells)
            };
            if !is_a_row_as_typed && matches!(&kind, LineKind::Cells(cells) if is_data(cells)) {
                return Data { kind, text: inner, is_named: lists.is_named };
            }
        }
        let Some(data) = (has_words && !is_sound).then(|| between_words(lexemes)).flatten() else {
            return Data::new(as_typed, text);
        };
        let inner = text_of(data, text);
        let before = &text[..Span::of(text, inner).start()];
        let may_be_named_triplet = before.trim_ascii_end().ends_with(b":")
            && data.len() == 3
            && inner.len() == "4 6 2".len();
        match self.kind_of(inner, data) {
            LineKind::Cells(cells) if is_a_long_number(&cells) => title,
            LineKind::Cells(mut cells)
                if cells.width >= 9
                    && (cells.is_clean || cells.width > WIDEST_ROW || data.len() >= 9) =>
            {
                // One row's worth of cells after a word may as well be a title.
                if cells.width < FEWEST_CELLS_IN_DATA && !was_a_row {
                    cells.fit = Fit::Doubtful;
                }
                Data::new(LineKind::Cells(cells), inner)
            }
            LineKind::Triplets => Data::new(LineKind::Triplets, inner),
            kind if self.family == Family::Triplets && may_be_named_triplet => {
                Data::new(kind, inner)
            }
            _ => Data::new(as_typed, text),
        }
    }

    /// Classifies `text`, which has no comment, no markup and no grid as a word.
    fn kind_of<'a>(&self, text: &'a [u8], lexemes: &[Lexeme<'a>]) -> LineKind<'a> {
        let has_triplets = || {
            let (good, words) = count_triplets(text, WORDS_SAMPLED);
            words >= FEWEST_SURE_TRIPLETS && good + usize::from(words == WORDS_SAMPLED) >= words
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

    /// Whether `text`, from the start of a line or the end of a document, starts with JSON.
    pub(crate) fn opens_json(&self, text: &[u8]) -> bool {
        let near = &text[..text.len().min(JSON_LOOKAHEAD)];
        let start = &near[run_length(near, is_blank)..];
        let may_open = !self.is_forced || matches!(self.family, Family::Json | Family::Words);
        match start.first() {
            Some(b'[' | b'{') if may_open => {
                let first_line = lines(start).next().map_or(start, |line| line.text);
                let is_forced = self.is_forced && self.family == Family::Json;
                (has_json_opening(start) && !starts_rows(first_line))
                    || is_record_with_an_id(first_line)
                    || (is_forced && !has_prose(first_line))
                    || (self.family == Family::Json && start.starts_with(b"[]"))
            }
            // After a document, these are what is left of a broken one.
            Some(b',' | b']' | b'}') => self.family == Family::Json && !self.is_in_code,
            _ => false,
        }
    }

    /// Whether a `line` with no grid is a header, a title or a count, and not what is left of a
    /// grid. `whole` is all of it but its comment. `counts` is how many lines of numbers alone have been taken for text before it.
    pub(crate) fn is_text_among_words(
        &self,
        line: &ClassifiedLine<'_>,
        whole: &[u8],
        grids_before: u64,
        counts: usize,
    ) -> bool {
        if self.takes_any_title() && is_plain_title(line.text) {
            return true;
        }
        let text = trim(line.text, is_padding);
        let is_first = grids_before == 0;
        let is_in_a_row = |each: Lexeme<'_>| {
            matches!(
                each.class,
                Class::Cells | Class::Delimiter | Class::Tab | Class::Bar | Class::Enclosure
            )
        };
        // A line of numbers alone is text only if it counts the grids, or numbers the next one.
        let has_cells = has_digit(text) || text.starts_with(b"..");
        if has_cells && !line.has_aside && lexemes(text).all(is_in_a_row) {
            let numbers_a_grid =
                line.count().is_some_and(|count| count.abs_diff(grids_before + 1) <= 1);
            return if is_first {
                cells_in_data(lexemes(text)) < 9 && counts < MOST_FIRST_COUNTS
            } else {
                numbers_a_grid && text[0] != b'0'
            };
        }
        // Above the first grid, a line that is laid out like the others is their header.
        let is_like_a_record = !is_first && self.line_layout.fits(whole);
        !(is_missing_value(text) || has_a_run_of_cells(whole) || is_like_a_record)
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

impl<'a> ClassifiedLine<'a> {
    pub(crate) fn new(kind: LineKind<'a>, text: &'a [u8], span: Span) -> Self {
        let (lexemes, triplets) = (Vec::new(), OnceCell::new());
        let (_, comment) = text.split_at(text.len());
        Self { kind, text, lexemes, comment, has_aside: false, is_named: false, span, triplets }
    }

    pub(crate) const fn cells(&self) -> Option<&Cells<'a>> {
        if let LineKind::Cells(cells) = &self.kind { Some(cells) } else { None }
    }

    pub(crate) fn has_fit(&self, fit: Fit) -> bool {
        self.cells().is_some_and(|cells| cells.fit == fit)
    }

    pub(crate) fn triplets(&self, window: Window<'_>) -> &[Token] {
        self.triplets.get_or_init(|| {
            let text = trim(self.text, |found| is_blank(found) || matches!(found, '.' | '*'));
            let mut tokens = parse_line(text, window.text);
            while tokens.pop_if(|last| is_end_marker(window.slice(last.span))).is_some() {}
            tokens
        })
    }

    pub(crate) const fn is_title(&self) -> bool {
        matches!(self.kind, LineKind::Title { .. })
    }

    /// Whether the line is a title, or words with a few numbers among them.
    pub(crate) fn is_caption(&self) -> bool {
        self.is_title()
            || (self.has_fit(Fit::Doubtful)
                && (self.has_aside || has_prose(self.text))
                && count_cells(self.text) < FEWEST_CELLS_IN_DATA)
    }

    /// Whether the line is data to the reader of triplets. A caption may have one three-digit
    /// number.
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
            // A grid that is wrapped has long words, and one in groups of three has triplets.
            LineKind::Words if current == Family::Flat && !self.has_whole_word() => None,
            LineKind::Triplets if current == Family::Flat && may_be_groups(self.text) => None,
            LineKind::Words => Some(Family::Words),
            LineKind::Triplets => Some(Family::Triplets),
            LineKind::Cells(cells)
                if cells.fit == Fit::Row && (cells.width == 9 || cells.counts_up) =>
            {
                // Three words with a typo may be three triplets with one.
                let is_sure =
                    (cells.is_clean || cells.row.words.len() != 3) && !cells.may_be_triplets;
                is_sure.then_some(Family::Rows)
            }
            LineKind::Cells(cells)
                if self.is_named && cells.width > WIDEST_ROW && !cells.may_be_triplets =>
            {
                Some(Family::Flat)
            }
            LineKind::Cells(cells) if cells.fit == Fit::Row && cells.width.abs_diff(81) < 9 => {
                (current != Family::Triplets).then_some(Family::Flat)
            }
            _ => None,
        }
    }

    /// Whether the line has a word long enough for a whole grid.
    pub(crate) fn has_whole_word(&self) -> bool {
        words(self.text).any(|word| word.len() >= 81)
    }
}

/// Whether `cells`, which follow a name, are a seed or an id, as in `seed = 1234567890123`.
fn is_a_long_number(cells: &Cells<'_>) -> bool {
    cells.row.words.len() == 1 && (9 + 2..FEWEST_CELLS).contains(&cells.width)
}

/// Whether `text` starts with `[[`, `[{`, `["`, `[null`, `{"` or `{}`. A title such as `[Puzzle]` does not.
fn has_json_opening(text: &[u8]) -> bool {
    let mut parser = Parser::new(text, 1);
    match (text[0], parser.peek()) {
        (b'[', Ok(next)) => b"[{\"".contains(&next) || text[parser.at..].starts_with(b"null"),
        (_, next) => matches!(next, Ok(b'"' | b'}')),
    }
}

/// Whether `line` is obviously a title, as `Grid 17` is. Most titles thus need no lexing.
#[inline]
pub(crate) fn is_plain_title(line: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && byte | 32 != b'x';
    let is_syntax =
        |byte: &u8| matches!(byte, b',' | b';' | b'\t' | b'|' | b'[' | b'{' | b'#' | b'/');
    matches!(*line, [one, two, three, ..] if [one, two, three].iter().all(is_letter) && one != two)
        && !line.iter().any(is_syntax)
        && count_cells(line) <= MOST_CELLS_IN_A_TITLE
        && !is_missing_value(line.split(|&byte| byte == b' ').next().unwrap_or(line))
}

/// Whether `line` is a JSON list with a number and then a grid, as in `[1, "…", "name"]`.
fn is_record_with_an_id(line: &[u8]) -> bool {
    let is_grid = |value: &[u8]| {
        value.starts_with(b"[[")
            || matches!(value, [b'"', rest @ ..] if count_cells(rest) >= FEWEST_CELLS)
    };
    matches!(line, [b'[', b'0'..=b'9', ..])
        && line.split(|&byte| byte == b',').map(<[u8]>::trim_ascii).any(is_grid)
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
