//! Telling the player of problems with files: on screen each time, and in the terminal once.

use crate::game::TICKS_PER_SECOND;
use crate::platform::versioned::{FileProblem, ProblemKind};
use crate::rules::text::{Strings, UiText};
use crate::source::Diagnostic;

const SHOWN_TICKS: u32 = 8 * TICKS_PER_SECOND;

/// Each problem so far, and how many more ticks it shows for.
#[derive(Default)]
pub(super) struct Banners(Vec<(FileProblem, u32)>);

impl Banners {
    /// Shows a problem on screen. Returns its warning, unless the same one has been raised before.
    pub(super) fn raise(&mut self, problem: FileProblem) -> Option<Diagnostic> {
        let count = self.0.len();
        self.0.retain(|(old, _)| old.warning.message != problem.warning.message);
        let news = (self.0.len() == count).then(|| problem.warning.clone());
        self.0.push((problem, SHOWN_TICKS));
        news
    }

    pub(super) fn age(&mut self) {
        self.0.iter_mut().for_each(|(_, left)| *left = left.saturating_sub(1));
    }

    pub(super) fn lines(&self, is_outdated: bool, strings: &Strings) -> Vec<String> {
        let shown = self.0.iter().filter(|(_, left)| *left > 0);
        shown
            .map(|(problem, _)| {
                strings.fill(ui_text(problem.kind).id(), &[("file", &problem.name)])
            })
            .chain(is_outdated.then(|| strings.text(UiText::ProblemNotReloaded).to_owned()))
            .collect()
    }
}

fn ui_text(kind: ProblemKind) -> UiText {
    match kind {
        ProblemKind::Damaged => UiText::ProblemDamaged,
        ProblemKind::Salvaged => UiText::ProblemSalvaged,
        ProblemKind::SetAside => UiText::ProblemSetAside,
        ProblemKind::Kept => UiText::ProblemKept,
        ProblemKind::Newer => UiText::ProblemNewer,
        ProblemKind::Unreadable => UiText::ProblemUnreadable,
        ProblemKind::Unwritable => UiText::ProblemUnwritable,
    }
}
