//! A layer of heaped cloud, through which each line of sight is followed.

use std::sync::LazyLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Sky;
use crate::noise::{mix, ramp, smooth};

/// The layer's base is at a height of 1, and it is this thick.
const THICKNESS: f32 = 0.5;
/// Beyond this distance, clouds are lost in the haze.
const RANGE: f32 = 11.0;

/// Noise that is worked out once, since each texel needs hundreds of values of it.
struct Table(Vec<f32>);

impl Table {
    const SIDE: i32 = 512;

    fn of(noise: impl Fn(Vec2) -> f32) -> Self {
        let place = |index: i32| {
            IVec2::new(index % Self::SIDE, index / Self::SIDE).as_vec2() / Self::SIDE as f32
        };
        Self((0..Self::SIDE * Self::SIDE).map(|index| noise(place(index))).collect())
    }

    fn at(&self, point: Vec2) -> f32 {
        // The offset keeps the place positive, so that a cast rounds it down.
        let scaled = (point + 16.0) * Self::SIDE as f32;
        let (cell, within) = (scaled.as_ivec2(), scaled - scaled.as_ivec2().as_vec2());
        let value = |x: i32, y: i32| {
            let place = (cell + IVec2::new(x, y)) & (Self::SIDE - 1);
            self.0[(place.y * Self::SIDE + place.x) as usize]
        };
        mix(
            mix(value(0, 0), value(1, 0), within.x),
            mix(value(0, 1), value(1, 1), within.x),
            within.y,
        )
    }
}

/// Where the clouds are, from about -1 to 1.
static COVER: LazyLock<Table> = LazyLock::new(|| {
    Table::of(|point| {
        (0..4)
            .map(|octave| {
                smooth(point, (7 << octave, 7 << octave), 40 + octave)
                    * 0.7
                    * 0.5_f32.powi(octave as i32)
            })
            .sum()
    })
});
/// Round swellings with creases between them, whose mean is about 0.
static BILLOWS: LazyLock<Table> = LazyLock::new(|| {
    let octave = |point: Vec2, octave: u32| {
        (smooth(point + 0.13 * octave as f32, (6 << octave, 6 << octave), 50 + octave).abs() - 0.3)
            * 0.62_f32.powi(octave as i32)
    };
    Table::of(|point| (0..5).map(|number| octave(point, number)).sum())
});

pub(super) struct Clouds {
    /// Cover runs from about -0.3 for a few clouds to 0.4 for an overcast sky.
    pub cover: f32,
    /// The colours of cloud in shadow and in light.
    pub colours: [Vec3; 2],
    /// Other values give other clouds.
    pub drift: Vec2,
}

impl Clouds {
    /// Returns how deep in cloud a point is, which is negative outside.
    fn depth(&self, sun: Vec3, point: Vec3) -> f32 {
        let up = (point.z - 1.0) / THICKNESS;
        // The sun shines through a gap.
        let gap =
            (0.4 + self.cover) * ramp(0.85, 0.1, point.xy().distance(sun.xy() * point.z / sun.z));
        let heap = COVER.at(point.xy() / 12.0 + self.drift) + self.cover
            - gap
            - 0.75 * up * up
            - 0.55 * ramp(0.16, 0.0, up);
        if heap < -0.3 {
            return heap;
        }
        // Three slanted planes of flat noise stand in for noise through space.
        let billows = BILLOWS.at((point.xy() + 0.5 * point.z) * 0.42)
            + BILLOWS.at((point.xz() + 0.4 * point.y) * 0.46)
            + BILLOWS.at((point.zy() - 0.4 * point.x) * 0.44);
        heap + 0.23 * billows * ramp(-0.3, -0.15, heap)
    }

    /// Returns what is seen in a direction, with `behind` beyond the clouds.
    pub fn over(&self, sky: &Sky, view: Vec3, behind: Vec3) -> Vec3 {
        // The layer curves down with the earth, and so meets the horizon.
        let ray = view.with_z(view.z * 0.93 + 0.07);
        let sun = sky.sun.with_z(sky.sun.z * 0.93 + 0.07);
        let (air, glare) = (sky.air(view), ramp(1.1, 0.0, view.distance(sky.sun)).powi(2));
        let (mut run, end) = (1.0 / ray.z, ((1.0 + THICKNESS) / ray.z).min(RANGE));
        let (mut colour, mut clear) = (Vec3::ZERO, 1.0);
        while run < end && clear > 0.04 {
            let point = ray * run;
            let depth = self.depth(sun, point);
            let stride = (0.01 + 0.0035 * run) * (1.0 + 16.0 * (-depth).max(0.0));
            if depth > 0.0 {
                let [near, far] = [0.035, 0.2].map(|step| self.depth(sun, point + sky.sun * step));
                let (sunlit, up) = (
                    (-7.0 * (near.max(0.0) + (far + 0.05).max(0.0))).exp(),
                    (point.z - 1.0) / THICKNESS,
                );
                // Even deep in shadow, a swelling is paler on its side towards the sun.
                let facing = ramp(-0.13, 0.06, depth - near);
                let own = self.colours[0] * (0.5 + 0.9 * up + 0.6 * facing)
                    + (self.colours[1] * 0.8 + sky.sunlight * glare)
                        * (0.9 * sunlit + 0.14 * facing * facing);
                let hidden = clear * (1.0 - (-stride * 55.0 * ramp(0.0, 0.1, depth)).exp());
                colour += own.lerp(air, ramp(-1.0, RANGE, run)) * hidden;
                clear -= hidden;
            }
            run += stride;
        }
        // A thin veil of ice cloud lies far above the heaps.
        let high = view.xy() / (view.z + 0.2);
        let streaks = Vec2::new(0.035 * high.x + 0.02 * high.y, 0.2 * high.y - 0.1 * high.x)
            + 0.025 * COVER.at(high * 0.1);
        let veil = ramp(-0.3, 0.9, BILLOWS.at(streaks) + 0.3 * BILLOWS.at(high * 0.6))
            * ramp(-0.25, 0.45, COVER.at(high * 0.07 + self.drift));
        let behind = behind + self.colours[1] * (0.22 + 0.3 * glare) * veil;
        colour + behind * (clear - 0.04).max(0.0) + self.colours[0] * 0.04
    }
}
