//! The signs that float round creatures. They are a few formulas, and so are drawn here and not
//! stored. Each is white, and takes its colour from a tint.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3, vec2};
use image::{Rgba, RgbaImage};

use super::brush::{BLACK, Brush, polygon, rounded_box, segment};
use crate::scene::Texture;

const SIDE: u32 = 96;
const WHITE: Vec3 = Vec3::ONE;

/// Each is the frame of its number in [`Sign::sheet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Target,
    Cross,
    Rise,
    Star,
    Sparkle,
    Ring,
    Flame,
    Speck,
    /// It lies behind the HUD's pictures, where no stamp can.
    Tile,
}

impl Sign {
    const ALL: [Self; 9] = {
        use Sign::*;
        [Target, Cross, Rise, Star, Sparkle, Ring, Flame, Speck, Tile]
    };

    pub(crate) fn sheet() -> Texture {
        let grid = UVec2::new(Self::ALL.len() as u32, 1);
        let image = move || {
            RgbaImage::from_fn(SIDE * grid.x, SIDE, |x, y| {
                let (sign, pixel) = (Self::ALL[(x / SIDE) as usize], 2.0 / SIDE as f32);
                let point = (vec2((x % SIDE) as f32, y as f32) + 0.5) * pixel - 1.0;
                let mut brush = Brush::new(point, pixel);
                sign.paint(&mut brush);
                let colour = brush.colour();
                let [red, green, blue] =
                    (colour.truncate() / colour.w.max(1e-4) * 255.0).to_array().map(|it| it as u8);
                // An even alpha glows, and an odd one takes light, or a quad's colour.
                let alpha = (colour.w * 255.0) as u8;
                let takes_light = sign == Self::Tile;
                Rgba([red, green, blue, alpha & !1 | u8::from(takes_light)])
            })
        };
        Texture::painting(UVec2::splat(SIDE), grid, image).with_holes(None)
    }

    /// Paints within a square from -1 to 1.
    fn paint(self, brush: &mut Brush) {
        let (point, out) = (brush.point, brush.point.length());
        let folded = vec2(point.abs().max_element(), point.abs().min_element());
        let within = (1.0 - out * out).max(0.0);
        let outline = match self {
            Self::Target => {
                let barb = polygon(folded, &[[0.3, 0.0], [0.82, -0.2], [0.82, 0.2]]);
                ((out - 0.58).abs() - 0.06).min(barb).min(out - 0.12)
            }
            Self::Cross => rounded_box(folded, vec2(0.72, 0.24), 0.1),
            Self::Rise => {
                let half = vec2(point.x.abs(), point.y);
                let arm = |top: f32| segment(half, vec2(0.0, top), vec2(0.52, top + 0.5)) - 0.15;
                arm(-0.6).min(arm(0.05))
            }
            Self::Star => {
                let corner = |index: usize| {
                    let reach = if index.is_multiple_of(2) { 0.8 } else { 0.38 };
                    (Vec2::from_angle(TAU * (index as f32 / 10.0 - 0.25)) * reach).to_array()
                };
                polygon(point, &std::array::from_fn::<_, 10, _>(corner))
            }
            Self::Sparkle => {
                brush.wash(WHITE, 0.6 * within.powi(4));
                let ray = polygon(folded, &[[0.95, 0.0], [0.14, 0.14], [-0.1, 0.0], [0.14, -0.14]]);
                return brush.fill(ray, WHITE);
            }
            Self::Ring => {
                let rim = (1.0 - ((out - 0.8) / 0.16).powi(2)).max(0.0);
                return brush.wash(WHITE, (0.75 * rim * rim).max(0.3 * out * within));
            }
            Self::Flame => {
                let low = (point.y + 1.0) / 2.0;
                let half = 0.95 * low * low * (1.0 - low.powi(4)).max(0.0).sqrt() + 0.01;
                return brush.wash(WHITE, (1.6 * (1.0 - point.x.abs() / half)).clamp(0.0, 1.0));
            }
            Self::Speck => return brush.wash(WHITE, 0.8 * within),
            Self::Tile => {
                let lit = (1.0 - point.distance(vec2(0.0, -0.2)) / 1.5).max(0.0);
                return brush.wash(WHITE * (0.16 + 0.84 * lit), 1.0);
            }
        };
        brush.fill(outline - 0.09, BLACK * 4.0);
        brush.fill(outline, WHITE);
    }
}
