//! The creatures on the player's side: the party, and those that live in camp.
//!
//! Each is a friendly [`Enemy`] in the player's room. What it has besides is kept in [`Party`].
//! They work no door, lift or trap, and their idling rolls none of the stage's dice.

mod attention;
mod blows;
mod fighting;
mod following;
mod formation;
mod muster;
mod residents;
mod sending;
mod skills;
mod steering;

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Activity, ActorId, Enemy, Game, TICKS_PER_SECOND, TickContext};
use crate::rules::wilds::{PartyConst, Role, Species};
use crate::rules::{Id, Skill};
pub(super) use blows::Training;
use formation::Spot;
use residents::Resident;

/// All that the party knows and means to do in this room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Party {
    /// In the order of the profile's party.
    members: Vec<Companion>,
    residents: Vec<Resident>,
    /// The creature that the player has sent the party at.
    marked: Option<ActorId>,
    /// The creature that the player last hurt.
    last_hit: Option<ActorId>,
    /// Ticks until a party that was called back fights again.
    recalled: u32,
    is_send_held: bool,
    /// Whether a foe lived here a tick ago.
    had_foes: bool,
    /// Ticks for which it goes on cheering the last foe's fall.
    cheering: u32,
    /// The player's velocity in this tick, in tiles a second.
    drift: DVec2,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Companion {
    id: ActorId,
    species: Id<Species>,
    /// For each skill, the factor on damage and healing.
    skill_factors: BTreeMap<Id<Skill>, u32>,
    /// For each skill that is not ready, the ticks until it is.
    cooldowns: BTreeMap<Id<Skill>, u32>,
    /// Its place in the formation: so far ahead of the player, and so far to their right.
    place: Option<DVec2>,
    /// Where that place was when the player last moved.
    spot: Option<Spot>,
    /// Ticks for which it has been in the player's line of sight.
    in_lane: u32,
    /// Ticks for which it has had no straight way to its spot.
    astray: u32,
}

/// A member of the party, for one tick.
#[derive(Clone, Copy)]
struct Mate<'a> {
    /// Its index in the party.
    rank: usize,
    /// Its index among the room's monsters.
    index: usize,
    constants: &'a PartyConst,
}

impl Party {
    pub(super) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn has(&self, id: ActorId) -> bool {
        self.members.iter().any(|member| member.id == id)
    }
}

impl Game {
    /// Each member's species and body, in the order of the party. One with no health has fainted.
    pub(crate) fn companions(&self) -> impl Iterator<Item = (&Id<Species>, &Enemy)> {
        let members = self.state.party.members.iter();
        members.filter_map(|it| Some((&it.species, self.room_state().enemy(it.id)?)))
    }

    /// The creature that the player has sent the party at, for as long as it is after that one.
    pub(crate) fn marked_creature(&self) -> Option<&Enemy> {
        self.room_state().enemy(self.state.party.marked?)
    }
}

impl<'a> TickContext<'a> {
    fn party_constants(&self) -> Option<&'a PartyConst> {
        self.rules.wilds.as_ref().map(|wilds| &wilds.party)
    }

    fn mate(&self, id: ActorId) -> Option<Mate<'a>> {
        Some(Mate {
            rank: self.party.members.iter().position(|member| member.id == id)?,
            index: self.room_state.index_of(id)?,
            constants: self.party_constants()?,
        })
    }

    /// The members that have not fainted.
    fn mates(&self) -> Vec<Mate<'a>> {
        let mates = self.party.members.iter().filter_map(|member| self.mate(member.id));
        mates.filter(|&mate| self.creature(mate).fighter.health > 0).collect()
    }

    fn creature(&self, mate: Mate) -> &Enemy {
        &self.room_state.enemies[mate.index]
    }

    fn has_role(&self, mate: Mate, role: Role) -> bool {
        let form = self.rules.wilds.as_ref().and_then(|it| it.form(&self.creature(mate).kind));
        form.is_some_and(|form| form.role == role)
    }

    /// What the party does as a whole, before any monster acts. The player has just made `step`.
    pub(super) fn run_party(&mut self, is_send_held: bool, step: DVec2) {
        let Some(constants) = self.party_constants() else { return };
        self.party.drift = step * f64::from(TICKS_PER_SECOND);
        self.handle_send(is_send_held, constants);
        let has_foes = self.room_state.living().next().is_some();
        self.party.cheering = match std::mem::replace(&mut self.party.had_foes, has_foes) {
            true if !has_foes => constants.cheer_time,
            _ => self.party.cheering.saturating_sub(1),
        };
        for mate in self.mates() {
            self.party.members[mate.rank].cooldowns.retain(|_, ticks| {
                *ticks = ticks.saturating_sub(1);
                *ticks > 0
            });
            self.keep_place(mate);
            self.keep_up(mate);
            self.press_attack(mate);
        }
        self.turn_foes(constants);
    }

    /// A tick of a friend that is free to choose what it does.
    pub(super) fn act_as_friend(&mut self, index: usize) {
        let Some(mate) = self.mate(self.room_state.enemies[index].id) else {
            return self.live_in_camp(index);
        };
        let target = self.choose_target(mate);
        self.room_state.enemies[index].target = target.unwrap_or(ActorId::Player);
        if let Some(skill) = self.choose_skill(mate) {
            self.room_state.enemies[index].begin(Activity::WindingUp(skill));
        } else if !(target.is_some() && self.close_in(mate)) {
            self.follow(mate);
        }
    }
}
