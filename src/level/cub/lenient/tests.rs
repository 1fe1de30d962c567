use glam::UVec2;
use proptest::prelude::*;

use crate::content::Ruleset;
use crate::level::cub::{Reading, parse};
use crate::level::{Cell, Draft, Pose, TextureOrigin, Tile};
use crate::scene::{Plane, TextureId};
use crate::source::{Report, Source};
use crate::testing::{faults, mutated, seeded};

const WALLS: &str = "NO n.xpm\nSO s.xpm\nWE w.xpm\nEA e.xpm\n";
const COLOURS: &str = "F 1,2,3\nC 4,5,6\n";
const MAP: &str = "1111\n10E1\n1111\n";

fn read_as(text: &str, reading: Reading) -> (Draft, Report) {
    let (source, mut report) = (Source::new("scene.cub", text), Report::default());
    (parse(&source, reading, &Ruleset::default().vocabulary, &mut report), report)
}

/// Returns the scene and how many things were assumed.
#[track_caller]
fn open(text: &str) -> (Draft, usize) {
    let (draft, report) = read_as(text, Reading::Lenient);
    let is_assumption = |fault: &String| fault.starts_with("assumed?");
    assert!(faults(&report).iter().all(is_assumption), "{text}\n{}", report.render(false));
    (draft, report.diagnostics().len())
}

/// The map as the plain format would have it, with `/` between its rows.
fn drawn(draft: &Draft) -> String {
    let (room, start) = (&draft.level.rooms[0], draft.level.start.pose);
    let symbol = |cell: Cell| match room.tiles.get(cell) {
        Tile::Floor if cell == start.cell() => ['N', 'E', 'S', 'W'][(start.yaw / 90.0) as usize],
        Tile::Floor if room.sprites.iter().any(|sprite| sprite.cell == cell) => '2',
        Tile::Floor => '0',
        Tile::Wall => '1',
        Tile::Door(_) => 'D',
        Tile::Outside => ' ',
        _ => '?',
    };
    let size = room.tiles.size();
    let row = |y| (0..size.x).map(|x| symbol(Cell::new(x, y))).collect::<String>();
    (0..size.y).map(|y| row(y).trim_end().to_owned()).collect::<Vec<_>>().join("/")
}

fn file_of(draft: &Draft, id: TextureId) -> &str {
    match &draft.level.textures.list[id as usize].0.origin {
        TextureOrigin::File(name) | TextureOrigin::Builtin(name) => name,
    }
}

fn files(draft: &Draft) -> Vec<&str> {
    (0..draft.level.textures.list.len()).map(|id| file_of(draft, id as TextureId)).collect()
}

fn scene(extra: &str, map: &str) -> String {
    format!("{WALLS}{COLOURS}{extra}\n{}", map.replace('/', "\n"))
}

#[test]
fn cells_are_guessed_from_where_they_stand_with_one_warning_for_each_guess() {
    for (extra, map, meant, assumptions) in [
        ("", "11111/1QNQ1/11111", "11111/10N01/11111", 1),
        ("", "111111/1ZxN$1/111111", "111111/100N01/111111", 3),
        ("", "113311/403N01/115511", "111111/101N01/111111", 3),
        ("", "XXXXXX/X0N0QX/XXXXXX", "111111/10N001/111111", 2),
        ("", "#####/#0N0#/#####", "11111/10N01/11111", 1),
        ("", "11111/10001/11211/10N01/11111", "11111/10001/11D11/10N01/11111", 1),
        ("", "111111/100001/112211/10N001/111111", "111111/100001/11DD11/10N001/111111", 1),
        ("", "11111/10001/10201/10N01/11111", "11111/10001/10001/10N01/11111", 1),
        ("", "22222/20202/20N02/22222", "11111/10101/10N01/11111", 1),
        ("", "1111111/2N20201/1111111", "1111111/1ND0D01/1111111", 2),
        ("S s.xpm", "11111/10001/11211/10N01/11111", "11111/10001/11211/10N01/11111", 0),
        ("SPRITE s.xpm", "11111/12N02/11111", "11111/12N01/11111", 2),
        ("", "11111/1ND0D/11111", "11111/1ND01/11111", 1),
        ("", "11111/1S0S1/10N01/11111", "11111/1S001/10001/11111", 2),
        ("", "1W111/1W0N1/11111", "11111/110N1/11111", 1),
        ("", "1111/10P1/1111", "1111/10N1/1111", 1),
        ("", "11111/1PN01/11111", "11111/10N01/11111", 1),
        ("", "11111/1   1/1 E 1/11111", "11111/10001/10E01/11111", 1),
        ("", "111111/1N1  1/111111", "111111/1N1  1/111111", 0),
        ("", "11110/1N110/11110", "11110/1N110/11110", 1),
        ("", "111/1N1/111///111/101/111", "111/1N1/111//111/101/111", 1),
        ("", "1 1 1 1/1 N Q 1/1 1 1 1", "1111/1N01/1111", 1),
    ] {
        let (draft, count) = open(&scene(extra, map));
        assert_eq!((&*drawn(&draft), count), (meant, assumptions), "{map}");
    }
}

