//! Hides the secrets of a URL: its user, its password and the values of its query.
//!
//! This works on the text as it was typed. A URL parser would refuse a mistyped URL, and would take
//! part of a password with a `/` in it for the host and the path.

use url::{Host, Url};

/// What is shown in place of a secret.
const MASK: &str = "***";
/// Windows users type `\` for `/`, and URL parsers take it so.
const SLASHES: [char; 2] = ['/', '\\'];
/// The characters that end a URL's host and port.
const AFTER_HOST: [char; 4] = ['/', '\\', '?', '#'];
/// The characters of `://`, and those that are typed for them by mistake.
const AFTER_SCHEME: [char; 4] = [':', ';', '/', '\\'];

/// `argument` with `***` for each secret. `None` if nothing in it looks like a URL.
pub fn masked(argument: &str) -> Option<String> {
    let (option, value) = split_option(argument);
    let (scheme, address) = split_scheme(value);
    if scheme.is_empty() && !has_parts_of_a_url(argument) {
        return None;
    }
    let address = masked_address(address).unwrap_or_else(|| MASK.to_owned());
    Some(format!("{option}{scheme}{address}"))
}

/// Splits `--puzzle=https://…` after the `=`, or after a `:` in its place. The first part is empty
/// if there is no option.
fn split_option(argument: &str) -> (&str, &str) {
    if !argument.starts_with('-') {
        return ("", argument);
    }
    let rest = argument.trim_start_matches(|each: char| each == '-' || each.is_alphanumeric());
    let value = rest.strip_prefix(['=', ':']).unwrap_or(rest);
    argument.split_at(argument.len() - value.len())
}

/// Splits `text` after `https://`, or after a slip for it such as `https:/`, `https//` or
/// `htps://`. The first part is empty if there is no scheme.
fn split_scheme(text: &str) -> (&str, &str) {
    let (name, after_name) = split_before(text, |each| AFTER_SCHEME.contains(&each));
    let (marks, _) = split_before(after_name, |each| !AFTER_SCHEME.contains(&each));
    let is_web = ["http", "https"].iter().any(|web| name.trim().eq_ignore_ascii_case(web));
    // One letter is a drive, as in `C:\grids`.
    let may_be_scheme = name.len() > 1 && !name.contains(['@', '?']);
    let is_scheme = match is_web {
        true => !marks.is_empty(),
        false => may_be_scheme && marks.starts_with(':') && marks.contains(SLASHES),
    };
    text.split_at(if is_scheme { name.len() + marks.len() } else { 0 })
}

/// Whether text that starts with no scheme still has `://`, `user:password@` or `?name=`. An `@`
/// or a `?` alone is not enough: `ann@uni.edu/grid?.txt` is a path.
fn has_parts_of_a_url(text: &str) -> bool {
    let has_password = text.rsplit_once('@').is_some_and(|(login, _)| {
        login.split(':').skip(1).any(|after_colon| !after_colon.starts_with(SLASHES))
    });
    let has_query = text.split_once('?').is_some_and(|(_, query)| query.contains('='));
    text.contains("://") || has_password || has_query
}

/// Masks what follows a URL's scheme. `None` if it is in doubt where the host is, since any part
/// may then belong to a password.
fn masked_address(address: &str) -> Option<String> {
    let (authority, after_host) = split_before(address, |each| AFTER_HOST.contains(&each));
    let (login, host) = match authority.rsplit_once('@') {
        Some((login, host)) => (masked_login(login), host),
        None => (String::new(), authority),
    };
    // In `ann:password/grid`, the `@` and the host were left out.
    let server = Url::parse(&format!("http://{host}")).ok()?;
    // A later `@` may be the true end of the login, as in `ann:p@ss/word@host`.
    if let Some((before_at, _)) = after_host.rsplit_once('@')
        && (!login.is_empty() || before_at.contains(':') || may_be_login(&server, host))
    {
        return None;
    }
    let (before_fragment, _) = split_before(after_host, |each| each == '#');
    Some(match before_fragment.split_once('?') {
        Some((path, query)) => {
            let parameters: Vec<String> = query.split('&').map(masked_parameter).collect();
            format!("{login}{host}{path}?{}", parameters.join("&"))
        }
        None => format!("{login}{host}{before_fragment}"),
    })
}

/// Whether `typed`, which parses as `server`, may be the start of a login instead: `ann:12` in
/// `ann:12/34@host`. An IP address is not, nor is `example.com` in `example.com/grids@2/a.txt`.
fn may_be_login(server: &Url, typed: &str) -> bool {
    match server.host() {
        Some(Host::Ipv6(_)) => false,
        // The parser also takes a plain number, such as a student's, for an address.
        Some(Host::Ipv4(address)) => !typed.starts_with(&address.to_string()),
        Some(Host::Domain(_)) | None => typed.contains(':') || !typed.contains('.'),
    }
}

/// `***:***@` for a user with a password, and `***@` for a user alone.
fn masked_login(login: &str) -> String {
    match login.split_once(':') {
        Some((_, password)) if !password.is_empty() => format!("{MASK}:{MASK}@"),
        _ => format!("{MASK}@"),
    }
}

/// `name=***` for `name=value`, and `***` for anything else. A token in base64 may end in `=` or
/// `==`, so what stands before an `=` is a name only if a value follows.
fn masked_parameter(parameter: &str) -> String {
    let is_name =
        |name: &str| name.chars().all(|each| each.is_alphanumeric() || "_-.[]".contains(each));
    let is_value = |value: &str| !value.is_empty() && !value.starts_with('=');
    match parameter.split_once('=') {
        Some((name, value)) if is_name(name) && is_value(value) => format!("{name}={MASK}"),
        _ => MASK.to_owned(),
    }
}

/// Splits `text` before the first character that `is_end`, or else at its end.
fn split_before(text: &str, is_end: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}
