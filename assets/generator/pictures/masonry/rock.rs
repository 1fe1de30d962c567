//! Stone, brick and the mortar between them.

use glam::{Vec2, Vec3};

use super::bond::Block;
use super::patterns::{cracks, facets, grain, jostled, specks, terraced};
use crate::material::Surface;
use crate::noise::{heading, mix, ramp, smooth};

/// A block's face stands about this high.
pub const FACE: f32 = 0.018;

#[derive(Clone, Copy)]
pub struct Rock {
    /// Each block has a shade between these.
    pub colours: [Vec3; 2],
    /// The colour of the minerals that stain it.
    pub stain: Vec3,
    /// This runs from 0 for a sawn face to 1 for one left as it was split.
    pub ruggedness: f32,
    /// This runs from 0 for sharp edges to 1 for badly chipped ones.
    pub wear: f32,
    pub roughness: f32,
}

impl Rock {
    /// The same rock, sawn smooth for carving.
    pub fn sawn(self) -> Self {
        Self { ruggedness: 0.12, ..self }
    }

    /// An unbroken face at `height`. `shade` chooses between the rock's colours.
    pub fn face(self, point: Vec2, height: f32, shade: f32) -> Surface {
        let (broad, fine) = (grain(point, (5, 7), 1), grain(point, (48, 56), 2));
        let bent = jostled(point, 12, 0.007, 3) + 0.0016 * fine;
        let (scars, nicks) = (facets(bent, (7, 10), 7), facets(bent, (23, 29), 10));
        let flakes = terraced(broad + 0.6 * scars, 3.0);
        let pit = ramp(0.42, 0.62, grain(point, (40, 52), 13) - 0.3 * broad);
        let fleck = specks(point, 150, 0.2, 17);

        let split = 0.03 * (scars - 0.38) + 0.0085 * (nicks - 0.38);
        let relief =
            self.ruggedness * split + mix(0.0024, 0.0062, self.ruggedness) * flakes + 0.0007 * fine
                - 0.002 * pit;
        let stained = ramp(-0.1, 0.7, grain(point, (3, 9), 21));
        let colour = self.colours[0].lerp(self.colours[1], shade).lerp(self.stain, 0.55 * stained);
        let tone =
            (1.0 + 0.3 * flakes + 0.2 * fine + 0.5 * self.ruggedness * (scars + nicks - 0.8))
                * (1.0 - 0.38 * pit)
                * (1.0 + 0.9 * fleck.dome * (fleck.chance - 0.45));
        Surface::new(height + relief, colour * tone).rough(self.roughness - 0.12 * broad)
    }

    /// One block, with chipped edges. Its joints are `joint` wide.
    pub fn block(self, block: &Block, joint: f32) -> Surface {
        let own = block.quarried();
        let lean = block.offset.dot(heading(block.id, 3)) * mix(0.012, 0.03, self.ruggedness);
        let level = FACE + mix(0.003, 0.007, self.ruggedness) * (block.chance(4) - 0.5);
        // A split face swells from its edges, which also keeps its hollows clear of the mortar.
        let swell = self.ruggedness * (0.003 + 0.007 * ramp(0.0, 0.05, block.inset));
        let face = self
            .face(own, level + lean + swell, block.chance(5))
            .shaded(0.78 + 0.4 * block.chance(6))
            .cracked(cracks(own, 0.5 * self.wear * block.chance(7), 22));
        if block.inset > 0.07 {
            return face;
        }

        let ragged = grain(own, (14, 14), 23);
        let inset = block.inset - joint / 2.0 + 0.0045 * self.wear * ragged;
        let bite =
            facets(own + 0.002 * ragged, (17, 17), 24) * ramp(-0.35, 0.55, smooth(own, (9, 9), 27));
        let chip = face.height + 0.6 * inset - 0.03 * self.wear * bite - 0.002;
        let arris = level - 0.007 + 1.8 * inset;
        let height = face.height.min(chip).min(arris);
        // A fresh break is paler than the weathered face, but dirt gathers beside the joint.
        let fresh = 1.0 + 0.3 * ramp(0.0, 0.0012, face.height - chip);
        let grime = mix(0.68, 1.0, ramp(-0.005, 0.04, inset + 0.02 * ragged));
        Surface { height, ..face }
            .shaded(fresh * grime * mix(0.45, 1.0, ramp(-0.002, 0.003, inset)))
    }
}

/// Gritty mortar or earth at about `height`, which has crumbled away in places.
pub fn mortar(point: Vec2, height: f32, colour: Vec3) -> Surface {
    let (sound, grit) = (grain(point, (7, 7), 28), specks(point, 96, 0.7, 29));
    let lost = ramp(0.0, -0.35, sound);
    Surface::new(
        height + 0.0025 * sound - 0.005 * lost + 0.0016 * grit.dome,
        colour * (1.0 + 0.4 * sound + grit.dome * (grit.chance - 0.2)) * (1.0 - 0.55 * lost),
    )
    .rough(1.0)
}
