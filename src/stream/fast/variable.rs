//! Measures the [`Variable`] text in a record, without reading it as its container would.

use crate::grid::FEWEST_CLUES;
use crate::read::audit::has_finds;
use crate::read::audit::loose::SHORTEST_FIELD;
use crate::read::json_value::syntax::simple_scalar;
use crate::read::line::guess::may_hold_grid;
use crate::read::plain::classify::is_plain_title;
use crate::read::table::syntax::simple_field;
use crate::read::variable::Variable;
use crate::text::{all_cells, count_cells, is_separator};

/// The most bytes of variable text. This keeps a record that has some far from any limit.
const LONGEST: usize = 4 << 10;
/// A longer number may be half of a grid that was split in two.
const LONGEST_NUMBER: usize = 19;

impl Variable {
    /// The length of this kind of text at the start of `text`. `None` if there is none, or if it
    /// has a line break or anything else that only its container can judge.
    #[inline(never)]
    pub(super) fn length(self, text: &[u8]) -> Option<usize> {
        let text = &text[..text.len().min(LONGEST)];
        let line = || Some(&text[..memchr::memchr2(b'\n', b'\r', text)?]);
        let (found, is_plain) = match self {
            Self::Field { delimiter, is_read, is_first } => {
                let (length, inside) = simple_field(text, delimiter)?;
                let opens_json = is_first && text[0] == b'{';
                (length, !(opens_json || (is_read && may_hold_grid(inside))))
            }
            Self::Scalar { is_read } => {
                let (length, inside) = simple_scalar(text)?;
                (length, !(is_read && may_hold_grid(inside)))
            }
            Self::Word => {
                let ends = |&byte: &u8| !byte.is_ascii() || is_separator(char::from(byte));
                let word = &text[..text.iter().position(ends)?];
                let is_id = word.len() <= LONGEST_NUMBER || !all_cells(word);
                (word.len(), text[0].is_ascii_alphanumeric() && is_id && is_free_of_grids(word))
            }
            Self::RestOfLine => line().map(|rest| (rest.len(), is_free_of_grids(rest)))?,
            Self::Title => line().map(|title| (title.len(), is_plain_title(title)))?,
            Self::Comment => line().map(|comment| (comment.len(), count_cells(comment) < 9))?,
        };
        let is_field = matches!(self, Self::Field { .. } | Self::Scalar { .. });
        let shortest = if is_field { SHORTEST_FIELD } else { FEWEST_CLUES };
        (is_plain && !(found >= shortest && self.is_read() && has_finds(&text[..found])))
            .then_some(found)
    }
}

/// Whether `text` surely holds no grid, not even one that a spreadsheet has rounded to `1.4E+80`.
#[inline(always)]
fn is_free_of_grids(text: &[u8]) -> bool {
    !may_hold_grid(text) && !text.contains(&b'+')
}
