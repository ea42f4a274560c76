//! Watches the general path, and gives the fast path the shapes that it sees there.

use std::sync::Arc;

use super::buffer::{Buffer, FastOutput, GridQueue, Template};
use super::path::{FastPath, Numbers};
use super::shape::{Example, Shape};
use crate::read::chunks::Padded;
use crate::read::container::Context;
use crate::read::plain::cursor::Cursor;
use crate::read::record::{Item, ItemKind};
use crate::read::scanner::{Scanner, View};
use crate::text::Span;
use crate::write::Task;

/// A record of no known shape is tried against every shape, so more would slow the general path.
const MOST_SHAPES: usize = 4;
/// Where learning gains nothing, it is tried on only one in this many records.
const LONGEST_BACKOFF: u64 = 256;
/// A stretch of this many records has paid for learning its shape.
const WORTHWHILE_RECORDS: u64 = 16;

pub(in crate::stream) struct Learner<'a> {
    pub(in crate::stream) path: FastPath<'a>,
    observation: Option<Observation>,
    /// How many records the general path reads between observations. It doubles with each one.
    backoff: u64,
    waited: u64,
}

/// The start of the text to learn a shape from, which is the end of the previous record.
struct Observation {
    start: usize,
    context: Context,
}

impl<'a> Learner<'a> {
    /// Returns `None` if every record needs the general path.
    pub(in crate::stream) fn new(path: FastPath<'a>) -> Option<Self> {
        let options = path.options;
        let applies = super::dispatch::is_compiled(path.level)
            && options.placements.is_empty()
            && options.region_threads.is_none()
            && options.puzzle_field.is_none()
            && path.plan.task != Task::Show;
        applies.then_some(Self { path, observation: None, backoff: 0, waited: 0 })
    }

    /// Call this before each new text, since an observation's offset holds only in its own text.
    pub(in crate::stream) const fn drop_observation(&mut self) {
        self.observation = None;
    }

    /// Shortens the backoff if a stretch of this many `records` shows that learning pays.
    pub(in crate::stream) const fn count_stretch(&mut self, records: u64) {
        if records >= WORTHWHILE_RECORDS {
            self.backoff /= 2;
        }
    }

    /// Starts an observation, if one is due. The cursor must be at the end of a record.
    pub(in crate::stream) fn begin(&mut self, cursor: &mut Cursor<'_>, context: Context) {
        self.waited += 1;
        let is_due = self.waited > self.backoff;
        cursor.variable = is_due.then(Vec::new);
        self.observation = is_due.then_some(Observation { start: cursor.at, context });
    }

    /// Moves the grids of the records at the cursor that have a known shape to `queue`, and then
    /// [begins](Self::begin) to watch again.
    pub(in crate::stream) fn collect(
        &mut self,
        text: Padded<'_>,
        view: &mut View<'_>,
        scanner: &mut Scanner,
        queue: &mut GridQueue,
    ) {
        let (context, mut buffer) = (scanner.container.context(), Buffer::default());
        if self.path.context == Some(context) {
            let mut out = FastOutput::new(&mut buffer, None);
            out.queue = Some(queue);
            let rest = view.cursor.at..text.text().len();
            let stretch = self.path.stretch(text, rest, Numbers::default(), &mut out);
            scanner.pass_over(view, stretch.passed(stretch.text.end));
            self.count_stretch(stretch.counts.records);
        }
        self.begin(&mut view.cursor, context);
    }

    /// Learns the shape of `item`, which the general path has just read, if it is being observed.
    pub(in crate::stream) fn watch(
        &mut self,
        item: &Item,
        text: Padded<'_>,
        cursor: &mut Cursor<'_>,
        context: Context,
    ) {
        let is_plain = item.commented_grids.is_empty();
        let Some(observation) = self.observation.take().filter(|_| is_plain) else { return };
        let record = match &item.kind {
            ItemKind::Record(record) if context == observation.context => record,
            ItemKind::Text => return self.observation = Some(observation),
            _ => return,
        };
        (self.waited, self.backoff) = (0, (2 * self.backoff + 1).min(LONGEST_BACKOFF));
        // Where a field's text would be lost, and so is refused, one that is empty here must stay so.
        let (path, mut variable) = (&mut self.path, cursor.variable.take().unwrap_or_default());
        variable.retain(|&(_, kind)| path.plan.may_vary(kind));
        let span = Span::new(observation.start, item.span.end());
        let example = Example { text: text.text(), span, item, record, variable };
        let Some(shape) = Shape::of(example, &path.plan, path.options.reads_puzzles()) else {
            return;
        };
        // Where a record ends may depend on the next record. This example shows the end only for a
        // next record of the same shape.
        if shape.needs_successor && !path.has_shape(&shape, text, span.end()) {
            return;
        }
        let known =
            path.shapes.iter().filter(|&known| path.context == Some(context) && *known != shape);
        let known: Vec<Shape> = known.take(MOST_SHAPES - 1).cloned().collect();
        path.shapes = [shape].into_iter().chain(known).collect();
        path.context = Some(context);
        if path.template.is_none() && path.writes && !path.plan.keeps_text {
            path.template = Template::of(path.plan.style).map(Arc::new);
        }
    }
}
