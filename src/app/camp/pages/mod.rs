//! What each screen says. A page is made anew from the profile whenever it is wanted, so it is
//! never out of date. Each screen adds its methods to [`Builder`] in a file of its own.

mod codex;
mod creatures;
mod expeditions;
mod goods;
mod growth;
mod missions;
mod party;
mod regions;
mod shop;
mod weapons;
mod words;

use crate::app::Playthrough;
use crate::game::wilds::{Holdings, Need, Order};
use crate::level::Station;
use crate::rules::Rules;
use crate::rules::text::CampText as Text;
use crate::rules::wilds::Wilds;
use crate::ui::camp::{Deed, Detail, Entry, Group, Mark, Moment, Picture};

pub(super) struct Tab {
    pub(super) station: Station,
    pub(super) name: Text,
    pub(super) motto: Text,
    pub(super) page: for<'a> fn(Builder<'a>) -> Page<'a>,
}

const fn tab(
    station: Station,
    [name, motto]: [Text; 2],
    page: for<'a> fn(Builder<'a>) -> Page<'a>,
) -> Tab {
    Tab { station, name, motto, page }
}

pub(super) const TABS: [Tab; 7] = [
    tab(Station::Party, [Text::TabParty, Text::MottoParty], |it| it.party()),
    tab(Station::Codex, [Text::TabCodex, Text::MottoCodex], |it| it.codex()),
    tab(Station::Growth, [Text::TabGrowth, Text::MottoGrowth], |it| it.growth()),
    tab(Station::Shop, [Text::TabShop, Text::MottoShop], |it| it.shop()),
    tab(Station::Missions, [Text::TabMissions, Text::MottoMissions], |it| it.missions()),
    tab(Station::Expeditions, [Text::TabExpeditions, Text::MottoExpeditions], |it| {
        it.expeditions()
    }),
    tab(Station::Regions, [Text::TabRegions, Text::MottoRegions], |it| it.regions()),
];

/// A screen's list. There is a topic for each entry of each group, in order.
#[derive(Default)]
pub(super) struct Page<'a> {
    pub(super) groups: Vec<Group>,
    pub(super) topics: Vec<Topic<'a>>,
    /// The entry to begin on, if none is ready.
    start: usize,
}

pub(super) struct Topic<'a> {
    pub(super) key: String,
    /// Makes the entry's details, given which of its choices is wanted.
    pub(super) card: Box<dyn Fn(usize) -> Card + 'a>,
}

pub(super) struct Card {
    pub(super) detail: Detail,
    pub(super) errand: Option<Errand>,
}

/// What the button does.
pub(super) struct Errand {
    pub(super) orders: Vec<Order>,
    pub(super) sound: String,
    pub(super) sequel: Sequel,
}

/// What is shown once an errand is done.
pub(super) enum Sequel {
    Notice(String),
    /// What was gained is added to its blocks.
    Moment(Box<Moment>),
    Departure,
}

impl<'a> Page<'a> {
    fn begin(&mut self, group: Group) {
        self.groups.push(group);
    }

    /// Adds an entry to the latest group.
    fn add(&mut self, key: impl ToString, entry: Entry, card: impl Fn(usize) -> Card + 'a) {
        if let Some(group) = self.groups.last_mut() {
            group.entries.push(entry);
            self.topics.push(Topic { key: key.to_string(), card: Box::new(card) });
        }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.groups.iter().flat_map(|group| &group.entries)
    }

    /// The entry that is selected when the screen opens.
    pub(super) fn first_choice(&self) -> usize {
        self.entries().position(|entry| entry.mark == Mark::Ready).unwrap_or(self.start)
    }
}

impl From<Detail> for Card {
    fn from(detail: Detail) -> Self {
        Self { detail, errand: None }
    }
}

impl Errand {
    fn new(order: Order, sound: &str, sequel: Sequel) -> Self {
        Self { orders: vec![order], sound: sound.to_owned(), sequel }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Builder<'a> {
    pub(super) held: Holdings<'a>,
    pub(super) rules: &'a Rules,
    pub(super) wilds: &'a Wilds,
    playthrough: &'a Playthrough,
}

impl<'a> Builder<'a> {
    /// Returns `None` outside the Wilds.
    pub(super) fn new(playthrough: &'a Playthrough) -> Option<Self> {
        let held = playthrough.game().holdings()?;
        Some(Self { held, rules: held.rules, wilds: held.wilds, playthrough })
    }

    fn picture(self, name: &str) -> Picture {
        self.playthrough.picture(name).map_or(Picture::None, Picture::Whole)
    }

    fn postcard(self, name: &str) -> Picture {
        self.playthrough.picture(name).map_or(Picture::None, Picture::Postcard)
    }

    fn group(self, heading: Text) -> Group {
        Group { heading: self.text(heading), ..Group::default() }
    }

    /// Whether all that an order needs is there, in camp or not.
    fn is_ready(self, order: &Order) -> bool {
        self.held.quote(order).is_ok_and(|needs| needs.iter().all(Need::is_met))
    }

    /// Gives details a button, with what the errand's first order needs and why it would be refused.
    fn card(self, detail: Detail, verb: Text, errand: Errand) -> Card {
        let order = &errand.orders[0];
        let deed = Deed {
            verb: self.text(verb),
            control: None,
            needs: self.needs(&self.held.quote(order).unwrap_or_default()),
            refusal: self.held.allows(order).err().map(|refusal| self.reason(&refusal)),
        };
        Card { detail: Detail { deed: Some(deed), ..detail }, errand: Some(errand) }
    }

    /// What is shown beside an empty list.
    pub(super) fn nothing(self, station: Station) -> Card {
        match station {
            Station::Growth | Station::Expeditions => self.no_creatures(),
            _ => Card::from(Detail { title: self.text(Text::NobodyYet), ..Detail::default() }),
        }
    }

    fn no_creatures(self) -> Card {
        Card::from(Detail {
            picture: self.item_picture(&self.wilds.collection.snare_item),
            title: self.text(Text::NoCreatures),
            text: self.text(Text::HowToBind),
            ..Detail::default()
        })
    }
}
