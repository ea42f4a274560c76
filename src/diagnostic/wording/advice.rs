//! Names a setting as the caller knows it: a flag of the command, or a method of the library.

use crate::diagnostic::fault::{
    ConflictCause, Fault, FieldName, Finding, MissingCause, Parting, RepairAdvice,
};
use crate::grid::RegionKind;
use crate::options::{Audience, Format, Options};
use crate::text::printable;

/// The name that the command gives to its standard input.
const STDIN: &str = "<stdin>";

/// Something that the caller can ask for.
#[derive(Clone, Copy)]
pub(super) enum Setting {
    Partial,
    Repair,
    RepairWithoutBlocks,
    NoBlocks,
    Base(RegionKind, u8),
    From(Format),
    AnyFormat,
    To(Format),
    Field,
    Set,
    KeepText,
}

impl Audience {
    /// The flag or the method, in backticks.
    pub(super) fn name(self, setting: Setting) -> String {
        let pick = |flag: &str, method: &str| {
            format!("`{}`", if self == Self::Command { flag } else { method })
        };
        match setting {
            Setting::Partial => pick("--partial", "Options::partial"),
            Setting::Repair => pick("--repair", "Options::repair"),
            Setting::RepairWithoutBlocks => {
                pick("--repair --no-blocks", "Options::repair` and `Rules::RowsAndColumns")
            }
            Setting::NoBlocks => pick("--no-blocks", "Rules::RowsAndColumns"),
            Setting::Base(axis, first) => pick(
                &format!("--{}-base {first}", axis.name()),
                &format!("Options::{}s_from_one({})", axis.name(), first == 1),
            ),
            Setting::From(format) => {
                pick(&format!("--from {format}"), &format!("Options::format(Format::{format:?})"))
            }
            Setting::AnyFormat => pick("--from", "Options::format"),
            Setting::To(format) => pick(
                &format!("--to {format}"),
                &format!("Job::target(Target::Format(Format::{format:?}))"),
            ),
            Setting::Field => pick("--field", "Options::field"),
            Setting::Set => pick("--set", "Options::set"),
            Setting::KeepText => pick("--keep-text", "Job::keep_text"),
        }
    }

    /// Tells the caller to use `setting`, as in "pass `--partial`".
    pub(super) fn ask_for(self, setting: Setting) -> String {
        format!("{} {}", if self == Self::Command { "pass" } else { "use" }, self.name(setting))
    }

    /// Tells the caller to read only the fields with these `names`, in words that can be pasted.
    pub(super) fn ask_for_fields(self, names: &[FieldName]) -> String {
        match self {
            Self::Command => format!("pass {}", field_flags(names)),
            Self::Library => {
                let calls = Vec::from_iter(names.iter().map(|name| format!("field({name:?})")));
                format!("use `Options::{}`", calls.join("."))
            }
        }
    }
}

/// The flags that read only the fields with these `names`, in backticks.
fn field_flags(names: &[FieldName]) -> String {
    let flags = Vec::from_iter(names.iter().map(|name| format!("--field {}", for_a_shell(name))));
    format!("`{}`", flags.join(" "))
}

/// `word` with quotes around it, if a shell would need them.
fn for_a_shell(word: &str) -> String {
    let word = printable(word.as_bytes());
    match word.chars().all(|each| each.is_alphanumeric() || "/._-".contains(each)) {
        true => word,
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// The flags, in backticks, that are likeliest to remove `finding`.
pub(in crate::diagnostic) fn remedy(finding: &Finding) -> Option<String> {
    if !finding.other_fields.is_empty() {
        return Some(field_flags(&finding.other_fields));
    }
    let setting = match (&finding.fault, finding.repair) {
        (&Fault::OtherBase { axis, used }, _) => Setting::Base(axis, used),
        (_, RepairAdvice::Repair) => Setting::Repair,
        (_, RepairAdvice::RepairWithoutBlocks) => Setting::RepairWithoutBlocks,
        (&Fault::MissingCells(MissingCause::OpenBase(axis)), _) => Setting::Base(axis, 1),
        (Fault::MissingCells(MissingCause::Unknown), _) => Setting::Partial,
        (Fault::Unsolved(_) | Fault::LateField { fills_field: true, .. }, _) => Setting::Partial,
        (Fault::Conflicts { cause: ConflictCause::OnlyBlocks, .. }, _) => Setting::NoBlocks,
        _ => return None,
    };
    Some(Audience::Command.name(setting))
}

/// The command-line arguments that would mend `fault`.
pub(in crate::diagnostic) fn arguments(fault: &Fault) -> Vec<String> {
    match fault {
        Fault::OtherBase { axis, used } => {
            vec![format!("--{}-base", axis.name()), used.to_string()]
        }
        Fault::Repaired(mended) => arguments(mended),
        _ => Vec::new(),
    }
}

/// The command that `finding` calls for, on the input called `name` as it is read with `options`.
pub(in crate::diagnostic) fn command(
    finding: &Finding,
    name: &str,
    options: &Options,
) -> Option<String> {
    let convert = |flags: &[(bool, &str)]| {
        let bases = [
            (options.numbering.row == 1, " --row-base 1"),
            (options.numbering.column == 1, " --column-base 1"),
        ];
        let flags = flags.iter().chain(&bases).filter(|(is_set, _)| *is_set);
        format!("sudoku-transpose convert{}", String::from_iter(flags.map(|(_, flag)| *flag)))
    };
    let file = || if name == STDIN { "-".to_owned() } else { for_a_shell(name) };
    let is_packed = [".gz", ".zst"].iter().any(|end| name.ends_with(end));
    match finding.fault {
        _ if options.audience == Audience::Library => None,
        Fault::Turns(Parting::Dropped { has_bare_lines: true }) if !is_packed && name != STDIN => {
            Some(format!(": `paste -d, - - < {}`", file()))
        }
        Fault::Turns(_) => {
            let from = options.format.map(|format| format!(" --from {format}"));
            let fields =
                options.fields.iter().map(|name| format!(" --field {}", for_a_shell(name)));
            let reading = String::from_iter(from.into_iter().chain(fields));
            let convert = convert(&[(true, " --partial"), (options.repair, " --repair")]);
            Some(format!(": `{convert}{reading} --to line {} | paste -d, - -`", file()))
        }
        _ if finding.repair == RepairAdvice::RepairACopy => {
            let convert = convert(&[
                (true, " --repair"),
                (options.partial, " --partial"),
                (options.rules.has_blocks(), " --blocks"),
            ]);
            Some(format!("; `{convert} {} --out mended.txt` writes a mended copy", file()))
        }
        _ => None,
    }
}
