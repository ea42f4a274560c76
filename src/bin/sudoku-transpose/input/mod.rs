//! Opens a path, stdin or a URL.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use sudoku_transpose::printable;
use ureq::tls::{RootCerts, TlsConfig};

pub struct Input {
    pub reader: Box<dyn Read + Send>,
    /// In bytes, where it is known.
    pub size: Option<u64>,
}

/// The inputs to read when none is named: stdin or, on a terminal, a file that the user is asked for.
pub fn default_input() -> io::Result<OsString> {
    if !io::stdin().is_terminal() {
        return Ok("-".into());
    }
    io::stderr().write_all(b"Enter filename: ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    // A terminal quotes the name of a file that is dragged into it.
    match answer.trim().trim_matches(['\'', '"']) {
        "" => Err(io::Error::other("no file name was given")),
        name => Ok(name.into()),
    }
}

/// An argument as it may be shown: escaped, and without a URL's password.
pub fn display_name(argument: &OsStr) -> String {
    let name = printable(argument.as_encoded_bytes());
    // Up to the last `@`, since a password that was not percent-encoded may hold anything.
    let password = name.split_once("://").and_then(|(_, rest)| {
        let (user, host) = rest.rsplit_once('@')?;
        Some((user.split_once(':')?.1.len(), host.len() + 1))
    });
    match password {
        Some((length, after)) => {
            let end = name.len() - after;
            format!("{}***{}", &name[..end - length], &name[end..])
        }
        None => name,
    }
}

pub fn as_url(argument: &OsStr) -> Option<&str> {
    let url = argument.to_str()?;
    let (scheme, _) = url.split_once("://")?;
    ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known)).then_some(url)
}

pub fn open(argument: &OsStr, timeout: Duration) -> io::Result<Input> {
    if argument == "-" {
        return Ok(Input { reader: Box::new(io::stdin()), size: None });
    }
    if let Some(url) = as_url(argument) {
        return download(url, timeout);
    }
    let file = File::open(argument)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok(Input { reader: Box::new(file), size: metadata.is_file().then_some(metadata.len()) })
}

fn download(url: &str, timeout: Duration) -> io::Result<Input> {
    #[allow(deprecated, reason = "ring has no post-quantum keys, but needs only a C compiler")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider);
    // A limit on the whole call would cut off a large download that is going well.
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_per_read(Some(timeout))
        .timeout_per_write(Some(timeout))
        .user_agent(concat!("sudoku-transpose/", env!("CARGO_PKG_VERSION")));
    let response = config.build().new_agent().get(url).call();
    let body = response.map_err(|error| explain(error, timeout))?.into_body();
    let size = body.content_length();
    Ok(Input { reader: Box::new(Download { body: body.into_reader(), timeout }), size })
}

struct Download {
    body: ureq::BodyReader<'static>,
    timeout: Duration,
}

impl Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.body.read(buffer).map_err(|error| explain(error.into(), self.timeout))
    }
}

fn explain(error: ureq::Error, timeout: Duration) -> io::Error {
    io::Error::other(match error {
        ureq::Error::StatusCode(status) => format!("the server answered with HTTP status {status}"),
        ureq::Error::Timeout(_) => {
            format!("timed out: the server was silent for {} s", timeout.as_secs_f64())
        }
        ureq::Error::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            "the server's answer was cut off".to_owned()
        }
        ureq::Error::Io(error) => return error,
        // These quote the URL, password and all.
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => "this is not a valid URL".to_owned(),
        other => display_name(other.to_string().as_ref()),
    })
}
