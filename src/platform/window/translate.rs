//! From winit's events to the program's own.

use std::time::Instant;

use glam::{DVec2, Vec2};
use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use super::{Event, Window};
use crate::platform::input::motion::MotionFilter;
use crate::platform::input::wheel::WheelFilter;
use crate::platform::input::{Desktop, Press};

/// What a display is taken to be when the system does not say.
const USUAL_DISPLAY: DVec2 = DVec2::new(1920.0, 1080.0);

pub(super) struct Translator {
    desktop: Desktop,
    wheel: WheelFilter,
    /// The filter, and the capture of the cursor that it was made for.
    motion: Option<(MotionFilter, u32)>,
}

impl Translator {
    pub(super) fn new(desktop: Desktop) -> Self {
        Self { desktop, wheel: WheelFilter::new(desktop), motion: None }
    }

    /// Brings `window` up to date with an event, and returns what that means to the program.
    pub(super) fn window_event(&mut self, event: WindowEvent, window: &mut Window) -> Vec<Event> {
        let raw = &*window.target.window;
        let event = match event {
            WindowEvent::RedrawRequested => Some(Event::Redraw),
            WindowEvent::Occluded(is_occluded) => {
                window.is_occluded = is_occluded;
                Some(Event::Invalidated)
            }
            WindowEvent::Moved(_) => {
                window.cursor.window_moved(raw);
                None
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                window.cursor.window_moved(raw);
                Some(Event::Invalidated)
            }
            WindowEvent::Focused(has_focus) => {
                // A new window may be told that it lacks the focus, which is not to have lost it.
                let is_lost = window.cursor.has_focus() && !has_focus;
                window.cursor.focus_changed(has_focus, raw);
                is_lost.then_some(Event::FocusLost)
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.wheel.is_shift_down = modifiers.state().shift_key();
                None
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let press = match Press::of(event.state.is_pressed()) {
                    Press::Fresh if is_synthetic => Press::Inherited,
                    Press::Fresh if event.repeat => Press::Repeated,
                    press => press,
                };
                key_of(&event).map(|key| Event::Key(key, press))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                Some(Event::Button(button, Press::of(state.is_pressed())))
            }
            WindowEvent::MouseWheel { delta, phase, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(x, y) => self.wheel.lines(Vec2::new(x, y).into()),
                    MouseScrollDelta::PixelDelta(pixels) => {
                        let logical = DVec2::new(pixels.x, pixels.y) / raw.scale_factor();
                        self.wheel.pixels(logical, phase, Instant::now())
                    }
                };
                return notches.into_iter().map(Event::Wheel).collect();
            }
            WindowEvent::CursorMoved { position, .. } => {
                Some(Event::CursorMoved(Vec2::new(position.x as f32, position.y as f32)))
            }
            _ => None,
        };
        Vec::from_iter(event)
    }

    /// Raw motion comes wherever the cursor is, so it counts only while that is captured.
    pub(super) fn mouse_motion(&mut self, report: DVec2, window: &Window) -> Option<Event> {
        let capture = window.cursor.capture()?;
        self.motion.take_if(|(_, made_for)| *made_for != capture);
        let (filter, _) = self.motion.get_or_insert_with(|| {
            let size = window.raw().current_monitor().map(|monitor| monitor.size());
            let size = size.map(|size| DVec2::new(size.width.into(), size.height.into()));
            let display = size.filter(|size| size.min_element() > 1.0).unwrap_or(USUAL_DISPLAY);
            (MotionFilter::new(self.desktop, display), capture)
        });
        let distance = filter.distance(report);
        Some(Event::MouseMoved(distance.with_y(-distance.y)))
    }
}

/// Esc alone goes by its meaning, since many people move it to Caps Lock.
fn key_of(event: &KeyEvent) -> Option<KeyCode> {
    match (&event.logical_key, event.physical_key) {
        (Key::Named(NamedKey::Escape), _) => Some(KeyCode::Escape),
        (_, PhysicalKey::Code(KeyCode::Escape) | PhysicalKey::Unidentified(_)) => None,
        (_, PhysicalKey::Code(key)) => Some(key),
    }
}
