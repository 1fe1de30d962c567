//! Floors that ripple and reflect.

use super::*;
use crate::Pose;
use crate::render::raycaster::Config;

const SIZE: [u32; 2] = [9, 240];
const RED: u32 = 6;
const GREEN: u32 = 7;

/// A black corridor that runs north from the player, with these cells from the far end to the near
/// one. `~` is black liquid at -0.25. The first two textures in `lines` are red and green.
pub(super) fn canal(lines: &str, cells: &str) -> Scene {
    let head = "F 0,0,0\nC 0,0,0\nDEF ~ floor 0,0,0 height=-0.25 liquid\n";
    let rows = String::from_iter(cells.chars().map(|cell| format!("1{cell}1\n")));
    let paint = |id: u32, _| {
        let [red, green] = [RED, GREEN].map(|own| if id == own { 250 } else { 0 });
        plain([red, green, 0, 255])
    };
    played(&format!("{head}{lines}111\n{rows}1N1\n111"), paint).scene()
}

/// The middle column's colours, averaged over time so that the ripples cancel out.
fn calm_column(scene: &Scene) -> Vec<(Setup, Vec<[f64; 3]>)> {
    const MOMENTS: u32 = 12;
    with_each(scene, |renderer| {
        let mut column = vec![[0.0; 3]; SIZE[1] as usize];
        for moment in 0..MOMENTS {
            let scene = Scene { seconds: 0.83 * moment as f64, ..scene.clone() };
            let frame = renderer.capture(&scene, SIZE.into()).unwrap();
            for (y, sum) in (0..).zip(&mut column) {
                let add = |at: usize| sum[at] + f64::from(frame[(4, y)][at]) / f64::from(MOMENTS);
                *sum = [0, 1, 2].map(add);
            }
        }
        column
    })
}

/// The share that liquid reflects, so many rows below the horizon at a focal length of 240.
fn fresnel(below: f64) -> f64 {
    0.2 + 0.72 * (1.0 - below / below.hypot(240.0)).powi(3)
}

/// Below the row `first`, a channel must show a reflection in the `wanted` rows and no others.
#[track_caller]
pub(super) fn assert_reflected(scene: &Scene, channel: usize, first: usize, wanted: [f64; 2]) {
    let horizon = scene.camera.horizon(SIZE.into());
    for filter in [Filter::Nearest, Filter::Smooth] {
        for (setup, column) in calm_column(&Scene { filter, ..scene.clone() }) {
            let is_lit = |&y: &usize| column[y][channel] > 125.0 * fresnel(y as f64 - horizon);
            let rows = Vec::from_iter((first..column.len()).filter(is_lit));
            let found = [rows[0] as f64, rows[rows.len() - 1] as f64 + 1.0];
            let is_near = (0..2).all(|end| (found[end] - wanted[end]).abs() <= 2.0);
            assert!(is_near, "{setup}, {filter:?}: {found:?}, not {wanted:?}");
        }
    }
}

// A height z at depth d, in liquid at height h, is reflected at 240 × (0.5 + z - 2h) / d rows below
// the horizon.

#[test]
fn a_wall_and_a_ceiling_are_reflected_where_a_mirror_would_show_them() {
    let lines = "HEIGHT 1.5\nDEF r wall builtin:owl\nDEF c ceiling builtin:coil\n\
                 DEF c floor 0,0,0 height=-0.25 liquid\n";
    // The wall is at depth 7.5, and the green ceiling from 5.5 to 6.5.
    let scene = canal(lines, "r~c~~~~~");
    assert_reflected(&scene, 0, 144, [144.0, 200.0]);
    assert_reflected(&scene, 1, 144, [212.3, 229.1]);
}

#[test]
fn what_is_over_the_top_of_the_picture_is_reflected_all_the_same() {
    let lines = "HEIGHT 4\nDEF r wall builtin:owl\nDEF x sprite builtin:coil size=0.5\n\
                 DEF x floor 0,0,0 height=2\n";
    let mut scene = canal(lines, "rx~~~~~~~");
    scene.camera.pitch = -0.5_f64.atan().to_degrees();
    // The horizon is the top row. The sprite is at depth 8, and the ledge under it at 7.5 hides its
    // foot from below as far up as 2.2.
    assert_reflected(&scene, 1, 0, [96.0, 105.0]);
    assert_reflected(&scene, 0, 24, [105.0, 141.2]);
}

#[test]
fn a_window_is_reflected_in_front_of_what_is_behind_it() {
    let lines = "HEIGHT 2\nDEF r wall builtin:owl\nDEF g window builtin:coil\n";
    // The window is at depth 8, between the bank and the lintel that both begin at 7.5.
    assert_reflected(&canal(lines, "rg~~~~~~~"), 1, 144, [152.0, 180.0]);
}

