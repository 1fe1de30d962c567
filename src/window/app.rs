//! The event loop: it ticks the game, and draws when there is something new to see.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, NamedKey, PhysicalKey};
use winit::window::{Window, WindowId};

use super::clock::{Clock, TICK};
use super::keyboard::Keyboard;
use super::{Options, no_display, placement};
use crate::Error;
use crate::game::Command;
use crate::playthrough::Playthrough;
use crate::render::{Outcome, Presenter};
use crate::scene::Scene;

/// How often a hidden window wakes to tick, and to see whether it is back.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct App<'a> {
    playthrough: &'a mut Playthrough,
    options: Options,
    script: Option<Box<dyn Iterator<Item = Command>>>,
    keyboard: Keyboard,
    /// Starts with the first frame, so that compiling shaders costs no game time.
    clock: Option<Clock>,
    screen: Option<Screen>,
    on_first_frame: Option<Box<dyn FnOnce() + 'a>>,
    failure: Option<Error>,
}

struct Screen {
    presenter: Presenter,
    window: Arc<Window>,
    /// What the window shows, if it is known to.
    shown: Option<Scene>,
    is_occluded: bool,
    /// The time between refreshes of the display.
    refresh: Duration,
    next_frame: Instant,
}

impl<'a> App<'a> {
    pub(super) fn new(
        playthrough: &'a mut Playthrough,
        mut options: Options,
        on_first_frame: Box<dyn FnOnce() + 'a>,
    ) -> Self {
        Self {
            playthrough,
            script: options.script.take().map(|script| Box::new(script.into_commands()) as _),
            options,
            keyboard: Keyboard::default(),
            clock: None,
            screen: None,
            on_first_frame: Some(on_first_frame),
            failure: None,
        }
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)
    }

    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Screen, Error> {
        let window = event_loop.create_window(placement::attributes(event_loop, &self.options));
        let window = Arc::new(window.map_err(|cause| no_display(&cause))?);
        let Options { adapter, vsync, .. } = &self.options;
        let presenter = Presenter::new(
            event_loop.owned_display_handle(),
            window.clone(),
            adapter.as_deref(),
            *vsync,
        )?;
        Ok(Screen {
            presenter,
            refresh: refresh_interval(&window),
            window,
            shown: None,
            is_occluded: false,
            next_frame: Instant::now(),
        })
    }

    fn run_due_ticks(&mut self, event_loop: &ActiveEventLoop) {
        let due = self.clock.as_mut().map_or(0, |clock| clock.advance(Instant::now()));
        for _ in 0..due {
            let command = match &mut self.script {
                Some(script) => script.next(),
                None => Some(self.keyboard.next_command()),
            };
            match command {
                Some(command) => self.playthrough.tick(command),
                None => return event_loop.exit(),
            }
        }
    }

    fn scene(&self) -> Scene {
        self.playthrough.scene(self.clock.as_ref().map_or(1.0, Clock::progress))
    }

    fn draw(&mut self) -> Result<(), Error> {
        let scene = self.scene();
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let started = Instant::now();
        let size = screen.window.inner_size();
        if screen.presenter.show(&scene, UVec2::new(size.width, size.height))? == Outcome::Skipped {
            (screen.shown, screen.next_frame) = (None, started + TICK);
            return Ok(());
        }
        screen.shown = Some(scene);
        // Software drivers ignore vsync, so frames are also paced here: a little fast, which
        // leaves the last word to a driver that does wait.
        screen.next_frame =
            if self.options.vsync { started + screen.refresh.mul_f32(0.9) } else { started };
        if let Some(on_first_frame) = self.on_first_frame.take() {
            self.clock = Some(Clock::starting_at(Instant::now()));
            on_first_frame();
        }
        Ok(())
    }

    fn stop_on_failure(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Error>) {
        if let Err(failure) = outcome {
            self.failure.get_or_insert(failure);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let outcome = self.open(event_loop).map(|screen| self.screen = Some(screen));
            self.stop_on_failure(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = self.screen.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                // A synthetic Esc was pressed in another window, and is still down on arrival.
                if event.logical_key == Key::Named(NamedKey::Escape)
                    && event.state.is_pressed()
                    && !is_synthetic
                {
                    event_loop.exit();
                } else if let PhysicalKey::Code(key) = event.physical_key {
                    self.keyboard.set(key, event.state.is_pressed());
                }
            }
            WindowEvent::Focused(false) => self.keyboard.release_all(),
            WindowEvent::Occluded(is_occluded) => {
                (screen.is_occluded, screen.shown) = (is_occluded, None)
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => screen.shown = None,
            WindowEvent::Moved(_) => screen.refresh = refresh_interval(&screen.window),
            WindowEvent::RedrawRequested => {
                let outcome = self.draw();
                self.stop_on_failure(event_loop, outcome);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.run_due_ticks(event_loop);
        let scene = self.scene();
        let Some(screen) = &self.screen else { return };
        let now = Instant::now();
        let is_current =
            self.options.vsync && screen.shown.as_ref().is_some_and(|shown| shown.is_same(&scene));
        let wake = if screen.is_hidden() {
            now + HIDDEN_INTERVAL
        } else if is_current {
            now + screen.refresh.min(TICK)
        } else if now < screen.next_frame {
            screen.next_frame
        } else {
            screen.window.request_redraw();
            now + TICK
        };
        event_loop.set_control_flow(ControlFlow::WaitUntil(wake));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display connection is still open.
        self.screen = None;
    }
}

impl Screen {
    fn is_hidden(&self) -> bool {
        // X11 sends no event on minimising, and asking costs a round trip.
        self.is_occluded || (!self.window.has_focus() && self.window.is_minimized() == Some(true))
    }
}

fn refresh_interval(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    millihertz.filter(|&rate| rate >= 20_000).map_or(TICK, |rate| Duration::from_secs(1000) / rate)
}
