//! A level's textures, of any sizes, in one texture array. `shaders/include/atlas.wgsl` reads it.

mod mipmaps;
mod packing;
mod upload;

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, DVec4, UVec2, Vec2};
use wgpu::{FilterMode, MipmapFilterMode};

use super::device::{Gpu, Handle, Resources};
use super::hdr::particle_sheet;
use super::layout::{BORDER_SHIFT, PAINTING, Picture, SheetPicture};
use super::pictures::{Pictures, StoredTexture};
use crate::Error;
use crate::platform::threads::parallel_for_each;
use crate::scene::{Cut, Filter, Scene, Texture};
use mipmaps::{MipLevel, Source};
use packing::{Block, Edge, Limits, MAX_BORDER, Request};
use upload::Arrays;

/// The most texels in the atlas: enough for one texture of the largest size, with its border.
const MAX_TEXELS: u64 = 80 << 20;
/// Built-in pictures have this much room besides, so that they do not crowd out the rest.
const MAX_PAINTED_TEXELS: u64 = 48 << 20;
const TEXELS_PER_THREAD: u32 = 1 << 18;
/// Each thread holds a decoded sheet, so more of them would cost too much memory.
const MAX_THREADS: u32 = 6;

pub(super) struct Atlas {
    gpu: Gpu,
    anisotropy: u16,
    /// The colour array, the coverage array and their sampler.
    handles: Resources,
    /// The textures that the arrays hold, and the filter that they were packed for.
    uploaded: Option<(Arc<[Arc<Texture>]>, Filter)>,
    has_relief: bool,
}

impl Atlas {
    /// What it gives shaders to bind, once it has any textures.
    pub(super) const NAMES: [&str; 4] =
        ["atlas", "atlas_coverage", "atlas_relief", "atlas_sampler"];

    pub(super) fn new(gpu: &Gpu, anisotropy: u16) -> Self {
        Self {
            gpu: gpu.clone(),
            anisotropy,
            handles: Vec::new(),
            uploaded: None,
            has_relief: false,
        }
    }

    pub(super) fn resources(&self) -> Resources {
        self.handles.clone()
    }

    /// Uploads the scene's textures unless it has them already, and tells `pictures` their places.
    /// With `has_relief`, a third array has the normal's x and y, and the roughness. It
    /// is for light above low quality, so the particles' sheet then follows the scene's textures.
    pub(super) fn update(
        &mut self,
        scene: &Scene,
        has_relief: bool,
        pictures: &mut Pictures,
    ) -> Result<(), Error> {
        // Relief that is not wanted does no harm, so a lit room and an unlit one can share an atlas.
        let is_enough = self.has_relief || !has_relief;
        if is_enough && self.uploaded.as_ref().is_some_and(|it| scene.has_textures(it)) {
            return Ok(());
        }
        // The old arrays go first, so that both sets are never in memory at once.
        (self.uploaded, self.handles) = (None, Vec::new());
        let all =
            Vec::from_iter(scene.textures.iter().cloned().chain(has_relief.then(particle_sheet)));
        let (textures, numbers) = distinct(&all);
        let requests = Vec::from_iter(textures.iter().map(|texture| requests(texture)));
        let painted = textures.iter().filter(|it| it.is_trimmed()).map(|it| area(it)).sum::<u64>();
        let limits = Limits {
            side: self.gpu.device.limits().max_texture_dimension_2d,
            texels: MAX_TEXELS + painted.min(MAX_PAINTED_TEXELS),
            has_mipmaps: scene.filter == Filter::Smooth,
        };
        let packing = packing::pack(&requests.concat(), limits);
        let arrays = Arrays::new(&self.gpu, &packing, has_relief)?;

        let (mut stored, mut blocks) =
            (vec![StoredTexture::default(); textures.len()], &packing.blocks[..]);
        let own_blocks = requests.iter().filter_map(|own| blocks.split_off(..own.len()));
        let mut work = Vec::from_iter(textures.into_iter().zip(own_blocks).zip(&mut stored));
        // The last are taken first, and the threads end together if those are the largest.
        work.sort_by_cached_key(|((texture, _), _)| area(texture));
        let threads = (packing.page_size.element_product() / TEXELS_PER_THREAD).min(MAX_THREADS);
        parallel_for_each(threads as usize, work, |((texture, blocks), stored)| {
            *stored = if has_relief { store::<4> } else { store::<1> }(texture, blocks, &arrays);
        });
        self.handles = arrays.finish()?;
        self.handles.push(("atlas_sampler", Handle::Sampler(self.create_sampler(scene.filter))));
        pictures.replace(&stored, &numbers)?;
        pictures.page_size = packing.page_size;
        (self.uploaded, self.has_relief) =
            (Some((scene.textures.clone(), scene.filter)), has_relief);
        Ok(())
    }

    /// The shaders are the same for both filters. Only the sampler and the softness differ.
    fn create_sampler(&self, filter: Filter) -> wgpu::Sampler {
        self.gpu.device.create_sampler(&match filter {
            Filter::Nearest => wgpu::SamplerDescriptor::default(),
            Filter::Smooth => wgpu::SamplerDescriptor {
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                mipmap_filter: MipmapFilterMode::Linear,
                anisotropy_clamp: self.anisotropy,
                ..Default::default()
            },
        })
    }
}

