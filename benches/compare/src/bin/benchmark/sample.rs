//! Seeded grids, from which every input and every right output is written.

use fastrand::Rng;

/// ASCII digits, with `.` for an empty cell.
pub type Cells = [u8; 81];

const SOLVED: &Cells =
    b"546893217392174685817526934769341852234785196185269743458612379921437568673958421";
const MEAN_CLUES: u8 = 33;

/// What one record is made of.
#[derive(Clone, Copy)]
pub struct Sample {
    pub number: usize,
    pub puzzle: Cells,
    pub solution: Cells,
    seed: u64,
}

impl Sample {
    pub fn new(number: usize, rng: &mut Rng) -> Self {
        let solution = solved(rng);
        let puzzle = solution.map(|cell| if rng.u8(..81) < MEAN_CLUES { cell } else { b'.' });
        Self { number, puzzle, solution, seed: rng.u64(..) }
    }

    pub fn transposed(self) -> Self {
        Self { puzzle: transposed(self.puzzle), solution: transposed(self.solution), ..self }
    }

    /// For the record's other text, which is the same before and after transposing.
    pub fn rng(&self) -> Rng {
        Rng::with_seed(self.seed)
    }
}

pub fn transposed(cells: Cells) -> Cells {
    std::array::from_fn(|at| cells[at % 9 * 9 + at / 9])
}

/// One solved grid, [`shuffled`].
pub fn solved(rng: &mut Rng) -> Cells {
    shuffled(SOLVED, rng)
}

/// `cells` with its digits, bands, stacks, rows and columns shuffled.
pub fn shuffled(cells: &Cells, rng: &mut Rng) -> Cells {
    let mut three = || {
        let mut order = [0, 1, 2];
        rng.shuffle(&mut order);
        order
    };
    let mut axis = || three().map(|band| three().map(|line| band * 3 + line)).concat();
    let (rows, columns): (Vec<usize>, Vec<usize>) = (axis(), axis());
    let mut digits = *b"123456789";
    rng.shuffle(&mut digits);
    std::array::from_fn(|at| match cells[rows[at / 9] * 9 + columns[at % 9]] {
        b'.' => b'.',
        digit => digits[usize::from(digit - b'1')],
    })
}
