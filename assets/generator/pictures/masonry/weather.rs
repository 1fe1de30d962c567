//! What time does to a surface: stains, cracks, damp, moss and snow.

use glam::{Vec2, Vec3};

use super::patterns::{facets, grain, specks};
use super::wall::Tile;
use crate::material::{Surface, rgb};
use crate::noise::{mix, ramp, smooth};

impl Surface {
    pub fn shaded(self, factor: f32) -> Self {
        Self { colour: self.colour * factor.max(0.0), ..self }
    }

    pub fn tinted(self, colour: Vec3, part: f32) -> Self {
        Self { colour: self.colour.lerp(colour, part.clamp(0.0, 1.0)), ..self }
    }

    /// Multiplies the colour, so that the grain shows through.
    pub fn stained(self, filter: Vec3, part: f32) -> Self {
        self.tinted(self.colour * filter, part)
    }

    /// Blends towards another surface.
    pub fn covered(self, other: Self, part: f32) -> Self {
        let roughness = mix(self.roughness, other.roughness, part);
        Self { height: mix(self.height, other.height, part), roughness, ..self }
            .tinted(other.colour, part)
    }

    pub fn cracked(self, crack: f32) -> Self {
        self.raised(-0.004 * crack).shaded(1.0 - 0.75 * crack.min(1.1))
    }

    /// Water darkens a surface and makes it shine.
    pub fn wet(self, part: f32) -> Self {
        self.shaded(1.0 - 0.36 * part).rough(mix(self.roughness, self.roughness.min(0.24), part))
    }

    /// Fills whatever is below `level` with water, which also soaks the ground around it.
    pub fn flooded(self, level: f32) -> Self {
        let depth = level - self.height;
        let soaked = self.wet(ramp(-0.006, -0.001, depth));
        let water = Self { height: level, ..soaked }.tinted(rgb(30, 36, 40), 60.0 * depth);
        soaked.covered(water.rough(0.06), ramp(-0.0003, 0.0003, depth))
    }

    /// Adds the dark streaks that rain leaves. An `amount` of 0.3 is light, and one of 1 heavy.
    pub fn streaked(self, tile: Tile, amount: f32) -> Self {
        let runs = 0.8 * tile.blotches((22, 2), 40) + 0.55 * smooth(tile.point, (5, 3), 41);
        self.stained(
            rgb(140, 136, 126),
            ramp(-0.25, 0.75, runs + amount - 0.5) * (0.5 + 0.5 * amount),
        )
    }

    /// Adds broad patches of soot or dirt, of the colour `filter`.
    pub fn soiled(self, tile: Tile, filter: Vec3, amount: f32) -> Self {
        self.stained(filter, ramp(-0.4, 0.6, tile.blotches((4, 4), 42) + amount - 0.5))
    }

    /// Grows moss, first in the hollows. An `amount` of 0 gives next to none, and 1 hides most.
    pub fn mossy(self, tile: Tile, amount: f32) -> Self {
        let growth =
            0.75 * tile.blotches((5, 5), 43) + 36.0 * (0.02 - self.height) + 1.3 * amount - 0.85;
        let damp = self.stained(rgb(176, 192, 132), 0.9 * ramp(-0.5, 0.0, growth));
        if growth < -0.2 {
            return damp;
        }
        let (tufts, fronds) =
            (0.4 - facets(tile.point, (60, 60), 44), grain(tile.point, (96, 96), 47));
        let lush = 0.35 + 0.9 * tufts + 0.5 * fronds + 0.6 * smooth(tile.point, (13, 13), 48);
        let colour = rgb(36, 46, 26).lerp(rgb(98, 108, 54), lush.clamp(0.0, 1.2));
        let height = self.height + 0.005 * ramp(0.0, 0.4, growth) + 0.003 * tufts + 0.0008 * fronds;
        let cover = ramp(0.0, 0.1, growth + 0.4 * tufts + 0.15 * fronds);
        damp.covered(Self::new(height + 0.001, colour).rough(1.0), cover)
    }

    /// Adds crusts of lichen or salt. An `amount` of 0.5 gives a few.
    pub fn crusted(self, tile: Tile, colour: Vec3, amount: f32) -> Self {
        let colony = tile.blotches((9, 9), 49) + amount - 1.0;
        let spot = specks(tile.point, 70, ramp(-0.35, 0.1, colony), 50).dome;
        let cover =
            ramp(0.0, 0.08, colony).max(ramp(0.2, 0.6, spot)) * ramp(0.01, 0.014, self.height);
        if cover == 0.0 {
            return self;
        }
        let crumbs = grain(tile.point, (80, 80), 54);
        self.raised(0.0005 * cover).tinted(colour, cover * (0.38 + 0.6 * crumbs))
    }

    /// Lets snow lie up to the height `level`, with a dusting just above it.
    pub fn snowed_in(self, point: Vec2, level: f32) -> Self {
        if level < self.height - 0.006 {
            return self;
        }
        let crust = grain(point, (24, 32), 55);
        let depth = level - self.height + 0.0016 * crust;
        let colour = rgb(164, 178, 200).lerp(rgb(196, 205, 219), ramp(0.0, 0.008, depth));
        let snow = Self::new(level.max(self.height) + 0.0007 * crust, colour * (1.0 + 0.1 * crust));
        self.tinted(colour, 0.13 * ramp(-0.004, 0.0, depth))
            .covered(snow.rough(0.7), ramp(-0.0008, 0.0014, depth))
    }
}
