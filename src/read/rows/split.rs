//! Splits a line into words, with one that is empty or a space for each cell that is left blank.

use crate::read::cells::cell_value;
use crate::text::{Class, Lexeme, Span, count_cells, text_of, words};

/// A row has this many bars if each cell has one on both sides. More are doubled, or frame a label.
pub(super) const BARS_AROUND_CELLS: usize = 9 + 1;

/// The words of a line with so many `bars`, and the delimiter between its fields if it has fields.
pub(super) fn into_words<'a>(
    text: &'a [u8],
    lexemes: &[Lexeme<'a>],
    bars: usize,
) -> (Vec<&'a [u8]>, Option<&'static str>) {
    // `5,3,,,7,,,,`: a comma or a semicolon always ends a field.
    if let Some(first) = lexemes.iter().find(|each| each.class == Class::Delimiter) {
        let delimiter = if first.text == b"," { "," } else { ";" };
        return (fields(text, lexemes, Some(Class::Delimiter)), Some(delimiter));
    }
    let words = fields(text, lexemes, None);
    let tabs = lexemes.iter().filter(|each| each.class == Class::Tab).count();

    // `5⇥3⇥4⇥⇥6⇥7⇥8⇥⇥9⇥1⇥2`: all nine cells are there, so the spare tabs only add space.
    let is_aligned_by_tabs = words.len() == 9 && tabs > 9;
    // `5⇥3⇥⇥⇥7⇥⇥⇥⇥`, as a spreadsheet copies it: a tab stands between every two cells.
    if tabs >= 9 - 1 && !is_aligned_by_tabs {
        return (fields(text, lexemes, Some(Class::Tab)), Some("\t"));
    }
    // `5|3|||7||||` or `| 5 | 3 |   |   | 7 |   |   |   |   |`: so does a bar, unless the blocks are
    // whole, as in `||534||678||912||`.
    let cells = || words.iter().map(|word| cell_value(word).map_or(count_cells(word), |_| 1));
    let has_whole_blocks = || bars < BARS_AROUND_CELLS && cells().sum::<usize>() >= 9;
    if words.len() < 9 && bars >= 9 - 1 && !has_whole_blocks() {
        let (text, lexemes) = without_frame(text, lexemes, bars);
        return (fields(text, lexemes, Some(Class::Bar)), None);
    }
    // `1 | 7 1 6 | 2 4 8 | 5 9   |`: nine words may be a label and eight cells.
    let may_have_label = matches!(lexemes, [first, .., last] if is_bar(last) && !is_bar(first));
    let lacks_cells = words.len() < 9 || (words.len() == 9 && may_have_label);
    let by_place = (bars > 1 && lacks_cells).then(|| between_block_bars(text, lexemes)).flatten();
    (by_place.unwrap_or(words), None)
}

