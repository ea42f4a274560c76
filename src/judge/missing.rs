//! One finding for all the cells of a grid that have no value.

use super::changes::set_value;
use crate::builder::{GridBuilder, Notation};
use crate::diagnostic::problem::{Finding, Mend, Problem};
use crate::grid::{Cell, Grid};

/// With more runs of cells than this, the drawn grid says it better than a list.
const MOST_LISTED: usize = 4;

pub(super) fn explain(
    cells: &[Cell],
    builder: &GridBuilder,
    nearest: Option<&Grid>,
    text: &[u8],
) -> Option<Finding> {
    if cells.is_empty() {
        return None;
    }
    let runs: Vec<&[Cell]> =
        cells.chunk_by(|one, next| next.index() == one.index() + 1 && next.column() > 0).collect();
    let is_listed = runs.len() <= MOST_LISTED;
    let names: Vec<String> = runs.iter().map(|run| run_name(run, builder)).collect();
    let places = if is_listed { format!(": {}", names.join("; ")) } else { String::new() };
    let help = match nearest {
        Some(_) => "if this is an unfinished puzzle, pass `--partial`",
        None => "fill them in or, if this is an unfinished puzzle, pass `--partial`",
    };
    let mut finding = Finding::new(Problem::MissingCells { count: cells.len(), places }, help);

    for run in runs.iter().take(if is_listed { MOST_LISTED } else { 1 }) {
        let is_absent =
            builder.notation != Notation::Positional && builder.origin(run[0]).is_none();
        let place = if is_absent { builder.predecessor(run[0]) } else { builder.origin(run[0]) };
        let label = match (is_absent, is_listed) {
            (true, _) => "missing after this",
            (false, true) => "empty",
            (false, false) => "the first empty cell",
        };
        if let Some(span) = place.filter(|&span| finding.labels.iter().all(|(at, _)| *at != span)) {
            finding = finding.label(span, label);
        }
    }
    if let Some(nearest) = nearest {
        finding.changes =
            cells.iter().map(|&cell| set_value(builder, cell, nearest, text)).collect();
    }
    Some(finding.cells(cells.iter().copied()).mend(Mend::Values))
}

fn run_name(run: &[Cell], builder: &GridBuilder) -> String {
    match *run {
        [first, .., last] => {
            let ([row, from], [_, to]) =
                (builder.numbering.numbers(first), builder.numbering.numbers(last));
            format!("row {row}, columns {from}–{to}")
        }
        _ => run.iter().map(|&cell| builder.numbering.cell_name(cell)).collect(),
    }
}
