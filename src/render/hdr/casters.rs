//! The sprites that are near enough to cast shadows.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};

use super::projection::Projection;
use crate::render::layout::{CONTACT_DROP, CONTACT_RADIUS, Caster, MAX_DECALS, SHADOW_DROP};
use crate::render::pictures::Pictures;
use crate::scene::{Label, Scene, Sprite};

/// A shadow fades out over the last quarter of this distance from the camera.
const REACH: f32 = 32.0;
/// The still sprites are looked through again when the camera enters another square of this side.
const SQUARE: f32 = 4.0;
/// How many of the nearest still sprites are tried in each frame.
const MOST_TRIED: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct SunAxes {
    /// The first of the axes that `in_sun_axes` in `decals.wgsl` measures along.
    towards: Vec2,
    /// The sun's slant, if sprites hide the sun.
    slant: Option<Vec2>,
}

impl SunAxes {
    /// Without a sun, `slant` is zero.
    pub(super) fn new(slant: Vec2, is_hidden: bool) -> Self {
        let towards = if slant.length() < 1e-3 { Vec2::X } else { slant.normalize() };
        Self { towards, slant: is_hidden.then_some(slant) }
    }
}

#[derive(Default)]
pub(super) struct Casters {
    /// All the still sprites and the camera's square, and the sprites that are near that.
    stills: Option<(Arc<[Sprite]>, IVec2, Vec<Sprite>)>,
}

impl Casters {
    /// The nearest sprites whose shadows can show.
    pub(super) fn in_view(
        &mut self,
        scene: &Scene,
        sun: SunAxes,
        pictures: &Pictures,
        projection: Projection,
    ) -> Vec<Caster> {
        let camera = scene.camera.position.as_vec2();
        let stills = self.stills_near(scene).iter().map(|&sprite| (sprite, scene.animation_frame));
        // An actor that is a prop is mostly a shot or a burst, which is made of light.
        let bodies = scene.actors.iter().filter(|actor| actor.sprite.label != Label::Prop);
        let all = stills.chain(bodies.map(|actor| (actor.sprite, actor.frame)));
        let mut casters = Vec::from_iter(all.filter_map(|(sprite, frame)| {
            let distance = Some(sprite.position.distance(camera)).filter(|&it| it < REACH)?;
            Some((distance, describe(sprite, frame, sun, pictures, projection)?))
        }));
        casters.sort_by(|a, b| a.0.total_cmp(&b.0));
        let reach = casters.get(MAX_DECALS as usize).map_or(REACH, |first_left| first_left.0);
        casters.truncate(MAX_DECALS as usize);
        let faded = |(distance, caster): (f32, Caster)| Caster {
            strength: (4.0 - 4.0 * distance / reach.max(1e-3)).min(1.0),
            ..caster
        };
        casters.into_iter().map(faded).collect()
    }

    fn stills_near(&mut self, scene: &Scene) -> &[Sprite] {
        let square = (scene.camera.position.as_vec2() / SQUARE).as_ivec2();
        self.stills.take_if(|(all, old, _)| !Arc::ptr_eq(all, &scene.sprites) || *old != square);
        let (.., near) = self.stills.get_or_insert_with(|| {
            let middle = (square.as_vec2() + 0.5) * SQUARE;
            let distance = |sprite: &Sprite| sprite.position.distance(middle);
            let all = scene.sprites.iter().copied();
            let mut near = Vec::from_iter(all.filter(|it| distance(it) < REACH + SQUARE));
            near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            near.truncate(MOST_TRIED);
            (scene.sprites.clone(), square, near)
        });
        near
    }
}

fn describe(
    sprite: Sprite,
    frame: u32,
    SunAxes { towards, slant }: SunAxes,
    pictures: &Pictures,
    projection: Projection,
) -> Option<Caster> {
    let (picture, [low, high]) = pictures.get(sprite.texture, frame)?;
    if low.x >= high.x {
        return None;
    }
    let foot = projection.relative(sprite.position.extend(sprite.foot));
    let widest = (CONTACT_RADIUS * (high.x - low.x)).max(0.5 - low.x).max(high.x - 0.5);
    let aside = Vec2::splat(widest * sprite.size);
    // Without a sun, only floors as high as the outline's lower edge take a shadow.
    let top = sprite.size * (1.0 - if slant.is_some() { low.y } else { high.y }) + 0.05;
    let drop = if slant.is_some() { SHADOW_DROP } else { CONTACT_DROP };
    let sweep = slant.map_or(Vec3::ZERO, |slant| (-slant * (top + drop)).extend(0.0));
    let corners = [foot - aside.extend(drop), foot + aside.extend(top)];
    let middle = Vec2::new(towards.dot(foot.truncate()), towards.perp_dot(foot.truncate()));
    let (first, end) = (middle - aside - Vec2::X * sweep.length(), middle + aside);
    Some(Caster {
        ground: [first.x, first.y, end.x, end.y],
        covered: projection.cover(corners[0], corners[1], sweep)?,
        outline: [low.x, low.y, high.x, high.y],
        foot: foot.into(),
        size: sprite.size,
        picture,
        strength: 1.0,
        padding: 0,
    })
}
