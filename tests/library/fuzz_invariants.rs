//! The fuzz targets' invariants, on their seeds with seeded damage and on what they have found.

use std::fs;

use crate::grids::{for_seeds, pick};
use crate::invariants::{self, Case};

fn files(folder: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn holds_under_damage(seeds: u64, invariant: fn(&Case)) {
    files("tests/regressions").iter().for_each(|bytes| invariant(&Case::new(bytes)));
    let files = files("tests/seeds");
    for_seeds(seeds, |rng| {
        let mut bytes = rng.choice(&files).unwrap().clone();
        for _ in 0..rng.usize(..4) {
            let (at, other) = (rng.usize(..bytes.len() - 1), rng.usize(..bytes.len() - 1));
            let byte = pick(rng, b"0123456789..x_* \t\r\n,;\"#/[]a\x1b\xe9\0");
            match rng.usize(..4) {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                2 => bytes.swap(at, other),
                _ => drop(bytes.remove(at)),
            }
        }
        invariant(&Case::new(&bytes));
    });
}

#[test]
fn what_is_accepted_reads_back() {
    holds_under_damage(3000, invariants::accepted_grids_read_back);
}

#[test]
fn it_does_not_matter_how_the_bytes_arrive() {
    holds_under_damage(60, invariants::pieces_do_not_matter);
}

#[test]
fn the_fast_path_agrees_with_the_parser() {
    holds_under_damage(3000, invariants::fast_path_agrees);
}

#[test]
fn diagnostics_are_fit_to_show() {
    holds_under_damage(2000, invariants::diagnostics_are_fit_to_show);
}

#[test]
fn fixes_match_the_repair() {
    holds_under_damage(3000, invariants::fixes_match_the_repair);
}
