//! A level's textures, of any sizes, in one texture array. `shaders/include/atlas.wgsl` reads it.

mod mipmaps;
mod packing;

use std::collections::HashMap;
use std::sync::Arc;

use wgpu::{FilterMode, MipmapFilterMode, TextureFormat, TextureUsages, TextureViewDimension};

use super::device::{Event, Gpu, Handle, Resources, extent};
use super::layout::{Picture, Sheet};
use super::pictures::{Pictures, StoredTexture};
use crate::Error;
use crate::platform::threads::parallel_for_each;
use crate::scene::{Filter, Scene, Texture};
use packing::{Block, Limits, Packing};

/// The most texels in the atlas: enough for one texture of the largest size, with its border.
const MAX_TEXELS: u64 = 80 << 20;
const TEXELS_PER_THREAD: u32 = 1 << 18;

pub(super) struct Atlas {
    gpu: Gpu,
    anisotropy: u16,
    /// The colour array, the coverage array and their sampler.
    handles: Resources,
    /// The textures that the arrays hold, and the filter that they were packed for.
    uploaded: Option<(Arc<[Arc<Texture>]>, Filter)>,
}

impl Atlas {
    /// What it gives shaders to bind, once it has any textures.
    pub(super) const NAMES: [&str; 3] = ["atlas", "atlas_coverage", "atlas_sampler"];

    pub(super) fn new(gpu: &Gpu, anisotropy: u16) -> Self {
        Self { gpu: gpu.clone(), anisotropy, handles: Vec::new(), uploaded: None }
    }

    pub(super) fn resources(&self) -> Resources {
        self.handles.clone()
    }

    /// Uploads the scene's textures unless it has them already, and tells `pictures` their places.
    pub(super) fn update(&mut self, scene: &Scene, pictures: &mut Pictures) -> Result<(), Error> {
        if self.uploaded.as_ref().is_some_and(|uploaded| scene.has_textures(uploaded)) {
            return Ok(());
        }
        // The old arrays go first, so that both sets are never in memory at once.
        (self.uploaded, self.handles) = (None, Vec::new());
        let (textures, numbers) = distinct(&scene.textures);
        let side = self.gpu.device.limits().max_texture_dimension_2d;
        let limits =
            Limits { side, texels: MAX_TEXELS, has_mipmaps: scene.filter == Filter::Smooth };
        let packing = packing::pack(&textures, limits);
        let mut built = Vec::from_iter(textures.iter().map(|_| None));
        let work = Vec::from_iter(textures.iter().zip(&packing.blocks).zip(&mut built));
        let threads = packing.page_size.element_product() / TEXELS_PER_THREAD;
        parallel_for_each(threads as usize, work, |((&(texture, has_holes), &block), built)| {
            *built = Some(mipmaps::build_block(texture, has_holes, block));
        });

        let colours = self.create_array("atlas", TextureFormat::Rgba8Unorm, &packing)?;
        let coverage = self.create_array("atlas_coverage", TextureFormat::R8Unorm, &packing)?;
        let (mut stored, mut outlines) = (Vec::new(), Vec::new());
        for ((&(texture, _), &block), built) in
            textures.iter().zip(&packing.blocks).zip(built.into_iter().flatten())
        {
            for (mip_level, level) in (0..).zip(&built.levels) {
                self.write(&colours, block, mip_level, level.colours.as_flattened());
                self.write(&coverage, block, mip_level, level.coverage.as_flattened());
            }
            let sheet = describe(texture, block, outlines.len());
            stored.push(StoredTexture { sheet, average: built.average });
            outlines.extend(built.outlines);
        }
        pictures.replace(numbers.into_iter().map(|number| stored[number]).collect(), outlines)?;
        self.handles.push(("atlas_sampler", Handle::Sampler(self.create_sampler(scene.filter))));
        pictures.page_size = packing.page_size;
        self.uploaded = Some((scene.textures.clone(), scene.filter));
        Ok(())
    }

    fn create_array(
        &mut self,
        name: &'static str,
        format: TextureFormat,
        packing: &Packing,
    ) -> Result<wgpu::Texture, Error> {
        Event::ObjectMade.count(1);
        let dimension = Some(TextureViewDimension::D2Array);
        let array = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(name),
            size: wgpu::Extent3d {
                depth_or_array_layers: packing.pages,
                ..extent(packing.page_size)
            },
            mip_level_count: packing.blocks.iter().map(|block| block.levels()).max().unwrap_or(1),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: dimension,
        });
        let view =
            array.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        self.handles.push((name, Handle::Texture(view)));
        self.gpu.check().map(|()| array)
    }

    fn write(&self, array: &wgpu::Texture, block: Block, mip_level: u32, bytes: &[u8]) {
        Event::ByteUploaded.count(bytes.len());
        let (corner, size) = (block.corner >> mip_level, block.extent() >> mip_level);
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: block.page };
        let bytes_per_row = Some(bytes.len() as u32 / size.y);
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..array.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None },
            extent(size),
        );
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

/// Each image once, with whether it has holes, and the place of each texture among those.
fn distinct(textures: &[Arc<Texture>]) -> (Vec<(&Texture, bool)>, Vec<usize>) {
    let (mut distinct, mut places) = (Vec::new(), HashMap::new());
    let numbers = Vec::from_iter(textures.iter().map(|texture| {
        *places.entry(Arc::as_ptr(texture)).or_insert_with(|| {
            distinct.push((&**texture, texture.image.pixels().any(|texel| texel[3] == 0)));
            distinct.len() - 1
        })
    }));
    (distinct, numbers)
}

fn describe(texture: &Texture, block: Block, first_outline: usize) -> Sheet {
    Sheet {
        first: Picture {
            origin: (block.corner + block.border).as_vec2().into(),
            size: block.size.as_vec2().into(),
            border: block.border.max(1) as f32,
            page: block.page,
        },
        stride: block.stride.as_vec2().into(),
        across: block.grid.x,
        frames: texture.frames,
        directions: texture.directions,
        first_outline: first_outline as u32,
    }
}
