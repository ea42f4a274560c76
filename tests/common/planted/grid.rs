//! Grids as strings of cells with `0` for an empty one, the harm done to them, and their rows.

use super::Choices;

const SOLVED: &[u8; 81] =
    b"546893217392174685817526934769341852234785196185269743458612379921437568673958421";
const MOST_CELLS_CUT: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solution,
    Puzzle,
    /// A second copy of the solution.
    Prediction,
}

impl Role {
    /// One, two or three, in any order.
    pub fn some(choices: &mut Choices) -> Vec<Self> {
        let all = [Self::Solution, Self::Puzzle, Self::Prediction];
        let mut roles = all[..=choices.below(all.len())].to_vec();
        choices.shuffle(&mut roles);
        roles
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Solution => "solution",
            Self::Puzzle => "puzzle",
            Self::Prediction => "prediction",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Damage {
    Conflict,
    Letter,
    CutShort,
    Lost,
    BrokenClue,
}

/// Empties one of a record's several `grids`, as in a bank that is only partly solved.
pub fn leave_one_out(grids: &mut [String], choices: &mut Choices) {
    if grids.len() > 1 && choices.one_in(3) {
        grids[choices.below(grids.len())].clear();
    }
}

/// A record's grids, one for each role. If it `may_lose` its only one, that is an empty string.
pub fn plant(
    choices: &mut Choices,
    roles: &[Role],
    is_damaged: bool,
    may_lose: bool,
) -> Vec<String> {
    let (mut rng, mut digits) = (choices.rng(), *b"123456789");
    rng.shuffle(&mut digits);
    let solution = SOLVED.map(|cell| char::from(digits[usize::from(cell - b'1')]));
    let puzzle = solution.map(|cell| if rng.u8(..5) < 2 { cell } else { '0' });
    let cells = |&role| String::from_iter(if role == Role::Puzzle { puzzle } else { solution });
    let mut grids: Vec<String> = roles.iter().map(cells).collect();
    if is_damaged {
        let victim = choices.below(roles.len());
        let has_clues = roles.contains(&Role::Puzzle) && roles[victim] != Role::Puzzle;
        let mut kinds = vec![Damage::Conflict, Damage::Letter, Damage::CutShort];
        kinds.extend((may_lose && roles.len() == 1).then_some(Damage::Lost));
        kinds.extend(has_clues.then_some(Damage::BrokenClue));
        damage(&mut grids[victim], choices.pick(&kinds), choices);
    }
    grids
}

fn damage(grid: &mut String, kind: Damage, choices: &mut Choices) {
    let (row, column) = (choices.below(9), choices.below(8));
    let at = row * 9 + column;
    match kind {
        Damage::Conflict => grid.replace_range(at..at + 2, "77"),
        Damage::Letter => grid.replace_range(at..=at, choices.pick(&["S", "l", "B"])),
        Damage::CutShort => grid.truncate(80 - choices.below(MOST_CELLS_CUT)),
        Damage::Lost => grid.clear(),
        // With every digit renamed it is still a valid grid, but of another puzzle.
        Damage::BrokenClue => {
            *grid = grid.bytes().map(|cell| char::from(b'1' + (cell - b'0') % 9)).collect();
        }
    }
}

pub fn transposed(grid: &str) -> String {
    (0..grid.len()).map(|at| char::from(grid.as_bytes()[at % 9 * 9 + at / 9])).collect()
}

/// Cuts `text` into pieces of `size` cells, writes each, and joins them.
pub fn pieces(text: &str, size: usize, between: &str, write: impl Fn(&str) -> String) -> String {
    let piece = |start: usize| write(&text[start..text.len().min(start + size)]);
    (0..text.len()).step_by(size).map(piece).collect::<Vec<_>>().join(between)
}

pub fn rows(grid: &str, between_cells: &str, between_rows: &str) -> String {
    pieces(grid, 9, between_rows, |row| pieces(row, 1, between_cells, str::to_owned))
}

/// A letter is quoted, so that the JSON stays sound and only the grid is at fault.
pub fn flat_array(cells: &str, comma: &str) -> String {
    let is_digit = |cell: &str| cell.parse::<u8>().is_ok();
    let value = |cell: &str| if is_digit(cell) { cell.to_owned() } else { format!("\"{cell}\"") };
    format!("[{}]", pieces(cells, 1, comma, value))
}

pub fn nested_array(grid: &str, comma: &str, between_rows: &str) -> String {
    format!("[{}]", pieces(grid, 9, between_rows, |row| flat_array(row, comma)))
}
