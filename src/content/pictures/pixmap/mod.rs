//! XPM and MLX42's XPM42: a header, a palette, and rows of palette keys.
//!
//! MiniLibX reads only the strings of an XPM file and ignores the C around them, so real textures
//! lack commas and magic comments, and strict decoders refuse them. This one reads as loosely.

mod colour;
mod records;

use std::collections::HashMap;

use image::RgbaImage;

use super::decode::{DecodeError, Picture, check_size};
use crate::source::quoted;
use colour::Colour;
use records::Records;

/// The longest palette key, in bytes, so that a key can be packed into a `u64`.
const MAX_KEY_LENGTH: u64 = 8;
/// The largest palette, which keeps its memory in proportion to the largest texture's.
const MAX_COLOURS: u64 = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Xpm,
    Xpm42,
}

impl Dialect {
    /// Tells the dialect from the first few kilobytes of a file.
    pub(super) fn recognise(head: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(head);
        let text = text.trim_start_matches('\u{feff}');
        if text.starts_with("!XPM42") {
            return Some(Self::Xpm42);
        }
        // The C around the strings tells an XPM file whose header is faulty, or is further on.
        let (declaration, _) = text.split_once('"').unwrap_or((text, ""));
        let is_c_array = declaration.contains("char") && declaration.contains('{');
        let has_magic = declaration.contains("/*") && declaration.contains("XPM");
        let is_xpm = is_c_array || has_magic || Self::Xpm.size(head).is_some();
        (is_xpm && !declaration.contains('\0')).then_some(Self::Xpm)
    }

    /// The width and height in the header, if `head` has it.
    pub(super) fn size(self, head: &[u8]) -> Option<(u64, u64)> {
        let header = Header::read(&mut Records::new(head, self)).ok()?;
        Some((header.width as u64, header.height as u64))
    }

    pub(super) fn decode(self, bytes: &[u8]) -> Result<Picture, DecodeError> {
        let mut records = Records::new(bytes, self);
        let header = Header::read(&mut records)?;
        check_size(header.width as u64, header.height as u64, u64::MAX)?;
        let Palette { colours, unknown_colour } = self.read_palette(&mut records, &header)?;

        // The buffer grows row by row, so a header that overstates the size allocates nothing.
        let mut texels: Vec<u8> = Vec::new();
        let row_length = header.width * header.key_length;
        for row in 1..=header.height {
            let keys = records.next(|| format!("row {row} of {}", header.height))?;
            let Some(keys) = keys.get(..row_length) else {
                let found = keys.len() / header.key_length;
                return Err(
                    records.fault(format!("is {found} wide, but the header says {}", header.width))
                );
            };
            for key in keys.chunks_exact(header.key_length) {
                let undefined =
                    || records.fault(format!("uses {}, which is not in the palette", show(key)));
                texels.extend(colours.get(&pack(key)).ok_or_else(undefined)?);
            }
        }
        let image = RgbaImage::from_raw(header.width as u32, header.height as u32, texels)
            .ok_or(DecodeError::TooShort(header.width as u64, header.height as u64))?;
        Ok(Picture { image, is_xpm: self == Self::Xpm, unknown_colour })
    }

    fn read_palette(self, records: &mut Records, header: &Header) -> Result<Palette, DecodeError> {
        let mut palette = Palette::default();
        for index in 1..=header.colours {
            let wanted = || format!("colour {index} of {}", header.colours);
            let record = records.next(wanted)?;
            let entry = record.split_at_checked(header.key_length).and_then(|(key, value)| {
                let value = String::from_utf8_lossy(value);
                let colour = match self {
                    Self::Xpm => colour::xpm(&value),
                    Self::Xpm42 => colour::xpm42(&value, header.monochrome).map(Colour::Known),
                };
                Some((pack(key), colour?))
            });
            let (key, colour) = entry.ok_or_else(|| {
                records.fault(format!("should be {}, but is {}", wanted(), show(record)))
            })?;
            let texel = match colour {
                Colour::Known(texel) => texel,
                Colour::Unknown(name) => {
                    let cause = || format!("has the unknown colour {}", quoted(&name));
                    let describe = || records.fault(cause()).to_string();
                    palette.unknown_colour.get_or_insert_with(describe);
                    // MiniLibX shows it as black too.
                    [0, 0, 0, 255]
                }
            };
            palette.colours.insert(key, texel);
        }
        Ok(palette)
    }
}

#[derive(Default)]
struct Palette {
    colours: HashMap<u64, [u8; 4]>,
    unknown_colour: Option<String>,
}

struct Header {
    width: usize,
    height: usize,
    colours: usize,
    key_length: usize,
    /// Whether the header selects XPM42's monochrome mode, `m`.
    monochrome: bool,
}

impl Header {
    fn read(records: &mut Records) -> Result<Self, DecodeError> {
        let record = records.next(|| "the header".to_owned())?;
        let mut words = str::from_utf8(record).unwrap_or("").split_ascii_whitespace();
        let numbers: Vec<u64> =
            words.by_ref().take(4).map_while(|word| word.parse().ok()).collect();
        match numbers[..] {
            [width, height, colours @ 1..=MAX_COLOURS, key_length @ 1..=MAX_KEY_LENGTH] => {
                Ok(Self {
                    width: width as usize,
                    height: height as usize,
                    colours: colours as usize,
                    key_length: key_length as usize,
                    monochrome: words.next() == Some("m"),
                })
            }
            _ => Err(records.fault(format!(
                "should give width, height, colours (1 to {MAX_COLOURS}) and characters a texel \
                 (1 to {MAX_KEY_LENGTH}), but is {}",
                show(record)
            ))),
        }
    }
}

fn pack(key: &[u8]) -> u64 {
    key.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte))
}

fn show(bytes: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(&bytes[..bytes.len().min(512)]))
}
