//! Reads the grids in one field of a record: all of them, only the answer, or none.

use super::answer::last_answer;
use super::audit::likeness::is_mere_number;
use super::line::guess::may_hold_grid;
use super::passage::{Found, read_as_a_word, read_as_an_input, read_unescaped};
use super::schema::Demand;
use super::selection::AskedUse;
use super::window::{Purpose, Window};
use crate::grid::Role;
use crate::text::Escapes;

/// The grids in `text`, which is a slice of the window without the quotes around it.
pub(crate) fn read_field(
    text: &[u8],
    escapes: Escapes,
    demand: Demand,
    window: Window<'_>,
) -> Found {
    let is_answer = window.takes_answers() && demand.usage == AskedUse::Checked;
    if demand.usage == AskedUse::Skipped || !may_hold_grid(text) {
        return Found { is_passed_over: demand.usage == AskedUse::Skipped, ..Found::default() };
    }
    if !demand.is_required && is_mere_number(text) {
        return Found::default();
    }
    let is_reference = demand.usage.role() == Role::Reference;
    let window =
        if is_reference { Window { purpose: Purpose::Reference, ..window } } else { window };
    let read = if is_answer { last_answer } else { read_as_an_input };
    read_as_a_word(text, window).unwrap_or_else(|| read_unescaped(text, escapes, window, read))
}
