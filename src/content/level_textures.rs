//! Loading the textures that a level names, and explaining why any of them fails to load.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::pictures::{self, ReliefReader, TextureSearch};
use super::{ContentStore, LoadOptions, trims};
use crate::level::cub::{Reading, assume};
use crate::level::{Level, SpriteSheet, TextureOrigin, TextureRef, TextureRole};
use crate::scene::{Texture, TextureId};
use crate::source::{Diagnostic, Place, Report, Severity, nearest, quoted};

/// The limit on all of a level's texture files together: four times the limit on one file.
const MAX_TEXELS: u64 = 256 << 20;

/// What makes one decoded texture differ from another.
type Request = (TextureOrigin, TextureRole, SpriteSheet);

/// Returns one texture for each that the level lists, unless an error was reported.
pub(super) fn load(
    level: &Level,
    location: &Path,
    options: &LoadOptions,
    report: &mut Report,
) -> Vec<Arc<Texture>> {
    let is_lit =
        level.rooms.iter().any(|room| room.look.ambient(!room.lights.is_empty()).is_some());
    let mut loader = Loader {
        search: TextureSearch::for_scene(location),
        store: &options.ruleset.store,
        reading: if level.number.is_none() { options.reading } else { Reading::Default },
        uses_stand_ins: options.default_textures,
        decoded: HashMap::new(),
        texels: 0,
        relief: (is_lit || options.is_check).then_some(ReliefReader { room: MAX_TEXELS }),
        report,
    };
    if let Err(fault) = loader.check_total(level) {
        loader.report.add(fault);
        return Vec::new();
    }
    let mut loaded = Vec::new();
    for (id, (texture, place)) in level.textures.list.iter().enumerate() {
        let is_wall = || level.rooms.iter().any(|it| it.look.walls.contains(&(id as TextureId)));
        let outcome = loader.get(loader.request(texture), place).or_else(|fault| {
            // Nobody would know a map without its walls, but any door or sprite will do.
            let is_file = matches!(texture.origin, TextureOrigin::File(_));
            if loader.reading != Reading::Lenient || !is_file || is_wall() || loader.is_full() {
                return Err(fault);
            }
            assume(
                loader.report,
                format!("{}, so a built-in one is used", fault.message),
                place.clone(),
            );
            loader.get(stand_in(texture), place)
        });
        let explained = |fault: Diagnostic| match trims::is_trim(level, id as TextureId) {
            true => fault.help("its name makes it a trim of this wall, so mend it or rename it"),
            false => fault,
        };
        loaded.extend(loader.report.keep(outcome.map_err(|it| marked(explained(it), place))));
        if loader.is_full() || loader.report.is_full(Severity::Error) {
            break;
        }
    }
    loaded
}

struct Loader<'a> {
    search: TextureSearch,
    store: &'a ContentStore,
    reading: Reading,
    uses_stand_ins: bool,
    decoded: HashMap<Request, Result<Arc<Texture>, Diagnostic>>,
    texels: u64,
    /// Relief shows only under light, so a level without any does not read it.
    relief: Option<ReliefReader>,
    report: &'a mut Report,
}

