//! Worn materials for what is seen close up. Their grain is sized for pens that draw in centimetres.

use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::figure::flare::Element;
use crate::figure::grain::blotches;
use crate::figure::paint::{Finish, Paint, self_lit};
use crate::figure::v;
use crate::material::rgb;
use crate::noise::{cells, lumps, mix, ramp};
use crate::shapes::{stripes, turns};

/// Returns 1 in a scratch, and 0 on most of a surface.
fn scratches(point: Vec3) -> f32 {
    let set = |across: Vec3, seed: f32| {
        let line = stripes(point.dot(across) + 0.7 * lumps(point * 0.25 + seed), 0.9);
        ramp(0.045, 0.0, line) * ramp(0.35, 0.7, lumps(point * 0.8 + seed))
    };
    set(v(0.6, 0.7, 0.4), 3.0).max(set(v(-0.5, 0.6, -0.62), 11.0))
}

/// Changes a paint's finish from place to place.
pub fn altered(paint: Paint, change: impl Fn(Vec3, Finish) -> Finish + 'static) -> Paint {
    Rc::new(move |point| change(point, paint(point)))
}

/// Darkens and sinks a paint by `depth`, wherever `cut` rises from 0 to 1.
pub fn incised(paint: Paint, depth: f32, cut: impl Fn(Vec3) -> f32 + 'static) -> Paint {
    altered(paint, move |point, finish| {
        let cut = cut(point);
        Finish {
            colour: finish.colour * (1.0 - 0.8 * cut),
            relief: finish.relief - depth * cut,
            gloss: finish.gloss * (1.0 - 0.45 * cut),
            ..finish
        }
    })
}

/// Sets fire to a paint wherever `heat` is above 0, and scorches it just short of that.
pub fn smouldering(paint: Paint, element: Element, heat: impl Fn(Vec3) -> f32 + 'static) -> Paint {
    altered(paint, move |point, finish| {
        let heat = heat(point);
        Finish {
            colour: finish.colour.lerp(0.4 * element.colour(0.05), ramp(-0.6, 0.1, heat)),
            fire: (heat > 0.0).then_some((element, heat)),
            ..finish
        }
    })
}

/// Paints a metal that has dulled to `tarnish` in patches.
pub fn alloy(colour: Vec3, tarnish: Vec3, gloss: f32) -> Paint {
    Rc::new(move |point| {
        let (dull, scratch) = (ramp(-0.35, 0.85, blotches(point * 0.5)), scratches(point));
        let pit = ramp(0.62, 0.9, lumps(point * 7.0)) * dull;
        Finish {
            colour: colour.lerp(tarnish, 0.75 * dull) * (1.0 - 0.6 * pit) + 0.1 * scratch,
            relief: 0.012 * lumps(point * 1.3) - 0.008 * pit - 0.004 * scratch,
            gloss: gloss - 0.2 * dull,
            is_metal: true,
            ..Finish::default()
        }
    })
}

pub fn brass() -> Paint {
    alloy(rgb(214, 172, 108), rgb(104, 78, 46), 0.72)
}

pub fn copper() -> Paint {
    alloy(rgb(226, 134, 90), rgb(130, 72, 48), 0.7)
}

pub fn steel() -> Paint {
    alloy(rgb(172, 176, 184), rgb(104, 100, 98), 0.7)
}

pub fn blued_steel() -> Paint {
    alloy(rgb(78, 86, 106), rgb(60, 56, 58), 0.76)
}

/// Paints black iron that shows the hammer's marks.
pub fn forged_iron() -> Paint {
    altered(alloy(rgb(84, 86, 92), rgb(62, 50, 42), 0.58), |point, finish| Finish {
        relief: finish.relief + 0.07 * cells(point * 1.1).0.powi(2),
        ..finish
    })
}

/// Returns 1 in the lines of an engraver's scrolls, which have one spiral to the unit square.
pub fn scrolls(point: Vec2) -> f32 {
    let cell = point.floor();
    let flip = |index: f32| 1.0 - 2.0 * index.rem_euclid(2.0);
    let within = (point - cell - 0.5) * Vec2::new(flip(cell.x), flip(cell.x + cell.y));
    let (out, round) = (within.length(), turns(within));
    let coil = (out * 3.6 + round).rem_euclid(1.0);
    // Leaves sprout from the stem, and the ground between them is cut away.
    let leaf = 2.0 * stripes(round * 8.0 + 1.3 * coil, 1.0);
    ramp(0.3, 0.42, coil - 0.55 * (1.0 - leaf * leaf) * ramp(0.08, 0.25, out))
        * ramp(1.0, 0.9, coil)
}

/// Engraves scrolls round the z axis between two places on it, `count` of them to a turn.
pub fn chased(metal: Paint, [from, to]: [f32; 2], count: f32, rows: f32) -> Paint {
    incised(metal, 0.02, move |point| {
        let inset = (point.z - from).min(to - point.z);
        let place = Vec2::new(turns(point.xy()) * count, (point.z - from) / (to - from) * rows);
        (scrolls(place) * ramp(0.0, 0.1, inset)).max(ramp(0.08, 0.03, (inset + 0.2).abs()))
    })
}

