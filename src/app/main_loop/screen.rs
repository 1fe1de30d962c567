//! What the window shows, and when it is worth drawing again.

use std::time::Duration;

use glam::UVec2;

use super::compiler::Compiler;
use super::dynamic_resolution::DynamicResolution;
use super::frame_meter::FrameMeter;
use super::pacing::Pacing;
use super::painter::Painter;
use super::tick_clock::TICK;
use crate::Error;
use crate::platform::clock::{self, Instant};
use crate::platform::window::Window;
use crate::render::{Outcome, Quality};
use crate::scene::Scene;
use crate::source::Diagnostic;

/// How often a hidden window wakes to tick, and to see whether it is back.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);
/// A bare picture that has been still for this long is drawn again in full, however slow that is.
const STILLNESS: Duration = Duration::from_millis(300);
/// A wait for the display that is longer than this has let input pile up.
const NOTICEABLE_WAIT: Duration = Duration::from_millis(1);
/// During play, shaders that are ready sooner than this bring up no loading screen.
const LOADING_SCREEN_DELAY: Duration = Duration::from_millis(500);
/// How long the compiler waits for a chance to draw its progress. A hidden window gives none.
const REDRAW_PATIENCE: Duration = Duration::from_millis(50);
const COMPILER_POLL_INTERVAL: Duration = Duration::from_millis(4);

pub(super) struct Screen {
    pub(super) painter: Painter,
    /// The size of the frame that is being drawn, in pixels.
    pub(super) size: UVec2,
    /// A fault in an effect, until the terminal has been told.
    pub(super) fault: Option<Diagnostic>,
    pacing: Pacing,
    dynamic_resolution: DynamicResolution,
    /// The player's own render scale, if they have set one.
    render_scale: Option<f32>,
    /// It is there while the player has frame and pass times on screen.
    meter: Option<FrameMeter>,
    /// The frame that the window shows, if it is known to.
    shown: Option<Shown>,
    /// The window shows no frame of the game from this device, so the loading screen hides nothing.
    is_loading: bool,
    compiling_since: Option<Instant>,
    /// When the latest frame of the game was shown.
    last_frame: Instant,
    /// When the compiler last finished a job.
    last_job: Instant,
    /// When the frame that is being drawn was first asked for.
    frame_began: Option<Instant>,
    next_frame: Instant,
}

struct Shown {
    scene: Scene,
    /// It was drawn small, and not because the player asked.
    is_coarse: bool,
    /// It differed from a frame just before it, so the next one is likely to differ too.
    is_moving: bool,
}

impl Screen {
    pub(super) fn new(painter: Painter, vsync: bool) -> Self {
        let now = clock::now();
        Self {
            pacing: Pacing { vsync, refresh: None, driver_ignores_vsync: painter.is_software },
            painter,
            size: UVec2::ONE,
            dynamic_resolution: DynamicResolution::default(),
            render_scale: None,
            fault: None,
            meter: None,
            shown: None,
            is_loading: true,
            compiling_since: None,
            last_frame: now,
            last_job: now,
            frame_began: None,
            next_frame: now,
        }
    }

    pub(super) fn invalidate(&mut self) {
        self.shown = None;
    }

    pub(super) fn set_render_scale(&mut self, scale: Option<f32>) {
        if std::mem::replace(&mut self.render_scale, scale) != scale {
            self.invalidate();
        }
    }

    pub(super) fn set_quality(&mut self, quality: Option<Quality>) {
        if self.painter.set_quality(quality) {
            self.invalidate();
        }
    }

    pub(super) fn show_timings(&mut self, is_wanted: bool) {
        if self.meter.is_some() != is_wanted {
            self.meter = is_wanted.then(|| FrameMeter::starting_at(clock::now()));
            self.invalidate();
        }
    }

    /// Whether the game has to wait for shaders.
    pub(super) fn is_compiling(&self) -> bool {
        self.painter.compiler().is_some_and(Compiler::has_work)
    }

    /// Whether the player has been kept waiting long enough to be told why.
    pub(super) fn is_visibly_compiling(&self) -> bool {
        self.compiling_since
            .is_some_and(|since| self.is_loading || clock::since(since) > LOADING_SCREEN_DELAY)
    }

    /// Returns whether the window can take a frame now. If that took a wait, it returns `false` and
    /// asks to be called again, so that the input which came meanwhile is in the frame.
    pub(super) fn begin_frame(&mut self, window: &mut Window) -> Result<bool, Error> {
        if self.painter.compiler().is_none_or(Compiler::is_running) {
            return Ok(false);
        }
        let (asked, has_waited) = (clock::now(), self.frame_began.is_some());
        self.frame_began.get_or_insert(asked);
        (self.size, self.pacing.refresh) = (window.size(), window.refresh_interval());
        let outcome = self.painter.wait_for_display(self.size)?;
        if outcome != Outcome::Done {
            self.end_frame(outcome);
            return Ok(false);
        }
        let is_input_stale = !has_waited && clock::since(asked) > NOTICEABLE_WAIT;
        if is_input_stale {
            window.request_redraw();
        }
        Ok(!is_input_stale)
    }

