//! Each layout that the manual lists, as a pattern that spells grids with any text for their cells.

/// How a file of grids is spelt. In `row`, `v` is a cell, `r` the row's number from 0 and `n` its
/// number from 1. In `grid`, `@` stands for the rows and `№` for the grid's number.
#[derive(Clone, Copy)]
pub struct Layout {
    pub name: &'static str,
    /// The marks for an empty cell that the layout may use.
    pub marks: &'static [&'static str],
    row: &'static str,
    between_rows: &'static str,
    /// What stands after the third and the sixth row, in place of `between_rows`.
    between_bands: Option<&'static str>,
    grid: &'static str,
    /// What stands before the first grid, between two, and after the last.
    frame: [&'static str; 3],
    /// If not 0, `row` spells one triplet, whose column is `c`, and a line holds this many.
    triplets_on_a_line: usize,
}

const USUAL: &[&str] = &[".", "0", "_", "*", "x", "X"];
const CHARACTERS: &[&str] = &[".", "0", "_", "*", "x", "X", "-", "?", "·"];
const WITH_A_SPACE: &[&str] = &[".", "0", "_", "*", "x", "X", "-", "?", "·", " "];
const WORDS: &[&str] = &[".", "0", "_", "x", "-", "?", "-1", "None", "null"];
const IN_CODE: &[&str] = &["0", "-1", "None", "null"];
const IN_JSON: &[&str] = &["0", "-1", "null"];
const FIELDS: &[&str] = &["0", ".", "", "-1"];
const SOME: &[&str] = &[".", "0", "-"];

const DIGITS: &str = "vvvvvvvvv";
const SPACED: &str = "v v v v v v v v v";
const COMMAS: &str = "v,v,v,v,v,v,v,v,v";
const LIST: &str = "[v, v, v, v, v, v, v, v, v]";
const LINES: [&str; 3] = ["", "\n", "\n"];
const JSON_LIST: [&str; 3] = ["[\n ", ",\n ", "\n]\n"];
const RULE: &str = "\n+-------+-------+-------+\n";

