//! The benchmark's arguments.

use std::path::PathBuf;

pub const USAGE: &str = "\
usage: benchmark [OPTIONS] [NAME]...

Times the rows whose names contain a NAME, or all of them.

  --against BINARY  time this binary too, such as an earlier release
  --binary BINARY   time this binary, and do not build the command
  --keep FOLDER     leave the inputs in this folder, for profiling
  --ten-times       also show time and memory at ten times the size
  --small           use a twentieth of the data: enough to check the outputs, not to time them";

#[derive(Default)]
pub struct Settings {
    names: Vec<String>,
    pub against: Option<PathBuf>,
    pub binary: Option<PathBuf>,
    pub keep: Option<PathBuf>,
    pub ten_times: bool,
    pub small: bool,
}

impl Settings {
    pub fn parse(mut args: impl Iterator<Item = String>) -> Option<Self> {
        let mut settings = Self::default();
        while let Some(arg) = args.next() {
            match arg.as_str() {
                "--against" => settings.against = Some(args.next()?.into()),
                "--binary" => settings.binary = Some(args.next()?.into()),
                "--keep" => settings.keep = Some(args.next()?.into()),
                "--ten-times" => settings.ten_times = true,
                "--small" => settings.small = true,
                _ if arg.starts_with('-') => return None,
                _ => settings.names.push(arg),
            }
        }
        Some(settings)
    }

    pub fn selects(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|part| name.contains(part))
    }
}
