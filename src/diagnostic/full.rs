//! The `full` error format, which miette draws with an excerpt of the input.

use miette::{GraphicalReportHandler, GraphicalTheme};
use textwrap::{WordSeparator, WordSplitter};

use super::located::Diagnostic;
use crate::options::{FULL_WIDTH, usable_width};

/// Stands in for the spaces of a short `quoted` phrase while lines are wrapped. Text from the input
/// cannot hold it, since it is escaped as invisible.
const UNBREAKABLE_SPACE: &str = "\u{2060}\u{a0}";

/// The columns that the indentation of the help, and the punctuation around a phrase, may take.
const HELP_MARGIN: usize = 20;

impl Diagnostic {
    /// The message, an excerpt, the help and any drawn grid, within 80 columns.
    pub fn to_full(&self, color: bool) -> String {
        self.to_full_within(color, FULL_WIDTH)
    }

    /// [`to_full`](Self::to_full), wrapped to `width` columns. The excerpt is cropped when the
    /// diagnostic is made, to the width given to `Options::screen`.
    #[doc(hidden)]
    pub fn to_full_within(&self, color: bool, width: usize) -> String {
        let width = usable_width(width);
        let theme =
            if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_width(width)
            .with_context_lines(0)
            .with_links(false)
            .with_word_separator(WordSeparator::AsciiSpace)
            .with_word_splitter(WordSplitter::NoHyphenation);
        let copy = Self { help: keep_quotes_whole(&self.help, width), ..self.clone() };
        let mut text = String::new();
        if handler.render_report(&mut text, &copy).is_err() {
            return self.to_short();
        }
        let lines = text.lines().filter(|line| !line.is_empty());
        let mut lines: Vec<String> =
            lines.map(|line| line.trim_end().replace(UNBREAKABLE_SPACE, " ")).collect();
        if let Some(picture) = self.picture() {
            let (open, close) = if color { ("\x1b[1;31m[", "]\x1b[0m") } else { ("[", "]") };
            lines.push(String::new());
            let colored = |line: &str| {
                let marked = line.split('[').map(|part| part.replace(']', close));
                format!("    {}", marked.collect::<Vec<String>>().join(open))
            };
            lines.extend(picture.lines().map(colored));
        }
        lines.join("\n")
    }
}

/// `text` after `kind: `, wrapped to a screen of `width` columns as a diagnostic is.
#[doc(hidden)]
pub fn remark(kind: &str, text: &str, width: usize) -> String {
    let (width, indent) = (usable_width(width), " ".repeat(kind.len() + ": ".len()));
    let wrapping = textwrap::Options::new(width)
        .subsequent_indent(&indent)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(&keep_quotes_whole(&format!("{kind}: {text}"), width), wrapping)
        .replace(UNBREAKABLE_SPACE, " ")
}

/// Keeps a short phrase in backticks, such as `--column-base 1`, on one line so it can be copied.
fn keep_quotes_whole(help: &str, width: usize) -> String {
    let protect = |(index, part): (usize, &str)| {
        if index % 2 == 1 && part.len() + HELP_MARGIN < width {
            part.replace(' ', UNBREAKABLE_SPACE)
        } else {
            part.to_owned()
        }
    };
    help.split('`').enumerate().map(protect).collect::<Vec<String>>().join("`")
}
