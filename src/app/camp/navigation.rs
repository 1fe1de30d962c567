//! Moving about the screens by keys, pad and mouse.

use std::ops::Range;

use glam::Vec2;

use super::input::Input;
use super::pages::{Builder, TABS};
use super::{Host, Screens};
use crate::Error;
use crate::app::controls::{Bindings, Control};
use crate::platform::input::{MouseButton, Press};
use crate::ui::camp::{Group, Pane, Spot};

/// A pad's buttons do not repeat by themselves, as keys do.
const REPEAT_DELAY_TICKS: u32 = 22;
const REPEAT_TICKS: u32 = 6;
/// The lines that a key scrolls the details by.
const PAGE_LINES: isize = 3;

impl Screens {
    pub(in crate::app) fn press(
        &mut self,
        control: Control,
        press: Press,
        bindings: &Bindings,
        host: &mut Host,
    ) -> Result<(), Error> {
        if press == Press::Released {
            self.held.take_if(|(held, _)| *held == control);
            self.is_dragging &= control != Control::Mouse(MouseButton::Left);
            return Ok(());
        }
        let input = Input::of(control, bindings).filter(|it| press == Press::Fresh || it.repeats());
        let Some(input) = input else { return Ok(()) };
        self.is_on_mouse = matches!(control, Control::Mouse(_) | Control::Wheel(_));
        self.held = (input.repeats() && matches!(control, Control::Pad(_))).then_some((control, 0));
        let spot = match input {
            Input::Click => self.pointed_spot(host),
            Input::Accept => Some(Spot::Deed),
            Input::Close => Some(Spot::Close),
            Input::Tab(tab) => Some(Spot::Tab(tab)),
            Input::Turn(step) => Some(Spot::Tab(stepped(self.tab, step, TABS.len()))),
            _ => None,
        };
        match spot {
            Some(Spot::Deed | Spot::Close) if self.moment.is_some() => self.hurry_moment(),
            _ if self.moment.is_some() => {}
            Some(Spot::Deed) => return self.run_errand(host),
            Some(spot) => self.go_to(spot, host),
            None => self.step(input, host),
        }
        Ok(())
    }

    /// Follows the cursor to `position`, in pixels.
    pub(in crate::app) fn point(&mut self, position: Vec2, host: &Host) {
        // Releasing a captured cursor reports its old position, which is no use of the mouse.
        self.is_on_mouse |= self.cursor.replace(position).is_some_and(|old| old != position);
        if self.is_open
            && self.is_dragging
            && let Some(spot @ Spot::Scroll(..)) = self.pointed_spot(host)
        {
            self.go_to(spot, host);
        }
    }

    /// Forgets what is held, whose release will go to another window.
    pub(in crate::app) fn release_all(&mut self) {
        (self.held, self.is_dragging) = (None, false);
    }

    pub(super) fn repeat_held(&mut self, host: &Host) {
        let Some((control, ticks)) = &mut self.held else { return };
        *ticks += 1;
        let is_due = ticks.checked_sub(REPEAT_DELAY_TICKS).is_some_and(|it| it % REPEAT_TICKS == 0);
        if let Some(input) = Input::fixed(*control).filter(|_| is_due && self.moment.is_none()) {
            self.step(input, host);
        }
    }

    fn pointed_spot(&mut self, host: &Host) -> Option<Spot> {
        self.lay_out(host)?.spot(self.cursor?)
    }

    fn go_to(&mut self, spot: Spot, host: &Host) {
        let Some(builder) = Builder::new(host.playthrough) else { return };
        let (page, card) = self.page(builder);
        let place = &mut self.places[self.tab];
        match spot {
            Spot::Tab(tab) if tab != self.tab => self.tab = tab,
            Spot::Entry(number) if number != place.number => {
                (place.key, place.is_adrift) = (Some(page.topics[number].key.clone()), false);
                place.scroll[Pane::Detail as usize] = 0;
            }
            Spot::Choice(chosen) if chosen != card.detail.chosen => {
                (place.chosen, place.scroll[Pane::Detail as usize]) = (chosen, 0);
            }
            Spot::Scroll(pane, line) => {
                self.is_dragging = true;
                return self.scroll(pane, line);
            }
            Spot::Close => self.close(),
            _ => return,
        }
        self.notice = None;
        self.sounds.push(builder.rules.sounds.menu_move.clone());
    }

    fn scroll(&mut self, pane: Pane, line: usize) {
        let place = &mut self.places[self.tab];
        place.scroll[pane as usize] = line;
        place.is_adrift |= pane == Pane::List;
    }

    fn step(&mut self, input: Input, host: &Host) {
        let (pane, by) = match input {
            Input::Scroll(step) => (Some(Pane::Detail), step * PAGE_LINES),
            Input::Wheel(step) => (None, step),
            _ => {
                return self.next_spot(input, host).into_iter().for_each(|it| self.go_to(it, host));
            }
        };
        if let Some(layout) = self.lay_out(host) {
            let pane = pane.unwrap_or(layout.pointed_pane);
            self.scroll(pane, layout.scroll[pane as usize].saturating_add_signed(by));
        }
    }

    /// Where an arrow leads. Across, that is to another tile or to another of the entry's choices.
    fn next_spot(&mut self, input: Input, host: &Host) -> Option<Spot> {
        let (page, card) = self.page(Builder::new(host.playthrough)?);
        let (lines, number) = (lines(&page.groups), self.places[self.tab].number);
        let line = lines.iter().position(|(line, _)| line.contains(&number))?;
        let ((own, is_tiles), choices) = (&lines[line], card.detail.choices.len());
        match input {
            Input::Down(step) => {
                let (next, _) = &lines[stepped(line, step, lines.len())];
                Some(Spot::Entry((next.start + number - own.start).min(next.end - 1)))
            }
            Input::Across(step) if choices > 0 => {
                Some(Spot::Choice(stepped(card.detail.chosen, step, choices)))
            }
            Input::Across(step) if *is_tiles => {
                Some(Spot::Entry(stepped(number, step, page.topics.len())))
            }
            _ => None,
        }
    }
}

/// A step among `count` things, from the last round to the first.
fn stepped(from: usize, step: isize, count: usize) -> usize {
    (from as isize + step).rem_euclid(count as isize) as usize
}

/// The numbers of the entries in each line of a list, and whether they are tiles.
fn lines(groups: &[Group]) -> Vec<(Range<usize>, bool)> {
    let (mut lines, mut first) = (Vec::new(), 0);
    for group in groups {
        for entries in group.entries.chunks(group.columns.max(1)) {
            lines.push((first..first + entries.len(), group.columns > 0));
            first += entries.len();
        }
    }
    lines
}
