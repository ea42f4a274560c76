//! All the guessing: which container, which fields and which format, and what each line is.

mod array;
pub(crate) mod cell_columns;
mod cells;
pub(crate) mod columns;
pub(crate) mod comment;
mod dialect;
pub(crate) mod extent;
pub(crate) mod field;
pub(crate) mod foreign;
mod line;
mod lookahead;
mod loose;
pub(crate) mod members;
pub(crate) mod names;
mod nearness;
pub(crate) mod outline;
pub(crate) mod passage;
pub(crate) mod prose;
mod table;
mod trial;
pub(crate) mod triplets;
pub(crate) mod words;

pub(crate) use cells::{Cells, Fit, WIDEST_ROW};
pub(crate) use dialect::HALF_A_GRID;
pub(crate) use line::{ClassifiedLine, Kind};
pub(crate) use lookahead::Lines;
pub(crate) use loose::{Loose, MOST_LOOSE_WORDS};
pub(crate) use trial::{Detector, RECORDS_TRIED, ReadItems};

use crate::diagnostic::fault::Fault;
use crate::options::Format;
use crate::plan::{Layout, Plan};
use crate::record::Family;
use crate::schema::Use;

/// How to read the input that starts with the detector's window, or what is wrong with it.
pub(crate) fn plan(detector: Detector<'_>) -> Result<Plan, Fault> {
    let options = detector.window.options;
    let mut layouts = detector.text_layouts()?;
    if options.reads_last {
        layouts = vec![Layout::Answer];
    }
    let is_json =
        matches!(layouts.first(), Some(Layout::Text(first)) if first.family == Family::Json);
    if !is_json
        && !options.reads_last
        && matches!(options.format, None | Some(Format::Line))
        && let Some(table) = detector.table()
    {
        layouts = vec![Layout::Table(table?)];
    }
    let plan = detector.best_of(layouts)?;
    match (Use::named(options).next(), &plan.layout) {
        (Some((name, _)), Layout::Text(_) | Layout::Answer) if !plan.is_json => {
            Err(Fault::UnknownField { name: name.to_owned(), known: Vec::new() })
        }
        _ => Ok(plan),
    }
}
