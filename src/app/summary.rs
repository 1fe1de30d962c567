//! What `--state` prints. Scripts depend on these names.

use serde::Serialize;

use crate::game::{Game, Status};
use crate::rules::wilds::Species;
use crate::rules::{Campaign, Id, Monster, Weapon};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct StateSummary {
    tick: u64,
    status: Status,
    stage: u32,
    room: usize,
    x: f64,
    y: f64,
    z: f64,
    yaw: f64,
    pitch: f64,
    health: u32,
    score: u32,
    keys: usize,
    enemies: usize,
    weapon: Id<Weapon>,
    ammunition: u32,
    gold: u32,
    campaign: Campaign,
    party: Vec<Companion>,
    owned: usize,
    codex: Codex,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Companion {
    /// Its present form.
    id: Id<Monster>,
    /// What a script's orders call it.
    species: Id<Species>,
    level: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Codex {
    recorded: u32,
    total: u32,
}

impl StateSummary {
    pub(super) fn of(game: &Game) -> Self {
        let (state, rules) = (&game.state, &game.rules);
        let pose = state.player.pose();
        let holdings = game.holdings();
        let party = holdings.into_iter().flat_map(|it| it.party()).map(|(creature, form)| {
            let (id, species) = (creature.form.clone(), form.species_id.clone());
            Companion { id, species, level: creature.level }
        });
        let (recorded, total) = holdings.map(|it| it.completion()).unwrap_or_default();
        Self {
            tick: state.tick,
            status: state.status,
            stage: game.level.number.unwrap_or(1),
            room: state.room,
            x: pose.x,
            y: pose.y,
            z: state.player.eye(&rules.movement),
            yaw: pose.yaw,
            pitch: pose.pitch,
            health: state.vitals.health,
            score: state.inventory.score,
            keys: state.inventory.keys.len(),
            enemies: game.room_state().living().count(),
            weapon: state.inventory.in_hand.clone(),
            ammunition: state
                .inventory
                .amount(&rules.weapons[&state.inventory.in_hand].ammunition.currency_id),
            gold: state.inventory.amount(&rules.battle.gold),
            campaign: if holdings.is_some() { Campaign::Wilds } else { Campaign::Classic },
            party: party.collect(),
            owned: holdings.map_or(0, |it| it.owned().count()),
            codex: Codex { recorded, total },
        }
    }
}
