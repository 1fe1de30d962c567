//! Translating the window's and the gamepads' input for the session.

use glam::{DVec2, Vec2};
use winit::event::{ElementState, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use super::controls::{Control, Gamepads, Wheel};
use super::session::{Press, Session};
use crate::Error;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 50.0;

pub(super) struct Events {
    gamepads: Gamepads,
    /// Upwards, and less than a whole one.
    notches: f64,
    pub(super) has_focus: bool,
}

impl Events {
    pub(super) fn new() -> Self {
        Self { gamepads: Gamepads::open(), notches: 0.0, has_focus: false }
    }

    pub(super) fn pass(&mut self, event: WindowEvent, session: &mut Session) -> Result<(), Error> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => session.is_finished = true,
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let press = match press_of(event.state.is_pressed()) {
                    Press::Fresh if is_synthetic => Press::Inherited,
                    Press::Fresh if event.repeat => Press::Repeated,
                    press => press,
                };
                key_of(&event).map(|key| session.press(Control::Key(key), press)).transpose()?;
            }
            WindowEvent::MouseInput { state, button, .. } => {
                session.press(Control::Mouse(button), press_of(state == ElementState::Pressed))?;
            }
            WindowEvent::MouseWheel { delta, .. } => {
                for way in self.scroll(delta) {
                    session.press(Control::Wheel(way), Press::Fresh)?;
                    session.press(Control::Wheel(way), Press::Released)?;
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                session.point(Vec2::new(position.x as f32, position.y as f32));
            }
            // A new window may be told that it lacks the focus, which is not to have lost it.
            WindowEvent::Focused(has_focus) => {
                let had_focus = std::mem::replace(&mut self.has_focus, has_focus);
                if had_focus && !has_focus {
                    session.lose_focus();
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The whole notches that this makes.
    fn scroll(&mut self, delta: MouseScrollDelta) -> impl Iterator<Item = Wheel> + use<> {
        const MOST_AT_ONCE: f64 = 8.0;
        let total = self.notches
            + match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_NOTCH,
            };
        self.notches = total.fract();
        let way = if total > 0.0 { Wheel::Up } else { Wheel::Down };
        std::iter::repeat_n(way, total.abs().min(MOST_AT_ONCE) as usize)
    }

    /// A pad speaks to every program at once, so it is heeded only while the window has the focus.
    pub(super) fn poll_gamepads(&mut self, session: &mut Session) -> Result<(), Error> {
        let reading = self.gamepads.poll();
        session.tilt_stick(if self.has_focus { reading.look() } else { DVec2::ZERO });
        let mut changes = reading.changes.into_iter().filter(|_| self.has_focus);
        changes.try_for_each(|(pad, is_down)| session.press(Control::Pad(pad), press_of(is_down)))
    }
}

fn press_of(is_down: bool) -> Press {
    if is_down { Press::Fresh } else { Press::Released }
}

/// Esc alone goes by its meaning, since many people move it to Caps Lock.
fn key_of(event: &KeyEvent) -> Option<KeyCode> {
    match (&event.logical_key, event.physical_key) {
        (Key::Named(NamedKey::Escape), _) => Some(KeyCode::Escape),
        (_, PhysicalKey::Code(KeyCode::Escape) | PhysicalKey::Unidentified(_)) => None,
        (_, PhysicalKey::Code(key)) => Some(key),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_touchpads_small_scrolls_add_up_to_notches() {
        let mut events = Events::new();
        let mut scroll = |delta| events.scroll(delta).collect::<Vec<_>>();
        let pixels = MouseScrollDelta::PixelDelta((0.0, 25.0).into());
        assert_eq!([scroll(pixels), scroll(pixels)], [vec![], vec![Wheel::Up]]);
        assert_eq!(scroll(MouseScrollDelta::LineDelta(0.0, -2.0)), [Wheel::Down; 2]);
    }
}
