//! Shadow vault: violet stone, black marble and old gold, by candlelight.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec2Swizzles, Vec3};

use crate::catalogue::Catalogue;
use crate::fittings::{framed, gate, hinge};
use crate::masonry::bond::{Block, Bond};
use crate::masonry::bones::ossuary;
use crate::masonry::metal::Metal;
use crate::masonry::patterns::{cracks, crazing, grain, jostled};
use crate::masonry::rock::{Rock, mortar};
use crate::masonry::runes::{inlaid, rune_ring};
use crate::masonry::timber::planks;
use crate::masonry::trims::{Dressings, Frieze};
use crate::masonry::wall::{Masonry, Tile, Trim};
use crate::material::{Surface, rgb};
use crate::noise::{heading, mix, ramp, smooth};
use crate::passage::passage;
use crate::shapes::{bulge, pointed_arch, rounded_box, segment, stripes, turns};

pub fn add(catalogue: &mut Catalogue) {
    catalogue.wall_with_shaft("shadow-wall", wall);
    catalogue.material("shadow-niche", niche);
    catalogue.material("shadow-sigil", sigil);
    catalogue.material("shadow-floor", marble);
    catalogue.material("shadow-ceiling", vault);
    catalogue.material("shadow-door", door);
    catalogue.material("shadow-window", tracery);
    catalogue.material("shadow-gate", |point| {
        gate(point, plain, &freestone(), |point| ebony(point, 12), Metal::gold())
    });
    catalogue.material("shadow-passage", |point| passage(point, &freestone(), marble));
}

fn ebony(point: Vec2, count: i32) -> Surface {
    planks(point, count, [rgb(62, 46, 56), rgb(84, 62, 70)]).rough(0.5)
}

pub fn witchlight() -> Vec3 {
    rgb(190, 100, 255)
}

fn walling() -> Masonry {
    let rock = Rock {
        colours: [rgb(104, 98, 116), rgb(130, 122, 134)],
        stain: rgb(92, 90, 92),
        ruggedness: 0.75,
        wear: 0.8,
        roughness: 0.6,
    };
    let bond = Bond { courses: 8, blocks: 3, disorder: 0.7 };
    Masonry { bond, rock, mortar: rgb(70, 66, 72), joint: 0.007 }
}

fn freestone() -> Masonry {
    let rock = Rock {
        colours: [rgb(142, 136, 146), rgb(156, 150, 152)],
        stain: rgb(116, 108, 110),
        ..walling().rock
    };
    Masonry { rock, ..walling() }
}

/// Carved stone, with dirt in its hollows. `relief` is how far it stands out, up to about 0.02.
fn carved(point: Vec2, height: f32, relief: f32) -> Surface {
    let stone = freestone().rock.sawn().face(point, height + relief, 0.5);
    stone.shaded(mix(0.45, 1.05, ramp(0.0, 0.014, relief))).cracked(cracks(point, 0.45, 1))
}

fn plain(point: Vec2) -> Surface {
    wall(point.into())
}

/// Damp stone. Where it is one tile tall, it has a low plinth and a cornice with teeth.
fn wall(tile: Tile) -> Surface {
    let (point, dressings) =
        (tile.point, Dressings { masonry: freestone(), frieze: Frieze::Arcade });
    let seep = ramp(0.1, 0.45, tile.blotches((9, 1), 2));
    let laid = if tile.trim == Trim::Patched { point.into() } else { tile };
    let stone = walling().at(laid).wet(seep).crusted(tile, rgb(164, 160, 160), 0.45);
    if !tile.stands_alone() {
        return dressings.on(stone, tile);
    }
    let y = point.y;
    let tooth =
        rounded_box(Vec2::new(stripes(point.x, 0.0625), y), (0.0, 0.06), (0.018, 0.035), 0.003);
    if y < 0.055 {
        dressings.course(point, 3, [-0.01, 0.055], 0.008 + 0.7 * bulge(y - 0.028, 0.028))
    } else if tooth < 0.0 {
        carved(point, 0.02, 0.016 * ramp(0.0, -0.005, tooth)).shaded(mix(
            0.4,
            1.0,
            ramp(0.055, 0.08, y),
        ))
    } else if y > 0.88 {
        dressings
            .course(point, 2, [0.88, 1.01], 0.008 + bulge(y - 0.9, 0.016))
            .wet(ramp(0.9, 1.0, y))
    } else {
        let stone = if tile.trim == Trim::Patched { ossuary(stone, point) } else { stone };
        stone.shaded(mix(0.3, 1.0, ramp(0.06, 0.17, y)) * mix(1.0, 0.65, ramp(0.8, 0.88, y)))
    }
}

