//! What follows the kind on a `DEF` line: a texture or a colour, and options such as `height=2`.

use super::terrain::{Height, PlaneDefinition};
use super::texture::{STAND_IN_CEILING, STAND_IN_FLOOR, STAND_IN_WALLS};
use super::values::{colour, decimal, keyword};
use super::{Direction, SpriteSheet, TextureRole, Textures};
use crate::level::look::names_texture;
use crate::scene::{Plane, TextureId};
use crate::source::{Diagnostic, Piece, unknown_word};

const MAX_SPRITE_SIZE: f32 = 8.0;

/// A texture, and the options that only some kinds take.
pub(super) struct Picture {
    pub(super) texture: TextureId,
    pub(super) facing: Direction,
    pub(super) size: f32,
    pub(super) height: Option<Height>,
}

/// Parses `TEXTURE [frames=N] [directions=8] [facing=SIDE]`, and `size=S` or `height=H` if that is
/// the `extra` option. Options are read from the end, since a path may have spaces.
pub(super) fn picture(
    mut value: Piece,
    role: TextureRole,
    stand_in: &'static str,
    extra: Option<&str>,
    textures: &mut Textures,
) -> Result<Picture, Diagnostic> {
    let mut sprite_sheet = SpriteSheet::SINGLE;
    let mut picture = Picture { texture: 0, facing: Direction::South, size: 1.0, height: None };
    loop {
        let (path, last) = value.last_word();
        let Some((name, setting)) = last.split_once('=') else { break };
        let misplaced = |kinds: &str| {
            let message = format!("`{}` belongs only after {kinds}", name.text);
            Err(Diagnostic::error("bad-option", message).at(name, ""))
        };
        // Only a number makes this a misplaced option: `size=2.png` can be the end of a path.
        let is_number = setting.text.parse::<f32>().is_ok();
        match (name.text, extra == Some(name.text)) {
            ("facing", _) => picture.facing = keyword(setting, "direction", &Direction::NAMES)?,
            ("size", true) if !names_texture(setting) => {
                picture.size = decimal(setting, "size", 0.01..=MAX_SPRITE_SIZE)?;
            }
            ("height", true) if !names_texture(setting) => {
                picture.height = Some(Height::parse(setting)?);
            }
            ("size", false) if is_number => return misplaced("a sprite or a prop"),
            ("height", false) if is_number => return misplaced("a floor, a ceiling or a wall"),
            _ if sprite_sheet.read_option(name.text, setting)? => {}
            // A path can have `=` in it, but then it goes on to an image's extension.
            _ if !path.is_empty() && !names_texture(last) && (is_number || names_texture(path)) => {
                let options = ["frames", "directions", "facing"].into_iter().chain(extra);
                return Err(unknown_word("option", name, options));
            }
            _ => break,
        }
        value = path;
    }
    Ok(Picture {
        texture: textures.named_sprite_sheet(value, role, sprite_sheet, stand_in)?,
        ..picture
    })
}

/// Parses `[TEXTURE|r,g,b] [height=H] [side=TEXTURE]`. A ceiling can also be `sky`.
pub(super) fn plane(
    value: Piece,
    is_ceiling: bool,
    textures: &mut Textures,
) -> Result<PlaneDefinition, Diagnostic> {
    const OPTIONS: [&str; 3] = ["height", "side", "frames"];
    let (appearance, mut rest) = split_at_option(value);
    let (mut definition, mut sprite_sheet) = (PlaneDefinition::default(), SpriteSheet::SINGLE);
    let mut given: Vec<Piece> = Vec::new();
    while let Some((name, after)) = rest.split_once('=') {
        let (name, (setting, later)) = (name.trim(), split_at_option(after));
        rest = later;
        let option = keyword(name, "option", &OPTIONS.map(|option| (option, option)))?;
        if let Some(&first) = given.iter().find(|first| first.text.eq_ignore_ascii_case(option)) {
            let fault = Diagnostic::error("bad-option", format!("`{option}` is given twice"));
            return Err(fault.at(name, "given again here").at(first, "first given here"));
        }
        given.push(name);
        let (number, surplus) = setting.first_word();
        match option {
            "side" => {
                definition.side =
                    Some(textures.named(setting, TextureRole::Opaque, STAND_IN_WALLS[0])?)
            }
            _ if !surplus.is_empty() => {
                return Err(unknown_word("option", surplus.first_word().0, OPTIONS.into_iter()));
            }
            "height" => definition.height = Some(Height::parse(number)?),
            _ => drop(sprite_sheet.read_option(option, number)?),
        }
    }

    let (before, last) = appearance.last_word();
    if appearance.text.eq_ignore_ascii_case("sky") {
        if !is_ceiling {
            return Err(Diagnostic::error("bad-definition", "only a ceiling can be `sky`")
                .at(appearance, ""));
        }
        definition.is_hole = true;
    } else if names_texture(appearance) {
        let stand_in = if is_ceiling { STAND_IN_CEILING } else { STAND_IN_FLOOR };
        let texture =
            textures.named_sprite_sheet(appearance, TextureRole::Opaque, sprite_sheet, stand_in)?;
        definition.plane = Some(Plane::Texture(texture));
    } else if names_texture(before) {
        return Err(unknown_word("option", last, OPTIONS.into_iter()));
    } else if appearance.text.contains(',') {
        definition.plane = Some(Plane::Colour(colour(appearance)?));
    } else if !appearance.is_empty() {
        let fault = Diagnostic::error("bad-definition", "this is neither a texture nor a colour");
        return Err(fault.at(appearance, "").help(
            "write it like `./stone.png`, `builtin:cobble` or `120,20,20`, and a height like `height=0.25`",
        ));
    }
    Ok(definition)
}

/// What comes before the first `name=`, and the rest. Both are trimmed.
fn split_at_option(value: Piece) -> (Piece, Piece) {
    let is_option = |text: &str| {
        let after = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        after.len() < text.len() && after.trim_start_matches([' ', '\t']).starts_with('=')
    };
    let (value, mut rest) = (value.trim(), value.trim());
    while !rest.is_empty() && !is_option(rest.text) {
        rest = rest.first_word().1;
    }
    (value.slice(0..value.text.len() - rest.text.len()).trim_end(), rest)
}
