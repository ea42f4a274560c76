//! The one classifier of lines: comment, title, count or data, and data of which kind.

use std::cell::OnceCell;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char as exactly, one_of};

use super::comment::{before_comment, before_comment_among_words, is_commented_out};
use crate::read::line::build::is_rounded;
use crate::read::line::guess::{FEWEST_CELLS, resembles_grid};
use crate::read::plan::Dialect;
use crate::read::record::Family;
use crate::read::rows::fit::{Cells, Fit, NoRow, WIDEST_ROW};
use crate::read::window::Window;
use crate::text::markup::{plain_words, without_markup};
use crate::text::prose::{cells_in_data, has_letter, has_prose, is_missing_value, is_plain_title};
use crate::text::words::{
    Parsed, all_cells, count_cells, has_digit, is_blank, is_padding, is_separator, number,
    run_length, run_of, split, trim,
};
use crate::text::{Span, lines};
use crate::triplets::Token;
use crate::triplets::{count_triplets, parse_line};

/// More than the three groups of a row.
const FEWEST_SURE_TRIPLETS: usize = 4;
/// The name of a variable or a function may hold a few digits or dots, as `np.int32` does.
const MOST_CELLS_IN_A_NAME: usize = 3;
/// A line is judged to be triplets by this many words, of which one may have a typo.
const WORDS_SAMPLED: usize = 8;
/// Prose with this many cells in its numbers is more than a caption.
const FEWEST_CELLS_IN_DATA: usize = 20;
/// More lines of bare numbers before the first grid are a grid in another format.
const MOST_FIRST_COUNTS: usize = 4;
/// Whether a line opens JSON is judged by this many bytes.
pub(crate) const JSON_GLANCE: usize = 256;

pub(crate) enum Kind<'a> {
    /// Nothing, a comment or a drawn rule.
    Blank,
    /// A title, a header or a caption, of so many fields or words.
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
    pub(crate) kind: Kind<'a>,
    /// Without its comment and its line end.
    pub(crate) text: &'a [u8],
    /// Empty, at the end of the line, if it has none.
    pub(crate) comment: &'a [u8],
    /// Whether tags or the like were left out of `text`.
    pub(crate) has_markup: bool,
    /// With its line end.
    pub(crate) span: Span,
    /// The line as triplets, once something has asked for that.
    pub(crate) triplets: OnceCell<Vec<Token>>,
}

