//! How much text may pass before it is an error. These limits are what bounds memory.

use super::container::Container;
use super::record::Family;
use super::unsupported;
use crate::diagnostic::fault::{Fault, JSON_LIMIT, Oversized, TEXT_LIMIT};
use crate::text::lines;

/// Finding where a grid ends may take the text after it, which has its own limit.
const TEXT_REACH: usize = 4 * TEXT_LIMIT;

fn is_json(container: &Container) -> bool {
    container.family() == Some(Family::Json)
}

/// For one item, and for the text between two records.
pub(crate) fn longest(container: &Container) -> usize {
    if is_json(container) { JSON_LIMIT } else { TEXT_LIMIT }
}

/// For the text that is held while its container cannot decide.
pub(crate) fn reach(container: &Container) -> usize {
    if is_json(container) { JSON_LIMIT + TEXT_LIMIT } else { TEXT_REACH }
}

/// The fault of `text`, which is too long as `what`, or as a line if it is mostly one.
pub(crate) fn too_large(what: Oversized, text: &[u8], container: Option<&Container>) -> Fault {
    let what = match what {
        Oversized::GridText if container.is_some_and(is_json) => Oversized::JsonRecord,
        _ if lines(text).any(|line| line.text.len() > TEXT_LIMIT / 2) => Oversized::Line,
        _ => what,
    };
    let may_be_sparse = container.and_then(Container::family) == Some(Family::Triplets);
    Fault::TooLarge { what, hint: unsupported::without_grid(text), may_be_sparse }
}
