//! What stands in a room or a landscape.

mod camp;
mod fire;
mod harbour;
mod home;
mod knight;
mod plants;
mod postcards;
mod ruins;
mod ship;
mod statues;
mod treasures;
mod trees;

use glam::{IVec2, Vec3};

use crate::SIZE;
use crate::catalogue::{Catalogue, MIRRORED};
use crate::noise::{lumps, random};
use crate::shapes::egg;
use crate::solid::Model;
use crate::solid::paint::Paint;

/// The side of a prop that is seen from many directions, in texels.
const TURNING: u32 = 384;

type Build = fn(&mut Model);

pub fn add(catalogue: &mut Catalogue) {
    let still: [(&str, [u32; 2], u32, Build); 12] = [
        ("urn", [1, 1], SIZE, treasures::urn),
        ("crystals", [1, 1], SIZE, treasures::crystals),
        ("obsidian", [1, 1], SIZE, treasures::obsidian),
        ("fern", [1, 1], SIZE, plants::fern),
        ("toadstools", [1, 1], SIZE, plants::toadstools),
        ("barrel", [1, 1], SIZE, harbour::barrel),
        ("lantern", [1, 1], SIZE, harbour::lantern),
        ("anchor", [1, 8], TURNING, harbour::anchor),
        ("anvil", [1, 8], TURNING, camp::anvil),
        ("banner", [1, 8], TURNING, camp::banner),
        ("owl", [1, MIRRORED], SIZE, statues::owl),
        ("knight", [1, MIRRORED], 640, knight::knight),
    ];
    for (name, grid, size, build) in still {
        catalogue.prop(name, grid, size, move |model, _| build(model));
    }
    catalogue.prop("brazier", [8, 1], SIZE, fire::brazier);
    catalogue.prop("candelabra", [6, 1], SIZE, fire::candelabra);
    catalogue.prop("coil", [6, 1], SIZE, fire::coil);
    catalogue.prop("key", [12, 1], TURNING, treasures::key);
    home::add(catalogue);
    postcards::add(catalogue);

    let landmarks: [(&str, u32, Build); 9] = [
        ("oak", 1024, trees::oak),
        ("dead-tree", 1024, trees::dead_tree),
        ("pine", 1024, trees::pine),
        ("column", 1024, ruins::column),
        ("broken-column", 768, ruins::broken_column),
        ("statue", 1024, statues::mourner),
        ("mast", 1024, ship::mast),
        ("rigging", 768, ship::rigging),
        ("chain", 768, ship::chain),
    ];
    for (name, size, build) in landmarks {
        catalogue.prop(name, [1, 1], size, move |model, _| {
            model.is_landmark = true;
            build(model);
        });
    }
}

const fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Returns a point of the unit ball that depends only on the index and the seed.
fn in_ball(index: i32, seed: u32) -> Vec3 {
    let chance = |axis: i32| random(IVec2::new(index, axis), seed);
    (v(chance(0), chance(1), chance(2)) - 0.499).normalize() * chance(3).cbrt()
}

/// Returns how much to add to a stone's distance, so that pieces are missing from its edges.
fn chipped(point: Vec3, count: f32) -> f32 {
    (lumps(point * count) + 0.5 * lumps(point * count * 2.7) - 0.45).max(0.0) * 0.2 / count
}

/// Adds a boulder with flat faces.
fn boulder(model: &mut Model, paint: &Paint, centre: Vec3, radii: Vec3, seed: u32) {
    let faces: [Vec3; 16] = std::array::from_fn(|index| in_ball(index as i32, seed).normalize());
    let faces = faces.map(|normal| (normal, 0.78 * (normal * radii).length()));
    model.field(paint, centre, radii, move |point| {
        let cuts = faces.iter().map(|(normal, out)| normal.dot(point - centre) - out);
        cuts.fold(egg(point, centre, radii), f32::max).max(-point.y)
    });
}

/// Strews `count` boulders of about `size` over a disc of the ground.
fn rubble(model: &mut Model, paint: &Paint, count: i32, radius: f32, size: f32) {
    for index in 0..count {
        let (place, shape) = (in_ball(index, 1), in_ball(index, 2));
        let radii =
            size * (v(1.2, 0.8, 1.0) + 0.4 * shape) * (1.25 - 0.8 * place.with_y(0.0).length());
        boulder(model, paint, (place * radius).with_y(0.4 * radii.y), radii, 3 + index as u32);
    }
}