#[test]
fn no_letter_becomes_a_monster_or_an_item() {
    let (draft, _) = open(&scene("M ./zombie.xpm\nZ ./z.xpm", "11111111/1NMZXBT1/11111111"));
    assert!(draft.level.is_plain() && draft.level.rooms[0].sprites.is_empty());
}

#[test]
fn the_map_is_found_among_legends_and_prose() {
    let around = "-- ARMORY --\nMP40\n(1) Wall\n2 = a door\n\n1920 1080\n\nR 640 480\nLIVES 3\n";
    let text = format!("{WALLS}{around}Map:\n{MAP}Have fun!\n\n{COLOURS}");
    let (draft, _) = open(&text);
    assert_eq!(drawn(&draft), "1111/10E1/1111");
    assert_eq!(draft.level.resolution, Some(UVec2::new(640, 480)));
    assert_eq!(draft.level.rooms[0].look.floor, Plane::Colour([1, 2, 3]));
}

#[test]
fn a_walls_texture_is_the_first_that_its_line_gives() {
    for (north, file) in [
        ("NO a.xpm\nNO b.xpm", "a.xpm"),
        ("NO a.xpm b.xpm c.xpm", "a.xpm"),
        ("NO my wall.xpm 8,8 3", "my wall.xpm"),
        ("NO \"my wall.xpm\" # north", "my wall.xpm"),
        ("NO \"my wall.xpm\" \"b.xpm\" 3", "my wall.xpm"),
        ("NO \"1,2 a.png ./b.xpm\"", "1,2 a.png ./b.xpm"),
        ("NO 'a wall.xpm'", "a wall.xpm"),
        ("NO a wall.xpm", "wall.xpm"),
        ("NO stone, old.xpm", "stone, old.xpm"),
        ("NO 1, 2, 3 a.xpm", "a.xpm"),
        ("NO 4 ./a.xpm", "./a.xpm"),
        ("NORTH: a.xpm", "a.xpm"),
        ("no=a.xpm", "a.xpm"),
        ("NO./a.xpm", "./a.xpm"),
        ("NO_TEXTURE a.xpm", "a.xpm"),
        ("NO1 a.xpm\nNO2 b.xpm", "a.xpm"),
        ("NO1 b.xpm\nN c.xpm\nNO a.xpm", "a.xpm"),
        ("", "brick"),
    ] {
        let (draft, _) = open(&format!("{}{COLOURS}{MAP}", WALLS.replace("NO n.xpm", north)));
        assert_eq!(file_of(&draft, draft.level.rooms[0].look.walls[0]), file, "{north}");
    }
}

#[test]
fn a_path_of_digits_next_to_the_map_is_no_row() {
    let (draft, count) = open(&format!("{COLOURS}{}{MAP}", WALLS.replace("e.xpm", "./01")));
    assert_eq!((&*drawn(&draft), files(&draft)[3], count), ("1111/10E1/1111", "./01", 0));
}

#[test]
fn aliases_give_floors_ceilings_skies_and_doors() {
    let show = |lines: &str| {
        let (draft, _) = open(&format!("{WALLS}{lines}\n11111\n1ND01\n11111"));
        let room = &draft.level.rooms[0];
        let plane = |plane| match plane {
            Plane::Colour([red, ..]) => red.to_string(),
            Plane::Texture(id) => file_of(&draft, id).to_owned(),
            Plane::Sky(id) => format!("sky:{}", file_of(&draft, id)),
        };
        let door = room.doors[0].texture.map_or("-", |id| file_of(&draft, id));
        format!("{} {} {door}", plane(room.look.floor), plane(room.look.ceiling))
    };
    assert_eq!(show("F 1,1,1\nC 2,2,2\nFLOOR f.png\nSKYBOX s.png"), "f.png sky:s.png -");
    assert_eq!(show("FL 7,0,0\nCE c.png\nDR d.png"), "7 c.png d.png");
    assert_eq!(show("F f.png 8,8 3\nCEILING 9, 9, 9 # grey\nDOOR d.png 4"), "f.png 9 d.png");
    assert_eq!(show("F8,8,8\nC 1,1,1 ./c.png\nMUSIC\nFOG on\nLAMP l.png"), "8 ./c.png -");
}