#[test]
fn each_pool_is_a_mirror_at_its_own_height() {
    let lines = "HEIGHT 2\nDEF r wall builtin:owl\nDEF _ floor 0,0,0 height=-0.5 liquid\n";
    // The wall is at depth 9.5, and the pools meet at 7.5. The wall's top shows in the nearer one.
    assert_reflected(&canal(lines, "r__~~~~~~~"), 0, 145, [145.3, 195.8]);
    // The step between them fills the reflection down to row 160.
    assert_reflected(&canal(lines, "r~~_______"), 0, 152, [160.0, 208.4]);
}

#[test]
fn the_sky_is_reflected_round_an_arch_and_more_strongly_at_a_grazing_angle() {
    let lines = "SKY builtin:owl\nHEIGHT 1.5\nDEF a ceiling 0,0,0 height=1\n\
                 DEF a floor 0,0,0 height=-0.25 liquid\n";
    // The arch is from depth 7.5 to 8.5, so it fills rows 176 to 200. The wall fills 129 to 149.
    let scene = canal(lines, &format!("{}a~~~~~~~", "~".repeat(12)));
    for (setup, column) in calm_column(&scene) {
        for y in (154..172).chain(205..240) {
            let wanted = 250.0 * fresnel(y as f64 + 0.5 - 120.0);
            assert!((column[y][0] - wanted).abs() < 8.0, "{setup}: {:?} in {y}", column[y]);
        }
        assert!((134..145).chain(181..196).all(|y| column[y][0] < 8.0), "{setup}");
    }
}

#[test]
fn a_reflection_has_the_light_and_the_fog_of_what_it_shows() {
    let lines = "HEIGHT 2\nFOG 0,0,0 30\nBRIGHTNESS 0\nDEF r wall builtin:owl\n\
                 DEF * light 130,0,0 3\n\
                 DEF * floor 0,0,0 height=0.25\n";
    // The light reaches none of the liquid that is looked at. On the wall at depth 8, each row is a
    // thirtieth of a tile, and the waterline would be row 142.5.
    let mut scene = canal(lines, "r*~~~~~~~");
    scene.camera.position.y -= 0.5;
    for (setup, column) in calm_column(&scene) {
        for y in [175, 185, 195] {
            let wanted = column[284 - y][0] * fresnel(y as f64 + 0.5 - 120.0);
            let found = column[y][0];
            assert!(
                wanted > 10.0 && (found / wanted - 1.0).abs() < 0.15,
                "{setup}: {found}, {wanted}"
            );
        }
    }
}

/// A view of a wide pool of one texture, with patterned walls round it.
fn lake(texture: Arc<Texture>) -> Scene {
    let rows = format!("1{}1\n", "~".repeat(9)).repeat(9);
    let map = format!("11111111111\n{rows}11111N11111\n11111111111");
    let lines = format!("F 0,0,0\nC 9,200,9\nDEF ~ floor builtin:owl height=-0.25 liquid\n{map}");
    let paint =
        |id, is_cutout| if id == RED { texture.clone() } else { coded_texture(id, is_cutout) };
    played(&lines, paint).scene_from(Pose::new(5.5, 8.5, 20.0))
}

#[test]
fn ripples_move_only_the_liquid_and_come_round_again_after_their_period() {
    let scene = lake(plain([0, 80, 160, 255]));
    let at = |seconds: f64| frames(&Scene { seconds, ..scene.clone() }, [320, 240]);
    let (first, later, last) = (at(0.0), at(0.5), at(Scene::RIPPLE_PERIOD - 1e-4));
    for (index, (setup, first)) in first.iter().enumerate() {
        let changed = |other: &RgbImage, rows: std::ops::Range<u32>| {
            let differs = |(x, y, pixel): &(u32, u32, &Rgb<u8>)| {
                rows.contains(y) && pixel[2].abs_diff(other[(*x, *y)][2]) > 1
            };
            first.enumerate_pixels().filter(differs).count()
        };
        assert_eq!(changed(&later[index].1, 0..132), 0, "{setup}");
        assert!(changed(&later[index].1, 180..240) > 4000, "{setup}");
        assert!(changed(&last[index].1, 0..240) < 200, "{setup}");
    }
}

#[test]
fn ripples_stay_in_place_as_the_camera_crosses_the_line_where_they_wrap() {
    let mut scene = canal("SKY builtin:owl\n", &"~".repeat(70));
    let [before, after] = [64.0 + 1e-5, 64.0 - 1e-5].map(|y| {
        scene.camera.position.y = y;
        frames(&scene, SIZE)
    });
    for ((setup, before), (_, after)) in before.iter().zip(&after) {
        assert!((170..240).all(|y| before[(4, y)][0].abs_diff(after[(4, y)][0]) <= 1), "{setup}");
    }
}

