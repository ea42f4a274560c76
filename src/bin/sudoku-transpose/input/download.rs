//! Fetches a URL: the whole of a file, or an error.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ureq::http::{Response, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, DefaultConnector, NextTimeout, Transport,
};
use ureq::{Agent, Body, Error};
use url::Url;

use super::proxy::{self, ChosenProxy};
use super::{Raw, display_name};

const MOST_REDIRECTS: usize = 10;
const CUT_OFF: &str = "the server's answer was cut off";
/// Used in place of the parsers' own messages, which quote the URL with its password.
const NOT_A_URL: &str = "this is not a valid URL";

/// Starts to download `address`. Redirects are followed here, because each may need another proxy.
pub fn open(address: &str, timeout: Duration) -> io::Result<Raw> {
    let mut url = Url::parse(address).map_err(|_| io::Error::other(NOT_A_URL))?;
    let (origin, login) = (url.origin(), take_login(&mut url));
    for _ in 0..=MOST_REDIRECTS {
        let login =
            take_login(&mut url).or_else(|| login.clone().filter(|_| url.origin() == origin));
        let proxy = proxy::for_url(&url)?;
        let response = get(&url, login, proxy.as_ref(), timeout)?;
        match (response.status().as_u16(), response.headers().get(header::LOCATION)) {
            (200 | 203, _) => {
                let body = response.into_body();
                let size = body.content_length();
                let reader = Box::new(Download { body: body.into_reader(), timeout });
                return Ok(Raw { reader, size });
            }
            (300..=303 | 307 | 308, Some(location)) => {
                let next = url.join(&String::from_utf8_lossy(location.as_bytes())).ok();
                let next = next.filter(|next| matches!(next.scheme(), "http" | "https"));
                let next =
                    next.ok_or_else(|| io::Error::other("it redirects to no http(s) URL"))?;
                if (url.scheme(), next.scheme()) == ("https", "http") {
                    let to = display_name(next.as_str().as_ref());
                    let cause = format!("it redirects to {to}, which is not encrypted");
                    return Err(io::Error::other(cause));
                }
                url = next;
            }
            _ => {
                let proxy = proxy.filter(|proxy| proxy.may_answer_for(&url));
                return Err(status_error(response.status(), proxy));
            }
        }
    }
    Err(io::Error::other(format!("it redirects more than {MOST_REDIRECTS} times")))
}

/// The error for an answer that is neither a file nor a redirect. `proxy` is one that may have
/// given the answer in the server's place.
fn status_error(status: StatusCode, proxy: Option<ChosenProxy>) -> io::Error {
    let sender = match proxy {
        Some(proxy) if status == StatusCode::PROXY_AUTHENTICATION_REQUIRED => {
            return proxy.login_error();
        }
        Some(proxy) => format!("the server, or {proxy},"),
        None => "the server".to_owned(),
    };
    let status = status.as_u16();
    let remark = if status < 400 { ", not with a whole file" } else { "" };
    io::Error::other(format!("{sender} answered with HTTP status {status}{remark}"))
}

/// Moves the user and password out of `url`, into the value of an `Authorization` header.
fn take_login(url: &mut Url) -> Option<String> {
    let login = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    url.set_password(None).and(url.set_username("")).ok()?;
    let decoded: Vec<u8> = percent_decode_str(&login).collect();
    (login != ":").then(|| format!("Basic {}", BASE64_STANDARD.encode(decoded)))
}

fn get(
    url: &Url,
    login: Option<String>,
    proxy: Option<&ChosenProxy>,
    timeout: Duration,
) -> io::Result<Response<Body>> {
    #[allow(deprecated, reason = "ring has no post-quantum keys, but needs only a C compiler")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider);
    // A limit on the whole call would cut off a large download that is going well.
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy.map(|chosen| chosen.proxy.clone()))
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_per_read(Some(timeout))
        .timeout_per_write(Some(timeout))
        .user_agent(concat!("sudoku-transpose/", env!("CARGO_PKG_VERSION")));
    let connector = DefaultConnector::new().chain(StrictEnding);
    let agent = Agent::with_parts(config.build(), connector, DefaultResolver::default());
    let mut request = agent.get(url.as_str());
    if let Some(login) = login {
        request = request.header(header::AUTHORIZATION, login);
    }
    request.call().map_err(|error| match proxy {
        Some(proxy) if tunnel_needs_login(&error) => proxy.login_error(),
        Some(proxy) => {
            io::Error::other(format!("{}, through {proxy}", to_io_error(error, timeout)))
        }
        None => to_io_error(error, timeout),
    })
}

/// Whether a proxy answered `CONNECT` with HTTP status 407. ureq gives that status only as text.
fn tunnel_needs_login(error: &Error) -> bool {
    let status = StatusCode::PROXY_AUTHENTICATION_REQUIRED;
    matches!(error, Error::ConnectProxyFailed(reason) if reason.contains(status.as_str()))
}

struct Download {
    body: ureq::BodyReader<'static>,
    timeout: Duration,
}

impl Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.body.read(buffer).map_err(|error| to_io_error(error.into(), self.timeout))
    }
}

fn to_io_error(error: Error, timeout: Duration) -> io::Error {
    io::Error::other(match error {
        Error::Timeout(_) => {
            format!("timed out: the server was silent for {} s", timeout.as_secs_f64())
        }
        Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => CUT_OFF.to_owned(),
        Error::Io(error) => return error,
        Error::BadUri(_) | Error::Http(_) => NOT_A_URL.to_owned(),
        other => display_name(other.to_string().as_ref()),
    })
}

/// Makes a broken connection an error. ureq takes a TCP reset, or TLS that stops without its
/// closing message, for the end of a body that has no stated length.
#[derive(Debug)]
struct StrictEnding;

impl<T: Transport> Connector<T> for StrictEnding {
    type Out = Strict<T>;

    fn connect(&self, _: &ConnectionDetails, inner: Option<T>) -> Result<Option<Strict<T>>, Error> {
        Ok(inner.map(Strict))
    }
}

#[derive(Debug)]
struct Strict<T>(T);

impl<T: Transport> Transport for Strict<T> {
    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        use ErrorKind::{ConnectionAborted, ConnectionReset, UnexpectedEof};
        self.0.await_input(timeout).map_err(|error| match error {
            Error::Io(error)
                if matches!(error.kind(), ConnectionAborted | ConnectionReset | UnexpectedEof) =>
            {
                Error::Io(io::Error::other(CUT_OFF))
            }
            other => other,
        })
    }

    fn buffers(&mut self) -> &mut dyn Buffers {
        self.0.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        self.0.transmit_output(amount, timeout)
    }

    fn is_open(&mut self) -> bool {
        self.0.is_open()
    }

    fn is_tls(&self) -> bool {
        self.0.is_tls()
    }
}
