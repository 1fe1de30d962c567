//! What monsters are made of. A grain runs along y, as a strand or a muscle does.

use std::rc::Rc;

use glam::Vec3;

use crate::figure::flare::Element;
use crate::figure::grain::{blotches, crags, furrows, waves};
use crate::figure::paint::{Finish, Paint, blended, metal};
use crate::figure::v;
use crate::material::rgb;
use crate::noise::{cells, mix, ramp};

/// Paints a surface from its heights, which run from 0 to 1 over `depth`. Hollows take the first
/// colour, and so do broad stains.
fn carved(
    [dark, pale]: [Vec3; 2],
    depth: f32,
    gloss: f32,
    height: impl Fn(Vec3) -> f32 + 'static,
) -> Paint {
    Rc::new(move |point| {
        let (height, clean) = (height(point), ramp(-0.7, 0.5, crags(point * 13.0)));
        Finish {
            colour: dark.lerp(pale, height.clamp(0.0, 1.0) * mix(0.35, 1.0, clean)),
            relief: depth * height,
            gloss,
            wear: 0.8,
            ..Finish::default()
        }
    })
}

/// Wet, sinewy skin.
pub fn flesh(dark: Vec3, pale: Vec3) -> Paint {
    carved([dark, pale], 0.0016, 0.55, |point| {
        0.35 + 0.5 * furrows(point * v(42.0, 15.0, 42.0)) + 0.22 * waves(point * 110.0)
    })
}

/// Dry hide that has cracked into scales.
pub fn scaly(dark: Vec3, pale: Vec3) -> Paint {
    carved([dark, pale], 0.0016, 0.5, |point| {
        0.3 + 0.5 * ramp(0.0, 0.3, cells(point * v(75.0, 55.0, 75.0)).1) + 0.3 * waves(point * 28.0)
    })
}

/// Bark, or anything else that has split into long fibres.
pub fn fibres(dark: Vec3, pale: Vec3, gloss: f32) -> Paint {
    carved([dark, pale], 0.0035, gloss, |point| furrows(point * v(46.0, 8.0, 46.0)))
}

/// A warty shell.
pub fn chitin(dark: Vec3, pale: Vec3) -> Paint {
    carved([dark, pale], 0.004, 0.75, |point| {
        0.25 + 0.75 * ramp(0.55, 0.1, cells(point * 48.0).0) + 0.3 * waves(point * 22.0)
    })
}

/// Horn, which grows in rings.
pub fn ringed(dark: Vec3, pale: Vec3) -> Paint {
    carved([dark, pale], 0.002, 0.5, |point| {
        0.55 + 0.45 * (point.y * 400.0 + 2.5 * waves(point * 40.0)).sin()
    })
}

pub fn cloth(dark: Vec3, pale: Vec3, gloss: f32) -> Paint {
    carved([dark, pale], 0.003, gloss, |point| {
        0.6 + 0.5 * crags(point * v(48.0, 16.0, 48.0)) + 0.1 * waves(point * 150.0)
    })
}

/// Stained bone with hairline cracks. `size` is how large a unit of the pen is.
pub fn weathered(pale: Vec3, size: f32) -> Paint {
    let paint = carved([pale * v(0.2, 0.15, 0.1), pale], 0.002, 0.35, |point| {
        ramp(0.0, 0.07, crags(point * 15.0).abs()).max(0.2) * (0.72 + 0.42 * crags(point * 48.0))
    });
    Rc::new(move |point| {
        let finish = paint(point * size);
        Finish { relief: finish.relief / size, ..finish }
    })
}

/// Pitted stone, split into plates.
pub fn basalt(dark: Vec3, pale: Vec3) -> Paint {
    carved([dark, pale], 0.0045, 0.3, |point| {
        ramp(0.0, 0.22, seams(point)) * (0.7 + 0.35 * crags(point * 48.0))
    })
}

/// Is 0 in the cracks of [`basalt`].
pub fn seams(point: Vec3) -> f32 {
    cells(point * 11.0 + 0.14 * waves(point * 30.0)).1 * (1.6 + waves(point * 7.0))
}

/// Lays patches of `stain` on a paint, `count` in a unit. They cover about the share `cover`.
pub fn stained(paint: Paint, stain: Paint, count: f32, cover: f32) -> Paint {
    blended(paint, stain, move |point| {
        ramp(-0.15, 0.15, blotches(point * count + 5.0) + 1.5 * cover - 0.75)
    })
}

/// A metal that is half eaten by a crust.
pub fn corroded(bright: Vec3, crust: Vec3) -> Paint {
    let crust = carved([crust * 0.25, crust], 0.0015, 0.15, |point| 0.6 + crags(point * 80.0));
    let bright = metal(bright);
    let tarnished = Rc::new(move |point| {
        let (finish, pits) = (bright(point), crags(point * 55.0));
        Finish {
            colour: finish.colour * (0.85 + 0.4 * pits),
            relief: 0.001 * pits,
            wear: 1.0,
            ..finish
        }
    });
    blended(tarnished, crust, |point| ramp(-0.3, 0.4, blotches(point * 20.0)))
}

pub fn rusty() -> Paint {
    corroded(rgb(104, 102, 100), rgb(108, 62, 36))
}

pub fn kelp() -> Paint {
    fibres(rgb(14, 26, 16), rgb(66, 88, 44), 0.8)
}

/// Lights a paint from within, wherever `heat` is above 0. It is white hot at 1.
pub fn smouldering(paint: Paint, element: Element, heat: impl Fn(Vec3) -> f32 + 'static) -> Paint {
    Rc::new(move |point| {
        let (finish, heat) = (paint(point), heat(point));
        if heat <= 0.0 {
            return finish;
        }
        let share = ramp(0.0, 0.4, heat);
        Finish {
            colour: finish.colour * (1.0 - share),
            glow: element.colour(heat - 0.15) * share,
            ..finish
        }
    })
}
