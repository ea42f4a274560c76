//! Input as bytes that are mostly UTF-8: spans, lines, escapes and the lexer. It uses no other module.
//!
//! Bad bytes must survive a copy, so nothing here is a `str`.

mod escape;
pub(crate) mod lexer;
mod position;
mod span;
mod split;
mod unescape;
pub(crate) mod words;

pub use escape::printable;
pub(crate) use escape::{plural, quoted};
pub(crate) use position::{Locator, Position, count_line_ends};
pub(crate) use span::Span;
pub(crate) use split::{characters, line_end, lines};
pub(crate) use unescape::{Escapes, Unescaped};