/// Nine lines for each grid, and an empty one between two.
const fn rows(name: &'static str, marks: &'static [&'static str], row: &'static str) -> Layout {
    let (between_rows, frame) = ("\n", ["", "\n\n", "\n"]);
    Layout {
        name,
        marks,
        row,
        between_rows,
        between_bands: None,
        grid: "@",
        frame,
        triplets_on_a_line: 0,
    }
}

/// A line for each grid, whose cells are one word.
const fn word(name: &'static str, marks: &'static [&'static str], grid: &'static str) -> Layout {
    rows(name, marks, DIGITS).joined("").within(grid).framed(LINES)
}

const fn triplets(name: &'static str, row: &'static str, triplets_on_a_line: usize) -> Layout {
    Layout { triplets_on_a_line, ..rows(name, &["0"], row) }
}

pub const LAYOUTS: &[Layout] = &[
    triplets("a line of triplets", "rcv", 81).framed(LINES),
    triplets("wrapped triplets", "rcv", 10),
    triplets("a triplet a line", "r c v", 1),
    triplets("triplets in brackets", "(r,c,v)", 6).within("Grid №\n@").framed(LINES),
    word("bare lines", WITH_A_SPACE, "@"),
    word("lines with ids", CHARACTERS, "n№ @ hard"),
    word("lines with ratings", SOME, "@ 7.2 # №"),
    word("lines under titles", WITH_A_SPACE, "Grid №\n@"),
    word("strings in code", SOME, "let g№ = '@';"),
    word("a table", WITH_A_SPACE, "№,@,hard").framed(["no,grid,level\n", "\n", "\n"]),
    word("a quoted table", SOME, "\"№\";\"@\"").framed(["\"no\";\"grid\"\n", "\n", "\n"]),
    word("a table with tabs", SOME, "@\t№"),
    word("JSON Lines", WITH_A_SPACE, "{\"no\": №, \"cells\": \"@\"}"),
    word("indented documents", SOME, "{\n  \"no\": №,\n  \"cells\": \"@\"\n}"),
    word("a list of strings", SOME, "\"@\"").framed(JSON_LIST),
    word("a column of JSON", SOME, "\"№\": \"@\"").framed(["{\"cells\": {\n", ",\n", "\n}}\n"]),
    word("rows between slashes", &[".", "0"], "@").joined("/"),
    rows("digits", WITH_A_SPACE, DIGITS),
    rows("digits under titles", WITH_A_SPACE, DIGITS).within("Grid №\n@").framed(LINES),
    rows("digits under comments", &[".", " "], DIGITS).within("# grid №\n@").framed(LINES),
    rows("digits between rules", &[".", " "], DIGITS).framed(["", "\n=========\n", "\n"]),
    rows("grids that touch", USUAL, DIGITS).framed(LINES),
    rows("groups of three", &["."], "vvv vvv vvv").banded("\n\n").within("Grid №\n@"),
    rows("spaced", WORDS, SPACED),
    rows("spaced grids that touch", SOME, SPACED).framed(LINES),
    rows("tabs", FIELDS, "v\tv\tv\tv\tv\tv\tv\tv\tv"),
    rows("commas", FIELDS, COMMAS),
    rows("semicolons", FIELDS, "v;v;v;v;v;v;v;v;v"),
    rows("bars", FIELDS, "v|v|v|v|v|v|v|v|v"),
    rows("bars with spaces", &[".", " "], "v | v | v | v | v | v | v | v | v"),
    rows("a bar after each cell", &["0", ""], "v|v|v|v|v|v|v|v|v|"),
    rows("bars around each cell", &[".", ""], "|v|v|v|v|v|v|v|v|v|"),
    rows("quoted cells", &["0", ""], r#""v","v","v","v","v","v","v","v","v""#),
    rows("a pandas frame", &["0"], "r,v,v,v,v,v,v,v,v,v").within(",0,1,2,3,4,5,6,7,8\n@"),
    rows("labelled rows", &[".", "0"], "Row n: v v v v v v v v v"),
    rows("a numbered list", &["0"], "n. vvvvvvvvv").within("@."),
    rows("bullets", &["."], "- v v v v v v v v v"),
    rows("a drawing", &[".", "0", " "], "| v v v | v v v | v v v |")
        .banded(RULE)
        .within("+-------+-------+-------+\n@\n+-------+-------+-------+"),
    rows("inner bars", &["."], "vvv|vvv|vvv").banded("\n---+---+---\n"),
    rows("a box for each cell", &[" "], "| v | v | v | v | v | v | v | v | v |").joined(RULE),
    rows("Markdown", &[".", " "], "| v | v | v | v | v | v | v | v | v |"),
    rows("a cell a line", &["0"], "v\nv\nv\nv\nv\nv\nv\nv\nv"),
    rows("81 cells between commas", &["0"], COMMAS).joined(",").framed(LINES),
    rows("81 cells between spaces", &["0", "."], SPACED).joined(" ").framed(LINES),
    rows("a band a line", &["0"], SPACED).joined(" ").banded("\n"),
    rows("81 columns", &["0"], COMMAS).joined(",").within("p№,@").framed(LINES),
    rows("JSON arrays", IN_JSON, LIST).joined(", ").within("[@]").framed(LINES),
    rows("indented arrays", &["0"], LIST).joined(",\n  ").within("[\n  @\n]").framed(LINES),
    rows("a list of arrays", IN_JSON, LIST).joined(",\n  ").within("[@]").framed(JSON_LIST),
    rows("members", &["0"], LIST).joined(", ").within("{\"board\": [@]}").framed(JSON_LIST),
    rows("row strings", SOME, "\"vvvvvvvvv\"").joined(", ").within("[@]").framed(LINES),
    rows("one line of code", IN_CODE, LIST).joined(", ").within("g№ = [@]").framed(LINES),
    rows("a flat list", &["0"], COMMAS).joined(",").within("g№ = [@]").framed(LINES),
    rows("rows of code", IN_CODE, LIST).joined(",\n  ").within("g№ = [@]"),
    rows("C", &["0"], "{v, v, v, v, v, v, v, v, v}")
        .joined(",\n")
        .within("int g№[9][9] = {\n@\n};"),
    rows("Prolog", &["_"], "[v,v,v,v,v,v,v,v,v]").joined(",\n  ").within("game(№, [@])."),
    rows("printed arrays", &["0"], "[v v v v v v v v v]").joined("\n ").within("[@]").framed(LINES),
    rows("NumPy's arrays", &["0"], LIST).joined(",\n       ").within("array([@])").framed(LINES),
    rows("NumPy's batch", &["0"], LIST).joined(",\n        ").within("[@]").framed([
        "array([",
        ",\n\n       ",
        "])\n",
    ]),
    rows("a list of NumPy's arrays", &["0"], LIST)
        .joined(",\n       ")
        .within("array([@])")
        .framed(["[", ", ", "]\n"]),
];

impl Layout {
    const fn joined(self, between_rows: &'static str) -> Self {
        Self { between_rows, ..self }
    }

    const fn banded(self, between_bands: &'static str) -> Self {
        Self { between_bands: Some(between_bands), ..self }
    }

    const fn within(self, grid: &'static str) -> Self {
        Self { grid, ..self }
    }

    const fn framed(self, frame: [&'static str; 3]) -> Self {
        Self { frame, ..self }
    }

    pub fn is_drawn(&self) -> bool {
        self.row.contains('|')
    }

    /// The file that holds `grids`, each of which is the texts of 81 cells.
    pub fn spell(&self, grids: &[Vec<String>]) -> String {
        let grid = |(cells, number): (&Vec<String>, usize)| {
            self.grid.replace('№', &number.to_string()).replace('@', &self.cells(cells))
        };
        let [before, between, after] = self.frame;
        [before, &Vec::from_iter(grids.iter().zip(1..).map(grid)).join(between), after].concat()
    }

    fn cells(&self, cells: &[String]) -> String {
        if self.triplets_on_a_line > 0 {
            let given = (0..81).filter(|&at| cells[at] != "0");
            let given = Vec::from_iter(given.map(|at| self.row_from(at, cells)));
            let lines = given.chunks(self.triplets_on_a_line).map(|line| line.join(" "));
            return Vec::from_iter(lines).join("\n");
        }
        let after = |row: usize| match row {
            8 => "",
            2 | 5 => self.between_bands.unwrap_or(self.between_rows),
            _ => self.between_rows,
        };
        (0..9).map(|row| self.row_from(row * 9, cells) + after(row)).collect()
    }

    /// The pattern of a row, filled in from the cell at `first` on.
    fn row_from(&self, first: usize, cells: &[String]) -> String {
        let mut values = cells[first..].iter();
        let spell = |letter: char| match letter {
            'v' => values.next().unwrap().clone(),
            'r' => (first / 9).to_string(),
            'n' => (first / 9 + 1).to_string(),
            'c' => (first % 9).to_string(),
            other => other.to_string(),
        };
        self.row.chars().map(spell).collect()
    }
}
