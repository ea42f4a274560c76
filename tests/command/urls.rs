//! URLs, against a loopback server that each test starts.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::sandbox::Sandbox;
use crate::server::{GRID, answer, grid_of_no_stated_length, listen, redirect, reply, whole_grid};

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

fn assert_fails(answer: String, hangs: bool, cause: &str) {
    let address = serve(vec![answer], hangs);
    let timeout = if hangs { 0.2 } else { 30.0 };
    let ran = Sandbox::new().run(&format!(
        "sudoku-transpose --error-format short --timeout {timeout} http://ann:secret@{address}/grid"
    ));
    let url = format!("http://***:***@{address}/grid");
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
fn only_200_and_203_are_a_whole_file() {
    for (status, body) in [(206, GRID), (204, ""), (304, ""), (302, "")] {
        let cause = format!("the server answered with HTTP status {status}, not with a whole file");
        assert_fails(answer(&format!("{status} So"), body.len(), body), false, &cause);
    }
    for whole in [answer("203 So", GRID.len(), GRID), grid_of_no_stated_length()] {
        let address = serve(vec![whole], false);
        Sandbox::new().stdout(&format!("sudoku-transpose http://{address}/"));
    }
}

#[test]
fn a_reset_is_not_the_end_of_a_body() {
    let address = listen(|mut stream| {
        reply(&mut stream, grid_of_no_stated_length());
        rustix::net::sockopt::set_socket_linger(&stream, Some(Duration::ZERO)).unwrap();
    });
    let sandbox = Sandbox::new();
    sandbox.write("keep", "precious");
    let ran =
        sandbox.run(&format!("sudoku-transpose --error-format short http://{address}/ -o keep"));
    assert!(ran.status == 2 && ran.stderr.contains("cut off"), "{ran:?}");
    assert_eq!(sandbox.read("keep"), "precious");
}

#[test]
fn a_login_is_percent_decoded_and_stays_with_its_server() {
    let (sender, requests) = mpsc::channel();
    let other_sender = sender.clone();
    let other =
        listen(move |mut stream| other_sender.send(reply(&mut stream, whole_grid())).unwrap());
    let mut answers = [redirect("next"), redirect(&format!("http://{other}/"))].into_iter();
    let address =
        listen(move |mut stream| sender.send(reply(&mut stream, answers.next().unwrap())).unwrap());
    Sandbox::new().stdout(&format!("sudoku-transpose http://a%40b:c%2Fd@{address}/"));
    // `a@b:c/d` in base64.
    let logged_in = requests.iter().take(3).filter(|head| head.contains("Basic YUBiOmMvZA=="));
    assert_eq!(logged_in.map(|head| head.contains(&address)).collect::<Vec<bool>>(), [true; 2]);
}

#[test]
fn a_redirect_loop_or_one_to_a_file_is_an_error() {
    for (location, cause) in [("/", "more than 10 times"), ("file:///grid", "no http(s) URL")] {
        let address = listen(move |mut stream| drop(reply(&mut stream, redirect(location))));
        let ran =
            Sandbox::new().run(&format!("sudoku-transpose --error-format short http://{address}"));
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_compressed_download_is_unpacked() {
    let sandbox = Sandbox::new();
    sandbox.stdout("sudoku-transpose convert fixtures/solved.txt -o grid.gz");
    let packed = std::fs::read(sandbox.path("grid.gz")).unwrap();
    for status in ["200 OK", "200 OK\r\nContent-Encoding: gzip"] {
        let whole = [answer(status, packed.len(), "").as_bytes(), &packed].concat();
        let address = listen(move |mut stream| drop(reply(&mut stream, &whole)));
        let fetched = sandbox.stdout(&format!("sudoku-transpose http://{address}/"));
        assert_eq!(fetched, sandbox.transposed_fixture());
    }
}
