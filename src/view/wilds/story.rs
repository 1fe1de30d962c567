//! The words that frame play: the goal that is always on show, and the story at each arrival.

use crate::game::TICKS_PER_SECOND;
use crate::game::wilds::{Goal, Holdings};
use crate::rules::text::{UiText, WildsText};
use crate::rules::wilds::Chapter;
use crate::ui::wilds_state::Story;
use crate::view::scene_builder::SceneBuilder;

impl<'a> SceneBuilder<'a> {
    fn chapter(&self, holdings: Holdings<'a>) -> Option<&'a Chapter> {
        holdings.wilds.chapters.get(&self.game.level.number?)
    }

    pub(super) fn goal(&self, holdings: Holdings<'a>) -> Option<String> {
        let strings = &holdings.rules.strings;
        let about = |text: WildsText, number: u32| {
            strings.fill(text.id(), &[("place", strings.get(&holdings.rules.stage(number).name))])
        };
        Some(match self.game.goal()? {
            Goal::Travel(number) => about(WildsText::GoalTravel, number),
            Goal::Open(number) => about(WildsText::GoalOpen, number),
            Goal::Key => strings.get(&self.chapter(holdings)?.key_goal).to_owned(),
            Goal::Guardian => strings.get(&self.chapter(holdings)?.guardian_goal).to_owned(),
            Goal::Exit => strings.get(WildsText::GoalExit.id()).to_owned(),
            Goal::Codex => {
                let [recorded, total] =
                    <[u32; 2]>::from(holdings.completion()).map(|it| it.to_string());
                strings
                    .fill(WildsText::GoalCodex.id(), &[("recorded", &recorded), ("total", &total)])
            }
        })
    }

    /// A region tells its story until it is cleared. The camp tells what came of the furthest one.
    pub(super) fn story(&self, holdings: Holdings<'a>) -> Option<Story<'a>> {
        let (state, rules, records) = (&self.game.state, holdings.rules, &holdings.profile.records);
        let since = Some(state.tick - state.stage_began)
            .filter(|&it| it < holdings.wilds.field.story_time.into())?;
        let (heading, text) = match (self.game.level.number?, records.last_key_value()) {
            (_, None) if holdings.is_in_camp => (UiText::MenuWilds.id(), WildsText::Prologue.id()),
            (_, Some((last, _))) if holdings.is_in_camp => {
                (UiText::MenuWilds.id(), &*holdings.wilds.chapters.get(last)?.aftermath)
            }
            (number, _) if records.contains_key(&number) => return None,
            (number, _) => (&*rules.stage(number).name, &*self.chapter(holdings)?.story),
        };
        let seconds = |ticks: u64| ticks as f32 / TICKS_PER_SECOND as f32;
        Some(Story {
            heading: rules.strings.get(heading),
            text: rules.strings.get(text),
            age: seconds(since),
            remaining: seconds(u64::from(holdings.wilds.field.story_time) - since),
        })
    }
}
