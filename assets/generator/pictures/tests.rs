//! The committed pictures are what the generator draws, and suit the game.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use glam::UVec2;
use image::{GrayImage, RgbaImage};

use crate::catalogue::{Cell, Entry};
use crate::mask::Mask;
use crate::picture::Picture;
use crate::trimming::{Cut, Cuts};
use crate::{FOLDER, everything, in_parallel};

/// Rounding may tip this share of texels into another step of coverage, or over the edge of a glow.
const OTHER_ALPHAS: f32 = 0.01;
/// No encoding moves a channel further than this on average, in steps of a byte.
const COLOUR_ERROR: f32 = 10.0;
/// Relief is stored smaller than it is drawn, so it strays further.
const RELIEF_ERROR: f32 = 28.0;
/// An encoding's errors cancel out, so a channel's mean moves by less than this.
const BIAS: f32 = 3.0;

fn committed(file_name: &str) -> Vec<u8> {
    fs::read(format!("{FOLDER}/{file_name}")).unwrap_or_else(|cause| panic!("{file_name}: {cause}"))
}

/// An entry's files, decoded.
struct Stored {
    colour: RgbaImage,
    relief: Option<RgbaImage>,
    cuts: Cuts,
}

impl Stored {
    fn new(entry: &Entry, read: impl Fn(&str) -> Vec<u8>) -> Self {
        let decode = |file: &[u8]| image::load_from_memory(file).unwrap().into_rgba8();
        let (file, [columns, rows]) = (read(&entry.colour_file()), entry.grid);
        let colour = decode(&file);
        let cuts = Cuts::read(&file, columns * rows).unwrap_or_else(|| {
            let size = UVec2::splat(colour.width() / columns);
            let places =
                (0..columns * rows).map(|at| UVec2::new(at % columns, at / columns) * size);
            let all = places.map(|stored_at| Cut { low: UVec2::ZERO, size, stored_at });
            Cuts { side: size.x, all: all.collect() }
        });
        let relief = entry.quality.relief.map(|_| decode(&read(&entry.relief_file())));
        Self { colour, relief, cuts }
    }

    /// Where the file has a texel of a picture, unless it was trimmed off.
    fn place(&self, picture: u32, x: u32, y: u32) -> Option<(u32, u32)> {
        let cut = self.cuts.all[picture as usize];
        let within = UVec2::new(x, y).checked_sub(cut.low)?;
        within.cmplt(cut.size).all().then(|| (cut.stored_at + within).into())
    }

    fn alpha(&self, picture: u32, x: u32, y: u32) -> u8 {
        self.place(picture, x, y).map_or(0, |place| self.colour[place][3])
    }
}

/// How far stored texels are from drawn ones.
#[derive(Default)]
struct Errors {
    count: f32,
    signed: glam::Vec3,
    unsigned: f32,
}

impl Errors {
    fn add(&mut self, drawn: &[u8], stored: &[u8]) {
        let error =
            glam::Vec3::from([0, 1, 2].map(|at| f32::from(drawn[at]) - f32::from(stored[at])));
        self.count += 1.0;
        self.signed += error;
        self.unsigned += error.abs().element_sum() / 3.0;
    }

    /// Describes the errors if their mean passes `limit`, or if they lean one way by more than a
    /// sample of this size would by chance.
    fn fault(&self, what: &str, limit: f32) -> Option<String> {
        let count = self.count.max(1.0);
        let (mean, bias) = (self.unsigned / count, self.signed.abs().max_element() / count);
        (mean > limit || bias > BIAS + 4.0 * mean / count.sqrt())
            .then(|| format!("{what} is off by {mean:.1}, and by {bias:.1} one way"))
    }
}

