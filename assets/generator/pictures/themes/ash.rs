//! Ash crater: basalt, iron and lava, under a burning sky.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::catalogue::Catalogue;
use crate::fittings::{self, fire_colours, flame};
use crate::masonry::{Metal, courses, facets, inlaid, stone};
use crate::material::{Surface, rgb};
use crate::noise::{patches, ramp, random, rough, smooth};
use crate::passage::passage;
use crate::shapes::{
    blend, block, crystal, egg, rod, round_arch, rounded_box, spun, stripes, turned, turns,
};
use crate::sky::{Sky, ridges};
use crate::solid::Solid;

pub fn add(catalogue: &mut Catalogue) {
    catalogue.material("ash-wall", basalt);
    catalogue.material("ash-lava", |point| crust(point, (4, 5), 0.014));
    catalogue.material("ash-furnace", furnace);
    catalogue.material("ash-floor", floor);
    catalogue.material("ash-door", door);
    catalogue.material("ash-window", bars);
    catalogue.material("ash-gate", |point| {
        fittings::gate(point, basalt(point), trim(), [rgb(70, 44, 36), rgb(96, 60, 44)], steel())
    });
    catalogue.material("ash-passage", |point| passage(point, trim(), floor));
    catalogue.sky("ash-sky", sky());
    catalogue.animated_prop("brazier", 8, brazier);
    catalogue.prop("obsidian", obsidian);
    catalogue.turning_prop("anvil", anvil);
}

fn trim() -> Vec3 {
    rgb(150, 96, 72)
}

fn floor(point: Vec2) -> Surface {
    crust(point, (5, 5), -0.004)
}

fn steel() -> Metal {
    Metal(rgb(104, 102, 108), rgb(122, 74, 50))
}

/// Returns the colour of lava, from dull red at a heat of 0 to yellow-white at 1.
fn molten(heat: f32) -> Vec3 {
    rgb(120, 16, 6)
        .lerp(rgb(255, 104, 16), ramp(0.0, 0.6, heat))
        .lerp(rgb(255, 226, 120), ramp(0.55, 1.1, heat))
}

/// Six-sided columns, broken across at different heights.
fn basalt(point: Vec2) -> Surface {
    const COLUMNS: i32 = 5;
    let across = (point.x + 0.02 * smooth(point, IVec2::new(COLUMNS, 2), 1)) * COLUMNS as f32;
    let (column, from_axis) =
        (IVec2::new((across.floor() as i32).rem_euclid(COLUMNS), 0), across - across.floor() - 0.5);
    let down = (point.y
        + random(column, 2)
        + 0.05 * from_axis * (random(column, 3) - 0.5)
        + 0.008 * rough(point, (14, 14), 4))
        * 3.0;
    let drum = column.with_y((down.floor() as i32).rem_euclid(3));
    let prism = (0.5 - from_axis.abs())
        .min(0.26 + 0.12 * from_axis * (random(column, 5) - 0.5) * 4.0)
        * 0.17;
    let height = (prism + 0.014 * random(drum, 6))
        * (0.55 + 0.45 * ramp(0.0, 0.05, stripes(down, 1.0)))
        + 0.0022 * facets(point, 11, 7);
    let rock = rgb(84, 80, 86)
        .lerp(rgb(122, 110, 106), random(drum, 8))
        .lerp(rgb(136, 82, 58), 0.7 * ramp(0.1, 0.7, rough(point, (10, 2), 9)));
    stone(
        point + random(drum, 10),
        height,
        rock * (0.35 + 0.65 * ramp(0.0, 0.012, prism))
            * (0.4 + 0.6 * ramp(0.0, 0.018, stripes(down, 1.0))),
    )
}