#[test]
fn a_resolution_may_have_an_x() {
    let (draft, count) = open(&scene("R 640x360", MAP));
    assert_eq!((draft.level.resolution, count), (Some(UVec2::new(640, 360)), 1));
    assert_eq!(draft.level.start.pose, Pose::new(2.5, 1.5, 90.0));
}

#[test]
fn what_no_guess_can_mend_is_still_refused() {
    for (text, code) in [
        ("TILE a stone.png\nSTART 1 1\n\naaaa\na__a\naaaa".to_owned(), "missing-map"),
        (scene("", "1111/1001/1111"), "no-player"),
        (scene("", "1111/1N00/1111"), "open-map"),
        (scene("", "1111/1N01/1001//1001/1001/1111"), "open-map"),
        (scene("", "111/1N1/111//111/100/111"), "open-map"),
    ] {
        let found = faults(&read_as(&text, Reading::Lenient).1);
        assert!(found[0].starts_with(code), "{text}: {found:?}");
    }
}

#[test]
fn without_it_the_help_says_what_was_meant() {
    let said = |text: &str| read_as(text, Reading::Default).1.render(false);
    for (text, wanted) in [
        (scene("", "11111/10001/11211/10N01/11111"), "`2` may be a door or a wall"),
        (scene("FLOOR stone.png", MAP), "did you mean `FT`?"),
        (scene("FLOOR 1,2,3", MAP), "did you mean `F`?"),
        (scene("SKYBOX sky.png", MAP), "did you mean `SKY`?"),
        (scene("R 640x360", MAP), "write `R 640 360`"),
        (scene("", "11111/1   1/1 E 1/1   1/11111"), "the player cannot move"),
    ] {
        assert!(said(&text).contains(wanted), "{}", said(&text));
    }
    let numbers = said(&scene("", MAP).replace("1,2,3", "stone.png 8,8 3"));
    assert!(numbers.contains("remove what follows the path") && !numbers.contains("8,8,3"));
    let unknown = read_as(&scene("", "1111111/1Q0Q0Q1/1Q0N0Z1/1111111"), Reading::Default).1;
    assert_eq!(faults(&unknown), ["unknown-cell 9:2", "unknown-cell 10:6"]);
}

const WORDS: &[&str] = &[
    "\n", "\n\n", " ", "\t", "0", "1", "2", "N", "P", "D", "Q", "#", "//", "é", ",", "x", ":",
    "\"", ".xpm", "./", "FLOOR ", "S ", "R ", "DEF ",
];

fn any_scene() -> impl Strategy<Value = String> {
    let sample = scene("R 64 48\nS s.xpm\n", "1111111/1020D01/10N0101/1111111/");
    mutated(sample.into(), WORDS).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_opens_has_one_player_who_cannot_leave_the_map(text in any_scene()) {
        let (draft, report) = read_as(&text, Reading::Lenient);
        report.render(false);
        if !report.has_errors() {
            let (tiles, start) = (&draft.level.rooms[0].tiles, draft.level.start.pose.cell());
            prop_assert_eq!((draft.starts.len(), tiles.get(start)), (1, Tile::Floor));
            let reached = tiles.flood([start], |tile| tile == Tile::Outside || !tile.closes_map());
            prop_assert!(tiles.border().all(|cell| !reached.get(cell)));
        }
    }

    #[test]
    fn a_scene_that_needs_no_guess_is_the_same_with_it(text in any_scene()) {
        let (plain, report) = read_as(&text, Reading::Default);
        // A path may be taken for a row if it has no dot, or lose what looks like a label.
        let may_end_label = |it: char| it.is_whitespace() || ":=".contains(it);
        let is_clear = |file: &&str| file.contains('.') && !file.contains(may_end_label);
        if report.diagnostics().is_empty() && files(&plain).iter().all(is_clear) {
            let (lenient, report) = read_as(&text, Reading::Lenient);
            prop_assert!(!report.has_errors(), "{}", report.render(false));
            prop_assert_eq!(drawn(&lenient), drawn(&plain));
            prop_assert_eq!(files(&lenient), files(&plain));
        }
    }
}
