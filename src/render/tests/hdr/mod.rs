//! The light above low quality, against arithmetic and against what must hold of any picture.

mod decals;
mod liquid;
mod mist;
mod particles;
mod relief;
mod sun;
mod tones;

use glam::DVec3;

use super::*;
use crate::Pose;
use crate::render::Quality;

const GREY: [u8; 4] = [100, 100, 100, 255];
const SIZE: [u32; 2] = [320, 240];

/// A scene as the GPU renderer draws it in each setup.
struct Shots {
    camera: Camera,
    frames: Vec<(Setup, RgbImage)>,
}

fn shots(scene: &Scene, quality: Quality) -> Shots {
    shots_of_size(scene, quality, SIZE)
}

fn shots_of_size(scene: &Scene, quality: Quality, size: [u32; 2]) -> Shots {
    let all = with_each(scene, |renderer| {
        (renderer.kind_for(scene) == RendererKind::Gpu).then(|| {
            renderer.set_quality(Some(quality));
            let frame = renderer.capture(scene, size.into());
            renderer.set_quality(Some(Quality::Low));
            frame.unwrap()
        })
    });
    let frames = Vec::from_iter(all.into_iter().filter_map(|(setup, it)| Some((setup, it?))));
    assert!(frames.len() >= 2);
    Shots { camera: scene.camera, frames }
}

impl Shots {
    /// The pixel that shows a point, by the projection in `docs/frame.md`.
    fn pixel_of(&self, point: [f64; 3]) -> (u32, u32) {
        let (camera, size) = (self.camera, UVec2::from(self.frames[0].1.dimensions()));
        let away = DVec3::from(point).truncate() - camera.position;
        let scale = camera.focal_length(size) / away.dot(camera.forward);
        let x = f64::from(size.x) / 2.0 + camera.forward.perp_dot(away) * scale;
        let y = camera.horizon(size) + (camera.eye_height - point[2]) * scale;
        assert!(scale > 0.0 && x >= 0.0 && y >= 0.0, "{point:?} is out of view");
        (x as u32, y as u32)
    }

    /// A channel at a point. The setups must agree on it, but for rounding.
    #[track_caller]
    fn channel_at(&self, point: [f64; 3], channel: usize) -> f64 {
        let pixel = self.pixel_of(point);
        let all = Vec::from_iter(self.frames.iter().map(|(_, frame)| frame[pixel][channel]));
        assert!(all.iter().all(|byte| byte.abs_diff(all[0]) <= 2), "{all:?} at {point:?}");
        all[0].into()
    }

    #[track_caller]
    fn red_at(&self, point: [f64; 3]) -> f64 {
        self.channel_at(point, 0)
    }

    fn first(&self) -> &RgbImage {
        &self.frames[0].1
    }
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, margin: f64) {
    assert!((found - wanted).abs() <= margin, "{found} is not within {margin} of {wanted}");
}

/// A walled square of 21 cells a side, with `things` at their cells.
fn yard_map(things: &[(usize, usize, char)]) -> String {
    let cell = |x: usize, y: usize| match things.iter().find(|it| (it.0, it.1) == (x, y)) {
        Some(&(.., thing)) => thing,
        None if [x, y].iter().any(|at| [0, 20].contains(at)) => '1',
        None if (x, y) == (10, 19) => 'N',
        None => '0',
    };
    Vec::from_iter((0..21).map(|y| String::from_iter((0..21).map(|x| cell(x, y))))).join("\n")
}

/// That square with every texture grey, seen looking north from a place and a height.
fn yard(lines: &str, things: &[(usize, usize, char)], [x, y, eye_height]: [f64; 3]) -> Scene {
    let text = format!("FT builtin:cobble\n{lines}\n{}", yard_map(things));
    let scene = played(&text, |_, _| plain(GREY)).scene_from(Pose::new(x, y, 0.0));
    // From high up, the view tilts down to the floor.
    let pitch = if eye_height > 1.0 { -35.0 } else { 0.0 };
    Scene { camera: Camera { eye_height, pitch, ..scene.camera }, ..scene }
}

/// Gives every texture of a scene another picture.
fn repainted(scene: &Scene, texture: &Arc<Texture>) -> Scene {
    Scene { textures: scene.textures.iter().map(|_| texture.clone()).collect(), ..scene.clone() }
}

#[test]
fn a_scene_with_no_lighting_has_the_same_bytes_at_every_quality() {
    for filter in [Filter::Nearest, Filter::Smooth] {
        let scene = Scene { filter, ..scene(&hall(9, 9, "2"), [4.3, 7.4, 20.0]) };
        let low = shots(&scene, Quality::Low).frames;
        for quality in [Quality::Medium, Quality::High] {
            let frames = shots(&scene, quality).frames;
            assert!(frames.iter().zip(&low).all(|(a, b)| a.1 == b.1), "{filter:?}, {quality:?}");
        }
    }
}
