//! Seeded inputs, each with the output that is right for it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use fastrand::Rng;

pub type Cells = [u8; 81];

const SOLVED: &[u8; 81] =
    b"546893217392174685817526934769341852234785196185269743458612379921437568673958421";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Line,
    Triplets,
    Shuffled,
    Pairs,
    LineCrlf,
    Puzzles,
    Invalid,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Line,
        Self::Triplets,
        Self::Shuffled,
        Self::Pairs,
        Self::LineCrlf,
        Self::Puzzles,
        Self::Invalid,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Line => "`line`",
            Self::Triplets => "triplets in order",
            Self::Shuffled => "triplets shuffled",
            Self::Pairs => "puzzle,solution CSV",
            Self::LineCrlf => "`line`, CRLF",
            Self::Puzzles => "`line`, puzzles",
            Self::Invalid => "`line`, all invalid",
        }
    }

    /// The peer's mode, if it has one: the crate cannot check an unfinished grid.
    pub const fn peer_mode(self) -> Option<&'static str> {
        match self {
            Self::Line | Self::LineCrlf | Self::Invalid => Some("line"),
            Self::Triplets | Self::Shuffled => Some("triplets"),
            Self::Pairs => Some("pairs"),
            Self::Puzzles => None,
        }
    }

    /// A line of input, and the output for it.
    fn record(self, rng: &mut Rng) -> [Vec<u8>; 2] {
        let grid = solved(rng);
        let both =
            |write: &dyn Fn(Cells) -> Vec<u8>, grid: Cells| [grid, transposed(grid)].map(write);
        let line = |cells: Cells| [&cells[..], b"\n"].concat();
        match self {
            Self::Line => both(&line, grid),
            Self::LineCrlf => both(&|cells| [&cells[..], b"\r\n"].concat(), grid),
            Self::Puzzles => both(&line, puzzle(grid, rng)),
            Self::Triplets | Self::Shuffled => {
                let in_order: Vec<u8> = (0..81).collect();
                let mut order = in_order.clone();
                if self == Self::Shuffled {
                    rng.shuffle(&mut order);
                }
                [triplets(grid, &order), triplets(transposed(grid), &in_order)]
            }
            Self::Pairs => {
                let puzzle = puzzle(grid, rng);
                [(puzzle, grid), (transposed(puzzle), transposed(grid))]
                    .map(|(puzzle, grid)| [&puzzle[..], b",", &grid, b"\n"].concat())
            }
            Self::Invalid => {
                let (mut grid, cell) = (grid, rng.usize(..81));
                grid[cell] = b'1' + (grid[cell] - b'0') % 9;
                [line(grid), Vec::new()]
            }
        }
    }

    pub fn write(self, lines: usize, input: &Path, expected: &Path) -> io::Result<()> {
        let mut rng = Rng::with_seed(81);
        let mut files = [File::create(input)?, File::create(expected)?].map(BufWriter::new);
        if self == Self::Pairs {
            files.iter_mut().try_for_each(|file| file.write_all(b"quizzes,solutions\n"))?;
        }
        for _ in 0..lines {
            for (file, text) in files.iter_mut().zip(self.record(&mut rng)) {
                file.write_all(&text)?;
            }
        }
        // Writing back to disk must not run beside the timed part.
        files.into_iter().try_for_each(|file| file.into_inner()?.sync_all())
    }
}

/// One solved grid with its digits, bands, stacks, rows and columns shuffled.
pub fn solved(rng: &mut Rng) -> Cells {
    let mut three = || {
        let mut order = [0, 1, 2];
        rng.shuffle(&mut order);
        order
    };
    let mut axis = || three().map(|band| three().map(|line| band * 3 + line)).concat();
    let (rows, columns): (Vec<usize>, Vec<usize>) = (axis(), axis());
    let mut digits = *b"123456789";
    rng.shuffle(&mut digits);
    std::array::from_fn(|at| digits[usize::from(SOLVED[rows[at / 9] * 9 + columns[at % 9]] - b'1')])
}

fn puzzle(grid: Cells, rng: &mut Rng) -> Cells {
    grid.map(|cell| if rng.u8(..81) < 33 { cell } else { b'.' })
}

fn transposed(grid: Cells) -> Cells {
    std::array::from_fn(|index| grid[index % 9 * 9 + index / 9])
}

fn triplets(grid: Cells, order: &[u8]) -> Vec<u8> {
    let triplet = |&at: &u8| [b'0' + at / 9, b'0' + at % 9, grid[usize::from(at)], b' '];
    let mut line: Vec<u8> = order.iter().flat_map(triplet).collect();
    line[323] = b'\n';
    line
}
