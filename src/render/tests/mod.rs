//! These run the real shaders on every adapter, and compare with arithmetic done here.

mod actors;
mod layouts;
mod light;
mod overlay;
mod parts;
mod planes;
mod play;
mod reference;
mod shaders;
mod smooth;
mod sprites;
mod walls;

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::{DVec2, UVec2};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use super::{Gpu, Renderer, Shape, list_adapters};
use crate::playthrough::{Loaded, Playthrough, ViewOptions};
use crate::scene::{Camera, Environment, Filter, Material, Plane, Scene, Sprite, Texture, TileMap};

thread_local! {
    pub(super) static OBJECTS_MADE: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
    pub(super) static BYTES_UPLOADED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

const FLOOR: [u8; 3] = [220, 100, 0];
const CEILING: [u8; 3] = [1, 30, 225];
/// Mixed, and mostly neither square nor powers of two: north, east, south, west, and the sprite.
const TEXTURE_SIZES: [(u32, u32); 5] = [(16, 16), (7, 13), (64, 3), (1, 200), (9, 11)];
const SPRITE: u32 = 4;

/// Every adapter in the shape it would choose, and the first also in the hardware shape with tiny
/// slabs.
static RENDERERS: LazyLock<Mutex<Vec<(String, Renderer)>>> = LazyLock::new(|| {
    let names: Vec<String> = list_adapters().unwrap().iter().map(ToString::to_string).collect();
    let mut renderers: Vec<_> = names
        .iter()
        .map(|name| (name.clone(), Renderer::new(Gpu::headless(Some(name)).unwrap())))
        .collect();
    let gpu = renderers[0].1.gpu.clone();
    let shape = Shape {
        slab_bytes: 100_000,
        loop_budget: Shape::for_adapter(&gpu).loop_budget,
        ..Shape::HARDWARE
    };
    renderers.push(("the hardware shape".to_owned(), Renderer { shape, ..Renderer::new(gpu) }));
    Mutex::new(renderers)
});

/// The frame as each renderer draws it, after that renderer's name.
fn frames(scene: &Scene, size: [u32; 2]) -> Vec<(String, RgbImage)> {
    scaled_frames(scene, size, 1.0)
}

fn scaled_frames(scene: &Scene, size: [u32; 2], scale: f32) -> Vec<(String, RgbImage)> {
    let mut renderers = RENDERERS.lock().unwrap_or_else(PoisonError::into_inner);
    renderers
        .iter_mut()
        .map(|(name, renderer)| {
            (
                name.clone(),
                renderer.capture_into(RgbImage::new(size[0], size[1]), scene, scale).unwrap(),
            )
        })
        .collect()
}

/// A texel's colour says which texture it is from, and where.
fn coded(texture: u32, x: u32, y: u32) -> [u8; 3] {
    [10 + texture as u8, x as u8, y as u8]
}

fn single(image: RgbaImage) -> Arc<Texture> {
    Arc::new(Texture { image, frames: 1, directions: 1 })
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
fn scene(rows: &[impl AsRef<str>], [x, y, yaw]: [f64; 3]) -> Scene {
    let size = UVec2::new(rows[0].as_ref().len() as u32, rows.len() as u32);
    let cells = || rows.iter().flat_map(|row| row.as_ref().bytes());
    let sprites = (0..).zip(cells()).filter(|&(_, cell)| cell == b'2');
    let sprites = sprites.map(|(index, _)| Sprite {
        position: UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5,
        texture: SPRITE,
        yaw: 0.0,
    });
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
        },
        fade: 0.0,
        actors: Vec::new(),
        overlay: Vec::new(),
        animation_frame: 0,
        textures: (0..=SPRITE).map(|index| coded_texture(index, index == SPRITE)).collect(),
        map: Arc::new(TileMap {
            size,
            tiles: cells().map(|cell| u16::from(cell == b'#')).collect(),
        }),
        sprites: sprites.collect(),
        materials: vec![Material { textures: [0, 1, 2, 3], part: None }],
        lights: Vec::new(),
    }
}

