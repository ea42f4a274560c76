//! Loopback servers, for the tests of URLs.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

pub const GRID: &str = include_str!("../../fixtures/solved.txt");

/// Hands each connection to `handle`, and returns `host:port`.
pub fn listen(handle: impl FnMut(TcpStream) + Send + 'static) -> String {
    listen_at("127.0.0.1:0", handle)
}

/// Like [`listen`], at an address of the test's choice.
pub fn listen_at(address: &str, mut handle: impl FnMut(TcpStream) + Send + 'static) -> String {
    let listener = TcpListener::bind(address).unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || listener.incoming().for_each(|stream| handle(stream.unwrap())));
    address
}

/// Reads a request's head, sends `answer`, and returns the head.
pub fn reply(stream: &mut (impl Read + Write), answer: impl AsRef<[u8]>) -> String {
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\r\n\r\n") && stream.read_exact(&mut byte).is_ok() {
        head.extend(byte);
    }
    stream.write_all(answer.as_ref()).and_then(|()| stream.flush()).ok();
    String::from_utf8(head).unwrap()
}

pub fn answer(status: &str, length: usize, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}")
}

pub fn whole_grid() -> String {
    answer("200 OK", GRID.len(), GRID)
}

/// Only the connection's end tells where this ends.
pub fn grid_of_no_stated_length() -> String {
    format!("HTTP/1.1 200 OK\r\n\r\n{GRID}")
}

pub fn redirect(location: &str) -> String {
    answer(&format!("302 Found\r\nLocation: {location}"), 0, "")
}
