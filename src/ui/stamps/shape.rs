//! The interface's shapes. Lengths are in dots from a shape's centre, and whatever is white takes
//! its quad's colour.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, vec2};

use super::brush::{BLACK, Brush, diamond, gradient, polygon, rounded_box, segment};
use super::logo;

const WHITE: Vec3 = Vec3::ONE;
/// How far a shadow reaches beyond its shape.
const SHADOW: f32 = 3.0;

/// One of the directions that a shape can point in. There are few enough to keep them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::ui) struct Heading(i32);

impl Heading {
    const COUNT: i32 = 96;

    pub(in crate::ui) fn of(direction: Vec2) -> Self {
        let steps = (direction.to_angle() / TAU * Self::COUNT as f32).round() as i32;
        Self(steps.rem_euclid(Self::COUNT))
    }

    /// The steps between headings in this share of a turn. Any share above 0 has some.
    pub(in crate::ui) fn steps_in(share: f32) -> i32 {
        (share.clamp(0.0, 1.0) * Self::COUNT as f32).ceil() as i32
    }

    /// A point as a shape sees it that points along x.
    fn unturn(self, point: Vec2) -> Vec2 {
        Vec2::from_angle(-TAU * self.0 as f32 / Self::COUNT as f32).rotate(point)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::ui) enum Shape {
    /// A cut gem of this radius.
    Diamond(i32),
    Disc(i32),
    Arrow(Heading),
    Chevron(Heading),
    Tick,
    Cross,
    Padlock,
    Heart,
    Crosshair,
    /// A slash of this length, which points away from the crosshair.
    HitMark(Heading, i32),
    /// The middle of an arc of this radius, with a barb that points outwards.
    WoundArc(Heading, i32),
    /// Part of a fine ring of this radius, between two numbers of steps clockwise from its top.
    Arc(i32, [i32; 2]),
    /// The frame and the trough of a gauge of this size, and what fills it.
    Gauge(IVec2),
    GaugeFill(IVec2),
    /// A dark diamond of this radius, with a rim.
    Socket(i32),
    KeyCap(IVec2),
    /// The dark face and the brass ring of a compass of this radius.
    CompassFace(i32),
    CompassRing(i32),
    /// The ornament in a frame's corner. The signs point into the frame.
    Corner(IVec2),
    /// A rule of this width, with a diamond in its middle.
    Flourish(i32),
    /// One row or column, which fades in over this many dots. It has no shadow.
    Ramp(IVec2),
    /// The game's name and emblem, at this height.
    Logo(i32),
}

impl Shape {
    pub(super) fn bounds(self) -> [Vec2; 2] {
        let half = match self {
            Self::Diamond(radius) | Self::Disc(radius) | Self::Socket(radius) => {
                Vec2::splat(radius as f32 + 1.0)
            }
            Self::CompassFace(radius) | Self::CompassRing(radius) | Self::Arc(radius, _) => {
                Vec2::splat(radius as f32 + 6.0)
            }
            Self::Arrow(_) | Self::Chevron(_) | Self::Crosshair | Self::HitMark(..) => {
                Vec2::splat(9.0)
            }
            Self::Tick | Self::Cross | Self::Padlock => Vec2::splat(6.0),
            Self::Heart | Self::Corner(_) => Vec2::splat(16.0),
            Self::WoundArc(_, radius) => Vec2::splat(radius as f32 * 0.42),
            Self::Gauge(size) | Self::GaugeFill(size) | Self::KeyCap(size) => {
                size.as_vec2() / 2.0 + 1.0
            }
            Self::Flourish(width) => vec2(width as f32 / 2.0, 6.0),
            Self::Ramp(length) => return [Vec2::ZERO, length.abs().as_vec2()],
            Self::Logo(height) => logo::SIZE / 2.0 * height as f32 / logo::SIZE.y,
        };
        [-half - SHADOW, half + SHADOW]
    }