impl Loader<'_> {
    fn request(&self, texture: &TextureRef) -> Request {
        match &texture.origin {
            TextureOrigin::File(_) if self.uses_stand_ins => stand_in(texture),
            origin => (origin.clone(), texture.role, texture.sprite_sheet),
        }
    }

    /// Adds up the files by their headers, so that too much is refused before any is decoded.
    fn check_total(&self, level: &Level) -> Result<(), Diagnostic> {
        let (mut counted, mut in_files) = (HashSet::new(), 0);
        for (texture, place) in &level.textures.list {
            let request = self.request(texture);
            match &request.0 {
                _ if !counted.insert(request.clone()) => {}
                TextureOrigin::Builtin(_) => {}
                TextureOrigin::File(written) => {
                    let found = find_file(written, &self.search, self.reading);
                    in_files += found.and_then(|path| pictures::count_texels(&path)).unwrap_or(0);
                }
            }
            if in_files > MAX_TEXELS {
                return Err(marked(too_many(), place));
            }
        }
        Ok(())
    }

    /// A pixmap's header can lie too deep to be counted beforehand, so the total is kept here too.
    fn is_full(&self) -> bool {
        self.texels > MAX_TEXELS
    }

    fn get(&mut self, request: Request, place: &Option<Place>) -> Result<Arc<Texture>, Diagnostic> {
        if let Some(known) = self.decoded.get(&request) {
            return known.clone();
        }
        let outcome = self.decode(&request, place).and_then(|texture| {
            if self.is_full() { Err(too_many()) } else { Ok(Arc::new(texture)) }
        });
        self.decoded.entry(request).or_insert(outcome).clone()
    }

    fn decode(&mut self, request: &Request, place: &Option<Place>) -> Result<Texture, Diagnostic> {
        let (origin, role, sprite_sheet) = request;
        let name = match origin {
            TextureOrigin::Builtin(name) => name,
            TextureOrigin::File(written) => {
                return self.read_file(written, *role, *sprite_sheet, place);
            }
        };
        self.store.texture(name, *role).ok_or_else(|| unknown_builtin(name, self.store))
    }

    fn read_file(
        &mut self,
        written: &str,
        role: TextureRole,
        SpriteSheet { frames, directions }: SpriteSheet,
        place: &Option<Place>,
    ) -> Result<Texture, Diagnostic> {
        let (search, name) = (&self.search, quoted(written));
        let path =
            find_file(written, search, self.reading).ok_or_else(|| missing(written, search))?;
        let about_file = |fault: Diagnostic| fault.note(format!("the file is {}", path.display()));
        let unusable = |cause: String| {
            about_file(Diagnostic::error(
                "bad-texture",
                format!("cannot use the texture {name}: {cause}"),
            ))
        };
        let mut picture =
            pictures::decode_file(&path).map_err(|cause| unusable(cause.to_string()))?;
        pictures::check_grid(&picture.image, UVec2::new(frames, directions)).map_err(unusable)?;

        let mut warn = |code, message: String| {
            self.report.add(marked(about_file(Diagnostic::warning(code, message)), place));
        };
        if let Some(cause) = &picture.unknown_colour {
            warn("unknown-colour", format!("in the texture {name}, {cause}, which is black"));
        }
        if let Reading::Strict(_) = self.reading {
            if search.needs_ancestor(Path::new(written)) {
                let reason = "most programs look only from the current one";
                warn(
                    "distant-texture",
                    format!("{name} is found only from a folder above the scene's, and {reason}"),
                );
            }
            if !picture.is_xpm || !written.ends_with(".xpm") {
                let what = if picture.is_xpm { "does not end in `.xpm`" } else { "is not XPM" };
                warn("not-xpm", format!("{name} {what}, so most programs refuse it"));
            }
        }
        if self.reading == Reading::Lenient && search.find(Path::new(written)).is_none() {
            let message = format!("{name} is {}, which differs in letter case", path.display());
            assume(self.report, message, place.clone());
        }
        if (role, self.reading) == (TextureRole::Cutout, Reading::Lenient)
            && let Some(colour) = pictures::key_out_screen_colour(&mut picture.image)
        {
            assume(self.report, format!("the {colour} background is transparent"), place.clone());
        }
        match role {
            TextureRole::Opaque => pictures::make_wall_opaque(&mut picture.image),
            TextureRole::Cutout => pictures::cut_out_sprite(&mut picture.image),
        }
        self.texels += picture.image.pixels().len() as u64;
        let texture = Texture::new(picture.image, frames, directions);
        let Some(reader) = &mut self.relief else { return Ok(texture) };
        Ok(reader.add_to(texture, &path, |file, cause| {
            let message = format!("cannot use {} as relief: {cause}", file.display());
            let fault = Diagnostic::warning("bad-relief", message);
            self.report.add(marked(fault.note(format!("{name} is drawn without it")), place));
        }))
    }
}

/// The file that a level's texture comes from.
pub(super) fn find_file(
    written: &str,
    search: &TextureSearch,
    reading: Reading,
) -> Option<PathBuf> {
    let in_other_case = || match &search.find_in_other_case(Path::new(written))[..] {
        [only] => Some(only.clone()),
        _ => None,
    };
    search.find(Path::new(written)).or_else(|| (reading == Reading::Lenient).then(in_other_case)?)
}

fn stand_in(texture: &TextureRef) -> Request {
    (TextureOrigin::Builtin(texture.stand_in.to_owned()), texture.role, texture.sprite_sheet)
}

fn marked(fault: Diagnostic, place: &Option<Place>) -> Diagnostic {
    place.iter().fold(fault, |fault, place| fault.at(place.clone(), ""))
}

fn too_many() -> Diagnostic {
    Diagnostic::error(
        "too-many",
        "the level's textures pass the limit of 256 million texels in all",
    )
}

fn unknown_builtin(name: &str, store: &ContentStore) -> Diagnostic {
    let fault = Diagnostic::error(
        "missing-texture",
        format!("there is no built-in texture {}", quoted(name)),
    );
    fault.help(match nearest(name, store.picture_names()) {
        Some(meant) => format!("did you mean `builtin:{meant}`?"),
        None => format!("the names are {}", store.picture_names().collect::<Vec<_>>().join(", ")),
    })
}

fn missing(written: &str, search: &TextureSearch) -> Diagnostic {
    let mut fault = Diagnostic::error(
        "missing-texture",
        format!("cannot find the texture {}", quoted(written)),
    );
    for candidate in search.candidates(Path::new(written)) {
        fault = fault.note(format!("looked for {}", candidate.display()));
    }
    for near in search.find_in_other_case(Path::new(written)) {
        fault = fault.help(format!("{} differs only in letter case", near.display()));
    }
    if let Some((_, last)) = written.rsplit_once([' ', '\t']).filter(|it| it.1.contains('=')) {
        fault = fault
            .help(format!("{} is no option here, so it is read as part of the path", quoted(last)));
    }
    fault.help("`--default-textures` uses built-in textures instead")
}
