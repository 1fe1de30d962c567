//! What the player has learnt of each form, and what that pays.

use super::{Holdings, Ledger, Need, News, Refusal, Subject};
use crate::rules::wilds::{CodexReward, CodexState, CreatureForm};

impl<'a> Holdings<'a> {
    pub(crate) fn codex_state(self, form: &CreatureForm) -> CodexState {
        match self.profile.codex.get(&form.monster_id) {
            None => CodexState::Unknown,
            Some(entry) if !entry.is_recorded => CodexState::Sighted,
            Some(entry) if entry.meetings < self.wilds.grade_of(form).meetings => {
                CodexState::Recorded
            }
            Some(_) => CodexState::Studied,
        }
    }

    /// How many meetings a form has had, and how many it takes to be Studied.
    pub(crate) fn meetings(self, form: &CreatureForm) -> (u32, u32) {
        let entry = self.profile.codex.get(&form.monster_id);
        (entry.map_or(0, |entry| entry.meetings), self.wilds.grade_of(form).meetings)
    }

    /// How many forms are recorded, and how many there are.
    pub(crate) fn completion(self) -> (u32, u32) {
        let forms = &self.wilds.forms;
        let recorded = forms.iter().filter(|form| self.codex_state(form) >= CodexState::Recorded);
        (recorded.count() as u32, forms.len() as u32)
    }

    /// It is rounded down, so that 100 means all.
    pub(crate) fn completion_percent(self) -> u32 {
        let (recorded, total) = self.completion();
        recorded * 100 / total.max(1)
    }

    pub(super) fn codex_reward(self, percent: u32) -> Result<&'a CodexReward, Refusal> {
        let reward = self.wilds.codex_rewards.iter().find(|it| it.percent == percent);
        reward.ok_or_else(|| Refusal::unknown("reward of the codex at", &percent.to_string()))
    }

    pub(super) fn quote_claim(self, percent: u32) -> Result<Vec<Need>, Refusal> {
        self.codex_reward(percent)?;
        Refusal::AlreadyClaimed.when(self.profile.claimed.contains(&percent))?;
        Ok(vec![Need::to_have(Subject::Completion, percent, self.completion_percent())])
    }
}

impl Ledger<'_> {
    /// Adds meetings to a form's entry, and records it if `is_owned`.
    pub(super) fn note(&mut self, form: &CreatureForm, meetings: u32, is_owned: bool) {
        let before = self.holdings().codex_state(form);
        let entry = self.profile.codex.entry(form.monster_id.clone()).or_default();
        entry.meetings = entry.meetings.saturating_add(meetings);
        entry.is_recorded |= is_owned;
        let state = self.holdings().codex_state(form);
        if state != before {
            self.report(News::Codex { form: form.monster_id.clone(), state });
        }
    }

    /// A fight that was won together counts as a meeting, or a form that is never wild could not be
    /// Studied.
    pub(super) fn note_fight(&mut self) {
        let wilds = self.wilds;
        let party = Vec::from_iter(self.holdings().party().map(|(it, _)| it.form.clone()));
        for form in party.iter().filter_map(|id| wilds.form(id)) {
            self.note(form, wilds.codex.fight_meetings, true);
        }
    }

    pub(super) fn claim(&mut self, percent: u32) -> Result<(), Refusal> {
        let group = self.holdings().codex_reward(percent)?.reward_group_id.clone();
        self.profile.claimed.insert(percent);
        self.grant(&group);
        Ok(())
    }
}
