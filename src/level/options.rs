//! What follows the kind on a `DEF` line: a texture or a colour, and options such as `height=2`.

use super::terrain::{Drive, Height, PlaneDefinition};
use super::texture::{STAND_IN_CEILING, STAND_IN_FLOOR, STAND_IN_WALLS};
use super::values::{colour, decimal, keyword, whole_number};
use super::{Direction, SpriteSheet, Station, Tag, Tags, TextureRole, Textures};
use crate::level::look::names_texture;
use crate::scene::{Plane, TextureId};
use crate::source::{Diagnostic, Piece, nearest, unknown_word};

pub(super) const MAX_SPRITE_SIZE: f32 = 8.0;
const MAX_HURT: u32 = 10_000;
/// The options of a floor. A ceiling takes the first [`CEILING_OPTIONS`] of them.
const PLANE_OPTIONS: [&str; 9] =
    ["height", "side", "frames", "liquid", "hurts", "lift", "tag", "phase", "tide"];
const CEILING_OPTIONS: usize = 3;

/// A texture, and the options that only some kinds take.
pub(super) struct Picture {
    pub(super) texture: TextureId,
    pub(super) facing: Direction,
    pub(super) size: f32,
    pub(super) height: Option<Height>,
    pub(super) opens: Option<Station>,
}

/// A picture as it is written, before its texture and its tag have ids.
struct Written<'a> {
    path: Piece<'a>,
    sprite_sheet: SpriteSheet,
    picture: Picture,
    tag: Option<Piece<'a>>,
}

/// Parses `TEXTURE [frames=N] [directions=8] [facing=SIDE]`, and those of `size=S`, `height=H` and
/// `opens=STATION` that are among the `extra` options.
pub(super) fn picture(
    value: Piece,
    role: TextureRole,
    stand_in: &'static str,
    extra: &[&str],
    textures: &mut Textures,
) -> Result<Picture, Diagnostic> {
    let Written { path, sprite_sheet, picture, .. } = read_options(value, extra)?;
    let texture = textures.named_sprite_sheet(path, role, sprite_sheet, stand_in)?;
    Ok(Picture { texture, ..picture })
}

/// Parses `[TEXTURE] [tag=NAME]`.
pub(super) fn tagged_picture(
    value: Piece,
    stand_in: &'static str,
    textures: &mut Textures,
    tags: &mut Tags,
) -> Result<(Option<TextureId>, Option<Tag>), Diagnostic> {
    let Written { path, sprite_sheet, tag, .. } = read_options(value, &["tag"])?;
    let stray = path.words().find(|word| word.text.starts_with("tag="));
    if let Some(word) = stray.filter(|_| !names_texture(path)) {
        return Err(
            Diagnostic::error("surplus-value", "a tag is one word").at(word, "more follows this")
        );
    }
    let has_texture = !path.is_empty() || sprite_sheet != SpriteSheet::SINGLE;
    let texture = has_texture
        .then(|| textures.named_sprite_sheet(path, TextureRole::Opaque, sprite_sheet, stand_in));
    Ok((texture.transpose()?, tag.map(|name| tags.named(name)).transpose()?))
}

