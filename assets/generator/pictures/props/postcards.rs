//! A view of each region, for the camp's screens: its sky, level ground, and props on that.

use glam::{IVec2, Vec2, Vec3};
use image::RgbaImage;

use super::{Build, camp, fire, harbour, knight, plants, ruins, ship, statues, treasures, trees};
use crate::SIZE;
use crate::catalogue::Catalogue;
use crate::mask::Mask;
use crate::material::rgb;
use crate::noise::{lumps, ramp};
use crate::picture::{Picture, Sample};
use crate::sky::{self, Sky};
use crate::solid::Model;
use crate::themes;

/// The first row of the ground.
const HORIZON: u32 = 296;
/// The focal length in texels, and the eye's height in tiles.
const FOCAL: f32 = 420.0;
const EYE: f32 = 1.0;

struct Postcard {
    sky: Sky,
    /// The factor on the sky's colours.
    sky_tint: Vec3,
    /// The way that it looks, in degrees clockwise from north.
    bearing: f32,
    /// The light on the props and the ground, and the colour that they fade to.
    light: Vec3,
    haze: Vec3,
    /// How far a shadow runs to the right, for each tile of height.
    shadow_lean: f32,
    /// The colour of a place in tiles right and ahead, and how wet it is from 0 to 1.
    ground: fn(Vec2) -> (Vec3, f32),
    /// Each has its place and its size in tiles. The farthest comes first.
    props: &'static [(Build, f32, f32, f32)],
}

pub fn add(catalogue: &mut Catalogue) {
    catalogue.postcard("region-forest", |mask| forest().draw(mask));
    catalogue.postcard("region-coast", |mask| coast().draw(mask));
    catalogue.postcard("region-ash", |mask| ash().draw(mask));
    catalogue.postcard("region-storm", |mask| storm().draw(mask));
    catalogue.postcard("region-shadow", |mask| shadow().draw(mask));
}

/// A path through oaks and ruins, to a statue by a pond.
fn forest() -> Postcard {
    Postcard {
        sky: sky::forest(),
        sky_tint: Vec3::ONE,
        bearing: 8.0,
        light: Vec3::new(1.35, 1.28, 1.05),
        haze: rgb(176, 190, 160),
        shadow_lean: -0.7,
        ground: |at| {
            let ragged = 0.12 * lumps(at.extend(0.0) * 2.5);
            let path = (at.x + 0.55 - 0.35 * (0.8 * at.y - 3.4).cos()).abs() + ragged;
            let pond = ((at - Vec2::new(1.5, 4.3)) / Vec2::new(1.3, 1.35)).length() + ragged;
            let material = if path < 0.4 { themes::forest::floor } else { themes::wilds::turf };
            let tone = (1.0 + 0.3 * lumps(at.extend(3.0))) * (0.5 + 0.5 * ramp(1.0, 1.15, pond));
            (material(at.fract_gl()).colour * tone, ramp(1.0, 0.96, pond))
        },
        props: &[
            (trees::oak, -2.5, 24.0, 6.0),
            (trees::oak, 11.0, 22.0, 7.0),
            (trees::oak, -8.5, 17.0, 6.5),
            (trees::oak, 6.2, 11.0, 5.5),
            (ruins::column, -0.9, 10.0, 2.8),
            (ruins::column, 3.1, 7.6, 2.9),
            (statues::mourner, 1.1, 6.2, 3.0),
            (trees::oak, -3.0, 6.0, 4.6),
            (plants::fern, 0.3, 5.6, 0.7),
            (ruins::broken_column, -1.7, 4.0, 1.1),
            (plants::toadstools, 0.42, 2.5, 0.4),
            (plants::fern, -1.25, 2.3, 0.8),
            (plants::fern, 1.15, 2.15, 0.7),
        ],
    }
}

