//! What only this renderer has. Its pictures are tested with the other's, in `render/tests`.

mod layouts;
mod shaders;

use glam::UVec2;
use image::{Rgba, RgbaImage};

use super::dispatch::DispatchConfig;
use super::layout::Column;
use super::slab::Slab;
use super::{SoftwareRenderer, texels};
use crate::render::Gpu;
use crate::render::tests::single;
use crate::scene::Scene;

/// A software renderer with the dispatch config for hardware. Its slabs are tiny, so that every
/// picture has seams.
pub(in crate::render) fn as_on_hardware(gpu: &Gpu) -> SoftwareRenderer {
    let loop_budget = DispatchConfig::for_adapter(gpu).loop_budget;
    SoftwareRenderer::with_dispatch(
        gpu,
        DispatchConfig { slab_bytes: 100_000, loop_budget, ..DispatchConfig::HARDWARE },
    )
}

/// The depth that the cast pass finds for each column.
pub(in crate::render) fn depths(
    renderer: &mut SoftwareRenderer,
    scene: &Scene,
    size: UVec2,
) -> Vec<f32> {
    renderer.draw_slab(scene, Slab { picture: size, top: 0, rows: size.y }, 1.0, None).unwrap();
    let bytes = u64::from(size.x) * size_of::<Column>() as u64;
    renderer.readback.copy_from(&renderer.passes.columns, bytes).unwrap();
    let depths = |bytes: &[u8]| {
        bytemuck::cast_slice(bytes).iter().map(|column: &Column| column.depth).collect()
    };
    renderer.readback.read(bytes, depths).unwrap()
}

#[test]
fn a_painting_shrinks_by_quarters_to_leave_a_users_texture_whole() {
    let glowing = || RgbaImage::from_pixel(64, 64, Rgba([1, 2, 3, 254]));
    let painting = crate::scene::Texture::painting(UVec2::splat(64), UVec2::ONE, glowing);
    let textures = [single(glowing()), painting.into()];
    // At 64 texels a side each takes 5,185 words, at 48 it takes 2,353, and at 36 it takes 1,909.
    let packed = texels::pack(&textures, false, texels::Room { own: 7200, all: 7200 });
    assert_eq!(Vec::from_iter(packed.textures.iter().map(|texture| texture.width)), [64, 36]);
    assert_eq!(
        packed.words[packed.textures[1].first_texel as usize].to_le_bytes(),
        [3, 2, 1, 0xf0]
    );
}

#[test]
fn textures_that_do_not_fit_are_halved_largest_first_and_shared_ones_stored_once() {
    let image =
        |side| single(RgbaImage::from_fn(side, side, |x, y| Rgba([0, x as u8, y as u8, 255])));
    let (large, small) = (image(64), image(8));
    let texels::Packed { textures, words: texels, .. } =
        texels::pack(&[large.clone(), small, large], false, texels::Room { own: 600, all: 900 });
    assert_eq!(textures.iter().map(|texture| texture.width).collect::<Vec<_>>(), [16, 8, 16]);
    assert_eq!(textures[0], textures[2]);
    assert_eq!(texels.len(), 18 + (1 + 16 * 17) + (1 + 8 * 25));
    // Column 1, row 3 of the small copy has its centre at 6, 14 of the original.
    assert_eq!(texels[textures[0].first_texel as usize + 16 + 3].to_le_bytes(), [14, 6, 0, 255]);
}
