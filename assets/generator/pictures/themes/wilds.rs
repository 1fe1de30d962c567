//! Open country, for the Wilds: turf, living rock, snow, open lava and cloud.

use glam::{Vec2, Vec3};

use crate::SIZE;
use crate::catalogue::Catalogue;
use crate::figure::grain::blotches;
use crate::masonry::patterns::{crazing, facets, grain, jostled, sites, specks};
use crate::masonry::rock::Rock;
use crate::material::{Surface, rgb};
use crate::noise::{heading, ramp, random, smooth};
use crate::picture::Sample;
use crate::shapes::segment;
use crate::storage::Quality;
use crate::themes::ash::molten;

pub fn add(catalogue: &mut Catalogue) {
    let quality = Quality { colour: 40.0, relief_halvings: 2, ..Quality::SURFACE };
    catalogue.material("turf", turf).quality = quality;
    catalogue.material("crag", crag).quality = quality;
    catalogue.material("snow", snow).quality = quality;
    catalogue.material("magma", magma).quality = quality;
    catalogue.postcard("cloud", |mask| {
        mask.draw(SIZE, |x, y| cloud(Vec2::new(x as f32, (SIZE - y) as f32) / SIZE as f32))
    });
}

/// Short grass with a few daisies. It has no large patches, which would show where it repeats.
pub fn turf(point: Vec2) -> Surface {
    let green = rgb(82, 112, 48).lerp(rgb(112, 130, 58), 0.5 + 0.6 * smooth(point, (7, 7), 3));
    let mut top = Surface::new(0.0, green * 0.7);
    for layer in 0..3 {
        for (id, offset) in sites(point, (34, 34), 10 * layer) {
            let lean = heading(id, layer) * 0.9;
            let along = 0.5 + 0.5 * offset.dot(lean) / 0.81;
            if segment(offset, -lean, lean) < 0.2 * (1.05 - along) {
                let tone = 0.75 + 0.3 * along + 0.35 * random(id, 5 + layer);
                top = top.over(Surface::new(0.0006 * layer as f32 + 0.003 * along, green * tone));
            }
        }
    }
    let flower = specks(point, 22, 0.035, 7);
    let petals = if flower.chance > 0.5 { rgb(226, 222, 200) } else { rgb(226, 190, 70) };
    top.covered(Surface::new(0.005, petals), ramp(0.5, 0.7, flower.dome)).rough(0.95)
}

/// A cliff of bedded rock, which has broken along its joints.
fn crag(point: Vec2) -> Surface {
    let rock = Rock {
        colours: [rgb(134, 124, 110), rgb(164, 148, 124)],
        stain: rgb(116, 100, 84),
        ruggedness: 0.7,
        wear: 0.0,
        roughness: 0.9,
    };
    let bent = jostled(point, 5, 0.02, 4);
    let (beds, blocks) = (facets(bent, (2, 6), 31), facets(bent, (5, 9), 35));
    rock.face(point, 0.1 * beds + 0.035 * blocks, 0.5 + grain(point, (2, 12), 9))
        .shaded(0.72 + 0.7 * beds)
        .streaked(point.into(), 0.3)
}

/// Drifts that the wind has rippled.
fn snow(point: Vec2) -> Surface {
    let ripples = smooth(jostled(point, 4, 0.06, 2), (3, 9), 5) + 0.25 * grain(point, (12, 20), 6);
    let colour = rgb(176, 188, 208).lerp(rgb(208, 214, 226), 0.5 + 0.5 * ripples);
    Surface::new(0.006 * ripples, colour).rough(0.7)
}

/// Lava with only a thin skin. All of it glows, so that a lake of it is still bright from afar.
fn magma(point: Vec2) -> Surface {
    let skin = ramp(0.0, 0.3, crazing(jostled(point, 5, 0.04, 3), (4, 4), 8));
    let heat =
        0.75 - skin * (0.8 + 0.35 * smooth(point, (3, 3), 9)) + 0.12 * grain(point, (9, 9), 4);
    Surface::new(0.002 * skin, Vec3::ZERO).rough(0.35).glowing(molten(heat))
}

/// A low bank of cloud, lit from above. It glows, since no lamp reaches one. Here y is upward.
fn cloud(point: Vec2) -> Sample {
    let thickness = |at: Vec2| {
        let from_middle = (at - Vec2::new(0.5, 0.12)) / Vec2::new(0.44, 0.2);
        1.0 - from_middle.length() + 0.16 * blotches(Vec3::new(7.0 * at.x, 11.0 * at.y, 2.5))
    };
    let lit = 0.35 + 2.0 * point.y + 2.4 * (thickness(point) - thickness(point + Vec2::Y * 0.02));
    let coverage = ramp(0.0, 0.3, thickness(point)) * ramp(0.0, 0.09, point.y);
    Sample {
        coverage,
        ..Sample::glowing(rgb(104, 120, 158).lerp(rgb(196, 208, 232), ramp(0.2, 1.3, lit)))
    }
}
