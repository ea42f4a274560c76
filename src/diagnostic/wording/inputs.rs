//! Faults of an input as a whole.

use super::{Setting, Worded, Wording, listed, worded};
use crate::diagnostic::fault::{Fault, Foreign, JSON_LIMIT, Oversized, TEXT_LIMIT};
use crate::diagnostic::problem::Problem::{self, NoGrid, Usage, WrongShape};
use crate::options::{Audience, Format};
use crate::text::{printable, quoted};

const START: &str = "it starts here";
/// A table may have hundreds of columns.
const MOST_LISTED_FIELDS: usize = 30;

impl Wording<'_> {
    pub(super) fn in_input(self, fault: &Fault) -> Worded {
        let audience = self.audience;
        let formats = || {
            let names: Vec<&str> = Format::ALL.iter().map(|format| format.name()).collect();
            format!("the formats are {}", names.join(", "))
        };
        let no_grid = |message: String| worded(NoGrid(message), START, formats());
        match fault {
            Fault::Empty => no_grid("the input is empty".to_owned()),
            Fault::NoGrid(Some(format)) => {
                no_grid(format!("no grid in the `{format}` format was found"))
            }
            Fault::Foreign(foreign) => {
                let (problem, help) = describe(*foreign);
                match foreign {
                    Foreign::Binary | Foreign::Markup => {
                        worded(problem, START, format!("{help}; {}", formats()))
                    }
                    _ => worded(problem, START, help),
                }
            }
            Fault::Ambiguous(one, other) => {
                let [one, other] = [one, other].map(|&format| Setting::From(format));
                let message = "this input reads as rows and as triplets, and the two grids differ";
                let (one, other) = (audience.name(one), audience.name(other));
                // Released callers look for the flag's name in this help.
                let flag =
                    if audience == Audience::Library { " (the command's `--from`)" } else { "" };
                let help = format!("say which it is with {one} or {other}{flag}");
                worded(NoGrid(message.to_owned()), START, help)
            }
            Fault::SeveralGrids => worded(
                NoGrid("the text holds more than one grid".to_owned()),
                START,
                "read a collection with `Reader`",
            ),
            &Fault::TooLarge { what, hint, may_be_sparse } => {
                self.too_large(what, hint, may_be_sparse)
            }
            Fault::UnknownField { name, known } => {
                let shown = known.iter().take(MOST_LISTED_FIELDS).map(|n| quoted(n.as_bytes()));
                let more = (known.len() > MOST_LISTED_FIELDS).then(|| "more".to_owned());
                let help = match known[..] {
                    [] => "only a table's columns and the members of JSON are fields".to_owned(),
                    _ => format!("the fields are {}", listed(shown.chain(more))),
                };
                worded(Usage(format!("there is no field {}", quoted(name.as_bytes()))), START, help)
            }
            Fault::TextCannotBeKept { input, output } => worded(
                Usage(format!("the text of `{input}` input cannot be kept in `{output}` output")),
                START,
                format!("{} writes the input's own format", audience.name(Setting::KeepText)),
            ),
            Fault::Unread { cause } => worded(
                Problem::Io(printable(cause.as_bytes())),
                "",
                "the input was not read to its end",
            ),
            _ => no_grid("no grid was found".to_owned()),
        }
    }

    fn too_large(self, what: Oversized, hint: Option<Foreign>, may_be_sparse: bool) -> Worded {
        let (what, limit) = match what {
            Oversized::Line => ("a line", TEXT_LIMIT),
            Oversized::GridText => ("the text up to the end of a grid", TEXT_LIMIT),
            Oversized::GridlessText => ("text with no grid", TEXT_LIMIT),
            Oversized::JsonRecord => ("a JSON record", JSON_LIMIT),
        };
        let help = match hint.map(describe) {
            Some((problem, help)) => format!("{problem}; {help}"),
            None if may_be_sparse => {
                let setting = self.audience.ask_for(Setting::From(Format::TripletLines));
                format!("if each line is a grid, {setting}")
            }
            None => "check that this is the right file; a data set needs a line for each grid"
                .to_owned(),
        };
        worded(Problem::TooLarge { what, limit }, START, help)
    }
}

fn describe(foreign: Foreign) -> (Problem, &'static str) {
    let (what, help) = match foreign {
        Foreign::Size { rows, columns } => {
            let message = format!("this grid is {rows}×{columns}, not 9×9");
            return (WrongShape(message), "only 9×9 grids can be read");
        }
        Foreign::PencilMarks => (
            "this grid has pencil marks, which are not read",
            "export it without candidates or `+` signs: one value or `.` for each cell",
        ),
        Foreign::NumPy => (
            "this is a NumPy file, not text",
            "convert it in Python: `np.savetxt(out, np.load(file).reshape(-1, 81), fmt=\"%d\")`",
        ),
        Foreign::Parquet => (
            "this is a Parquet file, not text",
            "convert it in Python: `pd.read_parquet(file).to_json(out, orient=\"records\")`",
        ),
        Foreign::Zip => (
            "this is a zip archive or a workbook, not text",
            "unpack an archive, as `unzip -p FILE` does; save a workbook's sheet as CSV",
        ),
        Foreign::OldWorkbook => ("this is a workbook, not text", "save the sheet as CSV"),
        Foreign::Compressed => ("this is a compressed file, not text", "unpack it first"),
        Foreign::Binary => (
            "this is binary data, or UTF-16 with no byte-order mark",
            "if it is text, save it as UTF-8",
        ),
        Foreign::Markup => (
            "this is a web page or other markup, not a grid",
            "save the grid as plain text, or use the address of the raw file",
        ),
    };
    (NoGrid(what.to_owned()), help)
}
