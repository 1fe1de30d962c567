//! The tables in use: as the game's rules, and as the ids that a level may name.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::mods::Replacement;
use super::store::tables_in;
use super::{ContentStore, MUSIC_PREFIX, Mods};
use crate::Error;
use crate::level::{
    Agility, Atmosphere, Build, Name, SpawnKind, Spawned, StageDefaults, Theme, Vocabulary, sun_at,
};
use crate::rules::text::Language;
use crate::rules::{
    self, Assets, Campaign, Difficulty, Effect, Id, ItemKind, Monster, Outcome, Region,
    Requirement, Rules, RulesLoader, StatKind, TICKS_PER_SECOND, WHOLE,
};
use crate::scene::{Fog, Mist, Weather};
use crate::source::{Diagnostic, Report};
use crate::tables::Files;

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

    /// Reads a built-in campaign's tables, or those in `folder`, which say whose they are, and lays
    /// the mods over them. Without a `language`, it is the one that the tables choose.
    pub(crate) fn of_campaign(
        campaign: Option<Campaign>,
        folder: Option<&Path>,
        mods: &Mods,
        difficulty: Difficulty,
        language: Option<Language>,
    ) -> Result<Self, Error> {
        let (store, files) = store_and_tables(campaign, folder, mods)?;
        let loader = RulesLoader::new(Arc::new(store.clone()), folder, files);
        let language = language.unwrap_or(loader.default_language());
        Self::read(store, loader, difficulty, language)
    }

    /// The built-in tables of the Wilds, which are read only once.
    #[cfg(test)]
    pub(crate) fn wilds() -> Self {
        static WILDS: LazyLock<Ruleset> = LazyLock::new(|| {
            let ruleset = Ruleset::default().at_campaign(Campaign::Wilds, Difficulty::default());
            ruleset.unwrap_or_else(|error| panic!("{}", error.report.render(false)))
        });
        WILDS.clone()
    }

    pub(crate) fn campaign(&self) -> Campaign {
        self.store.campaign()
    }

    /// Returns the ruleset of a campaign and a difficulty, in the same language.
    pub(crate) fn at_campaign(
        &self,
        campaign: Campaign,
        difficulty: Difficulty,
    ) -> Result<Self, Error> {
        if campaign == self.campaign() {
            return self.at_difficulty(difficulty);
        }
        let (mods, language) = (self.store.mods(), Some(self.rules.language));
        Self::of_campaign(Some(campaign), self.folder(), mods, difficulty, language)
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

    /// Whether any of it comes from a user's files.
    pub(crate) fn is_users(&self) -> bool {
        self.folder().is_some() || !self.store.mods().all().is_empty()
    }

    /// The warnings of the mods and of the tables.
    pub(crate) fn all_warnings(&self) -> Report {
        let mut report = Report::clone(&self.warnings);
        self.store.mods().all().iter().for_each(|it| report.merge(it.warnings.clone()));
        report
    }

    /// Reads a user's tables at every difficulty and in every language, and returns the warnings.
    pub(crate) fn check_tables(&self) -> Result<Report, Error> {
        Ok(self.is_users().then(|| self.loader.check_all()).transpose()?.unwrap_or_default())
    }

    pub(crate) fn replacements(&self) -> Vec<Replacement> {
        self.store.replacements(self.loader.files())
    }

    /// Reads the tables and the mods again, from their files as those are now.
    pub(super) fn reopen(&self) -> Result<Self, Error> {
        let (difficulty, language) = (self.rules.difficulty, self.rules.language);
        if self.store.mods().all().is_empty() {
            return Self::open(self.store.clone(), self.folder(), difficulty, language);
        }
        let mods = self.store.mods().reread()?;
        Self::of_campaign(Some(self.campaign()), self.folder(), &mods, difficulty, Some(language))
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

/// The store and the table files of a campaign, or those in `folder` and the store that suits them,
/// with the mods over both.
pub(crate) fn store_and_tables(
    campaign: Option<Campaign>,
    folder: Option<&Path>,
    mods: &Mods,
) -> Result<(ContentStore, Files), Error> {
    let packed = mods.all().iter().rev().find_map(|it| it.all_tables.as_ref());
    let (folder, files) = match (folder, packed) {
        (Some(folder), _) => (folder, Files::read(folder)),
        (None, Some((folder, assets))) => (&**folder, tables_in(folder, assets)),
        (None, None) => {
            let campaign = campaign.or(mods.campaign()).unwrap_or_default();
            let store = ContentStore::of(campaign).with_mods(mods);
            return Ok((store.clone(), store.modded(store.tables())));
        }
    };
    let own = Campaign::of_tables(&files);
    match campaign.filter(|wanted| *wanted != own && files.are_readable()) {
        None => {
            let store = ContentStore::of(own).with_mods(mods);
            Ok((store.clone(), store.modded(files)))
        }
        Some(wanted) => {
            let (folder, own, wanted) = (folder.display(), own.name(), wanted.name());
            let message =
                format!("the tables in {folder} are for the campaign `{own}`, and not `{wanted}`");
            let help = format!("`cub3d tables export --campaign {wanted} -o DIR` makes the others");
            Err(Error::file(Diagnostic::error("wrong-campaign", message).help(help)))
        }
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
        atmosphere: atmosphere(region),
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
        agility: agility(rules),
        has_camp: rules.wilds.is_some(),
    }
}

fn atmosphere(region: &Region) -> Atmosphere {
    let strength = region.sun_strength as f32;
    let sun = sun_at(region.sun_yaw, region.sun_elevation, region.sun_colour, strength);
    let (top, distance) = (region.mist_top as f32, region.mist_distance as f32);
    Atmosphere {
        sun: (strength > 0.0).then_some(sun),
        mist: (distance >= 0.01).then_some(Mist { colour: region.mist_colour, top, distance }),
        weather: match region.weather {
            rules::Weather::Clear => None,
            rules::Weather::Rain => Some(Weather::Rain),
            rules::Weather::Snow => Some(Weather::Snow),
            rules::Weather::Embers => Some(Weather::Embers),
            rules::Weather::Motes => Some(Weather::Motes),
        },
    }
}

fn agility(rules: &Rules) -> Agility {
    let (movement, second) = (&rules.movement, f64::from(TICKS_PER_SECOND));
    let haste = |effect: &Effect| match effect.outcome {
        Outcome::Buff { stat: StatKind::Speed, ratio, .. } => {
            Some(1.0 + f64::from(ratio) / f64::from(WHOLE))
        }
        _ => None,
    };
    let hastes = rules
        .items
        .iter()
        .flat_map(|(id, item)| item.effects.iter().filter_map(haste).map(|it| (name(id), it)));
    Agility {
        radius: movement.radius,
        run_speed: movement.run_speed.max(movement.walk_speed) / second,
        jump_height: movement.jump_height,
        jump_ticks: movement.jump_time,
        use_reach: movement.use_reach,
        lift_speed: movement.lift_speed / second,
        ticks_a_second: TICKS_PER_SECOND,
        hastes: hastes.collect(),
    }
}