    pub(super) fn paint(self, brush: &mut Brush) {
        let point = brush.point;
        match self {
            Self::Diamond(radius) => {
                let facets = 1.0 - 0.1 * brush.share(-point.x) - 0.18 * brush.share(-point.y);
                brush.outlined(diamond(point, radius as f32), WHITE * facets);
            }
            Self::Disc(radius) => brush.outlined(point.length() - radius as f32, WHITE),
            Self::Arrow(heading) => {
                let corners = [[6.0, 0.0], [-4.5, 4.4], [-2.2, 0.0], [-4.5, -4.4]];
                brush.outlined(polygon(heading.unturn(point), &corners), WHITE);
            }
            Self::Chevron(heading) => {
                let corners = [[3.0, 0.0], [-2.6, 4.8], [-0.2, 0.0], [-2.6, -4.8]];
                brush.outlined(polygon(heading.unturn(point), &corners), WHITE);
            }
            Self::Tick => {
                let from_foot = |end| segment(point, vec2(-1.4, 3.0), end);
                let distance = from_foot(vec2(-4.0, 0.2)).min(from_foot(vec2(4.0, -3.4)));
                brush.outlined(distance - 0.9, WHITE);
            }
            Self::Cross => {
                brush.outlined(segment(point.abs(), Vec2::ZERO, Vec2::splat(3.0)) - 0.9, WHITE);
            }
            Self::Padlock => padlock(brush),
            Self::Heart => heart(brush),
            Self::Crosshair => crosshair(brush),
            Self::HitMark(heading, length) => {
                let half = length as f32 / 2.0;
                let corners = [[-half, 0.0], [half - 1.5, -1.2], [half, 0.0], [half - 1.5, 1.2]];
                brush.outlined(polygon(heading.unturn(point), &corners), WHITE);
            }
            Self::WoundArc(heading, radius) => wound_arc(brush, heading, radius as f32),
            Self::Arc(radius, steps) => arc(brush, radius as f32, steps),
            Self::Gauge(size) => gauge(brush, size),
            Self::GaugeFill(size) => gauge_fill(brush, size),
            Self::Socket(radius) => {
                let distance = diamond(point, radius as f32);
                brush.outlined(distance, WHITE * (0.88 - 0.12 * point.y / radius as f32));
                brush.fill(distance + 1.2, WHITE * (0.14 + 0.08 * point.y / radius as f32));
            }
            Self::KeyCap(size) => key_cap(brush, size),
            Self::CompassFace(radius) => {
                // It is opaque because blending is dear on a software adapter.
                let glow = 1.0 - point.length_squared() / (radius * radius) as f32;
                brush.fill(point.length() - radius as f32, BLACK + Vec3::splat(0.06 * glow));
            }
            Self::CompassRing(radius) => compass_ring(brush, radius as f32),
            Self::Corner(inward) => corner(brush, point * inward.as_vec2()),
            Self::Flourish(width) => flourish(brush, width as f32 / 2.0),
            Self::Ramp(length) => {
                let share = point.dot(length.as_vec2()) / length.length_squared() as f32;
                let share = (share + f32::from(length.min_element() < 0)).clamp(0.0, 1.0);
                brush.wash(WHITE, share * share * (3.0 - 2.0 * share));
            }
            Self::Logo(height) => {
                let zoom = logo::SIZE.y / height as f32;
                (brush.point, brush.pixel) = (point * zoom, brush.pixel * zoom);
                logo::paint(brush);
            }
        }
    }
}

/// Brass that is lit from above. `depth` is -1 at its top and 1 at its foot.
fn brass(depth: f32) -> Vec3 {
    gradient(
        depth,
        &[(-1.0, [0.95, 0.82, 0.54]), (0.0, [0.7, 0.53, 0.28]), (1.0, [0.45, 0.31, 0.16])],
    )
}

fn padlock(brush: &mut Brush) {
    let point = brush.point;
    let shackle = (segment(point, vec2(0.0, -2.4), vec2(0.0, 2.0)) - 2.4).abs() - 0.7;
    brush.outlined(rounded_box(point - Vec2::Y * 2.2, vec2(4.2, 3.2), 1.0).min(shackle), WHITE);
    brush.fill(segment(point, vec2(0.0, 1.6), vec2(0.0, 2.8)) - 0.8, BLACK);
}

fn heart(brush: &mut Brush) {
    let point = brush.point;
    let half = vec2(point.x.abs(), point.y);
    let lobe = half.distance(vec2(5.0, -3.6)) - 6.0;
    let tip = polygon(half, &[[-4.0, -4.0], [5.0, -4.0], [9.4, 0.5], [0.0, 10.5], [-4.0, 6.2]]);
    let distance = lobe.min(tip);
    brush.halo(distance, SHADOW, BLACK, 0.85);
    brush.fill(distance, brass(point.y / 11.0));
    brush.fill(distance + 0.9, BLACK);
    let depth = point.distance(vec2(-3.0, -4.0));
    let flesh = [(0.0, [1.0, 0.3, 0.24]), (6.0, [0.76, 0.08, 0.1]), (15.0, [0.32, 0.01, 0.05])];
    brush.fill(distance + 1.4, gradient(depth, &flesh));
    let glint = segment(point, vec2(-7.2, -4.6), vec2(-5.4, -6.2)) - 0.5;
    brush.halo(glint, 1.2, Vec3::new(1.0, 0.9, 0.85), 0.8);
}

fn crosshair(brush: &mut Brush) {
    let [near, far] = [brush.point.abs().min_element(), brush.point.abs().max_element()];
    let (middle, half) = (brush.snapped(6.0), vec2(brush.snapped(2.0), brush.snapped(0.5)));
    let tick = rounded_box(vec2(far - middle, near), half, 0.0);
    let distance = tick.min(brush.point.length() - 0.8);
    brush.halo(distance, 1.4, BLACK, 0.7);
    brush.fill(distance, WHITE);
}

fn wound_arc(brush: &mut Brush, heading: Heading, radius: f32) {
    let point = heading.unturn(brush.point);
    let (out, aside) = ((point + Vec2::X * radius).length() - radius, point.y.abs());
    let along = aside / (radius * 0.4);
    let blade = (out - 1.0).abs() - 2.2 * (1.0 - along * along);
    let barb = (0.6 * (out - 11.0) + 0.8 * aside).max(-out);
    let (distance, strength) = (blade.min(barb), (4.0 * (1.0 - along)).clamp(0.0, 1.0));
    brush.halo(distance, SHADOW, WHITE * 0.35, 0.7 * strength);
    brush.wash(WHITE, brush.share(distance) * strength);
}

fn arc(brush: &mut Brush, radius: f32, steps: [i32; 2]) {
    let [from, to] = steps.map(|step| TAU * step as f32 / Heading::COUNT as f32);
    let angle = brush.point.perp().to_angle().rem_euclid(TAU);
    let nearest = |angle: f32| brush.point.distance(-Vec2::from_angle(angle).perp() * radius);
    let distance = nearest(angle.clamp(from, to)).min(nearest(from)).min(nearest(to));
    brush.outlined(distance - 1.0, WHITE);
}

/// The distance to a bar with pointed ends, and how far down it the point is, from -1 to 1.
fn pointed_bar(brush: &Brush, size: IVec2) -> (f32, f32) {
    let (at, half) =
        (brush.point.abs(), vec2(size.x as f32 / 2.0, brush.snapped(size.y as f32 / 2.0)));
    ((at.y - half.y).max(0.8 * (at.x - half.x) + 0.6 * at.y), brush.point.y / half.y)
}

fn gauge(brush: &mut Brush, size: IVec2) {
    let (distance, depth) = pointed_bar(brush, size);
    brush.halo(distance, SHADOW, BLACK, 0.7);
    brush.fill(distance, brass(depth * 0.8));
    brush.fill(distance + brush.snapped(0.7), BLACK * (2.5 + 1.5 * depth));
}

fn gauge_fill(brush: &mut Brush, size: IVec2) {
    let (distance, depth) = pointed_bar(brush, size);
    let gloss = [(-0.7, [0.85; 3]), (-0.35, [1.0; 3]), (0.1, [0.76; 3]), (0.8, [0.48; 3])];
    let inset = brush.snapped(0.7) + if size.y > 6 { brush.snapped(0.7) } else { 0.0 };
    brush.fill(distance + inset, gradient(depth, &gloss));
}

fn key_cap(brush: &mut Brush, size: IVec2) {
    let (point, rim) = (brush.point, brush.snapped(0.7));
    let half = (size.as_vec2() / 2.0).map(|length| brush.snapped(length));
    let distance = rounded_box(point, half, 3.0);
    brush.outlined(distance, brass(point.y / half.y) * 0.85);
    let top = rounded_box(point + Vec2::Y * rim, half, 3.0).max(distance);
    brush.fill(top + rim, Vec3::new(0.13, 0.11, 0.13) * (1.0 - 0.4 * point.y / half.y));
}

fn compass_ring(brush: &mut Brush, radius: f32) {
    let (point, out) = (brush.point, brush.point.length() - radius);
    let band = (out + 1.5).abs() - 2.2;
    brush.halo(band, SHADOW, BLACK, 0.7);
    brush.fill(band, BLACK * 2.5);
    brush.fill(out.abs() - 0.7, brass(point.y / radius));
    brush.fill((out + 3.2).abs() - 0.25, brass(-point.y / radius) * 0.7);
    let folded = vec2(point.abs().max_element() - radius + 1.0, point.abs().min_element());
    brush.fill(diamond(folded, 2.6), brass(point.y / radius - 0.3));
    let north = [[0.0, -6.5], [4.0, 0.0], [0.0, 4.0], [-4.0, 0.0]];
    let north = polygon(point + Vec2::Y * radius, &north);
    brush.outlined(north, brass(brush.share(-point.x) - 1.0));
}

/// `point` is measured into the frame from its corner.
fn corner(brush: &mut Brush, point: Vec2) {
    let folded = vec2(point.max_element(), point.min_element());
    let arm = polygon(folded, &[[-0.8, -0.8], [16.0, 0.3], [4.0, 1.6], [2.6, 2.6]]);
    brush.fill(arm.min(diamond(point, 3.2)), brass(folded.x / 16.0 - 0.8));
    brush.fill(diamond(point, 1.3), BLACK);
}

fn flourish(brush: &mut Brush, half: f32) {
    let at = brush.point.abs();
    let left = (1.0 - at.x / half).max(0.0);
    let rule = (at.y - 0.7 * left.sqrt()).max(9.0 - at.x);
    brush.wash(brass(-0.2), brush.share(rule) * (3.0 * left).min(1.0));
    let studs = diamond(at - Vec2::X * 10.0, 2.0).min(diamond(at, 1.8));
    brush.fill((diamond(at, 4.6).abs() - 0.4).min(studs), brass(brush.point.y / 8.0 - 0.4));
}
