//! What figures are made of.

use std::rc::Rc;

use glam::Vec3;

use super::flare::Element;

use crate::material::rgb;
use crate::noise::{lumps, mix, ramp};

/// A paint gives the finish at each point of its pen's space.
pub type Paint = Rc<dyn Fn(Vec3) -> Finish>;

#[derive(Clone, Copy, Default)]
pub struct Finish {
    /// The colour is in linear light.
    pub colour: Vec3,
    /// The height of bumps that catch the light but leave the outline alone.
    pub relief: f32,
    /// Gloss runs from 0 for matt to 1 for polished.
    pub gloss: f32,
    /// Roughness runs from 0 for a mirror to 1 for matt. It follows the gloss unless it is set.
    pub roughness: Option<f32>,
    /// How much of what is behind the figure shows through, from 0 to 1.
    pub clearness: f32,
    pub is_metal: bool,
    /// A self-lit surface is shaded, but is as bright in a dark room as in a light one.
    pub is_self_lit: bool,
    /// A surface with fire is not shaded. It burns, with this heat where it faces the viewer.
    pub fire: Option<(Element, f32)>,
    /// Light from within, which is added to the shaded colour.
    pub glow: Vec3,
    /// How much paler the edges are and how much darker the creases, from 0 to 1.
    pub wear: f32,
}

impl Finish {
    /// Returns the finish that is this share of the way to another.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self {
            colour: self.colour.lerp(other.colour, share),
            relief: mix(self.relief, other.relief, share),
            gloss: mix(self.gloss, other.gloss, share),
            glow: self.glow.lerp(other.glow, share),
            wear: mix(self.wear, other.wear, share),
            clearness: mix(self.clearness, other.clearness, share),
            ..if share < 0.5 { self } else { other }
        }
    }
}

pub fn plain(colour: Vec3) -> Paint {
    glossy(colour, 0.0)
}

pub fn glossy(colour: Vec3, gloss: f32) -> Paint {
    Rc::new(move |_| Finish { colour, gloss, ..Finish::default() })
}

pub fn hollow() -> Paint {
    plain(rgb(14, 10, 18))
}

pub fn burning(element: Element, heat: f32) -> Paint {
    Rc::new(move |_| Finish { fire: Some((element, heat)), ..Finish::default() })
}

pub fn self_lit(paint: Paint) -> Paint {
    Rc::new(move |point| Finish { is_self_lit: true, ..paint(point) })
}

/// Paints with `inside` wherever the test holds, and with `outside` elsewhere.
pub fn marked(outside: Paint, inside: Paint, test: impl Fn(Vec3) -> bool + 'static) -> Paint {
    Rc::new(move |point| if test(point) { inside(point) } else { outside(point) })
}

/// Fades from one paint to another as `share` goes from 0 to 1.
pub fn blended(from: Paint, to: Paint, share: impl Fn(Vec3) -> f32 + 'static) -> Paint {
    Rc::new(move |point| match share(point) {
        ..=0.0 => from(point),
        1.0.. => to(point),
        share => from(point).towards(to(point), share),
    })
}

/// Paints bumps that are dark in their hollows. `grain` is how many fit in a unit on each axis.
pub fn mottled(dark: Vec3, light: Vec3, grain: Vec3, gloss: f32) -> Paint {
    Rc::new(move |point| {
        let height = 0.7 * lumps(point * grain) + 0.3 * lumps(point * grain * 2.3);
        let colour = dark.lerp(light, ramp(-0.6, 0.6, height));
        Finish { colour, relief: 0.2 * height / grain.max_element(), gloss, ..Finish::default() }
    })
}

pub fn metal(colour: Vec3) -> Paint {
    Rc::new(move |point| {
        let dents = lumps(point * 45.0);
        Finish {
            colour: colour * (0.9 + 0.14 * dents),
            relief: 0.0012 * dents,
            gloss: 1.0,
            is_metal: true,
            ..Finish::default()
        }
    })
}
