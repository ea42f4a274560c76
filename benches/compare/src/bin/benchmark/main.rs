//! Builds the command, makes the data, checks every output, and prints the timings as Markdown.

mod data;
mod one_grid;
mod timing;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use data::Kind;
use timing::{Program, race};

const LINES: usize = 1_000_000;
const ROUNDS: usize = 11;

struct Bench {
    ours: PathBuf,
    /// Holds the programs of this package, and the data.
    folder: PathBuf,
}

fn main() -> io::Result<()> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let product = package.join("../..");
    for folder in [&product, package] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--target-dir", "target"]).current_dir(folder);
        cargo.status()?.success().then_some(()).ok_or(io::Error::other("the build failed"))?;
    }
    let ours = product.join("target/release/sudoku-transpose");
    let bench = Bench { ours, folder: package.join("target/release") };

    println!(
        "| Input | ms | `cat` | Peer | Against `cat` | Against the peer | One thread | No SIMD | MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    Kind::ALL.into_iter().try_for_each(|kind| bench.collection(kind))?;
    bench.ten_million()?;
    bench.start_to_exit(&product.join("fixtures/solved.txt"))?;
    one_grid::region_threads();
    one_grid::repair();
    ["input", "expected"].iter().try_for_each(|name| fs::remove_file(bench.folder.join(name)))
}

fn memory(program: &Program) -> String {
    program.peak_memory().map_or("no GNU time".to_owned(), |mebibytes| format!("{mebibytes:.1}"))
}

impl Bench {
    fn collection(&self, kind: Kind) -> io::Result<()> {
        let [input, expected] = ["input", "expected"].map(|name| self.folder.join(name));
        kind.write(LINES, &input, &expected)?;
        let partial: &[&str] = if kind == Kind::Puzzles { &["--partial"] } else { &[] };
        let ours = |more: &[&str]| {
            Program::new(&self.ours, &[&["--blocks"], partial, more].concat(), &input)
        };
        let general = Program::new(self.folder.join("general"), partial, &input);
        let mut programs =
            vec![Program::new("cat", &[], &input), ours(&[]), ours(&["--threads", "1"])];
        let peer = self.folder.join("peer");
        programs.extend(kind.peer_mode().map(|mode| Program::new(peer, &[mode], &input)));
        programs[1..].iter().chain([&general]).try_for_each(|program| program.check(&expected))?;

        let (times, no_simd) = (race(&programs, ROUNDS)?, race(&[general], 3)?[0]);
        let (cat, time, one_thread) = (times[0], times[1], times[2]);
        let [peer, speed] = times.get(3).map_or(["–".to_owned(), "–".to_owned()], |peer| {
            [format!("{peer:.0}"), format!("{:.1}×", peer / time)]
        });
        let (name, ratio, memory) = (kind.name(), time / cat, memory(&programs[1]));
        println!(
            "| {name} | {time:.0} | {cat:.0} | {peer} | {ratio:.1}× | {speed} | {one_thread:.0} | \
             {no_simd:.0} | {memory} |"
        );
        Ok(())
    }

    fn ten_million(&self) -> io::Result<()> {
        let [input, million] = ["input", "expected"].map(|name| self.folder.join(name));
        Kind::Line.write(LINES, &input, &million)?;
        let mut file = File::create(&input)?;
        (0..10).try_for_each(|_| io::copy(&mut File::open(&million)?, &mut file).map(drop))?;
        file.sync_all()?;
        let programs = [&million, &input].map(|path| Program::new(&self.ours, &["--blocks"], path));
        let times = race(&programs, ROUNDS)?;
        println!("\n| `line` grids | ms | MiB |\n|---|--:|--:|");
        for (index, name) in ["one million", "ten million"].iter().enumerate() {
            println!("| {name} | {:.0} | {} |", times[index], memory(&programs[index]));
        }
        Ok(())
    }

    fn start_to_exit(&self, grid: &Path) -> io::Result<()> {
        let programs =
            [Program::new(&self.ours, &["--blocks"], grid), Program::new("cat", &[], grid)];
        let times = race(&programs, 1001)?;
        let (ours, cat) = (times[0], times[1]);
        println!("\nOne grid, start to exit: {ours:.2} ms, `cat` {cat:.2} ms, {:.2}×", ours / cat);
        Ok(())
    }
}
