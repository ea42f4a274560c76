//! Checks and times the rows, and prints their tables.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::checks::Check;
use crate::data::{Data, Text};
use crate::row::{Other, Row};
use crate::rows;
use crate::targets::{Figures, Target, cell, memory_cell};
use crate::timing::{Program, race};

const ROUNDS: usize = 7;

pub struct Bench {
    pub ours: PathBuf,
    pub other: Option<PathBuf>,
    pub peer: PathBuf,
    pub folder: PathBuf,
    pub keeps_inputs: bool,
    pub blocks: usize,
}

/// A row's data, and the files that hold it.
struct Input {
    data: Data,
    file: DataFile,
    reference: Option<DataFile>,
}

/// A file that is there for as long as this lives.
pub struct DataFile {
    pub path: PathBuf,
    is_kept: bool,
}

impl Drop for DataFile {
    fn drop(&mut self) {
        if !self.is_kept {
            fs::remove_file(&self.path).ok();
        }
    }
}

fn command(binary: &Path, args: &[&str], input: &Path) -> Program {
    Program::new(binary, &[args, &["--blocks"]].concat(), input)
}

impl Bench {
    /// Returns whether every output was right.
    pub fn print_times(&self, rows: &[Row]) -> io::Result<bool> {
        let line = self.input(&rows::line(), "baseline-line", false)?;
        println!(
            "| Input | MB | ms | One thread | `cat` | By the byte, against `line` | Peer | \
             Against the peer | Other binary | MiB | Target |"
        );
        println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|---|");
        let mut is_all_right = true;
        for row in rows {
            let input = self.input(row, &row.file_name(), self.keeps_inputs)?;
            let megabytes = input.data.input.bytes() as f64 / 1e6;
            let figures = self.measure(row, &input, &line)?;
            is_all_right &= figures.is_some();
            let cells = figures.map_or("WRONG OUTPUT".to_owned(), |figures| cells(row, &figures));
            println!("| {} | {megabytes:.0} | {cells} |", row.name);
        }
        Ok(is_all_right)
    }

    /// Both sizes come through a pipe, since the larger would take gigabytes of disk.
    pub fn print_growth(&self, rows: &[Row]) {
        println!("\n| Input, through a pipe | ms | At ten times | Growth | MiB | At ten times |");
        println!("|---|--:|--:|--:|--:|--:|");
        // A reference would need a second pipe.
        for row in rows.iter().filter(|row| row.reference.is_none()) {
            let program = command(&self.ours, row.args, Path::new("-"));
            let once = row.data(self.blocks).input;
            let mut ten_times = once.clone();
            ten_times.blocks *= 10;
            let run = |text: Text| program.time_and_memory(Some(&text)).unzip();
            let [(time, memory), (long_time, long_memory)] = [once, ten_times].map(run);
            let growth = long_time.zip(time).map(|(long, short)| long / short);
            let times = [cell(time, 0, ""), cell(long_time, 0, ""), cell(growth, 1, "×")];
            let memories = [memory, long_memory].map(memory_cell);
            println!("| {} | {} | {} |", row.name, times.join(" | "), memories.join(" | "));
        }
    }

    fn input(&self, row: &Row, name: &str, is_kept: bool) -> io::Result<Input> {
        let data = row.data(self.blocks);
        let save = |name: &str, text: &Text| self.file(name, is_kept, |file| text.write(file));
        let file = save(name, &data.input)?;
        let reference =
            data.reference.as_ref().map(|text| save(&format!("{name}-reference"), text));
        Ok(Input { data, file, reference: reference.transpose()? })
    }

    pub fn file(
        &self,
        name: &str,
        is_kept: bool,
        write: impl FnOnce(&File) -> io::Result<()>,
    ) -> io::Result<DataFile> {
        let path = self.folder.join(name);
        let file = File::create(&path)?;
        write(&file)?;
        // Writing back to disk must not run beside the timed part.
        file.sync_all()?;
        Ok(DataFile { path, is_kept })
    }

    /// A program whose output is wrong is not timed. If it is ours, there are no figures.
    fn measure(&self, row: &Row, input: &Input, line: &Input) -> io::Result<Option<Figures>> {
        let checked =
            |program: Program, check: Check, data: &Data| -> io::Result<Option<Program>> {
                let output = program.output()?;
                let has_status = output.status.code() == Some(row.status);
                Ok((has_status && check(data, &output.stdout)).then_some(program))
            };
        let mut args = row.args.to_vec();
        if let Some(((flag, _), file)) = row.reference.zip(input.reference.as_ref()) {
            args.extend([flag, file.path.to_str().ok_or(io::ErrorKind::InvalidFilename)?]);
        }
        let program = |binary: &Path, more: &[&str]| {
            command(binary, &[&args, more].concat(), &input.file.path)
        };
        let run = |more: &[&str]| checked(program(&self.ours, more), row.check, &input.data);
        let Some(ours) = run(row.threads)? else { return Ok(None) };
        let Some(one_thread) = run(&["--threads", "1"])? else { return Ok(None) };
        let other = self.other.as_ref().map_or(Ok(None), |binary| {
            if let Some(alike) = checked(program(binary, row.threads), row.check, &input.data)? {
                return Ok(Some(alike));
            }
            let Other { args, output, check } = row.other;
            let data = output.map(|output| Row { output, ..row.clone() }.data(self.blocks));
            let program = program(binary, &[row.threads, args].concat());
            checked(program, check.unwrap_or(row.check), data.as_ref().unwrap_or(&input.data))
        })?;
        let peer = row.peer.map_or(Ok(None), |(args, check)| {
            checked(Program::new(&self.peer, args, &input.file.path), check, &input.data)
        })?;

        let needs_pairs = row.targets.iter().any(|each| matches!(each, Target::OfTransposing(_)));
        let pairs = needs_pairs.then(|| self.input(&rows::pairs(), "baseline-pairs", false));
        let pairs = pairs.transpose()?;
        let transposing = pairs.as_ref().map(|pairs| command(&self.ours, &[], &pairs.file.path));
        let cat = Program::new("cat", &[], &input.file.path);
        let baseline = command(&self.ours, &[], &line.file.path);

        let optional = [&peer, &transposing, &other].map(Option::as_ref);
        let ([time, one_thread, cat, line_time], [peer, transposing, other]) =
            race([&ours, &one_thread, &cat, &baseline], optional, ROUNDS)?;
        // Copies count as the bytes that they stand for.
        let bytes = |input: &Input| (input.data.input.bytes() * input.data.copies) as f64;
        let by_the_byte = (time / bytes(input)) / (line_time / bytes(line));
        let mebibytes = ours.time_and_memory(None).map(|(_, mebibytes)| mebibytes);
        Ok(Some(Figures {
            time,
            one_thread,
            cat,
            by_the_byte,
            peer,
            transposing,
            other,
            mebibytes,
        }))
    }
}

fn cells(row: &Row, figures: &Figures) -> String {
    let Figures { time, one_thread, cat, by_the_byte, peer, other, mebibytes, .. } = *figures;
    let verdicts: Vec<_> = row.all_targets().filter_map(|each| each.verdict(figures)).collect();
    [
        format!("{time:.0} | {one_thread:.0} | {cat:.0} | {by_the_byte:.1}×"),
        cell(peer, 0, ""),
        cell(peer.map(|peer| peer / time), 1, "×"),
        cell(other, 0, ""),
        memory_cell(mebibytes),
        verdicts.join("; "),
    ]
    .join(" | ")
}
