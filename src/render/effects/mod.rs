//! Effects: small shaders that run over the finished world, before the HUD, in either renderer.

mod effect;
mod loops;

use glam::UVec2;
use wgpu::BufferUsages;

use super::canvas::picture_texture;
use super::device::{Buffer, Gpu, Handle, PassTimer, Texture, extent};
use super::shader::{Pipelines, Recorder, Variant};
use crate::Error;
use crate::source::Diagnostic;
use effect::APPLY;
pub(crate) use effect::Effect;

/// Which colour a picture keeps in each pixel's lowest byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ByteOrder {
    RedFirst,
    BlueFirst,
}

#[derive(Clone, Copy)]
struct Overrides {
    order: ByteOrder,
    has_loops: bool,
}

impl Variant for Overrides {
    fn overrides(self) -> Vec<(&'static str, u32)> {
        let is_blue_first = self.order == ByteOrder::BlueFirst;
        vec![
            ("cub3d_is_blue_first", is_blue_first.into()),
            ("cub3d_has_loops", self.has_loops.into()),
        ]
    }
}

/// One or more effects on a device, each of which sees the result of the one before.
pub(super) struct EffectChain {
    gpu: Gpu,
    passes: Vec<EffectPass>,
    /// The copy of the picture that an effect reads.
    colours: Texture,
    seconds: Buffer,
    /// This frame's depths, which the caller supplies if `reads_depth`.
    pub(super) depths: Handle,
    readback: Buffer,
    /// How many frames have asked whether a check is due, until one has failed.
    frames: Option<u64>,
}

struct EffectPass {
    effect: Effect,
    pipelines: Pipelines<Overrides>,
    has_overrun: Buffer,
}

impl EffectChain {
    /// Returns `None` if there are no effects.
    pub(super) fn new(gpu: &Gpu, effects: &[Effect]) -> Option<Self> {
        let pass = |effect: &Effect| EffectPass {
            effect: effect.clone(),
            pipelines: Pipelines::new(gpu, effect.shaders.clone()),
            has_overrun: Buffer::new(
                gpu,
                "cub3d_has_overrun",
                BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            ),
        };
        (!effects.is_empty()).then(|| Self {
            gpu: gpu.clone(),
            passes: effects.iter().map(pass).collect(),
            colours: picture_texture(gpu, "cub3d_colours"),
            seconds: Buffer::new(gpu, "cub3d_seconds", BufferUsages::UNIFORM),
            depths: picture_texture(gpu, "no depths").handle(),
            readback: Buffer::new(gpu, "readback", BufferUsages::MAP_READ),
            frames: Some(0),
        })
    }

    pub(super) fn reads_depth(&self) -> bool {
        self.passes.iter().any(|pass| pass.effect.reads_depth())
    }

    /// Compiles all that `old` had, so that the adapter refuses an effect now and not in a frame.
    pub(super) fn compile_like(&mut self, old: &Self) -> Result<(), Error> {
        let picture = picture_texture(&self.gpu, "trial");
        let mut orders = old.passes[0].pipelines.compiled().map(|job| job.variant.order);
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
        let encode = |EffectPass { effect, pipelines, has_overrun }: &mut EffectPass| {
            let resources = vec![
                colours.resource(),
                clock.resource(),
                has_overrun.resource(),
                ("cub3d_depths", depths.clone()),
                ("cub3d_picture", picture.handle()),
            ];
            let mut recorder = Recorder::new(Overrides { order, has_loops: effect.has_loops });
            recorder.between(|commands| {
                let (from, to) = (picture.at(UVec2::ZERO), colours.at(UVec2::ZERO));
                commands.copy_texture_to_texture(from, to, extent(picture.size()));
                commands.clear_buffer(&has_overrun.raw, 0, None);
            });
            recorder.run(APPLY, picture.size());
            recorder.finish(pipelines, &resources, timer.as_deref_mut())
        };
        passes.iter_mut().map(encode).collect()
    }

    /// The fault of an effect whose loops overran in the last frame. If any has loops, this waits.
    pub(super) fn find_overrun(&mut self) -> Result<Option<Diagnostic>, Error> {
        for pass in self.passes.iter().filter(|pass| pass.effect.has_loops) {
            self.readback.copy_from(&pass.has_overrun, 4)?;
            if self.readback.read(4, |word| word != [0; 4])? {
                self.frames = None;
                return Ok(Some(pass.effect.overrun()));
            }
        }
        Ok(None)
    }

    /// Like `find_overrun`, for frames whose time matters. It looks only after the first, the
    /// second, the fourth and so on, and finds a fault only once.
    pub(super) fn sample_overrun(&mut self) -> Result<Option<Diagnostic>, Error> {
        self.frames = self.frames.map(|count| count + 1);
        if self.frames.is_some_and(u64::is_power_of_two) { self.find_overrun() } else { Ok(None) }
    }
}
