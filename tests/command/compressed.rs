//! gzip and zstd, in and out, and the names that `--out` refuses.

use std::fs;

use crate::sandbox::Sandbox;

/// With `many.gz` and `many.zst`, each of 1,000 grids.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("many", sandbox.read("fixtures/solved.txt").repeat(1000));
    sandbox.stdout("gzip < many > many.gz");
    sandbox.write("many.zst", zstd::encode_all(sandbox.read("many").as_bytes(), 0).unwrap());
    sandbox
}

#[test]
fn every_member_is_read_whatever_the_name() {
    let sandbox = sandbox();
    sandbox.write("skippable", b"\x50\x2a\x4d\x18\x02\0\0\0ab");
    sandbox.write("padding", vec![0; 100_000]);
    for parts in [
        "many.gz many.gz",
        "many.gz padding many.gz padding",
        "many.zst many.zst",
        "skippable many.zst many.zst",
    ] {
        for input in ["joined.txt", "< joined.txt"] {
            let script = format!("cat {parts} > joined.txt; sudoku-transpose check {input}");
            assert_eq!(sandbox.stdout(&script), "2000 grids: 2000 valid, 0 invalid\n");
        }
    }
    sandbox.stdout("cp many plain.gz; sudoku-transpose check plain.gz");
}

#[test]
fn a_stream_that_is_cut_off_or_corrupt_is_a_failure() {
    let sandbox = sandbox();
    for name in ["many.gz", "many.zst", "own.zst"] {
        sandbox.stdout("sudoku-transpose many -o own.zst");
        let whole = fs::read(sandbox.path(name)).unwrap();
        let mut damaged = vec![[&whole[..], b"junk after the end"].concat()];
        damaged.extend([3, 12, whole.len() / 2, whole.len() - 1].map(|end| whole[..end].to_vec()));
        // Only these two end in a checksum.
        if name != "many.zst" {
            damaged.push([&whole[..whole.len() - 1], &[!whole[whole.len() - 1]]].concat());
        }
        for bytes in damaged {
            sandbox.write("damaged", bytes);
            let ran = sandbox.run("sudoku-transpose --skip-invalid damaged -o new");
            assert!(ran.status == 2 && ran.stderr.contains("cannot read damaged"), "{ran:?}");
            assert!(!sandbox.path("new").exists());
        }
    }
}

#[test]
fn limits_apply_to_the_unpacked_text() {
    let ran = Sandbox::new().run("gzip -1 < /dev/zero 2> /dev/null | sudoku-transpose");
    assert!(ran.status == 1 && ran.stderr.contains("sudoku::too_large"), "{ran:?}");
}

#[test]
fn out_compresses_and_the_inner_extension_chooses_the_format() {
    let sandbox = sandbox();
    sandbox.stdout("for name in a.csv a.csv.gz A.CSV.ZST; do sudoku-transpose fixtures/soln1.txt -o $name; done");
    assert_eq!(sandbox.stdout("gzip -d < a.csv.gz"), sandbox.read("a.csv"));
    let unpacked = zstd::decode_all(fs::File::open(sandbox.path("A.CSV.ZST")).unwrap()).unwrap();
    assert_eq!(unpacked, sandbox.read("a.csv").as_bytes());
    let in_place = sandbox.stdout("sudoku-transpose many.gz -o many.gz; gzip -d < many.gz");
    assert!(in_place == sandbox.transposed_fixture().repeat(1000));
}

#[test]
fn an_empty_archive_is_not_written() {
    let sandbox = sandbox();
    let ran = sandbox.run("sudoku-transpose --skip-invalid fixtures/part1.txt -o new.gz");
    assert!(ran.status == 1 && !sandbox.path("new.gz").exists(), "{ran:?}");
}

#[test]
fn a_name_that_promises_another_kind_of_file_is_bad_usage() {
    let sandbox = Sandbox::new();
    for name in ["a.parquet", "a.NPY", "a.xlsx", "a.zip", "a.csv.xz", "a.tar.gz", "a.gz.gz"] {
        let ran = sandbox.run(&format!("sudoku-transpose fixtures/solved.txt --to csv -o {name}"));
        assert!(ran.status == 2 && ran.stderr.contains(name), "{ran:?}");
        assert!(!sandbox.path(name).exists());
    }
}
