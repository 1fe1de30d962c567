//! Checks that the Wilds have all of their texts.

use crate::rules::checks::text::{require, require_named};
use crate::rules::raw_tables::StringRow;
use crate::rules::text::{camp_text, wilds_text};
use crate::rules::wilds::{CodexState, RawWilds, Role};
use crate::source::Report;
use crate::tables::Row;

/// Checks `strings`, which is the string table in one language.
pub(in crate::rules) fn check(wilds: &RawWilds, strings: &[Row<StringRow>], report: &mut Report) {
    let plain = Role::NAMES.into_iter().chain(CodexState::NAMES).map(|id| (id, &[][..]));
    require(
        strings,
        wilds_text::ENTRIES.iter().chain(camp_text::ENTRIES).copied().chain(plain),
        report,
    );

    let (name, text) = ("name", "description");
    require_named(strings, &wilds.forms, text, |row| Some(&row.description), report);
    require_named(strings, &wilds.skills, name, |row| row.name.as_ref(), report);
    require_named(strings, &wilds.skills, text, |row| row.description.as_ref(), report);
    require_named(strings, &wilds.items, text, |row| row.description.as_ref(), report);
    require_named(strings, &wilds.grades, name, |row| Some(&row.name), report);
    require_named(strings, &wilds.currencies, name, |row| Some(&row.name), report);
    require_named(strings, &wilds.shops, name, |row| Some(&row.name), report);
    require_named(strings, &wilds.packages, name, |row| Some(&row.name), report);
    require_named(strings, &wilds.regions, name, |row| Some(&row.name), report);
    require_named(strings, &wilds.missions, name, |row| Some(&row.name), report);

    let (guardians, chapters) = (&wilds.guardians, &wilds.chapters);
    require_named(strings, guardians, "lines[0]", |row| Some(&row.lines[0]), report);
    require_named(strings, guardians, "lines[1]", |row| Some(&row.lines[1]), report);
    require_named(strings, guardians, "lines[2]", |row| Some(&row.lines[2]), report);
    require_named(strings, chapters, "story", |row| Some(&row.story), report);
    require_named(strings, chapters, "key_goal", |row| Some(&row.key_goal), report);
    require_named(strings, chapters, "guardian_goal", |row| Some(&row.guardian_goal), report);
    require_named(strings, chapters, "aftermath", |row| Some(&row.aftermath), report);
}
