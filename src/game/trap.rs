//! Traps: those in the floor, and those that shoot.

use serde::{Deserialize, Serialize};

use super::combat::Attack;
use super::enemy::Lookout;
use super::{ActorId, Event, Side, TickContext};
use crate::level::{Cell, STEP};
use crate::rules::{Form, Id, Item, ItemKind, WHOLE};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Trap {
    pub(crate) item: Id<Item>,
    pub(crate) cell: Cell,
    pub(crate) phase: TrapPhase,
    ticks_left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum TrapPhase {
    Resting,
    Warning,
    Striking { is_spent: bool },
}

impl Trap {
    pub(super) fn new(item: Id<Item>, cell: Cell) -> Self {
        Self { item, cell, phase: TrapPhase::Resting, ticks_left: 0 }
    }
}

impl TickContext<'_> {
    pub(super) fn run_traps(&mut self) {
        let mut traps = std::mem::take(&mut self.room_state.traps);
        traps.iter_mut().for_each(|trap| self.run_trap(trap));
        self.room_state.traps = traps;
    }

    fn run_trap(&mut self, trap: &mut Trap) {
        let ItemKind::Trap { skill_id, attack } = &self.rules.items[&trap.item].kind else {
            return;
        };
        let skill = &self.rules.skills[skill_id];
        let attack = || Attack {
            skill: skill_id.clone(),
            user: None,
            side: Side::Hostile,
            strength: f64::from(*attack),
            crit_rate: 0,
            crit_power: WHOLE,
        };
        let (centre, player) = (trap.cell.as_dvec2() + 0.5, self.player.position);
        let is_in_floor = matches!(skill.delivery.form, Form::Melee { .. });
        let floor = self.surroundings().floor(trap.cell, 1.0);
        let lookout = Lookout { feet: centre.extend(floor), scale: 1.0 };
        let quarry = self.player_as_quarry();
        let is_trodden = self.player.pose().cell() == trap.cell
            && self.player.footing.ground <= floor + STEP
            && !self.is_evaded(skill);
        // A floor trap that gives warning goes by the clock, so that it can be timed.
        let is_set_off = || match is_in_floor {
            true => is_trodden || skill.windup > 0,
            false => centre.distance(player) <= skill.delivery.reach && self.sees(lookout, quarry),
        };

        trap.ticks_left = trap.ticks_left.saturating_sub(1);
        if trap.ticks_left == 0 && trap.phase == TrapPhase::Resting && is_set_off() {
            (trap.phase, trap.ticks_left) = (TrapPhase::Warning, skill.windup);
        }
        if trap.ticks_left == 0 && trap.phase == TrapPhase::Warning {
            (trap.phase, trap.ticks_left) =
                (TrapPhase::Striking { is_spent: !is_in_floor }, self.rules.battle.trap_time);
            self.events.push(Event::Used { skill: skill_id.clone(), at: centre });
            if let Some(direction) = (player - centre).try_normalize().filter(|_| !is_in_floor) {
                self.deliver(&attack(), self.aim_at(quarry, skill, lookout, direction));
            }
        }
        match trap.phase {
            TrapPhase::Striking { .. } if trap.ticks_left == 0 => {
                (trap.phase, trap.ticks_left) = (TrapPhase::Resting, skill.cooldown)
            }
            TrapPhase::Striking { is_spent: false } if is_trodden => {
                trap.phase = TrapPhase::Striking { is_spent: true };
                self.strike(&attack(), ActorId::Player, None);
            }
            _ => {}
        }
    }
}