/// A wreck off a beach, at sunset.
fn coast() -> Postcard {
    Postcard {
        sky: sky::coast(),
        sky_tint: Vec3::ONE,
        bearing: 336.0,
        light: Vec3::new(1.05, 0.8, 0.66),
        haze: rgb(236, 168, 128),
        shadow_lean: 0.4,
        ground: |at| {
            let shore = at.y - 3.5 - 0.9 * at.x - 0.25 * lumps(at.extend(0.0) * 1.5);
            let sand = themes::coast::sand(at.fract_gl()).colour;
            let lace = shore + 0.12 * lumps(at.extend(1.0) * 9.0);
            let foam = ramp(0.1, 0.02, lace.abs()) + 0.5 * ramp(0.07, 0.0, (lace - 0.5).abs());
            let beach = sand * (0.55 + 0.45 * ramp(-0.1, -0.5, shore));
            (beach.lerp(Vec3::ONE, foam), ramp(-0.1, 0.25, shore) * (1.0 - foam))
        },
        props: &[
            (ship::mast, -7.0, 17.0, 4.0),
            (ship::mast, 0.9, 8.0, 5.2),
            (harbour::lantern, 2.0, 4.2, 1.9),
            (harbour::barrel, 1.45, 3.3, 0.7),
            (harbour::anchor, 0.55, 2.6, 0.85),
        ],
    }
}

/// A forge beside a river of lava.
fn ash() -> Postcard {
    Postcard {
        sky: sky::ash(),
        sky_tint: Vec3::splat(1.5),
        bearing: 30.0,
        light: Vec3::new(1.7, 1.2, 0.95),
        haze: rgb(120, 44, 22),
        shadow_lean: -0.2,
        ground: |at| {
            let bank =
                (at.x - 0.9 - 0.5 * (0.7 * at.y).sin()).abs() + 0.15 * lumps(at.extend(0.0) * 2.0);
            let material = if bank < 0.75 { themes::ash::lava } else { themes::ash::floor };
            (material(at.fract_gl()).colour, 0.0)
        },
        props: &[
            (treasures::obsidian, 7.0, 15.0, 6.0),
            (trees::dead_tree, -5.0, 12.0, 5.5),
            (treasures::obsidian, -1.2, 8.0, 3.6),
            (treasures::obsidian, 2.9, 5.6, 2.0),
            (|model| fire::brazier(model, 0.0), -1.6, 3.6, 1.5),
            (camp::anvil, -0.5, 2.6, 0.9),
        ],
    }
}

/// A road through pines, under the moon.
fn storm() -> Postcard {
    Postcard {
        sky: sky::storm(),
        sky_tint: Vec3::splat(1.5),
        bearing: 340.0,
        light: Vec3::new(0.7, 0.85, 1.15),
        haze: rgb(96, 114, 152),
        shadow_lean: 0.3,
        ground: |at| {
            let verge = (at.x - 0.2 * at.y + 0.5).abs() + 0.2 * lumps(at.extend(0.0) * 2.5);
            let snow = rgb(206, 214, 228) * (0.9 + 0.12 * lumps(at.extend(1.0) * 1.5));
            (themes::storm::floor(at.fract_gl()).colour.lerp(snow, ramp(0.5, 0.7, verge)), 0.0)
        },
        props: &[
            (trees::pine, 9.0, 20.0, 7.0),
            (trees::pine, -7.0, 15.0, 7.0),
            (|model| fire::coil(model, 0.0), 0.6, 8.0, 3.4),
            (trees::pine, 3.6, 7.0, 4.6),
            (trees::pine, -2.8, 5.6, 4.2),
            (camp::banner, 1.1, 3.4, 1.6),
        ],
    }
}

/// Knights and crystals on a marble floor, in the dark.
fn shadow() -> Postcard {
    Postcard {
        sky: sky::storm(),
        sky_tint: Vec3::new(0.3, 0.1, 0.3),
        bearing: 150.0,
        light: Vec3::new(1.1, 0.85, 1.4),
        haze: rgb(30, 16, 52),
        shadow_lean: 0.0,
        ground: |at| (themes::shadow::marble(at.fract_gl()).colour * ramp(14.0, 2.0, at.y), 0.0),
        props: &[
            (treasures::crystals, 0.0, 11.0, 7.0),
            (knight::knight, -2.6, 7.5, 3.4),
            (knight::knight, 2.6, 7.5, 3.4),
            (knight::knight, -2.0, 4.3, 2.8),
            (knight::knight, 2.0, 4.3, 2.8),
            (|model| fire::candelabra(model, 0.0), 0.0, 3.0, 1.1),
        ],
    }
}

/// A prop's picture, and the texel on which the middle of its foot stands.
struct Cutout {
    picture: RgbaImage,
    foot: IVec2,
    distance: f32,
}