/// Three candles in a pointed recess.
fn niche(point: Vec2) -> Surface {
    let opening = pointed_arch(point, 0.2, 0.48).max(point.y - 0.76);
    let run = 0.775
        + 0.06
            * smooth(point.with_y(0.3), (36, 1), 5).max(0.0).sqrt()
            * ramp(0.17, 0.1, (point.x - 0.5).abs());
    if opening > 0.0 {
        let rolls = bulge(opening - 0.016, 0.017).max(bulge(opening - 0.048, 0.013));
        let wax = Surface::new(
            0.068 + 0.1 * (run - point.y).clamp(0.0, 0.012).sqrt(),
            rgb(160, 138, 106),
        )
        .rough(0.4)
        .where_inside((point.y - run).max(0.76 - point.y).max((point.x - 0.5).abs() - 0.15));
        let soot = ramp(0.16, 0.0, (point.x - 0.5).abs() + 0.06 * grain(point, (16, 2), 6))
            * ramp(0.5, 0.25, point.y);
        return wax
            .or_else(carved(point, 0.045, bulge(point.y - 0.785, 0.024)).where_inside(rounded_box(
                point,
                (0.5, 0.785),
                (0.29, 0.025),
                0.006,
            )))
            .or_else(
                carved(point, 0.022, rolls).where_inside((opening - 0.062).max(point.y - 0.78)),
            )
            .or_else(plain(point))
            .shaded(1.0 - 0.7 * soot);
    }
    let back = walling().at(point * 1.5);
    let reach = ramp(0.36, 0.0, point.distance(Vec2::new(0.5, 0.58))).powi(2);
    let lit = back.colour
        * rgb(255, 170, 90)
        * (0.15 + 4.0 * reach)
        * (0.2 + 36.0 * back.height)
        * mix(0.3, 1.0, ramp(0.0, -0.05, opening));
    [(0.4, 0.65), (0.49, 0.6), (0.59, 0.68)].into_iter().fold(
        Surface::new(-0.03, lit).glowing(lit),
        |behind, (x, top)| {
            let local = point - Vec2::new(x, top);
            let fire = (Vec2::new(local.x * (2.6 - 30.0 * (local.y + 0.03)), local.y + 0.036)
                .length()
                / 0.032)
                .min(9.0);
            let drips = smooth(point, (70, 9), 7);
            let radius = 0.019 + 0.004 * drips + 0.012 * ramp(0.73, 0.76, point.y);
            let wax = rgb(255, 206, 136).lerp(rgb(130, 98, 76), ramp(0.0, 0.1, local.y))
                * (0.35 + 0.15 * drips + 32.0 * bulge(local.x, radius));
            if local.x.abs() < radius && local.y > 0.003 * drips {
                return behind.glowing(wax);
            }
            let halo = behind
                .tinted(rgb(255, 150, 50), 0.4 * ramp(0.06, 0.0, local.distance(Vec2::Y * -0.03)));
            halo.tinted(rgb(255, 244, 200), ramp(1.0, 0.6, fire))
        },
    )
}

