//! The game's logo: five chiselled letters under a cube that casts rays, in a ring of five seals.
//!
//! The middle letters stand between y = 0 and y = 100.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2};

use super::brush::{BLACK, Brush, diamond, gradient, polygon};

/// What the logo spells.
pub(in crate::ui) const NAME: &str = "cub3d";
/// The whole of it with its shadow, and the point in the middle of that.
pub(super) const SIZE: Vec2 = vec2(580.0, 340.0);
const CENTRE: Vec2 = vec2(0.0, -6.0);
const CUBE: Vec2 = vec2(0.0, -66.0);
const CUBE_RADIUS: f32 = 52.0;
const RING_RADIUS: f32 = 80.0;
const BEVEL: f32 = 6.5;
const SHADOW: f32 = 22.0;
const EMBER: Vec3 = Vec3::new(1.0, 0.36, 0.08);

type Outline = &'static [[f32; 2]];
type Metal = &'static [(f32, [f32; 3])];

/// Each metal's colour, from the darkest facet to the brightest.
const GOLD: Metal = &[
    (0.0, [0.13, 0.06, 0.04]),
    (0.3, [0.4, 0.26, 0.13]),
    (0.6, [0.75, 0.58, 0.31]),
    (0.85, [0.96, 0.86, 0.6]),
    (1.0, [1.0, 0.98, 0.88]),
];
const RED_HOT: Metal = &[
    (0.0, [0.12, 0.01, 0.02]),
    (0.3, [0.45, 0.03, 0.04]),
    (0.6, [0.82, 0.13, 0.06]),
    (0.85, [1.0, 0.45, 0.14]),
    (1.0, [1.0, 0.85, 0.5]),
];

