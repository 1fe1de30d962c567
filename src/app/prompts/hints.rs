//! The hints that teach a new player the Wilds, each until they have done what it says.

use super::{Prompts, TimesUsed};
use crate::app::controls::Action;
use crate::game::wilds::{Holdings, News, Order};
use crate::game::{Enemy, Event, Game, PartyEvent, Side, Status, TICKS_PER_SECOND};
use crate::level::Station;
use crate::rules::text::WildsText;
use crate::rules::{Height, Skill};
use crate::ui::hud_state::Hint;

/// A hint that the player may not want to follow yet stays this long in each room.
const PATIENCE_TICKS: u32 = 12 * TICKS_PER_SECOND;

/// The first that applies is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lesson {
    Dodge,
    Jump,
    Duck,
    Brace,
    Snare,
    Weaken,
    Send,
    Tide,
    SetOut,
    Grow,
    Restock,
    Journal,
    Camp,
}

/// Each lesson in order, with its text and the action whose control it names.
const LESSONS: [(Lesson, WildsText, Option<Action>); 13] = [
    (Lesson::Dodge, WildsText::HintDodge, None),
    (Lesson::Jump, WildsText::HintJump, Some(Action::Jump)),
    (Lesson::Duck, WildsText::HintDuck, Some(Action::Crouch)),
    (Lesson::Brace, WildsText::HintBrace, Some(Action::Crouch)),
    (Lesson::Snare, WildsText::HintSnare, Some(Action::Snare)),
    (Lesson::Weaken, WildsText::HintWeaken, Some(Action::Fire)),
    (Lesson::Send, WildsText::HintSend, Some(Action::Send)),
    (Lesson::Tide, WildsText::HintTide, None),
    (Lesson::SetOut, WildsText::HintSetOut, None),
    (Lesson::Grow, WildsText::HintGrow, Some(Action::Use)),
    (Lesson::Restock, WildsText::HintRestock, Some(Action::Pause)),
    (Lesson::Journal, WildsText::HintJournal, Some(Action::Journal)),
    (Lesson::Camp, WildsText::HintCamp, Some(Action::Pause)),
];

/// For how many ticks each lesson has been shown in this room.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patience {
    place: (Option<u32>, usize),
    spent: [u32; LESSONS.len()],
}

impl Lesson {
    fn is_due(self, game: &Game, holdings: Holdings, used: &TimesUsed) -> bool {
        let foes = || game.room_state().living().map(|(_, foe)| foe);
        let aimed = || game.aimed_creature().map(|it| it.id);
        let met = || foes().filter(move |foe| foe.is_awake() || aimed() == Some(foe.id));
        let has_chance = |is_good: bool| {
            let chance = |foe: &Enemy| game.bind_chance(foe);
            let good = holdings.wilds.field.good_chance;
            used.bind < 2
                && holdings.snares() > 0
                && !foes().any(Enemy::is_snared)
                && met().filter_map(chance).any(|chance| (chance >= good) == is_good)
        };
        let is_at_leisure = || !holdings.is_in_camp && !foes().any(Enemy::is_awake);
        let can_grow = || {
            holdings.owned().any(|(_, form)| {
                let needs = holdings.quote(&Order::Level(form.species_id.clone()));
                needs.is_ok_and(|needs| needs.iter().all(|need| need.is_met()))
            })
        };
        let has_creature = holdings.owned().next().is_some();
        // What a place or a guardian does is explained until it has been got past.
        let is_new =
            game.level.number.is_some_and(|it| !holdings.profile.records.contains_key(&it));
        let is_coming = |is_kind: fn(&Skill) -> bool| {
            let room_state = game.room_state();
            let shots = room_state.shots.iter().map(|shot| &shot.attack);
            let attacks = shots.chain(room_state.marks.iter().map(|mark| &mark.attack));
            let loosed = attacks.filter(|it| it.side() == Side::Hostile).map(|it| &it.skill);
            let mut skills = loosed.chain(foes().filter_map(|foe| foe.activity.skill()));
            is_new && skills.any(|id| is_kind(&game.rules.skills[id]))
        };
        match self {
            Self::Dodge => is_coming(|skill| skill.eruption().is_some()),
            Self::Jump => is_coming(|skill| skill.height == Height::Low),
            Self::Duck => is_coming(|skill| skill.height == Height::High),
            Self::Brace => is_new && game.gust().is_some(),
            Self::Tide => {
                let room = game.surroundings().room;
                let lift = room.lift_at(game.state.player.pose().cell());
                is_new && lift.is_some_and(|lift| room.lifts[lift].is_tidal())
            }
            Self::Snare => has_chance(true),
            Self::Weaken => !has_creature && has_chance(false),
            Self::Send => {
                used.send < 2
                    && game.companions().any(|(_, member)| member.fighter.health > 0)
                    && game.marked_creature().is_none()
                    && met().any(|foe| !foe.is_snared())
            }
            Self::SetOut => holdings.is_in_camp && !has_creature && holdings.snares() > 0,
            Self::Grow => used.growth == 0 && holdings.is_in_camp && can_grow(),
            Self::Restock => holdings.snares() == 0 && used.camp < 2 && is_at_leisure(),
            Self::Journal => used.journal == 0 && has_creature && is_at_leisure(),
            Self::Camp => used.camp == 0 && is_at_leisure() && can_grow(),
        }
    }

    fn is_patient(self) -> bool {
        matches!(self, Self::Snare | Self::Weaken | Self::SetOut)
    }
}

impl Prompts {
    fn lesson(&self, game: &Game) -> Option<(Lesson, WildsText, Option<Action>)> {
        let holdings = game.holdings().filter(|_| game.state.status == Status::Playing)?;
        LESSONS.into_iter().find(|&(lesson, _, action)| {
            (lesson.is_patient() || self.patience.spent[lesson as usize] < PATIENCE_TICKS)
                && action.is_none_or(|action| self.control(action).is_some())
                && lesson.is_due(game, holdings, &self.times_used)
        })
    }

    pub(super) fn hint(&self, game: &Game) -> Option<Hint> {
        let ((_, text, action), strings) = (self.lesson(game)?, &game.rules.strings);
        let control = action.and_then(|action| self.label(action, strings));
        Some(Hint { control, text: strings.get(text.id()).to_owned() })
    }

    /// Counts what a tick's events show that the player has learnt.
    pub(in crate::app) fn learn(&mut self, game: &Game, events: &[Event]) {
        let Some(holdings) = game.holdings() else { return };
        let (place, used) = ((game.level.number, game.state.room), &mut self.times_used);
        if self.patience.place != place {
            let has_returned = holdings.is_in_camp && self.patience.place.0.is_some();
            TimesUsed::raise(&mut used.camp, has_returned);
            self.patience = Patience { place, ..Patience::default() };
        }
        for event in events {
            TimesUsed::raise(&mut used.bind, matches!(event, Event::Wilds(News::Bound(_))));
            TimesUsed::raise(&mut used.send, matches!(event, Event::Party(PartyEvent::Sent(_))));
            TimesUsed::raise(&mut used.growth, *event == Event::Opened(Station::Growth));
        }
        if let Some((lesson, ..)) = self.lesson(game) {
            let spent = &mut self.patience.spent[lesson as usize];
            *spent = spent.saturating_add(1);
        }
    }
}
