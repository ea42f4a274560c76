//! Splits a table's text into rows and fields, as RFC 4180 has them.

use crate::diagnostic::fault::TEXT_LIMIT;
use crate::text::line_end;

pub(crate) struct RawField<'a> {
    /// The field without its quotes. A quote in it is still doubled.
    pub(crate) inside: &'a [u8],
    pub(crate) whole: &'a [u8],
    pub(crate) is_unclosed: bool,
}

pub(crate) struct TableRow<'a> {
    pub(crate) fields: Vec<RawField<'a>>,
    /// The whole row, including its line ending.
    pub(crate) text: &'a [u8],
}

/// Whether `text` starts with `#` or `//`. It is still a row if it has a row's number of fields.
pub(crate) fn starts_as_a_comment(text: &[u8], delimiter: u8) -> bool {
    let start = text.iter().position(|&byte| byte == delimiter || !matches!(byte, b' ' | b'\t'));
    matches!(text[start.unwrap_or(0)..], [b'#', ..] | [b'/', b'/', ..])
}

impl TableRow<'_> {
    /// Whether this row is a comment, in a table of so many `columns`.
    pub(crate) fn is_comment(&self, delimiter: u8, columns: usize) -> bool {
        starts_as_a_comment(self.text, delimiter) && (self.fields.len() != columns || columns == 1)
    }
}

impl<'a> RawField<'a> {
    #[inline(always)]
    fn bare(text: &'a [u8], delimiter: u8) -> Self {
        let whole = &text[..bare_length(text, delimiter)];
        Self { inside: whole, whole, is_unclosed: false }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.inside.trim_ascii().is_empty()
    }

    pub(crate) const fn is_quoted(&self) -> bool {
        self.inside.len() != self.whole.len()
    }
}

/// The row that `text` starts with, or `None` if it may go on past the end of `text`.
pub(crate) fn first_row(text: &[u8], delimiter: u8, is_last: bool) -> Option<TableRow<'_>> {
    let (mut fields, mut at) = (Vec::with_capacity(4), 0);
    loop {
        let field = field(&text[at..], delimiter, is_last)?;
        at += field.whole.len();
        fields.push(field);
        match text[at..] {
            [next, ..] if next == delimiter => at += 1,
            // A final CR may be the first half of a CRLF.
            [] | [b'\r'] if !is_last => return None,
            ref rest => return Some(TableRow { fields, text: &text[..at + line_end(rest)] }),
        }
    }
}

#[inline(always)]
fn bare_length(text: &[u8], delimiter: u8) -> usize {
    // Most fields are short, and eight bytes at once cost less than a call to `memchr`.
    if let Some(&first) = text.first_chunk() {
        const ONES: u64 = u64::MAX / 0xff;
        let find = |byte: u8| {
            let differences = u64::from_le_bytes(first) ^ (ONES * u64::from(byte));
            differences.wrapping_sub(ONES) & !differences & (ONES << 7)
        };
        let ends = find(delimiter) | find(b'\n') | find(b'\r');
        if ends != 0 {
            return ends.trailing_zeros() as usize / 8;
        }
    }
    memchr::memchr3(delimiter, b'\n', b'\r', text).unwrap_or(text.len())
}

/// The field that `text` starts with, or `None` if its quote may close past the end of `text`. A
/// quote that closes in the middle of a field opened none, as in `"Daily" puzzle`.
#[inline(always)]
fn field(text: &[u8], delimiter: u8, is_last: bool) -> Option<RawField<'_>> {
    let spaces = |from: usize| {
        from + text[from..].iter().take_while(|&&b| b == b' ' && b != delimiter).count()
    };
    let start = spaces(0) + 1;
    if text.get(start - 1) != Some(&b'"') {
        return Some(RawField::bare(text, delimiter));
    }
    let within_reach = &text[..text.len().min(TEXT_LIMIT)];
    let mut at = start;
    while let Some(quote) = memchr::memchr(b'"', within_reach.get(at..).unwrap_or_default()) {
        at += quote + 1;
        if text.get(at) == Some(&b'"') {
            at += 1;
            continue;
        }
        let end = spaces(at);
        if text.get(end).is_some_and(|&next| next != delimiter && next != b'\n' && next != b'\r') {
            return Some(RawField::bare(text, delimiter));
        }
        let (inside, whole) = (&text[start..at - 1], &text[..end]);
        return Some(RawField { inside, whole, is_unclosed: false });
    }
    Some(RawField { is_unclosed: true, ..RawField::bare(text, delimiter) })
        .filter(|_| is_last || text.len() > TEXT_LIMIT)
}

/// The length and the inside of the field that `text` starts with, if it is sound, ends within
/// `text` and has no line break.
#[inline(always)]
pub(crate) fn simple_field(text: &[u8], delimiter: u8) -> Option<(usize, &[u8])> {
    let field = field(text, delimiter, false).filter(|field| field.whole.len() < text.len())?;
    let has_break = field.is_quoted() && memchr::memchr2(b'\n', b'\r', field.inside).is_some();
    (!has_break).then_some((field.whole.len(), field.inside))
}
