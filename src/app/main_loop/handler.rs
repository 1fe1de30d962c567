//! Answering the window's events: ticking the session, and drawing when there is something new.

use std::path::Path;

use glam::DVec2;

use super::Notice;
use super::painter::Painter;
use super::reload::Reloader;
use super::screen::Screen;
use super::speaker::Speaker;
use super::tick_clock::TickClock;
use crate::Error;
use crate::app::controls::{Control, StickButtons, look_speed};
use crate::app::session::Session;
use crate::app::{Options, Playthrough};
use crate::game::Status;
use crate::platform::clock::{self, Instant};
use crate::platform::input::Press;
use crate::platform::input::gamepad::Gamepads;
use crate::platform::window::{Event, Handler, Window, WindowOptions};
use crate::render::{Outcome, Tuning};
use crate::scene::Scene;
use crate::source::printable;

/// All the state of a game in a window. `notify` passes news on to the terminal.
pub(super) struct App<N> {
    session: Session,
    options: Options,
    notify: N,
    gamepads: Gamepads,
    left_stick: StickButtons,
    speaker: Speaker,
    reloader: Option<Reloader>,
    /// It starts with the first frame of the game.
    clock: Option<TickClock>,
    screen: Option<Screen>,
    /// The window has been given something to show in place of a blank.
    has_shown_anything: bool,
}

impl<N: FnMut(Notice)> App<N> {
    pub(super) fn new(session: Session, options: Options, notify: N) -> Self {
        Self {
            gamepads: Gamepads::open(),
            left_stick: StickButtons::default(),
            speaker: Speaker::new(options.mute),
            reloader: options.watch.then(|| Reloader::new(&session.playthrough, &options)),
            session,
            options,
            notify,
            clock: None,
            screen: None,
            has_shown_anything: false,
        }
    }

    pub(super) fn window_options(&self) -> WindowOptions {
        let is_fullscreen = self.session.preferences.fullscreen();
        WindowOptions { title: self.title(), size: self.options.size, is_fullscreen }
    }

    /// Saves, whatever ended the loop.
    pub(super) fn finish(mut self) -> Playthrough {
        self.session.close();
        if self.clock.is_some() {
            self.pass_on_warnings();
        }
        self.session.playthrough
    }

    fn pass_on_warnings(&mut self) {
        let fault = self.screen.as_mut().and_then(|screen| screen.fault.take());
        for warning in self.session.take_warnings().into_iter().chain(fault) {
            (self.notify)(Notice::Warning(&warning));
        }
    }

    fn title(&self) -> String {
        let loaded = self.session.playthrough.loaded();
        let file =
            loaded.path.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let name = loaded.level.name.as_deref().or(file.as_deref());
        let name = name.map(|name| name.chars().take(100).collect::<String>());
        let news = [
            (self.session.playthrough.status() == Status::Won, "You won! Esc quits"),
            (self.session.is_outdated, "Not reloaded: see the terminal"),
            (self.screen.as_ref().is_some_and(Screen::is_visibly_compiling), "Compiling shaders"),
        ];
        let news = news.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| text);
        printable(&news.chain(name.as_deref()).chain(["cub3d"]).collect::<Vec<_>>().join(" - "))
    }

    fn is_compiling(&self) -> bool {
        self.screen.as_ref().is_some_and(Screen::is_compiling)
    }

    fn scene(&mut self) -> Scene {
        self.session.scene(self.clock.as_ref().map_or(1.0, TickClock::progress))
    }

    /// Plays the ticks that have come due. Time spent waiting for shaders is not played.
    fn catch_up(&mut self, window: &Window) -> Result<(), Error> {
        let is_compiling = self.is_compiling();
        let Some(clock) = &mut self.clock else { return Ok(()) };
        if is_compiling {
            clock.skip_to(clock::now());
        }
        let ticks = clock.advance(clock::now());
        self.poll_gamepads(window.has_focus())?;
        (0..ticks).try_for_each(|_| self.session.tick())
    }

    /// A pad speaks to every program at once, so it is heeded only while the window has the focus.
    fn poll_gamepads(&mut self, has_focus: bool) -> Result<(), Error> {
        let pads = self.gamepads.poll();
        self.session.tilt_stick(if has_focus { look_speed(pads.right_stick) } else { DVec2::ZERO });
        let changes = pads.changes.into_iter().chain(self.left_stick.update(pads.left_stick));
        changes.filter(|_| has_focus).try_for_each(|(pad, is_down)| {
            self.session.press(Control::Pad(pad), Press::of(is_down))
        })
    }

    fn redraw(&mut self, window: &mut Window) -> Result<(), Error> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        if !screen.begin_frame(window)? {
            return Ok(());
        }
        // This comes before even the pictures are decoded, so that the window is never blank for long.
        if !std::mem::replace(&mut self.has_shown_anything, true) {
            return screen.draw_loading_screen();
        }
        (self.session.size, self.session.default_filter) =
            (screen.size, screen.painter.default_filter);
        self.catch_up(window)?;
        let scene = self.scene();

        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.set_quality(self.session.preferences.quality());
        let is_new_stage = screen.painter.plan_for(&self.session.playthrough, scene.filter);
        if screen.is_compiling() {
            return screen.draw_progress_and_compile();
        }
        let outcome = screen.draw(scene)?;
        match &mut self.clock {
            // Uploading a stage's textures takes no game time, so that the stage still fades in.
            Some(clock) if is_new_stage => clock.skip_to(clock::now()),
            None if outcome == Outcome::Done => {
                self.clock = Some(TickClock::starting_at(clock::now()));
                (self.notify)(Notice::Started);
            }
            _ => {}
        }
        Ok(())
    }
}

