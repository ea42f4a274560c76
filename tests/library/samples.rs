//! What is marked in a record: every sample, by the same path in each record, and never a guess.

use fastrand::Rng;
use serde_json::{Value, json};
use sudoku_transpose::{Answer, Format, Job, Options, Symmetry, Task};

use crate::grids::{digits, for_seeds, pick, puzzle, solved};
use crate::invariants::Outcome;

fn held_to_target() -> Options {
    Options::new().reference_field("target", Answer::Image(Symmetry::IDENTITY))
}

/// The verdict in each of the report's rows, and the errors.
fn verdicts(options: Options, text: &str) -> (Vec<String>, String) {
    let outcome = Outcome::of(Job::new(Task::ReportJson, options), text.as_bytes());
    let rows = serde_json::Deserializer::from_slice(&outcome.out).into_iter::<Value>();
    let verdicts = rows.map(|row| row.unwrap()["verdict"].as_str().unwrap().to_owned()).collect();
    (verdicts, outcome.diagnostics.iter().map(|each| each.to_short()).collect())
}

fn json_lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

/// A sample that is right, wrong or missing, and its verdict. `None` is one that is left out.
fn sample(solution: &str, has_failed: bool, rng: &mut Rng) -> (Option<Value>, &'static str) {
    match rng.u8(if has_failed { 3.. } else { 0.. }) % 7 {
        0 | 1 if !has_failed => (Some(json!(format!("It is {solution}."))), "valid"),
        2 if !has_failed => (Some(json!(digits(&solved(rng).rows()))), "invalid"),
        _ => (
            pick(rng, &[None, Some(json!(null)), Some(json!("")), Some(json!("I give up."))]),
            "unreadable",
        ),
    }
}

#[test]
fn each_of_k_samples_has_its_row() {
    for_seeds(300, |rng| {
        let (k, layout) = (rng.usize(1..12), rng.usize(..4));
        let (mut records, mut planted) = (Vec::new(), Vec::new());
        for number in 0..rng.usize(1..6) {
            let (solution, has_failed) = (digits(&solved(rng).rows()), rng.u8(..3) == 0);
            let mut samples = Vec::from_iter((0..k).map(|_| sample(&solution, has_failed, rng)));
            if number == 0 {
                // A path that no record has is bad usage.
                samples[0].0.get_or_insert(json!(null));
            }
            planted.extend(samples.iter().map(|(_, verdict)| *verdict));
            let texts = samples.iter().map(|(text, _)| text.clone());
            let choice = |text: Option<Value>| {
                text.map_or(json!({"error": "timeout"}), |text| json!({"text": text}))
            };
            let out: Value = match layout {
                0 => texts.map(Option::unwrap_or_default).collect(),
                1 => json!([Value::from_iter(texts.map(Option::unwrap_or_default))]),
                2 => texts.map(choice).collect(),
                _ => texts.map(|text| json!({"choices": [choice(text)]})).collect(),
            };
            records.push(json!({"target": solution, "out": out}));
        }
        let field = ["out", "out", "out.*.text", "out.*.choices.*.text"][layout];
        let text = if rng.bool() { json_lines(&records) } else { format!("{:#}", json!(records)) };
        assert_eq!(verdicts(held_to_target().field(field), &text).0, planted, "{text}");
    });
}

#[test]
fn a_name_stands_for_one_path_in_every_record() {
    let grid = digits(&solved(&mut Rng::with_seed(0)).rows());
    let answered = json!({"target": grid, "doc": {"answer": grid}, "answer": grid});
    let failed = json!({"target": grid, "doc": {"answer": grid}});
    let mark = |records: &[Value]| verdicts(held_to_target().field("answer"), &json_lines(records));
    assert_eq!(mark(&[answered.clone(), failed.clone()]).0, ["valid", "unreadable"]);
    assert_eq!(mark(&[failed.clone(), answered.clone()]).0, ["unreadable", "valid"]);
    let (_, said) = mark(&[vec![failed; 3000], vec![answered]].concat());
    assert!(said.contains("sudoku::usage") && said.contains("`doc.answer`"), "{said}");
}

