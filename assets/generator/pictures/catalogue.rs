//! The list of pictures to make, and how each kind is laid out.

use std::error::Error;

use glam::Vec2;

use crate::figure::camera::{Camera, Framing};
use crate::figure::{Figure, Pen};
use crate::mask::Mask;
use crate::material::{self, Surface};
use crate::picture::Picture;
use crate::sky::{self, Sky};
use crate::solid::Model;
use crate::storage::{self, Quality};
use crate::trimming;

pub type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// The column and row of one square of a sheet, such as a frame seen from one direction.
pub type Cell = [u32; 2];

/// Draws the cells that it is given. It takes many at once so that they can share a camera.
type Painter = dyn Fn(&[Cell], Mask) -> Vec<Picture> + Sync;

/// A sheet with this many directions goes only half way round, from the front to the back. The game
/// mirrors three of them for the other side.
pub const MIRRORED: u32 = 5;

#[derive(Default)]
pub struct Catalogue(pub Vec<Entry>);

pub struct Entry {
    pub name: String,
    /// How many columns and rows of cells the picture has.
    pub grid: [u32; 2],
    /// Whether the cells are frames and directions, and not parts of one picture.
    is_sheet: bool,
    pub paint: Box<Painter>,
    pub quality: Quality,
    /// These are the texels of a cell that the tests draw again.
    pub sample: Mask,
}

impl Catalogue {
    pub fn material(
        &mut self,
        name: &str,
        material: impl Fn(Vec2) -> Surface + Sync + 'static,
    ) -> &mut Entry {
        self.animated_material(name, 1, move |point, _| material(point))
    }

    /// The material also takes the time, from 0 to 1 over the animation.
    pub fn animated_material(
        &mut self,
        name: &str,
        frames: u32,
        material: impl Fn(Vec2, f32) -> Surface + Sync + 'static,
    ) -> &mut Entry {
        let paint = each_cell(move |[frame, _], mask| {
            material::bake(mask, |point| material(point, frame as f32 / frames as f32))
        });
        self.add(name, [frames, 1], Quality::SURFACE, Mask::Band, paint)
    }

    /// Adds a sheet of a prop, which `build` models for a time from 0 to 1 over the animation. It is
    /// seen from the front first, and then from further and further round to its right.
    pub fn prop(
        &mut self,
        name: &str,
        [frames, directions]: [u32; 2],
        size: u32,
        build: impl Fn(&mut Model, f32) + Sync + 'static,
    ) {
        let paint = each_cell(move |[frame, direction], mask| {
            let mut model = Model::default();
            build(&mut model, frame as f32 / frames as f32);
            model.render(size, turn(direction, directions), mask)
        });
        self.add(name, [frames, directions], Quality::PROP, Mask::Lattice, paint);
    }

    /// A sky has no mask. Its cells are small instead.
    pub fn sky(&mut self, name: &str, sky: Sky) {
        let paint = each_cell(move |cell, _| Picture::flat(sky.paint(cell)));
        self.add(name, sky::GRID, Quality::SKY, Mask::All, paint).is_sheet = false;
    }

    /// Adds a picture that is shown whole and unlit, such as a region's in a menu.
    pub fn postcard(&mut self, name: &str, paint: impl Fn(Mask) -> Picture + Sync + 'static) {
        let quality = Quality { colour: 50.0, ..Quality::UNLIT };
        self.add(name, [1, 1], quality, Mask::Band, each_cell(move |_, mask| paint(mask)));
    }

    /// Adds a sheet of a figure, which `draw` poses for the frame that it is given.
    pub fn figure(
        &mut self,
        name: &str,
        [frames, directions]: [u32; 2],
        size: u32,
        framing: Framing,
        draw: impl Fn(&Pen, u32) + Sync + 'static,
    ) -> &mut Entry {
        let grid = [frames, directions];
        let paint = move |wanted: &[Cell], mask| {
            let figure = |[frame, direction]: Cell| {
                Figure::drawn(|pen| draw(&pen.yaw(360.0 * turn(direction, directions)), frame))
            };
            let camera = Camera::new(framing, cells(grid).map(figure));
            wanted.iter().map(|&cell| camera.render(&figure(cell), size, mask)).collect()
        };
        let quality = match framing {
            Framing::Flat => Quality { colour: 60.0, ..Quality::UNLIT },
            Framing::Standing | Framing::Centred => Quality::COMPACT,
            Framing::Fixed | Framing::Held => Quality::SPRITE,
        };
        self.add(name, grid, quality, Mask::Lattice, Box::new(paint))
    }

