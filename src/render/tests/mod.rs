//! These run the real shaders on every adapter, and compare with arithmetic done here.

mod layouts;
mod reference;
mod sprites;
mod walls;

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::{DVec2, UVec2};
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use super::{Gpu, Renderer, Shape, list_adapters};
use crate::scene::{Camera, Scene, Sprite, TileMap};

const FLOOR: [u8; 3] = [220, 100, 0];
const CEILING: [u8; 3] = [1, 30, 225];
/// Mixed, and mostly neither square nor powers of two: north, east, south, west, and the sprite.
const TEXTURE_SIZES: [(u32, u32); 5] = [(16, 16), (7, 13), (64, 3), (1, 200), (9, 11)];
const SPRITE: u32 = 4;

/// Every adapter in the shape it would choose, and the first also in the hardware shape with tiny slabs.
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
    renderers.push(("the hardware shape".to_owned(), Renderer::with_shape(gpu, shape)));
    Mutex::new(renderers)
});

/// The frame as each renderer draws it, after that renderer's name.
fn frames(scene: &Scene, size: [u32; 2]) -> Vec<(String, RgbImage)> {
    let mut renderers = RENDERERS.lock().unwrap_or_else(PoisonError::into_inner);
    renderers
        .iter_mut()
        .map(|(name, renderer)| (name.clone(), renderer.capture(scene, size.into()).unwrap()))
        .collect()
}

/// A texel's colour says which texture it is from, and where.
fn coded(texture: u32, x: u32, y: u32) -> [u8; 3] {
    [10 + texture as u8, x as u8, y as u8]
}

/// `#` is a wall and `2` a sprite. The sprite's texture has holes, and an empty margin.
fn scene(rows: &[impl AsRef<str>], [x, y, yaw]: [f64; 3]) -> Scene {
    let textures = (0..).zip(TEXTURE_SIZES).map(|(index, (width, height))| {
        Arc::new(RgbaImage::from_fn(width, height, |x, y| {
            let [red, green, blue] = coded(index, x, y);
            let is_hole = index == SPRITE && (x == 0 || y < 2 || (x + 2 * y) % 3 == 0);
            Rgba([red, green, blue, if is_hole { 0 } else { 255 }])
        }))
    });
    let size = UVec2::new(rows[0].as_ref().len() as u32, rows.len() as u32);
    let cells = || rows.iter().flat_map(|row| row.as_ref().bytes());
    let sprites = (0..).zip(cells()).filter(|&(_, cell)| cell == b'2');
    let sprites = sprites.map(|(index, _)| Sprite {
        position: UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5,
        texture: SPRITE,
    });
    let tiles = cells().map(|cell| u16::from(cell == b'#')).collect();
    Scene {
        camera: Camera {
            position: DVec2::new(x, y),
            forward: crate::Pose::new(x, y, yaw).forward(),
            pitch: 0.0,
            eye_height: 0.5,
            field_of_view: None,
        },
        textures: textures.collect(),
        map: Arc::new(TileMap {
            size,
            tiles,
            materials: vec![[0, 1, 2, 3]],
            floor: FLOOR,
            ceiling: CEILING,
        }),
        sprites: sprites.collect(),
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

/// Every pixel must be what the reference gives. A failure leaves the frame and its wrong pixels as files.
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
        |side| Arc::new(RgbaImage::from_fn(side, side, |x, y| Rgba([0, x as u8, y as u8, 255])));
    let (large, small) = (image(64), image(8));
    let (textures, texels) = super::texels::pack(&[large.clone(), small, large], 400);
    assert_eq!(textures.iter().map(|texture| texture.width).collect::<Vec<_>>(), [16, 8, 16]);
    assert_eq!(textures[0], textures[2]);
    assert_eq!(texels.len(), 16 * 17 + 8 * 9);
    // Column 1, row 3 of the small copy has its centre at 6, 14 of the original.
    assert_eq!(texels[16 + 3].to_le_bytes(), [14, 6, 0, 255]);
}