impl Dialect {
    /// Classifies a line, given without its line end. JSON is [`opens_json`](Self::opens_json)'s.
    pub(crate) fn classify<'a>(&self, whole: &'a [u8], span: Span) -> ClassifiedLine<'a> {
        let line = |kind: Kind<'a>, text: &'a [u8]| ClassifiedLine {
            kind,
            text,
            comment: &whole[text.len()..],
            has_markup: false,
            span,
            triplets: OnceCell::new(),
        };
        if is_plain_title(whole) {
            return line(Kind::Title { fields: 1 }, whole);
        }
        if self.allows(Family::Words)
            && let Some(grid) = first_grid_word(whole)
            && !is_commented_out(whole, self.has_hash_ids)
        {
            return line(Kind::Words, before_comment_among_words(whole, grid));
        }
        let is_lost = self.family == Family::Words && !is_commented_out(whole, self.has_hash_ids);
        let text = match self.family {
            _ if is_lost && whole.trim_ascii_start().starts_with(b"#") => whole,
            Family::Triplets => before_comment(whole, 3),
            Family::Words | Family::Json => before_comment(whole, 81),
            Family::Rows | Family::Flat => before_comment(whole, 9),
        };
        let bare = without_markup(text);
        ClassifiedLine {
            text: bare,
            has_markup: bare.len() < text.len(),
            ..line(self.kind_of(bare), text)
        }
    }

    /// That of a line which has no grid as a word, less its comment and its markup.
    fn kind_of<'a>(&self, text: &'a [u8]) -> Kind<'a> {
        let (good, words) = if count_cells(text) < 3 * FEWEST_SURE_TRIPLETS {
            (0, 0)
        } else {
            count_triplets(text, WORDS_SAMPLED)
        };
        let typos = usize::from(words == WORDS_SAMPLED);
        if self.allows(Family::Triplets) && words >= FEWEST_SURE_TRIPLETS && good + typos >= words {
            return Kind::Triplets;
        }
        let mark = self.mark.split(|&byte| byte == 0).next().unwrap_or_default();
        let has_letters = text.iter().fold(false, |any, byte| any | byte.is_ascii_alphabetic());
        let data = if has_letters || text.ends_with(b"].") {
            after_code(array_in_a_sentence(text))
        } else {
            text
        };
        match Cells::parse(data, mark) {
            Ok(_) if data.len() < text.len() && is_long_number(data) => Kind::Title { fields: 1 },
            Ok(cells) => Kind::Cells(cells),
            Err(NoRow::Blank) => Kind::Blank,
            Err(NoRow::Title { fields }) => Kind::Title { fields },
        }
    }

    /// Whether `text`, from the start of a line or the end of a document, starts with JSON.
    pub(crate) fn opens_json(&self, text: &[u8]) -> bool {
        let near = &text[..text.len().min(JSON_GLANCE)];
        let start = &near[run_length(near, is_blank)..];
        let may_open = !self.is_forced || matches!(self.family, Family::Json | Family::Words);
        match start.first() {
            Some(b'[' | b'{') if may_open => {
                let first_line = lines(start).next().map_or(start, |line| line.text);
                let is_forced = self.is_forced && self.family == Family::Json;
                (json_opening(start).is_ok() && !is_row_in_brackets(first_line))
                    || is_record_with_an_id(first_line)
                    || (is_forced && !has_prose(first_line))
                    || (self.family == Family::Json && start.starts_with(b"[]"))
            }
            // After a document, these are what is left of a broken one.
            Some(b',' | b']' | b'}') => self.family == Family::Json && !self.is_in_code,
            _ => false,
        }
    }

    /// Whether a line with no grid is a header, a title or a count, and not what is left of a grid.
    /// `counts` lines of bare numbers have been taken for text before it.
    pub(crate) fn is_text_among_words(
        &self,
        line: &ClassifiedLine<'_>,
        grids_before: u64,
        counts: usize,
    ) -> bool {
        if self.takes_any_title() && is_plain_title(line.text) {
            return true;
        }
        let text = trim(line.text, is_padding);
        let runs = || split(text, is_separator).filter(|word| all_cells(word));
        let is_first = grids_before == 0;
        if split(text, is_padding).any(is_missing_value) && !(is_first && text.contains(&b' ')) {
            return split(text, is_padding).count() > 2;
        }
        if !has_digit(text) && !runs().any(|run| run.contains(&b'.')) {
            return true;
        }
        if !has_prose(text) {
            let numbers_a_grid =
                line.count().is_some_and(|count| count.abs_diff(grids_before + 1) <= 1);
            return if is_first {
                cells_in_data(text) < 9 && counts < MOST_FIRST_COUNTS
            } else {
                numbers_a_grid && text[0] != b'0'
            };
        }
        let is_like_the_data = self.has_prefix || text.iter().any(|byte| b",;\t".contains(byte));
        (line.is_caption() || cells_in_data(text) < 9)
            && (is_first || !is_like_the_data || !runs().any(has_digit))
    }

    /// Whether a plain title is text whatever its numbers. Beside ids, it may have lost its grid.
    pub(crate) const fn takes_any_title(&self) -> bool {
        match self.family {
            Family::Rows | Family::Flat => true,
            Family::Words => !self.has_prefix,
            Family::Triplets | Family::Json => false,
        }
    }

    fn allows(&self, family: Family) -> bool {
        !self.is_forced || self.family == family
    }
}

impl<'a> ClassifiedLine<'a> {
    pub(crate) const fn cells(&self) -> Option<&Cells<'a>> {
        if let Kind::Cells(cells) = &self.kind { Some(cells) } else { None }
    }

    pub(crate) fn triplets(&self, window: Window<'_>) -> &[Token] {
        self.triplets.get_or_init(|| parse_line(self.text, window.text))
    }

    pub(crate) const fn is_title(&self) -> bool {
        matches!(self.kind, Kind::Title { .. })
    }

    /// Whether it is a title, or words with a few numbers among them.
    pub(crate) fn is_caption(&self) -> bool {
        self.is_title()
            || (self.cells().is_some_and(|cells| cells.fit == Fit::Doubtful)
                && has_prose(self.text)
                && count_cells(self.text) < FEWEST_CELLS_IN_DATA)
    }

    /// Whether it is data where triplets are read. A caption may have one number of three digits.
    pub(crate) fn may_be_triplets(&self) -> bool {
        !self.is_caption() || count_triplets(self.text, usize::MAX).0 > 1
    }

    /// The number, if the line is nothing but one that is too short for a row.
    pub(crate) fn count(&self) -> Option<u64> {
        (count_cells(self.text) < 9).then(|| number(trim(self.text, is_blank)))?
    }

    /// Whether it gives the grid's size, as `9 9` or `9x9`.
    pub(crate) fn is_size(&self) -> bool {
        matches!(trim(self.text, is_blank), b"9 9" | b"9x9" | b"9X9" | b"9 x 9")
    }

    /// The family that this line belongs to beyond doubt, given the one that is being read.
    pub(crate) fn family(&self, current: Family) -> Option<Family> {
        match &self.kind {
            Kind::Json => Some(Family::Json),
            // A grid that is wrapped has long words, and one in groups of three has triplets.
            Kind::Words if current == Family::Flat && !self.has_whole_word() => None,
            Kind::Triplets if current == Family::Flat && count_cells(self.text) <= 81 => None,
            Kind::Words => Some(Family::Words),
            Kind::Triplets => Some(Family::Triplets),
            Kind::Cells(cells)
                if cells.fit == Fit::Row && (cells.width == 9 || cells.counts_up) =>
            {
                // Three words with a typo may be three triplets with one.
                let is_sure =
                    (cells.is_clean || cells.row.words.len() != 3) && !cells.may_be_triplets;
                is_sure.then_some(Family::Rows)
            }
            Kind::Cells(cells) if cells.fit == Fit::Row && cells.width.abs_diff(81) < 9 => {
                (current != Family::Triplets).then_some(Family::Flat)
            }
            _ => None,
        }
    }

    pub(crate) fn has_whole_word(&self) -> bool {
        split(self.text, is_separator).any(|word| word.len() >= 81)
    }
}

