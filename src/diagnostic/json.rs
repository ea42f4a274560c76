//! The `json` error format. miette's own has no lines or columns.

use serde_json::{Value, json};

use super::label::{Fix, Label};
use super::located::Diagnostic;

impl Diagnostic {
    /// One JSON object on one line. Cells and regions count from 0, whatever the input does.
    pub fn to_json(&self) -> String {
        let cells = self.cells.iter().map(|cell| json!([cell.row(), cell.column()]));
        let regions = self.regions.iter();
        let regions =
            regions.map(|each| json!({"kind": each.kind().name(), "index": each.index()}));
        json!({
            "code": self.problem.code(),
            "severity": self.severity_name(),
            "message": self.problem.to_string(),
            "help": self.help(),
            "input": self.input,
            "grid": self.grid,
            "labels": labels(&self.labels),
            "cells": cells.collect::<Value>(),
            "regions": regions.collect::<Value>(),
            "fix": self.fix.as_ref().map(fix),
        })
        .to_string()
    }
}

fn labels(labels: &[Label]) -> Value {
    let object = |Label { line, column, length, text, .. }: &Label| json!({"line": line, "column": column, "length": length, "text": text});
    labels.iter().map(object).collect()
}

fn fix(fix: &Fix) -> Value {
    let values = fix.values.iter();
    let values = values.map(|(cell, digit)| json!([cell.row(), cell.column(), digit.get()]));
    json!({"edits": labels(&fix.edits), "values": values.collect::<Value>(), "args": fix.args})
}
