//! Where one grid of triplets ends and the next begins: where the cells start over.
//!
//! A lost or repeated line must spoil only its own grid, so triplets are never just counted off.
//! Of the lines, this module sees only what stands before each token.

use std::cmp::Reverse;

use super::grammar::Token;
use crate::builder::{GridBuilder, Triplet};
use crate::diagnostic::fault::NeededEdit;
use crate::grid::FEWEST_CLUES;

/// Over half a grid: two runs of this many triplets cannot belong to one.
const HALF_A_GRID: usize = 40;
/// A grid with this many sound cells is a damaged solution, and no puzzle.
const NEARLY_WHOLE: usize = 71;
/// A mistyped row or column repeats cells in one line. A new grid does so in at least this many.
const FEWEST_LINES_STARTED_OVER: usize = 3;
/// One cell with a second value is a slip. This many after a whole grid start another.
const FEWEST_RIVALS_IN_A_SECOND_GRID: usize = 2;
/// Fewer tokens than this after a whole grid are a slip of its own.
const FEWEST_IN_A_SECOND_GRID: usize = 3;
/// One slip makes a cell clash with its row and its column. Two puzzles clash at least this often.
const FEWEST_CLASHES_OF_TWO_GRIDS: usize = 3;
/// A cut is judged by this many tokens after the place at which it is first suspected.
pub(crate) const TOKENS_IN_SIGHT: usize = 2 * 81;

/// What stands before a token, from the weakest sign of a new grid to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Before {
    Separator,
    LineEnd,
    /// An empty line or a comment.
    Gap,
    Title,
}

/// A token, with what stands before it.
#[derive(Clone, Copy)]
pub(crate) struct Spaced {
    pub(crate) token: Token,
    pub(crate) before: Before,
}

/// The cells that some triplets give. Rows and columns may count from 0 or 1, so each has ten numbers.
#[derive(Clone)]
struct GivenCells {
    values: [Option<u8>; 100],
    /// A bit for each value in each row, and then in each column.
    used: [u16; 20],
    cells: usize,
    /// How many triplets gave a cell a second value, or repeated a value in a row or column.
    clashes: usize,
}

impl GivenCells {
    fn of<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> Self {
        let mut given = Self { values: [None; 100], used: [0; 20], cells: 0, clashes: 0 };
        tokens.into_iter().for_each(|token| given.add(token));
        given
    }

    /// The grid that `tokens` would start.
    fn of_first_81(tokens: &[Spaced]) -> Self {
        Self::of(tokens.iter().take(81).map(|each| &each.token))
    }

    fn add(&mut self, token: &Token) {
        let Ok(Triplet { row, column, value, .. }) = token.triplet else { return };
        let place = usize::from(row * 10 + column);
        if let Some(earlier) = self.values[place] {
            return self.clashes += usize::from(earlier != value);
        }
        let (lines, bit) = ([row, 10 + column].map(usize::from), u16::from(value > 0) << value);
        self.clashes += usize::from(lines.iter().any(|&line| self.used[line] & bit != 0));
        lines.into_iter().for_each(|line| self.used[line] |= bit);
        (self.values[place], self.cells) = (Some(value), self.cells + 1);
    }

    fn has(&self, token: &Token) -> bool {
        token.place().is_some_and(|place| self.values[place].is_some())
    }

    /// Whether `token` gives one of these cells another value.
    fn has_rival(&self, token: &Token) -> bool {
        let earlier = token.place().and_then(|place| self.values[place]);
        earlier.zip(token.triplet.ok()).is_some_and(|(earlier, own)| earlier != own.value)
    }

    const fn is_solution(&self) -> bool {
        self.cells == 81 && self.clashes == 0
    }

    /// How much these cells look like a grid. A clash takes away more than its cell adds.
    const fn score(&self) -> usize {
        self.cells.saturating_sub(2 * self.clashes)
    }
}

