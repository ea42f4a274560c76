//! Text that may differ from one record to the next without changing how the grids are read.

/// More words than this could together be a grid in another format.
pub(crate) const MOST_VARIABLE_WORDS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    /// A table's field. If `is_read`, it is searched for grids.
    Field {
        delimiter: u8,
        is_read: bool,
        /// Whether the field is the first of its row, where JSON may open.
        is_first: bool,
    },
    /// A JSON string or number.
    Scalar {
        is_read: bool,
    },
    /// A word before a grid on its line.
    Word,
    /// What follows a line's last grid.
    RestOfLine,
    Title,
    /// What follows `# ` or `// ` on a line of its own.
    Comment,
}

impl Variable {
    /// Whether the text is searched for grids. A field that the caller left out is not.
    pub(crate) const fn is_read(self) -> bool {
        !matches!(self, Self::Field { is_read: false, .. } | Self::Scalar { is_read: false })
    }
}
