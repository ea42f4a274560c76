//! What must hold for any bytes at all. The fuzz targets and the seeded tests share these.

use std::io::Read;
use std::num::NonZeroU64;

use sudoku_transpose::{
    Diagnostic, Extension, Format, Grid, Job, Label, NamedFile, Options, Outlet, Reader, Rules,
    Summary, Symmetry, Target, Task,
};
use unicode_width::UnicodeWidthStr;

/// In bytes: a few records more than detection reads.
const PAST_DETECTION: usize = 68 << 10;

/// An input, and options taken from the byte that follows it. A newline gives the defaults.
pub struct Case<'a> {
    pub text: &'a [u8],
    pub options: Options,
    rules: Rules,
    partial: bool,
}

impl<'a> Case<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let (last, text) = bytes.split_last().unwrap_or((&b'\n', &[]));
        let bits = last ^ b'\n';
        let rules = if bits & 1 == 0 { Rules::RowsAndColumns } else { Rules::Sudoku };
        let partial = bits & 2 != 0;
        let options = Options::new()
            .rules(rules)
            .partial(partial)
            .rows_from_one(bits & 4 != 0)
            .columns_from_one(bits & 8 != 0)
            .format(Format::ALL.get(usize::from(bits >> 4).wrapping_sub(1)).copied());
        Self { text, options, rules, partial }
    }
}

pub struct Outcome {
    pub out: Vec<u8>,
    pub diagnostics: Vec<Diagnostic>,
    pub summary: Summary,
}

impl Outcome {
    pub fn of(mut job: Job, input: impl Read + Send) -> Self {
        let (mut out, mut diagnostics) = (Vec::new(), Vec::new());
        let summary = job.run("input", input, &mut out, |each| diagnostics.push(each)).unwrap();
        Self { out, diagnostics, summary }
    }

    pub fn assert_same(&self, other: &Self) {
        let json = |of: &Self| of.diagnostics.iter().map(Diagnostic::to_json).collect::<Vec<_>>();
        assert_eq!(json(self), json(other));
        assert_eq!(self.summary, other.summary);
        assert_eq!(self.out.escape_ascii().to_string(), other.out.escape_ascii().to_string());
    }
}

fn valid_grids(text: &[u8], options: Options) -> Option<Vec<Grid>> {
    Reader::new("input", text, options).collect::<Result<_, _>>().ok()
}

/// What is accepted is valid, and comes back the same from every writer.
pub fn accepted_grids_read_back(case: &Case) {
    let Some(grids) = valid_grids(case.text, case.options.clone()) else { return };
    assert!(!grids.is_empty());
    assert!(grids.iter().all(|grid| grid.conflicts(case.rules).is_empty()));
    let transposed: Vec<Grid> = grids.iter().map(Grid::transposed).collect();
    let chosen = Format::ALL[case.text.len() % Format::ALL.len()];
    let job = || Job::new(Task::Transpose, case.options.clone());

    let kept = Outcome::of(job().keep_text(true), case.text).out;
    let read_back = valid_grids(&kept, case.options.clone());
    assert!(read_back.as_ref() == Some(&transposed), "kept: {}", kept.escape_ascii());

    let out = Outcome::of(job().target(Target::Format(chosen)), case.text).out;
    // Sparse lines of triplets look like one wrapped grid.
    let is_sparse = matches!(chosen, Format::Triplets | Format::TripletLines)
        && grids.iter().any(|grid| grid.filled() < 17);
    let options = Options::new()
        .rules(case.rules)
        .partial(case.partial || grids.iter().any(|grid| !grid.is_complete()))
        .format(is_sparse.then_some(Format::TripletLines));
    let read_back = valid_grids(&out, options);
    assert!(read_back.as_ref() == Some(&transposed), "{chosen:?}: {}", out.escape_ascii());
}

/// The result does not depend on how the bytes arrive, or on where a chunk ends. Detection takes
/// 64 KiB at once, so the text is repeated until small reads cut it at many places after that.
pub fn pieces_do_not_matter(case: &Case) {
    struct Trickle<'a>(&'a [u8], usize);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let most = buffer.len().min(self.1);
            self.0.read(&mut buffer[..most])
        }
    }
    let job = || Job::new(Task::Transpose, case.options.clone().max_errors(3)).skip_invalid(true);
    let text = case.text.repeat(1 + PAST_DETECTION / case.text.len().max(1));
    let trickle = Trickle(&text, 20 + case.text.len() % 97);
    Outcome::of(job(), &text[..]).assert_same(&Outcome::of(job(), trickle));
}

