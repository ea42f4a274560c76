//! Makes what people save acceptable to serde_json, without moving a byte.

use crate::text::characters;
use crate::text::words::is_blank;

/// A copy of `text` in which comments and odd blanks are spaces, strings are ASCII, and each bare
/// word is a number. Cells are then read from the same place in the original, so that a stray
/// letter is one bad cell and not a broken document.
pub(super) fn tidy(text: &[u8]) -> String {
    let mut copy = String::with_capacity(text.len());
    let (mut in_string, mut in_comment, mut is_escaped, mut in_word) = (false, false, false, false);
    for (character, bytes) in characters(text) {
        let rest = &text[copy.len()..];
        let was_in_word = std::mem::take(&mut in_word);
        let shown = if matches!(character, '\n' | '\r') {
            (in_string, in_comment, is_escaped) = (false, false, false);
            character
        } else if in_string {
            in_string = is_escaped || character != '"';
            is_escaped = !is_escaped && character == '\\';
            if character.is_ascii() { character } else { '?' }
        } else if in_comment || is_blank(character) {
            ' '
        } else if !was_in_word && opens_comment(rest) {
            in_comment = true;
            ' '
        } else if "[]{},:\"".contains(character) {
            in_string = character == '"';
            character
        } else {
            in_word = true;
            '1'
        };
        copy.extend(std::iter::repeat_n(shown, bytes.len()));
    }
    copy
}

/// A `#` that is all of an array's element is a mistyped cell.
fn opens_comment(rest: &[u8]) -> bool {
    rest.starts_with(b"//") || (rest.starts_with(b"#") && !matches!(rest.get(1), Some(b',' | b']')))
}
