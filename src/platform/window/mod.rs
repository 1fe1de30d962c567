//! The program's one window, and the event loop that feeds it. Only this folder and `input` know
//! winit.

mod cursor;
mod event_loop;
mod placement;
mod translate;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{DVec2, UVec2, Vec2};
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::Fullscreen;

use super::input::{KeyCode, MouseButton, Press, Wheel};
use crate::Error;
use crate::source::Diagnostic;
use cursor::Cursor;
pub(crate) use event_loop::EventLoop;

/// No event says that the display's rate has changed on every system, so it is asked this often.
/// Wayland sends no `Moved`, and has no answer at all until the window has shown a frame.
const REFRESH_RATE_LIFETIME: Duration = Duration::from_millis(500);

pub(crate) struct WindowOptions {
    pub(crate) title: String,
    /// In physical pixels. Without it the window takes a comfortable part of the display.
    pub(crate) size: Option<UVec2>,
    pub(crate) is_fullscreen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// Now is the time to draw.
    Redraw,
    /// What the window showed is no longer right for it, as after resizing.
    Invalidated,
    FocusLost,
    /// Keys go by their place, so the layout and any input method do not matter.
    Key(KeyCode, Press),
    Button(MouseButton, Press),
    Wheel(Wheel),
    /// The free cursor is here, in pixels.
    CursorMoved(Vec2),
    /// The captured mouse has moved this many counts, right and up.
    MouseMoved(DVec2),
}

/// What the event loop drives. An error ends the loop.
pub(crate) trait Handler {
    fn opened(&mut self, window: &mut Window) -> Result<(), Error>;

    fn event(&mut self, window: &mut Window, event: Event) -> Result<(), Error>;

    /// There are no more events for now. Returns when to be called again if none come.
    fn idle(&mut self, window: &mut Window) -> Result<Instant, Error>;

    fn is_finished(&self) -> bool;

    /// The loop is ending, for whatever reason. It is the last call, and on macOS the process may
    /// end straight after it. Every [`SurfaceTarget`] must be dropped here.
    fn closing(&mut self, window: Option<&mut Window>);
}

/// What a graphics API needs in order to draw to the window.
#[derive(Clone)]
pub(crate) struct SurfaceTarget {
    pub(crate) display: OwnedDisplayHandle,
    pub(crate) window: Arc<winit::window::Window>,
}

impl SurfaceTarget {
    /// Call it just before presenting with vsync. Wayland then holds back [`Event::Redraw`] until
    /// it wants a frame. Otherwise presenting to a hidden window would block for ever.
    pub(crate) fn announce_frame(&self) {
        self.window.pre_present_notify();
    }
}

pub(crate) struct Window {
    target: SurfaceTarget,
    title: String,
    is_fullscreen: bool,
    is_occluded: bool,
    cursor: Cursor,
    /// The time between refreshes of the display, and when that was last asked.
    refresh: Option<(Option<Duration>, Instant)>,
}

impl Window {
    fn open(event_loop: &ActiveEventLoop, options: WindowOptions) -> Result<Self, Error> {
        let WindowOptions { title, size, is_fullscreen } = options;
        let attributes = placement::attributes(event_loop, size)
            .with_title(&title)
            .with_fullscreen(fullscreen_mode(is_fullscreen));
        let window = event_loop.create_window(attributes).map_err(|cause| no_display(&cause))?;
        let display = event_loop.owned_display_handle();
        Ok(Self {
            target: SurfaceTarget { display, window: Arc::new(window) },
            title,
            is_fullscreen,
            is_occluded: false,
            cursor: Cursor::default(),
            refresh: None,
        })
    }

    fn raw(&self) -> &winit::window::Window {
        &self.target.window
    }

    pub(crate) fn surface_target(&self) -> SurfaceTarget {
        self.target.clone()
    }

    /// In physical pixels.
    pub(crate) fn size(&self) -> UVec2 {
        let size = self.raw().inner_size();
        UVec2::new(size.width, size.height)
    }

    pub(crate) fn has_focus(&self) -> bool {
        self.cursor.has_focus()
    }

    /// Wayland never says so. It stops sending [`Event::Redraw`] instead.
    pub(crate) fn is_hidden(&self) -> bool {
        // X11 sends no event on minimising, and asking costs a round trip.
        self.is_occluded || (!self.has_focus() && self.raw().is_minimized() == Some(true))
    }

    /// The time between refreshes of the display that the window is on, if the system knows it.
    pub(crate) fn refresh_interval(&mut self) -> Option<Duration> {
        self.refresh.take_if(|(_, asked)| asked.elapsed() > REFRESH_RATE_LIFETIME);
        let ask = || {
            let millihertz = self.target.window.current_monitor()?.refresh_rate_millihertz()?;
            // Virtual displays give made-up rates, such as 0 or 1 Hz.
            (millihertz >= 20_000).then(|| Duration::from_secs(1000) / millihertz)
        };
        self.refresh.get_or_insert_with(|| (ask(), Instant::now())).0
    }

    pub(crate) fn request_redraw(&self) {
        self.raw().request_redraw();
    }

    pub(crate) fn set_title(&mut self, title: String) {
        if title != self.title {
            self.raw().set_title(&title);
            self.title = title;
        }
    }

    pub(crate) fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            self.raw().set_fullscreen(fullscreen_mode(is_fullscreen));
        }
    }

    /// A captured cursor is hidden and cannot leave. It is captured only while there is focus.
    pub(crate) fn capture_cursor(&mut self, is_wanted: bool) {
        self.cursor.want(is_wanted, &*self.target.window);
    }

    /// Takes the window off the screen at once, for when closing it has to wait.
    pub(crate) fn hide(&self) {
        self.raw().set_visible(false);
    }
}

fn fullscreen_mode(is_on: bool) -> Option<Fullscreen> {
    is_on.then_some(Fullscreen::Borderless(None))
}

fn no_display(cause: &dyn std::fmt::Display) -> Error {
    // winit begins its messages with a place in its own source.
    let cause = cause.to_string();
    let cause = cause
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(cause.as_str(), |(_, cause)| cause);
    let fault = Diagnostic::error("no-display", "cannot open a window").note(cause);
    Error::graphics(fault.help("`--save` draws a frame to a file, and needs no display"))
}