impl Cutout {
    fn new(&(build, right, distance, size): &(Build, f32, f32, f32)) -> Self {
        let mut model = Model::default();
        model.is_landmark = true;
        build(&mut model);
        let scale = FOCAL / distance;
        let foot = Vec2::new(SIZE as f32 / 2.0, HORIZON as f32) + scale * Vec2::new(right, EYE);
        let picture = model.render((scale * size) as u32, 0.0, Mask::All).colour;
        Self { picture, foot: foot.as_ivec2(), distance }
    }

    /// Returns what it shows at so many texels right of its foot, and up.
    fn at(&self, right: i32, up: i32) -> Sample {
        let side = self.picture.width() as i32;
        let (x, y) = (side / 2 + right, side - 1 - up);
        let texel = self.picture.get_pixel_checked(x as u32, y as u32);
        texel.map_or(Sample::CLEAR, |&image::Rgba([red, green, blue, alpha])| Sample {
            coverage: f32::from(alpha) / 255.0,
            ..Sample::plain(rgb(red, green, blue))
        })
    }
}

impl Postcard {
    fn draw(&self, mask: Mask) -> Picture {
        let cutouts = Vec::from_iter(self.props.iter().map(Cutout::new));
        let sky = Vec::from_iter((0..SIZE).map(|x| {
            let right = (x as f32 - SIZE as f32 / 2.0) / FOCAL;
            let slopes = (0..HORIZON).map(|up| (up as f32 + 0.5) / FOCAL / right.hypot(1.0));
            let column =
                self.sky.column(self.bearing + right.atan().to_degrees(), &Vec::from_iter(slopes));
            Vec::from_iter(column.into_iter().map(|colour| colour * self.sky_tint))
        }));
        mask.draw(SIZE, |x, y| {
            let behind = match y < HORIZON {
                true => sky[x as usize][(HORIZON - 1 - y) as usize],
                false => self.below_horizon(&sky, &cutouts, x, y),
            };
            let seen = |it: &Cutout| it.at(x as i32 - it.foot.x, it.foot.y - y as i32);
            Sample::plain(self.cover(behind, &cutouts, seen))
        })
    }

    fn lit(&self, colour: Vec3, distance: f32) -> Vec3 {
        (colour * self.light).lerp(self.haze, 1.0 - (-(distance / 42.0).powf(1.4)).exp())
    }

    /// Lays what `seen` takes from each prop over a colour.
    fn cover(&self, behind: Vec3, cutouts: &[Cutout], seen: impl Fn(&Cutout) -> Sample) -> Vec3 {
        cutouts.iter().fold(behind, |behind, cutout| {
            let Sample { colour, coverage, .. } = seen(cutout);
            behind.lerp(self.lit(colour, cutout.distance), coverage)
        })
    }

    fn below_horizon(&self, sky: &[Vec<Vec3>], cutouts: &[Cutout], x: u32, y: u32) -> Vec3 {
        let sample = |part: u32| {
            let down = (y - HORIZON) as f32 + (part as f32 + 0.5) / 6.0;
            let right = x as f32 + (0.618 * part as f32).fract() - SIZE as f32 / 2.0;
            let place = Vec2::new(right, FOCAL) * EYE / down;
            let (colour, wetness) = (self.ground)(place);
            let shade = cutouts.iter().map(|it| {
                let up = 4.0 * (HORIZON as f32 + down - it.foot.y as f32 + 1.0);
                it.at(x as i32 - it.foot.x - (self.shadow_lean * up) as i32, up as i32).coverage
            });
            let dry = self.lit(colour * (1.0 - 0.55 * shade.fold(0.0, f32::max)), place.y);

            let ripple = lumps(Vec3::new(2.0 * place.x, 11.0 * place.y, 0.0));
            let column = (x as f32 + 0.04 * down * ripple).clamp(0.0, SIZE as f32 - 1.0) as i32;
            let overhead = sky[column as usize][(down * (1.0 + 0.3 * ripple)) as usize];
            let seen = |it: &Cutout| it.at(column - it.foot.x, y as i32 - it.foot.y);
            let mirrored = self.cover(overhead, cutouts, seen);
            dry.lerp(mirrored.lerp(rgb(18, 84, 96), 0.2 + 0.45 * ramp(0.0, 160.0, down)), wetness)
        };
        (0..6).map(sample).sum::<Vec3>() / 6.0
    }
}