fn sigil(point: Vec2) -> Surface {
    let local = point - Vec2::new(0.5, 0.49);
    let radius = local.length();
    if radius > 0.37 {
        return plain(point).shaded(mix(0.5, 1.0, ramp(0.37, 0.41, radius)));
    }
    if radius > 0.32 {
        let rope = stripes(turns(local) * 44.0 + 18.0 * radius, 1.0);
        return carved(point, 0.024, bulge(radius - 0.345, 0.025) * (0.45 + 0.5 * rope.sqrt()));
    }
    let chord = |index: i32| {
        let corner = |step: i32| Vec2::from_angle(TAU * (step as f32 / 7.0 + 0.25)) * 0.2;
        segment(local, corner(index), corner(index + 3))
    };
    // Rust 1.95 loses the last three chords here if it optimises a fold by `f32::min`.
    let lines = (0..7)
        .map(chord)
        .chain([rune_ring(local, 0.255, 20, 1), (radius - 0.2).abs(), (radius - 0.305).abs()])
        .min_by(f32::total_cmp)
        .unwrap_or(1.0);
    let slab = Rock {
        colours: [rgb(52, 46, 62); 2],
        stain: rgb(66, 60, 70),
        roughness: 0.25,
        ..walling().rock.sawn()
    };
    inlaid(slab.face(point, 0.024, 0.0).cracked(cracks(point, 0.7, 8)), point, lines, witchlight())
}

/// A polished chequer, scuffed and cracked, with brass studs where the tiles meet.
pub fn marble(point: Vec2) -> Surface {
    let corner = (point * 4.0).floor();
    let tile = Block::between(point, corner.as_ivec2(), corner / 4.0, (corner + 1.0) / 4.0);
    let own = heading(tile.id, 2).rotate(tile.offset) + tile.chance(3);
    let folded = jostled(own, 5, 0.035, 3) + 0.012 * grain(own, (12, 12), 5);
    let vein = ramp(0.035, 0.0, crazing(folded, (7, 3), 4))
        + 0.4 * ramp(0.05, 0.0, crazing(folded, (18, 9), 9));
    let (body, streak) = if (tile.id.x + tile.id.y) % 2 == 0 {
        (rgb(58, 54, 68), rgb(112, 106, 122))
    } else {
        (rgb(132, 126, 132), rgb(76, 70, 84))
    };
    let scuffed = ramp(-0.1, 0.6, grain(point, (8, 8), 7));
    let inset = tile.inset - 0.0015 - 0.02 * ramp(0.25, 0.9, grain(own, (14, 14), 10));
    let stud = Vec2::new(stripes(point.x, 0.5), stripes(point.y, 0.5)).element_sum() * 0.707;
    let slab = Surface::new(
        0.012 + 0.016 * tile.offset.dot(heading(tile.id, 11)) - 0.004 * ramp(0.005, 0.0, inset),
        body,
    )
    .tinted(streak, 0.7 * vein * ramp(-0.5, 0.3, smooth(own, (6, 6), 12)))
    .shaded(
        (0.92 + 0.16 * tile.chance(13) + 0.5 * grain(folded, (12, 4), 6))
            * mix(0.7, 1.0, ramp(0.0, 0.03, inset)),
    )
    .tinted(rgb(104, 98, 98), 0.16 * scuffed)
    .cracked(cracks(own, 0.55 * tile.chance(14), 15))
    .rough(mix(0.14, 0.42, scuffed));
    mortar(point, 0.008, rgb(78, 74, 78))
        .covered(slab, ramp(0.0, 0.0015, inset))
        .over(Metal::gold().plate(point, stud - 0.024, 0.017).shaded(0.7))
}

