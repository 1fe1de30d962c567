//! The lines that say which mod replaces what.

use crate::content::mods::Replacement;
use crate::source::printable;

const MAX_NAMES: usize = 12;

pub(super) fn line(Replacement { by, of, kind, names }: &Replacement) -> String {
    let mut listed = names[..names.len().min(MAX_NAMES)].join(", ");
    if names.len() > MAX_NAMES {
        listed += &format!(" and {} more", names.len() - MAX_NAMES);
    }
    let owner = of.as_deref().unwrap_or("the game");
    printable(&format!("mod   {} replaces {kind} {listed} of {owner}", by.display()))
}
