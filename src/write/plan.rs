//! Decides how the records of one input become output.

use super::task::{Extension, NamedFile, Outlet, Target, Task};
use crate::diagnostic::fault::{Fault, Parting};
use crate::grid::Symmetry;
use crate::options::{Format, Style};
use crate::read::plan::Plan;
use crate::read::record::{Item, RawRecord};
use crate::read::variable::Variable;

/// How the symmetry of each record is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transform {
    Fixed(Symmetry),
    Random {
        seed: u64,
        copies: u64,
    },
    /// The symmetry to the canonical form, which the pipeline finds from the record's grids.
    Canonical,
}

impl Transform {
    pub(crate) const fn copies(&self) -> u64 {
        if let Self::Random { copies, .. } = *self { copies } else { 1 }
    }

    /// The symmetry for one copy of a record. Both count from 0.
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
    pub(crate) outlet: Outlet,
    pub(crate) file: Option<NamedFile>,
    pub(crate) keeps_text: bool,
    pub(crate) skips_invalid: bool,
}

/// The text that may be lost where only the grids are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MayDrop {
    /// The caller named a format.
    Anything,
    /// An extension names a format: titles, headers and labels may go, but no field, and no text
    /// beside a grid of one line.
    Titles,
    /// No one asked for another format, or the file is replaced.
    Nothing,
}

/// How the records of one input are written.
#[derive(Clone, Copy)]
pub(crate) struct OutputPlan {
    pub(crate) task: Task,
    pub(crate) transform: Transform,
    pub(crate) style: Style,
    /// Whether the cells are replaced in the input's own text.
    pub(crate) keeps_text: bool,
    /// Whether bare triplets go on one line, counted from 0, although the text around them is kept.
    rewrites_triplets: bool,
    may_drop: MayDrop,
    /// Whether the input is a table or JSON, all of whose other text is fields.
    has_fields: bool,
    /// The extension that the output must live up to.
    pub(super) extension: Option<Extension>,
    pub(crate) skips_invalid: bool,
    /// Whether input and output are one format, so that marks for empty cells carry over.
    is_own_format: bool,
    /// Whether the moved grids of each valid record are hashed, to prove that they read back.
    pub(crate) takes_digest: bool,
}

impl Request {
    /// The plan for an input that could not be opened, of which only a report says anything.
    pub(crate) const fn without_input(&self) -> OutputPlan {
        let Self { task, transform, skips_invalid, .. } = *self;
        let takes_digest = matches!(self.outlet, Outlet::InPlace);
        let unmoved = OutputPlan { task, skips_invalid, takes_digest, ..OutputPlan::CHECK };
        if matches!(task, Task::Transpose) { OutputPlan { transform, ..unmoved } } else { unmoved }
    }

    /// The plan for `input`. Inputs after the `first` that was written are written as that one is.
    pub(crate) fn plan(&self, input: &Plan, first: Option<&Plan>) -> Result<OutputPlan, Fault> {
        let own = self.plan_alone(input)?;
        if input.has_turns && !matches!(own.transform, Transform::Fixed(_)) {
            return Err(Fault::Turns(Parting::Moved));
        }
        let is_joined = self.task.writes_grids() && self.outlet != Outlet::Terminal;
        let Some(first) = first.filter(|_| is_joined) else { return Ok(own) };
        let earlier = self.plan_alone(first)?;
        if earlier.keeps_text && earlier.is_one_document() {
            return Err(Fault::UnfitForExtension(Format::JsonArray));
        }
        let is_alike = own.style.format == earlier.style.format
            || (own.style.format.has_triplets() && earlier.style.format.has_triplets());
        let can_be_joined = match (first.table(), input.table()) {
            (Some(one), Some(other)) => one.has_the_columns_of(other),
            (None, None) => {
                first.is_json == input.is_json && (is_alike || input.is_json || self.keeps_text)
            }
            _ => false,
        };
        if own.keeps_text && earlier.keeps_text && can_be_joined {
            return Ok(own);
        }
        if (earlier.keeps_text && first.table().is_some()) || self.keeps_text {
            return Err(Fault::InputsDiffer);
        }
        let is_among_json = earlier.keeps_text && first.is_json;
        let style = if is_among_json { Style::of(Format::Json) } else { earlier.style };
        Ok(self.afresh(input, style, earlier.may_drop))
    }