/// The part of a row with so many `bars` that holds its fields, and the lexemes of that part.
fn without_frame<'s, 'a>(
    text: &'a [u8],
    lexemes: &'s [Lexeme<'a>],
    bars: usize,
) -> (&'a [u8], &'s [Lexeme<'a>]) {
    match lexemes {
        // ` |3| | |7| | | | `: the blanks at the ends are fields.
        _ if bars < BARS_AROUND_CELLS => (text, lexemes),
        // `|5|3|||7|||||`: the outer bars end no field.
        [first, inner @ .., last] if bars == BARS_AROUND_CELLS && is_bar(first) && is_bar(last) => {
            (&text[Span::of(text, first.text).end()..Span::of(text, last.text).start()], inner)
        }
        _ => (text_of(lexemes, text), lexemes),
    }
}

fn is_bar(lexeme: &Lexeme<'_>) -> bool {
    lexeme.class == Class::Bar
}

/// The words of a row. If lexemes of the class `field_end` end its fields, each field gives at
/// least one word, which may stand for an empty cell.
fn fields<'a>(text: &'a [u8], lexemes: &[Lexeme<'a>], field_end: Option<Class>) -> Vec<&'a [u8]> {
    let mut words: Vec<&[u8]> = Vec::with_capacity(9 + 1);
    let (mut field_start, mut words_before, mut word_end) = (0, 0, None);
    let has_spare_bars = field_end == Some(Class::Bar)
        && lexemes.iter().filter(|each| is_bar(each)).count() >= BARS_AROUND_CELLS;
    let empty_cell = |field: &'a [u8]| match field_end? {
        // `| 5 | 3 | 4 || 6 |…`: where there are bars to spare, two side by side are one.
        Class::Bar => (!field.is_empty() || !has_spare_bars).then(|| between_bars(field)),
        _ => Some(between_delimiters(field)),
    };
    for lexeme in lexemes {
        let span = Span::of(text, lexeme.text);
        // `546=93217`: a sign amid cells is a typo in their word, and does not part it.
        if lexeme.is_word() || lexeme.class == Class::Sign {
            let touching = words.pop_if(|_| word_end == Some(span.start()));
            let start = touching.map_or(span, |earlier| Span::of(text, earlier));
            words.push(&text[start.start()..span.end()]);
            word_end = Some(span.end());
        } else if field_end == Some(lexeme.class) {
            if words.len() == words_before {
                words.extend(empty_cell(&text[field_start..span.start()]));
            }
            (field_start, words_before) = (span.end(), words.len());
        }
    }
    if words.len() == words_before {
        words.extend(empty_cell(&text[field_start..]));
    }
    words
}

/// Where a value would stand in an empty field: inside the quotes of `"5","",…`, or before the
/// bracket of `(…,7,)`.
fn between_delimiters(field: &[u8]) -> &[u8] {
    let is_closing = |byte: &u8| b"])}".contains(byte);
    let place = match field.trim_ascii() {
        quotes @ (b"\"\"" | b"''") => &quotes[1..],
        _ => &field[field.iter().position(is_closing).unwrap_or(field.len())..],
    };
    &place[..0]
}

/// The cell in an empty field of a drawing: a space, which keeps the bars in line when cells move.
fn between_bars(field: &[u8]) -> &[u8] {
    let middle = &field[field.len() / 2..];
    &middle[..usize::from(middle.starts_with(b" "))]
}

/// The words of a drawn row that has spaces for its empty cells: any label, and then the cells by
/// their places around the two inner bars. `None` if a digit stands off those places.
fn between_block_bars<'a>(text: &'a [u8], lexemes: &[Lexeme<'_>]) -> Option<Vec<&'a [u8]>> {
    let (mut parts, mut rest) = (Vec::new(), text);
    for bar in lexemes.iter().filter(|each| is_bar(each)) {
        let span = Span::of(rest, bar.text);
        parts.push(&rest[..span.start()]);
        rest = &rest[span.end()..];
    }
    let (label, blocks) = match parts[..] {
        // `| 3     |     5 |   1 8 |`, which has outer bars.
        [label, left, middle, right] if rest.trim_ascii().is_empty() => {
            (left.len() == middle.len() && right.len() == middle.len())
                .then_some((label, [left, middle, right]))?
        }
        // `3     |     5 |   1 8`, which has none.
        [left, middle] => (&left[..0], [left, middle, rest]),
        _ => return None,
    };
    let width = Some(blocks[1].len()).filter(|width| width % 2 == 1 && *width > 1)?;
    let (middle, step) = (width / 2, (width + 1) / 3);
    let mut words: Vec<&[u8]> = words(label).collect();
    // With no outer bars, the first block may be indented or may lack its margin.
    for (block, end) in blocks.into_iter().zip([blocks[0].len(), width, width]) {
        let mut digits = block.iter().filter(|&&byte| byte != b' ').count();
        for place in [middle - step, middle, middle + step] {
            let at = (end + place).checked_sub(width)?;
            let cell = block.get(at..=at).filter(|cell| matches!(cell, [b' ' | b'1'..=b'9']))?;
            digits -= usize::from(cell != b" ");
            words.push(cell);
        }
        (digits == 0).then_some(())?;
    }
    Some(words)
}
