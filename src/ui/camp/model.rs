//! What a screen of the camp shows, as plain data. Ages are in seconds.

use glam::Vec2;

use crate::level::Rgb;
use crate::scene::TextureId;

/// A list, the details of its selected entry, and the frame round both.
#[derive(Clone, Debug, Default)]
pub(crate) struct Screen {
    pub(crate) tabs: Vec<Choice>,
    pub(crate) tab: usize,
    /// The controls that turn to the previous tab and the next.
    pub(crate) tab_controls: [String; 2],
    /// A line beside the heading, which is left out if there is no room for it.
    pub(crate) motto: String,
    pub(crate) purse: Vec<Coin>,
    pub(crate) groups: Vec<Group>,
    /// It counts the entries of all groups.
    pub(crate) selected: usize,
    pub(crate) detail: Detail,
    pub(crate) hints: Vec<Hint>,
    /// It is shown after the other hints, if the details are too long for their pane.
    pub(crate) scroll_hint: Hint,
    pub(crate) notice: Option<Notice>,
    /// It takes the place of all but the purse and the hints.
    pub(crate) moment: Option<Moment>,
    /// The first line that is shown of each [`Pane`].
    pub(crate) scroll: [usize; 2],
    /// Whether the list scrolls as far as it must to show the selected entry.
    pub(crate) follows_selection: bool,
    /// The cursor's position in pixels, while the mouse is in use.
    pub(crate) pointer: Option<Vec2>,
    pub(crate) lights: Lights,
}

/// White pictures, which are tinted to light others from behind.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lights {
    pub(crate) glow: Option<TextureId>,
    pub(crate) rays: Option<TextureId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pane {
    List,
    Detail,
}

/// Something that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Tab(usize),
    Entry(usize),
    Choice(usize),
    Deed,
    /// The part of a scroll bar that makes this line the first.
    Scroll(Pane, usize),
    Close,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Picture {
    #[default]
    None,
    Whole(TextureId),
    /// What is not to be had now.
    Dim(TextureId),
    /// A white shape, which is shown grey.
    Silhouette(TextureId),
    /// It has no clear background, and so gets a frame.
    Postcard(TextureId),
}

impl Picture {
    pub(crate) fn dimmed(self) -> Self {
        if let Self::Whole(texture) = self { Self::Dim(texture) } else { self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mark {
    #[default]
    None,
    /// There is something to do here.
    Ready,
    /// It has been met, but is not yet had.
    Seen,
    Done,
    Locked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

/// A tab, or one of the things that can be done with an entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choice {
    pub(crate) name: String,
    pub(crate) is_ready: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Coin {
    pub(crate) picture: Picture,
    pub(crate) amount: u32,
    /// What was just gained or spent.
    pub(crate) change: i64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub(crate) heading: String,
    pub(crate) note: String,
    pub(crate) progress: Option<f32>,
    /// The entries are tiles, this many to a line. With 0 they are rows.
    pub(crate) columns: usize,
    pub(crate) entries: Vec<Entry>,
    /// What is said in place of entries if there are none.
    pub(crate) if_empty: String,
}

/// A tile shows only its picture, its mark and its subtitle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) picture: Picture,
    pub(crate) colour: Option<Rgb>,
    pub(crate) title: String,
    pub(crate) subtitle: String,
    /// A figure at the right, such as a price. Its name is not shown.
    pub(crate) figure: Option<Good>,
    pub(crate) progress: Option<f32>,
    pub(crate) mark: Mark,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Detail {
    pub(crate) picture: Picture,
    /// What is to turn into `picture`.
    pub(crate) former: Picture,
    pub(crate) colour: Option<Rgb>,
    pub(crate) title: String,
    pub(crate) tags: Vec<Tag>,
    pub(crate) text: String,
    pub(crate) choices: Vec<Choice>,
    pub(crate) chosen: usize,
    pub(crate) blocks: Vec<Block>,
    pub(crate) deed: Option<Deed>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tag {
    pub(crate) name: String,
    pub(crate) colour: Option<Rgb>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    Heading(String),
    Text(String, Tone),
    Tags(Vec<Tag>),
    Figures(Vec<Figure>),
    Skill {
        name: Tag,
        note: String,
        text: String,
    },
    Goods(Vec<Good>),
    /// Larger pictures, each over its name.
    Faces(Vec<Good>),
    Gauge {
        name: String,
        figure: String,
        share: f32,
    },
    /// So many of so many diamonds are lit, and the next is about to be if `is_rising`.
    Ranks {
        name: String,
        lit: u32,
        count: u32,
        is_rising: bool,
    },
    /// Rows of cells, each after its name. The first `done` columns stand out.
    Table {
        rows: Vec<(String, Vec<String>)>,
        done: usize,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Figure {
    pub(crate) name: String,
    pub(crate) value: String,
    /// What it would become, and whether that is better.
    pub(crate) after: Option<(String, Tone)>,
    /// How full its bar is, before and after.
    pub(crate) shares: Option<[f32; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Good {
    pub(crate) picture: Picture,
    pub(crate) name: String,
    pub(crate) amount: String,
    pub(crate) tone: Tone,
}

/// The button, with what it takes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deed {
    pub(crate) verb: String,
    pub(crate) control: Option<String>,
    /// Those that are met are `Good`, and the rest are `Bad`.
    pub(crate) needs: Vec<Good>,
    pub(crate) refusal: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hint {
    pub(crate) control: String,
    pub(crate) verb: String,
    pub(crate) spot: Option<Spot>,
}

/// What came of the last press of the button.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_refusal: bool,
    pub(crate) age: f32,
}

impl Notice {
    pub(crate) const SECONDS: f32 = 2.5;
}

/// An awakening or a gain, with the whole screen to itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moment {
    pub(crate) heading: String,
    pub(crate) text: String,
    pub(crate) picture: Picture,
    pub(crate) colour: Option<Rgb>,
    pub(crate) change: Option<Change>,
    pub(crate) blocks: Vec<Block>,
    pub(crate) age: f32,
}

/// How one form turns into another, before the rest of a moment shows.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) former: Picture,
    /// The white shapes of the old form and the new.
    pub(crate) shapes: [Option<TextureId>; 2],
}

impl Change {
    pub(crate) const SECONDS: f32 = 2.0;
}
