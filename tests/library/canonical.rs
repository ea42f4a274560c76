use fastrand::Rng;
use sudoku_transpose::{Grid, Symmetry};

use crate::grids::{Rows, digits, for_seeds, moved, puzzle, solved};

fn grid(value: impl Fn(usize, usize) -> usize) -> Grid {
    let rows = std::array::from_fn(|r| std::array::from_fn(|c| value(r, c) as u8));
    Grid::from_rows(rows).unwrap()
}

fn parsed(line: &str) -> Grid {
    grid(|r, c| usize::from(line.as_bytes()[r * 9 + c] - b'0'))
}

/// Valid in rows and columns only.
fn cyclic() -> Grid {
    grid(|r, c| (r + c) % 9 + 1)
}

/// The solution that the most symmetries, 648, leave as it is.
fn most_symmetric() -> Grid {
    grid(|r, c| (r + c / 3) % 3 * 3 + (r / 3 + c) % 3 + 1)
}

/// A solution with its rows and columns shuffled across the blocks.
fn latin_square(rng: &mut Rng) -> Grid {
    let mut rows = solved(rng).rows();
    rng.shuffle(&mut rows);
    rows = moved(&rows, "transpose");
    rng.shuffle(&mut rows);
    Grid::from_rows(rows).unwrap()
}

/// Any values up to `highest`, so with conflicts.
fn noise(highest: u8, rng: &mut Rng) -> Grid {
    Grid::from_rows([[0; 9]; 9].map(|row| row.map(|_| rng.u8(..=highest)))).unwrap()
}

/// Noise in which some rows are equal, and some columns.
fn repeated_lines(rng: &mut Rng) -> Grid {
    let cells = noise(rng.u8(2..=9), rng).rows();
    let [rows, columns] = [[0; 9]; 2].map(|lines| lines.map(|_| rng.usize(..4)));
    grid(|r, c| cells[rows[r]][columns[c]].into())
}

fn first_rows(whole: &Grid, count: usize) -> Grid {
    let rows = whole.rows();
    grid(|r, c| if r < count { rows[r][c].into() } else { 0 })
}

fn single_grids(rng: &mut Rng) -> Vec<Grid> {
    let (solution, square) = (solved(rng), latin_square(rng));
    vec![
        solution,
        square,
        puzzle(&solution, rng.usize(1..8), rng),
        puzzle(&solution, rng.usize(17..40), rng),
        puzzle(&solution, rng.usize(60..81), rng),
        puzzle(&square, rng.usize(8..81), rng),
        puzzle(&cyclic(), rng.usize(70..=81), rng),
        puzzle(&most_symmetric(), rng.usize(70..=81), rng),
        first_rows(&solution, rng.usize(1..9)),
        noise(rng.u8(1..=9), rng),
        puzzle(&noise(3, rng), rng.usize(5..30), rng),
        repeated_lines(rng),
    ]
}

/// Most start with a grid that leaves ties for the next to break.
fn records(rng: &mut Rng) -> Vec<Vec<Grid>> {
    let solution = solved(rng);
    let sparse = |rng: &mut Rng| puzzle(&solution, rng.usize(1..5), rng);
    vec![
        vec![puzzle(&solution, 30, rng), solution],
        vec![sparse(rng), solution],
        vec![first_rows(&solution, rng.usize(..4)), solution],
        vec![most_symmetric(), puzzle(&solution, 30, rng)],
        vec![cyclic(), latin_square(rng)],
        vec![sparse(rng), noise(4, rng)],
        vec![repeated_lines(rng), repeated_lines(rng)],
        vec![sparse(rng), sparse(rng), puzzle(&solution, 20, rng)],
    ]
}

fn images(symmetry: Symmetry, grids: &[Grid]) -> Vec<Grid> {
    grids.iter().map(|grid| symmetry.apply(grid)).collect()
}

fn forms(grids: &[Grid]) -> Vec<Grid> {
    images(Symmetry::canonical(grids), grids)
}

/// The 1,296 orders of nine lines that keep the threes together.
fn line_orders() -> Vec<Vec<usize>> {
    let mut orders = vec![vec![]];
    for at in 0..9 {
        let longer = |order: Vec<usize>| {
            let lines =
                if at % 3 == 0 { 0..9 } else { order[at - 1] / 3 * 3..order[at - 1] / 3 * 3 + 3 };
            let unused = lines.filter(|line| !order.contains(line));
            unused.map(|line| [&order[..], &[line]].concat()).collect::<Vec<_>>()
        };
        orders = orders.into_iter().flat_map(longer).collect();
    }
    assert_eq!(orders.len(), 1296);
    orders
}

