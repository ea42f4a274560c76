//! The proxy variables. Each server, proxies too, answers with a status that gives it away.

use std::io::{Read, Write};
use std::sync::mpsc;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::sandbox::Sandbox;
use crate::server::{answer, listen, redirect, reply, whole_grid};

const DIRECT: &str = "status 410";
const PROXIED: &str = "status 411";
const THROUGH_SOCKS: &str = "status 412";
const TUNNEL_REFUSED: &str = "CONNECT proxy failed";

fn server() -> String {
    listen(|mut stream| drop(reply(&mut stream, answer("410 Direct", 0, ""))))
}

fn http_proxy() -> String {
    listen(|mut stream| {
        assert!(reply(&mut stream, answer("411 Proxied", 0, "")).starts_with("GET http://"));
    })
}

fn refusing_proxy() -> String {
    listen(|mut stream| drop(reply(&mut stream, answer("403 Refused", 0, ""))))
}

fn socks_proxy() -> String {
    listen(|mut stream| {
        let [_version, methods] = read(&mut stream);
        stream.read_exact(&mut vec![0; methods.into()]).unwrap();
        stream.write_all(&[5, 0]).unwrap();
        let _request_for_an_ipv4_address: [u8; 10] = read(&mut stream);
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
        reply(&mut stream, answer("412 Socks", 0, ""));
    })
}

fn read<const LENGTH: usize>(stream: &mut impl Read) -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    stream.read_exact(&mut bytes).unwrap();
    bytes
}

fn assert_goes(variables: &str, url: &str, way: &str) {
    let ran =
        Sandbox::new().run(&format!("{variables} sudoku-transpose --error-format short {url}"));
    let cause = ran.stderr.replace(url, "");
    assert!(ran.status == 2 && cause.contains(way), "{variables}: {ran:?}");
    assert!(!cause.contains("secret"), "{ran:?}");
}

#[test]
fn an_http_url_follows_curls_rules() {
    let (url, proxy, socks) = (format!("http://{}/", server()), http_proxy(), socks_proxy());
    for (variables, way) in [
        (format!("http_proxy=http://{proxy}"), PROXIED),
        (format!("http_proxy={proxy} ALL_PROXY=socks5://{socks}"), PROXIED),
        (format!("http_proxy= ALL_PROXY=socks5://{socks}"), THROUGH_SOCKS),
        (format!("https_proxy={proxy} HTTPS_PROXY={proxy} HTTP_PROXY={proxy}"), DIRECT),
        (format!("http_proxy={proxy} no_proxy='a.test, 127.0.0.0/8'"), DIRECT),
        (format!("http_proxy={proxy} no_proxy=a.test NO_PROXY='*'"), PROXIED),
        (format!("http_proxy={proxy}/"), PROXIED),
        (format!("http_proxy=ann:secret@{proxy}x"), "the port of the proxy in `http_proxy`"),
        ("http_proxy=http://ann:secret@127.0.0.1:99999/".to_owned(), "the port of the proxy"),
        (format!("http_proxy=http://ann:p@{proxy}/secret@{proxy}"), "must be percent-encoded"),
        (format!("all_proxy=gopher://ann:secret@{proxy}"), "`all_proxy` is not"),
    ] {
        assert_goes(&variables, &url, way);
    }
}

#[test]
fn an_https_url_has_its_own_variable_also_after_a_redirect() {
    let secure = format!("https://{}/", server());
    let location = redirect(&secure);
    let plain =
        format!("http://{}/", listen(move |mut stream| drop(reply(&mut stream, &location))));
    let variables = format!("HTTPS_PROXY=http://ann:secret@{}", refusing_proxy());
    for url in [secure, plain] {
        assert_goes(&variables, &url, TUNNEL_REFUSED);
        assert_goes(&variables, &url, "through the proxy in `HTTPS_PROXY`");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_proxy_with_a_path_and_no_port_is_reached_on_port_1080() {
    // Linux has all of 127.0.0.0/8 on loopback, so each run can have port 1080 to itself.
    let [_, second, third, fourth] = std::process::id().to_be_bytes();
    let host = format!("127.{}.{third}.{fourth}", second + 1);
    crate::server::listen_at(&format!("{host}:1080"), |mut stream| {
        reply(&mut stream, answer("411 Proxied", 0, ""));
    });
    for path in ["", "/", "/x", "/x/?y"] {
        let variable = format!("http_proxy='http://ann:secret@{host}{path}'");
        assert_goes(&variable, &format!("http://{}/", server()), PROXIED);
    }
}

#[test]
fn a_proxy_gets_its_password_as_it_was_meant() {
    let (sender, requests) = mpsc::channel();
    let proxy = listen(move |mut stream| sender.send(reply(&mut stream, whole_grid())).unwrap());
    for (typed, meant) in [
        ("ann:a^b", "ann:a^b"),
        (r"uni\ann:{é|[1]}<:>", r"uni\ann:{é|[1]}<:>"),
        ("ann@uni:p@ss%2F%25", "ann@uni:p@ss/%"),
        (":token", ":token"),
        ("token", "token:"),
    ] {
        let url = format!("http://{}/", server());
        Sandbox::new()
            .stdout(&format!("http_proxy='http://{typed}@{proxy}' sudoku-transpose {url}"));
        let request = requests.recv().unwrap();
        let login = format!("Basic {}\r\n", BASE64_STANDARD.encode(meant));
        assert!(request.contains(&login), "{typed}: {request}");
    }
}

#[test]
fn status_407_is_blamed_on_the_proxy() {
    let proxy = listen(|mut stream| drop(reply(&mut stream, answer("407 Log in", 0, ""))));
    for scheme in ["http", "https"] {
        for (login, fault) in [("", "asks for a user"), ("ann:secret@", "refused the user")] {
            let ran = Sandbox::new().run(&format!(
                "{scheme}_proxy={login}{proxy} sudoku-transpose --error-format short {scheme}://{}/",
                server()
            ));
            let cause = format!(": the proxy in `{scheme}_proxy` at {proxy} {fault}");
            let help = format!("(HTTP status 407) (help: set `{scheme}_proxy` to");
            assert!(ran.stderr.contains(&cause) && ran.stderr.contains(&help), "{ran:?}");
            assert!(ran.status == 2 && !ran.stderr.contains("secret"), "{ran:?}");
        }
    }
    assert_goes("", &format!("http://{proxy}/"), "the server answered with HTTP status 407");
}
