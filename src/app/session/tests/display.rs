//! The settings for brightness and for the size of the HUD.

use super::*;
use crate::app::settings::Change;
use crate::ui::reading::find;

#[test]
fn brightness_multiplies_the_light_of_a_lit_room_and_leaves_an_unlit_one_alone() {
    for (playthrough, is_lit) in [(campaign(), true), (facing("exit"), false)] {
        let mut session = open_session(playthrough, None);
        let usual = session.scene(1.0);
        assert_eq!(usual.environment.ambient.is_some() && !usual.lights.is_empty(), is_lit);
        Setting::Brightness.change(&mut session.preferences, Change::By(5));
        let bright = session.scene(1.0);
        assert_eq!(bright.environment.ambient, usual.environment.ambient.map(|it| it * 1.5));
        let lamps = usual.lights.iter().map(|lamp| lamp.colour * 1.5);
        assert!(lamps.eq(bright.lights.iter().map(|lamp| lamp.colour)));
        assert_eq!(bright.is_same(&usual), !is_lit);
    }
}

#[test]
fn the_menu_shows_the_hud_at_its_new_size_and_stores_that() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = open_session(campaign(), Some(folder.path()));
    session.size = UVec2::new(1920, 1080);
    session.tap(&[ArrowDown, Enter]);
    let width = |session: &mut Session| {
        find(&session.scene(1.0).overlay, "Score").map(|it| it.high.x - it.low.x)
    };
    while session.menu.as_ref().unwrap().selected_setting() != Some(Setting::HudSize) {
        assert_eq!(width(&mut session), None);
        session.tap(&[ArrowDown]);
    }
    let usual = width(&mut session).unwrap();
    session.tap(&[ArrowRight; 9]);
    assert!((width(&mut session).unwrap() - 1.5 * usual).abs() <= 2.0);
    session.tap(&[Escape]);
    let stored = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(stored.contains("hud_size = 150") && stored.contains("brightness = 100"), "{stored}");
}
