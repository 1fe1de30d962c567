//! The camp's seven screens: what each says, and what the player's presses do there. `pages` makes
//! each from the profile, `ui::camp` lays it out, and every change is an order to the playthrough.

mod errands;
mod input;
mod navigation;
mod pages;
#[cfg(test)]
mod tests;

use glam::{UVec2, Vec2};

use super::Playthrough;
use super::controls::Control;
use crate::game::TICKS_PER_SECOND;
use crate::level::Station;
use crate::rules::text::CampText as Text;
use crate::scene::Quad;
use crate::ui::camp::{Choice, Coin, Hint, Layout, Lights, Mark, Moment, Notice, Screen, Spot};
use crate::view::screen_pictures::{GLOW, RAYS};
use input::Caps;
use pages::{Builder, Card, Page, TABS};

/// What the screens are shown over, and how.
pub(super) struct Host<'a> {
    pub(super) playthrough: &'a mut Playthrough,
    /// The size of the picture, in pixels.
    pub(super) size: UVec2,
    pub(super) is_on_pad: bool,
    pub(super) is_smooth: bool,
}

#[derive(Default)]
pub(super) struct Screens {
    is_open: bool,
    tab: usize,
    places: [Place; TABS.len()],
    notice: Option<Notice>,
    moment: Option<Moment>,
    /// The sound that an awakening has yet to end with.
    fanfare: Option<String>,
    /// The purse as it was before the order that the notice or the moment is about.
    old_purse: Vec<Coin>,
    /// The cursor's position in pixels, once it has moved over the window.
    cursor: Option<Vec2>,
    is_on_mouse: bool,
    is_dragging: bool,
    /// A pad's button that repeats, and the ticks that it has been down.
    held: Option<(Control, u32)>,
    sounds: Vec<String>,
}

/// Where the player is on one screen.
#[derive(Clone, Default)]
struct Place {
    /// The selected entry's key, by which it is followed if it moves.
    key: Option<String>,
    /// Its number, for when it has gone.
    number: usize,
    chosen: usize,
    scroll: [usize; 2],
    /// Whether the player has scrolled the list since selecting.
    is_adrift: bool,
}

impl Screens {
    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens a station's screen, or else the one that was last open.
    pub(super) fn open(&mut self, station: Option<Station>, playthrough: &Playthrough) {
        let tab = TABS.iter().position(|tab| Some(tab.station) == station).unwrap_or(self.tab);
        let sounds = vec![playthrough.game().rules.sounds.menu_select.clone()];
        *self = Self { is_open: true, tab, cursor: self.cursor, sounds, ..Self::default() };
    }

    pub(super) fn close(&mut self) {
        self.is_open = false;
    }

    pub(super) fn tick(&mut self, host: &Host) {
        let seconds = 1.0 / TICKS_PER_SECOND as f32;
        self.moment.iter_mut().for_each(|moment| moment.age += seconds);
        self.notice.iter_mut().for_each(|notice| notice.age += seconds);
        self.notice.take_if(|notice| notice.age >= Notice::SECONDS);
        self.sound_fanfare();
        self.repeat_held(host);
    }

    pub(super) fn take_sounds(&mut self) -> Vec<String> {
        std::mem::take(&mut self.sounds)
    }

    pub(super) fn quads(&mut self, host: &Host) -> Vec<Quad> {
        self.lay_out(host).map(|layout| layout.quads).unwrap_or_default()
    }

    /// Lays out the screen, and keeps what that has settled: the selection and the scrolling.
    fn lay_out(&mut self, host: &Host) -> Option<Layout> {
        let layout = self.screen(host)?.lay_out(host.size);
        self.places[self.tab].scroll = layout.scroll;
        Some(layout)
    }

    /// The open page, and the details of its selected entry.
    fn page<'a>(&mut self, builder: Builder<'a>) -> (Page<'a>, Card) {
        let (page, place) = ((TABS[self.tab].page)(builder), &mut self.places[self.tab]);
        let found = match &place.key {
            Some(key) => page.topics.iter().position(|topic| topic.key == *key),
            None => Some(page.first_choice()),
        };
        place.number = found.unwrap_or(place.number).min(page.topics.len().saturating_sub(1));
        let topic = page.topics.get(place.number);
        place.key = topic.map(|topic| topic.key.clone());
        let card = topic.map_or_else(
            || builder.nothing(TABS[self.tab].station),
            |topic| (topic.card)(place.chosen),
        );
        (page, card)
    }

    fn screen(&mut self, host: &Host) -> Option<Screen> {
        let (builder, caps) = (Builder::new(host.playthrough)?, Caps::of(host.is_on_pad));
        let (page, Card { mut detail, .. }) = self.page(builder);
        detail.deed.iter_mut().for_each(|deed| deed.control = Some(caps.accept.to_owned()));
        let tabs = TABS.iter().map(|tab| Choice {
            name: builder.text(tab.name),
            is_ready: (tab.page)(builder).entries().any(|entry| entry.mark == Mark::Ready),
        });
        let mut purse = builder.purse();
        if self.moment.is_some() || self.notice.as_ref().is_some_and(|it| !it.is_refusal) {
            for (coin, old) in purse.iter_mut().zip(&self.old_purse) {
                coin.change = i64::from(coin.amount) - i64::from(old.amount);
            }
        }
        let hint = |control: &str, verb, spot| Hint {
            control: control.to_owned(),
            verb: builder.text(verb),
            spot,
        };
        let has_options = detail.choices.len() > 1;
        let hints = match self.moment {
            Some(_) => vec![Some(hint(caps.accept, Text::HintContinue, Some(Spot::Deed)))],
            None => vec![
                (page.topics.len() > 1).then(|| hint("↑↓", Text::HintSelect, None)),
                has_options.then(|| hint("←→", Text::HintOption, None)),
                Some(hint(caps.close, Text::HintClose, Some(Spot::Close))),
            ],
        };
        let motto = if builder.held.is_in_camp { TABS[self.tab].motto } else { Text::ReadOnly };
        let (place, picture) = (&self.places[self.tab], |name| host.playthrough.picture(name));
        Some(Screen {
            tabs: tabs.collect(),
            tab: self.tab,
            tab_controls: caps.tabs.map(str::to_owned),
            motto: builder.text(motto),
            purse,
            groups: page.groups,
            selected: place.number,
            detail,
            hints: hints.into_iter().flatten().collect(),
            scroll_hint: hint(caps.scroll, Text::HintScroll, None),
            notice: self.notice.clone(),
            moment: self.moment.clone(),
            scroll: place.scroll,
            follows_selection: !place.is_adrift,
            pointer: self.cursor.filter(|_| self.is_on_mouse),
            // The filter `nearest` would give a glow a hard rim.
            lights: Lights { glow: picture(GLOW).filter(|_| host.is_smooth), rays: picture(RAYS) },
        })
    }
}
