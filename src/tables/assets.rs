//! The names that an `asset=kind` column may hold.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::config::Level;
use super::faults::Faults;
use super::site::Site;
use super::suggest::suggest;
use crate::source::{Diagnostic, quoted};

/// The names of the assets of each kind, in lower case and without extensions.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct AssetNames(BTreeMap<String, BTreeSet<String>>);

impl AssetNames {
    /// Adds assets of one kind. Each can then be named by its whole path or by its last part.
    pub(super) fn add(&mut self, kind: &str, paths: impl Iterator<Item = impl AsRef<str>>) {
        let names = self.0.entry(kind.to_owned()).or_default();
        for path in paths {
            let path = folded(path.as_ref());
            let path = without_extension(&path);
            names.extend(path.rsplit_once('/').map(|(_, name)| name.to_owned()));
            names.insert(path.to_owned());
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (kind, names) in other.0 {
            self.0.entry(kind).or_default().extend(names);
        }
    }

    /// Reports an unknown kind, which may be a typo. It is an error if a missing asset is one. If no
    /// kind is known, nothing is checked.
    pub(super) fn check_kind(&self, kind: &str, missing: Level, site: &Site, faults: &Faults) {
        if !self.0.is_empty() && !self.0.contains_key(kind) {
            let message = format!("assets of kind {} have no root, and go unchecked", quoted(kind));
            let fault = site.error("unchecked-assets", message);
            let level = if matches!(missing, Level::Error) { missing } else { Level::Warning };
            faults.add_as(level, suggest(fault, kind, self.0.keys().map(|it| &**it)));
        }
    }

    pub(super) fn check(&self, kind: &str, name: &str, faults: &Faults) -> Result<(), Diagnostic> {
        let Some(names) = self.0.get(kind) else { return Ok(()) };
        let wanted = folded(name);
        if names.contains(&wanted) || names.contains(without_extension(&wanted)) {
            return Ok(());
        }
        let fault =
            Diagnostic::error("missing-asset", format!("no {kind} is named {}", quoted(name)));
        Err(faults.suggest(fault, name, names.iter().map(String::as_str)))
    }
}

fn folded(path: &str) -> String {
    path.to_lowercase().replace('\\', "/")
}

fn without_extension(path: &str) -> &str {
    let extension = Path::new(path).extension().and_then(|extension| extension.to_str());
    extension.and_then(|it| path.strip_suffix(it)?.strip_suffix('.')).unwrap_or(path)
}
