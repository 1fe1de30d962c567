//! Where each frame of each texture lies, as the passes look it up.

use glam::{UVec2, Vec2, Vec4};

use super::device::{Buffer, Gpu, Resources, Uploads};
use super::layout::{self, Sheet, SheetPicture};
use crate::Error;

/// A texture, as it has been stored.
#[derive(Clone, Default)]
pub(super) struct StoredTexture {
    pub(super) frames: u32,
    /// Each frame of each direction.
    pub(super) pictures: Vec<SheetPicture>,
    pub(super) average: [u8; 4],
}

pub(super) struct Pictures {
    textures: Buffer,
    sheets: Buffer,
    sheet_pictures: Buffer,
    /// The CPU's copy of each of the scene's sheets, with its average colour.
    stored: Vec<(Sheet, [u8; 4])>,
    pictures: Vec<SheetPicture>,
    animation_frame: Option<u32>,
    pub(super) page_size: UVec2,
}

impl Pictures {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            textures: Buffer::storage(gpu, "textures"),
            sheets: Buffer::storage(gpu, "sheets"),
            sheet_pictures: Buffer::storage(gpu, "sheet_pictures"),
            stored: Vec::new(),
            pictures: Vec::new(),
            animation_frame: None,
            page_size: UVec2::ONE,
        }
    }

    pub(super) fn resources(&self) -> Resources {
        [&self.textures, &self.sheets, &self.sheet_pictures].map(Buffer::resource).into()
    }

    /// Uploads the places of a new set of textures. `numbers` says which of them each of the
    /// scene's is.
    pub(super) fn replace(
        &mut self,
        textures: &[StoredTexture],
        numbers: &[usize],
    ) -> Result<(), Error> {
        let mut pictures = Vec::new();
        let sheets = Vec::from_iter(textures.iter().map(|texture| {
            let (frames, first_picture) = (texture.frames, pictures.len() as u32);
            pictures.extend(&texture.pictures);
            let directions = texture.pictures.len() as u32 / frames;
            (Sheet { frames, directions, first_picture }, texture.average)
        }));
        let stored = Vec::from_iter(numbers.iter().map(|&number| sheets[number]));
        self.textures.reserve_for::<layout::Texture>(stored.len())?;
        self.sheets.write(&Vec::from_iter(stored.iter().map(|&(sheet, _)| sheet)))?;
        self.sheet_pictures.write(&pictures)?;
        (self.stored, self.pictures, self.animation_frame) = (stored, pictures, None);
        Ok(())
    }

    /// Points each texture at its frame for this moment.
    pub(super) fn animate(&mut self, frame: u32, uploads: &mut Uploads) {
        if self.animation_frame.replace(frame) != Some(frame) {
            let now = |&(sheet, average): &(Sheet, [u8; 4])| layout::Texture {
                picture: self.seen_from_the_front(sheet, frame).picture,
                average: u32::from_le_bytes(average),
                padding: 0,
            };
            uploads.write(&self.textures, 0, &Vec::from_iter(self.stored.iter().map(now)));
        }
    }

    /// A texture's mean red, green, blue and glow, from 0 to 1.
    pub(super) fn average(&self, texture: u32) -> Vec4 {
        Vec4::from(self.stored[texture as usize].1.map(f32::from)) / 255.0
    }

    /// One frame seen from the front, and the corners from 0 to 1 of what is not empty in it.
    pub(super) fn get(&self, texture: u32, frame: u32) -> Option<(layout::Picture, [Vec2; 2])> {
        let it = self.seen_from_the_front(self.stored.get(texture as usize)?.0, frame);
        let bytes = it.outline.to_le_bytes().map(f32::from);
        Some((it.picture, [0, 2].map(|at| Vec2::from_slice(&bytes[at..]) / 255.0)))
    }

    fn seen_from_the_front(&self, sheet: Sheet, frame: u32) -> SheetPicture {
        self.pictures[(sheet.first_picture + frame % sheet.frames) as usize]
    }
}
