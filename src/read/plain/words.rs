//! Lines on which each grid is a word, among any other text.

use super::classify::Kind;
use super::cursor::Cursor;
use super::state::{Passage, Plain};
use crate::options::{Format, Style};
use crate::read::line::build::{build_word, is_rounded, lost};
use crate::read::line::guess::{is_mere_number, resembles_grid};
use crate::read::record::{Family, RawEntry, RawRecord};
use crate::read::variable::{Loose, MOST_LOOSE_WORDS};
use crate::read::window::Window;
use crate::text::Span;
use crate::text::markup::plain_words;
use crate::text::words::{all_cells, count_cells, is_separator, split};

impl Plain {
    pub(crate) fn words(&self, cursor: &mut Cursor<'_>) -> Passage {
        let (window, line) = (cursor.window, cursor.lines.line(0));
        let (text, comment) = (line.text, line.comment);
        let is_words = matches!(line.kind, Kind::Words);
        if !is_words
            && self.dialect.is_text_among_words(line, cursor.grids_before, self.counts_passed)
        {
            return Passage::Text;
        }
        let mut beside = Vec::new();
        let (mut entries, has_other_text) =
            if is_words { read(text, window, &mut beside) } else { (Vec::new(), false) };
        let expected = if self.dialect.family == Family::Words {
            self.dialect.words_per_line.max(1)
        } else {
            1
        };
        if entries.len() < expected {
            let is_taken =
                |word: &[u8]| entries.iter().any(|entry| entry.span.contains(window.span(word)));
            let others = split(text, is_separator).filter(|word| !is_taken(word));
            let nearest = others.max_by_key(|word| (is_rounded(word), count_cells(word)));
            entries.push(RawEntry {
                is_lost: true,
                ..lost(nearest.unwrap_or(&text[text.len()..]), None, window)
            });
            entries.sort_by_key(|entry| entry.span.start());
        } else if cursor.loose.is_some() {
            mark_loose(cursor, window.span(text).to(window.span(comment)), &entries);
        }
        let is_regular = entries.iter().all(|entry| entry.span.len() == 81);
        let record =
            RawRecord::new(entries, Style::of(Format::Line), Family::Words).regular_if(is_regular);
        Passage::Words(record, has_other_text || !comment.is_empty(), beside)
    }
}

/// A line's grids, and whether it has other text.
fn read(text: &[u8], window: Window<'_>, beside: &mut Vec<Span>) -> (Vec<RawEntry>, bool) {
    if text.len() == 81 && all_cells(text) {
        return (vec![RawEntry::new(window.span(text), build_word(text, window))], false);
    }
    let (mut entries, mut has_other_text) = (Vec::with_capacity(2), false);
    let (mut done, end) = (window.span(text).start(), window.span(text).end());
    let is_sure = |word: &[u8]| resembles_grid(word) && !is_mere_number(word);
    let is_grid =
        |word: &[u8]| is_sure(word) || (resembles_grid(word) && !plain_words(text).any(is_sure));
    for (word, typed) in plain_words(text).zip(split(text, is_separator)) {
        let span = window.span(word);
        has_other_text |= word.len() < typed.len();
        let entry = match (is_grid(word), is_rounded(word)) {
            (true, _) => RawEntry::new(span, build_word(word, window)),
            (_, true) => lost(word, None, window),
            _ => {
                has_other_text = true;
                continue;
            }
        };
        beside.push(Span::new(done, span.start()));
        entries.push(entry);
        done = span.end();
    }
    beside.push(Span::new(done, end));
    (entries, has_other_text)
}

/// The words before the last grid may vary, and all that follows the separator after it.
fn mark_loose(cursor: &mut Cursor<'_>, line: Span, entries: &[RawEntry]) {
    let (window, end) = (cursor.window, entries[entries.len() - 1].span.end());
    for word in split(&window.text[line.start()..end], is_separator)
        .filter(|word| word.len() < 81)
        .take(MOST_LOOSE_WORDS)
    {
        cursor.mark_loose(window.span(word), Loose::Word);
    }
    if end + 1 < line.end()
        && window.text[end].is_ascii()
        && is_separator(char::from(window.text[end]))
    {
        cursor.mark_loose(Span::new(end + 1, line.end()), Loose::RestOfLine);
    }
}