/// A piece of metal: where it begins along x, its outline followed by any holes, and its colours.
struct Piece(f32, &'static [Outline], Metal);

#[rustfmt::skip]
const PIECES: [Piece; 6] = [
    Piece(-243.0, &[&[
        [98., -30.], [78., -16.], [30., -16.], [0., 14.], [0., 45.], [-15., 56.], [0., 67.],
        [0., 98.], [30., 128.], [78., 128.], [98., 142.], [92., 82.], [69., 106.], [41., 106.],
        [27., 92.], [27., 20.], [41., 6.], [69., 6.], [92., 30.],
    ]], GOLD),
    Piece(-134.0, &[&[
        [-9., 0.], [32., 0.], [23., 12.], [23., 72.], [32., 81.], [46., 81.], [55., 72.],
        [55., 12.], [46., 0.], [86., 0.], [78., 12.], [78., 78.], [56., 100.], [22., 100.],
        [0., 78.], [0., 12.],
    ]], GOLD),
    Piece(-34.0, &[
        &[
            [-9., 0.], [55., 0.], [73., 18.], [73., 36.], [62., 47.], [78., 62.], [78., 81.],
            [59., 100.], [-9., 100.], [0., 88.], [0., 12.],
        ],
        &[[23., 17.], [44., 17.], [51., 24.], [51., 33.], [44., 40.], [23., 40.]],
        &[[23., 57.], [47., 57.], [55., 65.], [55., 75.], [47., 83.], [23., 83.]],
    ], GOLD),
    Piece(54.0, &[&[
        [0., 0.], [76., 0.], [76., 14.], [52., 39.], [59., 39.], [78., 58.], [78., 79.],
        [57., 100.], [17., 100.], [1., 86.], [-1., 62.], [22., 82.], [46., 82.], [55., 73.],
        [55., 65.], [46., 56.], [18., 56.], [18., 46.], [44., 18.], [17., 18.], [-2., 35.],
    ]], RED_HOT),
    Piece(149.0, &[
        &[
            [-16., -30.], [6., -16.], [64., -16.], [94., 14.], [94., 45.], [109., 56.], [94., 67.],
            [94., 98.], [64., 128.], [6., 128.], [-16., 142.], [0., 106.], [0., 6.],
        ],
        &[[27., 6.], [53., 6.], [67., 20.], [67., 92.], [53., 106.], [27., 106.]],
    ], GOLD),
    // The blade under the middle letters.
    Piece(0.0, &[&[
        [-132., 114.], [-16., 110.], [0., 106.], [16., 110.], [124., 114.], [18., 121.], [0., 146.],
        [-18., 121.],
    ]], GOLD),
];

/// The corners of the part of the logo that each piece or its shadow is in.
static REACHES: LazyLock<[[Vec2; 2]; PIECES.len()]> = LazyLock::new(|| {
    PIECES.map(|Piece(left, outlines, _)| {
        let corners = || outlines[0].iter().map(|&[x, y]| vec2(left + x, y));
        [
            corners().fold(Vec2::MAX, Vec2::min) - SHADOW,
            corners().fold(Vec2::MIN, Vec2::max) + SHADOW,
        ]
    })
});

impl Piece {
    fn distance(&self, point: Vec2) -> f32 {
        let Self(left, outlines, _) = self;
        let point = point - Vec2::X * left;
        let holes = outlines[1..].iter().map(|hole| -polygon(point, hole));
        holes.fold(polygon(point, outlines[0]), f32::max)
    }
}

/// Paints the pixel, whose point is measured from the logo's centre.
pub(super) fn paint(brush: &mut Brush) {
    let point = brush.point + CENTRE;
    emblem(brush, point - CUBE);
    let is_near = |[low, high]: &[Vec2; 2]| point.cmpgt(*low).all() && point.cmplt(*high).all();
    let near = PIECES.iter().zip(&*REACHES).filter(|(_, reach)| is_near(reach));
    let distances = near.map(|(piece, _)| (piece.distance(point), piece));
    let Some((distance, piece)) = distances.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    brush.halo(distance, SHADOW, BLACK, 0.8);
    brush.fill(distance - 2.6, BLACK);
    // A letter's face is brightest near its top, as if it mirrored the sky.
    let face = 0.74 - 0.44 * ((point.y - 14.0) / 100.0).abs();
    chisel(brush, point, |point| piece.distance(point), BEVEL, face, piece.2);
}

/// Fills a shape with worn metal that slopes up from its edges, lit from the upper left.
fn chisel(
    brush: &mut Brush,
    point: Vec2,
    distance_at: impl Fn(Vec2) -> f32,
    bevel: f32,
    face: f32,
    metal: Metal,
) {
    let distance = distance_at(point);
    if distance > brush.pixel {
        return;
    }
    // Slopes are measured across the pixel, which smooths the creases between facets.
    let rise =
        |axis: Vec2| distance_at(point + axis * brush.pixel).max(-bevel) - distance.max(-bevel);
    let is_flat = distance < -bevel - brush.pixel;
    let slope = if is_flat { Vec2::ZERO } else { Vec2::from(Vec2::AXES.map(rise)) / brush.pixel };
    let light = face - 0.06 * slope.length() + slope.dot(vec2(-0.24, -0.38));
    let (patch, grit) = (noise(point / 15.0), noise(point / 2.3));
    let pitting = (noise(point / 4.1) + 0.6 * grit + patch - 0.3).max(0.0);
    let wear = 0.14 * patch + 0.05 * grit - 0.5 * pitting;
    brush.fill(distance, gradient(light + wear, metal));
}

/// Smooth noise from -0.5 to 0.5, which changes over about one unit.
fn noise(point: Vec2) -> f32 {
    let at = |x: i32, y: i32| {
        let cell = point.floor().as_ivec2();
        let mixed = ((cell.x + x) as u32).wrapping_mul(0x9e37_79b9)
            ^ ((cell.y + y) as u32).wrapping_mul(0x85eb_ca6b);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 24) as f32 / 255.0
    };
    let share = (point - point.floor()).map(|it| it * it * (3.0 - 2.0 * it));
    let row = |y| at(0, y) + (at(1, y) - at(0, y)) * share.x;
    row(0) + (row(1) - row(0)) * share.y - 0.5
}

