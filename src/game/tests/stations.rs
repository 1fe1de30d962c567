//! The camp as stage 0, and the props that open its screens.

use std::path::Path;

use super::*;
use crate::content::Ruleset;
use crate::level::{Pose, Start, Station, Vocabulary, stage};
use crate::source::{Report, Source};
use crate::testing::faults;

/// The shop stands at 2.5, 1.5 and the codex at 4.5, 1.5. A wall hides the shrine from the west.
const CAMP: &str = "@STAGE 0\n@DEF s prop builtin:urn opens=shop size=2\n\
    @DEF c prop builtin:urn opens=Codex\n@DEF g prop builtin:urn size=2 opens=growth\n\
    @ROOM 0 START\n@SIZE 9 7\n@MAP\n\
    WWWWWWWWW\nW.s.c...W\nW.......W\nW.....W.W\nW.....WgW\nW.....W.W\nWWWEWWWWW\n@END\n";

fn parse(text: &str, has_camp: bool) -> (Level, Report) {
    let usual = Ruleset::default().vocabulary;
    let vocabulary = Vocabulary { has_camp, ..Vocabulary::clone(&usual) };
    let mut report = Report::default();
    let source = Source::decode(Path::new("a.stage"), text.into(), &mut report).unwrap();
    (stage::parse(&source, true, &vocabulary, &mut report).level, report)
}

fn standing_at(x: f64, y: f64, yaw: f64) -> Game {
    let (level, report) = parse(CAMP, true);
    assert!(!report.has_errors(), "{}", report.render(false));
    let start = Start { room: 0, pose: Pose::new(x, y, yaw) };
    Game::new(level.into(), Ruleset::default().rules, start, Setup::default())
}

#[test]
fn a_station_answers_within_its_reach_and_arc_if_it_is_in_sight() {
    // The hand reaches 1.6, so the shop answers from 2.6 and the codex from 2.1.
    let cases = [
        (2.5, 4.05, 0.0, Some(Station::Shop)),
        (2.5, 4.15, 0.0, None),
        (4.5, 3.55, 0.0, Some(Station::Codex)),
        (4.5, 3.65, 0.0, None),
        (2.5, 4.0, 39.0, Some(Station::Shop)),
        (2.5, 4.0, 41.0, None),
        (3.5, 3.2, 355.0, Some(Station::Shop)),
        (3.5, 3.2, 5.0, Some(Station::Codex)),
        (7.5, 2.5, 180.0, Some(Station::Growth)),
        (5.5, 4.5, 90.0, None),
    ];
    for (x, y, yaw, expected) in cases {
        let mut game = standing_at(x, y, yaw);
        assert_eq!(game.usable().map(|it| it.0), expected.map(Usable::Station), "{x} {y} {yaw}");
        let opened = Vec::from_iter(expected.map(Event::Opened));
        assert_eq!(hold(&mut game, 1, &[Button::Use]), opened, "{x} {y} {yaw}");
    }
}

#[test]
fn a_station_opens_once_for_each_press() {
    let mut game = standing_at(2.5, 3.5, 0.0);
    for _ in 0..2 {
        assert_eq!(hold(&mut game, 30, &[Button::Use]), [Event::Opened(Station::Shop)]);
        assert_eq!(hold(&mut game, 1, &[]), []);
    }
}

#[test]
fn the_camp_has_the_first_region_and_its_exit_needs_no_key() {
    let text = CAMP.replace("W.......W", "D.......W").replace("@END\n", "@CONNECT WEST 1\n@END\n")
        + "@ROOM 1 KEY\n@SIZE 3 3\n@MAP\nWWW\nW.D\nWWW\n@CONNECT EAST 0\n@END\n";
    let (camp, report) = parse(&text, true);
    assert!(!report.has_errors(), "{}", report.render(false));
    assert_eq!((camp.number, camp.exit_key), (Some(0), None));
    assert_eq!(camp.rooms[0].region.as_deref(), Some("forest_ruin"));
}

#[test]
fn faults_of_the_camp_and_its_stations_have_a_place() {
    let with = |to: &str| faults(&parse(&CAMP.replace("prop builtin:urn opens=Codex", to), true).1);
    assert_eq!(with("prop builtin:urn opens=codx"), ["unknown-word 3:31"]);
    assert_eq!(with("prop builtin:urn opens=shop opens=codex"), ["bad-option 3:42"]);
    assert_eq!(with("sprite builtin:urn opens=codex"), ["bad-option 3:27"]);
    assert_eq!(with("sprite builtin:urn size=2 opens=codex"), ["bad-option 3:34"]);
    assert_eq!(
        faults(&parse(CAMP, false).1),
        ["stage-number 1:8", "bad-option 2:13", "bad-option 3:13", "bad-option 4:13"]
    );
}
