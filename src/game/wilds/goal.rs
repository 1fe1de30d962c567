//! What the player should do next.

use crate::game::Game;
use crate::rules::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// To set out for the stage with this number.
    Travel(u32),
    /// To meet what that stage asks for.
    Open(u32),
    Key,
    Guardian,
    Exit,
    /// To record the forms that are left, once every stage is cleared.
    Codex,
}

impl Game {
    /// Returns `None` outside the Wilds.
    pub(crate) fn goal(&self) -> Option<Goal> {
        let holdings = self.holdings()?;
        if holdings.is_in_camp {
            let mut numbers = 1..=self.rules.stages.len() as u32;
            let next = numbers.find(|number| !holdings.profile.records.contains_key(number));
            let is_open = |number| {
                holdings.quote_travel(number).is_ok_and(|needs| needs.iter().all(|it| it.is_met()))
            };
            return Some(match next {
                Some(number) if is_open(number) => Goal::Travel(number),
                Some(number) => Goal::Open(number),
                None => Goal::Codex,
            });
        }
        let keys = &self.state.inventory.keys;
        let mut foes = self.state.rooms.iter().flat_map(|room| room.living());
        Some(match self.level.exit_key.clone().map(Id::new) {
            Some(key) if !keys.contains(&key) => Goal::Key,
            _ if foes.any(|(_, foe)| foe.is_guardian) => Goal::Guardian,
            _ => Goal::Exit,
        })
    }
}
