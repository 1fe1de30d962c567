//! The atlas's arrays, and sending texels to them from several threads.

use std::sync::{Mutex, PoisonError};

use wgpu::{TextureFormat, TextureUsages, TextureViewDimension};

use super::mipmaps::MipLevel;
use super::packing::{Block, Packing};
use crate::Error;
use crate::render::device::{Event, Gpu, Handle, Resources, extent};

/// wgpu keeps a copy of what is written until it is submitted, so that is done this often.
const BYTES_A_SUBMISSION: usize = 8 << 20;
/// An atlas of more texels than this has its relief at half the size, which spares a quarter of its
/// memory. Built-in relief is no finer than that anyway.
const MOST_WITH_FINE_RELIEF: u64 = 32 << 20;

pub(super) struct Arrays<'a> {
    gpu: &'a Gpu,
    colours: wgpu::Texture,
    coverage: wgpu::Texture,
    /// The relief, and the mip level of the other arrays that is its largest.
    relief: Option<(wgpu::Texture, u32)>,
    /// How many bytes have been written. One thread writes at a time, since GL has one context.
    written: Mutex<usize>,
}

impl<'a> Arrays<'a> {
    pub(super) fn new(gpu: &'a Gpu, packing: &Packing, has_relief: bool) -> Result<Self, Error> {
        let levels = || packing.blocks.iter().map(|it| it.levels);
        let create = |name, format, first_level: u32| {
            Event::ObjectMade.count(1);
            gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some(name),
                size: wgpu::Extent3d {
                    depth_or_array_layers: packing.pages,
                    ..extent(packing.page_size >> first_level)
                },
                mip_level_count: levels().max().unwrap_or(1) - first_level,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
                view_formats: &[],
                texture_binding_view_dimension: Some(TextureViewDimension::D2Array),
            })
        };
        let colours = create("atlas", TextureFormat::Rgba8Unorm, 0);
        let coverage = create("atlas_coverage", TextureFormat::R8Unorm, 0);
        let texels = packing.page_size.as_u64vec2().element_product() * u64::from(packing.pages);
        let first = u32::from(texels > MOST_WITH_FINE_RELIEF && levels().all(|count| count > 1));
        let relief =
            has_relief.then(|| (create("atlas_relief", TextureFormat::Rgba8Unorm, first), first));
        gpu.check().map(|()| Self { gpu, colours, coverage, relief, written: Mutex::new(0) })
    }

    /// Writes rows of a block's largest level, and makes and writes them at the other levels.
    pub(super) fn write<const N: usize>(&self, block: Block, largest: MipLevel<N>) {
        let mut levels = vec![largest];
        while levels.len() < block.levels as usize {
            levels.push(levels[levels.len() - 1].halved());
        }
        let coverage = |level: &MipLevel<N>| Vec::from_iter(level.coverage.iter().map(|it| it[0]));
        let coverages = Vec::from_iter(levels.iter().map(coverage));
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        let before = *written;
        for ((number, level), coverage) in (0_u32..).zip(&levels).zip(&coverages) {
            let corner = block.corner >> number;
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y + level.top, z: block.page };
            let relief = self.relief.as_ref().and_then(|(array, first)| {
                Some((array, number.checked_sub(*first)?, level.coverage.as_flattened()))
            });
            let colours = (&self.colours, number, level.colours.as_flattened());
            let always = [colours, (&self.coverage, number, &coverage[..])];
            for (array, mip_level, bytes) in always.into_iter().chain(relief) {
                let bytes_per_row = Some(bytes.len() as u32 / level.size.y);
                self.gpu.queue.write_texture(
                    wgpu::TexelCopyTextureInfo { mip_level, origin, ..array.as_image_copy() },
                    bytes,
                    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None },
                    extent(level.size),
                );
                *written += bytes.len();
            }
        }
        if *written / BYTES_A_SUBMISSION > before / BYTES_A_SUBMISSION {
            // A device that has failed says so in `finish`.
            let _ = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
            self.gpu.queue.submit([]);
        }
    }

    /// Returns the arrays under the names that shaders bind them by.
    pub(super) fn finish(self) -> Result<Resources, Error> {
        Event::ByteUploaded
            .count(self.written.into_inner().unwrap_or_else(PoisonError::into_inner));
        let dimension = Some(TextureViewDimension::D2Array);
        let view = wgpu::TextureViewDescriptor { dimension, ..Default::default() };
        let arrays = [("atlas", self.colours), ("atlas_coverage", self.coverage)];
        let all = arrays.into_iter().chain(self.relief.map(|(array, _)| ("atlas_relief", array)));
        let handles = all.map(|(name, array)| (name, Handle::Texture(array.create_view(&view))));
        self.gpu.check().map(|()| handles.collect())
    }
}