impl<N: FnMut(Notice)> Handler for App<N> {
    fn opened(&mut self, window: &mut Window) -> Result<(), Error> {
        let tuning = self.session.store.ok_or_report(Tuning::load()).unwrap_or_default();
        let painter = Painter::open(window.surface_target(), &self.options, tuning)?;
        self.screen = Some(Screen::new(painter, self.options.vsync));
        Ok(())
    }

    fn event(&mut self, window: &mut Window, event: Event) -> Result<(), Error> {
        match event {
            Event::Redraw => self.redraw(window)?,
            Event::Invalidated => self.screen.iter_mut().for_each(Screen::invalidate),
            Event::FocusLost => self.session.lose_focus(),
            Event::Key(key, press) => self.session.press(Control::Key(key), press)?,
            Event::Button(button, press) => self.session.press(Control::Mouse(button), press)?,
            Event::Wheel(way) => {
                self.session.press(Control::Wheel(way), Press::Fresh)?;
                self.session.press(Control::Wheel(way), Press::Released)?;
            }
            Event::CursorMoved(position) => self.session.point(position),
            // The player cannot see where they would be turning to.
            Event::MouseMoved(_) if self.is_compiling() => {}
            Event::MouseMoved(counts) => self.session.move_mouse(counts),
        }
        Ok(())
    }

    /// Brings the game up to the present, and the window in line with the game.
    fn idle(&mut self, window: &mut Window) -> Result<Instant, Error> {
        self.catch_up(window)?;
        let has_started = self.clock.is_some();
        if has_started {
            if let (Some(reloader), Some(screen)) = (&mut self.reloader, &mut self.screen) {
                reloader.poll(&mut self.session, &mut screen.painter, &mut self.notify);
            }
            self.pass_on_warnings();
            if let Err(warning) = self.speaker.play(&mut self.session) {
                (self.notify)(Notice::Warning(&warning));
            }
        }
        window.set_title(self.title());
        window.set_fullscreen(self.session.preferences.fullscreen());
        window.capture_cursor(has_started && self.session.wants_cursor());

        let scene = self.screen.as_ref().is_some_and(Screen::may_rest).then(|| self.scene());
        let Some(screen) = &mut self.screen else { return Ok(clock::now()) };
        screen.set_quality(self.session.preferences.quality());
        screen.set_render_scale(self.session.preferences.render_scale());
        screen.show_timings(self.session.shows_timings);
        screen.schedule(window, scene.as_ref())
    }

    fn is_finished(&self) -> bool {
        self.session.is_finished
    }

    fn closing(&mut self, window: Option<&mut Window>) {
        self.session.close();
        // Dropping the screen waits for the compiler's present job, which can take seconds.
        window.filter(|_| self.is_compiling()).iter().for_each(|window| window.hide());
        self.screen = None;
    }
}
