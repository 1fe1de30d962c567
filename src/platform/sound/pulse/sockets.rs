//! Where the environment says that a sound server may be listening.
//!
//! The `pulseaudio` crate has a search of its own, but it ignores a bare path in `PULSE_SERVER` and
//! gives up at the first place that does not exist.

use std::ffi::OsString;
use std::path::PathBuf;

/// The sockets to try, in order. `variable` looks up an environment variable.
pub(super) fn candidates(variable: impl Fn(&str) -> Option<OsString>) -> Vec<PathBuf> {
    let servers = variable("PULSE_SERVER").unwrap_or_default().to_string_lossy().into_owned();
    let named = Vec::from_iter(servers.split_whitespace().filter_map(local_socket));
    // Someone who names a server does not want their sound to come out of another.
    if !named.is_empty() {
        return named;
    }
    let places = [
        ("PULSE_RUNTIME_PATH", "native"),
        ("PULSE_RUNTIME_PATH", "pulse/native"),
        ("XDG_RUNTIME_DIR", "pulse/native"),
    ];
    let socket = |(name, rest): (&str, &str)| {
        variable(name).filter(|folder| !folder.is_empty()).map(|it| PathBuf::from(it).join(rest))
    };
    places.into_iter().filter_map(socket).collect()
}

/// A server is written `[{machine}][unix:]/path`. Any other is on a network, and is not supported.
fn local_socket(server: &str) -> Option<PathBuf> {
    let after_machine = server.strip_prefix('{').and_then(|rest| rest.split_once('}'));
    let address = after_machine.map_or(server, |(_, address)| address);
    address.strip_prefix("unix:").or(address.starts_with('/').then_some(address)).map(PathBuf::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(variables: &[(&str, &str)]) -> Vec<String> {
        let session = [("XDG_RUNTIME_DIR", "/run/user/7")];
        let variable = |name: &str| {
            let mut all = variables.iter().chain(&session);
            all.find(|(known, _)| *known == name).map(|(_, value)| value.into())
        };
        candidates(variable).iter().map(|path| path.display().to_string()).collect()
    }

    #[test]
    fn a_named_server_is_the_only_one_however_it_is_written() {
        for server in ["/mnt/a", "unix:/mnt/a", "{0f3c}unix:/mnt/a", " tcp:den:4713 /mnt/a"] {
            assert_eq!(found(&[("PULSE_SERVER", server)]), ["/mnt/a"], "{server}");
        }
        assert_eq!(found(&[("PULSE_SERVER", "/a unix:/b")]), ["/a", "/b"]);
    }

    #[test]
    fn otherwise_the_sessions_own_server_comes_last() {
        let usual = "/run/user/7/pulse/native";
        assert_eq!(found(&[("PULSE_SERVER", "den"), ("PULSE_RUNTIME_PATH", "")]), [usual]);
        assert_eq!(
            found(&[("PULSE_RUNTIME_PATH", "/old")]),
            ["/old/native", "/old/pulse/native", usual]
        );
    }
}