/// Lowers `least` to this arrangement, with its digits numbered as they appear, if that is less.
fn keep_least(grids: &[Rows], rows: &[usize], columns: &[usize], least: &mut [u8]) {
    let (mut numbers, mut used, mut is_less, mut at) = ([0; 10], 0, false, 0);
    for grid in grids {
        for &r in rows {
            for &c in columns {
                let digit = usize::from(grid[r][c]);
                if digit != 0 && numbers[digit] == 0 {
                    used += 1;
                    numbers[digit] = used;
                }
                if !is_less && numbers[digit] > least[at] {
                    return;
                }
                is_less |= numbers[digit] < least[at];
                least[at] = numbers[digit];
                at += 1;
            }
        }
    }
}

fn brute_force(grids: &[Grid]) -> Vec<Grid> {
    let (orders, mut least) = (line_orders(), vec![u8::MAX; 81 * grids.len()]);
    for turn in ["identity", "transpose"] {
        let turned: Vec<Rows> = grids.iter().map(|grid| moved(&grid.rows(), turn)).collect();
        for rows in &orders {
            orders.iter().for_each(|columns| keep_least(&turned, rows, columns, &mut least));
        }
    }
    least.chunks(81).map(|cells| grid(|r, c| cells[r * 9 + c].into())).collect()
}

#[test]
fn the_form_is_the_least_of_all_images() {
    for_seeds(2, |rng| {
        for grid in single_grids(rng) {
            assert_eq!(grid.canonical(), brute_force(&[grid])[0], "{}", digits(&grid.rows()));
        }
    });
}

#[test]
fn later_grids_break_the_ties_of_earlier_ones() {
    for_seeds(2, |rng| {
        for grids in records(rng) {
            assert_eq!(forms(&grids), brute_force(&grids), "{grids:?}");
        }
    });
}

#[test]
fn a_grid_and_its_image_have_one_form() {
    for_seeds(100, |rng| {
        for grid in single_grids(rng) {
            let image = Symmetry::random(rng.u64(..), 0, 0).apply(&grid);
            assert_eq!(image.canonical(), grid.canonical(), "{}", digits(&grid.rows()));
        }
    });
}

#[test]
fn a_record_and_its_image_have_one_form() {
    for_seeds(20, |rng| {
        for grids in records(rng) {
            let disguised = images(Symmetry::random(rng.u64(..), 0, 0), &grids);
            assert_eq!(forms(&disguised), forms(&grids), "{grids:?}");
        }
    });
}

#[test]
fn the_symmetry_leads_to_the_form_and_back() {
    for_seeds(10, |rng| {
        for grids in records(rng) {
            let symmetry = Symmetry::canonical(&grids);
            assert_eq!(symmetry.apply(&grids[0]), grids[0].canonical());
            // It maps every digit, those that the grids lack too.
            assert_eq!(symmetry.then(symmetry.inverse()), Symmetry::IDENTITY);
        }
        let symmetry = Symmetry::canonical(&[puzzle(&solved(rng), 3, rng)]);
        assert_eq!(symmetry.inverse().apply(&symmetry.apply(&cyclic())), cyclic());
    });
}

#[test]
fn empty_grids_decide_nothing() {
    assert_eq!(Symmetry::canonical(&[]), Symmetry::IDENTITY);
    assert_eq!(Grid::new().canonical(), Grid::new());
    let mut grids = vec![Grid::new(); 20];
    grids.push(solved(&mut Rng::with_seed(0)));
    assert_eq!(forms(&grids)[20], grids[20].canonical());
}

#[test]
fn a_grid_in_which_every_arrangement_ties_has_a_form() {
    assert_eq!(grid(|_, _| 7).canonical(), grid(|_, _| 1));
}

#[test]
fn forms_are_the_same_in_every_release() {
    let puzzle =
        "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
    let solution =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let pinned = [
        (
            parsed(puzzle),
            "000000001000002034156000270000008000000051002329740000001600900003400700280910450",
        ),
        (
            parsed(solution),
            "123456789457189263698273514271895346539764128864312957345928671786531492912647835",
        ),
        (
            cyclic(),
            "123456789234567891345678912456789123567891234678912345789123456891234567912345678",
        ),
        (
            most_symmetric(),
            "123456789456789123789123456231564897564897231897231564312645978645978312978312645",
        ),
    ];
    for (grid, form) in pinned {
        assert_eq!(digits(&grid.canonical().rows()), form);
        assert_eq!(brute_force(&[grid]), [parsed(form)]);
    }
}