#[test]
fn nothing_of_an_earlier_frame_shows_in_the_reflections() {
    let scene = lake(plain([0, 80, 160, 255]));
    let earlier = |pitch: f64| Scene { camera: Camera { pitch, ..scene.camera }, ..scene.clone() };
    let size = UVec2::new(200, 500);
    for (setup, [first, second]) in with_each(&scene, |renderer| {
        [-40.0, 40.0].map(|pitch| {
            renderer.capture(&earlier(pitch), size).unwrap();
            renderer.capture(&scene, size).unwrap()
        })
    }) {
        assert!(first == second, "{setup}");
    }
}

#[test]
fn a_light_glints_where_it_would_be_mirrored_even_if_it_has_no_shadow_map() {
    // All is black. The light is 0.6 above the liquid at depth 6, and so is mirrored in row 174.
    let lines =
        "HEIGHT 2\nBRIGHTNESS 0\nDEF * light 0,0,255 8\nDEF * floor 0,0,0 height=-0.25 liquid\n";
    let scene = canal(lines, "0*~~~~~");
    for shadow_pages in [Config::HARDWARE.shadow_pages, 0] {
        let mut renderer = setups::gpu_renderer_with(Config { shadow_pages, ..Config::HARDWARE });
        let (mut brightness, mut moment) = (0.0, 0.0);
        for step in 0..40 {
            let scene = Scene { seconds: 0.37 * step as f64, ..scene.clone() };
            let frame = renderer.capture(&scene, SIZE.into()).unwrap();
            for (_, y, pixel) in frame.enumerate_pixels() {
                brightness += f64::from(pixel[2]);
                moment += f64::from(pixel[2]) * f64::from(y);
            }
        }
        assert!((moment / brightness - 174.0).abs() < 15.0, "{}", moment / brightness);
    }
}

#[test]
fn glowing_liquid_shines_in_the_dark_and_reflects_nothing() {
    let mut scene = lake(plain([200, 0, 0, Texture::GLOWING]));
    scene.environment.ambient = Some(glam::Vec3::new(0.0, 1.0, 0.0));
    for (setup, frame) in frames(&scene, [80, 60]) {
        assert_eq!(frame[(40, 0)].0, [0, 200, 0], "{setup}");
        for (x, y) in (0..80).flat_map(|x| (45..60).map(move |y| (x, y))) {
            let [red, green, _] = frame[(x, y)].0;
            assert!(red.abs_diff(200) < 30 && green == 0, "{setup}: {red},{green} at {x},{y}");
        }
    }
}

#[test]
fn liquid_leaves_no_seam_at_its_banks_or_between_its_sectors() {
    // All is one grey, so whatever is reflected or blended, only the waves' relief may show.
    let head = "F 99,99,99\nC 99,99,99\nDEF ~ floor 99,99,99 height=-0.25 liquid\n\
                DEF _ floor builtin:owl height=-0.25 liquid\n";
    let map = "1111111\n1~_~_~1\n1_0_1_1\n1~_~_~1\n1_~_0_1\n1~_N_~1\n1111111";
    let grey = played(&format!("{head}{map}"), |_, _| plain([99, 99, 99, 255]));
    for filter in [Filter::Nearest, Filter::Smooth] {
        let scene = Scene { filter, ..grey.scene_from(Pose::new(3.3, 5.6, 12.0)) };
        for (setup, frame) in frames(&scene, [131, 97]) {
            let worst = frame.iter().map(|byte| byte.abs_diff(99)).max();
            assert!(worst < Some(14) && worst > Some(1), "{setup}, {filter:?}: {worst:?}");
        }
    }
}

#[test]
fn a_column_with_more_reflected_spans_than_slots_still_reflects() {
    let lines = "SKY builtin:owl\nDEF _ floor 0,0,1 height=-0.25 liquid\n";
    let mut scene = canal(lines, &"~_".repeat(1000));
    // The view is from high above the near end. Each of its 500 spans of liquid reflects another.
    let (pitch, field_of_view) = (-0.3_f64.atan().to_degrees(), Some(0.0015));
    scene.camera = Camera { eye_height: 400.0, pitch, field_of_view, ..scene.camera };
    for (setup, frame) in frames(&scene, [1, 4000]) {
        assert!(frame.pixels().all(|pixel| pixel[0] > 70), "{setup}");
    }
}

#[test]
fn liquid_has_shaders_of_its_own_to_warm_up_and_then_makes_nothing() {
    let wet = lake(plain([0, 80, 160, 255]));
    let dry = played("F 0,0,0\nC 0,0,0\nHEIGHT 2\n111\n1N1\n111", coded_texture).scene();
    for mut renderer in both_renderers() {
        renderer.warm_up([dry.clone(), wet.clone()].into_iter()).unwrap();
        Event::Compiled.take();
        let mut draw = |seconds: f64| {
            renderer.draw_and_wait(&Scene { seconds, ..wet.clone() }, SIZE.into(), None).unwrap();
            (Event::Compiled.take(), Event::ObjectMade.take())
        };
        assert_eq!(draw(0.0).0, 0);
        assert_eq!(draw(1.0), (0, 0));
    }
}
