//! Guesses the dialect of plain text from its first lines, which are called its head.

use super::aside::has_hash_id;
use super::classified::{ClassifiedLine, LineKind};
use super::cursor::Lines;
use crate::grid::Grid;
use crate::options::Format;
use crate::read::audit::likeness::{
    FEWEST_CELLS, FEWEST_OWN_MARKS, NEARLY_81, is_likely, is_mere_number, resembles_grid,
};
use crate::read::cells::{LARGEST_SIDE, OTHER_SIDES, byte_value, commonest_mark};
use crate::read::line::guess::grid_words;
use crate::read::line::remnant::LineLayout;
use crate::read::plan::Dialect;
use crate::read::record::Family;
use crate::read::rows::fit::{Cells, Fit};
use crate::read::rows::row::{MAJORITY, Row};
use crate::read::window::{HEAD_LINES, Window};
use crate::text::{Span, count_cells, is_spreadsheet_error, lines, words};
use crate::triplets;
use crate::triplets::boundary::are_a_grid_each;

/// Whether an input is triplets is judged by two grids' worth of rows.
const LINES_SAMPLED: usize = 9 * 2;

impl Family {
    const fn of(format: Format) -> Self {
        match format {
            Format::Triplets | Format::TripletLines => Self::Triplets,
            Format::Digits | Format::Spaced | Format::Csv | Format::Boxed => Self::Rows,
            Format::Line => Self::Words,
            Format::Json | Format::JsonArray => Self::Json,
        }
    }
}

impl Dialect {
    /// The dialects in which `head` might be read, the likeliest first. They differ in the family
    /// that reads the lines which fit no family for sure. Empty if the head shows no grid.
    pub(crate) fn candidates(head: Window<'_>) -> Vec<Self> {
        let forced = head.forced_format();
        let mut dialect = Self {
            family: forced.map(Family::of).unwrap_or_default(),
            is_forced: forced.is_some(),
            has_hash_ids: has_hash_ids(head.text),
            ..Self::default()
        };
        let mut lines = Lines::new(head, dialect);
        let mut count = reach_head(&mut lines);
        let mark = custom_mark(head.text, (0..count).map(|at| lines.line(at)));
        if let Some(mark) = mark.or_else(|| has_rows_with_spaces(head.text).then_some(b" ")) {
            dialect.mark[..mark.len()].copy_from_slice(mark);
            lines = Lines::new(head, dialect);
            count = reach_head(&mut lines);
        }
        let lines: Vec<&ClassifiedLine<'_>> = (0..count).map(|index| lines.line(index)).collect();
        let has_json = || head.text.iter().any(|byte| b"[{\"".contains(byte));
        let has_words = || {
            words(head.text).any(resembles_grid)
                || lines.iter().any(|line| matches!(line.kind, LineKind::Words))
        };
        let families = match forced.map(Family::of) {
            Some(Family::Rows) if is_flat(&lines) => vec![Family::Rows, Family::Flat],
            Some(Family::Json) if !has_json() => Vec::new(),
            Some(Family::Words) if head.is_last && !has_words() => Vec::new(),
            Some(family) => vec![family],
            None => families(&lines, head),
        };
        dialect.has_triplet_lines = match forced {
            Some(format) => format == Format::TripletLines,
            None => has_triplet_lines(&lines, head),
        };
        (dialect.words_per_line, dialect.line_layout) = typical_words(&lines);
        let with_family = |family: Family| {
            dialect.family = family;
            dialect
        };
        families.into_iter().map(with_family).collect()
    }
}

/// Classifies the head, and returns its number of lines.
fn reach_head(lines: &mut Lines<'_>) -> usize {
    let (mut count, mut wanted) = (0, HEAD_LINES);
    while wanted > 0
        && let Some(line) = lines.peek(count)
    {
        wanted -= usize::from(wanted < HEAD_LINES || !line.is_title());
        count += 1;
    }
    count
}

/// Whether every line with a grid starts with an id such as `#1`.
fn has_hash_ids(head: &[u8]) -> bool {
    let has_grid = |line: &&[u8]| count_cells(line) >= FEWEST_CELLS;
    let is_error = |line: &[u8]| {
        line.split(|byte| b",;\t ".contains(byte)).next().is_some_and(is_spreadsheet_error)
    };
    let data = lines(head).map(|line| line.text).filter(has_grid).take(HEAD_LINES);
    let mut ids =
        data.filter(|line| !is_error(line) && !line.starts_with(b"# ")).map(has_hash_id).peekable();
    ids.peek().is_some() && ids.all(|has_id| has_id)
}

