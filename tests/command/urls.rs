//! URLs, against a loopback server that each test starts.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use crate::sandbox::Sandbox;

const GRID: &str = include_str!("../../fixtures/solved.txt");

/// Gives each connection the next answer and returns `host:port`. If it `hangs`, it then stays
/// silent until the client leaves.
fn serve(answers: Vec<String>, hangs: bool) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for answer in answers {
            let (mut stream, _) = listener.accept().unwrap();
            let mut request =
                BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
            request.find(String::is_empty);
            stream.write_all(answer.as_bytes()).unwrap();
            if hangs {
                request.count();
            }
        }
    });
    address
}

fn answer(status: &str, length: usize, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}")
}

fn assert_fails(answer: String, hangs: bool, cause: &str) {
    let address = serve(vec![answer], hangs);
    let timeout = if hangs { 0.2 } else { 30.0 };
    let ran = Sandbox::new().run(&format!(
        "sudoku-transpose --error-format short --timeout {timeout} http://ann:secret@{address}/grid"
    ));
    let url = format!("http://ann:***@{address}/grid");
    let expected = format!("{url}: error[sudoku::io]: cannot read {url}: {cause} (help: ");
    assert!(ran.stderr.starts_with(&expected) && ran.stderr.lines().count() == 1, "{ran:?}");
    assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
}

#[test]
fn a_redirect_is_followed() {
    let answers =
        [answer("302 Found\r\nLocation: /new", 0, ""), answer("200 OK", GRID.len(), GRID)];
    let (sandbox, address) = (Sandbox::new(), serve(answers.into(), false));
    let fetched = sandbox.stdout(&format!("sudoku-transpose http://{address}/old"));
    assert_eq!(fetched, sandbox.transposed_fixture());
}

#[test]
fn a_large_data_set_is_streamed() {
    let body = GRID.repeat(40_000);
    let address = serve(vec![answer("200 OK", body.len(), &body)], false);
    let verdict = Sandbox::new().stdout(&format!("sudoku-transpose check http://{address}/"));
    assert_eq!(verdict, "40000 grids: 40000 valid, 0 invalid\n");
}

#[test]
fn an_error_status_is_not_read_as_a_grid() {
    let cause = "the server answered with HTTP status 404";
    assert_fails(answer("404 Not Found", GRID.len(), GRID), false, cause);
}

#[test]
fn a_body_that_is_cut_off_fails_even_after_a_whole_grid() {
    assert_fails(answer("200 OK", 2 * GRID.len(), GRID), false, "the server's answer was cut off");
}

#[test]
fn a_silent_server_times_out_before_or_in_the_body() {
    for said in [String::new(), answer("200 OK", GRID.len(), "005 014")] {
        assert_fails(said, true, "timed out: the server was silent for 0.2 s");
    }
}

#[test]
fn a_password_is_never_printed() {
    for format in ["full", "short", "json"] {
        let address = serve(vec![answer("200 OK", 3, "00x"); 2], false);
        let url = format!("http://ann:secret@{address}/");
        for arguments in [
            format!("check {url} {url}"),
            format!("'http://ann:a secret@{address}/'"),
            format!("--to {url}"),
        ] {
            let script = format!("sudoku-transpose --error-format {format} {arguments} 2>&1");
            let said = Sandbox::new().run(&script).stdout;
            assert!(said.contains("ann:***@") && !said.contains("secret"), "{said}");
        }
    }
}