/// Cooled plates. The lava between them is up to about `width` wide.
fn crust(point: Vec2, plates: (i32, i32), width: f32) -> Surface {
    let plate = patches(
        point + 0.022 * Vec2::new(rough(point, (7, 7), 11), rough(point, (7, 7), 12)),
        plates,
        13,
    );
    let own = point + random(plate.id, 14);
    let width = width + 0.017 * smooth(point, IVec2::splat(3), 15);
    let inset = plate.inset + 0.003 - width.max(0.0);
    let warmth = ramp(0.03, 0.0, inset) * ramp(-0.003, 0.006, width);
    let rock = rgb(66, 62, 66).lerp(rgb(104, 94, 92), random(plate.id, 16))
        * (0.3 + 0.7 * ramp(0.0, 0.008, inset));
    let surface = stone(
        own,
        ramp(-0.004, 0.022, inset) * (0.018 + 0.004 * facets(own, 10, 17)),
        rock.lerp(rgb(190, 52, 16), 0.7 * warmth * warmth),
    );
    if width > 0.0 && inset < 0.002 {
        surface.glowing(molten(0.2 - inset * 46.0 + 0.3 * rough(point, (20, 20), 18)))
    } else {
        surface
    }
}

fn plating(point: Vec2, plates: IVec2) -> Surface {
    let plate = courses(point, plates, 0.0);
    let rivet = (plate.offset.abs() - 0.5 / plates.as_vec2() + 0.034).length();
    let sheet = steel().at(point + random(plate.id, 19), 0.012 * ramp(-0.002, 0.008, plate.inset));
    Surface {
        colour: sheet.colour
            * (0.65 + 0.4 * random(plate.id, 20))
            * (0.2 + 0.8 * ramp(0.0, 0.005, plate.inset)),
        ..sheet
    }
    .over(steel().bar(point, rivet, 0.012, 0.012))
}

fn furnace(point: Vec2) -> Surface {
    let mouth = round_arch(point, 0.24, 0.52).max(point.y - 0.8);
    let coal = patches(point, (16, 16), 21);
    let flames = (point.y - 0.3) * 2.0 + 0.5 * rough(point, (12, 3), 22);
    let fire = molten(if point.y > 0.7 + 0.04 * random(coal.id, 23) {
        1.0 - 60.0 * coal.inset
    } else {
        flames
    });
    let wall = plating(point, IVec2::splat(3));
    let soot = 1.0
        - 0.7
            * ramp(0.3, 0.0, (point.x - 0.5).abs() + 0.1 * rough(point, (14, 2), 24))
            * ramp(0.5, 0.3, point.y);
    let inside = Surface::new(0.0, fire).glowing(fire).over(Metal::iron().bar(
        point,
        stripes(point.x - 0.5, 0.075),
        0.012,
        0.008,
    ));
    inside
        .where_inside(mouth)
        .or_else(Surface { colour: wall.colour * soot, ..wall })
        .over(steel().plate(point, (mouth - 0.02).abs() - 0.03, 0.034))
}

fn door(point: Vec2) -> Surface {
    let local = point - 0.5;
    let teeth = local.length() - 0.21 - 0.04 * ramp(0.3, 0.2, stripes(turns(local) * 12.0, 1.0));
    let cog = steel().plate(point, teeth, 0.034);
    let seams = (local.length() - 0.14)
        .abs()
        .min(local.length() - 0.04)
        .min((stripes(turns(local), 1.0 / 3.0) * 6.3 * local.length()).max(local.length() - 0.14));
    plating(point, IVec2::new(2, 3))
        .over(Metal::iron().plate(point, local.y.abs() - 0.06, 0.024))
        .over(inlaid(cog, seams.max(0.0), molten(0.6)))
        .over(fittings::frame(point, Metal::iron()))
}

fn bars(point: Vec2) -> Surface {
    let from_bar = stripes(point.x - 0.5, 0.125);
    let collar = Vec2::new(from_bar, (point.y - 0.5).abs() * 0.6).length();
    steel()
        .bar(point, from_bar, 0.015, 0.0)
        .over(steel().bar(point, collar, 0.028, 0.0))
        .over(steel().plate(point, ((point.y - 0.5).abs() - 0.24).abs() - 0.02, 0.024))
        .over(fittings::frame(point, Metal::iron()))
}

fn sky() -> Sky {
    Sky {
        zenith: rgb(26, 16, 24),
        horizon: rgb(214, 82, 30),
        sun: Vec2::new(0.535, 0.2),
        sunlight: rgb(255, 110, 30),
        clouds: [rgb(28, 20, 24), rgb(132, 58, 40)],
        cloudiness: 0.3,
        land: rgb(24, 16, 18),
        skyline: |turn, range| {
            let volcano = (0.3 * (-(turn - 0.535).abs() * 19.0).exp()).min(0.21)
                + 0.012 * ridges(turn, 60, 25);
            ((0.15 - 0.03 * range as f32) * ridges(turn, 8, 26 + range)).max(if range == 1 {
                volcano
            } else {
                0.0
            })
        },
        snowline: 1.0,
    }
}

