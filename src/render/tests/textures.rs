//! Textures of every size, side by side.

use super::*;

#[test]
fn a_texture_of_the_largest_size_keeps_every_texel_beside_small_ones() {
    let mut scene = scene(&hall(3, 3, "."), [1.5, 1.5, 0.0]);
    let largest =
        RgbaImage::from_fn(8192, 8192, |x, y| Rgba([(x / 256) as u8, x as u8, y as u8, 255]));
    scene.materials[0].textures[0] = add_texture(&mut scene, single(largest));
    // A pixel is an eighth of a texel.
    scene.camera.position.x = 1.9;
    scene.camera.field_of_view = Some(2.0 * (64.0 / 65_536.0_f64).atan().to_degrees());
    let reference = reference::Picture::new(&scene, UVec2::splat(64));
    let mut renderer = setups::gpu_renderer_with(crate::render::raycaster::Config::HARDWARE);
    let frame = renderer.capture(&scene, UVec2::splat(64)).unwrap();
    let exact = frame.enumerate_pixels().filter(|(x, y, it)| reference.allows(*x, *y, it.0));
    assert_eq!(exact.count(), 64 * 64);
}

#[test]
fn with_smoothing_no_texture_takes_on_the_colour_of_its_neighbour_in_the_atlas() {
    let mut scene =
        Scene { filter: Filter::Smooth, ..scene(&hall(60, 60, "."), [30.5, 58.5, 13.0]) };
    let of_size = |(width, height): (u32, u32), colour: [u8; 4]| {
        single(RgbaImage::from_pixel(width, height, Rgba(colour)))
    };
    let sizes = || TEXTURE_SIZES.into_iter().chain([(256, 256), (300, 100)]);
    let both = sizes()
        .flat_map(|size| [of_size(size, [0, 200, 0, 255]), of_size(size, [255, 0, 255, 255])]);
    scene.textures = both.collect();
    for texture in (0..scene.textures.len() as u32).step_by(2) {
        scene.materials[0].textures = [texture; 4];
        (scene.environment.floor, scene.environment.ceiling) =
            (Plane::Texture(texture), Plane::Texture(texture));
        for (setup, frame) in frames(&scene, [96, 64]) {
            let stray = frame.pixels().find(|pixel| pixel[0] > 0 || pixel[1].abs_diff(200) > 2);
            assert_eq!(stray, None, "{setup}: texture {texture}");
        }
    }
}