    fn add(
        &mut self,
        name: &str,
        grid: [u32; 2],
        quality: Quality,
        sample: Mask,
        paint: Box<Painter>,
    ) -> &mut Entry {
        let (name, is_sheet, index) = (name.to_owned(), grid != [1, 1], self.0.len());
        self.0.push(Entry { name, grid, is_sheet, paint, quality, sample });
        &mut self.0[index]
    }
}

fn each_cell(picture: impl Fn(Cell, Mask) -> Picture + Sync + 'static) -> Box<Painter> {
    Box::new(move |wanted, mask| wanted.iter().map(|&cell| picture(cell, mask)).collect())
}

/// Returns how far round a direction is, in turns.
fn turn(direction: u32, directions: u32) -> f32 {
    direction as f32 / if directions == MIRRORED { 8.0 } else { directions as f32 }
}

fn cells([columns, rows]: [u32; 2]) -> impl Iterator<Item = Cell> {
    (0..columns).flat_map(move |x| (0..rows).map(move |y| [x, y]))
}

impl Entry {
    /// A sheet's file name includes its frames and directions, as in `brazier.8x1.webp`.
    pub fn colour_file(&self) -> String {
        let [frames, directions] = self.grid;
        let grid = if self.is_sheet { format!(".{frames}x{directions}") } else { String::new() };
        format!("{}{grid}.webp", self.name)
    }

    pub fn relief_file(&self) -> String {
        format!("{}.relief.webp", self.name)
    }

    /// Keeps those of some frames and directions that the sheet has. An empty choice means all.
    pub fn choose(&self, lists: [&[u32]; 2]) -> [Vec<u32>; 2] {
        [0, 1].map(|axis| {
            let is_there = |&at: &u32| self.is_sheet && at < self.grid[axis];
            let chosen = Vec::from_iter(lists[axis].iter().copied().filter(is_there));
            if chosen.is_empty() { (0..self.grid[axis]).collect() } else { chosen }
        })
    }

    /// Draws some frames from some directions, and lays them out as one picture.
    pub fn draw(&self, [columns, rows]: &[Vec<u32>; 2]) -> Picture {
        let grid = [columns.len() as u32, rows.len() as u32];
        let wanted = cells(grid).map(|[x, y]| [columns[x as usize], rows[y as usize]]);
        let pictures = (self.paint)(&Vec::from_iter(wanted), Mask::All);
        let side = pictures[0].colour.width();
        let mut sheet = Picture::clear(grid[0] * side, grid[1] * side);
        for ([x, y], picture) in cells(grid).zip(pictures) {
            sheet.paste(&picture, x * side, y * side);
        }
        sheet
    }

    /// Returns the name and the bytes of each file that stores a sheet of `columns` frames.
    pub fn encode(&self, sheet: &Picture, columns: u32) -> Outcome<Vec<(String, Vec<u8>)>> {
        let is_sprite = matches!(self.sample, Mask::Lattice);
        let trimmed = is_sprite.then(|| trimming::trim(sheet, sheet.colour.width() / columns));
        let picture = trimmed.as_ref().map_or(sheet, |(packed, _)| packed);
        let mut colour = storage::encode_colour(picture, self.quality.colour)?;
        if let Some((_, cuts)) = &trimmed {
            cuts.append_to(&mut colour);
        }
        let mut files = vec![(self.colour_file(), colour)];
        if let Some(quality) = self.quality.relief {
            files.push((
                self.relief_file(),
                storage::encode_relief(picture, quality, self.quality.relief_halvings)?,
            ));
        }
        Ok(files)
    }
}
