//! The work for a first frame that needs no device, and so can be done while the driver starts.

use glam::UVec2;
use image::RgbImage;

use super::program::Program;
use super::texels::Packed;
use super::{Renderer, Shaders, capture, pass};
use crate::Error;
use crate::scene::{Filter, Scene};

/// The words in a table that any adapter is sure to allow.
const USUAL_TABLE: u64 = 32 << 20;
const PAGE_BYTES: usize = 4096;

pub(crate) struct HeadStart {
    scene: Scene,
    programs: Vec<(&'static str, Program)>,
    texels: Option<Packed>,
    image: RgbImage,
}

impl HeadStart {
    pub(crate) fn new(scene: Scene, size: UVec2) -> Result<Self, Error> {
        // What stores eight pixels at once depends on the adapter, and so has to wait.
        let passes: &[_] = match scene.filter {
            Filter::Smooth => &[pass::CAST, pass::SURFACES, pass::GATHER, pass::BLEND],
            Filter::Nearest => &[pass::CAST, pass::GATHER, pass::SPRITES],
        };
        let shaders = Shaders::builtin();
        let parse = |pass: &pass::Pass| Ok((pass.file, Program::new(&shaders, pass.file, false)?));
        let programs = passes.iter().map(parse).collect::<Result<_, Error>>()?;
        let texels = Packed::at_full_size(&scene, USUAL_TABLE);
        let mut image = capture::blank_image(size)?;
        // The system hands over a page only when it is first written.
        image.iter_mut().step_by(PAGE_BYTES).for_each(|byte| *byte = 1);
        Ok(Self { scene, programs, texels, image })
    }

    pub(crate) fn capture(self, renderer: &mut Renderer) -> Result<RgbImage, Error> {
        let Self { scene, programs, texels, image } = self;
        if renderer.pipelines.shaders.folder().is_none() {
            programs
                .into_iter()
                .for_each(|(file, program)| renderer.pipelines.adopt(file, program));
        }
        renderer.passes.world.packed_ahead = texels;
        renderer.capture_into(image, &scene, 1.0)
    }
}
