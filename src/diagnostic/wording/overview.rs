//! What `--explain` prints: a line for each part of a reading, with the flag that overrides it.

use std::fmt;

use crate::diagnostic::fault::FieldName;
use crate::grid::Role;
use crate::options::Format;
use crate::text::quoted;

/// An overview names no more fields of a kind than this.
const MOST_LISTED: usize = 8;

/// How an input is read.
pub(crate) struct Overview {
    pub(crate) container: ContainerKind,
    pub(crate) grid_fields: Vec<(FieldName, Role)>,
    pub(crate) other_fields: Vec<FieldName>,
    /// Whether the caller has left out the other fields, so that they are not searched for grids.
    pub(crate) skips_other_fields: bool,
    pub(crate) has_turns: bool,
    pub(crate) format: Format,
}

pub(crate) enum ContainerKind {
    Table { columns: usize, delimiter: u8, has_header: bool },
    Answer,
    Json,
    Text { may_mix: bool },
}

impl fmt::Display for Overview {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "  container: {}", self.container)?;
        let name = |name: &FieldName| quoted(name.as_bytes());
        let with_role = |(field, role): &(FieldName, Role)| match role {
            Role::Independent => name(field),
            Role::Puzzle => format!("{} (puzzle)", name(field)),
            Role::Solution => format!("{} (solution)", name(field)),
            Role::Reference => format!("{} (reference)", name(field)),
        };
        let grids = Vec::from_iter(self.grid_fields.iter().take(MOST_LISTED).map(with_role));
        if !grids.is_empty() {
            writeln!(out, "  grids: {}; `--field` chooses others", grids.join(", "))?;
        }
        let others = Vec::from_iter(self.other_fields.iter().take(MOST_LISTED).map(name));
        if !others.is_empty() {
            let label = if self.skips_other_fields { "not read" } else { "text" };
            let more = if self.other_fields.len() > MOST_LISTED { " and more" } else { "" };
            writeln!(out, "  {label}: {}{more}", others.join(", "))?;
        }
        if self.has_turns {
            writeln!(out, "  records: puzzles and their solutions in turns, which no run parts")?;
        }
        if self.format.has_triplets() {
            writeln!(out, "  numbering: set by `--row-base` and `--column-base`, never guessed")?;
        }
        write!(out, "  format: `{}`; `--from` chooses another", self.format)
    }
}

impl fmt::Display for ContainerKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match *self {
            Self::Table { columns, delimiter, has_header } => {
                let header = if has_header { "under a header" } else { "with no header" };
                let delimiter = quoted(&[delimiter]);
                return write!(out, "a table of {columns} columns, {delimiter} between, {header}");
            }
            Self::Answer => "one answer, its last attempt at a grid, as `--last` asks",
            Self::Json => "JSON",
            Self::Text { may_mix: false } => "plain text",
            Self::Text { may_mix: true } => "plain text, in which other formats may follow",
        })
    }
}
