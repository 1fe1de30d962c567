//! These run the real shaders of both renderers on every adapter, and compare with arithmetic done
//! here.

mod actors;
mod effects;
mod geometry;
mod hdr;
mod layouts;
mod lifts;
mod light;
mod liquid;
mod overlay;
mod paintings;
mod parts;
mod planes;
mod play;
mod reference;
mod setups;
mod shadows;
mod smooth;
mod sprites;
mod terrain;
mod textures;
mod trims;
mod user_shaders;
mod walls;

use std::sync::Arc;

use glam::{DVec2, UVec2};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use super::device::Event;
use super::{Gpu, Renderer, RendererChoice, RendererKind};
use crate::app::Playthrough;
use crate::content::LoadedLevel;
use crate::scene::{Camera, Environment, Filter, Material, Plane, Scene, Sprite, Texture, TileMap};
use crate::view::ViewOptions;
use setups::{Setup, with_each};

pub(super) const FLOOR: [u8; 3] = [220, 100, 0];
pub(super) const CEILING: [u8; 3] = [1, 30, 225];
/// Mixed, and mostly neither square nor powers of two: north, east, south, west, and the sprite.
const TEXTURE_SIZES: [(u32, u32); 5] = [(16, 16), (7, 13), (64, 3), (1, 200), (9, 11)];
const SPRITE: u32 = 4;

/// The frame as each setup draws it.
fn frames(scene: &Scene, size: [u32; 2]) -> Vec<(Setup, RgbImage)> {
    scaled_frames(scene, size, 1.0)
}

fn scaled_frames(scene: &Scene, size: [u32; 2], scale: f32) -> Vec<(Setup, RgbImage)> {
    with_each(scene, |renderer| {
        let mut image = RgbImage::new(size[0], size[1]);
        renderer.capture_into(&mut image, scene, scale).unwrap();
        image
    })
}

/// A new one of each kind, on the best adapter.
fn both_renderers() -> [Renderer; 2] {
    [RendererChoice::Gpu, RendererChoice::Software]
        .map(|choice| setups::at_low_quality(Gpu::headless(None).unwrap(), choice))
}

/// A texel's colour says which texture it is from, and where.
fn coded(texture: u32, x: u32, y: u32) -> [u8; 3] {
    [10 + texture as u8, x as u8, y as u8]
}

pub(super) fn single(image: RgbaImage) -> Arc<Texture> {
    Arc::new(Texture::new(image, 1, 1))
}

/// A cutout has holes, and an empty margin.
fn coded_texture(index: u32, is_cutout: bool) -> Arc<Texture> {
    let (width, height) = TEXTURE_SIZES[index as usize % TEXTURE_SIZES.len()];
    single(RgbaImage::from_fn(width, height, |x, y| {
        let [red, green, blue] = coded(index, x, y);
        let is_hole = is_cutout && (x == 0 || y < 2 || (x + 2 * y) % 3 == 0);
        Rgba([red, green, blue, if is_hole { 0 } else { 255 }])
    }))
}

/// Adds a texture, and returns its id.
fn add_texture(scene: &mut Scene, texture: Arc<Texture>) -> u32 {
    scene.textures = scene.textures.iter().cloned().chain([texture]).collect();
    scene.textures.len() as u32 - 1
}

fn plain(colour: [u8; 4]) -> Arc<Texture> {
    single(RgbaImage::from_pixel(1, 1, Rgba(colour)))
}

/// `#` is a wall and `2` a sprite.
pub(super) fn scene(rows: &[impl AsRef<str>], [x, y, yaw]: [f64; 3]) -> Scene {
    let size = UVec2::new(rows[0].as_ref().len() as u32, rows.len() as u32);
    let cells = || rows.iter().flat_map(|row| row.as_ref().bytes());
    let sprites = (0..).zip(cells()).filter(|&(_, cell)| cell == b'2');
    let middle = |index: u32| UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5;
    let sprites = sprites.map(|(index, _)| Sprite::at(middle(index), SPRITE));
    Scene {
        camera: Camera {
            position: DVec2::new(x, y),
            forward: crate::Pose::new(x, y, yaw).forward(),
            pitch: 0.0,
            eye_height: 0.5,
            field_of_view: None,
        },
        filter: Filter::Nearest,
        environment: Environment {
            floor: Plane::Colour(FLOOR),
            ceiling: Plane::Colour(CEILING),
            fog: None,
            ambient: None,
            sun: None,
            mist: None,
            weather: None,
        },
        fade: 0.0,
        actors: Vec::new(),
        overlay: Vec::new(),
        animation_frame: 0,
        seconds: 0.0,
        lifts: Vec::new(),
        textures: (0..=SPRITE).map(|index| coded_texture(index, index == SPRITE)).collect(),
        map: Arc::new(TileMap {
            size,
            tiles: cells().map(|cell| u16::from(cell == b'#')).collect(),
            terrain: None,
        }),
        sprites: sprites.collect(),
        materials: vec![Material {
            textures: [0, 1, 2, 3],
            part: None,
            is_door: false,
            has_variants: true,
        }],
        lights: Vec::new(),
        decor: Default::default(),
    }
}

