//! All the guessing: which container, which fields and which format, and what each line is.

use super::plan::{Layout, Plan};
use super::record::Family;
use super::schema::Use;
use super::trial::Detector;
use crate::diagnostic::fault::Fault;
use crate::options::Format;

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
