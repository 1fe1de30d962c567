//! Meeting wild creatures, and taking them with a snare.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::missions::Deed;
use super::{Holdings, Need, News, Subject};
use crate::game::pickup::Pickup;
use crate::game::{
    Activity, ActorId, ConditionKind, Enemy, Event, Game, Shot, Side, TickContext, sight,
};
use crate::rules::wilds::{Benefit, CreatureForm, Slot};
use crate::rules::{StatKind, WHOLE, scaled};

/// The player's view is searched for new creatures once in this many ticks.
const TICKS_BETWEEN_LOOKS: u64 = 6;
/// A snare that misses falls this many tiles from any wall.
const DROP_CLEARANCE: f64 = 0.25;

/// What the Wilds need to know of a monster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wildness {
    pub(crate) level: u32,
    pub(crate) slot: Slot,
    /// Where it was placed, and the way that it faced.
    pub(in crate::game) home: [DVec2; 2],
    /// Whether a guardian called it into the fight.
    pub(in crate::game) is_summoned: bool,
    is_met: bool,
    /// The struggle, from 1, at which it will break out of the snare that holds it.
    breaks_at: Option<u32>,
}

impl Wildness {
    pub(in crate::game) fn new(level: u32, position: DVec2, facing: DVec2) -> Self {
        Self { level, home: [position, facing], ..Self::default() }
    }
}

impl Holdings<'_> {
    fn bind_chance(self, enemy: &Enemy) -> Option<u32> {
        let (fighter, constants) = (&enemy.fighter, &self.wilds.collection);
        let is_wild = enemy.side == Side::Hostile && fighter.health > 0;
        let grade = self.wilds.grade_of(self.wilds.form(&enemy.kind).filter(|_| is_wild)?);
        let lost = u64::from(fighter.stats.hp.saturating_sub(fighter.health));
        let by_wounds = u64::from(grade.bind_rate) * lost / u64::from(fighter.stats.hp.max(1));
        let statuses = fighter.conditions.iter().filter_map(|condition| match condition.kind {
            ConditionKind::Status(_) => Some(WHOLE.saturating_add(constants.status_bonus)),
            ConditionKind::Buff { .. } => None,
        });
        let charms = self.benefits().filter_map(|benefit| match benefit {
            Benefit::BindBonus { factor } => Some(*factor),
            _ => None,
        });
        Some(statuses.chain(charms).fold(by_wounds as u32, scaled).min(constants.best_chance))
    }
}

impl Game {
    /// The chance that a snare would take a creature now, or `None` if none can, as with a guardian.
    pub(crate) fn bind_chance(&self, enemy: &Enemy) -> Option<u32> {
        self.holdings()?.bind_chance(enemy)
    }
}

