//! The fields of a table or of JSON records: which are read, and which must hold a grid.
//!
//! A field that holds a grid in any record must hold one in every record.
//!
//! The caller's flags give each field an [`AskedUse`]. The first records add whether it must hold a
//! grid, which makes a [`Demand`]. Each grid that is then found gets a role in its record.

use super::record::{Presence, RawEntry};
use super::selection::AskedUse;
use crate::diagnostic::fault::FieldName;

/// How a field or a JSON value is read: as the caller asked, and whether it must hold a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Demand {
    pub(crate) usage: AskedUse,
    /// Whether it is an error for the field to hold no grid.
    pub(crate) is_required: bool,
}

impl Demand {
    pub(crate) const fn if_any(usage: AskedUse) -> Self {
        Self { usage, is_required: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    /// A column's name or number, or the path of a member.
    pub(crate) name: FieldName,
    pub(crate) demand: Demand,
    /// Whether the first records have grids in this field, be they read or not.
    pub(crate) has_grids: bool,
    /// Whether one of those grids is all that its field holds.
    pub(crate) has_only_grids: bool,
    /// Whether the field is a list of grids, which may be empty.
    pub(crate) is_list: bool,
}

impl Field {
    /// A field that is checked, and is required if the first records have grids in it.
    pub(crate) const fn new(name: FieldName, has_grids: bool) -> Self {
        Self {
            name,
            demand: Demand { usage: AskedUse::Checked, is_required: has_grids },
            has_grids,
            has_only_grids: false,
            is_list: false,
        }
    }

    /// Marks `entry` as a grid of this field.
    pub(crate) fn claim(&self, entry: RawEntry) -> RawEntry {
        entry.in_field(Some(self.name.clone()), self.demand.usage)
    }
}

/// Every column of a table in order, or the required members of JSON records. It never changes,
/// so a record means the same wherever it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Schema {
    pub(crate) fields: Vec<Field>,
}

impl Schema {
    pub(crate) fn required(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(|field| field.demand.is_required)
    }

    /// The field called `name`, if it must hold a grid.
    pub(crate) fn planned(&self, name: &str) -> Option<&Field> {
        self.required().find(|field| &*field.name == name)
    }

    /// Marks the grids in fields that had none in the first records, which have already passed.
    pub(crate) fn mark_unplanned(&self, entries: &mut [RawEntry]) {
        let is_new =
            |name: &FieldName| self.required().next().is_some() && self.planned(name).is_none();
        for entry in entries.iter_mut().filter(|entry| !entry.is_in_list() && !entry.is_named) {
            if entry.field.as_ref().is_some_and(is_new) {
                entry.presence = Presence::Unplanned;
            }
        }
    }
}
