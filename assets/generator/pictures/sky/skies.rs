//! The four skies.

use glam::{Vec2, Vec3};

use super::clouds::Clouds;
use super::land::{Land, crests};
use super::{Sky, towards};
use crate::catalogue::Catalogue;
use crate::masonry::patterns::specks;
use crate::material::rgb;
use crate::noise::{ramp, rough, smooth};
use crate::shapes::turns;
use crate::themes::ash::molten;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.sky("forest-sky", forest());
    catalogue.sky("coast-sky", coast());
    catalogue.sky("ash-sky", ash());
    catalogue.sky("storm-sky", storm());
}

/// Returns 0 near the viewer and 1 far away, so that low hills stand before high ones.
fn far(place: Vec2) -> f32 {
    ramp(1.2, 8.0, place.length())
}

fn mottle(point: Vec3) -> f32 {
    rough(point.truncate() / 24.0 + 0.05 * point.z, (90, 90), 1)
}

/// Wooded hills on a golden morning.
pub fn forest() -> Sky {
    let height = |place: Vec2| {
        let hills =
            (0.1 + 1.4 * far(place)) * crests(place, 5, 30) * ramp(2.1, 2.9, place.length());
        let fir = |shift: f32| {
            1.0 - (1.0 - specks(place / 24.0 + shift, 500, 3.0, 28).dome.powi(2)).sqrt()
        };
        hills + 0.045 * fir(0.0).max(fir(0.3711)) * ramp(1.1, 0.7, hills)
    };
    Sky {
        zenith: rgb(62, 112, 176),
        horizon: rgb(224, 222, 196),
        sun: towards(40.0, 27.0),
        sunlight: rgb(255, 226, 170),
        disc: 0.026,
        is_moon: false,
        clouds: Clouds {
            cover: -0.04,
            colours: [rgb(146, 156, 178), rgb(240, 228, 204)],
            drift: Vec2::new(0.1, 0.3),
        },
        land: Land {
            height,
            colour: |point, _| {
                [
                    rgb(54, 78, 58)
                        .lerp(rgb(122, 124, 106), ramp(0.85, 1.2, point.z + 0.3 * mottle(point)))
                        * (1.0 + mottle(point)),
                    Vec3::ZERO,
                ]
            },
            haze: 0.11,
        },
    }
}

/// Rocky islands at sunset.
pub fn coast() -> Sky {
    let height = |place: Vec2| {
        let isles = smooth(place / 24.0, (6, 6), 27) + 0.12;
        (0.25 + 1.5 * far(place))
            * (crests(place, 8, 24) * ramp(-0.1, 0.5, isles) * ramp(2.2, 3.6, place.length())
                - 0.08)
    };
    Sky {
        zenith: rgb(44, 72, 132),
        horizon: rgb(255, 178, 122),
        sun: towards(325.0, 20.0),
        sunlight: rgb(255, 190, 120),
        disc: 0.032,
        is_moon: false,
        clouds: Clouds {
            cover: 0.0,
            colours: [rgb(100, 84, 116), rgb(250, 168, 126)],
            drift: Vec2::new(0.6, 0.15),
        },
        land: Land {
            height,
            colour: |point, normal| {
                [
                    rgb(104, 94, 104).lerp(rgb(52, 62, 70), ramp(0.6, 0.85, normal.z))
                        * (1.0 + mottle(point)),
                    Vec3::ZERO,
                ]
            },
            haze: 0.07,
        },
    }
}

const VOLCANO: Vec2 = Vec2::new(1.04, 5.9);

/// A volcano under its own smoke.
pub fn ash() -> Sky {
    let height = |place: Vec2| {
        let (from_vent, crags) = (place - VOLCANO, crests(place, 8, 26));
        let gullies =
            rough(Vec2::new(turns(from_vent), from_vent.length() * 0.08), (16, 4), 25).abs();
        let cone = (2.9 * (-from_vent.length() * 0.62).exp()).min(2.15) - 0.3
            + 0.14 * gullies
            + 0.22 * crags;
        cone.max((0.1 + 1.3 * far(place)) * crags * ramp(2.1, 3.0, place.length()))
    };
    let colour = |point: Vec3, _| {
        let from_vent = point.truncate() - VOLCANO;
        let (around, out) = (turns(from_vent), from_vent.length());
        let stream = rough(Vec2::new(around, out * 0.035), (15, 7), 27).abs();
        let heat = ramp(0.06, 0.0, stream) * ramp(2.9, 0.4, out)
            + ramp(0.62, 0.45, out + 0.2 * mottle(point));
        let spill = molten(0.2) * 0.12 * ramp(0.25, 0.0, stream) * ramp(2.9, 0.4, out);
        [rgb(56, 54, 60) * (1.0 + mottle(point)), molten(0.8 * heat) * ramp(0.0, 0.4, heat) + spill]
    };
    Sky {
        zenith: rgb(40, 24, 30),
        horizon: rgb(204, 88, 40),
        sun: towards(35.0, 26.0),
        sunlight: rgb(255, 120, 56),
        disc: 0.036,
        is_moon: false,
        clouds: Clouds {
            cover: 0.2,
            colours: [rgb(46, 32, 34), rgb(150, 68, 42)],
            drift: Vec2::new(0.35, 0.7),
        },
        land: Land { height, colour, haze: 0.028 },
    }
}

/// Snowy peaks under a moon.
pub fn storm() -> Sky {
    let colour = |point: Vec3, normal: Vec3| {
        let snow = ramp(0.54, 0.66, normal.z + 0.16 * mottle(point) + 0.22 * (point.z - 0.7));
        // The valleys lie in the shadow of the clouds.
        [
            rgb(84, 88, 102).lerp(rgb(226, 232, 244), snow) * (0.3 + 0.8 * ramp(0.0, 0.9, point.z)),
            Vec3::ZERO,
        ]
    };
    Sky {
        zenith: rgb(28, 38, 64),
        horizon: rgb(126, 146, 178),
        sun: towards(335.0, 30.0),
        sunlight: rgb(150, 174, 220),
        disc: 0.042,
        is_moon: true,
        clouds: Clouds {
            cover: 0.16,
            colours: [rgb(40, 48, 70), rgb(110, 126, 160)],
            drift: Vec2::new(0.8, 0.5),
        },
        land: Land {
            height: |place| {
                (0.22 + 1.75 * far(place))
                    * crests(place, 8, 18).powf(1.3)
                    * ramp(2.1, 3.0, place.length())
            },
            colour,
            haze: 0.06,
        },
    }
}