/// Says how some drawn cells differ from an entry's decoded files, if they do.
fn faults(entry: &Entry, cells: &[(Cell, Picture)], mask: Mask, stored: &Stored) -> Vec<String> {
    if stored.cuts.side != cells[0].1.colour.width() {
        return vec![format!("{} has another size", entry.name)];
    }
    let (mut colours, mut reliefs) = (Errors::default(), Errors::default());
    let (mut seen, mut other_alphas) = (0.0, 0.0);
    for ([column, row], picture) in cells {
        let number = row * entry.grid[0] + column;
        for (x, y, drawn) in picture.colour.enumerate_pixels().filter(|it| mask.has(it.0, it.1)) {
            let alpha = stored.alpha(number, x, y);
            seen += f32::from(drawn[3] > 0 || alpha > 0);
            other_alphas += f32::from(drawn[3] != alpha);
            let Some(place) = stored.place(number, x, y).filter(|_| alpha >= 128) else { continue };
            colours.add(&drawn.0, &stored.colour[place].0);
            if let Some(planes) = &stored.relief {
                let [left, top] = [place.0, place.1].map(|at| at >> entry.quality.relief_halvings);
                let channel = |plane: u32| planes[(left, top + plane * planes.height() / 3)][1];
                reliefs.add(&picture.relief[(x, y)].0, &[0, 1, 2].map(channel));
            }
        }
    }
    let alphas = (other_alphas > OTHER_ALPHAS * seen)
        .then(|| format!("{other_alphas} of {seen} alphas differ"));
    let all =
        [alphas, colours.fault("colour", COLOUR_ERROR), reliefs.fault("relief", RELIEF_ERROR)];
    all.into_iter().flatten().map(|fault| format!("{}: {fault}", entry.name)).collect()
}

/// A diagonal that wraps round shows every column and every row, so every frame and direction.
fn diagonal([columns, rows]: [u32; 2]) -> Vec<Cell> {
    (0..columns.max(rows)).map(|step| [step % columns, step % rows]).collect()
}

#[test]
fn the_committed_pictures_are_what_the_generator_draws() {
    let compare = |entry: &Entry| {
        let cells = diagonal(entry.grid);
        let pictures = (entry.paint)(&cells, entry.sample);
        let drawn = Vec::from_iter(cells.into_iter().zip(pictures));
        faults(entry, &drawn, entry.sample, &Stored::new(entry, committed))
    };
    let stale = in_parallel(&everything().0, compare).concat();
    assert!(stale.is_empty(), "run generate-pictures for these:\n{}", stale.join("\n"));
}

#[test]
fn a_picture_survives_its_encoding_but_a_darker_or_smoother_one_is_told_from_it() {
    let entries = everything().0;
    for name in ["timber", "trap-sentry"] {
        let entry = entries.iter().find(|entry| entry.name == name).unwrap();
        let mut cells = [([0, 0], entry.draw(&[vec![0], vec![0]]))];
        let files = entry.encode(&entry.draw(&entry.choose([&[], &[]])), entry.grid[0]).unwrap();
        let stored =
            Stored::new(entry, |name| files.iter().find(|it| it.0 == name).unwrap().1.clone());
        assert_eq!(faults(entry, &cells, Mask::All, &stored), [""; 0]);

        let picture = &mut cells[0].1;
        picture.colour.pixels_mut().for_each(|texel| texel[0] = texel[0].saturating_sub(8));
        picture.relief.pixels_mut().for_each(|texel| texel[2] /= 2);
        assert_eq!(faults(entry, &cells, Mask::All, &stored).len(), 2, "{name}");
    }
}

#[test]
fn the_committed_files_are_those_of_the_catalogue() {
    let files = fs::read_dir(FOLDER).unwrap().flatten();
    let committed = BTreeSet::from_iter(files.map(|file| file.file_name().into_string().unwrap()));
    let names = |entry: &Entry| {
        [Some(entry.colour_file()), entry.quality.relief.map(|_| entry.relief_file())]
    };
    assert_eq!(committed, everything().0.iter().flat_map(names).flatten().collect());
}

#[test]
fn all_embedded_assets_stay_under_20_mb() {
    let list =
        |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let assets = list(format!("{FOLDER}/..").into()).filter(|path| !path.ends_with("generator"));
    let maps = ["campaign", "wilds"].map(|name| format!("{FOLDER}/../../maps/{name}").into());
    let stages = maps.into_iter().flat_map(list).filter(|it| it.extension().unwrap() == "stage");
    let bytes: u64 =
        assets.flat_map(list).chain(stages).map(|file| file.metadata().unwrap().len()).sum();
    assert!((1..20_000_000).contains(&bytes), "{bytes}");
}

