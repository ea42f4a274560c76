//! Asks for an input on the terminal: a file's name, or a pasted grid.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use super::Source;

/// With this many digits or marks for empty cells, a line that names no file is a grid.
const CELLS_OF_A_GRID: usize = 81;
/// A line with no letters is taken for a grid's row if it has this many digits or marks.
const CELLS_OF_A_ROW: usize = 9;

pub fn ask() -> io::Result<Source> {
    io::stderr().write_all(b"Enter filename: ")?;
    let mut text = Vec::new();
    io::stdin().lock().read_until(b'\n', &mut text)?;
    let line = String::from_utf8_lossy(&text).into_owned();
    // A terminal quotes the name of a file that is dragged into it.
    let name = line.trim().trim_matches(['\'', '"']);
    let source = Source::new(expand_tilde(name).unwrap_or_else(|| name.into()).as_os_str());
    if source.path().is_none_or(|path| path.exists()) {
        return Ok(source);
    }
    let rest = rest_of_paste(&line)?;
    if !rest.trim_ascii().is_empty() || looks_like_cells(&line) {
        return Ok(Source::Pasted([text, rest].concat()));
    }
    if name.is_empty() { Err(io::Error::other("no file name was given")) } else { Ok(source) }
}

/// Expands `~/`, as no shell has seen the name.
fn expand_tilde(name: &str) -> Option<PathBuf> {
    let rest = name.strip_prefix('~')?.strip_prefix(std::path::is_separator)?;
    Some(std::env::home_dir()?.join(rest))
}

fn looks_like_cells(line: &str) -> bool {
    let cells = line.matches(|each: char| each.is_ascii_digit() || "._*xX".contains(each)).count();
    cells >= if line.contains(char::is_alphabetic) { CELLS_OF_A_GRID } else { CELLS_OF_A_ROW }
}

/// Reads until the terminal falls silent. If the rest of a paste were left, the shell would run it.
#[cfg(unix)]
fn rest_of_paste(_first_line: &str) -> io::Result<Vec<u8>> {
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

    /// The silence that ends a paste, in tenths of a second.
    const PAUSE: u8 = 3;

    let usual = tcgetattr(io::stdin())?;
    // Line by line, the terminal would hold back a last line that has no line end.
    let mut by_bytes = usual.clone();
    by_bytes.local_modes.remove(LocalModes::ICANON);
    by_bytes.special_codes[SpecialCodeIndex::VMIN] = 0;
    by_bytes.special_codes[SpecialCodeIndex::VTIME] = PAUSE;
    tcsetattr(io::stdin(), OptionalActions::Now, &by_bytes)?;
    let mut rest = Vec::new();
    let read = io::stdin().read_to_end(&mut rest);
    tcsetattr(io::stdin(), OptionalActions::Now, &usual)?;
    read?;
    // A Ctrl-D arrives as itself, or as a zero if it was typed before the switch.
    rest.retain(|&byte| byte != 0 && byte != usual.special_codes[SpecialCodeIndex::VEOF]);
    if rest.last().is_some_and(|&last| last != b'\n') {
        io::stderr().write_all(b"\n")?;
    }
    Ok(rest)
}

/// Reads until the user ends the paste, because a Windows console cannot be read with a time limit.
#[cfg(not(unix))]
fn rest_of_paste(first_line: &str) -> io::Result<Vec<u8>> {
    let mut rest = Vec::new();
    if !first_line.trim().is_empty() && !first_line.contains(char::is_alphabetic) {
        io::stderr().write_all(b"End the grid with Ctrl-Z and Enter, on a line of their own.\n")?;
        io::stdin().read_to_end(&mut rest)?;
    }
    Ok(rest)
}
