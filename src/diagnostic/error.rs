//! The errors that parsing and loading a grid return.

use std::fmt;

use super::located::Diagnostic;

/// Why some text gave no valid grid: one [`Diagnostic`] for each mistake.
#[derive(Clone, thiserror::Error)]
#[error("{}", diagnostics.iter().map(Diagnostic::to_short).collect::<Vec<_>>().join("\n"))]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// The mistakes, in reading order. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

/// Writes the same as `Display`, since this is what a `main` that returns the error prints.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl miette::Diagnostic for Error {
    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.diagnostics.iter().map(|each| each as &dyn miette::Diagnostic)))
    }
}

/// Why a file gave no valid grid. It displays as one line that names the file, which miette follows
/// with each mistake.
#[derive(Clone, thiserror::Error)]
#[error("no valid grid was loaded from {name}")]
pub struct LoadError {
    pub(crate) name: String,
    pub(crate) mistakes: Error,
}

impl LoadError {
    /// The mistakes, in reading order. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.mistakes.diagnostics()
    }
}

/// A line for each mistake, since this is what a `main` that returns the error prints.
impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mistakes.fmt(formatter)
    }
}

impl miette::Diagnostic for LoadError {
    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        self.mistakes.related()
    }
}
