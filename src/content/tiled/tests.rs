//! Reading Tiled's files. `tests/cli/tiled` has those that the real editor saves.

use glam::{DVec2, IVec2};
use proptest::prelude::*;

use super::neighbours;
use crate::content::{LoadOptions, read_draft};
use crate::source::Report;
use crate::testing::{mutated, seeded};

const XML: &str = r#"<map orientation="orthogonal" tilewidth="8" tileheight="8" infinite="1">
<properties><property name="stage" value="1"/><property name="type" value="START"/></properties>
<tileset firstgid="1" name="t">
<tile id="0"><properties><property name="meaning" value="plain floor"/></properties></tile>
<tile id="1"><properties><property name="meaning">exit</property></properties></tile>
<tile id="2"><properties><property name="meaning" value="plain wall"/></properties></tile>
</tileset>
<group><layer name="L"><data encoding="csv">
<chunk x="-2" y="5" width="4" height="3">3,3,3,3, 3,1,1,2147483650, 3,3,3,3</chunk>
</data></layer></group>
<objectgroup name="O"><object id="1" x="-6" y="50" width="4" height="4">
<properties><property name="meaning" value="player east"/></properties></object></objectgroup>
</map>"#;

const JSON: &str = r#"{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8,
"properties": [{"name": "stage", "type": "int", "value": 1}, {"name": "type", "value": "START"}],
"tilesets": [{"firstgid": 1, "tiles": [
{"id": 0, "properties": [{"name": "meaning", "value": "plain floor"}]},
{"id": 1, "properties": [{"name": "meaning", "value": "exit"}]},
{"id": 2, "properties": [{"name": "meaning", "value": "plain wall"}]},
{"id": 3, "properties": [{"name": "meaning", "value": "player east"}]}]}],
"layers": [{"width": 4, "height": 3, "data": [3,3,3,3, 3,1,1,2, 3,3,3,3]},
{"objects": [{"gid": 4, "x": 8, "y": 16, "width": 8, "height": 8}]}]}"#;

const WORDS: &[&str] = &["0", "9", "-", "4000", "4294967295", "e99", "\"", ",", "\\n", "gate", "é"];

/// The text that a world of this one map becomes, and its faults.
fn read(map: &[u8]) -> (Option<String>, Report) {
    let (folder, mut report) = (tempfile::tempdir().unwrap(), Report::default());
    let world = folder.path().join("a.world");
    std::fs::write(&world, r#"{"maps": [{"fileName": "a.tmx"}]}"#).unwrap();
    std::fs::write(folder.path().join("a.tmx"), map).unwrap();
    read_draft(&world, &LoadOptions::default(), &mut report);
    (super::read(&world).ok().map(|it| it.whole().text.trim_end().to_owned()), report)
}

#[test]
fn a_room_counts_from_its_first_tile_and_an_object_is_on_the_cell_under_its_middle() {
    let wanted = "@STAGE 1\n\n@ROOM 0 START\n@SIZE 4 3\n@POS 0 0\n@MAP\nWWWW\nW..E\nWWWW\n\
        @SPAWN PLAYER 1 1 east\n@END";
    for map in [XML, JSON] {
        let (text, report) = read(map.as_bytes());
        assert_eq!((text.as_deref(), &*report.render(false)), (Some(wanted), ""));
    }
}

#[test]
fn rooms_that_are_roughly_in_line_share_a_row_or_a_column() {
    let rooms = [[0, 0, 10, 10], [12, 3, 4, 4], [2, 40, 30, 6], [-9, -2, 8, 20]];
    let corners = rooms.map(|[x, y, width, height]| {
        (IVec2::new(x, y).as_dvec2(), DVec2::new((x + width).into(), (y + height).into()))
    });
    let slots = neighbours::slots(&corners);
    assert_eq!(Vec::from_iter(slots.iter().map(IVec2::to_array)), [[1, 0], [2, 0], [2, 1], [0, 0]]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_damage_makes_it_panic_or_print_a_control_character(
        bytes in prop_oneof![mutated(XML.into(), WORDS), mutated(JSON.into(), WORDS)],
    ) {
        let (text, report) = read(&bytes);
        prop_assert!(text.is_some() || report.has_errors());
        prop_assert!(report.render(false).chars().all(|it| it == '\n' || !it.is_control()));
    }
}
