//! Which pixels can show a part of the world.

use glam::{BVec3, IVec2, UVec2, Vec2, Vec3};

use crate::render::layout::Frame;

/// What is nearer than this may be anywhere in the picture.
const NEAREST: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Projection<'a>(&'a Frame);

impl<'a> Projection<'a> {
    pub(super) fn new(frame: &'a Frame) -> Self {
        Self(frame)
    }

    /// A place as the shaders measure it, from the camera's cell.
    pub(super) fn relative(self, place: Vec3) -> Vec3 {
        place - IVec2::from(self.0.camera_cell).extend(0).as_vec3()
    }

    /// The first column and row, and those past the last, that can show a box as it slides along
    /// `sweep`. Returns `None` if it is out of view.
    pub(super) fn cover(self, low: Vec3, high: Vec3, sweep: Vec3) -> Option<[u32; 4]> {
        let Frame { eye, forward, centre, size, focal_length, .. } = *self.0;
        let (forward, centre, size) = (Vec2::from(forward), Vec2::from(centre), UVec2::from(size));
        let (mut first, mut end, mut is_ahead) = (Vec2::MAX, Vec2::MIN, false);
        // Each corner as its way right and down, and its depth.
        let corners: [Vec3; 16] = std::array::from_fn(|bits| {
            let corner = Vec3::select(BVec3::from([1, 2, 4].map(|bit| bits & bit > 0)), high, low);
            let away = corner + sweep * (bits / 8) as f32 - Vec3::from(eye);
            Vec3::new(forward.perp_dot(away.truncate()), -away.z, forward.dot(away.truncate()))
        });
        for ahead in corners.iter().filter(|corner| corner.z > NEAREST) {
            // The solid is convex, so it is cut where lines between its corners pass the camera.
            let behind = corners.iter().filter(|corner| corner.z <= NEAREST);
            let cuts = behind.map(|it| it.lerp(*ahead, (NEAREST - it.z) / (ahead.z - it.z)));
            for point in cuts.chain([*ahead]) {
                let pixel = centre + point.truncate() * focal_length / point.z.max(NEAREST);
                (first, end, is_ahead) = (first.min(pixel), end.max(pixel), true);
            }
        }
        let [first, end] = [first.floor(), end.ceil()].map(|pixel| pixel.as_uvec2().min(size));
        (is_ahead && first.cmplt(end).all()).then_some([first.x, first.y, end.x, end.y])
    }
}
