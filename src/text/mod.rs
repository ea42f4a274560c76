//! Input as bytes that are mostly UTF-8: spans, lines, escapes and the lexer.
//!
//! Invalid bytes must survive a copy, so input is never a `str`. This module uses no other.

mod classes;
mod escape;
mod lexer;
mod lines;
mod position;
mod span;
mod unescape;

pub(crate) use classes::{
    AsciiSet, BLANKS, MARKS, all_cells, count_bytes, count_cells, has_digit, is_blank, is_cell,
    is_in, is_missing_value, is_padding, is_spreadsheet_error, number, run_length, spare_marks,
    split, trim, with,
};
pub use escape::printable;
pub(crate) use escape::{plural, quoted};
pub(crate) use lexer::{
    Class, Lexeme, cells_in_data, class_of, has_letter, has_prose, is_a_stray_character,
    is_one_word, is_separator, lex, lexemes, markup_length, text_of, words,
};
pub(crate) use lines::{Line, characters, first_line, last_line, line_end, lines};
pub(crate) use position::{Locator, Position, count_line_ends};
pub(crate) use span::Span;
pub(crate) use unescape::{Escapes, Unescaped};
