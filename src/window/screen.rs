//! The open window: what it shows, when it may draw again, and whether it holds the cursor.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Window};

use super::clock::TICK;
use super::{Options, no_display, placement};
use crate::Error;
use crate::render::{Outcome, Presenter, Renderer};
use crate::scene::Scene;

/// How often a hidden window wakes to tick, and to see whether it is back.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Screen {
    presenter: Presenter,
    window: Arc<Window>,
    vsync: bool,
    title: String,
    /// What the window shows, if it is known to.
    shown: Option<Scene>,
    is_occluded: bool,
    pub(super) holds_cursor: bool,
    /// The time between refreshes of the display.
    refresh: Duration,
    next_frame: Instant,
}

impl Screen {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        options: &Options,
        title: String,
    ) -> Result<Self, Error> {
        let window =
            event_loop.create_window(placement::attributes(event_loop, options).with_title(&title));
        let window = Arc::new(window.map_err(|cause| no_display(&cause))?);
        Ok(Self {
            presenter: Presenter::new(
                event_loop.owned_display_handle(),
                window.clone(),
                options.adapter.as_deref(),
                options.vsync,
            )?,
            refresh: refresh_interval(&window),
            window,
            vsync: options.vsync,
            title,
            shown: None,
            is_occluded: false,
            holds_cursor: false,
            next_frame: Instant::now(),
        })
    }

    pub(super) fn renderer(&mut self) -> &mut Renderer {
        self.presenter.renderer()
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

    pub(super) fn draw(&mut self, scene: Scene) -> Result<Outcome, Error> {
        let (started, size) = (Instant::now(), self.window.inner_size());
        let outcome = self.presenter.show(&scene, UVec2::new(size.width, size.height), 1.0)?;
        self.shown = (outcome == Outcome::Shown).then_some(scene);
        self.next_frame = match outcome {
            Outcome::Skipped | Outcome::Lost => started + TICK,
            // Software drivers ignore vsync, so frames are also paced here: a little fast, which
            // leaves the last word to a driver that does wait.
            Outcome::Shown if self.vsync => started + self.refresh.mul_f32(0.9),
            Outcome::Shown => started,
        };
        Ok(outcome)
    }

    /// Asks to draw if `scene` is new and a frame is due. Returns when to look again.
    pub(super) fn schedule(&self, scene: &Scene) -> Instant {
        let now = Instant::now();
        // X11 sends no event on minimising, and asking costs a round trip.
        if self.is_occluded
            || (!self.window.has_focus() && self.window.is_minimized() == Some(true))
        {
            now + HIDDEN_INTERVAL
        } else if self.vsync && self.shown.as_ref().is_some_and(|shown| shown.is_same(scene)) {
            now + self.refresh.min(TICK)
        } else if now < self.next_frame {
            self.next_frame
        } else {
            self.window.request_redraw();
            now + TICK
        }
    }
}

fn refresh_interval(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    millihertz.filter(|&rate| rate >= 20_000).map_or(TICK, |rate| Duration::from_secs(1000) / rate)
}
