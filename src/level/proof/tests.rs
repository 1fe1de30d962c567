//! Levels whose verdicts follow from the rules by a moment's thought. `game/tests/proof.rs` holds
//! the proof to real play on random ones.

use crate::content::Ruleset;
use crate::level::cub::{self, Reading};
use crate::level::stage;
use crate::source::{Report, Source};

const LEGEND: &str = "\
    ? secret\nc item chest\nk item silver_key\nL locked silver_key\nu prop builtin:urn\nf item feather\n\
    ! switch tag=a\nd door tag=a\nb floor height=-2 lift=0 tag=a\nt floor lift=2 tag=a\n\
    l floor lift=2\nh floor height=2 lift=0\n_ floor height=-2\n^ floor height=2\n\
    X exit\nY exit\nY floor height=2\nZ exit\nZ floor height=-2\nK item silver_key\nK floor height=-2\n\
    q floor height=0.5\nr floor height=0.5625\nn ceiling height=0.5\nm ceiling height=0.4375\n\
    T floor lift=2 tag=a\nT ceiling height=2.25\nH floor lift=-3 tag=a\n\
    s floor tide=2\np floor lift=2 phase=2\nP floor height=2 lift=0 phase=2";

fn codes(report: &Report) -> String {
    let all = report.diagnostics().into_iter().map(|fault| fault.code);
    all.collect::<Vec<_>>().join(" ")
}

fn check_stage(rooms: &str) -> Report {
    let legend = String::from_iter(LEGEND.lines().map(|line| format!("@DEF {line}\n")));
    let source = Source::new("a.stage", format!("@STAGE 1\n@PROPERTY height 4\n{legend}{rooms}"));
    let mut report = Report::default();
    stage::parse(&source, false, &Ruleset::default().vocabulary, &mut report);
    report
}

/// A room of these rows, parted by blanks, with walls round them.
fn room(heading: &str, rows: &str, tags: &str) -> String {
    let rows = Vec::from_iter(rows.split(' '));
    let (wall, size) = ("W".repeat(rows[0].len() + 2), [rows[0].len() + 2, rows.len() + 2]);
    let map = format!("{wall}\nW{}W\n{wall}", rows.join("W\nW"));
    format!("@ROOM {heading}\n@SIZE {} {}\n@MAP\n{map}\n{tags}\n@END\n", size[0], size[1])
}

/// The codes for a stage of one room, in which the player starts at the top left.
fn verdict(rows: &str) -> String {
    codes(&check_stage(&room("0 START", rows, "@SPAWN PLAYER 1 1")))
}

#[track_caller]
fn assert_verdicts(cases: &[(&str, &str)]) {
    for &(rows, wanted) in cases {
        assert_eq!(verdict(rows), wanted, "{rows}");
    }
}

#[test]
fn the_tide_is_a_way_up_and_what_a_guardian_moves_is_not() {
    assert_verdicts(&[
        (".s^Y", ""),
        (".p^Y", "unreachable"),
        (".P.X", "unreachable"),
        (".p.X", ""),
    ]);
}

#[test]
fn a_jump_climbs_half_a_tile_and_a_crouch_needs_as_much() {
    assert_verdicts(&[
        (".q.X", ""),
        (".r.X", "unreachable"),
        (".n.X", ""),
        (".m.X", "unreachable"),
        // The ledge and the low ceiling leave no gap between them.
        (".qn.X", "unreachable"),
        (".q.n.X", ""),
        ("..Y", "unreachable"),
    ]);
}

#[test]
fn a_running_jump_crosses_three_cells_and_never_five() {
    // It lasts 0.6 s at 5 tiles a second, and 0.1 s more until the far edge is a step above.
    assert_verdicts(&[
        (".___.X", "pit"),
        ("._____.X", "unreachable pit"),
        (".____.X", "pit not-proved"),
        ("._W W_. WWX", "pit"),
        // A feather makes the player faster for a while.
        (".f_____.X", "pit not-proved"),
    ]);
}

#[test]
fn a_pit_is_a_fault_only_if_it_leads_nowhere() {
    assert_verdicts(&[
        (".__Z", ""),
        (".X __", "pit"),
        (".L.X KWWW", "unreachable pit"),
        (".X l. ^^", ""),
        ("..X !.W ..W ..W .HW", "pit"),
    ]);
}

