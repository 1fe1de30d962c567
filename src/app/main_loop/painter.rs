//! Getting scenes onto the window: once their shaders are ready, and on a new device if the old one
//! is lost.

use std::sync::{Arc, Weak};

use glam::UVec2;

use super::compiler::{Compiler, Job};
use crate::Error;
use crate::app::{Options, Playthrough};
use crate::level::Level;
use crate::platform::window::SurfaceTarget;
use crate::render::{
    Effect, FrameReport, Outcome, Presenter, Quality, RenderOptions, Tuning, UserCode,
};
use crate::scene::{Filter, Scene};
use crate::source::Diagnostic;

/// How often a device may be lost, or fail to open again, with no frame shown in between.
const MAX_SETBACKS: u32 = 8;

pub(super) struct Painter {
    /// It is absent after the device is lost, until another opens.
    device: Option<Device>,
    target: SurfaceTarget,
    adapter: Option<String>,
    vsync: bool,
    tuning: Tuning,
    /// It has the latest of a user's shaders and effects that the adapter has accepted.
    render: RenderOptions,
    /// Newer ones, which wait for the compiler to be free.
    offered: Vec<UserCode>,
    /// Whether each that was offered has been accepted, until that is taken.
    verdicts: Vec<(UserCode, Result<(), Error>)>,
    setbacks: u32,
    /// The filter that suits the adapter.
    pub(super) default_filter: Filter,
    pub(super) is_software: bool,
}

struct Device {
    // The compiler comes first, so that its thread has ended before the surface is dropped.
    compiler: Compiler,
    presenter: Presenter,
    /// The stage and the filter whose shaders have been asked for, at the present quality.
    planned_for: Option<(Weak<Level>, Filter)>,
}

impl Painter {
    pub(super) fn open(
        target: SurfaceTarget,
        options: &Options,
        tuning: Tuning,
    ) -> Result<Self, Error> {
        let mut painter = Self {
            device: None,
            target,
            adapter: options.adapter.clone(),
            vsync: options.vsync,
            tuning,
            render: options.render.clone(),
            offered: Vec::new(),
            verdicts: Vec::new(),
            setbacks: 0,
            default_filter: Filter::Smooth,
            is_software: false,
        };
        painter.open_device().map(|()| painter)
    }

    fn open_device(&mut self) -> Result<(), Error> {
        let presenter = Presenter::new(self.target.clone(), self.adapter.as_deref(), self.vsync)?;
        let renderer = self.render.open(presenter.gpu().clone(), self.tuning.clone())?;
        (self.default_filter, self.is_software) =
            (renderer.default_filter(), renderer.gpu().is_software());
        self.device =
            Some(Device { compiler: Compiler::new(renderer), presenter, planned_for: None });
        Ok(())
    }

    pub(super) fn has_device(&self) -> bool {
        self.device.is_some()
    }

    /// Tries to replace a lost device. The next frame is then the first on the new one.
    pub(super) fn recover(&mut self) -> Result<Outcome, Error> {
        self.open_device().map(|()| Outcome::Skipped).or_else(|cause| self.set_back(cause))
    }

    fn set_back(&mut self, cause: Error) -> Result<Outcome, Error> {
        (self.device, self.setbacks) = (None, self.setbacks + 1);
        if self.setbacks < MAX_SETBACKS { Ok(Outcome::Lost) } else { Err(cause) }
    }

    fn lose_device(&mut self) -> Result<Outcome, Error> {
        let fault = Diagnostic::error("adapter-failed", "the graphics device keeps being lost");
        self.set_back(Error::graphics(fault))
    }
}

/// Getting shaders ready.
impl Painter {
    /// Returns whether the quality is new. The renderer gets it with the next plan.
    pub(super) fn set_quality(&mut self, quality: Option<Quality>) -> bool {
        let is_new = std::mem::replace(&mut self.render.quality, quality) != quality;
        if let Some(device) = self.device.as_mut().filter(|_| is_new) {
            device.planned_for = None;
        }
        is_new
    }

