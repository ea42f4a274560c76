//! How the records of one input become output.

use super::task::{Target, Task};
use crate::diagnostic::fault::Fault;
use crate::grid::Symmetry;
use crate::options::{Format, Style};
use crate::read::plan::Plan;
use crate::read::record::{Item, RawRecord};

/// The symmetry of each record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transform {
    Fixed(Symmetry),
    Random {
        seed: u64,
        copies: u64,
    },
    /// The pipeline finds it, from the record's grids.
    Canonical,
}

impl Transform {
    pub(crate) const fn copies(&self) -> u64 {
        if let Self::Random { copies, .. } = *self { copies } else { 1 }
    }

    /// Records and copies count from 0.
    #[inline(always)]
    pub(crate) fn symmetry(&self, record: u64, copy: u64) -> Symmetry {
        match *self {
            Self::Fixed(symmetry) => symmetry,
            Self::Random { seed, .. } => Symmetry::random(seed, record, copy),
            Self::Canonical => Symmetry::IDENTITY,
        }
    }
}

/// What the caller asked for, before any input is seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub(crate) task: Task,
    pub(crate) target: Target,
    pub(crate) transform: Transform,
    pub(crate) keeps_text: bool,
    pub(crate) skips_invalid: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct OutputPlan {
    pub(crate) task: Task,
    pub(crate) transform: Transform,
    pub(crate) style: Style,
    /// Whether the cells are replaced in the input's own text.
    pub(crate) keeps_text: bool,
    pub(crate) can_keep_text: bool,
    pub(super) skips_invalid: bool,
    /// Whether input and output are one format, so that marks for empty cells carry over.
    is_own_format: bool,
    /// Whether `line` was asked for by name, so that a grid in another format must become one.
    wants_words: bool,
}

impl Request {
    /// Whether the text of `input` is in the format that was asked for.
    fn can_keep_text(&self, input: &Plan) -> bool {
        let (own, wanted) = (input.style.format, self.target.style(input).format);
        own == wanted
            || (input.is_json && wanted == Format::Json)
            || (own.has_triplets() && wanted.has_triplets())
    }

    /// For an input that could not be opened, of which only a report says anything.
    pub(crate) const fn without_input(&self) -> OutputPlan {
        let (Self { task, transform, skips_invalid, .. }, style) = (*self, Style::of(Format::Line));
        OutputPlan {
            task,
            transform,
            style,
            keeps_text: false,
            can_keep_text: false,
            skips_invalid,
            is_own_format: false,
            wants_words: false,
        }
    }

    /// `earlier` is the style in which other inputs have been written.
    pub(crate) fn plan(&self, input: &Plan, earlier: Option<Style>) -> Result<OutputPlan, Fault> {
        let Self { task, target, .. } = *self;
        let is_asked = self.keeps_text && task.writes_grids();
        if is_asked && !self.can_keep_text(input) {
            let output = target.style(input).format;
            return Err(Fault::TextCannotBeKept { input: input.style.format, output });
        }
        // Several inputs are written in one format, unless they are only to be looked at.
        let earlier = earlier.filter(|_| target != Target::Terminal && !is_asked);
        let style = earlier.unwrap_or(target.style(input));
        let is_own_format = style.format == input.style.format;
        let wants_words = target == Target::Format(Format::Line) && !is_asked;
        let is_line_to_line =
            is_own_format && style.format == Format::Line && self.can_keep_text(input);
        let is_implied =
            task.writes_grids() && is_line_to_line && (input.has_only_words || !wants_words);
        let transform = match task {
            Task::Transpose => self.transform,
            _ => Transform::Fixed(Symmetry::IDENTITY),
        };
        let keeps_text = is_asked || is_implied;
        Ok(OutputPlan {
            transform,
            style,
            keeps_text,
            can_keep_text: self.can_keep_text(input),
            is_own_format,
            wants_words: wants_words && !input.is_json,
            ..self.without_input()
        })
    }
}

impl OutputPlan {
    /// Whether the text of this record is kept. Inside JSON, anything else would break the list.
    pub(crate) fn keeps(&self, item: &Item, record: &RawRecord) -> bool {
        let is_converted =
            self.wants_words && record.style.format != Format::Line && item.joint.is_none();
        self.keeps_text && !is_converted
    }

    /// The mark for the `empty_cells` of a grid that is written afresh.
    pub(crate) fn empty_mark<'a>(&self, typed: Option<&'a [u8]>, empty_cells: usize) -> &'a [u8] {
        self.style.empty_mark(typed.filter(|_| self.is_own_format), empty_cells)
    }
}
