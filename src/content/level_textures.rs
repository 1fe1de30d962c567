//! Loading the textures that a level names, and explaining why any of them fails to load.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::ContentStore;
use super::pictures::{self, TextureSearch};
use crate::level::{SpriteSheet, TextureOrigin, TextureRole, Textures};
use crate::scene::Texture;
use crate::source::{Diagnostic, Report, Severity, nearest, quoted};

/// The limit on all of a level's textures together: four times the limit on one file.
const MAX_TEXELS: u64 = 256 << 20;

/// Returns one texture for each that the level lists, unless an error was reported.
pub(super) fn load(
    textures: &Textures,
    level: &Path,
    use_stand_ins: bool,
    store: &ContentStore,
    report: &mut Report,
) -> Vec<Arc<Texture>> {
    let search = TextureSearch::for_scene(level);
    let mut decoded: HashMap<_, Result<Arc<Texture>, Diagnostic>> = HashMap::new();
    let (mut loaded, mut texels) = (Vec::new(), 0);
    for (texture, place) in &textures.list {
        let origin = match &texture.origin {
            TextureOrigin::File(_) if use_stand_ins => {
                TextureOrigin::Builtin(texture.stand_in.to_owned())
            }
            origin => origin.clone(),
        };
        let outcome = decoded
            .entry((origin, texture.role, texture.sprite_sheet))
            .or_insert_with_key(|(origin, role, sprite_sheet)| {
                let texture = decode(origin, *role, *sprite_sheet, &search, store)?;
                texels += u64::from(texture.image.width()) * u64::from(texture.image.height());
                match texels {
                    ..=MAX_TEXELS => Ok(Arc::new(texture)),
                    _ => Err(Diagnostic::error(
                        "too-many",
                        "the level's textures pass the limit of 256 million texels in all",
                    )),
                }
            });
        loaded.extend(report.keep(outcome.clone().map_err(|fault| {
            place.iter().fold(fault, |fault, place| fault.at(place.clone(), ""))
        })));
        if texels > MAX_TEXELS || report.is_full(Severity::Error) {
            break;
        }
    }
    loaded
}

fn decode(
    origin: &TextureOrigin,
    role: TextureRole,
    sprite_sheet: SpriteSheet,
    search: &TextureSearch,
    store: &ContentStore,
) -> Result<Texture, Diagnostic> {
    let mut texture = match origin {
        TextureOrigin::Builtin(name) => {
            store.picture(name).ok_or_else(|| unknown_builtin(name, store))?
        }
        TextureOrigin::File(written) => {
            let path = search.find(Path::new(written)).ok_or_else(|| missing(written, search))?;
            let unusable = |cause: String| {
                Diagnostic::error(
                    "bad-texture",
                    format!("cannot use the texture {}: {cause}", quoted(written)),
                )
                .note(format!("the file is {}", path.display()))
            };
            let (image, SpriteSheet { frames, directions }) = (
                pictures::decode_file(&path).map_err(|cause| unusable(cause.to_string()))?,
                sprite_sheet,
            );
            let (width, height) = image.dimensions();
            if width % frames != 0 || height % directions != 0 {
                return Err(unusable(format!(
                    "{width}x{height} does not divide into {frames} across and {directions} down"
                )));
            }
            Texture { image, frames, directions }
        }
    };
    match role {
        TextureRole::Opaque => pictures::make_wall_opaque(&mut texture.image),
        TextureRole::Cutout => pictures::cut_out_sprite(&mut texture.image),
    }
    Ok(texture)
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
    if let Some(near) = search.find_in_other_case(Path::new(written)) {
        fault = fault.help(format!("{} differs only in letter case", near.display()));
    }
    fault.help("`--default-textures` uses built-in textures instead")
}