/// Finds the end of the first grid in a run of tokens that may still grow.
pub(crate) struct Boundary {
    given: GivenCells,
    /// How many tokens have been added to `given`.
    length: usize,
    /// False once the cells have started over at no place that can be told.
    may_guess: bool,
}

impl Boundary {
    pub(crate) fn new() -> Self {
        Self { given: GivenCells::of([]), length: 0, may_guess: true }
    }

    /// How many of `tokens` make the first grid. `None` if more tokens are needed to tell, which
    /// cannot happen if these `are_all` that there are.
    pub(crate) fn find(&mut self, tokens: &[Spaced], are_all: bool) -> Option<usize> {
        while let Some(next) = tokens.get(self.length) {
            let (at, rest) = (self.length, &tokens[self.length..]);
            let is_whole = self.given.is_solution();
            let is_rival = self.given.has_rival(&next.token);
            // The usual case needs one token: a second value for the first grid's first cell.
            if is_whole && is_rival && next.token.place() == tokens[0].token.place() {
                return Some(at);
            }
            // A damaged grid may stand twice, with no second value to show where.
            let is_a_copy =
                |each: &Spaced| self.given.has(&each.token) && !self.given.has_rival(&each.token);
            if next.before > Before::Separator && is_a_copy(next) {
                (are_all || rest.len() > HALF_A_GRID).then_some(())?;
                if rest.get(..=HALF_A_GRID).is_some_and(|run| run.iter().all(is_a_copy)) {
                    return Some(at);
                }
            }
            if at > 0 && (is_whole || is_rival || has_break(tokens, at)) {
                (are_all || rest.len() >= TOKENS_IN_SIGHT).then_some(())?;
                let cut = match is_whole {
                    true => after_a_solution(&self.given, tokens, at),
                    false if starts_over(&self.given, tokens, at) => Some(at),
                    false => is_rival.then(|| self.likeliest_cut(tokens)).flatten(),
                };
                if cut.is_some() {
                    return cut;
                }
            }
            self.given.add(&next.token);
            self.length += 1;
        }
        are_all.then_some(tokens.len())
    }

    /// If over half the cells are about to be given again, finds the nearby cut that leaves the two
    /// soundest grids. Between two puzzles that would be a guess, so there is then none.
    fn likeliest_cut(&mut self, tokens: &[Spaced]) -> Option<usize> {
        let (at, ahead) = (self.length, tokens[self.length..].iter().take(81));
        let repeats = ahead.filter(|each| self.given.has(&each.token)).count();
        (self.may_guess && repeats.min(self.given.cells) > HALF_A_GRID).then_some(())?;
        let first = at.saturating_sub(HALF_A_GRID).max(1);
        let mut given = GivenCells::of(tokens[..first].iter().map(|each| &each.token));
        let rank = |cut: usize| {
            let (own, next) = (given.score(), GivenCells::of_first_81(&tokens[cut..]).score());
            let restarts = starts_over(&given, tokens, cut);
            given.add(&tokens[cut].token);
            (restarts, own + next, own.max(next), tokens[cut].before, Reverse(cut))
        };
        let (restarts, _, sounder, _, Reverse(cut)) =
            (first..tokens.len().min(at + 81)).map(rank).max()?;
        self.may_guess = restarts || sounder >= NEARLY_WHOLE;
        self.may_guess.then_some(cut)
    }
}

/// The last of `tokens`, or the one before it if that has a typo.
fn last_triplet(tokens: &[Spaced]) -> Option<&Spaced> {
    tokens.iter().rev().take(2).find(|each| each.token.triplet.is_ok())
}

/// Whether a new grid could be seen to start at `at`: after a gap, or where the order steps back.
fn has_break(tokens: &[Spaced], at: usize) -> bool {
    let earlier = last_triplet(&tokens[..at]).and_then(|each| each.token.place());
    let steps_back = tokens[at].token.place().is_some_and(|next| Some(next) <= earlier);
    tokens[at].before >= Before::Gap || steps_back
}

