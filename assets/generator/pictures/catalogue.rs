//! The list of images to make, and how each kind is laid out and stored.

use std::error::Error;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use glam::{Vec2, Vec3};
use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, RgbaImage, imageops};

use crate::SIZE;
use crate::figure::camera::{Camera, Framing};
use crate::figure::{Figure, Pen};
use crate::material::{self, Surface};
use crate::palette::Palette;
use crate::shapes::spun;
use crate::sky::Sky;
use crate::solid::{self, Solid};

pub type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

#[derive(Default)]
pub struct Catalogue(pub Vec<Entry>);

pub struct Entry {
    /// A sheet's has its frames and directions in it, as in `brazier.8x1.png`.
    pub file_name: String,
    make: Box<dyn Fn() -> RgbaImage + Sync>,
    palette: Palette,
}

impl Catalogue {
    pub fn material(&mut self, name: &str, material: fn(Vec2) -> Surface) {
        self.add(format!("{name}.png"), move || material::bake(material));
    }

    /// The material also takes the time, from 0 to 1 over the animation.
    pub fn animated_material(
        &mut self,
        name: &str,
        frames: u32,
        material: fn(Vec2, f32) -> Surface,
    ) {
        self.sheet(name, frames, 1, move |time, _| material::bake(|point| material(point, time)));
    }

    pub fn prop(&mut self, name: &str, model: fn(Vec3) -> Solid) {
        self.add(format!("{name}.png"), move || solid::render(model));
    }

    pub fn animated_prop(&mut self, name: &str, frames: u32, model: fn(Vec3, f32) -> Solid) {
        self.sheet(name, frames, 1, move |time, _| solid::render(|point| model(point, time)));
    }

    /// Seen from the front first, and then from further and further round to its right.
    pub fn turning_prop(&mut self, name: &str, model: fn(Vec3) -> Solid) {
        self.sheet(name, 1, 8, move |_, turn| solid::render(|point| model(spun(point, -turn))));
    }

    pub fn sky(&mut self, name: &str, sky: Sky) {
        self.add(format!("{name}.jpg"), move || sky.paint());
    }

    fn sheet(
        &mut self,
        name: &str,
        frames: u32,
        directions: u32,
        picture: impl Fn(f32, f32) -> RgbaImage + Sync + 'static,
    ) {
        self.add(format!("{name}.{frames}x{directions}.png"), move || {
            lay_out([frames, directions], SIZE, |x, y| {
                picture(x as f32 / frames as f32, y as f32 / directions as f32)
            })
        });
    }

    /// A sheet of a figure, which `draw` poses for the frame that it is given.
    pub fn figure(
        &mut self,
        name: &str,
        [frames, directions]: [u32; 2],
        size: u32,
        framing: Framing,
        draw: impl Fn(&Pen, u32) + Sync + 'static,
    ) {
        let make = move || {
            let figure = |frame: u32, direction: u32| {
                let turn = 360.0 * direction as f32 / directions as f32;
                Figure::drawn(|pen| draw(&pen.yaw(turn), frame))
            };
            let all = places([frames, directions]).map(|(x, y)| figure(x, y));
            let camera = Camera::new(framing, all);
            lay_out([frames, directions], size, |x, y| camera.render(&figure(x, y), size))
        };
        let file_name = format!("{name}.{frames}x{directions}.png");
        let palette = if directions > 1 { Palette::COMPACT } else { Palette::FINE };
        self.0.push(Entry { file_name, make: Box::new(make), palette });
    }

    fn add(&mut self, file_name: String, make: impl Fn() -> RgbaImage + Sync + 'static) {
        self.0.push(Entry { file_name, make: Box::new(make), palette: Palette::FINE });
    }
}

fn places([across, down]: [u32; 2]) -> impl Iterator<Item = (u32, u32)> {
    (0..across).flat_map(move |x| (0..down).map(move |y| (x, y)))
}

fn lay_out(counts: [u32; 2], size: u32, picture: impl Fn(u32, u32) -> RgbaImage) -> RgbaImage {
    let mut sheet = RgbaImage::new(counts[0] * size, counts[1] * size);
    for (x, y) in places(counts) {
        imageops::replace(&mut sheet, &picture(x, y), (x * size).into(), (y * size).into());
    }
    sheet
}

impl Entry {
    pub fn save(&self, folder: &Path) -> Outcome {
        let image = (self.make)();
        let file = BufWriter::new(File::create(folder.join(&self.file_name))?);
        if self.file_name.ends_with(".jpg") {
            let opaque: RgbImage = image.convert();
            return Ok(opaque.write_with_encoder(JpegEncoder::new_with_quality(file, 76))?);
        }
        self.palette.save(&image, file)
    }
}
