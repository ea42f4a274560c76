//! Cuts a long log down to the part that holds its answer, one block at a time.

use std::io::{self, Read};

use super::answer::{has_answer_tags, last_answer};
use super::chunks::ChunkReader;
use super::window::{Purpose, Window};
use crate::diagnostic::fault::TEXT_LIMIT;
use crate::options::Options;
use crate::text::Position;

/// The number of bytes of a log that are searched at once.
const BLOCK: usize = TEXT_LIMIT;
/// The number of bytes kept on either side of an answer, and at the end of a block. That is room
/// for a grid that is cut in two, and for the grid before an echo of the puzzle.
const CONTEXT: usize = 32 << 10;

/// Drops the text of `chunks` that cannot matter to its answer, and returns where the rest starts.
/// `None` if tags in the dropped text could have mattered.
pub(crate) fn skip_to_the_answer(
    chunks: &mut ChunkReader<impl Read>,
    options: &Options,
) -> io::Result<Option<Position>> {
    // After an answer, text with no later one is cut out. `resume` is the offset just after that
    // cut, with its position in the input.
    let (mut start, mut resume) = (Position::START, None::<(usize, Position)>);
    loop {
        let (text, is_all) = chunks.head(BLOCK)?;
        if is_all && resume.is_none() {
            return Ok(Some(start));
        }
        let line_start = |at: usize| {
            let near = at.saturating_sub(CONTEXT / 2);
            memchr::memrchr(b'\n', &text[near..at]).map_or(at, |end| near + end + 1)
        };
        let whole_lines = &text[..if is_all { text.len() } else { line_start(text.len()) }];
        let found = last_answer(Window::new(whole_lines, true, options, Purpose::Answers));
        let answer = found.entries.first().map(|entry| entry.span.end());
        let (first, origin) =
            resume.filter(|&(at, _)| answer.is_none_or(|end| end > at)).unwrap_or((0, start));
        let locate = |offset: usize| match resume {
            Some((at, place)) if offset >= at => place.after(&text[at..offset]),
            _ => start.after(&text[..offset]),
        };
        if is_all {
            chunks.discard(0..first);
            return Ok(Some(origin));
        }
        let tail = line_start(text.len() - CONTEXT);
        let head = answer.map_or(tail, |end| line_start(end.saturating_sub(CONTEXT))).max(first);
        let cut = answer.map_or(tail, |end| line_start(tail.min(end + CONTEXT)));
        let cut = cut.clamp(head.min(tail), tail);
        let middle = resume.filter(|&(at, _)| at > head).map_or(cut, |(at, _)| cut.min(at))..tail;
        if has_answer_tags(&text[..head]) || has_answer_tags(&text[middle.clone()]) {
            return Ok(None);
        }
        (start, resume) =
            (locate(head), (!middle.is_empty()).then(|| (middle.start - head, locate(tail))));
        chunks.discard(middle);
        chunks.discard(0..head);
    }
}
