//! The tables in use: as the game's rules, and as the ids that a level may name.

use std::sync::{Arc, LazyLock};

use crate::Error;
use crate::level::{Fog, Name, SpawnKind, StageDefaults, Theme, Vocabulary};
use crate::rules::text::Language;
use crate::rules::{Difficulty, Id, ItemKind, Region, Requirement, RuleBook, Rules};
use crate::source::Report;

/// A track's sound has this before its name.
pub(super) const MUSIC_PREFIX: &str = "music-";

/// Cloning it is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Ruleset {
    pub(super) book: RuleBook,
    pub(crate) rules: Arc<Rules>,
    pub(crate) vocabulary: Arc<Vocabulary>,
    pub(crate) warnings: Arc<Report>,
}

impl Ruleset {
    pub(crate) fn read(
        book: RuleBook,
        difficulty: Difficulty,
        language: Language,
    ) -> Result<Self, Error> {
        let (rules, warnings) = book.read(difficulty, language)?;
        Ok(Self {
            book,
            vocabulary: Arc::new(vocabulary(&rules)),
            rules: Arc::new(rules),
            warnings: Arc::new(warnings),
        })
    }
}

impl Default for Ruleset {
    fn default() -> Self {
        static BUILTIN: LazyLock<Ruleset> = LazyLock::new(|| {
            let book = RuleBook::open(None);
            book.and_then(|book| Ruleset::read(book, Difficulty::default(), Language::default()))
                .expect("the tests check the built-in tables")
        });
        BUILTIN.clone()
    }
}

fn name<T>(id: &Id<T>) -> Name {
    id.as_str().into()
}

fn vocabulary(rules: &Rules) -> Vocabulary {
    let theme = |region: &Region| Theme {
        region: name(&region.region_id),
        prefix: region.theme.as_str().into(),
        has_sky: region.has_sky,
        fog: Fog { colour: region.fog_colour, distance: region.fog_distance as f32 },
    };
    let stages = rules.stages.iter().map(|stage| StageDefaults {
        theme: theme(&rules.regions[&stage.region_id]),
        key: name(&stage.key_item_id),
    });
    let items = rules.items.iter().map(|(id, item)| match item.kind {
        ItemKind::Key => (name(id), SpawnKind::Key),
        ItemKind::Trap { .. } => (name(id), SpawnKind::Trap),
        _ => (name(id), SpawnKind::Item),
    });
    let monsters = rules.monsters.iter().map(|(id, _)| (name(id), SpawnKind::Monster));
    let key = |requirement: &Requirement| match requirement {
        Requirement::Item { item_id } => Some(name(item_id)),
        Requirement::Currency(_) => None,
    };
    let locks = rules
        .locks
        .iter()
        .map(|(id, lock)| (name(id), lock.requirements.iter().filter_map(key).collect()));
    let tracks = crate::assets::sound_names().filter_map(|sound| sound.strip_prefix(MUSIC_PREFIX));
    Vocabulary {
        themes: rules.regions.values().map(theme).collect(),
        stages: stages.collect(),
        spawns: items.chain(monsters).collect(),
        locks: locks.collect(),
        tracks: tracks.map(Name::from).collect(),
    }
}
