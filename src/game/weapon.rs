//! Switching and firing the player's weapons.

use serde::{Deserialize, Serialize};

use super::attack::Aim;
use super::{Button, Command, Event, TICKS_PER_SECOND, TickContext};
use crate::rules::{Id, WHOLE, Weapon};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hands {
    /// Ticks until the weapon can fire again.
    pub(crate) cooldown: u32,
    /// Ticks until a newly equipped weapon is raised.
    pub(crate) drawing: u32,
    /// The slot to switch to once the cooldown is over, so that no key press is lost.
    wanted_slot: Option<u8>,
    /// Ticks until another snare can be thrown.
    #[serde(default)]
    pub(crate) snare_cooldown: u32,
}

impl TickContext<'_> {
    pub(super) fn handle_weapon(&mut self, command: Command) {
        self.regenerate_currencies();
        self.hands.cooldown = self.hands.cooldown.saturating_sub(1);
        self.hands.drawing = self.hands.drawing.saturating_sub(1);
        self.hands.wanted_slot = command.weapon.or(self.hands.wanted_slot);
        if self.hands.cooldown > 0 {
            return;
        }
        let (rules, slot) = (self.rules, self.hands.wanted_slot.take());
        if let Some((id, _)) = rules.weapons.iter().find(|(_, weapon)| Some(weapon.slot) == slot) {
            self.equip(id);
        }
        if command.buttons.holds(Button::Fire) && self.hands.drawing == 0 {
            self.fire(&rules.weapons[&self.inventory.in_hand]);
        }
    }

    pub(super) fn equip(&mut self, weapon: &Id<Weapon>) {
        if self.inventory.weapons.contains_key(weapon) && self.inventory.in_hand != *weapon {
            self.inventory.in_hand = weapon.clone();
            let drawing = self.rules.battle.switch_time;
            *self.hands = Hands { cooldown: 0, drawing, wanted_slot: None, ..*self.hands };
            self.events.push(Event::Switched);
        }
    }

    fn regenerate_currencies(&mut self) {
        let by = |tick: u64, regain: u32| tick % u64::from(TICKS_PER_SECOND) * u64::from(regain);
        for currency in self.rules.currencies.values().filter(|currency| currency.regain > 0) {
            // Take differences of a running total, so that a second's worth adds up exactly.
            let before = by(self.tick, currency.regain);
            let [before, after] = [before, before + u64::from(currency.regain)]
                .map(|total| total / u64::from(TICKS_PER_SECOND));
            self.inventory.gain(currency, (after - before) as u32);
        }
    }

    fn fire(&mut self, weapon: &Weapon) {
        let rules = self.rules;
        if !self.inventory.pay(&weapon.ammunition.currency_id, weapon.ammunition.amount) {
            return self.handle_out_of_ammunition(weapon);
        }
        let skill = self.holdings().map_or(&weapon.skill_id, |it| it.skill_of(weapon)).clone();
        self.hands.cooldown = rules.skills[&skill].cooldown;
        self.events.push(Event::Fired);

        let mut upgrades = weapon.upgrades.iter().take(self.inventory.level() as usize - 1);
        let factor = upgrades.next_back().map_or(WHOLE, |upgrade| upgrade.power_factor);
        let mut attack = self.attack_by(None, &skill);
        attack.strength *= f64::from(factor) / f64::from(WHOLE);
        self.deliver(&attack, self.players_aim());
        self.make_noise(weapon.noise);
    }

    pub(super) fn players_aim(&self) -> Aim {
        let pose = self.player.pose();
        Aim {
            origin: pose.position().extend(self.player.eye(&self.rules.movement)),
            direction: pose.forward(),
            slope: libm::tan(pose.pitch.to_radians()),
        }
    }

    /// Equips the best weapon that has ammunition, unless this one's ammunition regenerates.
    fn handle_out_of_ammunition(&mut self, weapon: &Weapon) {
        let rules = self.rules;
        if rules.currencies[&weapon.ammunition.currency_id].regain > 0 {
            return;
        }
        self.events.push(Event::OutOfAmmunition);
        let is_loaded = |(id, weapon): &(&Id<Weapon>, &Weapon)| {
            self.inventory.weapons.contains_key(id) && self.inventory.can_pay(&weapon.ammunition)
        };
        if let Some((id, _)) = rules.weapons.iter().filter(is_loaded).last() {
            self.equip(id);
        }
    }
}
