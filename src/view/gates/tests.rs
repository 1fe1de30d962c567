use glam::DVec2;

use super::FRAMES;
use crate::app::Playthrough;
use crate::content::{ContentStore, LoadOptions, LoadedLevel, campaign};
use crate::game::{Button, Command};
use crate::level::{Pose, RoomKind, Start};
use crate::view::ViewOptions;

/// A hall with a gate of two tiles in the north and a gate of one beside it. `lines` end the hall.
fn hall(lines: &str, pose: Pose) -> Playthrough {
    let text = format!(
        "@STAGE 1\n@DEF H floor height=2\n\
         @ROOM 0 START\n@SIZE 9 9\n@CONNECT NORTH 1\n@CONNECT NORTH 1\n@MAP\nWWDDWDWWW\n{}\
         W.....WWW\nW.......W\nWWWWWWWWW\n{lines}\n@END\n\
         @ROOM 1 EXIT\n@SIZE 9 5\n@CONNECT SOUTH 0\n@CONNECT SOUTH 0\n@MAP\nWWWWEWWWW\n{}WWDDWDWWW\n@END\n",
        "W.......W\n".repeat(5),
        "W.......W\n".repeat(3),
    );
    let loaded = LoadedLevel::from_bytes("test.stage", text.as_bytes(), LoadOptions::default());
    let loaded = loaded.unwrap_or_else(|fault| panic!("{fault}"));
    Playthrough::new(loaded, Start { room: 0, pose }, ViewOptions::default())
}

fn hold(playthrough: &mut Playthrough, ticks: u32, buttons: &[Button]) {
    let mut command = Command::default();
    buttons.iter().for_each(|&button| command.buttons.press(button));
    (0..ticks).for_each(|_| playthrough.tick(command).unwrap());
}

/// The frame that the scene shows on both tiles of the wide gate, and on the narrow one.
fn shown(playthrough: &Playthrough) -> [u32; 3] {
    let (scene, room) = (playthrough.scene(), playthrough.room());
    let cells = Vec::from_iter(room.gates.iter().flat_map(|gate| &gate.cells));
    std::array::from_fn(|index| {
        let tile =
            scene.map.tiles[(cells[index].y * room.tiles.size().x + cells[index].x) as usize];
        match scene.materials[usize::from(tile) - 1].textures[0] {
            texture if texture == room.look.fittings.gate => 0,
            texture => texture + 1 + FRAMES - scene.textures.len() as u32,
        }
    })
}

fn openings_heard(playthrough: &mut Playthrough) -> Vec<Option<DVec2>> {
    let sounds = playthrough.take_sounds().into_iter();
    sounds.filter(|(name, _)| name == "gate-open").map(|(_, place)| place).collect()
}

/// What is shown on each tick of a run up to the next room.
fn run_through(playthrough: &mut Playthrough) -> Vec<[u32; 3]> {
    let mut frames = Vec::new();
    while playthrough.game().state.room == 0 {
        frames.push(shown(playthrough));
        hold(playthrough, 1, &[Button::Forward, Button::Run]);
        assert!(frames.len() < 600);
    }
    frames
}

#[test]
fn only_the_gate_that_a_runner_heads_for_opens_and_it_goes_through_every_frame() {
    let mut playthrough = hall("", Pose::new(3.7, 6.5, 0.0));
    let mut frames = run_through(&mut playthrough);
    frames.dedup();
    assert_eq!(frames, Vec::from_iter((0..=FRAMES).map(|frame| [frame, frame, 0])));
    assert_eq!(openings_heard(&mut playthrough), [Some(DVec2::new(3.7, 1.0))]);
}

#[test]
fn a_gate_is_open_in_time_from_any_start() {
    for pose in [Pose::new(5.5, 1.5, 0.0), Pose::new(5.5, 2.1, 0.0), Pose::new(7.5, 1.7, 283.0)] {
        assert_eq!(run_through(&mut hall("", pose)).last(), Some(&[0, 0, FRAMES]), "{pose:?}");
    }
}

