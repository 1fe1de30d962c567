//! Shadows in rooms with terrain, and the maps that keep them.

use super::*;
use crate::Pose;
use crate::render::raycaster::Config;

/// A dark room of mid grey, with `*` for a white light of radius 8.
fn dark(lines: &str) -> Playthrough {
    let head = "F 100,100,100\nC 100,100,100\nBRIGHTNESS 0\nHEIGHT 4\nDEF * light 255,255,255 8\n";
    played(&format!("{head}{lines}"), |_, _| plain([100, 100, 100, 255]))
}

/// A view whose one pixel shows a spot at a height, from half a tile to its east and 1 above it.
fn view_of(playthrough: &Playthrough, [x, y, z]: [f64; 3]) -> Scene {
    let scene = playthrough.scene_from(Pose::new(x + 0.5, y, 270.0));
    let (pitch, field_of_view) = (-2_f64.atan().to_degrees(), Some(0.1));
    Scene { camera: Camera { eye_height: z + 1.0, pitch, field_of_view, ..scene.camera }, ..scene }
}

fn brightness(playthrough: &Playthrough, spot: [f64; 3]) -> Vec<u8> {
    Vec::from_iter(frames(&view_of(playthrough, spot), [1, 1]).iter().map(|(_, it)| it[(0, 0)][0]))
}

/// On a level floor in the open: 100 × 1.7 × (1 - s)² / (1 + 4s) × (0.5 + 0.5 × cos), where s is
/// the squared distance over 64.
fn unshadowed(along: f64, below: f64) -> u8 {
    let squared = along * along + below * below;
    let spent = squared / 64.0;
    (170.0 * (1.0 - spent).powi(2) / (1.0 + 4.0 * spent) * (0.5 + 0.5 * below / squared.sqrt()))
        as u8
}

/// Wide enough that nothing in its middle is near a wall. The light is at y = 1.5.
fn yard(light: char, second_row: char) -> String {
    let rows = format!("100{light}001\n1{}1\n", second_row.to_string().repeat(5));
    format!("1111111\n{rows}{}1N00001\n1111111", "1000001\n".repeat(6))
}

#[test]
fn light_hangs_above_its_own_floor() {
    let raised = "DEF r light 255,255,255 8\nDEF r floor height=2\n";
    let found = brightness(&dark(&format!("{raised}{}", yard('r', '0'))), [3.5, 6.5, 0.0]);
    assert!(found.iter().all(|red| red.abs_diff(unshadowed(5.0, 2.6)) <= 1), "{found:?}");
}

#[test]
fn a_ledge_casts_a_shadow_as_long_as_its_height_and_the_light_s_make_it() {
    // The ledge ends 1.5 from the light, which is 0.6 up. At a height of 0.25 the middle of its
    // shadow's edge is 1.5 × 0.6 / 0.35 = 2.57 from the light, and the whole edge within 2.1 to 5.
    let playthrough = dark(&format!("DEF ^ floor height=0.25\n{}", yard('*', '^')));
    let at = |distance: f64| brightness(&playthrough, [3.5, 1.5 + distance, 0.0]);
    assert!(at(1.8).iter().all(|&red| red == 0), "{:?}", at(1.8));
    assert!(
        at(2.57).iter().all(|red| (2 * red).abs_diff(unshadowed(2.57, 0.6)) < 10),
        "{:?}",
        at(2.57)
    );
    assert!(at(5.2).iter().all(|red| red.abs_diff(unshadowed(5.2, 0.6)) <= 1), "{:?}", at(5.2));
    let on_top = brightness(&playthrough, [3.5, 2.5, 0.25]);
    assert!(on_top.iter().all(|red| red.abs_diff(unshadowed(1.0, 0.35)) <= 1), "{on_top:?}");
}

#[test]
fn a_light_that_casts_no_shadows_shines_behind_a_ledge_and_needs_no_map() {
    let playthrough = dark(&format!("DEF ^ floor height=0.75\n{}", yard('*', '^')));
    assert!(brightness(&playthrough, [3.5, 4.5, 0.0]).iter().all(|&red| red == 0));
    let mut scene = view_of(&playthrough, [3.5, 4.5, 0.0]);
    scene.lights[0].casts_shadows = false;
    for (_, frame) in frames(&scene, [1, 1]) {
        assert!(frame[(0, 0)][0].abs_diff(unshadowed(3.0, 0.6)) <= 1, "{frame:?}");
    }
    let mut renderer = setups::gpu_renderer_with(Config::HARDWARE);
    renderer.capture(&scene, UVec2::ONE).unwrap();
    let lights = &renderer.gpu_renderer.as_ref().unwrap().raycaster.lights;
    assert!(!lights.lacks_maps && lights.workgroups.z == 0);
}

