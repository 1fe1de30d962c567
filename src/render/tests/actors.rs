use glam::{Vec2, Vec3};

use super::*;
use crate::scene::{Actor, Fog};

const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Smooth];

fn actor(x: f32, y: f32, texture: u32) -> Actor {
    Actor { sprite: Sprite::at(Vec2::new(x, y), texture), frame: 0, tint: Actor::UNTINTED }
}

/// Actors of all sizes, heights and tints, spread evenly over a square without lining up.
fn swarm(count: u32, corner: Vec2, side: f32) -> Vec<Actor> {
    let member = |index: u32| {
        let part = |step: f64| (f64::from(index) * step).fract() as f32;
        let at = corner + Vec2::new(part(0.754_877_7), part(0.569_840_3)) * side;
        let size = 0.1 + 0.9 * part(0.414_213_6);
        let tint = [index as u8, 128, (index * 7) as u8];
        let sprite =
            Sprite { size, foot: (1.0 - size) * part(0.732_050_8), ..Sprite::at(at, SPRITE) };
        Actor { sprite, frame: 0, tint }
    };
    (0..count).map(member).collect()
}

#[test]
fn an_actor_has_its_own_size_height_frame_and_tint() {
    let sheet = RgbaImage::from_fn(3, 1, |frame, _| Rgba([100, 50 * frame as u8, 200, 255]));
    let mut scene = Scene { animation_frame: 1, ..scene(&hall(9, 9, "."), [4.5, 6.5, 0.0]) };
    let texture = add_texture(&mut scene, Arc::new(Texture::new(sheet, 3, 1)));
    let sprite = Sprite { size: 0.25, foot: 0.625, ..Sprite::at(Vec2::new(5.0, 4.5), texture) };
    scene.actors = vec![Actor { sprite, frame: 5, tint: [64, 192, 255] }];
    for filter in FILTERS {
        for (name, frame) in frames(&Scene { filter, ..scene.clone() }, [200, 160]) {
            for (x, y, pixel) in frame.enumerate_pixels() {
                // At depth 2 a tile is 80 pixels. Its top is 0.375 above the eye.
                let inside = (130..150).contains(&x) && (50..70).contains(&y);
                assert_eq!(pixel.0 == [50, 150, 255], inside, "{name}: {x},{y}, {filter:?}");
            }
        }
    }
}

#[test]
fn actors_sort_with_sprites_and_windows_and_are_fogged() {
    let map =
        "F 220,100,0\nC 1,30,225\n1111111\n1020201\n10w0w01\n1200021\n1000001\n100N001\n1111111";
    let mut scene = played(map, coded_texture).scene_from(crate::Pose::new(3.4, 5.7, 4.0));
    for (count, fog) in [(40, None), (300, Some(Fog { colour: [9, 90, 200], distance: 7.0 }))] {
        scene.environment.fog = fog;
        scene.actors = swarm(count, Vec2::splat(1.2), 3.6);
        assert_matches_reference(&scene, [200, 130]);
    }
}

#[test]
fn two_thousand_actors_in_one_cell_all_count() {
    let mut scene = scene(&hall(3, 4, "."), [1.5, 2.9, 0.0]);
    let hollow =
        RgbaImage::from_fn(1, 999, |_, y| Rgba([9, 9, 9, if y % 998 == 0 { 255 } else { 0 }]));
    let hollow = add_texture(&mut scene, single(hollow));
    scene.actors = (0..2000).map(|index| actor(1.5, 1.2 + index as f32 / 3e3, hollow)).collect();
    scene.actors.push(actor(1.5, 1.1, SPRITE));
    assert_matches_reference(&scene, [24, 48]);
}

#[test]
fn actors_are_lit_like_sprites() {
    let mut scene = scene(&hall(9, 9, "."), [4.5, 6.5, 0.0]);
    scene.environment.ambient = Some(Vec3::new(0.5, 0.25, 1.0));
    let texture = add_texture(&mut scene, plain([100, 100, 100, 255]));
    scene.actors = vec![Actor { tint: [128, 128, 64], ..actor(4.5, 4.5, texture) }];
    for filter in FILTERS {
        for (name, frame) in frames(&Scene { filter, ..scene.clone() }, [40, 40]) {
            assert_eq!(frame[(20, 20)].0, [50, 25, 50], "{name}: {filter:?}");
        }
    }
}

#[test]
fn moving_actors_upload_only_themselves_and_make_no_buffer() {
    let mut scene = scene(&hall(60, 60, "2"), [1.2, 1.3, 133.0]);
    for mut renderer in both_renderers() {
        let mut draw = |count: u32| {
            scene.actors = swarm(count, Vec2::splat(2.0), 9.0);
            renderer.draw_and_wait(&scene, UVec2::new(64, 40), None).unwrap();
            (Event::ByteUploaded.take(), Event::ObjectMade.take())
        };
        draw(10);
        for count in [11, 3, 40] {
            let (bytes, objects) = draw(count);
            assert!(
                bytes < 256 + 32 * count as usize && objects == 0,
                "{bytes} bytes, {objects} made"
            );
        }
    }
}

/// On both sides of the switch to a counting sort.
#[test]
fn of_actors_on_one_spot_the_first_is_in_front() {
    for count in [200, 201] {
        let mut scene = scene(&hall(3, 4, "."), [1.5, 2.9, 0.0]);
        let texture = add_texture(&mut scene, plain([128, 128, 128, 255]));
        let shade = |index: u8| Actor { tint: [index, 7, 7], ..actor(1.5, 1.5, texture) };
        scene.actors = (1..=count).map(shade).collect();
        for (name, frame) in frames(&scene, [16, 16]) {
            assert_eq!(frame[(8, 8)].0, [1, 7, 7], "{name}: {count}");
        }
    }
}