/// Whether the cells that are `given` before `at` can be seen to start over there: after a title, or
/// in a puzzle's worth of triplets that stand together in a paragraph, on a line or in order.
fn starts_over(given: &GivenCells, tokens: &[Spaced], at: usize) -> bool {
    let (rest, before) = (&tokens[at..tokens.len().min(at + 81)], tokens[at].before);
    if before == Before::Title {
        return rest.iter().any(|each| given.has(&each.token));
    }
    // A grid may start with a line that is typed twice, so only a gap shows a puzzle and its solution.
    let is_a_new_grid = |length: usize| {
        let run = || rest[..length].iter().map(|each| &each.token);
        let rivals =
            run().filter(|token| given.has_rival(token)).filter_map(|token| token.triplet.ok());
        let repeats = run().filter(|token| given.has(token)).count();
        let outnumber_a_line = rivals.clone().count() > 9 && given.score() >= NEARLY_WHOLE;
        outnumber_a_line
            || length.min(given.cells) >= FEWEST_CLUES
                && (are_scattered(rivals)
                    || repeats > HALF_A_GRID
                    || (before == Before::Gap && repeats == given.cells))
    };
    let until = |ends: &dyn Fn(usize) -> bool| {
        (1..rest.len()).find(|&step| ends(at + step)).unwrap_or(rest.len())
    };
    are_two_whole_runs(tokens, at)
        || (given.cells > HALF_A_GRID && starts_over_by_columns(tokens, at))
        || (before == Before::Gap
            && is_a_new_grid(until(&|next| tokens[next].before >= Before::Gap)))
        || (has_break(tokens, at) && is_a_new_grid(until(&|next| has_break(tokens, next))))
}

/// Whether the tokens before `at` are a whole grid since another such run follows, whatever cells
/// the two share: both are in row order, or each is a paragraph and they clash.
fn are_two_whole_runs(tokens: &[Spaced], at: usize) -> bool {
    let in_rows = two_runs(tokens, at, |next| turns_to_the_top(tokens, next));
    let in_paragraphs = two_runs(tokens, at, |next| tokens[next].before == Before::Gap);
    // A typo may put one triplet of a run out of order.
    in_rows.is_some_and(|runs| runs.iter().all(|run| steps_back(run) <= 1))
        || in_paragraphs.is_some_and(|runs| clash_as_two_grids(runs.iter().flatten()))
}

/// Whether `tokens` clash more often than one slip makes them.
fn clash_as_two_grids<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> bool {
    GivenCells::of(tokens).clashes >= FEWEST_CLASHES_OF_TWO_GRIDS
}

/// Whether `tokens`, which were taken for one grid, may be two of which one is too damaged to be
/// told: they start over, and either clash or have an empty line among them.
pub(crate) fn may_be_two_grids(tokens: &[Token], has_an_empty_line: bool) -> bool {
    let is_one_grid = || tokens.len() <= 81 + 9 && GivenCells::of(tokens).cells >= NEARLY_WHOLE;
    steps_back(tokens) > 0 && !is_one_grid() && (has_an_empty_line || clash_as_two_grids(tokens))
}

/// The tokens before `at` and the run that `starts` there, if each could be a puzzle. Runs that
/// together give each cell once, as a puzzle's clues and then its other cells do, are one grid, and
/// stay so if a line of it is mistyped.
fn two_runs(
    tokens: &[Spaced],
    at: usize,
    starts: impl Fn(usize) -> bool,
) -> Option<[Vec<Token>; 2]> {
    (at >= FEWEST_CLUES && starts(at)).then_some(())?;
    let reach = tokens.len().min(at + TOKENS_IN_SIGHT);
    let ends = |&next: &usize| starts(next) || tokens[next].before == Before::Title;
    let end = (at + 1..reach).find(ends).unwrap_or(reach);
    let is_one_grid = end <= 81 + 9 && GivenCells::of_first_81(tokens).cells >= NEARLY_WHOLE;
    let runs =
        [&tokens[..at], &tokens[at..end]].map(|run| run.iter().map(|each| each.token).collect());
    let may_be_a_puzzle = |run: &Vec<Token>| run.len() >= FEWEST_CLUES && is_all_over(run);
    (!is_one_grid && runs.iter().all(may_be_a_puzzle)).then_some(runs)
}

