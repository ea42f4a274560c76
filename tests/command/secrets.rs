//! A URL's user, password and query are hidden wherever the URL is shown, however it is typed.

use serde_json::Value;

use crate::sandbox::Sandbox;
use crate::server::{answer, listen, reply};

/// Checks that a report names `typed` as `shown`, and that no kind of message has the word
/// `secret`. Every request goes to a proxy on loopback, so no host is looked up.
fn assert_shown_as(typed: &str, shown: &str) {
    let proxy = listen(|mut stream| drop(reply(&mut stream, answer("404 Not Found", 0, ""))));
    let command = format!("all_proxy={proxy} sudoku-transpose");
    let sandbox = Sandbox::new();
    let report = sandbox.run(&format!("{command} check --report json '{typed}'")).stdout;
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["input"], shown);
    for arguments in [
        format!("check --report csv '{typed}'"),
        format!("--error-format json fixtures/solved.txt '{typed}'"),
        format!("check --error-format short --puzzle='{typed}' fixtures/solved.txt"),
        format!("--to '{typed}'"),
        format!("--to='{typed}'"),
        format!("--to:'{typed}'"),
    ] {
        let ran = sandbox.run(&format!("{command} {arguments} 2>&1"));
        assert!(ran.status == 2 && !ran.stdout.contains("secret"), "{arguments}: {ran:?}");
    }
}

#[test]
fn a_password_is_never_printed() {
    for format in ["full", "short", "json"] {
        let address = listen(|mut stream| drop(reply(&mut stream, answer("200 OK", 3, "00x"))));
        let url = format!("http://ann:secret@{address}/");
        for arguments in [
            format!("check {url} {url}"),
            format!("'http://ann:a secret@{address}/'"),
            format!("--to {url}"),
        ] {
            let script = format!("sudoku-transpose --error-format {format} {arguments} 2>&1");
            let said = Sandbox::new().run(&script).stdout;
            assert!(said.contains("***:***@") && !said.contains("secret"), "{said}");
        }
    }
}

#[test]
fn a_token_is_hidden_wherever_it_stands() {
    let address = listen(|mut stream| drop(reply(&mut stream, answer("404 Not Found", 0, ""))));
    for (login, path, shown) in [
        ("secret@", "", "//***@"),
        ("secret:@", "", "//***@"),
        ("secret:x-oauth-basic@", "", "//***:***@"),
        ("", "pkg@1/a", "/pkg@1/a"),
        ("", "a?key=secret&secret", "a?key=***&***"),
        ("ann:secret/@", "", "//***"),
        ("ann:12#secret@", "", "//***"),
    ] {
        let ran = Sandbox::new().run(&format!(
            "sudoku-transpose --error-format short 'http://{login}{address}/{path}'"
        ));
        assert!(ran.stderr.contains(shown) && !ran.stderr.contains("secret"), "{ran:?}");
    }
}

#[test]
fn a_mistyped_url_keeps_its_secrets() {
    for start in ["https:/", "https:", "https//", "HTTP;//", "htps://", "htps:/", " https://", ""] {
        assert_shown_as(
            &format!("{start}ann:secret@host.test/a?key=secret"),
            &format!("{start}***:***@host.test/a?key=***"),
        );
    }
    for (typed, shown) in [
        (r"https:\\secret@host.test\a", r"https:\\***@host.test\a"),
        ("http:///ann:secret@host.test", "http:///***:***@host.test"),
        ("https:/host.test/a?secret", "https:/host.test/a?***"),
        ("host.test/a?key=secret", "host.test/a?key=***"),
        ("ann:secret@host.test/?next=https://a.test", "***:***@host.test/?next=***"),
        ("htps//ann:secret@host.test", "***"),
    ] {
        assert_shown_as(typed, shown);
    }
}

#[test]
fn all_is_hidden_where_a_password_may_pass_for_the_host_or_the_path() {
    for address in [
        "ann:p@ss/secret@host.test",
        "ann:p@secret.test/x@host.test",
        "ann:12/secret@host.test",
        "ann.lee:12/secret@host.test",
        "20240117:12/secret@host.test",
        "ann:/secret@host.test",
        "secret/secret@host.test",
        "ann:secret/grid.txt",
        "ann:secret@host.test/?to=ann@secret",
        "host.test/http://ann:secret@host.test",
    ] {
        assert_shown_as(&format!("http://{address}"), "http://***");
    }
}

#[test]
fn a_query_shows_only_what_is_surely_a_name() {
    for (query, shown) in [
        ("secret==", "***"),
        ("secret=", "***"),
        ("secret==&page=2", "***&page=***"),
        ("secret;page=2", "***"),
        ("key=secret==#secret", "key=***"),
        ("to=ann@secret", "to=***"),
    ] {
        assert_shown_as(
            &format!("http://host.test/a?{query}"),
            &format!("http://host.test/a?{shown}"),
        );
    }
}

#[test]
fn a_path_is_shown_as_it_is() {
    for name in ["ann@uni.edu/a.txt", "grid?.txt", r"C:\ann@uni\a.txt", "http://a.test/grids@2/a"] {
        assert_shown_as(name, name);
    }
    let script = "cp fixtures/solved.txt '12:30 ann@uni.txt'; sudoku-transpose check 12* 12*";
    assert_eq!(Sandbox::new().stdout(script), "12:30 ann@uni.txt: Valid solution\n".repeat(2));
}
