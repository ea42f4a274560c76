//! The authority on every input: opens it, finds its items, and knows where they stand.

use std::io::{self, Read};

use super::chunks::ChunkReader;
use super::limits::{self, too_large};
use crate::container::Container;
use crate::container::{self, Cursor};
use crate::detect::RECORDS_TRIED;
use crate::detect::{self, foreign};
use crate::diagnostic::fault::{Fault, Finding, Foreign, Oversized, TEXT_LIMIT};
use crate::diagnostic::{Diagnostic, Subject};
use crate::format::Window;
use crate::grid::Cell;
use crate::judge::Verdict;
use crate::options::Options;
use crate::plan::Plan;
use crate::record::{Item, ItemKind, Pause, RawEntry};
use crate::text::{Locator, Position, Span, lines};

/// Detection sees the least of these that holds a few grids, however the bytes arrive.
const HEAD_SIZES: [usize; 3] = [64 << 10, 256 << 10, TEXT_LIMIT + 2];
/// A problem with a whole input is labelled at its first line of text within this many bytes.
const LABEL_REACH: usize = 1024;

/// The error with which an input ends.
pub(crate) type Failure = Box<Diagnostic>;

pub(crate) struct Scanner {
    pub(crate) plan: Plan,
    pub(crate) container: Container,
    name: String,
    /// Of the next byte to be read.
    position: Position,
    pub(crate) grids: u64,
    pub(crate) records: u64,
    in_collection: bool,
    /// Bytes since the last record.
    gridless: usize,
}

/// The text that is in memory, and a place in it.
pub(crate) struct View<'a> {
    pub(crate) cursor: Cursor<'a>,
    pub(crate) locator: Locator<'a>,
}

/// How one grid's findings become diagnostics.
pub(crate) struct Telling<'a> {
    /// The grid's number in its input.
    pub(crate) number: u64,
    pub(crate) errors_left: &'a mut usize,
    pub(crate) may_draw: bool,
}

impl Scanner {
    /// Detects the container and the format, or explains why there is none.
    pub(crate) fn open(
        name: &str,
        source: &mut ChunkReader<impl Read>,
        options: &Options,
    ) -> Result<Self, Failure> {
        let mut sizes = HEAD_SIZES.into_iter().peekable();
        loop {
            let size = sizes.next().unwrap_or(TEXT_LIMIT);
            let (head, is_all) =
                source.head(size).map_err(|error| unread(name, &error, options))?;
            let is_final = is_all || sizes.peek().is_none();
            let fault = match detect::plan(container::detector(Window::new(head, is_all, options)))
            {
                Ok(opened) if is_final || opened.first_grids >= RECORDS_TRIED => {
                    let in_collection = opened.first_grids > 1 || !is_all;
                    let (name, position) = (name.to_owned(), Position::START);
                    return Ok(Self {
                        container: Container::new(&opened.layout),
                        plan: opened,
                        name,
                        position,
                        grids: 0,
                        records: 0,
                        in_collection,
                        gridless: 0,
                    });
                }
                Ok(_) => continue,
                Err(
                    Fault::Empty
                    | Fault::NoGrid(_)
                    | Fault::Foreign(Foreign::Binary | Foreign::Markup),
                ) if !is_all => {
                    if !is_final {
                        continue;
                    }
                    too_large(Oversized::GridlessText, head, None)
                }
                Err(fault) => fault,
            };
            return Err(about_input(
                fault,
                name,
                (0, &mut Locator::new(head, Position::START)),
                options,
            ));
        }
    }

    /// `text` starts where the last view was [left](Self::leave).
    pub(crate) fn view<'a>(&self, text: &'a [u8], is_last: bool, options: &'a Options) -> View<'a> {
        let cursor =
            Cursor::new(container::detector(Window::new(text, is_last, options)), self.grids);
        View { cursor, locator: Locator::new(text, self.position) }
    }

    /// The number of bytes that are done with.
    pub(crate) fn leave(&mut self, mut view: View<'_>) -> usize {
        self.position = view.locator.locate(view.cursor.at);
        view.cursor.at
    }

    pub(crate) const fn line(&self) -> u64 {
        self.position.line
    }

    pub(crate) fn reach(&self) -> usize {
        limits::reach(&self.container)
    }

