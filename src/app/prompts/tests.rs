use glam::UVec2;

use super::*;
use crate::app::Playthrough;
use crate::content::LoadedLevel;
use crate::game::{Button, Command};
use crate::view::ViewOptions;

/// A plain scene of one corridor.
fn corridor(lines: &str, cells: &str) -> Playthrough {
    let walls = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} builtin:brick\n")).concat();
    let wall = "1".repeat(cells.len() + 2);
    let text = format!("{walls}F 0,0,0\nC 0,0,0\n{lines}\n{wall}\n1{cells}1\n{wall}");
    let loaded = LoadedLevel::from_text("test.cub", &text).unwrap_or_else(|it| panic!("{it}"));
    Playthrough::new(loaded.clone(), loaded.level.start, ViewOptions::default())
}

fn hold(playthrough: &mut Playthrough, ticks: u32, buttons: &[Button]) {
    let mut command = Command::default();
    buttons.iter().for_each(|&button| command.buttons.press(button));
    (0..ticks).for_each(|_| playthrough.tick(command).unwrap());
}

fn shown(playthrough: &Playthrough) -> Option<String> {
    let prompt = playthrough.prompts.current(playthrough.game())?;
    Some(format!("{} {}", prompt.control, prompt.verb))
}

#[test]
fn each_kind_has_its_verb_and_one_long_press_counts_once_for_that_kind_alone() {
    for (lines, cells, kind, wanted) in [
        ("DEF x door", "E00x0", Usable::Door, "E Open"),
        ("DEF x secret", "E00x000", Usable::Secret, "E Push"),
        ("DEF x switch tag=a\nDEF d door tag=a", "0dE00x", Usable::Switch, "E Throw"),
        ("HEIGHT 3\nDEF x floor lift=1", "Ex", Usable::Lift, "E Ride"),
    ] {
        let mut playthrough = corridor(lines, cells);
        assert_eq!(shown(&playthrough), None, "{lines}");
        hold(&mut playthrough, 22, &[Button::Forward]);
        hold(&mut playthrough, 120, &[]);
        assert_eq!(shown(&playthrough).as_deref(), Some(wanted));
        assert!(playthrough.prompts.times_used.is_none());
        hold(&mut playthrough, 20, &[Button::Use]);
        let mut once = TimesUsed::default();
        once.add(kind);
        assert_eq!(playthrough.prompts.times_used, once);
    }
}

#[test]
fn the_fourth_door_has_no_prompt_but_a_secret_wall_still_has() {
    let mut playthrough = corridor("DEF d door\nDEF s secret", "E0d00d00d00d00s00");
    let mut prompts = Vec::new();
    for _ in 0..5 {
        hold(&mut playthrough, 120, &[Button::Forward]);
        prompts.push(shown(&playthrough).unwrap_or_default());
        hold(&mut playthrough, 1, &[Button::Use]);
    }
    assert_eq!(prompts, ["E Open", "E Open", "E Open", "", "E Push"]);
}

#[test]
fn doors_count_for_a_walker_who_never_lets_go_of_use() {
    let mut playthrough = corridor("DEF d door", "E00d000d000d0");
    hold(&mut playthrough, 400, &[Button::Forward, Button::Use]);
    assert!(playthrough.prompts.times_used.is_learnt(Usable::Door));
}

#[test]
fn a_prompt_is_drawn_with_the_hud_and_in_a_plain_scenes_window() {
    let mut playthrough = corridor("DEF d door", "Ed0");
    for (shows_hud, is_live, shows_map, is_drawn) in [
        (None, false, false, false),
        (None, true, false, true),
        (Some(true), false, false, true),
        (Some(true), true, true, false),
        (Some(false), true, false, false),
    ] {
        let view = playthrough.view_mut();
        (view.shows_hud, view.is_live, view.hud.shows_map) = (shows_hud, is_live, shows_map);
        let [bound, unbound] = [Prompts::default().controls[0], None].map(|control| {
            playthrough.prompts.controls[0] = control;
            playthrough.overlay(UVec2::new(640, 480), 1.0)
        });
        assert_eq!(bound != unbound, is_drawn, "{shows_hud:?} {is_live} {shows_map}");
    }
}