/// A scene file being played, with each of its textures swapped for what `paint` gives for its id
/// and whether it is a cutout. `w` is a window and `?` a secret wall.
fn played(lines: &str, paint: impl Fn(u32, bool) -> Arc<Texture>) -> Playthrough {
    let head = "NO builtin:brick\nSO builtin:cobble\nWE builtin:ashlar\nEA builtin:timber\nS builtin:urn\nDEF w window builtin:fern\nDEF ? secret\n";
    let mut loaded = LoadedLevel::from_text("test.cub", &format!("{head}{lines}")).unwrap();
    Arc::make_mut(&mut loaded.level).textures.trims.clear();
    let roles = loaded
        .level
        .textures
        .list
        .iter()
        .map(|(texture, _)| texture.role == crate::level::TextureRole::Cutout);
    loaded.textures = (0..).zip(roles).map(|(index, is_cutout)| paint(index, is_cutout)).collect();
    let start = loaded.level.start;
    Playthrough::new(
        loaded,
        start,
        ViewOptions { filter: Filter::Nearest, ..ViewOptions::default() },
    )
}

/// Holds the use key for one tick, and then waits.
fn use_and_wait(playthrough: &mut Playthrough, ticks: u32) {
    let mut command = crate::game::Command::default();
    command.buttons.press(crate::game::Button::Use);
    for _ in 0..ticks {
        playthrough.tick(std::mem::take(&mut command)).unwrap();
    }
}

/// A walled rectangle, with `inside` on every other cell.
pub(super) fn hall(width: usize, height: usize, inside: &str) -> Vec<String> {
    let row = |y| {
        if y == 0 || y == height - 1 {
            "#".repeat(width)
        } else {
            format!("#{}#", inside.repeat(width - 2))
        }
    };
    (0..height).map(row).collect()
}

/// Every pixel's colour, depth and label must be what the reference gives. A wrong colour leaves
/// the frame and its wrong pixels as files.
#[track_caller]
fn assert_matches_reference(scene: &Scene, size: [u32; 2]) {
    let reference = reference::Picture::new(scene, size.into());
    geometry::assert_geometry_matches(&reference, scene, size);
    for (name, frame) in frames(scene, size) {
        let wrong = RgbImage::from_fn(size[0], size[1], |x, y| {
            Rgb([if reference.allows(x, y, frame[(x, y)].0) { 0 } else { 255 }; 3])
        });
        if let Some((x, y, _)) = wrong.enumerate_pixels().find(|(.., pixel)| pixel[0] != 0) {
            let folder = tempfile::Builder::new().prefix("cub3d-test-").tempdir().unwrap().keep();
            frame.save(folder.join("actual.png")).unwrap();
            wrong.save(folder.join("wrong.png")).unwrap();
            let (found, wanted) = (frame[(x, y)].0, reference.at_centre(x, y));
            panic!(
                "{name}: {x},{y} of {size:?} is {found:?}, not {wanted:?}, for {:?}; see {folder:?}",
                scene.camera
            );
        }
    }
}

#[test]
fn fading_scales_every_byte() {
    let scene = Scene { fade: 0.75, ..scene(&hall(9, 9, "."), [4.5, 7.5, 0.0]) };
    for (name, frame) in frames(&scene, [70, 40]) {
        assert_eq!([frame[(69, 39)].0, frame[(0, 0)].0], [[55, 25, 0], [0, 8, 56]], "{name}");
    }
}
