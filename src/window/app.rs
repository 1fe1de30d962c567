//! The event loop: it ticks the game, and draws when there is something new to see.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, NamedKey, PhysicalKey};
use winit::window::WindowId;

use super::clock::Clock;
use super::input::Input;
use super::screen::Screen;
use super::{Notice, Options};
use crate::Error;
use crate::game::Command;
use crate::playthrough::{Playthrough, Watcher};
use crate::render::Outcome;
use crate::scene::Scene;
use crate::source::printable;

const WATCH_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct App<'a> {
    playthrough: &'a mut Playthrough,
    options: Options,
    notify: &'a mut dyn FnMut(Notice),
    script: Option<Box<dyn Iterator<Item = Command>>>,
    input: Input,
    /// Starts with the first frame, so that compiling shaders costs no game time.
    clock: Option<Clock>,
    screen: Option<Screen>,
    /// The stage whose shaders are ready. It is the outer `None` before any are.
    warmed_up_for: Option<Option<PathBuf>>,
    watcher: Option<Watcher>,
    next_watch: Instant,
    /// The file on disk has a fault, so an older version is being shown.
    is_outdated: bool,
    failure: Option<Error>,
}

impl<'a> App<'a> {
    pub(super) fn new(
        playthrough: &'a mut Playthrough,
        mut options: Options,
        notify: &'a mut dyn FnMut(Notice),
    ) -> Self {
        Self {
            script: options.script.take().map(|script| Box::new(script.into_commands()) as _),
            watcher: options.watch.then(|| Watcher::new(playthrough.loaded())).flatten(),
            playthrough,
            options,
            notify,
            input: Input::default(),
            clock: None,
            screen: None,
            warmed_up_for: None,
            next_watch: Instant::now(),
            is_outdated: false,
            failure: None,
        }
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)
    }

    fn title(&self) -> String {
        let loaded = self.playthrough.loaded();
        let file =
            loaded.path.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let name = loaded
            .level
            .name
            .as_deref()
            .or(file.as_deref())
            .map(|name| name.chars().take(100).collect::<String>());
        let news = [
            (self.playthrough.is_over(), "You won! Esc quits"),
            (self.is_outdated, "Not reloaded: see the terminal"),
        ];
        let news = news.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| text);
        printable(&news.chain(name.as_deref()).chain(["cub3d"]).collect::<Vec<_>>().join(" - "))
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let screen = self.screen.insert(Screen::open(event_loop, &self.options, self.title())?);
        self.playthrough.view_mut().filter =
            self.options.filter.unwrap_or(screen.renderer().default_filter());
        Ok(())
    }

    fn run_due_ticks(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let due = self.clock.as_mut().map_or(0, |clock| clock.advance(Instant::now()));
        for _ in 0..due {
            let command = match &mut self.script {
                Some(script) => script.next().filter(|_| !self.playthrough.is_over()),
                None => Some(self.input.next_command()),
            };
            match command {
                Some(command) => self.playthrough.tick(command)?,
                None => event_loop.exit(),
            }
        }
        Ok(())
    }

    fn reload_if_changed(&mut self) {
        let Some(watcher) = self
            .watcher
            .as_mut()
            .filter(|_| self.clock.is_some() && Instant::now() >= self.next_watch)
        else {
            return;
        };
        self.next_watch = Instant::now() + WATCH_INTERVAL;
        if !watcher.watches(self.playthrough.loaded()) {
            (self.watcher, self.is_outdated) = (Watcher::new(self.playthrough.loaded()), false);
        } else if let Some(outcome) = watcher.poll() {
            self.is_outdated = outcome.is_err();
            (self.notify)(Notice::Reloaded(outcome.as_ref()));
            if let Ok(loaded) = outcome {
                self.playthrough.replace_level(loaded);
                self.warmed_up_for = None;
            }
        }
    }

    fn scene(&self) -> Scene {
        let progress = self.clock.as_ref().map_or(1.0, Clock::progress);
        self.playthrough.scene_between_ticks(progress, self.input.mouse_lead(progress))
    }

    fn draw(&mut self) -> Result<(), Error> {
        let scene = self.scene();
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let stage = &self.playthrough.loaded().path;
        if self.warmed_up_for.as_ref() != Some(stage) {
            screen.renderer().warm_up(self.playthrough.previews())?;
            self.warmed_up_for = Some(stage.clone());
            // The wait is no game time, so that a new stage still fades in.
            self.clock = self.clock.take().map(|_| Clock::starting_at(Instant::now()));
        }
        if screen.draw(scene)? == Outcome::Shown && self.clock.is_none() {
            self.clock = Some(Clock::starting_at(Instant::now()));
            (self.notify)(Notice::Started);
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
            let outcome = self.open(event_loop);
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
                    self.input.set_key(key, event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { state, .. }
                if state.is_pressed() && self.script.is_none() =>
            {
                screen.hold_cursor(true)
            }
            WindowEvent::Focused(false) => {
                self.input.release_keys();
                screen.hold_cursor(false);
            }
            WindowEvent::RedrawRequested => {
                let outcome = self.draw();
                self.stop_on_failure(event_loop, outcome);
            }
            other => screen.notice(&other),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event
            && self.screen.as_ref().is_some_and(|screen| screen.holds_cursor)
        {
            self.input.move_mouse(right, down);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = self.run_due_ticks(event_loop);
        self.stop_on_failure(event_loop, outcome);
        self.reload_if_changed();
        let (scene, title) = (self.scene(), self.title());
        if let Some(screen) = &mut self.screen {
            screen.set_title(title);
            event_loop.set_control_flow(ControlFlow::WaitUntil(screen.schedule(&scene)));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display connection is still open.
        self.screen = None;
    }
}
