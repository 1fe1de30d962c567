//! Makes every built-in image: `cargo run --example generate-assets`.
//!
//! The outputs are committed in `assets/textures/` and embedded in the binary.

mod material;
mod noise;
mod props;
mod solid;
mod walls;

use std::path::Path;

use image::{ImageResult, RgbaImage};

/// Texels a side.
const SIZE: u32 = 256;

type Recipe = fn() -> RgbaImage;

fn main() -> ImageResult<()> {
    let images: [(&str, Recipe); 5] = [
        ("ashlar", || material::bake(walls::ashlar)),
        ("brick", || material::bake(walls::brick)),
        ("cobble", || material::bake(walls::cobble)),
        ("timber", || material::bake(walls::timber)),
        ("urn", || solid::render(props::urn)),
    ];
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/textures");
    for (name, make) in images {
        make().save(folder.join(format!("{name}.png")))?;
    }
    Ok(())
}
