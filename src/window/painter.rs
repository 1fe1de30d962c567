//! Getting scenes onto the window: at what render scale, and on a new device if the old is lost.

use std::sync::{Arc, Weak};

use glam::UVec2;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::Options;
use super::governor::Governor;
use crate::Error;
use crate::level::Level;
use crate::playthrough::Playthrough;
use crate::render::{Choice, Outcome, Presenter, ShaderFolder, Tuning};
use crate::scene::{Filter, Scene};
use crate::source::Diagnostic;

/// How often a device may be lost, or fail to open again, with no frame shown in between.
const MOST_SETBACKS: u32 = 8;

pub(super) struct Painter {
    /// Absent after the device is lost, until another opens.
    presenter: Option<Presenter>,
    display: OwnedDisplayHandle,
    window: Arc<Window>,
    adapter: Option<String>,
    renderer: Choice,
    vsync: bool,
    tuning: Tuning,
    shaders: Option<ShaderFolder>,
    setbacks: u32,
    /// The stage and the filter whose shaders are ready.
    warmed_up_for: Option<(Weak<Level>, Filter)>,
    governor: Governor,
    /// The filter that suits the adapter.
    pub(super) usual_filter: Filter,
}

impl Painter {
    pub(super) fn open(
        display: OwnedDisplayHandle,
        window: Arc<Window>,
        options: &Options,
        tuning: Tuning,
    ) -> Result<Self, Error> {
        let mut painter = Self {
            presenter: None,
            display,
            window,
            adapter: options.adapter.clone(),
            renderer: options.renderer,
            vsync: options.vsync,
            tuning,
            shaders: options.shaders.clone().map(|(_, shaders)| shaders),
            setbacks: 0,
            warmed_up_for: None,
            governor: Governor::default(),
            usual_filter: Filter::Smooth,
        };
        painter.open_device().map(|()| painter)
    }

    fn open_device(&mut self) -> Result<(), Error> {
        let (display, window) = (self.display.clone(), self.window.clone());
        let mut presenter =
            Presenter::new(display, window, self.adapter.as_deref(), self.renderer, self.vsync)?;
        let renderer = presenter.renderer();
        renderer.set_tuning(&self.tuning);
        self.shaders.as_ref().map(|shaders| renderer.set_shaders(shaders)).transpose()?;
        self.usual_filter = renderer.default_filter();
        (self.presenter, self.warmed_up_for) = (Some(presenter), None);
        Ok(())
    }

    /// If the adapter refuses them, the old ones stay.
    pub(super) fn set_shaders(&mut self, shaders: ShaderFolder) -> Result<(), Error> {
        if let Some(presenter) = &mut self.presenter {
            presenter.renderer().set_shaders(&shaders)?;
        }
        self.shaders = Some(shaders);
        Ok(())
    }

    /// Compiles every shader that the stage needs. Returns whether there was any need.
    pub(super) fn warm_up(
        &mut self,
        playthrough: &Playthrough,
        filter: Filter,
    ) -> Result<bool, Error> {
        let level = Arc::downgrade(&playthrough.loaded().level);
        let is_warm =
            |(old, old_filter): &(Weak<_>, _)| old.ptr_eq(&level) && *old_filter == filter;
        let Some(presenter) = &mut self.presenter else { return Ok(false) };
        if self.warmed_up_for.as_ref().is_some_and(is_warm) {
            return Ok(false);
        }
        presenter.renderer().warm_up(playthrough.previews())?;
        self.warmed_up_for = Some((level, filter));
        Ok(true)
    }

    pub(super) fn automatic_scale(&self) -> f32 {
        self.governor.scale()
    }

    /// Without a `scale` it takes the automatic one, and learns from the frame.
    pub(super) fn show(
        &mut self,
        scene: &Scene,
        size: UVec2,
        scale: Option<f32>,
    ) -> Result<Outcome, Error> {
        let Some(presenter) = &mut self.presenter else {
            return match self.open_device() {
                Ok(()) => Ok(Outcome::Skipped),
                Err(cause) => self.set_back(cause),
            };
        };
        let outcome = presenter.show(scene, size, scale.unwrap_or(self.governor.scale()))?;
        match outcome {
            Outcome::Shown => {
                if let Some(time) = presenter.last_frame_time().filter(|_| scale.is_none()) {
                    self.governor.record(size, time);
                }
            }
            Outcome::Skipped => return Ok(outcome),
            Outcome::Lost => {
                let fault =
                    Diagnostic::error("adapter-failed", "the graphics device keeps being lost");
                return self.set_back(Error::graphics(fault));
            }
        }
        self.setbacks = 0;
        Ok(outcome)
    }

    fn set_back(&mut self, cause: Error) -> Result<Outcome, Error> {
        (self.presenter, self.setbacks) = (None, self.setbacks + 1);
        if self.setbacks < MOST_SETBACKS { Ok(Outcome::Lost) } else { Err(cause) }
    }
}