/// The unusual word, such as `-1`, that stands for an empty cell in the head, if there is one. Only
/// lines as long as a row or a grid count.
fn custom_mark<'a>(
    head: &'a [u8],
    classified: impl Iterator<Item = &'a ClassifiedLine<'a>>,
) -> Option<&'a [u8]> {
    let is_odd = |line: &ClassifiedLine<'_>| {
        line.is_title() || line.cells().is_some_and(|row| !row.is_clean)
    };
    let cells_of = |line: &ClassifiedLine<'a>| Row::parse(line.text).cells(false).into_owned();
    let odd = classified.filter(|line| is_odd(line)).map(cells_of);
    let has_value = |cells: &Vec<&[u8]>| cells.iter().any(|cell| matches!(cell, [b'1'..=b'9', ..]));
    let is_row_or_more = |cells: &Vec<&[u8]>| cells.len() % 9 <= 1 && cells.len() >= 9;
    let is_one_mark = |cells: &Vec<&[u8]>| {
        let mut marks = cells.iter().filter(|cell| !matches!(cell, [] | [b'1'..=b'9', ..]));
        let first = marks.next();
        marks.filter(|&mark| Some(mark) != first).count() <= 1
    };
    let rows = odd.filter(|cells| has_value(cells) && is_row_or_more(cells) && is_one_mark(cells));
    commonest_mark(rows.flatten()).map(|mark| Span::of(head, mark).slice(head))
}

/// Whether nine lines of the head, such as `53  7    `, are a likely grid with spaces for its empty
/// cells. Those at the ends of the lines may have been cut.
fn has_rows_with_spaces(head: &[u8]) -> bool {
    let first = Vec::from_iter(lines(head).take(HEAD_LINES).map(|line| line.text));
    let is_a_grid = |rows: &[&[u8]]| {
        let count =
            |wanted: u8| rows.iter().copied().flatten().filter(|&&own| own == wanted).count();
        let value = |at: usize| rows[at / 9].get(at % 9).map_or(0, |&byte| byte_value(byte));
        count(b' ') >= FEWEST_OWN_MARKS
            && count(b'0') + count(b'.') <= 1
            && is_likely(&Grid { values: std::array::from_fn(value) })
    };
    let runs = first.split(|line| line.len() > 9 + 1);
    runs.filter(|run| run.iter().any(|line| line.len() == 9))
        .any(|run| run.windows(9).any(is_a_grid))
}

