//! Chooses how to read an input, by trying each layout that its start allows.

use super::container::Container;
use super::plain::cursor::Cursor;
use super::plan::{Dialect, Layout, Plan};
use super::record::{Family, NoItem};
use super::selection::Selection;
use super::table::guess;
use super::trial::{Trial, best_plan};
use super::unsupported;
use super::window::Window;
use crate::diagnostic::fault::Fault;
use crate::options::Format;

/// How to read the input that starts with `window`, or what is wrong with it.
pub(crate) fn plan(window: Window<'_>, mut selection: Selection) -> Result<Plan, Fault> {
    let options = window.options;
    if let Some(binary) = unsupported::binary(window.text).filter(|_| options.format.is_none()) {
        return Err(Fault::Unsupported(binary));
    }
    let mut layouts: Vec<Layout> = match options.reads_last {
        true => vec![Layout::Answer],
        false => Dialect::candidates(window).into_iter().map(Layout::Text).collect(),
    };
    let is_json =
        matches!(layouts.first(), Some(Layout::Text(first)) if first.family == Family::Json);
    if !is_json
        && !options.reads_last
        && matches!(options.format, None | Some(Format::Line))
        && let Some(table) = guess::table(window, &mut selection)
    {
        layouts = vec![Layout::Table(table?)];
    }
    let mut fault_of_names = None;
    let is_about_names =
        |fault: &Fault| matches!(fault, Fault::UnknownField { .. } | Fault::AnswerNotNamed(_));
    let trial = |layout: Layout| {
        let (mut container, mut cursor) =
            (Container::new(&layout, &selection), Cursor::new(window, 0));
        let next = || match container.next(&mut cursor) {
            Err(NoItem::Fatal(finding)) if is_about_names(&finding.fault) => {
                fault_of_names = Some(finding.fault);
                None
            }
            item => item.ok(),
        };
        Trial::new(layout, std::iter::from_fn(next), window)
    };
    let plan = best_plan(layouts.into_iter().map(trial).collect(), window);
    let plan = fault_of_names.map_or(plan, Err)?;
    if !plan.has_fields() {
        selection.check()?;
    }
    Ok(Plan { selection, ..plan })
}
