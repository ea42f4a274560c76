//! Chooses a URL's proxy from the environment, by curl's rules.

use std::net::IpAddr;
use std::{fmt, io};

use ipnet::IpNet;
use percent_encoding::percent_decode_str;
use ureq::{Proxy, ProxyProtocol};
use url::Url;

/// `HTTP_PROXY` is left out, because under CGI a request's `Proxy` header sets it.
const FOR_HTTP: &[&str] = &["http_proxy", "all_proxy", "ALL_PROXY"];
const FOR_HTTPS: &[&str] = &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];
const EXCEPTIONS: &[&str] = &["no_proxy", "NO_PROXY"];
/// The port of an http or SOCKS proxy that names none, as in curl. ureq would take 80 for http.
const DEFAULT_PORT: u16 = 1080;
const DEFAULT_HTTPS_PORT: u16 = 443;

/// A proxy, and the environment variable that names it.
pub struct ChosenProxy {
    pub proxy: Proxy,
    variable: &'static str,
}

impl ChosenProxy {
    /// Whether the proxy itself is asked for `url`, so that an HTTP status may be its own. Through
    /// a tunnel or SOCKS, a status is the server's.
    pub fn may_answer_for(&self, url: &Url) -> bool {
        url.scheme() == "http"
            && matches!(self.proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https)
    }

    /// The error for a proxy that has answered with HTTP status 407.
    pub fn login_error(&self) -> io::Error {
        let fault = match self.proxy.username() {
            Some(_) => "refused the user and password",
            None => "asks for a user and password",
        };
        ProxyError::in_variable(self.variable, format!("{self} {fault} (HTTP status 407)"))
    }
}

impl fmt::Display for ChosenProxy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { proxy, variable } = self;
        write!(formatter, "the proxy in `{variable}` at {}:{}", proxy.host(), proxy.port())
    }
}

/// A failure that is mended in a proxy's variable, and not in the URL that was asked for.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ProxyError {
    variable: &'static str,
    cause: String,
}

impl ProxyError {
    fn in_variable(variable: &'static str, cause: String) -> io::Error {
        io::Error::other(Self { variable, cause })
    }

    pub fn help(&self) -> String {
        format!(
            "set `{}` to `[SCHEME://][USER:PASSWORD@]HOST[:PORT]`, or list the server in \
             `no_proxy` to reach it directly",
            self.variable
        )
    }
}

/// The proxy for `url`, if it has one. An unusable proxy is an error, since going round it could
/// expose what it is there to hide.
pub fn for_url(url: &Url) -> io::Result<Option<ChosenProxy>> {
    let host = url.host_str().unwrap_or_default();
    if first_set(EXCEPTIONS).is_some_and(|(_, list)| is_excepted(host, &list)) {
        return Ok(None);
    }
    let variables = if url.scheme() == "https" { FOR_HTTPS } else { FOR_HTTP };
    let Some((variable, value)) = first_set(variables) else { return Ok(None) };
    let cause = match parse(&value) {
        Ok(proxy) => return Ok(Some(ChosenProxy { proxy, variable })),
        Err(Unusable::Port) => {
            format!("the port of the proxy in `{variable}` is not a number up to 65535")
        }
        Err(Unusable::Login) => {
            format!("a `/`, `?` or `#` in the password in `{variable}` must be percent-encoded")
        }
        Err(Unusable::Other) => format!("`{variable}` is not an http, https or SOCKS proxy"),
    };
    Err(ProxyError::in_variable(variable, cause))
}

/// Why a variable's value cannot be used as a proxy.
#[derive(Debug)]
enum Unusable {
    Port,
    /// An `@` follows the host, so what was taken for the host may be part of a password.
    Login,
    Other,
}

/// Reads `[SCHEME://][USER:PASSWORD@]HOST[:PORT]`, and ignores a path. ureq is given the parts,
/// because its own parser refuses a `^` in a password, and takes a mistyped port for 80.
fn parse(value: &str) -> Result<Proxy, Unusable> {
    let (scheme, address) = value.split_once("://").unwrap_or(("http", value));
    let protocol = ProxyProtocol::try_from(scheme).map_err(|_| Unusable::Other)?;
    if address.split_once(['/', '?', '#']).is_some_and(|(_, path)| path.contains('@')) {
        return Err(Unusable::Login);
    }
    // Under the scheme `http`, the `url` crate does not tell port 80 from none.
    let url = Url::parse(&format!("proxy://{address}")).map_err(|error| match error {
        url::ParseError::InvalidPort => Unusable::Port,
        _ => Unusable::Other,
    })?;
    let default_port =
        if protocol == ProxyProtocol::Https { DEFAULT_HTTPS_PORT } else { DEFAULT_PORT };
    let mut builder = Proxy::builder(protocol)
        .host(url.host_str().ok_or(Unusable::Other)?)
        .port(url.port().unwrap_or(default_port));
    let decoded = |text| percent_decode_str(text).decode_utf8().map_err(|_| Unusable::Other);
    if !url.username().is_empty() || url.password().is_some() {
        builder = builder.username(&decoded(url.username())?);
    }
    if let Some(password) = url.password() {
        builder = builder.password(&decoded(password)?);
    }
    builder.build().map_err(|_| Unusable::Other)
}

/// The first of these variables that is not empty, and its value.
fn first_set(names: &[&'static str]) -> Option<(&'static str, String)> {
    names.iter().find_map(|&name| {
        let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
        Some((name, value.to_string_lossy().into_owned()))
    })
}

fn is_excepted(host: &str, list: &str) -> bool {
    let host = host.trim_matches(['[', ']', '.']);
    let covers = |entry: &str| match host.parse::<IpAddr>() {
        Ok(address) => {
            entry.parse() == Ok(address)
                || entry.parse().is_ok_and(|network: IpNet| network.contains(&address))
        }
        Err(_) => format!(".{host}").ends_with(&format!(".{}", entry.trim_matches('.'))),
    };
    list == "*" || list.to_lowercase().split([',', ' ', '\t']).any(covers)
}

#[cfg(test)]
mod tests {
    use super::{is_excepted, parse};

    #[test]
    fn a_proxy_with_no_port_gets_that_of_curl() {
        for (given, port) in [
            ("http://a:b@proxy.test/", 1080),
            ("http://a:b@proxy.test/x?y", 1080),
            ("socks5h://[::1]", 1080),
            ("http://proxy.test:80", 80),
            ("https://proxy.test", 443),
        ] {
            assert_eq!(parse(given).unwrap().port(), port, "{given}");
        }
    }

    #[test]
    fn an_exception_covers_a_domain_an_address_or_a_network() {
        let list = "Example.com, .example.org.,,192.0.2.0/24 ::1";
        for host in ["example.com", "a.example.com.", "example.org", "192.0.2.7", "[::1]"] {
            assert!(is_excepted(host, list) && is_excepted(host, "*"), "{host}");
        }
        for host in ["notexample.com", "example.com.test", "198.51.100.7", "[::2]"] {
            assert!(!is_excepted(host, list), "{host}");
        }
    }
}