/// Whether the triplets go from the last band back to the first at `at`. Rows may count from 1.
fn turns_to_the_top(tokens: &[Spaced], at: usize) -> bool {
    let row = |each: &Spaced| each.token.triplet.ok().map(|triplet| triplet.row);
    matches!((last_triplet(&tokens[..at]).and_then(row), row(&tokens[at])), (Some(6..), Some(..=3)))
}

/// Whether `run` reaches from the first band to the last, and is wider than a stack, as any puzzle is.
fn is_all_over(run: &[Token]) -> bool {
    let triplets = || run.iter().filter_map(|token| token.triplet.ok());
    let columns = triplets().fold(0_u16, |columns, each| columns | 1 << each.column);
    triplets().any(|each| each.row <= 3)
        && triplets().any(|each| each.row >= 6)
        && columns.count_ones() > 3
}

/// Whether triplets that run column by column go back at `at`, and then run on for most of a grid.
fn starts_over_by_columns(tokens: &[Spaced], at: usize) -> bool {
    let order =
        |each: &Spaced| each.token.triplet.ok().map(|triplet| (triplet.column, triplet.row));
    let run = tokens.get(at..at + NEARLY_WHOLE).unwrap_or_default();
    let earlier = last_triplet(&tokens[..at]).and_then(order);
    run.first().and_then(order).is_some_and(|first| Some(first) < earlier)
        && run.iter().map(order).is_sorted()
}

/// Whether `triplets` lie in too many rows, and too many columns, to be one mistyped line.
fn are_scattered(triplets: impl Iterator<Item = Triplet>) -> bool {
    let lines = triplets.fold([0_u16; 2], |[rows, columns], each| {
        [rows | 1 << each.row, columns | 1 << each.column]
    });
    lines.iter().all(|used| used.count_ones() as usize >= FEWEST_LINES_STARTED_OVER)
}

/// The end of a grid whose first `at` tokens are a solution. It keeps its own last triplets if they
/// are typed again, and a stray word at the end of its line. `None` if no other grid follows.
fn after_a_solution(given: &GivenCells, tokens: &[Spaced], at: usize) -> Option<usize> {
    let rest = &tokens[at..];
    let is_copy = |each: &&Spaced| given.has(&each.token) && !given.has_rival(&each.token);
    let copies = rest.iter().take(81).take_while(is_copy).count();
    if copies > HALF_A_GRID {
        return Some(at);
    }
    let is_first_cell = |step: usize| rest[step].token.place() == tokens[0].token.place();
    let opens_alike = |step: usize| {
        rest.get(step).is_some_and(|next| next.before > Before::Separator) && is_first_cell(step)
    };
    // A copy of its first triplets is the next grid starting alike, and no line that was typed again.
    let own_copies = if opens_alike(0) { 0 } else { copies };
    let is_own =
        |&step: &usize| step <= own_copies || (step < FEWEST_IN_A_SECOND_GRID && opens_alike(step));
    let steps = (0..=HALF_A_GRID.min(rest.len())).filter(is_own);
    let cuts = steps.filter(|&step| GivenCells::of_first_81(&rest[step..]).is_solution());
    // Two cuts may both give a solution, by chance. Grids mostly start at one cell.
    let before_a_solution = cuts.min_by_key(|&step| !is_first_cell(step));
    let rivals = rest.iter().take(81).filter(|each| given.has_rival(&each.token)).count();
    let is_cut_off =
        rest.len() == 1 && rest[0].before > Before::Separator && rest[0].token.span.len() < 3;
    let has_rivals =
        rivals >= FEWEST_RIVALS_IN_A_SECOND_GRID && rest.len() >= FEWEST_IN_A_SECOND_GRID;
    let has_second_grid =
        has_rivals || opens_alike(0) || is_cut_off || starts_over(given, tokens, at);
    before_a_solution.or(has_second_grid.then_some(0)).map(|step| at + step)
}