    /// The next item, or `None` if the view holds no more.
    pub(crate) fn next(&mut self, view: &mut View<'_>) -> Result<Option<Item>, Failure> {
        let (start, window) = (view.cursor.at, view.cursor.window);
        let step = self.container.next(&mut view.cursor);
        let (container, rest) = (&self.container, &window.text[start..]);
        let longest = limits::longest(container);
        let fault = match step {
            Ok(item) => {
                let is_record = matches!(item.kind, ItemKind::Record(_));
                let text = window.slice(item.span);
                self.gridless = if is_record { 0 } else { self.gridless + text.len() };
                if self.gridless > longest {
                    too_large(Oversized::GridlessText, text, Some(container))
                } else if text.trim_ascii_end().len() > longest {
                    too_large(Oversized::GridText, text, Some(container))
                } else {
                    self.records += u64::from(is_record);
                    self.grids = view.cursor.grids_before;
                    return Ok(Some(item));
                }
            }
            Err(Pause::NeedsMore) if rest.len() > self.reach() => {
                too_large(Oversized::GridText, rest, Some(container))
            }
            Err(Pause::End) if self.grids == 0 => {
                let fault = foreign::no_grid(window.text, Some(self.plan.style.format));
                return Err(about_input(fault, &self.name, (0, &mut view.locator), window.options));
            }
            Err(Pause::NeedsMore | Pause::End) => return Ok(None),
            Err(Pause::Halt(finding)) => {
                return Err(Diagnostic::new(
                    *finding,
                    &self.name,
                    None,
                    window.options,
                    &mut view.locator,
                )
                .into());
            }
        };
        Err(about_input(fault, &self.name, (start, &mut view.locator), window.options))
    }

    /// Moves on to `end`, past whole records that the fast path has dealt with.
    pub(crate) fn pass_over(
        &mut self,
        view: &mut View<'_>,
        end: usize,
        [lines, records, grids]: [u64; 3],
    ) {
        view.locator.pass_over(Span::new(view.cursor.at, end), lines);
        (self.records, self.grids, self.gridless) = (self.records + records, self.grids + grids, 0);
        (view.cursor.at, view.cursor.grids_before) = (end, self.grids);
    }

    pub(crate) fn unread(&self, error: &io::Error, options: &Options) -> Failure {
        unread(&self.name, error, options)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The diagnostics for a grid, and whether some errors were left out.
    pub(crate) fn explain(
        &self,
        view: &mut View<'_>,
        (entry, verdict): (&RawEntry, &mut Verdict),
        telling: Telling<'_>,
    ) -> (Vec<Diagnostic>, bool) {
        let options = view.cursor.window.options;
        let mut findings = std::mem::take(&mut verdict.findings);
        let count = findings.len();
        if !verdict.is_valid {
            // Why a repair was refused is always said, after any error that is.
            let refusal = findings.pop_if(|last| matches!(last.fault, Fault::Unrepaired(_)));
            findings.truncate(*telling.errors_left);
            findings.extend(refusal.filter(|_| !findings.is_empty()));
            *telling.errors_left = telling.errors_left.saturating_sub(findings.len());
        }
        let is_abridged = findings.len() < count;
        let mut drawings: Vec<Vec<Cell>> =
            findings.iter().map(|each| each.marked_cells().to_vec()).collect();
        if options.screen.is_some() {
            (findings, drawings) = Finding::for_one_screen(findings, telling.may_draw);
        }
        let diagnostic = |(finding, marked): (Finding, Vec<Cell>)| {
            let subject = Subject {
                grid: &verdict.grid,
                number: telling.number,
                in_collection: self.in_collection,
                numbering: entry.builder.numbering,
                marked: &marked,
            };
            Diagnostic::new(finding, &self.name, Some(subject), options, &mut view.locator)
        };
        (findings.into_iter().zip(drawings).map(diagnostic).collect(), is_abridged)
    }
}

fn unread(name: &str, error: &io::Error, options: &Options) -> Failure {
    let cause = format!("cannot read {name}: {error}");
    Diagnostic::placeless(Fault::Unread { cause }, name, options).into()
}

/// A fault of no one grid, labelled at the first text from `start` on.
fn about_input(
    fault: Fault,
    name: &str,
    (start, locator): (usize, &mut Locator<'_>),
    options: &Options,
) -> Failure {
    let near = Span::new(start, locator.text.len().min(start + LABEL_REACH)).slice(locator.text);
    let finding = match lines(near).map(|line| line.text.trim_ascii()).find(|line| !line.is_empty())
    {
        Some(line) => Finding::at(Span::of(locator.text, line), fault),
        None => Finding::new(fault),
    };
    Diagnostic::new(finding, name, None, options, locator).into()
}
