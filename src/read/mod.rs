//! Turns bytes into records. `detect` chooses a `plan` from the start of an input, and the
//! `scanner` then reads all of it by that plan.
//!
//! It may use `grid`, `text`, `options`, `diagnostic`, `builder` and `triplets`.

pub(crate) mod answer;
pub(crate) mod audit;
pub(crate) mod cells;
pub(crate) mod chunks;
pub(crate) mod container;
pub(crate) mod detect;
pub(crate) mod doubts;
pub(crate) mod field;
pub(crate) mod json;
pub(crate) mod json_value;
pub(crate) mod line;
pub(crate) mod log;
pub(crate) mod nearness;
pub(crate) mod passage;
pub(crate) mod plain;
pub(crate) mod plan;
pub(crate) mod record;
pub(crate) mod roles;
pub(crate) mod rows;
pub(crate) mod scanner;
pub(crate) mod schema;
pub(crate) mod selection;
pub(crate) mod table;
pub(crate) mod trial;
pub(crate) mod unsupported;
pub(crate) mod variable;
pub(crate) mod window;
