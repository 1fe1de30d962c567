//! Effects: small shaders that run over the finished world, before the HUD, in either renderer.

mod effect;

use glam::UVec2;
use wgpu::BufferUsages;

use super::canvas::picture_texture;
use super::device::{Buffer, Gpu, Handle, PassTimer, Texture, extent};
use super::shader::{Pipelines, Recorder, Variant};
use crate::Error;
use effect::APPLY;
pub(crate) use effect::Effect;

/// Which colour a picture keeps in each pixel's lowest byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ByteOrder {
    RedFirst,
    BlueFirst,
}

impl Variant for ByteOrder {
    fn overrides(self) -> Vec<(&'static str, u32)> {
        vec![("cub3d_is_blue_first", (self == Self::BlueFirst).into())]
    }
}

/// One or more effects on a device, each of which sees the result of the one before.
pub(super) struct EffectChain {
    gpu: Gpu,
    passes: Vec<Pipelines<ByteOrder>>,
    /// The copy of the picture that an effect reads.
    colours: Texture,
    seconds: Buffer,
    /// This frame's depths, which the caller supplies if `reads_depth`.
    pub(super) depths: Handle,
    pub(super) reads_depth: bool,
}

impl EffectChain {
    /// Returns `None` if there are no effects.
    pub(super) fn new(gpu: &Gpu, effects: &[Effect]) -> Option<Self> {
        (!effects.is_empty()).then(|| Self {
            gpu: gpu.clone(),
            passes: effects.iter().map(|it| Pipelines::new(gpu, it.shaders.clone())).collect(),
            colours: picture_texture(gpu, "cub3d_colours"),
            seconds: Buffer::new(gpu, "cub3d_seconds", BufferUsages::UNIFORM),
            depths: picture_texture(gpu, "no depths").handle(),
            reads_depth: effects.iter().any(Effect::reads_depth),
        })
    }

    /// Compiles all that `old` had, so that the adapter refuses an effect now and not in a frame.
    pub(super) fn compile_like(&mut self, old: &Self) -> Result<(), Error> {
        let picture = picture_texture(&self.gpu, "trial");
        let mut orders = old.passes[0].compiled().map(|job| job.variant);
        orders.try_for_each(|order| self.encode(&picture, order, 0.0, None).map(drop))
    }

    /// The commands that apply the effects to a picture. They must be submitted.
    pub(super) fn encode(
        &mut self,
        picture: &Texture,
        order: ByteOrder,
        seconds: f64,
        mut timer: Option<&mut PassTimer>,
    ) -> Result<Vec<wgpu::CommandBuffer>, Error> {
        let Self { passes, colours, seconds: clock, depths, .. } = self;
        colours.resize(picture.size())?;
        clock.write(&[seconds as f32])?;
        let resources = vec![
            colours.resource(),
            clock.resource(),
            ("cub3d_depths", depths.clone()),
            ("cub3d_picture", picture.handle()),
        ];
        let encode = |pipelines: &mut Pipelines<ByteOrder>| {
            let mut recorder = Recorder::new(order);
            recorder.between(|commands| {
                let (from, to) = (picture.at(UVec2::ZERO), colours.at(UVec2::ZERO));
                commands.copy_texture_to_texture(from, to, extent(picture.size()));
            });
            recorder.run(APPLY, picture.size());
            recorder.finish(pipelines, &resources, timer.as_deref_mut())
        };
        passes.iter_mut().map(encode).collect()
    }
}
