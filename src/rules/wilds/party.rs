//! The constant set `PartyConst`, whose sheet explains each field, and its checks. Times are in
//! ticks.

use glam::DVec2;
use serde::Deserialize;

use crate::rules::{Movement, WHOLE, units};
use crate::source::Report;
use crate::tables::Row;

/// The HUD and the camp's screens have room for this many members.
const MOST_MEMBERS: u8 = 3;

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct PartyConst {
    pub(crate) size: u8,
    pub(crate) ahead: Vec<f64>,
    pub(crate) aside: Vec<f64>,
    #[serde(deserialize_with = "units::length")]
    pub(crate) spacing: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) slack: f64,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) regroup_time: u32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) lane_width: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) face_range: f64,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) patience: u32,
    #[serde(deserialize_with = "units::within::<_, 10, 3000>")]
    pub(crate) run_speed: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) eagerness: f64,
    #[serde(deserialize_with = "units::within::<_, 10, 3000>")]
    pub(crate) stroll_speed: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) leash: f64,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) lost_time: u32,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) detour_time: u32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) fight_range: f64,
    #[serde(deserialize_with = "units::within::<_, 10, 3000>")]
    pub(crate) fight_speed: f64,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) pause: u32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) threat_appeal: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) last_hit_appeal: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) element_appeal: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) loyalty: f64,
    pub(crate) breaker_factor: u32,
    pub(crate) heal_below: u32,
    pub(crate) spare_below: u32,
    pub(crate) revive_share: u32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) draw_range: f64,
    pub(crate) most_diverted: usize,
    pub(crate) grudge_chance: u32,
    pub(crate) player_grudge_chance: u32,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) grudge_time: u32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) send_range: f64,
    #[serde(deserialize_with = "units::within::<_, 0, 9000>")]
    pub(crate) send_cone: f64,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) recall_time: u32,
    #[serde(deserialize_with = "units::nonzero_ticks")]
    pub(crate) glance_time: u32,
    pub(crate) fondness: u32,
    #[serde(deserialize_with = "units::within::<_, 0, 25>")]
    pub(crate) hop_height: f64,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) cheer_time: u32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) home_spacing: f64,
    #[serde(deserialize_with = "units::length")]
    pub(crate) wander_range: f64,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) rest_time: u32,
    #[serde(deserialize_with = "units::length")]
    pub(crate) notice_range: f64,
    #[serde(deserialize_with = "units::ticks")]
    pub(crate) notice_time: u32,
}

impl PartyConst {
    /// The places of the formation on the player's right, best first.
    pub(crate) fn places(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.ahead.iter().zip(&self.aside).map(|(&ahead, &aside)| DVec2::new(ahead, aside))
    }
}

pub(super) fn check(row: &Row<PartyConst>, movement: &Movement, report: &mut Report) {
    let party = &row.value;
    let mut require = |holds: bool, field: &str, code: &'static str, message: &str| {
        if !holds {
            report.add(row.fault(field, code, message));
        }
    };
    let message = format!("a party has 1 to {MOST_MEMBERS} members");
    require((1..=MOST_MEMBERS).contains(&party.size), "size", "out-of-range", &message);

    let is_paired = party.ahead.len() == party.aside.len() && !party.ahead.is_empty();
    let message = "Ahead and Aside need as many numbers as each other, and at least one";
    require(is_paired, "aside", "unpaired", message);
    let is_clear = party.places().all(|it| it.x <= 0.0 || it.y.abs() > party.lane_width);
    let message = "a place ahead of the player must be farther aside than LaneWidth";
    require(is_clear, "aside", "in-the-way", message);

    let farthest = party.places().map(DVec2::length).fold(0.0, f64::max);
    let ranges =
        [("ahead", farthest), ("fight_range", party.fight_range), ("send_range", party.send_range)];
    for (field, range) in ranges {
        require(range < party.leash, field, "out-of-range", "this reaches farther than Leash");
    }
    let message = format!("the party must be faster than the player's {}", movement.run_speed);
    require(party.run_speed > movement.run_speed, "run_speed", "out-of-range", &message);
    let message = "DetourTime is less than LostTime";
    require(party.lost_time <= party.detour_time, "detour_time", "out-of-order", message);

    let shares = [
        ("heal_below", party.heal_below),
        ("spare_below", party.spare_below),
        ("revive_share", party.revive_share),
        ("grudge_chance", party.grudge_chance),
        ("player_grudge_chance", party.player_grudge_chance),
        ("fondness", party.fondness),
    ];
    for (field, share) in shares {
        require(share <= WHOLE, field, "out-of-range", "a share is at most 10000");
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{edited_wilds, faults};

    #[test]
    fn a_value_that_the_party_cannot_follow_is_reported_on_its_row() {
        let sheet = include_str!("../../../assets/wilds/PartyConst.tsv");
        for (name, value, code, row) in [
            ("Size", "0", "out-of-range", "Size"),
            ("Size", "4", "out-of-range", "Size"),
            ("Ahead", "2;3", "unpaired", "Aside"),
            ("LaneWidth", "1.5", "in-the-way", "Aside"),
            ("Leash", "13", "out-of-range", "SendRange"),
            ("RunSpeed", "5", "out-of-range", "RunSpeed"),
            ("LostTime", "60", "out-of-order", "DetourTime"),
            ("SpareBelow", "10001", "out-of-range", "SpareBelow"),
            ("Slack", "-1", "unusable-value", "Slack"),
        ] {
            let find =
                |name| sheet.lines().zip(1..).find(|it| it.0.split('\t').nth(1) == Some(name));
            let old = find(name).unwrap().0;
            let mut cells = Vec::from_iter(old.split('\t'));
            cells[3] = value;
            let error = edited_wilds(&[("PartyConst.tsv", old, &cells.join("\t"))], &[]).err();
            let found = faults(&error.expect(name).report);
            let wanted = format!("{code} {}:", find(row).unwrap().1);
            assert!(found.len() == 1 && found[0].starts_with(&wanted), "{name}: {found:?}");
        }
    }
}
