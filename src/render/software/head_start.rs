//! The work for a first frame that needs no device, and so can be done while the driver starts.

use glam::UVec2;
use image::RgbImage;

use super::pass;
use super::texels::Packed;
use crate::Error;
use crate::render::shader::{Pass, Program};
use crate::render::{Renderer, RendererKind, zeroed_image};
use crate::scene::{Filter, Scene};

/// The words in a data texture that any adapter is sure to allow.
const GUARANTEED_WORDS: u64 = 32 << 20;
const PAGE_BYTES: usize = 4096;

pub(crate) struct HeadStart {
    scene: Scene,
    programs: Vec<(&'static str, Program)>,
    texels: Option<Packed>,
    image: RgbImage,
}

impl HeadStart {
    pub(crate) fn new(scene: Scene, size: UVec2) -> Result<Self, Error> {
        // Passes that store eight pixels at once depend on the adapter, and so cannot be parsed
        // yet.
        let passes: &[_] = match scene.filter {
            _ if scene.map.terrain.is_some() => &[],
            Filter::Smooth => &[pass::CAST, pass::SURFACES, pass::GATHER, pass::BLEND],
            Filter::Nearest => &[pass::CAST, pass::GATHER, pass::SPRITES],
        };
        let shaders = pass::shaders();
        let parse = |pass: &Pass| Ok((pass.file, Program::new(&shaders, pass.file)?));
        let programs = passes.iter().map(parse).collect::<Result<_, Error>>()?;
        let texels =
            super::can_draw(&scene).then(|| Packed::ahead(&scene, GUARANTEED_WORDS)).flatten();
        let mut image: RgbImage = zeroed_image(size)?;
        // The system hands over a page only when it is first written.
        image.iter_mut().step_by(PAGE_BYTES).for_each(|byte| *byte = 1);
        Ok(Self { scene, programs, texels, image })
    }

    pub(crate) fn capture(self, renderer: &mut Renderer) -> Result<RgbImage, Error> {
        let Self { scene, programs, texels, mut image } = self;
        if renderer.kind_for(&scene) == RendererKind::Software {
            let is_builtin = renderer.folder.is_none();
            let software = renderer.software();
            for (file, program) in programs.into_iter().filter(|_| is_builtin) {
                software.pipelines.adopt(file, program);
            }
            software.passes.world.packed_ahead = texels;
        }
        renderer.capture_into(&mut image, &scene, 1.0).map(|()| image)
    }
}
