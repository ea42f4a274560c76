//! Reads a line on which each grid is one word, among any other text.

use super::classify::{ClassifiedLine, LineKind};
use super::cursor::Cursor;
use super::state::{LineReading, Plain};
use crate::options::{Format, Style};
use crate::read::line::build::{build_word, is_rounded, lost};
use crate::read::line::guess::{
    grid_words, is_mere_number, may_hold_grid, resembles_grid, without_marks,
};
use crate::read::record::{Family, RawEntry, RawRecord};
use crate::read::variable::{MOST_VARIABLE_WORDS, Variable};
use crate::read::window::Window;
use crate::text::{Class, Span, count_cells, is_separator, words};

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
            let entry = lost(nearest.unwrap_or(&text[text.len()..]), None, window);
            entries.push(RawEntry { is_lost: true, ..entry });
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
        entries.push(if resembles_grid(word) && !(has_a_sure_grid && is_mere_number(word)) {
            RawEntry::new(span, build_word(word, window))
        } else if is_rounded(word) {
            lost(word, None, window)
        } else {
            has_other_text = true;
            continue;
        });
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