fn brazier(point: Vec3, time: f32) -> Solid {
    let profile = turned(point);
    // Space is folded into thirds, so that one leg stands for all three.
    let sector = spun(point, -(turns(point.xz()) * 3.0).round() / 3.0);
    let leg = rod(sector, (0.0, 0.01, 0.15), (0.0, 0.17, 0.05), [0.016; 2]).min(rod(
        sector,
        (0.0, 0.17, 0.05),
        (0.0, 0.43, 0.165),
        [0.016, 0.008],
    ));
    let bowl = ((profile.distance(Vec2::Y * 0.43) - 0.155).abs() - 0.008).max(point.y - 0.38);
    let hoops = (profile.distance(Vec2::new(0.15, 0.38)) - 0.014)
        .min(profile.distance(Vec2::new(0.055, 0.17)) - 0.014);
    let lumps = rough(point.xz(), (24, 24), 29);
    let coals = Solid::new(
        egg(point, Vec3::Y * 0.37, (0.13, 0.04, 0.13)) + 0.014 * lumps,
        molten(0.4 + 1.3 * lumps),
    )
    .glowing();
    Solid::new(leg.min(bowl).min(hoops), rgb(88, 78, 74)).glossy(0.5).or(coals).or(flame(
        point - Vec3::Y * 0.36,
        0.36,
        time,
        fire_colours(),
    ))
}

fn obsidian(point: Vec3) -> Solid {
    let spikes = [
        (0.0, 0.03, 0.66, -0.02, 0.075),
        (-0.08, -0.14, 0.42, 0.03, 0.055),
        (0.09, 0.15, 0.34, 0.05, 0.05),
        (0.0, -0.02, 0.2, 0.16, 0.04),
    ];
    let distance = spikes
        .map(|(foot, x, y, z, radius)| {
            crystal(spun(point - Vec3::X * foot, 0.03), Vec3::new(x, y, z), radius)
        })
        .into_iter()
        .fold(1.0, f32::min);
    let vein = rough(point.xy() + 0.5 * point.z, (5, 4), 30).abs() + 0.1 * point.y;
    let glass = if vein < 0.05 {
        Solid::new(distance, molten(1.0 - 16.0 * vein)).glowing()
    } else {
        Solid::new(distance, rgb(58, 48, 66)).glossy(1.0)
    };
    glass.or(Solid::new(
        (egg(point, Vec3::ZERO, (0.24, 0.06, 0.19)) + 0.02 * rough(point.xz(), (16, 16), 31))
            .max(-point.y),
        rgb(78, 72, 74),
    ))
}

fn anvil(point: Vec3) -> Solid {
    let bark = rough(Vec2::new(turns(point.xz()), point.y), (40, 4), 32);
    let stump = Solid::new(
        rounded_box(turned(point), (0.0, 0.09), (0.16, 0.09), 0.015) + 0.006 * bark,
        rgb(92, 62, 42) * (1.0 + bark),
    );
    let waist = blend(
        block(point, (0.0, 0.2, 0.0), (0.11, 0.02, 0.075), 0.006),
        block(point, (0.0, 0.27, 0.0), (0.045, 0.07, 0.035), 0.01),
        0.05,
    );
    let top = block(point, (-0.03, 0.355, 0.0), (0.15, 0.032, 0.058), 0.006).min(rod(
        point,
        (0.1, 0.342, 0.0),
        (0.28, 0.372, 0.0),
        [0.04, 0.005],
    ));
    let iron =
        Solid::new(blend(waist, top, 0.05), rgb(96, 98, 110) * (1.0 + ramp(0.38, 0.386, point.y)))
            .glossy(0.8);
    stump.or(iron).or(Solid::new(
        block(spun(point, 0.06), (-0.04, 0.399, 0.0), (0.085, 0.012, 0.02), 0.006),
        molten(0.7 + 4.0 * point.x),
    )
    .glowing())
}
