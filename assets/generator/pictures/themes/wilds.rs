//! Open country, for the Wilds: turf and living rock.

use glam::Vec2;

use crate::catalogue::Catalogue;
use crate::masonry::patterns::{facets, grain, jostled, sites, specks};
use crate::masonry::rock::Rock;
use crate::material::{Surface, rgb};
use crate::noise::{heading, ramp, random, smooth};
use crate::shapes::segment;
use crate::storage::Quality;

pub fn add(catalogue: &mut Catalogue) {
    let quality = Quality { colour: 40.0, relief_halvings: 2, ..Quality::SURFACE };
    catalogue.material("turf", turf).quality = quality;
    catalogue.material("crag", crag).quality = quality;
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
