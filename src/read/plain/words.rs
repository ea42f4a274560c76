//! Reads a line on which each grid is one word, among any other text.

use super::classified::{ClassifiedLine, LineKind};
use super::classify::is_plain_title;
use super::cursor::Cursor;
use super::state::{LineReading, Plain};
use crate::options::{Format, Style};
use crate::read::audit::likeness::{is_mere_number, resembles_grid};
use crate::read::line::build::{build_word, is_rounded, lost};
use crate::read::line::guess::{grid_words, may_hold_grid, without_marks};
use crate::read::line::remnant::has_a_remnant;
use crate::read::plan::Dialect;
use crate::read::record::{Family, Presence, RawEntry, RawRecord};
use crate::read::variable::{MOST_VARIABLE_WORDS, Variable};
use crate::read::window::Window;
use crate::text::{
    Class, Lexeme, Span, cells_in_data, count_cells, has_digit, is_missing_value, is_padding,
    is_separator, lexemes, trim, words,
};

/// The most lines of numbers to skip before the first grid. More are a grid in another format.
const MOST_FIRST_COUNTS: usize = 4;

impl Plain {
    pub(crate) fn words(&self, cursor: &mut Cursor<'_>) -> LineReading {
        let (window, line) = (cursor.window, cursor.lines.line(0));
        let (text, comment) = (line.text, line.comment);
        let whole = window.slice(Span::new(line.span.start(), window.span(comment).start()));
        let is_words = matches!(line.kind, LineKind::Words);
        if !is_words
            && self.dialect.is_text_among_words(
                line,
                whole,
                cursor.grids_before,
                self.counts_passed,
            )
        {
            return LineReading::Text;
        }
        let mut beside = Vec::new();
        let (mut entries, has_other_text) =
            if is_words { read(line, window, &mut beside) } else { (Vec::new(), false) };
        let among_words = self.dialect.family == Family::Words;
        let expected = if among_words { self.dialect.words_per_line.max(1) } else { 1 };
        if entries.len() < expected {
            let is_taken =
                |word: &[u8]| entries.iter().any(|entry| entry.span.contains(window.span(word)));
            let others = words(text).filter(|word| !is_taken(word));
            let nearest = others.max_by_key(|word| (is_rounded(word), count_cells(word)));
            let nearest = nearest.unwrap_or(&text[text.len()..]);
            let mut entry = lost(nearest, None, false, window);
            // An id or a rating does not stand in the grid's place, since a line has no fields.
            if entry.presence == Presence::Text && count_cells(nearest) < 9 {
                entry.presence = Presence::Absent;
            }
            entries.push(entry);
            entries.sort_by_key(|entry| entry.span.start());
        } else if cursor.variable.is_some() {
            mark_variable(cursor, window.span(text).to(window.span(comment)), &entries);
        }
        let is_regular = entries.iter().all(|entry| entry.span.len() == 81);
        let record =
            RawRecord::new(entries, Style::of(Format::Line), Family::Words).regular_if(is_regular);
        LineReading::Words(record, has_other_text || !comment.is_empty(), beside)
    }
}

impl Dialect {
    /// Whether a `line` with no grid is a header, a title or a count, and not what is left of a
    /// grid. `whole` is all of it but its comment. `counts` is how many lines of numbers alone have
    /// been taken for text before it.
    fn is_text_among_words(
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
            // `1000`, above the first grid.
            let counts_the_grids =
                || cells_in_data(lexemes(text)) < 9 && counts < MOST_FIRST_COUNTS;
            // `2`, above the second grid. `002` is rather the start of a puzzle that was cut off.
            let is_next = |count: u64| count.abs_diff(grids_before + 1) <= 1;
            let numbers_a_grid = || line.count().is_some_and(is_next) && text[0] != b'0';
            return if is_first { counts_the_grids() } else { numbers_a_grid() };
        }
        // Above the first grid, a line that is laid out like the others is their header.
        let is_like_a_record = !is_first && self.line_layout.fits(whole);
        !(is_missing_value(text) || has_a_remnant(whole) || is_like_a_record)
    }
}

/// A line's grids, and whether it has other text. Spans that may hold more grids go to `beside`.
fn read(
    line: &ClassifiedLine<'_>,
    window: Window<'_>,
    beside: &mut Vec<Span>,
) -> (Vec<RawEntry>, bool) {
    let (text, whole) = (line.text, window.span(line.text));
    if line.lexemes.is_empty() {
        return (vec![RawEntry::new(whole, build_word(text, window))], false);
    }
    let (mut entries, mut has_other_text, mut done) = (Vec::with_capacity(2), false, whole.start());
    // A long number is a grid with a slip only if the line has no better one.
    let has_a_sure_grid =
        grid_words(line.lexemes.iter().copied()).any(|word| !is_mere_number(word));
    for typed in line.lexemes.iter().filter(|each| each.is_word() || each.class == Class::Markup) {
        let word = without_marks(typed.text);
        let span = window.span(word);
        has_other_text |= word.len() < typed.text.len();
        let is_a_grid = resembles_grid(word) && !(has_a_sure_grid && is_mere_number(word));
        if !is_a_grid && !is_rounded(word) {
            has_other_text = true;
            continue;
        }
        entries.push(RawEntry::new(span, build_word(word, window)));
        beside.push(Span::new(done, span.start()));
        done = span.end();
    }
    beside.push(Span::new(done, whole.end()));
    beside.retain(|span| may_hold_grid(window.slice(*span)));
    (entries, has_other_text)
}

/// Marks as variable the words before the last grid, and all that follows the separator after it.
fn mark_variable(cursor: &mut Cursor<'_>, line: Span, entries: &[RawEntry]) {
    let (window, end) = (cursor.window, entries[entries.len() - 1].span.end());
    let short_words = words(&window.text[line.start()..end]).filter(|word| word.len() < 81);
    for word in short_words.take(MOST_VARIABLE_WORDS) {
        cursor.mark_variable(window.span(word), Variable::Word);
    }
    let ends_word = |byte: u8| byte.is_ascii() && is_separator(char::from(byte));
    if end + 1 < line.end() && ends_word(window.text[end]) {
        cursor.mark_variable(Span::new(end + 1, line.end()), Variable::RestOfLine);
    }
}
