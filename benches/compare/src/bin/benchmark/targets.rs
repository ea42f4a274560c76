//! What was measured for a row, and whether that is good enough.

/// For every row, at any size.
const MOST_MEBIBYTES: f64 = 16.0;
/// Two runs of one program differ by this factor.
const NOISE: f64 = 1.05;

/// Times are medians in milliseconds, all from the same rounds.
pub struct Figures {
    pub time: f64,
    pub one_thread: f64,
    pub cat: f64,
    /// The time for a byte, as a multiple of that of `line`.
    pub by_the_byte: f64,
    pub peer: Option<f64>,
    /// Our own time to transpose as many pairs.
    pub transposing: Option<f64>,
    /// The time of the binary given with `--against`.
    pub other: Option<f64>,
    pub mebibytes: Option<f64>,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times the peer's speed.
    TimesThePeer(f64),
    /// At least this many times the peer's speed, on one thread.
    OneThreadTimesThePeer(f64),
    /// At most this many times the time of `line`, by the byte.
    ByTheByte(f64),
    /// At most this many times our own time to transpose as many pairs.
    OfTransposing(f64),
    /// No slower than the binary given with `--against`.
    NoSlower,
}

impl Target {
    /// The target and whether it holds, unless what it compares with was not timed.
    pub fn verdict(self, figures: &Figures) -> Option<String> {
        let time = figures.time;
        let (target, holds) = match self {
            Self::TimesThePeer(least) => {
                (format!("{least}× the peer"), figures.peer? / time >= least)
            }
            Self::OneThreadTimesThePeer(least) => {
                let ratio = figures.peer? / figures.one_thread;
                (format!("{least}× the peer on one thread (is {ratio:.1}×)"), ratio >= least)
            }
            Self::ByTheByte(most) => (format!("{most}× `line`"), figures.by_the_byte <= most),
            Self::OfTransposing(most) => {
                let ratio = time / figures.transposing?;
                (format!("{most}× transposing (is {ratio:.1}×)"), ratio <= most)
            }
            Self::NoSlower => ("no slower".to_owned(), time <= figures.other? * NOISE),
        };
        Some(verdict(&target, holds))
    }
}

pub fn verdict(target: &str, holds: bool) -> String {
    format!("{target}: {}", if holds { "holds" } else { "MISSED" })
}

/// A table's cell, with a dash for what was not measured.
pub fn cell(figure: Option<f64>, decimals: usize, unit: &str) -> String {
    figure.map_or("–".to_owned(), |figure| format!("{figure:.decimals$}{unit}"))
}

pub fn memory_cell(mebibytes: Option<f64>) -> String {
    let is_over = mebibytes.is_some_and(|mebibytes| mebibytes > MOST_MEBIBYTES);
    cell(mebibytes, 1, if is_over { " MISSED" } else { "" })
}