/// Paints wood whose grain runs along z.
pub fn wood(dark: Vec3, light: Vec3, gloss: f32) -> Paint {
    Rc::new(move |point| {
        let drift = lumps(point * v(0.4, 0.4, 0.11)) + 0.25 * lumps(point * v(1.5, 1.5, 0.4));
        let ring =
            ((point.xy() + 5.0).length() * 2.1 + 2.2 * drift + 0.1 * point.z).rem_euclid(1.0);
        let late = ramp(0.3, 0.85, ring) * ramp(1.0, 0.88, ring);
        let pore = ramp(0.25, 0.8, lumps(point * v(11.0, 11.0, 0.9)));
        let (tone, scratch) = (blotches(point * v(0.5, 0.5, 0.2)), scratches(point * 0.8));
        Finish {
            colour: light.lerp(dark, (0.3 + 0.45 * late + 0.3 * pore + 0.4 * tone).clamp(0.0, 1.0))
                + light * 0.6 * scratch,
            relief: -0.006 * pore - 0.005 * late - 0.01 * scratch,
            gloss: gloss - 0.15 * pore + 0.1 * tone,
            ..Finish::default()
        }
    })
}

pub fn walnut() -> Paint {
    wood(rgb(30, 18, 13), rgb(98, 60, 38), 0.66)
}

/// Paints creased leather, which is rubbed pale in patches.
pub fn hide(colour: Vec3) -> Paint {
    Rc::new(move |point| {
        let (rubbed, grain) = (ramp(-0.2, 0.8, blotches(point * 0.6)), lumps(point * 9.0));
        let crease = ramp(0.12, 0.0, lumps(point * v(0.7, 0.7, 2.2)).abs()) * rubbed;
        Finish {
            colour: colour * (0.8 + 0.8 * rubbed + 0.12 * grain) * (1.0 - 0.4 * crease),
            relief: 0.007 * grain - 0.018 * crease + 0.04 * lumps(point * v(0.8, 0.8, 1.7)),
            gloss: 0.52 - 0.15 * rubbed,
            ..Finish::default()
        }
    })
}

/// Sews a seam into a paint. `place` gives the distance across the seam, and the distance along it.
pub fn stitched(paint: Paint, place: impl Fn(Vec3) -> Vec2 + 'static) -> Paint {
    altered(paint, move |point, finish| {
        let place = place(point);
        let groove = ramp(0.11, 0.0, place.x.abs());
        let thread = ramp(0.07, 0.03, (place.x.abs() - 0.24).abs())
            * ramp(0.16, 0.1, stripes(place.y, 0.42));
        Finish {
            colour: (finish.colour * (1.0 - 0.75 * groove)).lerp(rgb(128, 104, 76), thread),
            relief: finish.relief - 0.05 * groove + 0.02 * thread,
            ..finish
        }
    })
}

pub fn cloth(colour: Vec3) -> Paint {
    Rc::new(move |point| {
        let weave = lumps(point * v(11.0, 11.0, 2.5)) + lumps(point * v(2.5, 2.5, 11.0));
        Finish {
            colour: colour * (1.0 + 0.16 * weave + 0.45 * blotches(point * 0.5)),
            relief: 0.008 * weave,
            ..Finish::default()
        }
    })
}

/// Paints bone that the earth has stained.
pub fn bone() -> Paint {
    Rc::new(move |point| {
        let stain =
            ramp(-0.7, 1.3, blotches(point * v(0.22, 0.16, 0.22)) + 0.2 * lumps(point * 3.0));
        let pore = ramp(0.5, 0.9, lumps(point * 6.0)) * stain;
        Finish {
            colour: rgb(188, 176, 150).lerp(rgb(98, 74, 48), stain) * (1.0 - 0.5 * pore),
            relief: 0.03 * blotches(point * 0.9) - 0.02 * pore,
            gloss: mix(0.5, 0.25, stain),
            ..Finish::default()
        }
    })
}

/// Paints gold, which shows in the dark.
pub fn gold() -> Paint {
    self_lit(alloy(rgb(255, 206, 96), rgb(188, 126, 44), 0.68))
}

pub fn silver() -> Paint {
    self_lit(alloy(rgb(214, 222, 236), rgb(126, 132, 150), 0.68))
}

/// Paints a clouded jewel.
pub fn jewel(colour: Vec3) -> Paint {
    Rc::new(move |point| Finish {
        colour: colour * (0.8 + 0.7 * lumps(point * 1.8)),
        gloss: 0.9,
        is_self_lit: true,
        ..Finish::default()
    })
}

/// Paints weathered stone, with cracks.
pub fn stone(colour: Vec3) -> Paint {
    Rc::new(move |point| {
        let (tone, grit) = (blotches(point * 0.7), lumps(point * 5.0));
        let split = cells(point * 0.3 + 0.12 * lumps(point * 1.4)).1;
        let crack = ramp(0.04, 0.0, split) * ramp(-0.2, 0.3, lumps(point * 0.3));
        Finish {
            colour: colour * (1.0 + 0.6 * tone + 0.2 * grit) * (1.0 - 0.75 * crack),
            relief: 0.13 * tone + 0.02 * grit - 0.08 * crack,
            gloss: 0.2,
            ..Finish::default()
        }
    })
}

/// Paints coal whose crust has broken into plates, with this much heat between them.
pub fn coal(heat: f32) -> Paint {
    smouldering(stone(rgb(38, 26, 22)), Element::Ember, move |point| {
        let vein = cells(point * 0.6 + 0.25 * lumps(point * 1.5)).1;
        heat - 2.4 * vein + 0.4 * blotches(point * 0.9)
    })
}