#[test]
fn lifts_and_switches_open_ways() {
    assert_verdicts(&[
        (".l^Y", ""),
        (".h^Y", ""),
        (".d.X !WWW", ""),
        (".d.X WW!W", "unreachable"),
        (".bbbbbb.X !WWWWWWWW", "pit"),
        // A lift with a switch is ridden only by someone who can throw that from on it.
        (".t^Y W!WW", ""),
        // This one stops 0.5 under its ceiling, which leaves no gap to the ledge.
        (".T^Y W!WW", "unreachable"),
        ("........t^Y !WWWWWWWWWW", "unreachable"),
        ("...t^Y !WWWWW", "not-proved"),
    ]);
}

#[test]
fn a_secret_wall_stays_where_each_push_leaves_it() {
    assert_verdicts(&[
        (".?..X", "unreachable"),
        (".?..X WW...", ""),
        // Pushed from the west, it shuts the exit. Pushed from the north, it does not.
        ("..WWW .?..X W.WWW W.WWW", ""),
        // Pushed south it cuts off the key, and pushed east the door.
        ("..WWWW .?..LX W.WWWW W.WWWW WkWWWW", "unreachable"),
        (".X ?W .W .W cW", "unreachable-item"),
        // The wall stops on the chest, and leaves it behind.
        (".X ?W .W cW", ""),
    ]);
}

#[test]
fn the_hand_reaches_over_a_prop_and_the_body_fits_between_two() {
    assert_verdicts(&[
        (".u! dWW XWW", ""),
        (".uu! dWWW XWWW", "unreachable"),
        // The switch is in the frame of a shut door, on this side of it.
        (".d.X W!WW", ""),
        (".uW u.X", ""),
        (".WW u.X", "unreachable"),
    ]);
}

#[test]
fn a_switch_works_a_door_in_another_room() {
    let rooms = |beyond: &str| {
        room("0 START", "..D dWW XWW", "@SPAWN PLAYER 1 1\n@CONNECT EAST 1")
            + &room("1 ITEM", beyond, "@CONNECT WEST 0")
    };
    let verdict = |beyond| codes(&check_stage(&rooms(beyond))).replace("door-placement", "");
    assert_eq!(verdict("D..!").trim(), "");
    assert_eq!(verdict("D.W!").trim(), "unreachable");
}

#[test]
fn a_door_or_an_exit_at_the_wrong_height_is_named_with_both_heights() {
    let rooms =
        room("0 START", "^^D", "@CONNECT EAST 1") + &room("1 EXIT", "D.Y", "@CONNECT WEST 0");
    let text = check_stage(&rooms).render(false);
    assert!(text.contains("this door is at 0, but the floor beside it is at 2"), "{text}");
    assert!(text.contains("this exit is at 2, but the floor beside it is at 0"), "{text}");
}

#[test]
fn a_scene_with_an_exit_gets_warnings_and_one_without_gets_nothing() {
    let verdict = |row: &str| {
        let legend = String::from_iter(LEGEND.lines().map(|line| format!("DEF {line}\n")));
        let walls = "1".repeat(row.len());
        let text = format!(
            "NO a.png\nSO a.png\nWE a.png\nEA a.png\nF 0,0,0\nC 0,0,0\nHEIGHT 4\n{legend}{walls}\n{row}\n{walls}"
        );
        let mut report = Report::default();
        cub::parse(
            &Source::new("a.cub", text),
            Reading::Default,
            &Ruleset::default().vocabulary,
            &mut report,
        );
        assert!(!report.has_errors(), "{}", report.render(false));
        codes(&report)
    };
    assert_eq!(verdict("1Nq0X1"), "");
    assert_eq!(verdict("1Nr0cX1"), "unreachable-item unreachable");
    assert_eq!(verdict("1Nr0c_1"), "");
}

#[test]
fn many_secret_walls_give_a_proof_a_refusal_or_a_warning_that_there_is_neither() {
    let hall = |count: usize, end: &str| {
        let row = |unit: &str, end: &str| unit.repeat(count) + end;
        [row("..", end), row("?W", "WWWW"), row("cW", "WWWW"), row(".W", "WWWW")].join(" ")
    };
    let far_wall = |count: usize| {
        let row = |first: &str, second: &str| first.repeat(count) + second;
        let last = row("W.", "WWW") + &"W.".repeat(5) + "W";
        let middle = row("W?", "WWW") + &"W?".repeat(5) + "W";
        [row("..", "?..") + &"..".repeat(5) + "X", middle, last].join(" ")
    };
    assert_eq!(verdict(&hall(100, "...X")), "");
    assert_eq!(verdict(&hall(100, "..WX")), "unreachable");
    assert_eq!(verdict(&hall(100, "?..X")), "unreachable");
    // The wall in the hall always shuts it, but five others are nearer to the exit.
    assert_eq!(verdict(&far_wall(5)), "unreachable");
    assert_eq!(verdict(&far_wall(60)), "not-proved");
}
