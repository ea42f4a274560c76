//! The words for faults of an input as a whole.

use super::advice::Setting;
use super::phrases::{Worded, Wording};
use crate::diagnostic::fault::{JSON_LIMIT, Oversized, TEXT_LIMIT, Unsupported};
use crate::diagnostic::problem::Problem::{self, NoGrid, WrongShape};
use crate::options::{Format, list_of_formats};

pub(super) const START: &str = "it starts here";

pub(super) fn no_grid(message: impl Into<String>) -> Worded {
    NoGrid(message.into()).label(START).help(list_of_formats())
}

impl Wording<'_> {
    pub(super) fn too_large(
        self,
        what: Oversized,
        hint: Option<Unsupported>,
        may_be_sparse: bool,
    ) -> Worded {
        let (name, limit) = match what {
            Oversized::TaggedLog => ("a reply with `<think>` or `<answer>` tags", TEXT_LIMIT),
            Oversized::Line => ("a line", TEXT_LIMIT),
            Oversized::GridText => ("the text up to the end of a grid", TEXT_LIMIT),
            Oversized::GridlessText => ("text with no grid", TEXT_LIMIT),
            Oversized::JsonRecord => ("a JSON record", JSON_LIMIT),
            Oversized::DamagedRecord => ("the list of this record's mistakes", TEXT_LIMIT),
        };
        let help = match hint.map(describe) {
            Some((problem, help)) => format!("{problem}; {help}"),
            None if what == Oversized::TaggedLog => {
                "save only the part that follows the reasoning".to_owned()
            }
            None if may_be_sparse => {
                let setting = self.audience.ask_for(Setting::From(Format::TripletLines));
                format!("if each line is a grid, {setting}")
            }
            None => "check that this is the right file; a data set needs a line for each grid"
                .to_owned(),
        };
        Problem::TooLarge { what: name, limit }.label(START).help(help)
    }
}

pub(super) fn describe(unsupported: Unsupported) -> (Problem, &'static str) {
    let (what, help) = match unsupported {
        Unsupported::Size { rows, columns } => {
            let message = format!("this grid is {rows}×{columns}, not 9×9");
            return (WrongShape(message), "only 9×9 grids can be read");
        }
        Unsupported::PencilMarks => (
            "this grid has pencil marks, which are not read",
            "export it without candidates or `+` signs: one value or `.` for each cell",
        ),
        Unsupported::OneHot => (
            "this is a one-hot array, which is not read",
            "turn it into values first, as NumPy's `a.argmax(-1) + a.max(-1)` does",
        ),
        Unsupported::SideBySide => (
            "this table has 162 columns of cells, two grids side by side, which are not read",
            "save one grid on each row, as NumPy's `a.reshape(-1, 81)` does",
        ),
        Unsupported::WideDigits => (
            "this text has full-width digits, or those of another script, which are not read",
            "retype them as the plain digits 0 to 9; Unicode's NFKC form does so for full-width ones",
        ),
        Unsupported::Rtf => ("this is an RTF document, not plain text", "save it as plain text"),
        Unsupported::Image => {
            ("this is an image, not text", "type the grid's cells into a text file")
        }
        Unsupported::NumPy => (
            "this is a NumPy file, not text",
            "convert it in Python: `np.savetxt(out, np.load(file).reshape(-1, 81), fmt=\"%d\")`",
        ),
        Unsupported::Parquet => (
            "this is a Parquet file, not text",
            "convert it in Python: `pd.read_parquet(file).to_json(out, orient=\"records\")`",
        ),
        Unsupported::Zip => (
            "this is a zip archive or a workbook, not text",
            "unpack an archive, as `unzip -p FILE` does; save a workbook's sheet as CSV",
        ),
        Unsupported::OldWorkbook => ("this is a workbook, not text", "save the sheet as CSV"),
        Unsupported::Compressed => ("this is a compressed file, not text", "unpack it first"),
        Unsupported::Binary => (
            "this is binary data, or UTF-16 with no byte-order mark",
            "if it is text, save it as UTF-8",
        ),
        Unsupported::Markup => (
            "this is a web page or other markup, not a grid",
            "save the grid as plain text, or use the address of the raw file",
        ),
    };
    (NoGrid(what.to_owned()), help)
}
