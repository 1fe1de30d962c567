//! Running winit's event loop for a [`Handler`].

use glam::DVec2;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::WindowId;

use super::translate::Translator;
use super::{Event, Handler, Window, WindowOptions, no_display};
use crate::Error;
use crate::platform::input::Desktop;
use crate::platform::signals;

/// Ctrl-C, or the system asking the program to end.
struct Interrupt;

pub(crate) struct EventLoop(winit::event_loop::EventLoop<Interrupt>);

impl EventLoop {
    /// Connects to the display. From now on Ctrl-C ends the loop as the close button does.
    pub(crate) fn new() -> Result<Self, Error> {
        let mut builder = winit::event_loop::EventLoop::with_user_event();
        let event_loop = builder.build().map_err(|cause| no_display(&cause))?;
        let proxy = event_loop.create_proxy();
        // Sending fails only if the loop has ended already.
        signals::on_interrupt(move || _ = proxy.send_event(Interrupt));
        Ok(Self(event_loop))
    }

    /// Opens the window, and returns when it has closed.
    pub(crate) fn run(
        self,
        options: WindowOptions,
        handler: &mut impl Handler,
    ) -> Result<(), Error> {
        let desktop = match self.0.display_handle().map(|display| display.as_raw()) {
            Ok(RawDisplayHandle::AppKit(_)) => Desktop::MacOs,
            Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)) => Desktop::X11,
            _ => Desktop::Other,
        };
        let mut driver = Driver {
            handler,
            translator: Translator::new(desktop),
            options: Some(options),
            window: None,
            failure: None,
        };
        let ran = self.0.run_app(&mut driver).map_err(|cause| no_display(&cause));
        driver.failure.map_or(ran, Err)
    }
}

struct Driver<'a> {
    handler: &'a mut dyn Handler,
    translator: Translator,
    /// They are taken when the window opens.
    options: Option<WindowOptions>,
    window: Option<Window>,
    failure: Option<Error>,
}

impl Driver<'_> {
    /// Calls the handler unless the loop is ending, and ends the loop if the call leads to that.
    fn call(
        &mut self,
        event_loop: &ActiveEventLoop,
        step: impl FnOnce(&mut dyn Handler, &mut Window) -> Result<(), Error>,
    ) {
        if let Some(window) = self.window.as_mut().filter(|_| !event_loop.exiting()) {
            self.failure = step(self.handler, window).err();
        }
        if self.failure.is_some() || self.handler.is_finished() {
            event_loop.exit();
        }
    }

    fn send(&mut self, event_loop: &ActiveEventLoop, event: Event) {
        self.call(event_loop, |handler, window| handler.event(window, event));
    }
}

impl ApplicationHandler<Interrupt> for Driver<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(options) = self.options.take() else { return };
        match Window::open(event_loop, options) {
            Ok(window) => self.window = Some(window),
            Err(failure) => self.failure = Some(failure),
        }
        self.call(event_loop, |handler, window| handler.opened(window));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _: Interrupt) {
        event_loop.exit();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        } else if let Some(window) = &mut self.window {
            for event in self.translator.window_event(event, window) {
                self.send(event_loop, event);
            }
        }
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(window)) = (event, &self.window)
            && let Some(event) = self.translator.mouse_motion(DVec2::from(delta), window)
        {
            self.send(event_loop, event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.call(event_loop, |handler, window| {
            let next = handler.idle(window)?;
            event_loop.set_control_flow(ControlFlow::WaitUntil(next));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window.iter_mut().for_each(|window| window.capture_cursor(false));
        self.handler.closing(self.window.as_mut());
        // The window must go while the connection to the display is still open.
        self.window = None;
    }
}
