//! The open window: what it shows, when it may draw again, and whether it holds the cursor.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};

use super::clock::TICK;
use super::painter::Painter;
use super::settings::Preferences;
use super::{Options, no_display, placement};
use crate::Error;
use crate::render::{Outcome, ShaderFolder, Tuning};
use crate::scene::Scene;

/// How often a hidden window wakes to tick, and to see whether it is back.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);
/// A driver takes a moment to come back from a reset.
const RECOVERY_INTERVAL: Duration = Duration::from_millis(500);
/// A bare picture that has been still for this long is drawn again in full, however slow that is.
const STILLNESS: Duration = Duration::from_millis(300);

pub(super) struct Screen {
    pub(super) painter: Painter,
    window: Arc<Window>,
    /// In pixels, when it was last measured.
    pub(super) size: UVec2,
    vsync: bool,
    title: String,
    is_fullscreen: bool,
    /// The player's own, if they have set one.
    render_scale: Option<f32>,
    /// What the window shows, if it is known to.
    shown: Option<Shown>,
    is_occluded: bool,
    pub(super) holds_cursor: bool,
    /// The time between refreshes of the display.
    refresh: Duration,
    next_frame: Instant,
}

struct Shown {
    scene: Scene,
    since: Instant,
    /// It was drawn small, and not because the player asked.
    is_coarse: bool,
    /// It differed from a frame just before it, so the next one is likely to differ too.
    is_moving: bool,
}

impl Screen {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        options: &Options,
        preferences: &Preferences,
        tuning: Tuning,
        title: String,
    ) -> Result<Self, Error> {
        let attributes = placement::attributes(event_loop, options.size)
            .with_title(&title)
            .with_fullscreen(fullscreen_mode(preferences.fullscreen()));
        let window = event_loop.create_window(attributes).map_err(|cause| no_display(&cause))?;
        let window = Arc::new(window);
        Ok(Self {
            painter: Painter::open(
                event_loop.owned_display_handle(),
                window.clone(),
                options,
                tuning,
            )?,
            refresh: refresh_interval(&window),
            window,
            size: UVec2::ONE,
            vsync: options.vsync,
            title,
            is_fullscreen: preferences.fullscreen(),
            render_scale: preferences.render_scale(),
            shown: None,
            is_occluded: false,
            holds_cursor: false,
            next_frame: Instant::now(),
        })
    }

    pub(super) fn measure(&mut self) {
        let size = self.window.inner_size();
        self.size = UVec2::new(size.width, size.height);
    }

    pub(super) fn follow(&mut self, preferences: &Preferences) {
        if self.is_fullscreen != preferences.fullscreen() {
            self.is_fullscreen = preferences.fullscreen();
            self.window.set_fullscreen(fullscreen_mode(self.is_fullscreen));
        }
        if self.render_scale != preferences.render_scale() {
            (self.render_scale, self.shown) = (preferences.render_scale(), None);
        }
    }

    pub(super) fn set_shaders(&mut self, shaders: ShaderFolder) -> Result<(), Error> {
        self.shown = None;
        self.painter.set_shaders(shaders)
    }

    pub(super) fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub(super) fn notice(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(is_occluded) => {
                (self.is_occluded, self.shown) = (is_occluded, None)
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.shown = None,
            WindowEvent::Moved(_) => self.refresh = refresh_interval(&self.window),
            _ => {}
        }
    }

    pub(super) fn hold_cursor(&mut self, wanted: bool) {
        if wanted == self.holds_cursor {
            return;
        }
        // Each platform has one of the two ways to hold it.
        let modes = if wanted {
            [CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            [CursorGrabMode::None; 2]
        };
        self.holds_cursor =
            modes.into_iter().any(|mode| self.window.set_cursor_grab(mode).is_ok()) && wanted;
        self.window.set_cursor_visible(!self.holds_cursor);
    }

    /// Whether `scene` is on show, and will not be drawn again.
    fn is_done_with(&self, scene: &Scene) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.scene.is_same(scene))
            && !self.would_sharpen(scene)
    }

    fn would_sharpen(&self, scene: &Scene) -> bool {
        let is_due =
            |shown: &Shown| shown.since.elapsed() > STILLNESS && shown.scene.is_same(scene);
        // Behind a menu it would turn sharp and coarse again at every key.
        scene.overlay.is_empty() && self.shown.iter().any(|shown| shown.is_coarse && is_due(shown))
    }

    pub(super) fn draw(&mut self, scene: Scene) -> Result<Outcome, Error> {
        let started = Instant::now();
        let scale = self.render_scale.or(self.would_sharpen(&scene).then_some(1.0));
        let is_coarse = scale.is_none() && self.painter.automatic_scale() < 1.0;
        let is_moving = self.shown.as_ref().is_some_and(|shown| {
            shown.since.elapsed() < 3 * self.refresh.max(TICK) && !shown.scene.is_same(&scene)
        });
        let outcome = self.painter.show(&scene, self.size, scale)?;
        let shown = Shown { scene, since: Instant::now(), is_coarse, is_moving };
        self.shown = (outcome == Outcome::Shown).then_some(shown);
        self.next_frame = match outcome {
            Outcome::Skipped => started + TICK,
            Outcome::Lost => started + RECOVERY_INTERVAL,
            // Software drivers ignore vsync, so frames are also paced here: a little fast, which
            // leaves the last word to a driver that does wait.
            Outcome::Shown if self.vsync => started + self.refresh.mul_f32(0.9),
            Outcome::Shown => started,
        };
        Ok(outcome)
    }

    /// Whether it is worth building a scene just to see if it has changed. In play it always has,
    /// and is built only to be drawn.
    pub(super) fn may_rest(&self) -> bool {
        self.vsync && self.shown.as_ref().is_some_and(|shown| !shown.is_moving)
    }

    /// Asks to draw if a frame is due, unless `scene` is on show. Returns when to look again.
    pub(super) fn schedule(&self, scene: Option<&Scene>) -> Instant {
        let now = Instant::now();
        // X11 sends no event on minimising, and asking costs a round trip.
        if self.is_occluded
            || (!self.window.has_focus() && self.window.is_minimized() == Some(true))
        {
            now + HIDDEN_INTERVAL
        } else if scene.is_some_and(|scene| self.is_done_with(scene)) {
            now + self.refresh.min(TICK)
        } else if now < self.next_frame {
            self.next_frame
        } else {
            self.window.request_redraw();
            now + TICK
        }
    }
}

fn fullscreen_mode(is_on: bool) -> Option<Fullscreen> {
    is_on.then_some(Fullscreen::Borderless(None))
}

fn refresh_interval(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    millihertz.filter(|&rate| rate >= 20_000).map_or(TICK, |rate| Duration::from_secs(1000) / rate)
}