/// Reads options from the end, since a path may have spaces.
fn read_options<'a>(value: Piece<'a>, extra: &[&str]) -> Result<Written<'a>, Diagnostic> {
    let picture =
        Picture { texture: 0, facing: Direction::South, size: 1.0, height: None, opens: None };
    let mut opens = None;
    let mut it = Written { path: value, sprite_sheet: SpriteSheet::SINGLE, picture, tag: None };
    loop {
        let (path, last) = it.path.last_word();
        let Some((name, setting)) = last.split_once('=') else { return Ok(it) };
        let misplaced = |kinds: &str| {
            let message = format!("`{}` belongs only after {kinds}", name.text);
            Err(Diagnostic::error("bad-option", message).at(name, ""))
        };
        // Only a number makes this a misplaced option: `size=2.png` can be the end of a path.
        let is_number = setting.text.parse::<f32>().is_ok();
        match (name.text, extra.contains(&name.text)) {
            ("facing", _) => it.picture.facing = keyword(setting, "direction", &Direction::NAMES)?,
            ("size", true) if !names_texture(setting) => {
                it.picture.size = decimal(setting, "size", 0.01..=MAX_SPRITE_SIZE)?;
            }
            ("height", true) if !names_texture(setting) => {
                it.picture.height = Some(Height::parse(setting)?);
            }
            ("tag", true) if !names_texture(setting) => {
                if let Some(later) = it.tag.replace(setting) {
                    return Err(given_twice("tag", setting, later));
                }
            }
            ("opens", true) if !names_texture(setting) => {
                if let Some(later) = opens.replace(setting) {
                    return Err(given_twice("opens", setting, later));
                }
                it.picture.opens = Some(keyword(setting, "station", &Station::NAMES)?);
            }
            ("opens", false) if !names_texture(setting) => {
                return misplaced("a prop");
            }
            ("size", false) if is_number => return misplaced("a sprite, a prop or a monster"),
            ("height", false) if is_number => return misplaced("a floor, a ceiling or a wall"),
            ("tag", false) if !names_texture(setting) => {
                return misplaced("a switch, a lift or a door that is not locked");
            }
            _ if it.sprite_sheet.read_option(name.text, setting)? => {}
            // A path can have `=` in it, but then it goes on to an image's extension.
            _ if !path.is_empty() && !names_texture(last) && (is_number || names_texture(path)) => {
                let options =
                    ["frames", "directions", "facing"].into_iter().chain(extra.iter().copied());
                return Err(unknown_word("option", name, options));
            }
            _ => return Ok(it),
        }
        it.path = path;
    }
}

fn given_twice(option: &str, first: Piece, again: Piece) -> Diagnostic {
    let fault = Diagnostic::error("bad-option", format!("`{option}` is given twice"));
    fault.at(again, "given again here").at(first, "first given here")
}

/// Parses `[TEXTURE|r,g,b] [height=H] [side=TEXTURE]`. A ceiling can also be `sky`, and a floor can
/// have `liquid`, `hurts=N`, `lift=H`, `tag=NAME`, `phase=N` and `tide=H`.
pub(super) fn plane(
    value: Piece,
    is_ceiling: bool,
    textures: &mut Textures,
    tags: &mut Tags,
) -> Result<PlaneDefinition, Diagnostic> {
    let options = &PLANE_OPTIONS[..if is_ceiling { CEILING_OPTIONS } else { PLANE_OPTIONS.len() }];
    let bad_option =
        |message: String, at: Piece| Diagnostic::error("bad-option", message).at(at, "");
    let (appearance, mut rest) = split_at_option(value);
    let (mut definition, mut sprite_sheet) = (PlaneDefinition::default(), SpriteSheet::SINGLE);
    let mut given: Vec<(&str, Piece)> = Vec::new();
    let place_of = |given: &[(&str, _)], option: &str| {
        given.iter().find(|(other, _)| *other == option).map(|&(_, place)| place)
    };
    while !rest.is_empty() {
        let is_flag = starts_with_flag(rest);
        let (name, after) = rest.split_once('=').filter(|_| !is_flag).unwrap_or(rest.first_word());
        let (name, (setting, later)) = (name.trim(), split_at_option(after));
        rest = later;
        let option = keyword(name, "option", &PLANE_OPTIONS.map(|option| (option, option)))?;
        if !options.contains(&option) {
            return Err(bad_option(format!("`{option}` belongs only after a floor"), name));
        }
        if let Some(first) = place_of(&given, option) {
            return Err(given_twice(option, first, name));
        }
        given.push((option, name));
        let (word, surplus) = setting.first_word();
        match option {
            "side" => {
                definition.side =
                    Some(textures.named(setting, TextureRole::Opaque, STAND_IN_WALLS[0])?)
            }
            _ if !surplus.is_empty() => {
                return Err(unknown_word(
                    "option",
                    surplus.first_word().0,
                    options.iter().copied(),
                ));
            }
            "height" => definition.height = Some(Height::parse(word)?),
            "liquid" if is_flag => definition.is_liquid = true,
            "liquid" => return Err(bad_option("`liquid` takes no value".to_owned(), setting)),
            "hurts" => match whole_number(word, "health that a floor takes")? {
                health @ ..=MAX_HURT => definition.hurts = health as u16,
                _ => {
                    let message = format!("a floor takes at most {MAX_HURT} health a second");
                    return Err(bad_option(message, word));
                }
            },
            "lift" => definition.lift = Some(Height::parse(word)?),
            "tag" => definition.drive = Drive::Switch(tags.named(word)?),
            "phase" => match whole_number(word, "phase")? {
                phase @ 1..=3 => definition.drive = Drive::Phase(phase as u8 - 1),
                _ => return Err(bad_option("a phase is 1, 2 or 3".to_owned(), word)),
            },
            "tide" => {
                definition.lift = Some(Height::parse(word)?);
                definition.drive = Drive::Tide(textures.builtin("water", TextureRole::Opaque));
            }
            _ => drop(sprite_sheet.read_option(option, word)?),
        }
    }
    check_motion(&definition, |option| place_of(&given, option))?;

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
        return Err(unknown_word("option", last, options.iter().copied()));
    } else if appearance.text.contains(',') {
        definition.plane = Some(Plane::Colour(colour(appearance)?));
    } else if !appearance.is_empty() {
        let fault = Diagnostic::error("bad-definition", "this is neither a texture nor a colour");
        let (fault, first) = (fault.at(appearance, ""), appearance.first_word().0.text);
        if let Some(option) = options
            .iter()
            .copied()
            .find(|&it| it == first)
            .or_else(|| nearest(first, options.iter().copied()))
        {
            let written =
                if option == "liquid" { option.to_owned() } else { format!("{option}=...") };
            return Err(
                fault.help(format!("did you mean `{written}`? Options come after any texture"))
            );
        }
        return Err(fault.help(
            "write it like `./stone.png`, `builtin:cobble` or `120,20,20`, and a height like `height=0.25`",
        ));
    }
    Ok(definition)
}

