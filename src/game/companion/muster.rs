//! Giving the profile's creatures bodies in the player's room.

use std::collections::BTreeMap;

use super::formation::Spot;
use super::residents::Resident;
use super::{Companion, Mate, Party};
use crate::game::wilds::Member;
use crate::game::{Activity, ActorId, Enemy, Game, Side, TickContext};
use crate::level::Build;
use crate::rules::scaled;

impl Game {
    /// Makes the friends in this room those that the profile has now. One that is here already
    /// stays where it is, and as hurt as it is.
    pub(crate) fn muster(&mut self) {
        let Some(holdings) = self.holdings() else { return };
        let members = holdings.members();
        let residents = holdings.residents().filter(|_| holdings.is_in_camp);
        let residents = Vec::from_iter(residents.map(|it| holdings.member(it)));
        TickContext::of(self, &mut Vec::new()).muster(members, residents);
    }

    /// Brings the party into the room that the player has just entered. One that fainted is back.
    pub(in crate::game) fn lead_party_in(&mut self) {
        let Some(share) = self.rules.wilds.as_ref().map(|it| it.party.revive_share) else { return };
        let Party { members, is_send_held, .. } = std::mem::take(&mut self.state.party);
        let health = |id: ActorId| {
            self.state.rooms.iter().find_map(|room| Some(room.enemy(id)?.fighter.health))
        };
        let healths: BTreeMap<_, _> =
            members.into_iter().filter_map(|it| Some((it.species, health(it.id)?))).collect();
        for room in &mut self.state.rooms {
            room.enemies.retain(|enemy| enemy.side == Side::Hostile);
        }
        self.state.party.is_send_held = is_send_held;
        self.muster();
        let room = &mut self.state.rooms[self.state.room];
        for member in &self.state.party.members {
            let Some((index, &health)) = room.index_of(member.id).zip(healths.get(&member.species))
            else {
                continue;
            };
            let fighter = &mut room.enemies[index].fighter;
            let revived = scaled(fighter.stats.hp, share);
            fighter.health = if health == 0 { revived } else { health }.clamp(1, fighter.stats.hp);
        }
    }
}

impl TickContext<'_> {
    fn muster(&mut self, members: Vec<Member>, residents: Vec<Member>) {
        let mut old_members = std::mem::take(&mut self.party.members);
        let mut old_residents = std::mem::take(&mut self.party.residents);
        let ids = old_members.iter().map(|it| (it.species.clone(), it.id));
        let mut ids: BTreeMap<_, _> =
            ids.chain(old_residents.iter().map(|it| (it.species.clone(), it.id))).collect();
        ids.retain(|species, id| {
            self.room_state.enemy(*id).is_some()
                && members.iter().chain(&residents).any(|it| it.species == *species)
        });
        let stays = |it: &Enemy| it.side == Side::Hostile || ids.values().any(|&id| id == it.id);
        self.room_state.enemies.retain(stays);

        for member in members {
            let known = ids.get(&member.species).copied();
            let (index, id) = self.embody(&member, known);
            let kept = old_members.extract_if(.., |it| it.id == id).next();
            let is_new = kept.is_none();
            let companion = kept.unwrap_or_else(|| Companion::new(id, &member));
            self.party.members.push(Companion { skill_factors: member.skill_factors, ..companion });
            let Some(mate) = self.mate(id).filter(|_| is_new) else { continue };
            self.take_place(mate, self.places(mate, None), mate.rank);
            if known.is_none() {
                let spot = self.snare_of(mate).or(self.party.members[mate.rank].spot);
                self.put(index, spot.unwrap_or(self.players_spot()));
            }
        }
        for resident in residents {
            let known = ids.get(&resident.species).copied();
            let (index, id) = self.embody(&resident, known);
            let kept = old_residents.extract_if(.., |it| it.id == id).next();
            let home = self.home_of(&resident.species);
            self.party.residents.push(kept.unwrap_or(Resident::new(id, resident.species, home)));
            if known.is_none() {
                self.put(index, home);
            }
        }
    }

    /// Where a member has just been bound, so that it is seen to run from there to the player.
    fn snare_of(&self, mate: Mate) -> Option<Spot> {
        let kind = &self.creature(mate).kind;
        let mut foes = self.room_state.foes();
        let bound =
            foes.find(|it| it.activity == Activity::Bound && it.ticks == 0 && it.kind == *kind)?;
        let spot = Spot { position: bound.position, ground: bound.footing.ground };
        self.spot_towards(mate.index, spot, spot.position)
    }

    /// Gives a creature a body, or brings the one that it has up to date. Returns its index and id.
    fn embody(&mut self, member: &Member, known: Option<ActorId>) -> (usize, ActorId) {
        let (position, facing) = (self.player.position, self.player.pose().forward());
        let index = known.and_then(|id| self.room_state.index_of(id)).unwrap_or_else(|| {
            let mut enemy = Enemy::new(self.rules, &member.form, member.level, position, facing);
            (enemy.side, enemy.fighter.health) = (Side::Friendly, member.stats.hp);
            self.add_enemy(enemy)
        });
        self.last_monster.take();
        let (monster, enemy) =
            (&self.rules.monsters[&member.form], &mut self.room_state.enemies[index]);
        (enemy.kind, enemy.fighter.stats) = (member.form.clone(), member.stats);
        let health = if self.is_in_camp { u32::MAX } else { enemy.fighter.health };
        enemy.fighter.health = health.min(member.stats.hp);
        // However large its kind, it has to go through a door after the player.
        let shrink = (Build::NARROW / monster.radius).min(1.0 / f64::from(monster.size));
        enemy.unusual_build = (shrink < 1.0).then(|| Build {
            size: monster.size * shrink as f32,
            radius: (monster.radius * shrink).min(Build::NARROW),
        });
        (index, enemy.id)
    }
}

impl Companion {
    fn new(id: ActorId, member: &Member) -> Self {
        Self {
            id,
            species: member.species.clone(),
            skill_factors: BTreeMap::new(),
            cooldowns: BTreeMap::new(),
            place: None,
            spot: None,
            in_lane: 0,
            astray: 0,
        }
    }
}