/// A scene file being played, with each of its textures swapped for what `paint` gives for its id
/// and whether it is a cutout. `w` is a window and `?` a secret wall.
fn played(lines: &str, paint: impl Fn(u32, bool) -> Arc<Texture>) -> Playthrough {
    let head = "NO builtin:brick\nSO builtin:cobble\nWE builtin:ashlar\nEA builtin:timber\nS builtin:urn\nDEF w window builtin:fern\nDEF ? secret\n";
    let mut loaded = Loaded::from_text("test.cub", &format!("{head}{lines}")).unwrap();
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
fn hall(width: usize, height: usize, inside: &str) -> Vec<String> {
    let row = |y| {
        if y == 0 || y == height - 1 {
            "#".repeat(width)
        } else {
            format!("#{}#", inside.repeat(width - 2))
        }
    };
    (0..height).map(row).collect()
}

/// Every pixel must be what the reference gives. A failure leaves the frame and its wrong pixels as
/// files.
#[track_caller]
fn assert_matches_reference(scene: &Scene, size: [u32; 2]) {
    let reference = reference::Picture::new(scene, size.into());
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
fn the_backends_that_ci_requires_are_all_tested() {
    let names: Vec<String> = frames(&scene(&hall(3, 3, "."), [1.5, 1.5, 0.0]), [1, 1])
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    assert!(names.len() >= 2);
    for backend in std::env::var("CUB3D_REQUIRED_BACKENDS").iter().flat_map(|list| list.split(','))
    {
        assert!(
            names.iter().any(|name| name.contains(&format!("[{backend},"))),
            "no {backend} in {names:?}"
        );
    }
}

#[test]
fn textures_that_do_not_fit_are_halved_largest_first_and_shared_ones_stored_once() {
    let image =
        |side| single(RgbaImage::from_fn(side, side, |x, y| Rgba([0, x as u8, y as u8, 255])));
    let (large, small) = (image(64), image(8));
    let super::texels::Packed { textures, words: texels } =
        super::texels::pack(&[large.clone(), small, large], false, 600);
    assert_eq!(textures.iter().map(|texture| texture.width).collect::<Vec<_>>(), [16, 8, 16]);
    assert_eq!(textures[0], textures[2]);
    assert_eq!(texels.len(), 18 + (1 + 16 * 17) + (1 + 8 * 25));
    // Column 1, row 3 of the small copy has its centre at 6, 14 of the original.
    assert_eq!(texels[textures[0].first_texel as usize + 16 + 3].to_le_bytes(), [14, 6, 0, 255]);
}

#[test]
fn fading_scales_every_byte() {
    let scene = Scene { fade: 0.75, ..scene(&hall(9, 9, "."), [4.5, 7.5, 0.0]) };
    for (name, frame) in frames(&scene, [70, 40]) {
        assert_eq!([frame[(69, 39)].0, frame[(0, 0)].0], [[55, 25, 0], [0, 8, 56]], "{name}");
    }
}

#[test]
fn after_warming_up_nothing_that_play_can_do_compiles_a_pipeline() {
    let stage = "@STAGE 1\n@DEF ? secret\n@ROOM 0 START\n@SIZE 3 7\n@MAP\nWWW\nW.W\nW.W\nW?W\nW.W\nW.W\nWDW\n@SPAWN PLAYER 1 4 NORTH\n@CONNECT SOUTH 1\n@END\n\
                 @ROOM 1 KEY\n@SIZE 3 4\n@PROPERTY brightness 0.5\n@MAP\nWDW\nW.W\nW.W\nWEW\n@SPAWN ITEM 1 2 key\n@CONNECT NORTH 0\n@END";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("1.stage"), stage).unwrap();
    let loaded = Loaded::open(folder.path(), Default::default()).unwrap();
    let start = loaded.level.start;
    let mut playthrough = Playthrough::new(
        loaded,
        start,
        ViewOptions { filter: Filter::Nearest, ..ViewOptions::default() },
    );
    let mut renderer = Renderer::new(Gpu::headless(None).unwrap());
    renderer.warm_up(playthrough.previews()).unwrap();
    let compiled = renderer.pipelines.compiled().count();

    use_and_wait(&mut playthrough, 1);
    let mut command = crate::game::Command {
        turn: crate::game::Angle::from_degrees(180.0),
        ..Default::default()
    };
    command.buttons.press(crate::game::Button::Forward);
    for _ in 0..90 {
        playthrough.tick(command).unwrap();
        command.turn.0 = 0;
        renderer.draw_and_wait(&playthrough.scene(), UVec2::new(80, 50), None).unwrap();
    }
    assert!(playthrough.is_over() && compiled > 0);
    assert_eq!(renderer.pipelines.compiled().count(), compiled);
}

#[test]
fn a_lost_device_is_told_apart_from_other_failures() {
    let mut renderer = Renderer::new(Gpu::headless(None).unwrap());
    assert!(renderer.readback.reserve(u64::MAX).is_err() && !renderer.gpu.is_lost());
    renderer.gpu.device.destroy();
    let outcome = renderer.capture(&scene(&hall(3, 3, "."), [1.5, 1.5, 0.0]), UVec2::ONE);
    assert!(outcome.is_err() && renderer.gpu.is_lost());
}
