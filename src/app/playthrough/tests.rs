use super::*;
use crate::content::{ContentStore, LoadOptions, Ruleset, Watcher};
use crate::game::Button;
use crate::rules::Difficulty;

fn play(lines: &str, cells: &str) -> Playthrough {
    play_with(Ruleset::default(), lines, cells)
}

fn play_with(ruleset: Ruleset, lines: &str, cells: &str) -> Playthrough {
    let walls = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")).concat();
    let wall = "1".repeat(cells.len() + 2);
    let text = format!("{walls}F 0,0,0\nC 0,0,0\n{lines}\n{wall}\n1{cells}1\n{wall}");
    let options = LoadOptions { ruleset, ..LoadOptions::default() };
    let loaded = LoadedLevel::from_bytes("test.cub", text.as_bytes(), options).unwrap();
    Playthrough::new(loaded.clone(), loaded.level.start, ViewOptions::default())
}

fn hold(playthrough: &mut Playthrough, ticks: u32, button: Button) {
    let mut command = Command::default();
    command.buttons.press(button);
    (0..ticks).for_each(|_| playthrough.tick(command).unwrap());
}

#[test]
fn events_sound_from_their_places_and_a_boss_changes_the_music() {
    let mut playthrough = play("MUSIC coast\nDEF B monster boss_ash", "E000B");
    assert_eq!(playthrough.music().as_deref(), Some("music-coast"));
    hold(&mut playthrough, 1, Button::Fire);
    let sounds = playthrough.take_sounds();
    assert!(sounds.contains(&("fire-pistol".into(), None)), "{sounds:?}");
    let (_, place) = sounds.iter().find(|(name, _)| name == "golem-alert").unwrap();
    assert!(place.unwrap().distance(DVec2::new(5.5, 1.5)) < 0.05, "{sounds:?}");
    assert_eq!(
        (playthrough.music().as_deref(), playthrough.take_sounds()),
        (Some("music-boss"), vec![])
    );
}

#[test]
fn a_plain_scene_is_silent_and_a_locked_door_rattles_once_a_try() {
    let mut plain = play("", "E00");
    hold(&mut plain, 60, Button::Fire);
    assert!(plain.take_sounds().is_empty() && plain.music().is_none());

    let mut locked = play("DEF L locked key\nDEF k item key", "ELk");
    hold(&mut locked, 60, Button::Use);
    assert_eq!(locked.take_sounds(), [("locked".into(), None)]);
}

#[test]
fn every_sound_of_a_stage_exists() {
    let mut playthrough = crate::bot::campaign(Difficulty::Normal, Setup::default());
    let mut heard = std::collections::BTreeSet::new();
    while playthrough.game.level.number == Some(1) && !playthrough.is_over() {
        let command = crate::bot::decide(&playthrough.game);
        (0..crate::bot::TICKS_PER_DECISION).for_each(|_| playthrough.tick(command).unwrap());
        heard.extend(
            playthrough.take_sounds().into_iter().map(|(name, _)| name).chain(playthrough.music()),
        );
    }
    assert!(heard.len() > 30, "{heard:?}");
    heard.retain(|name| ContentStore::builtin().sound(name).is_none());
    assert!(heard.is_empty(), "{heard:?}");
}

#[test]
fn a_fireball_casts_a_light_that_moves_with_it() {
    let mut playthrough = play("BRIGHTNESS 0.2\nDEF s item staff", "Es000000000000");
    hold(&mut playthrough, 30, Button::Forward);
    hold(&mut playthrough, 1, Button::Fire);
    hold(&mut playthrough, 29, Button::Crouch);
    // The shot has flown for half a second at 11 tiles a second, from x = 3.
    let [light] = playthrough.scene().lights[..] else { panic!("one light") };
    assert!((light.position.x - 8.5).abs() < 1e-4 && light.colour.x > light.colour.z, "{light:?}");
}

/// The frame of a hound's sprite sheet on each tick, as it attacks and is then shot dead.
fn frames_of_a_fight(ruleset: Ruleset) -> Vec<u32> {
    let mut playthrough = play_with(ruleset, "DEF h monster thornhound", "E00000h");
    let mut frames = Vec::new();
    for tick in 0..400 {
        hold(&mut playthrough, 1, if tick < 200 { Button::Crouch } else { Button::Fire });
        let scene = playthrough.scene();
        let is_monster = |actor: &&crate::scene::Actor| {
            scene.textures[actor.sprite.texture as usize].directions == 8
        };
        frames.push(scene.actors.iter().find(is_monster).unwrap().frame);
    }
    frames
}

#[test]
fn a_monster_shows_the_frames_that_its_row_names() {
    let usual = frames_of_a_fight(Ruleset::default());
    let edit = ("Monster.tsv", "\t4\t4\t5\t6\t7\t9", "\t2\t9\t8\t7\t4\t5");
    let edited = frames_of_a_fight(crate::testing::edited_tables(&[edit]).unwrap());
    let instead = [0, 1, 0, 1, 9, 8, 7, 4, 5, 5];
    assert_eq!(edited, Vec::from_iter(usual.iter().map(|&frame| instead[frame as usize])));
}

#[test]
fn a_monster_shows_each_part_of_its_sheet_in_turn() {
    let mut frames = frames_of_a_fight(Ruleset::default());
    assert_eq!(frames.last(), Some(&9));
    frames.sort_unstable();
    frames.dedup();
    assert_eq!(frames, Vec::from_iter(0..10));
}

#[test]
fn a_saved_table_is_noticed_and_a_broken_one_changes_nothing() {
    let folder = crate::testing::copy_of_tables(&[]);
    let ruleset =
        Ruleset::open(ContentStore::builtin(), Some(folder.path()), Difficulty::Hard, Language::KO)
            .unwrap();
    let loaded = campaign::stage(2, LoadOptions { ruleset, ..Default::default() }).unwrap();
    let mut playthrough =
        Playthrough::new(loaded.clone(), loaded.level.start, ViewOptions::default());
    let mut watcher = Watcher::new(&loaded).unwrap();
    let constants = folder.path().join("Constants.tsv");
    let text = std::fs::read_to_string(&constants).unwrap();
    let mut save = |speed: &str| {
        std::fs::write(
            &constants,
            text.replace("WalkSpeed\tdouble\t3", &format!("WalkSpeed\tdouble\t{speed}")),
        )
        .unwrap();
        assert!(watcher.poll().is_none());
        watcher.poll().unwrap()
    };
    assert!(save("fast").unwrap_err().to_string().contains("Constants.tsv D4"));
    playthrough.replace_level(save("1.5").unwrap());
    let Game { rules, level, .. } = &playthrough.game;
    assert_eq!(
        (rules.movement.walk_speed, rules.difficulty, level.number),
        (1.5, Difficulty::Hard, Some(2))
    );
    assert!(!playthrough.overlay(UVec2::new(640, 480), 1.0).is_empty());
}
