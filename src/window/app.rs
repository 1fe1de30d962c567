//! The event loop: it ticks the session, and draws when there is something new to see.

use std::path::Path;
use std::time::Instant;

use glam::DVec2;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::clock::Clock;
use super::events::Events;
use super::reload::Reloader;
use super::screen::Screen;
use super::session::Session;
use super::speaker::Speaker;
use super::{Interrupt, Notice, Options};
use crate::Error;
use crate::game::Status;
use crate::render::{Outcome, Tuning};
use crate::scene::Scene;
use crate::source::printable;

pub(super) struct App<'a> {
    session: Session<'a>,
    options: Options,
    notify: &'a mut dyn FnMut(Notice),
    events: Events,
    speaker: Speaker,
    reloader: Option<Reloader>,
    /// Starts with the first frame, so that compiling shaders costs no game time.
    clock: Option<Clock>,
    screen: Option<Screen>,
    failure: Option<Error>,
}

impl<'a> App<'a> {
    pub(super) fn new(
        session: Session<'a>,
        options: Options,
        notify: &'a mut dyn FnMut(Notice),
    ) -> Self {
        Self {
            events: Events::new(),
            speaker: Speaker::new(options.mute),
            reloader: options.watch.then(|| Reloader::new(session.playthrough, &options)),
            session,
            options,
            notify,
            clock: None,
            screen: None,
            failure: None,
        }
    }

    /// Saves, whatever ended the loop.
    pub(super) fn finish(mut self) -> Result<(), Error> {
        self.session.close();
        if self.clock.is_some() {
            self.pass_on_warnings();
        }
        self.failure.map_or(Ok(()), Err)
    }

    fn pass_on_warnings(&mut self) {
        for warning in self.session.take_warnings() {
            (self.notify)(Notice::Warning(&warning));
        }
    }

    fn title(&self) -> String {
        let loaded = self.session.playthrough.loaded();
        let file =
            loaded.path.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let name = loaded
            .level
            .name
            .as_deref()
            .or(file.as_deref())
            .map(|name| name.chars().take(100).collect::<String>());
        let news = [
            (self.session.playthrough.status() == Status::Won, "You won! Esc quits"),
            (self.session.is_outdated, "Not reloaded: see the terminal"),
        ];
        let news = news.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| text);
        printable(&news.chain(name.as_deref()).chain(["cub3d"]).collect::<Vec<_>>().join(" - "))
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let tuning = Tuning::load().unwrap_or_else(|error| {
            self.session.keeper.note_unusable("tuning.toml", &error);
            Tuning::default()
        });
        let (options, preferences) = (&self.options, &self.session.preferences);
        self.screen = Some(Screen::open(event_loop, options, preferences, tuning, self.title())?);
        Ok(())
    }

    fn scene(&mut self) -> Scene {
        if let Some(screen) = &self.screen {
            (self.session.size, self.session.usual_filter) =
                (screen.size, screen.painter.usual_filter);
        }
        self.session.scene(self.clock.as_ref().map_or(1.0, Clock::progress))
    }

    /// Brings the game up to the present, and the window in line with the game.
    fn advance(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        if let Some(clock) = &mut self.clock {
            self.events.poll_gamepads(&mut self.session)?;
            for _ in 0..clock.advance(Instant::now()) {
                self.session.tick()?;
            }
            if let (Some(reloader), Some(screen)) = (&mut self.reloader, &mut self.screen) {
                reloader.poll(&mut self.session, screen, self.notify);
            }
            self.pass_on_warnings();
        }
        let title = self.title();
        let scene = self.screen.as_ref().is_some_and(Screen::may_rest).then(|| self.scene());
        if self.clock.is_some()
            && let Err(warning) = self.speaker.play(&mut self.session)
        {
            (self.notify)(Notice::Warning(&warning));
        }
        if let Some(screen) = &mut self.screen {
            screen.set_title(title);
            screen.follow(&self.session.preferences);
            screen.hold_cursor(self.events.has_focus && self.session.wants_cursor());
            event_loop.set_control_flow(ControlFlow::WaitUntil(screen.schedule(scene.as_ref())));
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Error> {
        self.screen.iter_mut().for_each(Screen::measure);
        let scene = self.scene();
        let Some(screen) = &mut self.screen else { return Ok(()) };
        if screen.painter.warm_up(self.session.playthrough, scene.filter)? {
            // The wait is no game time, so that a new stage still fades in.
            self.clock = self.clock.take().map(|_| Clock::starting_at(Instant::now()));
        }
        if screen.draw(scene)? == Outcome::Shown && self.clock.is_none() {
            self.clock = Some(Clock::starting_at(Instant::now()));
            (self.notify)(Notice::Started);
        }
        Ok(())
    }

    /// Takes a step unless the loop is ending, and ends the loop if the step calls for it.
    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        step: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) {
        if !event_loop.exiting() {
            self.failure = step(self).err();
        }
        if self.failure.is_some() || self.session.is_finished {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Interrupt> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            self.attempt(event_loop, |app| app.open(event_loop));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _: Interrupt) {
        event_loop.exit();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.attempt(event_loop, |app| {
            app.screen.iter_mut().for_each(|screen| screen.notice(&event));
            match event {
                WindowEvent::RedrawRequested => app.draw(),
                event => app.events.pass(event, &mut app.session),
            }
        });
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event
            && self.screen.as_ref().is_some_and(|screen| screen.holds_cursor)
        {
            self.session.move_mouse(DVec2::new(right, -down));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |app| app.advance(event_loop));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Here too, since after Quit in the menu bar of macOS the event loop never returns.
        self.session.close();
        // The surface must go while the display connection is still open.
        self.screen = None;
    }
}
