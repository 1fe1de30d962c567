//! The list of images to make, and how each kind is laid out and stored.

use std::error::Error;

use glam::{Vec2, Vec3};
use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, RgbaImage, imageops};

use crate::figure::camera::{Camera, Framing};
use crate::figure::{Figure, Pen};
use crate::mask::Mask;
use crate::material::{self, Surface};
use crate::palette::Palette;
use crate::shapes::spun;
use crate::sky::{self, Sky};
use crate::solid::{self, Solid};

pub type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// The column and row of one square of an image, such as a frame seen from one direction.
pub type Cell = [u32; 2];

/// Draws the cells that it is given. It takes many at once so that they can share a camera.
type Painter = dyn Fn(&[Cell], Mask) -> Vec<RgbaImage> + Sync;

#[derive(Default)]
pub struct Catalogue(pub Vec<Entry>);

pub struct Entry {
    /// A sheet's file name includes its frames and directions, as in `brazier.8x1.png`.
    pub file_name: String,
    /// How many columns and rows of cells the image has.
    pub grid: [u32; 2],
    pub paint: Box<Painter>,
    pub palette: Palette,
    /// These are the texels of a cell that the tests draw again.
    #[cfg_attr(not(test), expect(dead_code))]
    pub sample: Mask,
}

impl Catalogue {
    pub fn material(&mut self, name: &str, material: fn(Vec2) -> Surface) {
        let picture = move |_, mask| material::bake(mask, material);
        self.add(format!("{name}.png"), [1, 1], Mask::Band, picture);
    }

    /// The material also takes the time, from 0 to 1 over the animation.
    pub fn animated_material(
        &mut self,
        name: &str,
        frames: u32,
        material: fn(Vec2, f32) -> Surface,
    ) {
        self.add(
            format!("{name}.{frames}x1.png"),
            [frames, 1],
            Mask::Band,
            move |[frame, _], mask| {
                material::bake(mask, |point| material(point, frame as f32 / frames as f32))
            },
        );
    }

    pub fn prop(&mut self, name: &str, model: fn(Vec3) -> Solid) {
        let picture = move |_, mask| solid::render(mask, model);
        self.add(format!("{name}.png"), [1, 1], Mask::Lattice, picture);
    }

    pub fn animated_prop(&mut self, name: &str, frames: u32, model: fn(Vec3, f32) -> Solid) {
        let picture = move |[frame, _]: Cell, mask| {
            solid::render(mask, |point| model(point, frame as f32 / frames as f32))
        };
        self.add(format!("{name}.{frames}x1.png"), [frames, 1], Mask::Lattice, picture);
    }

    /// The prop is seen from the front first, and then from further and further round to its right.
    pub fn turning_prop(&mut self, name: &str, model: fn(Vec3) -> Solid) {
        self.add(format!("{name}.1x8.png"), [1, 8], Mask::Lattice, move |[_, direction], mask| {
            solid::render(mask, |point| model(spun(point, -(direction as f32 / 8.0))))
        });
    }

    /// A sky has no mask, because JPEG stores whole blocks of texels. Its cells are small instead.
    pub fn sky(&mut self, name: &str, sky: Sky) {
        self.add(format!("{name}.jpg"), sky::GRID, Mask::All, move |cell, _| sky.paint(cell));
    }

    /// Adds a sheet of a figure, which `draw` poses for the frame that it is given.
    pub fn figure(
        &mut self,
        name: &str,
        [frames, directions]: [u32; 2],
        size: u32,
        framing: Framing,
        draw: impl Fn(&Pen, u32) + Sync + 'static,
    ) {
        let grid = [frames, directions];
        let paint = move |wanted: &[Cell], mask| {
            let figure = |[frame, direction]: Cell| {
                let turn = 360.0 * direction as f32 / directions as f32;
                Figure::drawn(|pen| draw(&pen.yaw(turn), frame))
            };
            let camera = Camera::new(framing, cells(grid).map(figure));
            wanted.iter().map(|&cell| camera.render(&figure(cell), size, mask)).collect()
        };
        let file_name = format!("{name}.{frames}x{directions}.png");
        let palette = if directions > 1 { Palette::COMPACT } else { Palette::FINE };
        self.0.push(Entry {
            file_name,
            grid,
            paint: Box::new(paint),
            palette,
            sample: Mask::Lattice,
        });
    }

    fn add(
        &mut self,
        file_name: String,
        grid: [u32; 2],
        sample: Mask,
        picture: impl Fn(Cell, Mask) -> RgbaImage + Sync + 'static,
    ) {
        let paint = Box::new(move |wanted: &[Cell], mask| {
            wanted.iter().map(|&cell| picture(cell, mask)).collect()
        });
        self.0.push(Entry { file_name, grid, paint, palette: Palette::FINE, sample });
    }
}

fn cells([columns, rows]: [u32; 2]) -> impl Iterator<Item = Cell> {
    (0..columns).flat_map(move |x| (0..rows).map(move |y| [x, y]))
}

impl Entry {
    pub fn is_jpeg(&self) -> bool {
        self.file_name.ends_with(".jpg")
    }

    /// Draws every cell, and lays them out as one image.
    pub fn draw(&self) -> RgbaImage {
        let all: Vec<Cell> = cells(self.grid).collect();
        let pictures = (self.paint)(&all, Mask::All);
        let side = pictures[0].width();
        let mut image = RgbaImage::new(self.grid[0] * side, self.grid[1] * side);
        for ([x, y], picture) in all.into_iter().zip(&pictures) {
            imageops::replace(&mut image, picture, (x * side).into(), (y * side).into());
        }
        image
    }

    /// Returns the bytes of a file that holds `image` in this entry's format.
    pub fn encode(&self, image: &RgbaImage) -> Outcome<Vec<u8>> {
        let mut file = Vec::new();
        if self.is_jpeg() {
            let opaque: RgbImage = image.convert();
            opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut file, 76))?;
        } else {
            self.palette.save(image, &mut file)?;
        }
        Ok(file)
    }
}
