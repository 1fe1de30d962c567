//! The creature that the player aims at, and sending the party at it or calling the party back.

use glam::DVec2;

use crate::game::{Enemy, Event, Game, PartyEvent, Player, Surroundings, TickContext, sight};
use crate::rules::Rules;
use crate::rules::wilds::PartyConst;

impl<'a> Surroundings<'a> {
    /// The foe in sight that the player's aim misses by least, if that is within the cone.
    pub(in crate::game) fn aimed_creature(
        self,
        player: &Player,
        rules: &Rules,
    ) -> Option<&'a Enemy> {
        let (constants, pose) = (&rules.wilds.as_ref()?.party, player.pose());
        let eye = pose.position().extend(player.eye(&rules.movement));
        let slope = libm::tan(pose.pitch.to_radians());
        let widest = libm::tan(constants.send_cone.to_radians() / 2.0);
        let missed = |(_, foe): (usize, &'a Enemy)| {
            let (body, offset) = (foe.body(rules), foe.position - pose.position());
            let along = Some(offset.dot(pose.forward())).filter(|&along| along > 0.0)?;
            let height = eye.z + slope * along;
            let aside = (offset.perp_dot(pose.forward()).abs() - body.radius).max(0.0);
            let above = (height - body.nearest_height(height)).abs() - rules.battle.aim_margin;
            let miss = DVec2::new(aside, above.max(0.0)).length() / along;
            let is_seen = || [0.2, 0.8].iter().any(|&it| sight::is_visible(self, eye, body.at(it)));
            (offset.length() <= constants.send_range && miss <= widest && is_seen())
                .then_some((miss, along, foe))
        };
        let foes = self.room_state.living().filter_map(missed);
        foes.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., foe)| foe)
    }
}

impl Game {
    /// The wild creature or guardian that the player aims at, or near. It is `None` outside the
    /// Wilds.
    pub(crate) fn aimed_creature(&self) -> Option<&Enemy> {
        self.surroundings().aimed_creature(&self.state.player, &self.rules)
    }
}

impl TickContext<'_> {
    pub(super) fn handle_send(&mut self, is_held: bool, constants: &PartyConst) {
        let is_pressed = !std::mem::replace(&mut self.party.is_send_held, is_held) && is_held;
        let is_open_to_attack = |foe: &&Enemy| {
            foe.is_living_foe()
                && !foe.is_snared()
                && foe.position.distance(self.player.position) <= constants.leash
        };
        let marked = self.party.marked.and_then(|id| self.room_state.enemy(id));
        self.party.marked = marked.filter(is_open_to_attack).map(|foe| foe.id);
        self.party.recalled = self.party.recalled.saturating_sub(1);
        if !is_pressed || self.mates().is_empty() {
            return;
        }
        let aimed = self.surroundings().aimed_creature(self.player, self.rules);
        // A second press on the same creature calls the party off it.
        let aimed = aimed.filter(is_open_to_attack).map(|foe| foe.id);
        self.party.marked = aimed.filter(|&id| self.party.marked != Some(id));
        self.party.recalled = if self.party.marked.is_some() { 0 } else { constants.recall_time };
        self.events
            .push(Event::Party(self.party.marked.map_or(PartyEvent::Recalled, PartyEvent::Sent)));
        if self.party.marked.is_none() {
            for mate in self.mates() {
                self.take_place(mate, self.places(mate, self.side_in_view(mate)), mate.rank);
            }
        }
    }
}
