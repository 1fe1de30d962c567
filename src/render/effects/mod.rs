//! Effects: small shaders that run over the finished world, before the HUD, in either renderer.

mod checks;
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

/// Looking for an overrun waits for the device, so in play it is done once in this many frames.
const FRAMES_PER_LOOK: u64 = 64;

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
    /// This frame's depths, which the caller supplies if `reads_depth`.
    pub(super) depths: Handle,
    /// What this frame's fade leaves. It comes after the effects, which could otherwise undo it.
    pub(super) exposure: f32,
    readback: Buffer,
    /// How many frames have asked whether a check is due, until one has failed.
    frames: Option<u64>,
}

struct EffectPass {
    effect: Effect,
    pipelines: Pipelines<Overrides>,
    frame: Buffer,
    overruns: Buffer,
}

impl EffectChain {
    /// Returns `None` if there are no effects.
    pub(super) fn new(gpu: &Gpu, effects: &[Effect]) -> Option<Self> {
        let pass = |effect: &Effect| EffectPass {
            effect: effect.clone(),
            pipelines: Pipelines::new(gpu, effect.shaders.clone()),
            frame: Buffer::new(gpu, "cub3d_frame", BufferUsages::UNIFORM),
            overruns: Buffer::new(
                gpu,
                "cub3d_overruns",
                BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            ),
        };
        (!effects.is_empty()).then(|| Self {
            gpu: gpu.clone(),
            passes: effects.iter().map(pass).collect(),
            colours: picture_texture(gpu, "cub3d_colours"),
            depths: picture_texture(gpu, "no depths").handle(),
            readback: Buffer::new(gpu, "readback", BufferUsages::MAP_READ),
            exposure: 1.0,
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
        let Self { passes, colours, depths, exposure, .. } = self;
        // What happened at another size, such as in a tiny frame of warm-up, is forgotten.
        let cleared_bytes = if colours.size() == picture.size() { 4 } else { 8 };
        colours.resize(picture.size())?;
        let count = passes.len();
        let encode = |(pass, number): (&mut EffectPass, usize)| {
            let EffectPass { effect, pipelines, frame, overruns } = pass;
            let exposure = if number == count { *exposure } else { 1.0 };
            frame.write(&[seconds as f32, exposure])?;
            let resources = vec![
                colours.resource(),
                frame.resource(),
                overruns.resource(),
                ("cub3d_depths", depths.clone()),
                ("cub3d_picture", picture.handle()),
            ];
            let mut recorder = Recorder::new(Overrides { order, has_loops: effect.has_loops });
            recorder.label = Some(effect.name());
            recorder.between(|commands| {
                let (from, to) = (picture.at(UVec2::ZERO), colours.at(UVec2::ZERO));
                commands.copy_texture_to_texture(from, to, extent(picture.size()));
                commands.clear_buffer(&overruns.raw, 0, Some(cleared_bytes));
            });
            recorder.run(APPLY, picture.size());
            recorder.finish(pipelines, &resources, timer.as_deref_mut())
        };
        passes.iter_mut().zip(1..).map(encode).collect()
    }

    /// The fault of an effect whose loops have overrun. If any has loops, this waits.
    pub(super) fn find_overrun(&mut self) -> Result<Option<Diagnostic>, Error> {
        for pass in self.passes.iter().filter(|pass| pass.effect.has_loops) {
            self.readback.copy_from(&pass.overruns, 8)?;
            if self.readback.read(8, |words| words != [0; 8])? {
                self.frames = None;
                return Ok(Some(pass.effect.overrun()));
            }
        }
        Ok(None)
    }

    /// Like `find_overrun`, for frames whose time matters. It looks only now and then, and finds a
    /// fault only once.
    pub(super) fn sample_overrun(&mut self) -> Result<Option<Diagnostic>, Error> {
        let Some(count) = self.frames else { return Ok(None) };
        self.frames = Some(count + 1);
        let is_due = count % FRAMES_PER_LOOK == 0 || self.gpu.is_software();
        if is_due { self.find_overrun() } else { Ok(None) }
    }
}