/// The point as it is seen from the nearest of `count` spokes, of which one points up. That spoke
/// lies along x.
fn folded(point: Vec2, count: f32) -> Vec2 {
    let step = TAU / count;
    let angle = ((point.to_angle() + PI / 2.0) / step).round() * step - PI / 2.0;
    Vec2::from_angle(-angle).rotate(point)
}

/// `point` is measured from the middle of the cube.
fn emblem(brush: &mut Brush, point: Vec2) {
    let radius = point.length();
    // It sets behind the letters.
    if radius > 170.0 || point.y > 84.0 {
        return;
    }
    let ring = (radius - RING_RADIUS).abs();
    brush.halo(radius - RING_RADIUS, SHADOW, BLACK, 0.85);
    brush.fill(radius - RING_RADIUS, BLACK);
    brush.halo(radius - 30.0, 62.0, EMBER, 0.9);

    let ray = folded(point, 24.0);
    let tip = (150.0 * radius / (point * vec2(0.9, 1.45)).length().max(1.0)).min(165.0);
    let ray = (ray.y.abs() - 3.6 * (1.0 - ray.x / tip)).max(ray.x - tip).max(RING_RADIUS - radius);
    let ray = ray.max(point.y - 10.0);
    brush.fill(ray - 0.8, BLACK);
    brush.fill(ray, gradient(1.25 - radius / 170.0, GOLD));

    if radius > RING_RADIUS + 18.0 {
        return;
    }
    brush.fill(ring - 5.2, BLACK);
    let ring_at = |point: Vec2| (point.length() - RING_RADIUS).abs() - 3.2;
    chisel(brush, point, ring_at, 3.2, 0.6, GOLD);
    // Eight spokes have five from one side to the other.
    let seal_at = |point: Vec2| folded(point, 8.0) - Vec2::X * RING_RADIUS;
    if point.y < 20.0 && ring < 18.0 {
        brush.fill(diamond(seal_at(point), 15.0), BLACK);
        chisel(brush, point, |point| diamond(seal_at(point), 12.5), 9.0, 0.65, GOLD);
        brush.fill(diamond(seal_at(point), 8.4), BLACK);
        chisel(brush, point, |point| diamond(seal_at(point), 7.0), 9.0, 0.75, RED_HOT);
    }
    if radius < CUBE_RADIUS + 8.0 {
        cube(brush, point);
    }
}

/// A cube seen from a corner, whose three faces have drawn apart from the fire inside.
fn cube(brush: &mut Brush, point: Vec2) {
    const GAP: f32 = 2.2;
    let (along, across) = (CUBE_RADIUS / 2.0, CUBE_RADIUS * 0.866);
    let rhombus = [[0.0, 0.0], [along, across], [CUBE_RADIUS, 0.0], [along, -across]];
    let face_at = |point: Vec2| polygon(folded(point, 3.0) - Vec2::X * GAP, &rhombus);
    let (local, distance) = (folded(point, 3.0), face_at(point));
    let fire = [(0.0, [1.0, 1.0, 0.85]), (22.0, [1.0, 0.72, 0.2]), (CUBE_RADIUS, EMBER.to_array())];
    brush.fill(distance - 1.4, BLACK);
    brush.fill(point.length() - across, gradient(point.length(), &fire));

    // The top is lightest, and the right is in shade.
    let is_top = point.y < -point.x.abs() * 0.577;
    let light = if is_top {
        1.0
    } else if point.x < 0.0 {
        0.62
    } else {
        0.34
    };
    chisel(brush, point, face_at, 2.0, 0.35 + 0.42 * light, GOLD);
    brush.fill(distance + 4.0, BLACK);
    let grain = 1.0 + 0.5 * noise(point / 6.0) + 0.3 * noise(point / 1.8);
    brush.fill(distance + 5.0, Vec3::new(0.36, 0.33, 0.38) * light * grain);

    let middle = vec2(along + GAP, 0.0);
    let rune = ((distance + 14.0).abs() - 0.8).min(local.distance(middle) - 2.0);
    brush.halo(rune, 6.0, EMBER, 0.6);
    brush.fill(rune, Vec3::new(1.0, 0.74, 0.3));
}
