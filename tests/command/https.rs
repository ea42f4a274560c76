//! HTTPS, with a certificate that each test makes. Only on Linux can a variable make it trusted.

use std::io::Write;
use std::net::TcpStream;
use std::sync::Arc;

use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::sandbox::{Ran, Sandbox};
use crate::server::{grid_of_no_stated_length, listen, redirect, reply, whole_grid};

type TlsStream = StreamOwned<ServerConnection, TcpStream>;

/// Like [`listen`], with TLS. Also returns the certificate that a client must trust.
fn listen_tls(mut handle: impl FnMut(TlsStream) + Send + 'static) -> (String, String) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = made.signing_key.serialize_der().try_into().unwrap();
    #[allow(deprecated, reason = "the command uses ring too")]
    let config = ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![made.cert.der().clone()], key).unwrap());
    let address = listen(move |stream| {
        handle(StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), stream));
    });
    (address, made.cert.pem())
}

/// Returns the server's address and certificate.
fn serve(answer: String, says_goodbye: bool) -> (String, String) {
    listen_tls(move |mut stream| {
        reply(&mut stream, &answer);
        if says_goodbye {
            stream.conn.send_close_notify();
            stream.flush().ok();
        }
    })
}

fn check((address, trusted): (String, String)) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("trusted.pem", trusted);
    sandbox.run(&format!(
        "SSL_CERT_FILE=trusted.pem sudoku-transpose check --error-format short https://{address}/"
    ))
}

#[test]
fn only_a_trusted_certificate_will_do() {
    let (address, certificate) = serve(whole_grid(), true);
    let ran = check((address.clone(), certificate));
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("Valid solution\n", ""));
    let (_, another) = serve(whole_grid(), true);
    let ran = check((address, another));
    assert!(ran.status == 2 && ran.stderr.contains("certificate"), "{ran:?}");
}

#[test]
fn a_body_with_no_length_must_end_with_close_notify() {
    let ran = check(serve(grid_of_no_stated_length(), false));
    assert!(ran.status == 2 && ran.stderr.contains("cut off"), "{ran:?}");
    assert_eq!(check(serve(grid_of_no_stated_length(), true)).status, 0);
    assert_eq!(check(serve(whole_grid(), false)).status, 0);
}

#[test]
fn a_redirect_to_http_is_refused() {
    let plain = listen(|mut stream| drop(reply(&mut stream, whole_grid())));
    let ran = check(serve(redirect(&format!("http://{plain}/")), true));
    assert!(
        ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("encrypted"),
        "{ran:?}"
    );
}
