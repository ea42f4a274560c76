use std::ops::{BitOr, BitOrAssign};

/// A set of the kinds of text that stand around grids, and that writing only the grids would lose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OtherText(u8);

impl OtherText {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const TITLES: Self = Self(1);
    pub(crate) const COMMENTS: Self = Self(1 << 1);
    pub(crate) const HEADERS: Self = Self(1 << 2);
    pub(crate) const LABELS: Self = Self(1 << 3);
    pub(crate) const FIELDS: Self = Self(1 << 4);
    pub(crate) const MEMBERS: Self = Self(1 << 5);
    /// The brackets of a JSON list: no words, but the file is no longer one document without them.
    pub(crate) const BRACKETS: Self = Self(1 << 6);

    pub(crate) const fn has(self, kind: Self) -> bool {
        self.0 & kind.0 != 0
    }

    pub(crate) const fn has_words(self) -> bool {
        self.0 & !Self::BRACKETS.0 != 0
    }

    pub(crate) const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for OtherText {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for OtherText {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