/// Whether each of `lines`, the first of an input, is a grid: a puzzle's worth of triplets that
/// starts over. A few may be damaged.
pub(crate) fn are_a_grid_each(lines: &[&[Token]]) -> bool {
    let is_a_grid = |line: &[Token]| {
        line.len() == 81 || (line.len() >= FEWEST_CLUES && GivenCells::of(line).clashes == 0)
    };
    let are_two_grids = |pair: &&[&[Token]]| {
        pair.iter().all(|line| line.len() >= FEWEST_CLUES)
            && pair.iter().any(|line| is_a_grid(line))
            && goes_back(pair[0], pair[1])
    };
    // Where grids are wrapped, a line that ends one and starts the next clashes, or steps back once.
    let is_mixed = |line: &&&[Token]| match steps_back(line) {
        0 => false,
        1 => line.len() != 81,
        _ => !is_a_grid(line),
    };
    let mixed = lines.iter().filter(is_mixed).count();
    let pairs = lines.windows(2).filter(are_two_grids).count();
    let is_wrapped = lines.first().is_some_and(|first| first.len() < 81)
        && GivenCells::of(lines.iter().copied().flatten().take(81)).is_solution();
    !is_wrapped && pairs * 3 > lines.len().saturating_sub(1) * 2 && mixed * 4 <= lines.len()
}

/// How often a triplet comes before the one to its left, in the order of rows.
fn steps_back(line: &[Token]) -> usize {
    let places = || line.iter().filter_map(Token::place);
    places().zip(places().skip(1)).filter(|(earlier, next)| next < earlier).count()
}

/// Whether the `next` line gives cells of the `earlier` one again. Two sparse puzzles may share no
/// cell, but if both are in order, the second goes back over the rows of the first.
fn goes_back(earlier: &[Token], next: &[Token]) -> bool {
    let last = earlier.iter().rev().find_map(Token::place);
    let last = last.filter(|_| steps_back(earlier) + steps_back(next) == 0);
    let given = GivenCells::of(earlier);
    let again = next.iter().filter(|token| given.has(token) || token.place() < last);
    are_scattered(again.filter_map(|token| token.triplet.ok()))
}

/// Whether `tokens`, which span several lines, can only be one wrapped grid.
pub(crate) fn is_one_grid(tokens: &[Token]) -> bool {
    let given = GivenCells::of(tokens);
    given.cells > HALF_A_GRID && given.cells == tokens.iter().filter_map(Token::place).count()
}

/// Whether `lines`, which were read into one `builder`, look like puzzles that are too sparse to be
/// detected. A repair would remove all but one of them.
pub(crate) fn are_sparse_puzzles(lines: &[&[Token]], builder: &GridBuilder) -> bool {
    let is_a_puzzle = |line: &&[Token]| GivenCells::of(*line).cells == line.len();
    let rivals = builder.faults.iter().filter(|fault| fault.needs == NeededEdit::Rival).count();
    let are_long = |pair: &[&[Token]]| {
        pair.iter().all(|line| line.len() > 9) && rivals >= FEWEST_RIVALS_IN_A_SECOND_GRID
    };
    let are_two = |pair: &[&[Token]]| {
        pair.iter().all(is_a_puzzle) && (goes_back(pair[0], pair[1]) || are_long(pair))
    };
    rivals > 0 && builder.grid.filled() <= HALF_A_GRID && lines.windows(2).any(are_two)
}