/// The families that might read `lines`, the likeliest first.
fn families(lines: &[&ClassifiedLine<'_>], head: Window<'_>) -> Vec<Family> {
    let claims = |line: &&ClassifiedLine<'_>| line.family(Family::Rows);
    let first_sure = lines.iter().position(|line| claims(line).is_some());
    let sure = first_sure.and_then(|index| claims(&lines[index]));
    // The lines before the first one of another family hold at least the first grid.
    let agrees =
        |line: &&ClassifiedLine<'_>| claims(line).is_none_or(|family| Some(family) == sure);
    let first = &lines[..lines.iter().take_while(|line| agrees(line)).count()];
    let unclaimed = &lines[..first_sure.unwrap_or(lines.len())];
    let mut families = Vec::new();
    if has_triplets(unclaimed, head) || has_triplets(first, head) || sure == Some(Family::Triplets)
    {
        families.push(Family::Triplets);
    }
    if sure == Some(Family::Rows) || (sure != Some(Family::Flat) && has_rows(unclaimed)) {
        families.push(Family::Rows);
    }
    families.extend(sure.filter(|&family| matches!(family, Family::Words | Family::Json)));
    if sure == Some(Family::Flat) || is_flat(lines) {
        families.push(Family::Flat);
    }
    families
}

/// Whether most of the words in `lines` look like triplets.
fn has_triplets(lines: &[&ClassifiedLine<'_>], head: Window<'_>) -> bool {
    let data: Vec<&&ClassifiedLine<'_>> =
        lines.iter().filter(|line| line.may_be_triplets()).take(LINES_SAMPLED).collect();
    let tokens: Vec<_> = data.iter().flat_map(|line| line.triplets(head)).collect();
    let texts = || tokens.iter().map(|token| head.slice(token.span));
    let alike = texts().filter(|text| triplets::resembles_triplet(text)).count();
    // Rows of 6, 9 or 12 cells come in threes as well, but are as many as they are wide.
    let is_row = |cells: &&Cells<'_>| {
        let filled = cells.row.words.iter().filter(|word| !word.is_empty()).count();
        (matches!(filled, 6 | 9 | 12) || cells.counts_up)
            && cells.row.words.len() >= MAJORITY
            && !cells.may_be_triplets
    };
    let rows = data.iter().filter_map(|line| line.cells()).filter(is_row).count();
    let is_spread = texts().filter(|text| triplets::is_spread(text)).count() * 2 > tokens.len();
    let is_one_row = rows == 1 && tokens.len() == 3;
    alike > 0 && alike * 2 >= tokens.len() && !(is_spread && (rows > 1 || is_one_row))
}

/// Whether `lines` hold a sure row, or a grid's worth of what may be rows.
fn has_rows(lines: &[&ClassifiedLine<'_>]) -> bool {
    let rows = || lines.iter().filter_map(|line| line.cells());
    let count = |fit, width| rows().filter(|row| row.fit == fit && row.width == width).count();
    let is_square = |side: usize| count(Fit::Short, side) + count(Fit::Doubtful, side) >= side;
    rows().any(|row| row.fit == Fit::Row && row.width <= LARGEST_SIDE.pow(2))
        || count(Fit::Doubtful, 9) >= MAJORITY
        || count(Fit::Empty, 9) >= 9
        || OTHER_SIDES.into_iter().any(is_square)
}

/// Whether the lines after any captions hold about a grid's worth of cells, or several, not in
/// rows.
fn is_flat(lines: &[&ClassifiedLine<'_>]) -> bool {
    let paragraph = lines.iter().skip_while(|line| line.is_caption());
    // The flat reader stops at sure triplets too, and would take a `017` above them for a count.
    let ends_it = |line: &ClassifiedLine<'_>| {
        line.is_caption()
            || matches!(line.family(Family::Flat), Some(Family::Json | Family::Triplets))
    };
    let paragraph = paragraph.take_while(|line| !ends_it(line));
    let width = |line: &ClassifiedLine<'_>| {
        Row::parse(line.text).cells(false).iter().filter(|c| !c.is_empty()).count()
    };
    let (mut total, mut widths) = (0, Vec::new());
    for line in paragraph.take_while(|line| !line.has_whole_word() || line.cells().is_some()) {
        widths.push(line.cells().map_or_else(|| width(line), |cells| cells.width));
        total += widths[widths.len() - 1];
        if total >= 81 {
            break;
        }
    }
    let rows = widths.iter().filter(|&&width| width.abs_diff(9) <= 1).count();
    let is_square = OTHER_SIDES.iter().any(|side| widths.iter().all(|width| width == side));
    NEARLY_81.contains(&total.min(81 + 9 - 1))
        && total <= 81 + widths.len() + 9
        && rows < MAJORITY
        && !is_square
}

/// Whether each line of triplets is a whole grid.
fn has_triplet_lines(lines: &[&ClassifiedLine<'_>], head: Window<'_>) -> bool {
    // A number alone on a line counts the grids, unless it is a triplet below others.
    let is_count =
        |at: usize| lines[at].count().is_some() && (at == 0 || count_cells(lines[at].text) != 3);
    let data =
        (0..lines.len()).filter(|&at| !lines[at].is_caption() && !is_count(at)).take(LINES_SAMPLED);
    lines.iter().any(|line| matches!(line.kind, LineKind::Triplets))
        && are_a_grid_each(&Vec::from_iter(data.map(|at| lines[at].triplets(head))))
}

/// How many grids a typical line of words holds, and what stands around them.
fn typical_words(lines: &[&ClassifiedLine<'_>]) -> (usize, LineLayout) {
    let lines = lines.iter().filter(|line| matches!(line.kind, LineKind::Words));
    let describe = |line: &&ClassifiedLine<'_>| {
        let grids = grid_words(line.lexemes.iter().copied()).filter(|word| !is_mere_number(word));
        let is_bare = line.lexemes.is_empty();
        (grids.count() + usize::from(is_bare), LineLayout::of(&line.lexemes))
    };
    let (mut counts, layouts): (Vec<usize>, Vec<LineLayout>) = lines.map(describe).unzip();
    counts.sort_unstable();
    let typical = counts.get(counts.len() / 2).copied().unwrap_or(1);
    let count = |layout: &&LineLayout| layouts.iter().filter(|each| each == layout).count();
    (typical, layouts.iter().max_by_key(count).copied().unwrap_or_default())
}
