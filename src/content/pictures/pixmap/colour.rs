//! The colour of one palette entry.

use image::DynamicImage;
use image_extras::xpm::XpmDecoder;

const TRANSPARENT: [u8; 4] = [0; 4];
/// XPM gives a colour for each kind of display; these are in order of preference.
const DISPLAY_KEYS: [&str; 4] = ["c", "g", "g4", "m"];
const SYMBOL_KEY: &str = "s";

pub(super) enum Colour {
    Known([u8; 4]),
    Unknown(String),
}

/// Reads what follows an XPM key, such as `s background c light blue`.
pub(super) fn xpm(entry: &str) -> Option<Colour> {
    let is_key = |word: &&str| DISPLAY_KEYS.contains(word) || *word == SYMBOL_KEY;
    let value = DISPLAY_KEYS.iter().find_map(|key| {
        let after_key = entry.split_ascii_whitespace().skip_while(|word| word != key).skip(1);
        let value: String = after_key.take_while(|word| !is_key(word)).collect();
        (!value.is_empty()).then_some(value)
    })?;
    let is_named = |name: &str| value.trim_start_matches('#').eq_ignore_ascii_case(name);
    let texel = match value.strip_prefix('#') {
        _ if is_named("none") || is_named("transparent") => Some(TRANSPARENT),
        Some(digits) => hexadecimal(digits),
        None => x11_name(&value),
    };
    Some(texel.map_or(Colour::Unknown(value), Colour::Known))
}

/// Reads what follows an XPM42 key: `#RRGGBBAA`.
pub(super) fn xpm42(entry: &str, monochrome: bool) -> Option<[u8; 4]> {
    let digits = entry.trim().strip_prefix('#').filter(|digits| digits.len() == 8)?;
    let [red, green, blue, alpha] = (number(digits)? as u32).to_be_bytes();
    if monochrome {
        let grey = (0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue))
            .round() as u8;
        return Some([grey, grey, grey, alpha]);
    }
    Some([red, green, blue, alpha])
}

fn hexadecimal(digits: &str) -> Option<[u8; 4]> {
    /// The pixel that MiniLibX makes of `None`. In any other pixel it ignores the top byte.
    const MINILIBX_NONE: u64 = 0xff00_0000;
    let (digits, bits) = match digits.len() {
        8 if number(digits)? == MINILIBX_NONE => return Some(TRANSPARENT),
        length @ (3 | 6 | 9 | 12) => (digits, length / 3 * 4),
        // MiniLibX reads any other length as one number, of which a pixel has the low three bytes.
        length if digits.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            (&digits[length.saturating_sub(6)..], 8)
        }
        _ => return None,
    };
    let value = number(digits)?;
    let full = (1 << bits) - 1;
    let channel =
        |index: usize| ((((value >> (index * bits)) & full) * 255 + full / 2) / full) as u8;
    Some([channel(2), channel(1), channel(0), 255])
}

fn number(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// Looks up an X11 colour name. `image-extras` has the list but does not export it, so this has it
/// decode an image of one texel.
fn x11_name(name: &str) -> Option<[u8; 4]> {
    if !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let swatch = format!(
        "/* XPM */\nstatic char *swatch[] = {{\n\"1 1 1 1\",\n\"a c {name}\",\n\"a\"\n}};\n"
    );
    let image = DynamicImage::from_decoder(XpmDecoder::new(swatch.as_bytes()).ok()?).ok()?;
    Some(image.into_rgba8().get_pixel(0, 0).0)
}