#[test]
fn a_lintel_shades_what_is_high_and_a_tower_everything_behind_it() {
    let shelf = "DEF a ceiling height=1\nDEF ^ floor height=2\nDEF r light 255,255,255 8\nDEF r floor height=2\n";
    let map = |barrier: char| {
        format!("1111111\n100r001\n1{}1\n1^^^^^1\n1N00001\n1111111", barrier.to_string().repeat(5))
    };
    assert!(brightness(&dark(&format!("{shelf}{}", map('0'))), [3.5, 3.5, 2.0])[0] > 40);
    assert!(
        brightness(&dark(&format!("{shelf}{}", map('a'))), [3.5, 3.5, 2.0])
            .iter()
            .all(|&red| red == 0)
    );
    let under = brightness(&dark(&format!("{shelf}{}", yard('*', 'a'))), [3.5, 4.5, 0.0]);
    assert!(under.iter().all(|red| red.abs_diff(unshadowed(3.0, 0.6)) <= 1), "{under:?}");

    let tower = "SKY builtin:forest-sky\nDEF T wall builtin:brick height=6\n";
    let behind = brightness(&dark(&format!("{tower}{}", yard('*', 'T'))), [3.5, 4.5, 0.0]);
    assert!(behind.iter().all(|&red| red == 0), "{behind:?}");
}

#[test]
fn a_kept_shadow_follows_a_door_that_opens_even_while_it_is_out_of_view() {
    let mut playthrough = dark("11111\n10*01\n11D11\n10N01\n10001\n10001\n11111");
    assert!(brightness(&playthrough, [2.5, 4.5, 0.0]).iter().all(|&red| red == 0));
    use_and_wait(&mut playthrough, 40);
    let mut away = playthrough.scene();
    away.lights.iter_mut().for_each(|light| light.position.y -= 100.0);
    frames(&away, [4, 4]);
    let found = brightness(&playthrough, [2.5, 4.5, 0.0]);
    assert!(found.iter().all(|red| red.abs_diff(unshadowed(3.0, 0.6)) <= 1), "{found:?}");
}

#[test]
fn a_light_that_stays_put_is_traced_once_and_one_that_moves_every_frame() {
    let mut playthrough =
        dark("DEF o light 9,9,9 3 orbit\nDEF f light 9,9,9 3 flicker\n11111\n1*of1\n10N01\n11111");
    let [mut renderer, _] = both_renderers();
    let mut traced = || {
        use_and_wait(&mut playthrough, 9);
        renderer.draw_and_wait(&playthrough.scene(), UVec2::splat(8), None).unwrap();
        renderer.gpu_renderer.as_ref().unwrap().raycaster.lights.workgroups.z
    };
    assert_eq!([traced(), traced(), traced()], [3, 1, 1]);
}

#[test]
fn lights_for_which_there_are_no_pages_cast_the_same_shadows() {
    let playthrough = dark(&format!(
        "DEF ^ floor height=0.25\n{}",
        yard('*', '^').replacen("1000001", "1010*01", 1)
    ));
    let mut scene = playthrough.scene_from(Pose::new(4.2, 8.6, 350.0));
    scene.camera.eye_height = 1.5;
    let [mapped, traced] = [Config::HARDWARE.shadow_pages, 0].map(|shadow_pages| {
        let mut renderer = setups::gpu_renderer_with(Config { shadow_pages, ..Config::HARDWARE });
        let frame = renderer.capture(&scene, UVec2::new(160, 120)).unwrap();
        assert_eq!(renderer.gpu_renderer.unwrap().raycaster.lights.lacks_maps, shadow_pages == 0);
        frame
    });
    // A map only softens the edges that are sharpest.
    let different = mapped.iter().zip(traced.iter()).filter(|(a, b)| a.abs_diff(**b) > 25).count();
    assert!(different < mapped.len() / 100, "{different}");
    assert!(mapped.contains(&0) && mapped.iter().any(|&byte| byte > 100));
}

#[test]
fn a_tile_that_more_lights_reach_than_it_can_list_still_has_them_all() {
    let row = format!("1{}1\n", "l".repeat(11));
    let wall = "1".repeat(13);
    let map = format!("{wall}\n{}1N{}\n{wall}", row.repeat(11), &wall[2..]);
    let playthrough = dark(&format!("DEF l light 4,4,4 8\n{map}"));
    let share = |index: i32| {
        let squared = f64::from((index % 11 - 5).pow(2) + (index / 11 - 5).pow(2)) + 0.36;
        let spent = squared / 64.0;
        170.0 * 4.0 / 255.0 * (1.0 - spent).powi(2) / (1.0 + 4.0 * spent)
            * (0.5 + 0.3 / squared.sqrt())
    };
    let wanted = (0..121).map(share).sum::<f64>().round() as u8;
    let found = brightness(&playthrough, [6.5, 6.5, 0.0]);
    assert!(found.iter().all(|red| red.abs_diff(wanted) <= 1), "{found:?}, not {wanted}");
}