    /// Queues whatever the stage needs compiled. Returns whether the stage, the filter or the
    /// quality is new.
    pub(super) fn plan_for(&mut self, playthrough: &Playthrough, filter: Filter) -> bool {
        let Some(Device { compiler, planned_for, .. }) = &mut self.device else { return false };
        let level = Arc::downgrade(&playthrough.loaded().level);
        let is_planned =
            |(old, old_filter): &(Weak<_>, _)| old.ptr_eq(&level) && *old_filter == filter;
        let is_new = !planned_for.as_ref().is_some_and(is_planned);
        let Some(renderer) = compiler.renderer().filter(|_| is_new) else { return false };
        renderer.set_quality(self.render.quality);
        for scene in renderer.needing_warm_up(playthrough.previews()) {
            compiler.add(Job::WarmUp(Box::new(scene)));
        }
        *planned_for = Some((level, filter));
        true
    }

    pub(super) fn offer(&mut self, code: UserCode) {
        self.offered.retain(|older| !older.is_same_kind(&code));
        self.offered.push(code);
    }

    pub(super) fn take_verdicts(&mut self) -> Vec<(UserCode, Result<(), Error>)> {
        std::mem::take(&mut self.verdicts)
    }

    pub(super) fn compiler(&self) -> Option<&Compiler> {
        self.device.as_ref().map(|device| &device.compiler)
    }

    pub(super) fn start_next_job(&mut self) {
        self.device.iter_mut().for_each(|device| device.compiler.start_next());
    }

    /// Looks in on the compiler. Returns whether it has just finished a job.
    pub(super) fn poll_compiler(&mut self) -> Result<bool, Error> {
        let Some(Device { compiler, presenter, planned_for }) = &mut self.device else {
            return Ok(false);
        };
        if !compiler.has_work() {
            self.offered.pop().into_iter().for_each(|code| compiler.add(Job::Apply(code)));
        }
        let Some((job, outcome)) = compiler.take_finished() else { return Ok(false) };
        match (job, outcome) {
            (job, Err(_)) if presenter.gpu().is_lost() => {
                if let Job::Apply(code) = job
                    && !self.offered.iter().any(|newer| newer.is_same_kind(&code))
                {
                    self.offered.push(code);
                }
                self.lose_device()?;
            }
            (Job::WarmUp(_), outcome) => outcome?,
            (Job::Apply(code), outcome) => {
                if outcome.is_ok() {
                    self.render.replace(code.clone());
                    // A new effect can need passes that the stage did not.
                    *planned_for = None;
                }
                self.verdicts.push((code, outcome));
            }
        }
        Ok(true)
    }
}

/// Drawing. None of this may be called while the compiler is running.
impl Painter {
    /// Waits until the window can take a frame of this size.
    pub(super) fn wait_for_display(&mut self, size: UVec2) -> Result<Outcome, Error> {
        self.attempt(|device| device.presenter.acquire(size))
    }

    pub(super) fn show_loading_screen(&mut self) -> Result<Outcome, Error> {
        self.attempt(|device| device.presenter.show_loading_screen(device.compiler.progress()))
    }

    pub(super) fn show(
        &mut self,
        scene: &Scene,
        scale: f32,
        times_passes: bool,
    ) -> Result<Outcome, Error> {
        let outcome = self.attempt(|Device { compiler, presenter, .. }| {
            presenter.times_passes = times_passes;
            let show = |renderer| presenter.show(renderer, scene, scale);
            compiler.renderer().map_or(Ok(Outcome::Skipped), show)
        })?;
        if outcome == Outcome::Done {
            self.setbacks = 0;
        }
        Ok(outcome)
    }

    pub(super) fn take_report(&mut self) -> Option<FrameReport> {
        self.device.as_mut()?.presenter.take_report()
    }

    /// Whether two scenes would look the same.
    pub(super) fn draws_alike(&self, first: &Scene, second: &Scene) -> bool {
        let is_animated = self.render.effects.iter().any(Effect::is_animated);
        first.is_same(second) && (first.seconds == second.seconds || !is_animated)
    }

    fn attempt(
        &mut self,
        step: impl FnOnce(&mut Device) -> Result<Outcome, Error>,
    ) -> Result<Outcome, Error> {
        match self.device.as_mut().map(step).transpose()? {
            Some(Outcome::Lost) => self.lose_device(),
            outcome => Ok(outcome.unwrap_or(Outcome::Lost)),
        }
    }
}
