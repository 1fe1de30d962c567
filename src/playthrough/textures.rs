//! Loading the textures that a level names, and explaining those that cannot be had.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use crate::assets::{self, TextureSearch};
use crate::level::{Texture, TextureOrigin, TextureRole};
use crate::source::{Diagnostic, Report, nearest, quoted};

/// One image for each texture, unless an error was reported.
pub(super) fn load(
    textures: &[Texture],
    level: &Path,
    use_stand_ins: bool,
    report: &mut Report,
) -> Vec<Arc<RgbaImage>> {
    let search = TextureSearch::for_scene(level);
    let mut decoded: HashMap<(TextureOrigin, TextureRole), Result<Arc<RgbaImage>, Diagnostic>> =
        HashMap::new();
    let mut images = Vec::new();
    for texture in textures {
        let origin = match &texture.origin {
            TextureOrigin::File(_) if use_stand_ins => {
                TextureOrigin::Builtin(texture.stand_in.to_owned())
            }
            origin => origin.clone(),
        };
        let image = decoded
            .entry((origin, texture.role))
            .or_insert_with_key(|(origin, role)| decode(origin, *role, &search));
        images.extend(report.keep(image.clone().map_err(|fault| match &texture.place {
            Some(place) => fault.at(place.clone(), ""),
            None => fault,
        })));
    }
    images
}

fn decode(
    origin: &TextureOrigin,
    role: TextureRole,
    search: &TextureSearch,
) -> Result<Arc<RgbaImage>, Diagnostic> {
    let mut image = match origin {
        TextureOrigin::Builtin(name) => {
            assets::builtin_texture(name).ok_or_else(|| unknown_builtin(name))?
        }
        TextureOrigin::File(written) => {
            let path = search.find(Path::new(written)).ok_or_else(|| missing(written, search))?;
            assets::decode_file(&path).map_err(|cause| {
                Diagnostic::error(
                    "bad-texture",
                    format!("cannot use the texture {}: {cause}", quoted(written)),
                )
                .note(format!("the file is {}", path.display()))
            })?
        }
    };
    match role {
        TextureRole::Wall => assets::make_wall_opaque(&mut image),
        TextureRole::Sprite => assets::cut_out_sprite(&mut image),
    }
    Ok(Arc::new(image))
}

fn unknown_builtin(name: &str) -> Diagnostic {
    let fault = Diagnostic::error(
        "missing-texture",
        format!("there is no built-in texture {}", quoted(name)),
    );
    fault.help(match nearest(name, assets::builtin_names()) {
        Some(meant) => format!("did you mean `builtin:{meant}`?"),
        None => format!("the names are {}", assets::builtin_names().collect::<Vec<_>>().join(", ")),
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
