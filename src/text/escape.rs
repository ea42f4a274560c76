//! Helpers for messages: input made safe to print, and plurals.

use super::lines::characters;

/// The most characters of the input that a message quotes.
const LONGEST_QUOTE: usize = 20;

/// Makes bytes safe to show on a terminal: control characters, invisible characters and bytes that
/// are not UTF-8 become escapes.
///
/// ```
/// assert_eq!(sudoku_transpose::printable(b"caf\xE9\x1b[2J"), r"caf\xe9\x1b[2J");
/// ```
#[doc(hidden)]
pub fn printable(bytes: &[u8]) -> String {
    let mut shown = String::with_capacity(bytes.len());
    for (character, bytes) in characters(bytes) {
        match character {
            ' '..='~' => shown.push(character),
            _ if bytes.len() == 1 => shown.extend(bytes.escape_ascii().map(char::from)),
            _ if is_invisible(character) => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

/// Whether `character` shows nothing, or reorders the text around it.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// A piece of the input for a message: escaped, cut short if it is long, and in backticks.
pub(crate) fn quoted(text: &[u8]) -> String {
    let kept: usize = characters(text).take(LONGEST_QUOTE).map(|(_, bytes)| bytes.len()).sum();
    let cut = if kept < text.len() { "…" } else { "" };
    format!("`{}{cut}`", printable(&text[..kept]))
}

/// `count` with its `noun`: `1 cell`, `2 cells`.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