fn first_grid_word(line: &[u8]) -> Option<&[u8]> {
    // Most such lines start with the grid.
    if let Some((word, rest)) = line.split_at_checked(81)
        && all_cells(word)
        && rest.first().is_none_or(|&next| next.is_ascii() && is_separator(char::from(next)))
    {
        return Some(word);
    }
    let has_long_word =
        line.split(|byte| matches!(byte, b' ' | b',')).any(|part| part.len() >= FEWEST_CELLS);
    has_long_word.then(|| plain_words(line).find(|word| resembles_grid(word)))?
}

/// `[[`, `[{`, `["`, `[null`, `{"` or `{}`. A title such as `[Puzzle]` opens otherwise.
fn json_opening(text: &[u8]) -> Parsed<'_, ()> {
    let element = alt((one_of("[{\"").map(drop), tag("null").map(drop)));
    let list = (exactly('['), json_space, element).map(drop);
    let object = (exactly('{'), json_space, one_of("\"}")).map(drop);
    alt((list, object)).parse(text)
}

fn json_space(text: &[u8]) -> Parsed<'_, ()> {
    let comment = (alt((tag("#"), tag("//"))), run_of(|found| !matches!(found, '\n' | '\r')));
    let comments = nom::multi::many0_count((comment, run_of(is_blank)));
    (run_of(is_blank), comments).map(drop).parse(text)
}

/// As `[1, "…", "name"]`, where a grid follows the number.
fn is_record_with_an_id(line: &[u8]) -> bool {
    let is_grid = |value: &[u8]| {
        value.starts_with(b"[[")
            || matches!(value, [b'"', rest @ ..] if count_cells(rest) >= FEWEST_CELLS)
    };
    matches!(line, [b'[', b'0'..=b'9', ..])
        && line.split(|&byte| byte == b',').map(<[u8]>::trim_ascii).any(is_grid)
}

/// numpy prints rows with no commas, and source code has a row of quoted cells on each line.
fn is_row_in_brackets(line: &[u8]) -> bool {
    let cells = count_cells(line);
    let is_numpy =
        line.starts_with(b"[[") && cells >= 9 && !line.contains(&b',') && !line.contains(&b'"');
    is_numpy || (matches!(line, [b'[' | b'{', b'"', _, b'"', b',', ..]) && cells == 9)
}

/// `text` from its `[[` to its last `]`, where a sentence begins before that or goes on after it.
fn array_in_a_sentence(text: &[u8]) -> &[u8] {
    let Some(last) = memchr::memrchr(b']', text) else { return text };
    let is_sentence =
        |part: &[u8]| (has_prose(part) && cells_in_data(part) < 9) || part.trim_ascii() == b".";
    let start = memchr::memmem::find(&text[..last], b"[[").filter(|&at| is_sentence(&text[..at]));
    let array = &text
        [start.unwrap_or(0)..if is_sentence(&text[last + 1..]) { last + 1 } else { text.len() }];
    if cells_in_data(array) >= 9 { array } else { text }
}

/// `text` after `board = `, `np.array(` or `Solution:`, if at least a row follows.
fn after_code(text: &[u8]) -> &[u8] {
    let after = |text: &'_ [u8], marks: &[u8], fewest_cells: usize| {
        let end = text.iter().position(|byte| marks.contains(byte))? + 1;
        let is_name = has_letter(&text[..end])
            && (marks == b"=" || count_cells(&text[..end]) <= MOST_CELLS_IN_A_NAME);
        (is_name && count_cells(&text[end..]) >= fewest_cells).then_some(end)
    };
    // Before a single row, a colon ends its label, which is checked.
    let steps: [(&[u8], usize); 3] = [(b"=", 9), (b"([{", 9), (b":", WIDEST_ROW)];
    steps
        .iter()
        .fold(text, |text, &(marks, fewest)| &text[after(text, marks, fewest).unwrap_or(0)..])
}

/// Whether `text` starts with a number that is too long for a row, and too short for a grid.
fn is_long_number(text: &[u8]) -> bool {
    let word = split(text, is_separator).next().unwrap_or_default();
    word.len() > 9 + 1 && number::<f64>(word).is_some() && count_cells(text) < FEWEST_CELLS
}

/// Whether a field or a line that holds no grid was still meant to: it is empty, a missing value,
/// or made of cells.
pub(crate) fn is_lost_grid(text: &[u8]) -> bool {
    let text = trim(text, is_padding);
    is_missing_value(text)
        || is_rounded(text)
        || (all_cells(text) && (text.is_empty() || has_digit(text)))
}