/// Returns the alphas of each picture of a committed sheet.
fn pictures(name: &str) -> Vec<GrayImage> {
    let entry = everything().0.into_iter().find(|entry| entry.name == name).unwrap();
    let stored = Stored::new(&entry, committed);
    let side = stored.cuts.side;
    let picture =
        |number| GrayImage::from_fn(side, side, |x, y| [stored.alpha(number, x, y)].into());
    (0..stored.cuts.all.len() as u32).map(picture).collect()
}

fn drawn(picture: &GrayImage) -> impl Iterator<Item = (u32, u32)> {
    picture.enumerate_pixels().filter(|(.., alpha)| alpha[0] > 0).map(|(x, y, _)| (x, y))
}

#[test]
fn a_held_weapon_touches_the_lower_edge_and_no_other() {
    for name in ["sickle", "pistol", "scattergun", "staff", "skull"] {
        for picture in pictures(&format!("weapon-{name}")) {
            let last = picture.width() - 1;
            assert!(drawn(&picture).any(|(_, y)| y == last), "{name}");
            assert!(drawn(&picture).all(|(x, y)| x > 0 && x < last && y > 0), "{name}");
        }
    }
}

#[test]
fn floor_traps_look_low_enough_to_jump() {
    for (name, limit) in [("trap-spikes", 0.2), ("trap-vent", 0.25)] {
        for picture in pictures(name) {
            let top = drawn(&picture).map(|(_, y)| y).min().unwrap();
            assert!(1.0 - top as f32 / picture.height() as f32 <= limit, "{name}: {top}");
        }
    }
}

#[test]
fn the_variants_of_a_wall_join_it_as_well_as_it_joins_itself() {
    let open = |name: &str| {
        image::load_from_memory(&committed(&format!("{name}.webp"))).unwrap().into_luma8()
    };
    let step = |left: &GrayImage, right: &GrayImage| {
        let last = left.width() - 1;
        let steps = (0..=last).map(|y| f32::from(left[(last, y)][0].abs_diff(right[(0, y)][0])));
        steps.sum::<f32>() / left.height() as f32
    };
    let themes = ["forest", "coast", "ash", "storm", "shadow"].map(|it| format!("{it}-wall"));
    for name in themes.iter().map(String::as_str).chain(["ashlar", "brick"]) {
        let [plain, second, third] = ["", "-2", "-3"].map(|end| open(&format!("{name}{end}")));
        for (left, right) in [(&plain, &second), (&second, &third), (&third, &plain)] {
            let (own, joined) = (step(&plain, &plain), step(left, right));
            assert!(joined < own + 2.0, "{name}: {joined} against {own}");
        }
    }
}

#[test]
fn a_living_monster_stands_tall_and_glows_but_its_corpse_lies_low_and_dark() {
    let mut faults = Vec::new();
    for entry in everything().0.iter().filter(|entry| entry.name.starts_with("monster-")) {
        let stored = Stored::new(entry, committed);
        let side = stored.cuts.side;
        let alphas = |frame: u32| {
            let stored = &stored;
            (0..side * side).map(move |at| stored.alpha(frame, at % side, at / side))
        };
        let height = |frame: u32| {
            let top = alphas(frame).position(|alpha| alpha > 0).unwrap() as u32 / side;
            1.0 - top as f32 / side as f32
        };
        let glows = |frame: u32| alphas(frame).any(|alpha| alpha == 254);
        let stands = (0..4).all(|frame| height(frame) > 0.7 && glows(frame));
        if !stands || height(9) >= 0.5 || glows(9) {
            faults.push((entry.name.clone(), [0, 1, 2, 3, 9].map(|it| (height(it), glows(it)))));
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn a_portrait_fills_its_picture_one_way_and_has_a_monster_to_go_with_it() {
    let names = BTreeSet::from_iter(everything().0.into_iter().map(|entry| entry.name));
    let ids = Vec::from_iter(names.iter().filter_map(|name| name.strip_prefix("portrait-")));
    assert!(ids.contains(&"burrpup"));
    for id in ids {
        assert!(names.contains(&format!("monster-{id}")), "{id}");
        let places =
            Vec::from_iter(drawn(&pictures(&format!("portrait-{id}"))[0]).map(UVec2::from));
        let corner = |pick: fn(UVec2, UVec2) -> UVec2| places.iter().copied().reduce(pick).unwrap();
        let span = (corner(UVec2::max) - corner(UVec2::min)).max_element();
        assert!((350..384).contains(&span), "{id}: {span}");
    }
}
