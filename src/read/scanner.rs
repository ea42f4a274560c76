//! Opens an input, finds its items, and tracks their positions for diagnostics. It also enforces
//! the limits on how much text may pass, which bound the memory.

use std::io::{self, Read};

use super::audit::leftover::Leftover;
use super::chunks::ChunkReader;
use super::container::Container;
use super::log::skip_to_the_answer;
use super::plain::cursor::Cursor;
use super::plan::Plan;
use super::record::{Family, Item, ItemKind, NoItem};
use super::selection::{AskedUse, Selection};
use super::trial::RECORDS_TRIED;
use super::window::{Purpose, Window};
use super::{detect, unsupported};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::fault::{
    Fault, FieldName, Finding, JSON_LIMIT, Oversized, Surroundings, TEXT_LIMIT,
};
use crate::options::Options;
use crate::text::{Locator, Position, Span, has_digit, lines};

/// Detection first sees this many bytes, however they arrive, and more until they hold a few grids.
/// The third size is just past the limit on text with no grid.
const SMALLEST_HEAD: usize = TEXT_LIMIT / HEAD_GROWTH.pow(2) + 1;
const HEAD_GROWTH: usize = 4;
/// A problem with a whole input is labelled at its first line of text within this many bytes.
const LABEL_REACH: usize = 1024;
/// The fields that the caller left out are searched for grids in this many records.
const RECORDS_WATCHED: u64 = 64;
/// The most plain text that is held. Finding a grid's end may take the text after it too.
const TEXT_REACH: usize = 4 * TEXT_LIMIT;

/// The error with which an input ends.
pub(crate) type InputError = Box<Diagnostic>;

#[derive(Clone)]
pub(crate) struct Scanner {
    pub(crate) plan: Plan,
    pub(crate) container: Container,
    pub(crate) purpose: Purpose,
    name: String,
    /// The position of the next byte to be read.
    position: Position,
    grids: u64,
    pub(crate) records: u64,
    /// Whether the input has several grids, so that a message should say which it means.
    pub(crate) in_collection: bool,
    /// Bytes since the last record.
    gridless: usize,
    leftover: Leftover,
}

/// The text that is in memory, and a place in it.
pub(crate) struct View<'a> {
    pub(crate) cursor: Cursor<'a>,
    pub(crate) locator: Locator<'a>,
}

impl View<'_> {
    pub(crate) fn fork(&self) -> Self {
        let mut cursor = Cursor::new(self.cursor.window, self.cursor.grids_before);
        cursor.at = self.cursor.at;
        Self { cursor, locator: self.locator.clone() }
    }
}

/// An item, and its numbers in the input.
pub(crate) struct Scanned {
    pub(crate) item: Item,
    /// The counts of the input's records and grids, up to and including this item's.
    pub(crate) number: u64,
    pub(crate) last_grid: u64,
}

/// What the fast path has dealt with: whole records, up to the offset `end`.
pub(crate) struct Passed {
    pub(crate) end: usize,
    pub(crate) lines: u64,
    pub(crate) records: u64,
    pub(crate) grids: u64,
}