/// Each texture once, and the place of each of `textures` among those.
fn distinct(textures: &[Arc<Texture>]) -> (Vec<&Texture>, Vec<usize>) {
    let (mut distinct, mut places) = (Vec::new(), HashMap::new());
    let numbers = Vec::from_iter(textures.iter().map(|texture| {
        *places.entry(Arc::as_ptr(texture)).or_insert_with(|| {
            distinct.push(&**texture);
            distinct.len() - 1
        })
    }));
    (distinct, numbers)
}

fn area(texture: &Texture) -> u64 {
    texture.cuts().iter().map(|cut| u64::from(cut.size.element_product())).sum()
}

/// A trimmed texture has a block for each stored picture, and any other has one for all.
fn requests(texture: &Texture) -> Vec<Request> {
    let cuts = texture.cuts();
    if texture.is_trimmed() {
        return cuts
            .iter()
            .map(|cut| Request { pictures: 1, size: cut.size, edge: Edge::Clear })
            .collect();
    }
    let edge = match (texture.has_holes(), texture.is_painting) {
        (true, _) => Edge::Stretched,
        (false, true) if texture.is_band => Edge::PaintedBand,
        (false, false) if texture.is_band => Edge::Band,
        (false, true) => Edge::RepeatedPainting,
        (false, false) => Edge::Repeated,
    };
    vec![Request { pictures: cuts.len() as u32, size: texture.picture_size(), edge }]
}

/// Decodes a texture and writes its blocks. `N` is the number of channels in the coverage array.
fn store<const N: usize>(texture: &Texture, blocks: &[Block], arrays: &Arrays) -> StoredTexture {
    let (colour, relief) = (texture.image_once(), (N > 1).then(|| texture.relief()).flatten());
    let (source, cuts) = (Source { colour: &colour, relief: relief.as_deref() }, texture.cuts());
    // Relief is stretched a picture at a time, so strips would repeat that work.
    let strip_rows = if relief.is_some() { u32::MAX } else { MAX_BORDER };
    let (mut placed, mut sum) = (Vec::new(), DVec4::ZERO);
    for (&block, cuts) in blocks.iter().zip(cuts.chunks(cuts.len() / blocks.len())) {
        let (mut outlines, height) =
            (vec![[block.size, UVec2::ZERO]; cuts.len()], block.extent().y);
        // A sky is large, and going strip by strip saves two whole copies of it.
        for top in (0..height).step_by(strip_rows as usize) {
            let level = MipLevel::<N>::new(&source, cuts, block, top..height.min(top + strip_rows));
            if placed.is_empty() {
                sum += level.sum(block);
            }
            (0..).zip(&mut outlines).for_each(|(number, it)| level.widen(it, block, number));
            arrays.write(block, level);
        }
        let pictures = (0..).zip(cuts).zip(outlines);
        placed.extend(pictures.map(|((number, &cut), it)| place(texture, cut, block, number, it)));
    }
    let average =
        (sum / blocks[0].size.as_dvec2().element_product()).round().to_array().map(|it| it as u8);
    let picture = |(index, is_mirrored): (usize, bool)| match is_mirrored {
        true => mirrored(placed[index]),
        false => placed[index],
    };
    let pictures = texture.pictures().map(picture).collect();
    StoredTexture { frames: texture.frames, pictures, average }
}

/// Describes a whole picture, of which only `cut` is in the block. `outline` has the corners of
/// what is not empty in that.
fn place(
    texture: &Texture,
    cut: Cut,
    block: Block,
    number: u32,
    outline: [UVec2; 2],
) -> SheetPicture {
    let scaled = |length: UVec2| (length * block.size).as_dvec2() / cut.size.as_dvec2();
    let (low, size) = (scaled(cut.low), scaled(texture.picture_size()));
    let in_255ths = |place: DVec2| (low + place) * 255.0 / size;
    let bytes = |[low, high]: [DVec2; 2]| [low.x, low.y, high.x, high.y].map(|at| at as u8);
    // A lookup stops in the middle of a clear border, which is clear in every mipmap.
    let half = f64::from(block.border) / 2.0;
    let gaps = [DVec2::splat(-half), block.stride.as_dvec2() - 3.0 * half];
    let bounds = match block.edge {
        Edge::Clear => bytes(gaps.map(|gap| in_255ths(gap).round())),
        _ => [0, 0, 255, 255],
    };
    let corner = block.corner + block.cell(number) + block.border;
    let flags =
        block.border.max(1) << BORDER_SHIFT | if texture.is_painting { PAINTING } else { 0 };
    let [first, end] = outline.map(|corner| in_255ths(corner.as_dvec2()));
    SheetPicture {
        picture: Picture {
            origin: (corner.as_dvec2() - low).as_vec2().into(),
            size: size.as_vec2().into(),
            bounds: u32::from_le_bytes(bounds),
            page: block.page | flags,
        },
        outline: u32::from_le_bytes(bytes([first.floor(), end.ceil()])),
        padding: 0,
    }
}

/// The same texels, read from right to left.
fn mirrored(SheetPicture { picture, outline, padding }: SheetPicture) -> SheetPicture {
    let flipped = |corners: u32| {
        let [left, top, right, bottom] = corners.to_le_bytes();
        u32::from_le_bytes([255 - right, top, 255 - left, bottom])
    };
    let [width, height] = picture.size;
    let origin = (Vec2::from(picture.origin) + Vec2::X * width).into();
    let picture =
        Picture { origin, size: [-width, height], bounds: flipped(picture.bounds), ..picture };
    SheetPicture { picture, outline: flipped(outline), padding }
}