    /// The output file, if its name has a say. An extension that the input has too asks for nothing,
    /// unless further inputs or copies would spoil the JSON that it promises.
    fn binding_file(&self) -> Option<NamedFile> {
        let file = self.file.filter(|_| self.target == Target::LikeInput)?;
        let is_json = matches!(file.extension, Extension::Json | Extension::JsonLines);
        let grows = file.joins_inputs || self.without_input().transform.copies() > 1;
        (!file.is_named_like_the_input || (is_json && grows)).then_some(file)
    }

    fn plan_alone(&self, input: &Plan) -> Result<OutputPlan, Fault> {
        let is_in_place = self.outlet == Outlet::InPlace;
        let asked = match self.target {
            Target::Format(format) if format == input.style.format => Some(input.style),
            Target::Format(format) => Some(Style::of(format)),
            Target::LikeInput => self.binding_file().and_then(|file| file.style(input)),
        };
        let may_drop = match self.target {
            Target::LikeInput if !self.task.writes_grids() => MayDrop::Anything,
            Target::LikeInput if asked.is_none() || is_in_place => MayDrop::Nothing,
            Target::LikeInput => MayDrop::Titles,
            Target::Format(_) => MayDrop::Anything,
        };
        let afresh = self.afresh(input, asked.unwrap_or(input.style), may_drop);
        let (own, wanted) = (input.style.format, afresh.style.format);
        let is_json =
            wanted == Format::Json || (wanted.is_json() && self.target == Target::LikeInput);
        let can_be_kept = own == wanted
            || (input.is_json && is_json)
            || (own.has_triplets() && wanted.has_triplets());
        let keeps_all = self.keeps_text || (is_in_place && can_be_kept);
        if !self.task.writes_grids() {
            return Ok(afresh);
        }
        if keeps_all && !can_be_kept {
            return Err(Fault::TextCannotBeKept { input: own, output: wanted });
        }
        Ok(OutputPlan {
            keeps_text: keeps_all || asked.is_none(),
            rewrites_triplets: !keeps_all,
            ..afresh
        })
    }

    /// The plan that writes only the grids of `input`, in `style`.
    fn afresh(&self, input: &Plan, style: Style, may_drop: MayDrop) -> OutputPlan {
        OutputPlan {
            style,
            is_own_format: style.format == input.style.format,
            may_drop,
            has_fields: input.has_fields(),
            extension: self.binding_file().map(|file| file.extension),
            ..self.without_input()
        }
    }
}

impl OutputPlan {
    /// The plan that writes nothing.
    pub(crate) const CHECK: Self = Self {
        task: Task::Check,
        transform: Transform::Fixed(Symmetry::IDENTITY),
        style: Style::of(Format::Line),
        keeps_text: false,
        rewrites_triplets: false,
        may_drop: MayDrop::Anything,
        has_fields: false,
        extension: None,
        skips_invalid: false,
        is_own_format: false,
        takes_digest: false,
    };

    /// Whether the output must be one JSON document: a lone grid, a list, or the input's own.
    pub(super) fn is_one_document(&self) -> bool {
        self.extension == Some(Extension::Json)
    }

    /// Whether writing `item` would lose text that only a format asked for by name may drop.
    pub(super) fn loses_text(&self, item: &Item, text: &[u8]) -> bool {
        let has_text = (item.has_other_text && !item.is_frame) || !item.comments.is_empty();
        match self.may_drop {
            _ if self.keeps_text => false,
            MayDrop::Anything => false,
            MayDrop::Titles if self.has_fields => item.has_other_text,
            MayDrop::Titles => has_text && item.is_a_record_of_one_line(text),
            MayDrop::Nothing => has_text,
        }
    }

    /// Whether any text of this kind passes [`loses_text`](Self::loses_text), if some does.
    pub(crate) fn may_vary(&self, variable: Variable) -> bool {
        let is_a_line_of_text = matches!(variable, Variable::Title | Variable::Comment);
        match self.may_drop {
            _ if self.keeps_text => true,
            MayDrop::Anything => true,
            MayDrop::Titles => is_a_line_of_text && !self.has_fields,
            MayDrop::Nothing => false,
        }
    }

    /// The style in which this record is written afresh, unless its text is kept.
    pub(crate) fn fresh_style(&self, record: &RawRecord) -> Option<Style> {
        if !self.keeps_text {
            return Some(self.style);
        }
        (self.rewrites_triplets && record.is_bare_triplets).then_some(record.style)
    }

    /// The mark for the `empty_cells` of a grid that is written afresh.
    pub(crate) fn empty_mark<'a>(&self, typed: Option<&'a [u8]>, empty_cells: usize) -> &'a [u8] {
        self.style.empty_mark(typed.filter(|_| self.is_own_format), empty_cells)
    }
}
