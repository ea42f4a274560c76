//! Grids drawn for people, with numbered axes.

use crate::grid::{Cell, Grid, Region, RegionKind, Rules};
use crate::options::Numbering;

const RULE: &str = "  +---------+---------+---------+\n";

/// The grid with `cells` in brackets.
pub(super) fn marked(grid: &Grid, cells: &[Cell], numbering: Numbering) -> String {
    let mut picture = String::from("  ");
    for column in 0..9 {
        picture += if column % 3 == 0 { " " } else { "" };
        picture += &format!(" {} ", column + numbering.column);
    }
    picture.pop();
    picture.push('\n');
    for cell in Cell::all() {
        if cell.column() == 0 {
            picture += if cell.row() % 3 == 0 { RULE } else { "" };
            picture += &format!("{} |", cell.row() + numbering.row);
        }
        let value = grid.get(cell).map_or('.', |digit| char::from(b'0' + digit.get()));
        picture.extend(if cells.contains(&cell) { ['[', value, ']'] } else { [' ', value, ' '] });
        picture += if cell.column() % 3 == 2 { "|" } else { "" };
        picture += if cell.column() == 8 { "\n" } else { "" };
    }
    picture + RULE
}

/// The grid with its conflicts marked, then a verdict for each of its 27 regions.
pub(crate) fn region_table(grid: &Grid, rules: Rules, numbering: Numbering) -> String {
    let conflicts = grid.conflicts(rules);
    let cells: Vec<Cell> = conflicts.iter().flat_map(|found| found.cells.clone()).collect();
    let mut table = marked(grid, &cells, numbering);
    for kind in [RegionKind::Row, RegionKind::Column, RegionKind::Block] {
        let verdict = |region: Region| {
            let word = if conflicts.iter().any(|found| found.region == region) {
                "BAD"
            } else if region.cells().all(|cell| grid.get(cell).is_some()) {
                "ok"
            } else {
                "gaps"
            };
            format!("{}:{word:4}", region.index() + numbering.first(kind))
        };
        let verdicts = if kind == RegionKind::Block && !rules.has_blocks() {
            "not checked".to_owned()
        } else {
            kind.regions().map(verdict).collect::<Vec<String>>().join(" ")
        };
        table += &format!("{:8} {}\n", format!("{}s", kind.name()), verdicts.trim_end());
    }
    table
}