impl Scanner {
    /// Detects how to read an input, or explains why it cannot be read. It may lack the fields that
    /// are `optional`.
    pub(crate) fn open<R: Read>(
        name: &str,
        input: R,
        options: &Options,
        purpose: Purpose,
        optional: &[FieldName],
    ) -> Result<(ChunkReader<R>, Self), InputError> {
        let unreadable = |error| read_error(name, &error, options);
        let mut chunks = ChunkReader::new(input).map_err(unreadable)?;
        let (mut size, mut start) = (SMALLEST_HEAD, Position::START);
        if options.reads_last {
            let too_large =
                || Diagnostic::placeless(too_large(Oversized::TaggedLog, b"", None), name, options);
            let answer = skip_to_the_answer(&mut chunks, options);
            start = answer.map_err(unreadable)?.ok_or_else(too_large)?;
        }
        let selection = Selection::new(options, purpose, optional);
        loop {
            let (head, is_all) = chunks.head(size).map_err(unreadable)?;
            let is_final = is_all || size > TEXT_LIMIT;
            // The first grid of a JSON document may stand behind a long member.
            let may_wait = !is_all && size < JSON_LIMIT;
            // An open quote may be that of a table's long first field.
            let has_open_quote = || memchr::memchr_iter(b'"', head).count() % 2 == 1;
            let is_enough = |plan: &Plan| {
                plan.first_grids >= RECORDS_TRIED && (plan.has_fields() || !has_open_quote())
            };
            size *= HEAD_GROWTH;
            let fault = match detect::plan(
                Window::new(head, is_all, options, purpose),
                selection.clone(),
            ) {
                Ok(plan) if plan.is_json && plan.first_grids == 0 && may_wait => continue,
                Ok(plan) if is_final || is_enough(&plan) => {
                    let scanner = Self {
                        container: Container::new(&plan.layout, &plan.selection),
                        purpose,
                        in_collection: plan.first_grids > 1 || !is_all,
                        plan,
                        name: name.to_owned(),
                        position: start,
                        grids: 0,
                        records: 0,
                        gridless: 0,
                        leftover: Leftover::default(),
                    };
                    return Ok((chunks, scanner));
                }
                Ok(_) => continue,
                Err(Fault::UnknownField { .. }) if !is_final => continue,
                Err(fault) if is_all || !fault.is_lack_of_a_grid() => fault,
                Err(_) if is_final => too_large(Oversized::GridlessText, head, None),
                Err(_) => continue,
            };
            let (finding, mut locator) = (at_first_line(fault, head), Locator::new(head, start));
            return Err(Diagnostic::new(finding, name, None, options, &mut locator).into());
        }
    }

    /// A view of `text`, which starts where the last view was [left](Self::leave).
    pub(crate) fn view<'a>(&self, text: &'a [u8], is_last: bool, options: &'a Options) -> View<'a> {
        let cursor = Cursor::new(Window::new(text, is_last, options, self.purpose), self.grids);
        View { cursor, locator: Locator::new(text, self.position) }
    }

    /// Ends `view`, and returns the number of its bytes that have been read.
    pub(crate) fn leave(&mut self, mut view: View<'_>) -> usize {
        self.position = view.locator.locate(view.cursor.at);
        view.cursor.at
    }

    pub(crate) const fn line(&self) -> u64 {
        self.position.line
    }

    /// The most text that may be held while the container cannot decide.
    pub(crate) fn reach(&self) -> usize {
        if is_json(&self.container) { JSON_LIMIT + TEXT_LIMIT } else { TEXT_REACH }
    }

    /// The next item, or `None` if the view holds no more.
    pub(crate) fn next(&mut self, view: &mut View<'_>) -> Result<Option<Scanned>, InputError> {
        let (start, window) = (view.cursor.at, view.cursor.window);
        let step = self.container.next(&mut view.cursor);
        let (container, rest) = (&self.container, &window.text[start..]);
        // The limit for one item, and for the text between two records.
        let longest = if is_json(container) { JSON_LIMIT } else { TEXT_LIMIT };
        let fault = match step {
            Ok(mut item) => {
                if let Err(finding) = self.account_for(&mut item, window) {
                    return Err(self.failure(*finding, view));
                }
                let container = &self.container;
                let is_record = matches!(item.kind, ItemKind::Record(_));
                let text = window.slice(item.span);
                self.gridless = if is_record { 0 } else { self.gridless + text.len() };
                if self.gridless > longest {
                    too_large(Oversized::GridlessText, text, Some(container))
                } else if text.trim_ascii_end().len() > longest {
                    too_large(Oversized::GridText, text, Some(container))
                } else {
                    self.records += u64::from(is_record);
                    self.grids += item.record().map_or(0, |record| record.checked().count()) as u64;
                    view.cursor.grids_before = self.grids;
                    return Ok(Some(Scanned { item, number: self.records, last_grid: self.grids }));
                }
            }
            Err(NoItem::NeedsMore) if rest.len() > self.reach() => {
                too_large(Oversized::GridText, rest, Some(container))
            }
            Err(NoItem::End) if self.records == 0 => {
                let format = Some(self.plan.style.format).filter(|_| !window.options.reads_last);
                let fault = unsupported::no_grid(window.text, format);
                return Err(self.failure(at_first_line(fault, window.text), view));
            }
            Err(NoItem::NeedsMore | NoItem::End) => return Ok(None),
            Err(NoItem::Fatal(finding)) => return Err(self.failure(*finding, view)),
        };
        let mut finding = at_first_line(fault, rest);
        finding.labels.iter_mut().for_each(|(span, _)| *span = span.shifted(start));
        Err(self.failure(finding, view))
    }