#[test]
fn the_answer_must_be_named_unless_it_is_the_only_other_field() {
    let rng = &mut Rng::with_seed(0);
    let grid = solved(rng);
    let [clues, solution] = [puzzle(&grid, 30, rng), grid].map(|grid| digits(&grid.rows()));
    let mark =
        |text: String| verdicts(Options::new().reference_field("puzzle", Answer::Solution), &text);
    let [failed, refused] = [
        json!({"puzzle": clues, "solution": solution}),
        json!({"puzzle": clues, "solution": solution, "reply": "I cannot."}),
    ];
    for text in [
        json_lines(&[refused.clone(), refused.clone()]),
        json_lines(&[vec![failed; 3000], vec![refused]].concat()),
        format!("puzzle,solution,reply\n{clues},{solution},I cannot.\n"),
        format!("puzzle,solution,reply\n{clues},{solution},\n"),
    ] {
        let (_, said) = mark(text);
        assert!(
            said.contains("sudoku::usage")
                && said.contains("`solution`")
                && said.contains("`reply`"),
            "{said}"
        );
    }
    let numbered = |reply: &str| json!({"id": 7, "puzzle": clues, "reply": reply});
    for text in [
        json_lines(&[numbered("I cannot."), numbered(&solution)]),
        format!("id,puzzle,reply\n1,{clues},I cannot.\n2,{clues},{solution}\n"),
    ] {
        assert_eq!(mark(text).0, ["unreadable", "valid"]);
    }
}

#[test]
fn a_right_sample_is_marked_beside_those_that_are_cut_short() {
    for_seeds(100, |rng| {
        let right = digits(&solved(rng).rows());
        let mut samples = Vec::from_iter((0..rng.usize(2..10)).map(|_| &right[..rng.usize(5..70)]));
        let at = rng.usize(..samples.len());
        samples[at] = &right;
        let cells = |sample: &&str| Value::from_iter(sample.bytes().map(|digit| digit - b'0'));
        let out = if rng.bool() { json!(samples) } else { samples.iter().map(cells).collect() };
        let text = json_lines(&[json!({"target": right, "out": out})]);
        let (found, _) = verdicts(held_to_target().field("out"), &text);
        let are_valid = Vec::from_iter(found.iter().map(|verdict| verdict == "valid"));
        assert_eq!(are_valid, Vec::from_iter((0..samples.len()).map(|own| own == at)), "{text}");
    });
}

#[test]
fn no_models_thoughts_are_marked() {
    let tags = [
        ["<think>", "</think>", ""],
        ["<seed:think>", "</seed:think>", "<seed:eos>"],
        ["[THINK]", "[/THINK]", ""],
        ["◁think▷", "◁/think▷", ""],
        [
            "<|channel|>analysis<|message|>",
            "<|end|><|start|>assistant<|channel|>final<|message|>",
            "<|return|>",
        ],
    ];
    for_seeds(60, |rng| {
        let [open, close, end] = pick(rng, &tags);
        let (right, wrong) = (solved(rng), solved(rng));
        let format = pick(rng, &[Format::Digits, Format::Line, Format::Spaced, Format::Json]);
        let target = digits(&right.rows());
        let [right, wrong] = [right, wrong].map(|grid| grid.to_text(format).trim_end().to_owned());
        let replies = [
            (format!("{open}{right}{close}I cannot solve it.{end}"), "unreadable"),
            (format!("{right}{close}I cannot solve it.{end}"), "unreadable"),
            (format!("{open}Try:\n{right}\nBut wait"), "unreadable"),
            (format!("{open}{wrong}{close}{right}{end}"), "valid"),
            (format!("{open}{right}{close}{wrong}{end}"), "invalid"),
        ];
        for (reply, verdict) in replies {
            let text = json_lines(&[json!({"target": target, "reply": reply})]);
            assert_eq!(verdicts(held_to_target(), &text).0, [verdict], "{reply}");
        }
    });
}