#[test]
fn a_gate_waits_for_a_step_stays_open_for_who_lingers_and_closes_when_they_leave() {
    let mut playthrough = hall("", Pose::new(5.5, 2.5, 0.0));
    let first = playthrough.scene();
    hold(&mut playthrough, 60, &[]);
    assert_eq!(shown(&playthrough), [0; 3]);
    assert_eq!(playthrough.scene().textures.len(), first.textures.len());

    hold(&mut playthrough, 5, &[Button::Forward]);
    hold(&mut playthrough, 120, &[]);
    assert_eq!(shown(&playthrough), [0, 0, FRAMES]);
    assert!(
        playthrough.scene_between_ticks(0.0, DVec2::ZERO).materials
            == playthrough.scene().materials
    );

    hold(&mut playthrough, 90, &[Button::Back]);
    assert_eq!(playthrough.scene().materials, first.materials);
    assert_eq!(openings_heard(&mut playthrough).len(), 1);
}

#[test]
fn the_gate_of_arrival_closes_behind_the_player() {
    let mut playthrough = hall("", Pose::new(5.5, 2.5, 0.0));
    run_through(&mut playthrough);
    assert_eq!(shown(&playthrough), [0, 0, FRAMES]);
    hold(&mut playthrough, 60, &[]);
    assert_eq!(shown(&playthrough), [0; 3]);
}

#[test]
fn a_gate_stays_shut_for_a_player_on_another_level() {
    let terrain =
        format!("@TERRAIN\n.........\n{}{}", ".......H.\n".repeat(3), ".........\n".repeat(5));
    for (lines, frame) in [("", FRAMES), (&*format!("@PROPERTY height 4\n{terrain}"), 0)] {
        let mut playthrough = hall(lines, Pose::new(7.7, 1.5, 270.0));
        hold(&mut playthrough, 6, &[Button::Forward]);
        hold(&mut playthrough, 60, &[]);
        assert_eq!(shown(&playthrough), [0, 0, frame]);
    }
}

#[test]
fn a_guardian_keeps_its_gates_shut() {
    let loaded = campaign::stage(1, LoadOptions::default()).unwrap();
    let room = loaded.level.rooms.iter().position(|room| room.kind == RoomKind::Boss).unwrap();
    let pose = loaded.level.rooms[room].gates[0].arrival;
    let mut playthrough = Playthrough::new(loaded, Start { room, pose }, ViewOptions::default());
    let before = playthrough.scene().materials;
    hold(&mut playthrough, 30, &[Button::Back]);
    assert!(playthrough.game().is_sealed() && playthrough.game().state.player.pose() != pose);
    assert_eq!((playthrough.scene().materials, openings_heard(&mut playthrough)), (before, vec![]));
}

#[test]
fn the_leaves_of_every_theme_part_within_an_arch_that_stays_put() {
    let store = ContentStore::builtin();
    let themes = Vec::from_iter(store.picture_names().filter_map(|it| it.strip_suffix("-gate")));
    assert_eq!(themes.len(), 5);
    for theme in themes {
        let [shut, passage] =
            ["gate", "passage"].map(|part| store.picture(&format!("{theme}-{part}")).unwrap());
        let shut = std::sync::Arc::new(shut);
        let frames = super::frames(&shut, &passage).unwrap();
        let (shut, passage, side) = (shut.image(), passage.image(), shut.picture_size().x);
        let gaps = Vec::from_iter(frames.iter().map(|frame| {
            let mut texels = frame.image().pixels().zip(shut.pixels()).zip(passage.pixels());
            assert!(texels.all(|((now, before), behind)| behind[3] > 0 || now == before));
            let is_open = |&x: &u32| frame.image()[(x, side / 2)] == passage[(x, side / 2)];
            (0..side).filter(is_open).count() as u32 * 100 / side
        }));
        assert!(gaps.is_sorted() && gaps[0] < 4 && gaps[gaps.len() - 1] > 42, "{theme}: {gaps:?}");
    }
}