/// Checks that a floor's options make one kind of lift, or none. `place_of` finds an option.
fn check_motion<'a>(
    floor: &PlaneDefinition,
    place_of: impl Fn(&str) -> Option<Piece<'a>>,
) -> Result<(), Diagnostic> {
    let fault = |message: String, at: Piece| Diagnostic::error("bad-option", message).at(at, "");
    let height = floor.height.unwrap_or_default();
    let drives = Vec::from_iter(["tag", "phase", "tide"].into_iter().filter_map(&place_of));
    if let [first, second, ..] = drives[..] {
        let message = format!("a floor cannot have both `{}` and `{}`", first.text, second.text);
        return Err(fault(message, second));
    }
    match (place_of("lift"), place_of("tide"), drives.first()) {
        (Some(lift), Some(_), _) => {
            Err(fault("`tide` gives the other height, so leave `lift` out".to_owned(), lift))
        }
        (None, Some(tide), _) if floor.lift <= Some(height) => {
            Err(fault(format!("the tide must rise above this floor, which is at {height}"), tide))
        }
        (Some(lift), ..) if floor.lift == Some(height) => {
            Err(fault(format!("both of this lift's heights are {height}"), lift)
                .help("it starts at `height`, which is 0 by default, and goes to `lift`"))
        }
        (None, None, Some(&drive)) => {
            let message =
                format!("only a floor that moves can have a {}", drive.text.to_lowercase());
            Err(fault(message, drive).help("add `lift=H`, with the height that it goes to"))
        }
        _ => Ok(()),
    }
}

fn starts_with_setting(text: &str) -> bool {
    let after = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    after.len() < text.len() && after.trim_start_matches([' ', '\t']).starts_with('=')
}

/// Whether `liquid` comes first as an option, and not as a word within a path.
fn starts_with_flag(value: Piece) -> bool {
    let is_flag = |word: Piece| word.text.eq_ignore_ascii_case("liquid");
    let (word, rest) = value.first_word();
    is_flag(word) && (rest.is_empty() || starts_with_setting(rest.text) || is_flag(rest))
}

/// What comes before the first option, and the rest. Both are trimmed.
fn split_at_option(value: Piece) -> (Piece, Piece) {
    let (value, mut rest) = (value.trim(), value.trim());
    while !rest.is_empty() && !starts_with_setting(rest.text) && !starts_with_flag(rest) {
        rest = rest.first_word().1;
    }
    (value.slice(0..value.text.len() - rest.text.len()).trim_end(), rest)
}
