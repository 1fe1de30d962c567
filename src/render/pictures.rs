//! Where each frame of each texture lies, as the passes look it up.

use glam::{UVec2, Vec2};

use super::device::{Buffer, Gpu, Resources, Uploads};
use super::layout::{self, Sheet};
use crate::Error;

/// One of the scene's textures, as it has been stored.
#[derive(Clone, Copy)]
pub(super) struct StoredTexture {
    pub(super) sheet: Sheet,
    pub(super) average: [u8; 4],
}

pub(super) struct Pictures {
    textures: Buffer,
    sheets: Buffer,
    outline_buffer: Buffer,
    /// The CPU's copy of what the buffers describe, for each of the scene's textures.
    stored: Vec<StoredTexture>,
    outlines: Vec<[u8; 4]>,
    animation_frame: Option<u32>,
    pub(super) page_size: UVec2,
}

impl Pictures {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            textures: Buffer::storage(gpu, "textures"),
            sheets: Buffer::storage(gpu, "sheets"),
            outline_buffer: Buffer::storage(gpu, "outlines"),
            stored: Vec::new(),
            outlines: Vec::new(),
            animation_frame: None,
            page_size: UVec2::ONE,
        }
    }

    pub(super) fn resources(&self) -> Resources {
        [&self.textures, &self.sheets, &self.outline_buffer].map(Buffer::resource).into()
    }

    /// Uploads the places of a new set of textures. `outlines` has the corners of what is not empty
    /// in each picture, in 255ths of its sides.
    pub(super) fn replace(
        &mut self,
        stored: Vec<StoredTexture>,
        outlines: Vec<[u8; 4]>,
    ) -> Result<(), Error> {
        self.textures.reserve_for::<layout::Texture>(stored.len())?;
        self.sheets.write(&Vec::from_iter(stored.iter().map(|stored| stored.sheet)))?;
        self.outline_buffer.write(&outlines)?;
        (self.stored, self.outlines, self.animation_frame) = (stored, outlines, None);
        Ok(())
    }

    /// Points each texture at its frame for this moment.
    pub(super) fn animate(&mut self, frame: u32, uploads: &mut Uploads) {
        if self.animation_frame.replace(frame) != Some(frame) {
            let now = |stored: &StoredTexture| layout::Texture {
                picture: stored.sheet.picture(frame),
                average: u32::from_le_bytes(stored.average),
                padding: 0,
            };
            uploads.write(&self.textures, 0, &Vec::from_iter(self.stored.iter().map(now)));
        }
    }

    /// One frame seen from the front, and the corners from 0 to 1 of what is not empty in it.
    pub(super) fn get(&self, texture: u32, frame: u32) -> Option<(layout::Picture, [Vec2; 2])> {
        let sheet = self.stored.get(texture as usize)?.sheet;
        let bytes =
            self.outlines[(sheet.first_outline + frame % sheet.frames) as usize].map(f32::from);
        Some((sheet.picture(frame), [0, 2].map(|at| Vec2::from_slice(&bytes[at..]) / 255.0)))
    }
}
