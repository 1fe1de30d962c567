//! The committed pictures are what the generator draws, and suit the game.

use std::collections::BTreeSet;
use std::fs;

use image::{GenericImageView, RgbaImage};

use crate::catalogue::{Cell, Entry};
use crate::mask::Mask;
use crate::{FOLDER, everything, in_parallel};

/// Another machine's sines and powers may move a colour this far, in steps of a byte.
const ROUNDING: f32 = 2.0;
/// This share of texels may be further off, since the quantiser's search for the nearest colour is
/// not exact: it misses for up to 4% of a picture.
const STRAYS: f32 = 0.05;
/// Rounding may tip this share of texels over the edge of an outline or of a glow.
const OTHER_ALPHAS: f32 = 0.005;
/// No palette is further than this from its picture on average, in steps of a byte.
const PALETTE_ERROR: f32 = 16.0;
/// A sky is compared after the same encoding, so only rounding adds to its mean error.
const JPEG_ERROR: f32 = 0.5;

/// A texel as it is drawn now, and as it is stored.
type Pair = ([u8; 4], [u8; 4]);

fn committed(file_name: &str) -> RgbaImage {
    image::open(format!("{FOLDER}/{file_name}")).unwrap().into_rgba8()
}

fn round_trip(entry: &Entry, image: &RgbaImage) -> RgbaImage {
    image::load_from_memory(&entry.encode(image).unwrap()).unwrap().into_rgba8()
}

/// Alpha says whether a texel is clear, glowing or plain, so unlike alphas are never near.
fn distance(a: [u8; 4], b: [u8; 4]) -> f32 {
    match (a[3], b[3]) {
        (0, 0) => 0.0,
        (left, right) if left != right => 255.0,
        _ => (0..3).map(|at| f32::from(a[at].abs_diff(b[at])).powi(2)).sum::<f32>().sqrt(),
    }
}

/// Pairs the texels within the mask, but for those that are clear in both pictures.
fn pairs(drawn: &RgbaImage, stored: &RgbaImage, mask: Mask) -> Vec<Pair> {
    assert_eq!(drawn.dimensions(), stored.dimensions());
    let chosen = drawn.enumerate_pixels().filter(|&(x, y, _)| mask.has(x, y));
    let both = chosen.map(|(x, y, texel)| (texel.0, stored[(x, y)].0));
    both.filter(|(drawn, stored)| drawn[3] > 0 || stored[3] > 0).collect()
}

fn mean_distance(pairs: &[Pair]) -> f32 {
    pairs.iter().map(|&(drawn, stored)| distance(drawn, stored)).sum::<f32>() / pairs.len() as f32
}

fn share(pairs: &[Pair], counts: impl Fn(Pair) -> bool) -> f32 {
    pairs.iter().filter(|&&pair| counts(pair)).count() as f32 / pairs.len() as f32
}

/// A diagonal that wraps round shows every column and every row, so every frame and direction.
fn diagonal([columns, rows]: [u32; 2]) -> Vec<Cell> {
    (0..columns.max(rows)).map(|step| [step % columns, step % rows]).collect()
}

/// Returns the share of texels that are not stored as the palette's nearest colour.
///
/// The stored palette is taken as given, since the least change of input makes the quantiser
/// choose other colours throughout.
fn strays(pairs: &[Pair], file: &RgbaImage, slack: u32) -> f32 {
    let palette: BTreeSet<[u8; 4]> = file.pixels().map(|texel| texel.0).collect();
    share(pairs, |(drawn, stored)| {
        let error = (distance(drawn, stored) - ROUNDING).max(0.0).powi(2) - slack as f32;
        palette.iter().any(|&other| distance(drawn, other).powi(2) < error)
    })
}

