//! The label before a row's cells, such as `3`, `r3` or `- **Row 3:**`.

use crate::text::trim;

#[derive(Clone, Copy)]
pub(crate) struct RowLabel {
    /// The row's number, or `None` for a bullet.
    number: Option<u8>,
    /// How many words the label takes.
    pub(crate) words: usize,
}

impl RowLabel {
    /// The label that `words` may start with: a number, a bullet, or both as in `- Row 3`.
    pub(super) fn of(words: &[&[u8]]) -> Option<Self> {
        match words {
            // In YAML's `- 5 3 4 …` the number after the bullet is a cell, so a label needs `R`.
            [first, rest @ ..] if is_bullet(first) => {
                let says_row = matches!(rest, [[b'R' | b'r', ..], ..]);
                let bullet = Self { number: None, words: 1 };
                Self::numbered(words, 1).filter(|_| says_row).or(Some(bullet))
            }
            _ => Self::numbered(words, 0),
        }
    }

    /// The number at `words[start]`, or after a name there, as in `Row 3` or `Zeile #3`.
    fn numbered(words: &[&[u8]], start: usize) -> Option<Self> {
        let is_name = |word: &[u8]| word.len() > 1 && word.iter().all(u8::is_ascii_alphabetic);
        let index = start + usize::from(is_name(words.get(start)?));
        Some(Self { number: Some(row_number(words.get(index)?)?), words: index + 1 })
    }

    pub(crate) fn fits(self, row: u8) -> bool {
        self.number.is_none_or(|number| number == row)
    }
}

fn row_number(word: &[u8]) -> Option<u8> {
    let is_name = |byte: &u8| byte.is_ascii_alphabetic() || *byte == b'#';
    // A numbered list has `3.`.
    match word.strip_suffix(b".").unwrap_or(word) {
        // `3`, `r3`, `Row3` or `#3`.
        [name @ .., digit @ b'0'..=b'9'] if name.iter().all(is_name) => Some(digit - b'0'),
        // `C`, for the third row.
        [letter @ (b'A'..=b'I' | b'a'..=b'i')] => Some(letter.to_ascii_lowercase() - b'a' + 1),
        _ => None,
    }
}

fn is_bullet(word: &[u8]) -> bool {
    matches!(word, b"-" | b"*" | b"+") || word == "•".as_bytes()
}

/// Drops the stars of a label in bold type, as in `**Row 1:**`, which are not empty cells.
pub(super) fn drop_bold(words: &mut Vec<&[u8]>) {
    let start = usize::from(words.first().is_some_and(|first| is_bullet(first)));
    if let [[b'*', b'*', b'A'..=b'W', ..], ..] = words[start..]
        && let Some(last) = words.iter().position(|word| word.ends_with(b"**"))
    {
        words[start..=last].iter_mut().for_each(|word| *word = trim(word, |found| found == '*'));
        // After a colon, the closing stars were a word of their own.
        words.drain(last..last + usize::from(words[last].is_empty()));
    }
}
