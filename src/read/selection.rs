//! The fields that the caller named, and what each name stands for in one input.

use super::window::Purpose;
use crate::diagnostic::fault::{Fault, FieldName};
use crate::grid::Role;
use crate::options::Options;

/// What the caller has asked to be done with a field, whatever it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AskedUse {
    /// The caller chose other fields.
    Skipped,
    Checked,
    Reference,
    /// A reference that is the puzzle, beside any expected grid.
    Clues,
}

impl AskedUse {
    /// The role of the field's grids, until those of a pair are told apart.
    pub(crate) const fn role(self) -> Role {
        match self {
            Self::Reference | Self::Clues => Role::Reference,
            Self::Skipped | Self::Checked => Role::Independent,
        }
    }
}

/// The fields of an input that count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection {
    pub(crate) names: Vec<Named>,
    /// Whether the caller named a reference and no answer, so that a record's only other field is it.
    pub(crate) implies_the_answer: bool,
    /// The fields of the first records, which the error for an unknown name lists.
    pub(crate) known: Vec<FieldName>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub(crate) name: FieldName,
    pub(crate) usage: AskedUse,
    /// Whether the input may lack the field, because a file that it is compared with has it.
    pub(crate) is_optional: bool,
    pub(crate) binding: Binding,
}

/// What a name stands for in every record. A later variant wins over an earlier one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    /// No record has shown such a field.
    Unseen,
    /// The name is the end of this longer path of keys.
    EndOf(String),
    /// The name is a column's, or a member's whole path.
    Whole,
}

impl Named {
    fn new(name: &str, usage: AskedUse) -> Self {
        Self { name: name.into(), usage, is_optional: false, binding: Binding::Unseen }
    }

    /// Takes note of a field that the name fits. It keeps the first, unless it is the whole of this.
    pub(crate) fn bind(&mut self, binding: Binding) {
        if self.binding == Binding::Unseen || binding == Binding::Whole {
            self.binding = binding;
        }
    }
}

impl Selection {
    /// The names in `options`, of which an input may lack those that are `optional`.
    pub(crate) fn new(options: &Options, purpose: Purpose, optional: &[FieldName]) -> Self {
        let checked = |name: &String| Named {
            is_optional: optional.iter().any(|own| **own == **name),
            ..Named::new(name, AskedUse::Checked)
        };
        let reference = options.reference_field.iter().map(|(name, _)| (name, AskedUse::Reference));
        let clues = options.puzzle_field.iter().map(|name| (name, AskedUse::Clues));
        let references = reference.chain(clues).map(|(name, usage)| Named::new(name, usage));
        let names = Vec::from_iter(options.fields.iter().map(checked).chain(references));
        let implies_the_answer =
            purpose == Purpose::Answers && options.fields.is_empty() && !names.is_empty();
        Self { names, implies_the_answer, known: Vec::new() }
    }

    /// The names for the records under the member `key`, not yet bound. A name may start with the
    /// keys that wrap its records, as `results.reply` and `results.*.reply` do.
    pub(crate) fn within(&self, key: Option<&str>) -> Self {
        let is_typed =
            |named: &&Named| !self.implies_the_answer || named.usage != AskedUse::Checked;
        let inside = |named: &Named| {
            let rest = key.and_then(|key| named.name.strip_prefix(key)?.strip_prefix('.'));
            Named::new(rest.map_or(&named.name, |rest| rest.trim_start_matches("*.")), named.usage)
        };
        let names = self.names.iter().filter(is_typed).map(inside).collect();
        Self { names, implies_the_answer: self.implies_the_answer, known: Vec::new() }
    }

    /// The names of the fields that are checked, if those are not all.
    pub(crate) fn checked(&self) -> impl Iterator<Item = &FieldName> {
        self.names.iter().filter(|named| named.usage == AskedUse::Checked).map(|named| &named.name)
    }

    /// The use of a field that has not been named.
    pub(crate) fn unnamed_use(&self) -> AskedUse {
        self.checked().next().map_or(AskedUse::Checked, |_| AskedUse::Skipped)
    }

    pub(crate) fn lacks_the_answer(&self) -> bool {
        self.implies_the_answer && self.checked().next().is_none()
    }

    /// Names the answer, if a record has only one field beside its references. Else lists `others`.
    pub(crate) fn imply_the_answer(&mut self, others: Vec<FieldName>) -> Result<(), Fault> {
        let [only] = &others[..] else { return Err(Fault::AnswerNotNamed(others)) };
        let answer = Named { binding: Binding::Whole, ..Named::new(only, AskedUse::Checked) };
        self.names.push(answer);
        Ok(())
    }

    /// Forgets the optional names that no field has.
    pub(crate) fn drop_unseen(&mut self) {
        self.names.retain(|named| !named.is_optional || named.binding != Binding::Unseen);
    }

    /// Fails if the caller named a field that the input must have, and has not shown.
    pub(crate) fn check(&mut self) -> Result<(), Fault> {
        self.drop_unseen();
        let unknown = self.names.iter().find(|named| named.binding == Binding::Unseen);
        let Some(Named { name, .. }) = unknown else { return Ok(()) };
        Err(Fault::UnknownField { name: name.to_string(), known: self.known.clone() })
    }
}