/// Ribs that cross at a gilt boss.
fn vault(point: Vec2) -> Surface {
    let local = point - 0.5;
    let rib = ((local.x.abs() - local.y.abs()).abs() * 0.707).min(0.5 - local.abs().max_element());
    let courses = Masonry {
        bond: Bond { courses: 14, blocks: 5, disorder: 0.5 },
        rock: Rock { wear: 0.5, ..walling().rock },
        ..walling()
    };
    let web = courses.at(if local.x.abs() > local.y.abs() { point.yx() } else { point });
    let leaves = stripes(turns(local), 0.125) * 16.0;
    let joint = ramp(
        0.004,
        0.001,
        stripes(
            if local.abs().max_element() > 0.46 {
                local.abs().min_element()
            } else {
                local.abs().element_sum()
            },
            0.19,
        ),
    );
    (web.raised(-0.12 * rib).shaded(mix(0.4, 0.85, ramp(0.03, 0.09, rib))).soiled(
        point.into(),
        rgb(170, 168, 166),
        0.5,
    ))
    .over(
        carved(point, 0.026, bulge(rib, 0.018).max(bulge(rib - 0.027, 0.01)))
            .cracked(joint)
            .where_inside(rib - 0.037),
    )
    .over(
        Metal::gold()
            .plate(point, local.length() - 0.095 + 0.03 * leaves * leaves, 0.062 - 0.01 * leaves)
            .shaded(0.9 - 0.5 * leaves),
    )
    .over(Metal::gold().bar(point, local.length(), 0.03, 0.05))
}

/// A door with an eye that watches.
fn door(point: Vec2) -> Surface {
    let (local, gold, iron) =
        (point - Vec2::new(0.5, 0.48), Metal::gold(), Metal(rgb(76, 72, 84), rgb(92, 72, 62)));
    let radius = local.length();
    let lids = Vec2::new(local.x, local.y.abs() + 0.14).length() - 0.215;
    let pupil = Vec2::new(local.x.abs() + 0.11, local.y).length() - 0.124;
    let fibres = grain(Vec2::new(turns(local), radius), (32, 5), 7);
    let iris = witchlight().lerp(rgb(44, 10, 80), ramp(0.0, 0.085, radius + 0.05 * fibres))
        * mix(0.25, 1.3, ramp(0.082, 0.072, radius))
        * ramp(-0.003, 0.004, pupil)
        * ramp(0.0, -0.04, lids);
    let ray = stripes(turns(local), 1.0 / 24.0) * TAU * radius;
    let reach = if stripes(turns(local), 1.0 / 12.0) < 1.0 / 48.0 { 0.29 } else { 0.235 };
    let below = point.y - if point.y < 0.5 { 0.18 } else { 0.82 };
    let panel = ebony(point, 7)
        .over(hinge(point, Vec2::new(0.44 - local.x.abs(), below) / 1.2, iron))
        .over(iron.plate(point, radius - 0.19, 0.02))
        .over(
            gold.bar(point, ray, (0.1 * (reach - radius)).clamp(1e-4, 0.012), 0.018)
                .where_inside(radius - reach),
        )
        .over(Surface::new(0.034, iris).rough(0.1).glowing(iris).where_inside(lids))
        .over(gold.bar(point, lids.abs(), 0.012, 0.032))
        .over(gold.bar(point, (lids - 0.022).abs(), 0.007, 0.028));
    framed(panel, point, iron)
}

/// Two lancets and a rose within a pointed arch.
fn tracery(point: Vec2) -> Surface {
    let opening = pointed_arch(point, 0.33, 0.6).max(point.y - 0.86);
    if opening > 0.0 {
        let rolls = bulge(opening, 0.02).max(bulge(opening - 0.034, 0.013));
        return carved(point, 0.024, rolls).where_inside(opening - 0.047).or_else(plain(point));
    }
    let lancet =
        pointed_arch(Vec2::new(0.5 + (point.x - 0.5).abs() - 0.165, point.y), 0.165, 0.66).abs();
    let from_rose = point - Vec2::new(0.5, 0.33);
    let foil = |centre: IVec2| from_rose.abs().distance(centre.as_vec2() * 0.06);
    let foils = (foil(IVec2::X).min(foil(IVec2::Y)) - 0.055).abs();
    let mullion = lancet.min((from_rose.length() - 0.125).abs()).min(foils + 0.006).min(-opening);
    carved(point, 0.02, bulge(mullion, 0.018)).where_inside(mullion - 0.017)
}