    fn end_frame(&mut self, outcome: Outcome) {
        let began = self.frame_began.take().unwrap_or_else(clock::now);
        (self.next_frame, self.shown) = (self.pacing.next_frame(began, outcome), None);
        self.is_loading |= outcome == Outcome::Lost;
    }

    pub(super) fn draw_loading_screen(&mut self) -> Result<(), Error> {
        self.is_loading = true;
        self.painter.show_loading_screen().map(|outcome| self.end_frame(outcome))
    }

    /// Takes the place of a frame while there are shaders to compile, and starts on the next.
    pub(super) fn draw_progress_and_compile(&mut self) -> Result<(), Error> {
        self.compiling_since.get_or_insert_with(clock::now);
        if self.is_visibly_compiling() {
            self.draw_loading_screen()?;
        }
        self.frame_began = None;
        self.painter.start_next_job();
        Ok(())
    }

    pub(super) fn draw(&mut self, mut scene: Scene) -> Result<Outcome, Error> {
        let timings = self.meter.iter().flat_map(|meter| &meter.timings);
        scene.overlay.extend(timings.flat_map(|timings| timings.quads(self.size)));
        let fixed_scale = self.render_scale.or(self.would_sharpen(&scene).then_some(1.0));
        let scale = fixed_scale.unwrap_or(self.dynamic_resolution.scale());
        let is_coarse = fixed_scale.is_none() && scale < 1.0;
        let is_recent = clock::since(self.last_frame) < 3 * self.refresh().max(TICK);
        let is_moving = is_recent && self.shown.is_some() && !self.is_showing(&scene);
        let outcome = self.painter.show(&scene, scale, self.meter.is_some())?;
        self.end_frame(outcome);
        if outcome == Outcome::Done {
            self.shown = Some(Shown { scene, is_coarse, is_moving });
            (self.last_frame, self.is_loading) = (clock::now(), false);
        }
        if let Some(report) = self.painter.take_report() {
            if let Some(time) = report.time.filter(|_| fixed_scale.is_none()) {
                self.dynamic_resolution.record(self.size, self.pacing.budget(), time);
            }
            self.meter.iter_mut().for_each(|meter| meter.record(clock::now(), report.clone()));
            self.fault = report.fault.or(self.fault.take());
        }
        Ok(outcome)
    }

    fn refresh(&self) -> Duration {
        self.pacing.refresh.unwrap_or(TICK)
    }

    /// While times are on screen it never is, since only drawing can measure them.
    fn is_showing(&self, scene: &Scene) -> bool {
        let shown = self.shown.as_ref().filter(|_| self.meter.is_none());
        shown.is_some_and(|shown| self.painter.draws_alike(&shown.scene, scene))
    }

    fn would_sharpen(&self, scene: &Scene) -> bool {
        let is_coarse = self.shown.as_ref().is_some_and(|shown| shown.is_coarse);
        // Behind a menu it would turn sharp and coarse again at every key.
        let is_due = scene.overlay.is_empty() && clock::since(self.last_frame) > STILLNESS;
        is_coarse && is_due && self.is_showing(scene)
    }

    /// Whether it is worth building a scene just to see if it has changed. In play it always has,
    /// and is built only to be drawn.
    pub(super) fn may_rest(&self) -> bool {
        self.pacing.vsync
            && !self.is_compiling()
            && self.shown.as_ref().is_some_and(|shown| !shown.is_moving)
    }

    /// Keeps the compiler going, and asks to draw if a frame is due and `scene` is not on show.
    /// Returns when to look again.
    pub(super) fn schedule(
        &mut self,
        window: &Window,
        scene: Option<&Scene>,
    ) -> Result<Instant, Error> {
        let now = clock::now();
        if self.painter.poll_compiler()? {
            (self.last_job, self.shown) = (now, None);
        }
        self.compiling_since = self.is_compiling().then(|| self.compiling_since.unwrap_or(now));
        // This cannot wait for a redraw, which Wayland never grants after a frame that was lost.
        if !self.painter.has_device() && now >= self.next_frame {
            let outcome = self.painter.recover()?;
            self.end_frame(outcome);
            (self.is_loading, self.pacing.driver_ignores_vsync) = (true, self.painter.is_software);
        }
        if self.is_compiling() && now > self.last_job + REDRAW_PATIENCE {
            self.painter.start_next_job();
        }
        Ok(if self.painter.compiler().is_some_and(Compiler::is_running) {
            now + COMPILER_POLL_INTERVAL
        } else if window.is_hidden() {
            now + HIDDEN_INTERVAL
        } else if scene.is_some_and(|scene| self.is_showing(scene) && !self.would_sharpen(scene)) {
            now + self.refresh().min(TICK)
        } else if now < self.next_frame {
            self.next_frame
        } else {
            window.request_redraw();
            now + TICK
        })
    }
}