    /// Looks at all of `item` that is no sound grid: its fields in doubt, the text that is left over,
    /// and, in the first records, the fields that the caller left out.
    fn account_for(&mut self, item: &mut Item, window: Window<'_>) -> Result<(), Box<Finding>> {
        let Self { container, leftover, plan, .. } = self;
        let is_in_field = container.has_fields()
            && !(matches!(item.kind, ItemKind::Text) && item.joint.is_none());
        let finds = leftover.audit(item, is_in_field, window);
        let is_watched = window.purpose == Purpose::Moving
            && !item.passed_over.is_empty()
            && (self.records < RECORDS_WATCHED || item.record().is_none());
        if is_watched {
            let name = |span: Span| container.field_at(item, span, window);
            item.left_out = item.grids_left_out(window).into_iter().filter_map(name).collect();
        }
        if let ItemKind::Record(record) = &mut item.kind {
            record.judge_fields(container.selection().unnamed_use() == AskedUse::Skipped, window);
            record.may_hold_more |= record.hides_grids(plan.grids_in_a_record, window);
            record.is_regular &= !is_watched && finds.is_empty();
        }
        item.add_finds(&finds, |item, span| match is_in_field {
            true => Surroundings::Fields(container.field_at(item, span, window)),
            false => Surroundings::Text(plan.style.format),
        })
    }

    /// The diagnostic for a finding that is about no one grid.
    pub(crate) fn failure(&self, finding: Finding, view: &mut View<'_>) -> InputError {
        Diagnostic::new(finding, &self.name, None, view.cursor.window.options, &mut view.locator)
            .into()
    }

    pub(crate) fn pass_over(&mut self, view: &mut View<'_>, passed: Passed) {
        let Passed { end, lines, records, grids } = passed;
        self.leftover.forget();
        self.container.pass_over(records);
        view.locator.pass_over(Span::new(view.cursor.at, end), lines);
        (self.records, self.grids, self.gridless) = (self.records + records, self.grids + grids, 0);
        (view.cursor.at, view.cursor.grids_before) = (end, self.grids);
    }

    pub(crate) fn read_error(&self, error: &io::Error, options: &Options) -> InputError {
        read_error(&self.name, error, options)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}

pub(crate) fn read_error(name: &str, error: &io::Error, options: &Options) -> InputError {
    let cause = format!("cannot read {name}: {error}");
    Diagnostic::placeless(Fault::Io { cause }, name, options).into()
}

/// Labels a fault of the whole input at the first line of `text` that is not blank or, where no
/// grid was found, at the first that may be data.
fn at_first_line(fault: Fault, text: &[u8]) -> Finding {
    let near = || lines(&text[..text.len().min(LABEL_REACH)]).map(|line| line.text.trim_ascii());
    let may_be_data = |line: &&[u8]| {
        matches!(fault, Fault::NoGrid(_)) && has_digit(line) && !line.starts_with(b"#")
    };
    match near().find(may_be_data).or_else(|| near().find(|line| !line.is_empty())) {
        Some(line) => Finding::at(Span::of(text, line), fault),
        None => Finding::new(fault),
    }
}

fn is_json(container: &Container) -> bool {
    container.family() == Some(Family::Json)
}

/// The fault for `text` that is too long as `what`, or as a line if it is mostly one.
fn too_large(what: Oversized, text: &[u8], container: Option<&Container>) -> Fault {
    let what = match what {
        Oversized::GridText if container.is_some_and(is_json) => Oversized::JsonRecord,
        _ if lines(text).any(|line| line.text.len() > TEXT_LIMIT / 2) => Oversized::Line,
        _ => what,
    };
    let may_be_sparse = container.and_then(Container::family) == Some(Family::Triplets);
    Fault::TooLarge { what, hint: unsupported::without_grid(text), may_be_sparse }
}