impl<'a> TickContext<'a> {
    fn form_of(&self, index: usize) -> Option<&'a CreatureForm> {
        self.rules.wilds.as_ref()?.form(&self.room_state.enemies[index].kind)
    }

    fn report(&mut self, news: News) {
        self.events.push(Event::Wilds(news));
    }

    pub(in crate::game) fn handle_snare(&mut self, is_held: bool) {
        self.hands.snare_cooldown = self.hands.snare_cooldown.saturating_sub(1);
        let is_ready = is_held && self.hands.snare_cooldown == 0 && !self.is_in_camp;
        let Some(held) = self.holdings().filter(|_| is_ready).map(Holdings::snares) else { return };
        let Some(constants) = self.rules.wilds.as_ref().map(|it| &it.collection) else { return };
        self.hands.snare_cooldown = self.rules.skills[&constants.snare_skill].cooldown;
        if held == 0 {
            return self.report(News::NoSnare);
        }
        let snare = Need::to_have(Subject::Item(constants.snare_item.clone()), 1, held).spent();
        self.ledger().into_iter().for_each(|mut ledger| ledger.spend(&snare));
        self.report(News::Threw);
        self.deliver(&self.attack_by(None, &constants.snare_skill), self.players_aim());
        // It goes for the creature whose chance is on show, so that the risk is that and not the aim.
        let quarry = self.surroundings().aimed_creature(self.player, self.rules).map(|it| it.id);
        if let Some(shot) = self.room_state.shots.last_mut() {
            shot.quarry = quarry;
        }
    }

    /// A snare that has hit no creature can be picked up again.
    pub(in crate::game) fn drop_if_snare(&mut self, shot: &Shot) {
        let Some(constants) = self.rules.wilds.as_ref().map(|it| &it.collection) else { return };
        let position = shot.earlier.truncate();
        if shot.attack.is_players() && shot.attack.skill == constants.snare_skill {
            let position = self.surroundings().clear_of_walls(position, DROP_CLEARANCE);
            let snare = position.map(|at| Pickup::new(constants.snare_item.clone(), at));
            self.room_state.pickups.extend(snare);
        }
    }

    /// Closes a snare on a creature. The outcome is rolled now, so the chance on show is the true one.
    pub(in crate::game) fn snare(&mut self, who: ActorId) {
        let Some(index) = self.room_state.index_of(who) else { return };
        let Some(wilds) = &self.rules.wilds else { return };
        let chance = self.holdings().and_then(|it| it.bind_chance(&self.room_state.enemies[index]));
        self.wake(index);
        let Some(chance) = chance else { return self.report(News::Unbindable(who)) };
        self.meet(index);
        let struggles = u64::from(wilds.collection.struggles.get());
        let breaks_at = match self.random.chance(chance) {
            true => None,
            false if chance == 0 => Some(1),
            false => Some(1 + self.random.below(struggles) as u32),
        };
        let enemy = &mut self.room_state.enemies[index];
        enemy.wildness.breaks_at = breaks_at;
        enemy.fighter.conditions.clear();
        enemy.begin(Activity::Snared);
        self.report(News::Snared(who));
    }

    /// A tick of a snared creature. It is bound a struggle's time after its last struggle.
    pub(in crate::game) fn struggle(&mut self, index: usize) {
        let enemy = &mut self.room_state.enemies[index];
        let Some(wilds) = &self.rules.wilds else { return enemy.begin(Activity::Hunting) };
        let (constants, who) = (&wilds.collection, enemy.id);
        if !enemy.ticks.is_multiple_of(constants.struggle_time) {
            return;
        }
        let number = enemy.ticks / constants.struggle_time;
        if enemy.wildness.breaks_at.is_some_and(|it| it <= number) {
            for stat in [StatKind::Attack, StatKind::Speed] {
                let rage = ConditionKind::Buff { stat, is_raised: true };
                enemy.fighter.add_condition(rage, constants.rage_ratio, constants.rage_time);
            }
            enemy.begin(Activity::Hunting);
            self.report(News::BrokeFree(who));
        } else if number <= constants.struggles.get().into() {
            self.report(News::Struggled(who));
        } else {
            self.bind(index);
        }
    }

    fn bind(&mut self, index: usize) {
        let (form, score) = (self.form_of(index), self.monster(index).score);
        let enemy = &mut self.room_state.enemies[index];
        enemy.fighter.health = 0;
        enemy.begin(Activity::Bound);
        let (who, level) = (enemy.id, enemy.wildness.level);
        self.inventory.add_score(score);
        self.report(News::Bound(who));
        if let Some((form, mut ledger)) = form.zip(self.ledger()) {
            ledger.take_in(&form.monster_id, level);
            ledger.profile.catches = ledger.profile.catches.saturating_add(1);
            ledger.count(Deed::Bound(form));
        }
        self.note_if_cleared();
    }

    /// Counts a foe's death towards the codex and the missions.
    pub(in crate::game) fn note_defeat(&mut self, index: usize) {
        self.meet(index);
        if let Some((form, mut ledger)) = self.form_of(index).zip(self.ledger()) {
            ledger.count(Deed::Defeated(form));
        }
        self.note_if_cleared();
    }

    fn note_if_cleared(&mut self) {
        let is_foe = |(_, enemy): (usize, &Enemy)| enemy.side == Side::Hostile;
        if self.profile.is_some() && !self.room_state.living().any(is_foe) {
            self.ledger().into_iter().for_each(|mut ledger| ledger.note_fight());
        }
    }

    pub(in crate::game) fn look_for_creatures(&mut self) {
        let is_due = self.tick.is_multiple_of(TICKS_BETWEEN_LOOKS);
        let Some(wilds) = self.rules.wilds.as_ref().filter(|_| is_due) else { return };
        let aim = self.players_aim();
        let is_new_in_view = |(_, enemy): &(usize, &Enemy)| {
            let offset = enemy.position - self.player.position;
            enemy.side == Side::Hostile
                && !enemy.wildness.is_met
                && offset.length() <= wilds.codex.sight_range
                && sight::is_in_arc(aim.direction, offset, wilds.codex.sight_angle)
                && sight::is_visible(self.surroundings(), aim.origin, self.body_of(enemy).at(0.7))
        };
        let seen = Vec::from_iter(self.room_state.living().filter(is_new_in_view).map(|it| it.0));
        seen.into_iter().for_each(|index| self.meet(index));
    }

    /// Each wild creature counts as one meeting, however long it is in view.
    fn meet(&mut self, index: usize) {
        let Some(form) = self.form_of(index) else { return };
        let enemy = &mut self.room_state.enemies[index];
        if std::mem::replace(&mut enemy.wildness.is_met, true) {
            return;
        }
        let (who, slot) = (enemy.id, enemy.wildness.slot);
        self.report(News::Met { who, slot });
        if let Some(mut ledger) = self.ledger() {
            ledger.note(form, 1, false);
            ledger.count(Deed::Sighted(form));
        }
    }
}
