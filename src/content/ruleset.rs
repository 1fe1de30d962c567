//! The tables in use: as the game's rules, and as the ids that a level may name.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::{ContentStore, MUSIC_PREFIX};
use crate::Error;
use crate::level::{Build, Name, SpawnKind, Spawned, StageDefaults, Theme, Vocabulary};
use crate::rules::text::Language;
use crate::rules::{Difficulty, Id, ItemKind, Monster, Region, Requirement, Rules, RulesLoader};
use crate::scene::Fog;
use crate::source::Report;

/// The rules in use, with their source and the ids that they give levels. Cloning it is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Ruleset {
    /// The pictures and sounds that the tables name, and the campaign.
    pub(crate) store: ContentStore,
    loader: RulesLoader,
    pub(crate) rules: Arc<Rules>,
    pub(crate) vocabulary: Arc<Vocabulary>,
    pub(crate) warnings: Arc<Report>,
}

impl Ruleset {
    /// Reads the store's tables, or those in `folder` in place of them all.
    pub(crate) fn open(
        store: ContentStore,
        folder: Option<&Path>,
        difficulty: Difficulty,
        language: Language,
    ) -> Result<Self, Error> {
        let loader = RulesLoader::open(Arc::new(store.clone()), folder);
        Self::read(store, loader, difficulty, language)
    }

    fn read(
        store: ContentStore,
        loader: RulesLoader,
        difficulty: Difficulty,
        language: Language,
    ) -> Result<Self, Error> {
        let (rules, warnings) = loader.read(difficulty, language)?;
        Ok(Self {
            vocabulary: Arc::new(vocabulary(&rules, &store)),
            store,
            loader,
            rules: Arc::new(rules),
            warnings: Arc::new(warnings),
        })
    }

    /// Where the tables are, if they are a user's.
    pub(super) fn folder(&self) -> Option<&Path> {
        self.loader.folder.as_deref()
    }

    /// Reads the tables again, from their files as those are now.
    pub(super) fn reopen(&self) -> Result<Self, Error> {
        Self::open(self.store.clone(), self.folder(), self.rules.difficulty, self.rules.language)
    }

    pub(crate) fn at_difficulty(&self, difficulty: Difficulty) -> Result<Self, Error> {
        if difficulty == self.rules.difficulty {
            return Ok(self.clone());
        }
        Self::read(self.store.clone(), self.loader.clone(), difficulty, self.rules.language)
    }

    /// Returns the ruleset with its text in `language`, without reading any table again.
    pub(crate) fn in_language(&self, language: Language) -> Result<Self, Error> {
        if language == self.rules.language {
            return Ok(self.clone());
        }
        Ok(Self { rules: Arc::new(self.rules.in_language(language)?), ..self.clone() })
    }
}

/// The default ruleset is the built-in tables, which are read only once.
impl Default for Ruleset {
    fn default() -> Self {
        static BUILTIN: LazyLock<Ruleset> = LazyLock::new(|| {
            Ruleset::open(ContentStore::builtin(), None, Difficulty::default(), Language::default())
                .expect("the tests check the built-in tables")
        });
        BUILTIN.clone()
    }
}

fn name<T>(id: &Id<T>) -> Name {
    id.as_str().into()
}

fn vocabulary(rules: &Rules, store: &ContentStore) -> Vocabulary {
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
    let spawned = |id: Name, kind, build| (id.clone(), Spawned { kind, id: Some(id), build });
    let items = rules.items.iter().map(|(id, item)| match item.kind {
        ItemKind::Key => spawned(name(id), SpawnKind::Key, None),
        ItemKind::Trap { .. } => spawned(name(id), SpawnKind::Trap, None),
        _ => spawned(name(id), SpawnKind::Item, None),
    });
    let monsters = rules.monsters.iter().map(|(id, &Monster { size, radius, .. })| {
        spawned(name(id), SpawnKind::Monster, Some(Build { size, radius }))
    });
    let key = |requirement: &Requirement| match requirement {
        Requirement::Item { item_id } => Some(name(item_id)),
        Requirement::Currency(_) => None,
    };
    let locks = rules
        .locks
        .iter()
        .map(|(id, lock)| (name(id), lock.requirements.iter().filter_map(key).collect()));
    let tracks = store.sound_names().filter_map(|sound| sound.strip_prefix(MUSIC_PREFIX));
    Vocabulary {
        themes: rules.regions.values().map(theme).collect(),
        stages: stages.collect(),
        spawns: items.chain(monsters).collect(),
        locks: locks.collect(),
        tracks: tracks.map(Name::from).collect(),
    }
}