/// Draws a sample of an entry, and says how it differs from its file, if it does.
fn difference(entry: &Entry) -> Option<String> {
    let (name, file, cells) = (&entry.file_name, committed(&entry.file_name), diagonal(entry.grid));
    let pictures = (entry.paint)(&cells, entry.sample);
    let side = pictures[0].width();
    if file.dimensions() != (entry.grid[0] * side, entry.grid[1] * side) {
        return Some(format!("{name} has another size"));
    }
    let pair_up = |([x, y], drawn): (Cell, RgbaImage)| {
        // JPEG codes each block of 8x8 texels alone, so a cell comes out as it does in the whole.
        let drawn = if entry.is_jpeg() { round_trip(entry, &drawn) } else { drawn };
        pairs(&drawn, &file.view(x * side, y * side, side, side).to_image(), entry.sample)
    };
    let pairs: Vec<Pair> = cells.into_iter().zip(pictures).flat_map(pair_up).collect();
    let error = mean_distance(&pairs);
    let (limit, strays) = if entry.is_jpeg() {
        (JPEG_ERROR, 0.0)
    } else {
        (PALETTE_ERROR, strays(&pairs, &file, entry.palette.slack))
    };
    let other_alphas = share(&pairs, |(drawn, stored)| drawn[3] != stored[3]);
    let agrees = error <= limit && strays <= STRAYS && other_alphas <= OTHER_ALPHAS;
    let [strays, other_alphas] = [strays, other_alphas].map(|share| 100.0 * share);
    (!agrees).then(|| {
        format!("{name}: error {error:.1}, strays {strays:.1}%, other alphas {other_alphas:.1}%")
    })
}

#[test]
fn the_committed_pictures_are_what_the_generator_draws() {
    let differences = in_parallel(&everything().0, difference);
    let stale = Vec::from_iter(differences.into_iter().flatten());
    assert!(stale.is_empty(), "run generate-pictures for these:\n{}", stale.join("\n"));
}

#[test]
fn a_picture_that_is_drawn_and_encoded_whole_is_as_faithful_as_its_committed_file() {
    let entries = everything().0;
    for name in ["timber.png", "shot-ember.4x1.png"] {
        let entry = entries.iter().find(|entry| entry.file_name == name).unwrap();
        let drawn = entry.draw();
        let [new, old] = [round_trip(entry, &drawn), committed(name)]
            .map(|file| mean_distance(&pairs(&drawn, &file, Mask::All)));
        assert!((new / old - 1.0).abs() < 0.15, "{name}: an error of {new}, which was {old}");
    }
}

#[test]
fn the_committed_files_are_those_of_the_catalogue_and_stay_within_their_budget() {
    let files: Vec<_> = fs::read_dir(FOLDER).unwrap().flatten().collect();
    let committed: BTreeSet<String> =
        files.iter().map(|file| file.file_name().into_string().unwrap()).collect();
    assert_eq!(committed, everything().0.into_iter().map(|entry| entry.file_name).collect());
    assert!(files.iter().map(|file| file.metadata().unwrap().len()).sum::<u64>() < 7_000_000);
}

/// Returns the frames of a committed sheet that has one direction.
fn pictures(name: &str) -> Vec<RgbaImage> {
    let sheet = committed(&format!("{name}.png"));
    let side = sheet.height();
    (0..sheet.width() / side).map(|at| sheet.view(at * side, 0, side, side).to_image()).collect()
}

fn drawn(picture: &RgbaImage) -> impl Iterator<Item = (u32, u32)> {
    picture.enumerate_pixels().filter(|(.., texel)| texel[3] > 0).map(|(x, y, _)| (x, y))
}

#[test]
fn a_held_weapon_touches_the_lower_edge_and_no_other() {
    for name in ["sickle", "pistol", "scattergun", "staff", "skull"] {
        for picture in pictures(&format!("weapon-{name}.6x1")) {
            let last = picture.width() - 1;
            assert!(drawn(&picture).any(|(_, y)| y == last), "{name}");
            assert!(drawn(&picture).all(|(x, y)| x > 0 && x < last && y > 0), "{name}");
        }
    }
}

#[test]
fn floor_traps_look_low_enough_to_jump() {
    for (name, limit) in [("trap-spikes.4x1", 0.2), ("trap-vent.4x1", 0.25)] {
        for picture in pictures(name) {
            let top = drawn(&picture).map(|(_, y)| y).min().unwrap();
            assert!(1.0 - top as f32 / picture.height() as f32 <= limit, "{name}: {top}");
        }
    }
}
