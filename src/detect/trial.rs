//! Chooses an input's container. Where its first lines allow several readings, each is tried.

use super::field::is_one_word;
use crate::container::plain::Plain;
use crate::container::table::Table;
use crate::container::{Container, Cursor, ItemKind, RawEntry, RawRecord};
use crate::detect::{Dialect, Family, foreign};
use crate::diagnostic::fault::Fault;
use crate::format::{Style, Window};
use crate::grid::Grid;
use crate::options::Format;
use crate::text::words::{is_blank, split};
use crate::validate::Rules;

/// A reading is judged by this many records.
pub(crate) const RECORDS_TRIED: usize = 4;
/// A grid that cannot be read at all counts as this many mistakes.
const UNREADABLE: usize = 4;
/// Almost any text is a run of cells of the wrong length, so that reading counts for more.
const UNREADABLE_FLAT: usize = 10;

pub(crate) struct Opened {
    pub(crate) container: Container,
    /// That of the first record that can be read.
    pub(crate) style: Style,
    /// Whether the first record is JSON.
    pub(crate) is_json: bool,
    /// Whether each grid of that record is a word of 81 cells.
    pub(crate) has_only_words: bool,
    /// How many grids the first few records hold.
    pub(crate) first_grids: usize,
    /// Whether other readings were tried, so that the values of the cells had a say.
    pub(crate) had_rivals: bool,
}

/// The container of the input that starts with `head`, or what is wrong with the input.
pub(crate) fn open(head: Window<'_>) -> Result<Opened, Fault> {
    let forced = head.options.format.filter(|_| head.depth == 0);
    if let Some(binary) = foreign::binary(head.text).filter(|_| forced.is_none()) {
        return Err(Fault::Foreign(binary));
    }
    let dialects = Dialect::candidates(head);
    let is_json = dialects.first().is_some_and(|first| first.classifier.family == Family::Json);
    let may_be_table = head.depth == 0 && !is_json && matches!(forced, None | Some(Format::Line));
    let containers: Vec<Container> = match may_be_table.then(|| Table::detect(head)).flatten() {
        Some(table) => vec![Container::Table(table?)],
        None => dialects.into_iter().map(|dialect| Container::Plain(Plain::new(dialect))).collect(),
    };
    let mut trials: Vec<Trial> =
        containers.into_iter().map(|each| Trial::new(each, head)).collect();
    trials.sort_by_key(|trial| (trial.grids.is_empty(), !trial.is_clean, trial.mistakes));
    if !trials.iter().any(|trial| trial.has_sound_grid)
        && let Some(other) = foreign::other_sudoku(head.text)
    {
        return Err(Fault::Foreign(other));
    }
    if let [one, other, ..] = &trials[..]
        && one.is_clean
        && other.is_clean
        && one.grids != other.grids
    {
        return Err(Fault::Ambiguous(other.style.format, one.style.format));
    }
    let had_rivals = trials.len() > 1;
    let Trial { container, style, is_json, has_only_words, grids, .. } =
        trials.into_iter().next().ok_or_else(|| no_grid(head.text, forced))?;
    if let Some(name) = head.options.named_fields().next()
        && head.depth == 0
        && !is_json
        && container.family().is_some()
    {
        return Err(Fault::UnknownField { name: name.to_owned(), known: Vec::new() });
    }
    let style = forced.filter(|&format| format != style.format).map_or(style, Style::of);
    Ok(Opened { container, style, is_json, has_only_words, first_grids: grids.len(), had_rivals })
}

/// The fault of an input in which no grid was found.
pub(crate) fn no_grid(head: &[u8], format: Option<Format>) -> Fault {
    match foreign::without_grid(head) {
        Some(foreign) => Fault::Foreign(foreign),
        None if split(head, is_blank).next().is_none() => Fault::Empty,
        None => Fault::NoGrid(format),
    }
}

/// What one reading makes of the first records.
struct Trial {
    /// At the start of the input.
    container: Container,
    style: Style,
    is_json: bool,
    has_only_words: bool,
    grids: Vec<Grid>,
    is_clean: bool,
    has_sound_grid: bool,
    mistakes: usize,
}

impl Trial {
    fn new(container: Container, head: Window<'_>) -> Self {
        let (mut reading, mut cursor) = (container.clone(), Cursor::new(head, 0, 0));
        let mut records: Vec<(RawRecord, Option<Family>)> = Vec::new();
        let is_readable = |record: &RawRecord| record.entries.iter().all(|e| e.builder.is_readable);
        let mut has_readable = false;
        while (records.len() < RECORDS_TRIED || !has_readable)
            && let Ok(item) = reading.next(&mut cursor)
        {
            if let ItemKind::Record(record) = item.kind {
                has_readable |= is_readable(&record);
                records.push((record, reading.family()));
            }
        }
        let typical = records.iter().find(|(record, _)| is_readable(record)).or(records.first());
        let family = typical.map_or(reading.family(), |(_, family)| *family);
        let fallback = match family {
            Some(Family::Json) => Format::Json,
            Some(Family::Triplets) => Format::Triplets,
            Some(Family::Rows | Family::Flat) => Format::Digits,
            Some(Family::Words) | None => Format::Line,
        };
        let is_word = |entry: &RawEntry| is_one_word(head.slice(entry.span));
        let mut trial = Self {
            has_only_words: typical.is_none_or(|(record, _)| {
                record.entries.iter().filter(|e| e.builder.is_readable).all(is_word)
            }),
            container,
            style: typical.map_or(Style::of(fallback), |(record, _)| record.style),
            is_json: family == Some(Family::Json),
            grids: Vec::new(),
            is_clean: !records.is_empty(),
            has_sound_grid: false,
            mistakes: 0,
        };
        let (rules, partial) = (head.options.rules, head.options.partial || head.depth > 0);
        for (index, (record, family)) in records.iter().enumerate() {
            for builder in record.checked().map(|entry| &entry.builder) {
                trial.has_sound_grid |=
                    builder.is_clean(Rules::RowsAndColumns, true) && builder.grid.filled() > 9;
                if index < RECORDS_TRIED {
                    let unreadable =
                        if *family == Some(Family::Flat) { UNREADABLE_FLAT } else { UNREADABLE };
                    trial.grids.push(builder.grid);
                    trial.is_clean &= builder.is_clean(rules, partial);
                    trial.mistakes += builder.faults.len() + builder.grid.conflicts(rules).len();
                    trial.mistakes += match builder.faults.last().map(|last| &last.fault) {
                        _ if builder.is_readable => 0,
                        Some(Fault::GridLength(cells)) => unreadable + cells.saturating_sub(81) / 9,
                        _ => unreadable,
                    };
                }
            }
        }
        trial
    }
}
