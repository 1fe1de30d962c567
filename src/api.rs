//! The public library API. Everything here is a promise to users, so add to it with care.

use std::fmt;
use std::path::Path;

use glam::UVec2;
use image::buffer::ConvertBuffer;
use image::{ImageBuffer, Luma, RgbaImage};

use crate::app::Playthrough;
use crate::content::{LoadOptions, LoadedLevel, poses};
use crate::level::{Start, check_field_of_view, check_picture_size};
use crate::render::{self, Gpu, RendererChoice};
use crate::scene::{self, Scene};
use crate::view::ViewOptions;
use crate::{Error, Pose};

/// A valid level with its textures. Cloning it is cheap.
#[derive(Clone)]
#[non_exhaustive]
pub struct Level {
    loaded: LoadedLevel,
}

impl Level {
    /// Reads a scene, a stage, or a folder's first stage, and decodes its textures. It needs no
    /// GPU.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::File`](crate::ErrorKind::File), listing the faults that `cub3d check` would.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { loaded: LoadedLevel::open(path.as_ref(), LoadOptions::default())? })
    }

    /// Where the player starts.
    pub fn start(&self) -> Pose {
        self.loaded.level.start.pose
    }

    /// How many rooms there are. They are numbered from 0, and a `.cub` scene has one.
    pub fn room_count(&self) -> usize {
        self.loaded.level.rooms.len()
    }

    /// A pose on the floor of a room: the one where `cub3d --room` starts.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`](crate::ErrorKind::Argument) if there is no such room.
    pub fn start_in(&self, room: usize) -> Result<Pose, Error> {
        Ok(poses::find_room(&self.loaded.level, room).map_err(Error::argument)?.entry)
    }
}

/// How textures are sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Each pixel shows one texel, as in a classic raycaster.
    Nearest,
    /// No shimmer at a distance, crisp texels up close, and smooth edges.
    Smooth,
}

/// How rich the light is. A level with no lighting looks the same at each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// Plain light, which any adapter can afford.
    Low,
    /// Richer light, for an integrated GPU.
    Medium,
    /// Every effect.
    High,
}

/// Draws one room of a level, with no window or display.
///
/// It begins with the room where the level starts, [`Filter::Smooth`], the default field of view,
/// and the [`Quality`] that suits the adapter. Each can be changed between pictures.
///
/// ```
/// use cub3d::{Filter, Level, Renderer};
///
/// let level = Level::load("maps/tutorial.stage")?;
/// let mut renderer = Renderer::new(&level)?;
/// renderer.set_filter(Filter::Nearest);
/// renderer.set_field_of_view(Some(90.0))?;
///
/// for room in 0..level.room_count() {
///     renderer.set_room(room)?;
///     let picture = renderer.render(level.start_in(room)?, 320, 180)?;
///     assert_eq!(picture.dimensions(), (320, 180));
/// }
/// # Ok::<(), cub3d::Error>(())
/// ```
#[non_exhaustive]
pub struct Renderer {
    playthrough: Playthrough,
    renderer: render::Renderer,
}

impl Renderer {
    /// Opens the best graphics adapter that `WGPU_BACKEND` allows. This is slow, so keep the
    /// result.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Graphics`](crate::ErrorKind::Graphics) if there is no usable adapter.
    pub fn new(level: &Level) -> Result<Self, Error> {
        let playthrough = Playthrough::new(
            level.loaded.clone(),
            level.loaded.level.start,
            ViewOptions::default(),
        );
        Ok(Self {
            playthrough,
            renderer: render::Renderer::new(Gpu::headless(None)?, RendererChoice::Auto),
        })
    }

    /// Chooses how textures are sampled.
    pub fn set_filter(&mut self, filter: Filter) {
        self.playthrough.view_mut().filter = match filter {
            Filter::Nearest => scene::Filter::Nearest,
            Filter::Smooth => scene::Filter::Smooth,
        };
    }

    /// Chooses how rich the light is. With `None`, the default, it is what the adapter can afford.
    pub fn set_quality(&mut self, quality: Option<Quality>) {
        self.renderer.set_quality(quality.map(|quality| match quality {
            Quality::Low => render::Quality::Low,
            Quality::Medium => render::Quality::Medium,
            Quality::High => render::Quality::High,
        }));
    }

    /// Chooses the angle seen from the left edge to the right. With `None`, the default, the focal
    /// length is the picture's height, which gives 67 degrees at 4:3 and 83 at 16:9.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`](crate::ErrorKind::Argument) if the angle is not from 1 to 179. The
    /// old one then stays.
    pub fn set_field_of_view(&mut self, degrees: Option<f64>) -> Result<(), Error> {
        self.playthrough.view_mut().field_of_view =
            degrees.map(check_field_of_view).transpose().map_err(Error::argument)?;
        Ok(())
    }

    /// Chooses the room to draw. Poses are then in that room's tiles, and [`Level::start_in`] gives
    /// one.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`](crate::ErrorKind::Argument) if there is no such room. The old one
    /// then stays.
    pub fn set_room(&mut self, room: usize) -> Result<(), Error> {
        let level = Level { loaded: self.playthrough.loaded().clone() };
        let start = Start { room, pose: level.start_in(room)? };
        self.playthrough = Playthrough::new(level.loaded, start, *self.playthrough.view_mut());
        Ok(())
    }

    /// Draws the view from `pose`, as `cub3d --save --no-hud` does. Every pixel is opaque.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`](crate::ErrorKind::Argument) if the pose is not on a floor cell or a
    /// side is not from 1 to 8192, and [`ErrorKind::Graphics`](crate::ErrorKind::Graphics) if the
    /// adapter fails.
    pub fn render(&mut self, pose: Pose, width: u32, height: u32) -> Result<RgbaImage, Error> {
        let (scene, size) = self.view(pose, width, height)?;
        Ok(self.renderer.capture(&scene, size)?.convert())
    }

    /// The depth of what each pixel of [`render`](Self::render) shows at its centre, as
    /// `cub3d --with depth` saves it. Depth is in tiles, measured level and along the direction of
    /// view, so all of a wall that faces the camera has the same. The sky's is infinite.
    ///
    /// ```
    /// use cub3d::{Level, Pose, Renderer};
    ///
    /// let mut renderer = Renderer::new(&Level::load("maps/maze.cub")?)?;
    /// // The map's top row is a wall, so its face is at y = 1.
    /// let depth = renderer.render_depth(Pose::new(1.5, 1.75, 0.0), 64, 48)?;
    /// assert!((depth[(32, 24)][0] - 0.75).abs() < 1e-4);
    /// # Ok::<(), cub3d::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The same as for [`render`](Self::render).
    pub fn render_depth(
        &mut self,
        pose: Pose,
        width: u32,
        height: u32,
    ) -> Result<ImageBuffer<Luma<f32>, Vec<f32>>, Error> {
        let (scene, size) = self.view(pose, width, height)?;
        Ok(self.renderer.capture_geometry(&scene, size)?.depth)
    }

    fn view(&self, pose: Pose, width: u32, height: u32) -> Result<(Scene, UVec2), Error> {
        let pose = poses::check(pose, self.playthrough.room()).map_err(Error::argument)?;
        let size = check_picture_size(UVec2::new(width, height)).map_err(Error::argument)?;
        Ok((self.playthrough.scene_from(pose), size))
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Level").field("start", &self.start()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Renderer")
            .field("adapter", &self.renderer.gpu().summary())
            .finish_non_exhaustive()
    }
}
