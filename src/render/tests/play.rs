//! The game's own frames: lit, with monsters, windows, a sky and the HUD.

use super::*;
use crate::bench::{BuiltinScene, Subject};
use crate::render::layout;

const SIZE: UVec2 = UVec2::new(400, 225);

#[test]
fn every_shape_draws_the_same_fight() {
    for filter in [Filter::Nearest, Filter::Smooth] {
        let scene = Subject::builtin(BuiltinScene::Game, filter).unwrap().turned(10.0, SIZE);
        let all = frames(&scene, SIZE.into());
        // The first and the last are one adapter's. Another's arithmetic may round differently.
        assert!(all[0].1 == all[all.len() - 1].1, "{filter:?}");
        for (name, frame) in &all {
            let bytes = frame.iter().zip(all[0].1.iter());
            let different = bytes.filter(|(a, b)| a.abs_diff(**b) > 2).count();
            assert!(different < frame.len() / 200, "{name}: {different} bytes, {filter:?}");
        }
    }
}

#[test]
fn steady_play_makes_no_object_and_a_frame_like_the_last_uploads_only_its_uniforms() {
    let subject = Subject::builtin(BuiltinScene::Game, Filter::Nearest).unwrap();
    let mut renderer = Renderer::new(Gpu::headless(None).unwrap());
    let mut draw = |degrees: i32| {
        renderer.draw_and_wait(&subject.turned(degrees.into(), SIZE), SIZE, None).unwrap();
        (OBJECTS_MADE.replace(0), BYTES_UPLOADED.replace(0))
    };
    assert!(draw(0).0 > 0);
    assert!((40..=360).step_by(40).all(|degrees| draw(degrees).0 == 0));
    assert_eq!(draw(360), (0, size_of::<layout::Frame>() + size_of::<layout::Canvas>()));
}
