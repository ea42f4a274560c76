//! Chooses a URL's proxy from the environment, by curl's rules.

use std::io;
use std::net::IpAddr;

use ipnet::IpNet;
use ureq::Proxy;
use url::Url;

/// `HTTP_PROXY` is left out, because under CGI a request's `Proxy` header sets it.
const FOR_HTTP: &[&str] = &["http_proxy", "all_proxy", "ALL_PROXY"];
const FOR_HTTPS: &[&str] = &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];
const EXCEPTIONS: &[&str] = &["no_proxy", "NO_PROXY"];

/// The name of the variable that gives `url` a proxy, and that proxy. An unusable proxy is an
/// error, since going round it could expose what it is there to hide.
pub fn for_url(url: &Url) -> io::Result<Option<(&'static str, Proxy)>> {
    let host = url.host_str().unwrap_or_default();
    if first_set(EXCEPTIONS).is_some_and(|(_, list)| is_excepted(host, &list)) {
        return Ok(None);
    }
    let variables = if url.scheme() == "https" { FOR_HTTPS } else { FOR_HTTP };
    let Some((name, value)) = first_set(variables) else { return Ok(None) };
    let value = if value.contains("://") { value } else { format!("http://{value}") };
    // ureq would take a port that it cannot read for 80, and send the password there.
    if Url::parse(&value) == Err(url::ParseError::InvalidPort) {
        let cause = format!("the port of the proxy in `{name}` is not a number up to 65535");
        return Err(io::Error::other(cause));
    }
    let proxy = Proxy::new(&with_port(value))
        .map_err(|_| io::Error::other(format!("`{name}` is not an http, https or SOCKS proxy")))?;
    Ok(Some((name, proxy)))
}

/// Gives an `http://` proxy with no port the port 1080, as curl does. ureq would take 80.
fn with_port(proxy: String) -> String {
    // Under its own scheme, the `url` crate does not tell port 80 from none.
    let has_port =
        |rest: &str| Url::parse(&format!("proxy://{rest}")).is_ok_and(|url| url.port().is_some());
    match proxy.split_once("://") {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("http") && !has_port(rest) => {
            format!("http://{}:1080", rest.trim_end_matches('/'))
        }
        _ => proxy,
    }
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
    use super::{is_excepted, with_port};

    #[test]
    fn an_http_proxy_with_no_port_gets_that_of_curl() {
        for (given, used) in [
            ("http://a:b@proxy.test/", "http://a:b@proxy.test:1080"),
            ("http://proxy.test:80", "http://proxy.test:80"),
            ("https://proxy.test", "https://proxy.test"),
        ] {
            assert_eq!(with_port(given.to_owned()), used);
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