/// The text is repeated, since the fast path takes only what it has seen the like of.
pub fn fast_path_agrees(case: &Case) {
    let (text, choice) = (case.text.repeat(4), case.text.len());
    let job = |task| Job::new(task, case.options.clone().max_errors(2)).skip_invalid(true);
    let second = match choice % 4 {
        0 => job(Task::Convert).target(Target::Format(Format::ALL[choice % Format::ALL.len()])),
        1 => job(Task::Transpose).keep_text(true).symmetry(Symmetry::ROTATE_90),
        2 => job(Task::Transpose).keep_text(choice % 8 == 2).random(7, NonZeroU64::new(2).unwrap()),
        _ => job(Task::ReportCsv),
    };
    let first = match choice % 3 {
        0 => job(Task::Transpose),
        1 => job(Task::Transpose).outlet(Outlet::InPlace),
        _ => job(Task::Transpose).named_file(Some(NamedFile {
            extension: Extension::Json,
            is_named_like_the_input: false,
            joins_inputs: true,
        })),
    };
    for job in [first, second] {
        let general = Outcome::of(job.clone().simd_level(None), &text[..]);
        Outcome::of(job, &text[..]).assert_same(&general);
    }
}

/// Each refusal is explained, in 80 columns of harmless text and in well-formed JSON.
pub fn diagnostics_are_fit_to_show(case: &Case) {
    let screen = (case.text.len() % 4 < 2).then_some(80);
    let options = case.options.clone().repair(case.text.len() % 2 == 1).screen(screen);
    let outcome = Outcome::of(Job::new(Task::Check, options), case.text);
    let has_error = outcome.diagnostics.iter().any(Diagnostic::is_error);
    assert_eq!(has_error, outcome.summary.invalid > 0);
    for diagnostic in &outcome.diagnostics {
        assert!(diagnostic.help().is_some() || !diagnostic.is_error());
        let mut shown = vec![diagnostic.to_short(), diagnostic.to_json()];
        serde_json::from_str::<serde_json::Value>(&shown[1]).unwrap();
        #[cfg(feature = "render")]
        shown.extend(diagnostic.to_full(false).lines().map(str::to_owned));
        shown.extend(diagnostic.picture().unwrap_or_default().lines().map(str::to_owned));
        assert!(shown[2..].iter().all(|line| line.width() <= 80), "{}", shown.join("\n"));
        assert!(!shown.concat().contains(char::is_control), "{shown:?}");
    }
}

/// A repair is valid, and applying the errors' fixes by hand gives the same grid.
pub fn fixes_match_the_repair(case: &Case) {
    let Ok(repaired) = case.options.clone().repair(true).parse(case.text) else { return };
    assert!(repaired.conflicts(case.rules).is_empty() && (case.partial || repaired.is_complete()));
    if let Ok(text) = str::from_utf8(case.text) {
        // Fixes side by side can leave a line in a mix of spellings, which has fixes of its own.
        assert_eq!(after_fixes(text, case.options.clone(), 2), Some(repaired), "{text}");
    }
}

/// The grid that `text` gives once a script has applied every fix, in at most so many `rounds`.
pub fn after_fixes(text: &str, options: Options, rounds: usize) -> Option<Grid> {
    let mut options = options.max_errors(0);
    let error = match options.parse(text) {
        Err(error) if rounds > 0 => error,
        last => return last.ok(),
    };
    let mut edits = Vec::new();
    for fix in error.diagnostics().iter().filter_map(Diagnostic::fix) {
        edits.extend(&fix.edits);
        options = match fix.args.join(" ").split_once("-base ") {
            Some(("--row", base)) => options.rows_from_one(base == "1"),
            Some((_, base)) => options.columns_from_one(base == "1"),
            None => options,
        };
    }
    after_fixes(&apply(text.strip_prefix('\u{feff}').unwrap_or(text), edits), options, rounds - 1)
}

/// Makes the edits last to first, as the manual tells a script to.
fn apply(text: &str, mut edits: Vec<&Label>) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let ends_line = |at: &usize| match characters[*at] {
        '\r' => characters.get(at + 1) != Some(&'\n'),
        other => other == '\n',
    };
    let starts: Vec<usize> =
        [0].into_iter().chain((0..characters.len()).filter(ends_line).map(|at| at + 1)).collect();
    edits.sort_by_key(|edit| (edit.line, edit.column, edit.length));
    for edit in edits.iter().rev() {
        let start = starts[edit.line as usize - 1] + edit.column - 1;
        characters.splice(start..start + edit.length, edit.text.chars());
    }
    characters.into_iter().collect()
}
