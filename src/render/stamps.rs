//! Where each stamp lies in a renderer's list of their pixels.

use std::collections::HashMap;
use std::sync::Arc;

use glam::UVec2;

use crate::scene::{Fill, Quad, Stamp};

/// The list has room for this many pixels, or for a quarter of the picture if that is more.
const LEAST_CAPACITY: usize = 1 << 18;
const WHITE: [u8; 4] = [255; 4];

/// Stamps are added at the list's end. When it is full it begins again with those of one frame, so
/// play needs no new memory however many come and go.
#[derive(Default)]
pub(super) struct StampStore {
    /// Each stamp's first pixel, by its address. Holding the stamp keeps that from being reused.
    places: HashMap<usize, (u32, Arc<Stamp>)>,
    length: usize,
    capacity: usize,
}

pub(super) struct Stored {
    pub(super) first: u32,
    pub(super) size: UVec2,
}

/// Pixels to upload, from the index `first` of a list that has room for `capacity`.
pub(super) struct NewPixels {
    pub(super) capacity: usize,
    pub(super) first: usize,
    pub(super) pixels: Vec<[u8; 4]>,
}

fn address(stamp: &Arc<Stamp>) -> usize {
    Arc::as_ptr(stamp).addr()
}

/// Puts in each clear pixel's colour the number of clear ones that follow it in its column, so that
/// a shader can leap over the inside of a ring.
fn mark_clear_runs(pixels: &mut [[u8; 4]], height: u32) {
    for column in pixels.chunks_mut(height.max(1) as usize) {
        let mut following = 0_u32;
        for pixel in column.iter_mut().rev() {
            if pixel[3] == 0 {
                *pixel = following.to_le_bytes();
            }
            following = if pixel[3] == 0 { following + 1 } else { 0 };
        }
    }
}

impl StampStore {
    /// Finds a place for each of a frame's stamps. Returns what must be uploaded, if anything.
    pub(super) fn add(&mut self, quads: &[Quad], picture: UVec2) -> Option<NewPixels> {
        if quads.is_empty() {
            return None;
        }
        let usual = LEAST_CAPACITY.max(picture.element_product() as usize / 4);
        let mut first = self.length;
        let mut pixels = self.append(quads);
        if self.length > self.capacity || usual > self.capacity {
            self.places.clear();
            (first, self.length) = (0, 0);
            pixels = self.append(quads);
            // With less to spare, it would begin again at almost every new stamp.
            if self.capacity < usual.max(self.length * 5 / 4) {
                self.capacity = usual.max(self.length * 3 / 2);
            }
        }
        (!pixels.is_empty()).then_some(NewPixels { capacity: self.capacity, first, pixels })
    }

    fn append(&mut self, quads: &[Quad]) -> Vec<[u8; 4]> {
        let mut pixels = if self.length == 0 { vec![WHITE] } else { Vec::new() };
        for quad in quads {
            let Fill::Stamp(stamp) = &quad.fill else { continue };
            self.places.entry(address(stamp)).or_insert_with(|| {
                let first = self.length + pixels.len();
                pixels.extend_from_slice(&stamp.pixels);
                mark_clear_runs(&mut pixels[first - self.length..], stamp.size.y);
                (first as u32, stamp.clone())
            });
        }
        self.length += pixels.len();
        pixels
    }

    /// Where a fill is stored. A solid one is the white pixel that the list begins with. Returns
    /// `None` for a picture, and for a stamp with no pixels.
    pub(super) fn get(&self, fill: &Fill) -> Option<Stored> {
        match fill {
            Fill::Solid => Some(Stored { first: 0, size: UVec2::ONE }),
            Fill::Stamp(stamp) if !stamp.pixels.is_empty() => {
                Some(Stored { first: self.places.get(&address(stamp))?.0, size: stamp.size })
            }
            Fill::Stamp(_) | Fill::Picture { .. } => None,
        }
    }
}
