//! Building the [`HudState`], which is everything that the HUD shows.

use std::f64::consts::PI;

use glam::{DVec2, Vec2};

use super::scene_builder::SceneBuilder;
use super::wilds::skill_of;
use crate::game::{Condition, ConditionKind, Enemy, Side, TICKS_PER_SECOND, sight};
use crate::level::Pose;
use crate::rules::{Currency, Element, Id, ItemKind, WHOLE, Weapon};
use crate::scene::TextureId;
use crate::ui::hud_state::{self, Automap, Blip, Guidance, HudState, Message, Purse, Slot};

/// The distance in tiles within which things show on the minimap.
const BLIP_RANGE: f64 = 14.0;
/// A weapon's firing animation takes at most this long, so a slow weapon is at rest before it is
/// ready.
const MAX_SHOT_SECONDS: f64 = 0.55;
const WOUND_SECONDS: f32 = 2.0;

impl<'a> SceneBuilder<'a> {
    pub(super) fn hud_state(&self, guidance: &Guidance) -> HudState<'a> {
        let (state, rules) = (&self.game.state, &*self.game.rules);
        let slot = |(id, weapon): (&Id<Weapon>, &Weapon)| Slot {
            is_owned: state.inventory.weapons.contains_key(id),
            is_in_hand: *id == state.inventory.in_hand,
            can_fire: state.inventory.can_pay(&weapon.ammunition),
            colour: self.element(skill_of(self.game, weapon).element.as_ref()).colour,
        };
        let message = |(tick, text): &(u64, String)| Message {
            age: self.age(*tick) as f32,
            text: text.clone(),
        };
        HudState {
            seconds: self.seconds(),
            health: state.vitals.health,
            full_health: state.vitals.stats.hp,
            score: state.inventory.score,
            gold: self.purse(&rules.battle.gold),
            keys: state
                .inventory
                .keys
                .iter()
                .map(|key| self.picture(&rules.items[key].picture))
                .collect(),
            weapon: self.weapon(),
            slots: rules.weapons.iter().map(slot).collect(),
            conditions: state.vitals.conditions.iter().map(|each| self.condition(each)).collect(),
            hit: self.hit(),
            wounds: self.wounds(),
            boss: self.game.boss().map(|boss| hud_state::Boss {
                name: self.name_of(boss),
                element: self.element(Some(&rules.monsters[&boss.kind].element)),
                left: boss.fighter.health_left() as f32,
                daze: rules.wilds.as_ref().map_or(0.0, |it| boss.daze(&it.guardian) as f32),
                is_shielded: boss.is_untouchable()
                    || self.game.room_state().warders(rules).next().is_some(),
            }),
            messages: self.feedback.messages.iter().map(message).collect(),
            automap: self.automap(),
            wilds: self.wilds_hud(guidance),
        }
    }

    fn picture(&self, name: &str) -> TextureId {
        self.texture_set.get(name).unwrap_or_default()
    }

    pub(super) fn name_of(&self, enemy: &Enemy) -> &'a str {
        self.game.rules.strings.get(&self.game.rules.monsters[&enemy.kind].name)
    }

    pub(super) fn element(&self, id: Option<&Id<Element>>) -> hud_state::Element<'a> {
        let rules = &self.game.rules;
        let element = id.map(|id| &rules.elements[id]);
        hud_state::Element {
            name: element.map_or("", |element| rules.strings.get(&element.name)),
            colour: element.map_or([200; 3], |element| element.colour),
        }
    }

    fn purse(&self, id: &Id<Currency>) -> Purse {
        let currency = &self.game.rules.currencies[id];
        Purse {
            amount: self.game.state.inventory.amount(id),
            capacity: currency.capacity,
            icon: self.picture(&currency.icon),
        }
    }

    fn weapon(&self) -> hud_state::Weapon<'a> {
        let (state, rules) = (&self.game.state, &*self.game.rules);
        let weapon = &rules.weapons[&state.inventory.in_hand];
        let (skill, picture) = (skill_of(self.game, weapon), self.picture(&weapon.picture));
        let shot_seconds =
            MAX_SHOT_SECONDS.min(f64::from(skill.cooldown) / f64::from(TICKS_PER_SECOND));
        let shot = self
            .feedback
            .fired
            .map(|tick| self.age(tick) / shot_seconds)
            .filter(|&done| done < 1.0);
        let moved = self.weapon_motion.place(self.progress).as_vec3();

        // The first frames have the flash, which hides the target, so they pass quickest.
        let frame_at =
            |done: f64| 1 + (done.sqrt() * f64::from(self.texture_set.frames(picture) - 1)) as u32;
        let drawing = (f64::from(state.hands.drawing) - self.progress).max(0.0)
            / f64::from(rules.battle.switch_time);
        let (sin, cos) = libm::sincos(self.strides() * PI);
        let swing = DVec2::new(sin * 0.035, (1.0 - cos.abs()) * 0.03);
        hud_state::Weapon {
            name: rules.strings.get(&weapon.name),
            level: state.inventory.level(),
            element: self.element(skill.element.as_ref()),
            ammunition: self.purse(&weapon.ammunition.currency_id),
            picture,
            frame: shot.map_or(0, frame_at),
            offset: swing.as_vec2() + moved.truncate() + Vec2::Y * 0.6 * drawing as f32,
            zoom: 1.0 + moved.z,
            light: self.light_on_player() * self.options.brightness,
        }
    }

    fn condition(&self, condition: &Condition) -> hud_state::Condition<'a> {
        let (name, is_harmful) = match condition.kind {
            ConditionKind::Status(status) => (status.name(), true),
            ConditionKind::Buff { stat, is_raised } => (stat.name(is_raised), !is_raised),
        };
        let left = condition.ticks_left as f32 / condition.duration as f32;
        hud_state::Condition { name: self.game.rules.strings.get(name), is_harmful, left }
    }

    fn hit(&self) -> Option<hud_state::Hit<'a>> {
        let &(tick, hit) = self.feedback.hits.last()?;
        let enemy = self.game.room_state().enemy(hit.enemy)?;
        Some(hud_state::Hit {
            age: self.age(tick) as f32,
            affinity: hit.affinity.cmp(&WHOLE),
            is_critical: self
                .feedback
                .hits
                .iter()
                .any(|&(other, hit)| other == tick && hit.is_critical),
            target: self.name_of(enemy),
            target_element: self.element(Some(&self.game.rules.monsters[&enemy.kind].element)),
            left: enemy.fighter.health_left() as f32,
        })
    }

    fn wounds(&self) -> Vec<hud_state::Wound> {
        let (pose, full) = (self.game.state.player.pose(), self.game.state.vitals.stats.hp);
        let wounds = self.feedback.wounds.iter().map(|&(tick, wound)| hud_state::Wound {
            age: self.age(tick) as f32,
            bearing: wound.from.map(|from| {
                (Pose::yaw_of(from - pose.position()) - pose.yaw).rem_euclid(360.0) as f32
            }),
            share: (wound.amount as f32 / full as f32).min(1.0),
        });
        wounds.filter(|wound| wound.age < WOUND_SECONDS).collect()
    }

    fn automap(&self) -> Automap<'a> {
        let (state, rules, room_state) =
            (&self.game.state, &self.game.rules, self.game.room_state());
        let is_near = |position: &DVec2| position.distance(state.player.position) <= BLIP_RANGE;
        // The map shows only what is in sight, so that it gives no secret away.
        let eye = state.player.position.extend(state.player.eye(&rules.movement));
        let is_seen = |position: &DVec2| {
            let middle = position.extend(self.floor_at(*position) + 0.25);
            is_near(position) && sight::is_visible(self.game.surroundings(), eye, middle)
        };
        let pickups =
            room_state.pickups.iter().filter(|pickup| is_seen(&pickup.position)).map(|pickup| {
                let is_key = rules.items[&pickup.item].kind == ItemKind::Key;
                (pickup.position, if is_key { Blip::Key } else { Blip::Item })
            });
        let enemies = room_state.living().map(|(_, enemy)| enemy);
        let enemies = enemies.filter(|enemy| {
            (enemy.is_awake() && is_near(&enemy.position)) || is_seen(&enemy.position)
        });
        let enemies = enemies.map(|enemy| {
            (enemy.position, if enemy.is_guardian { Blip::Boss } else { Blip::Enemy })
        });
        let friends = room_state.enemies.iter().filter(|it| it.side == Side::Friendly);
        let friends = friends.map(|friend| (friend.position, Blip::Friend));
        let tracks = room_state
            .slides
            .iter()
            .flat_map(|slide| slide.track().map(|cell| (cell, slide.blocks(cell))));
        Automap {
            level: &self.game.level,
            room: state.room,
            visited: state.rooms.iter().map(|room| room.is_visited).collect(),
            pose: state.player.pose(),
            moved_walls: tracks.collect(),
            blips: pickups.chain(friends).chain(enemies).collect(),
        }
    }
}
