use std::io::Cursor;

use image::{Rgb, RgbImage, Rgba};
use proptest::prelude::*;

use super::*;
use crate::content::pictures::{cut_out_sprite, make_wall_opaque};
use crate::testing::{mutated, seeded};

const XPM: &str = "/* XPM */\nstatic char *art[] = {\n/* a \"quote\" */\n\"2 2 2 2\",\n\"/* c #102030\",\n\"\\  c None\",\n\"/*\\ \",\n\"\\ /*\"\n};\n";
const XPM42: &str = "!XPM42\n2 2 2 1 c\n. #102030FF\n  #00000000\n. \n .\n";
const CHECKS: [[u8; 4]; 4] = [[16, 32, 48, 255], [0; 4], [0; 4], [16, 32, 48, 255]];

fn read(bytes: impl AsRef<[u8]>) -> Result<RgbaImage, String> {
    decode(Cursor::new(bytes.as_ref()), bytes.as_ref().len() as u64, false)
        .map(|picture| picture.image)
        .map_err(|error| error.to_string())
}

fn texels(image: &RgbaImage) -> Vec<[u8; 4]> {
    image.pixels().map(|texel| texel.0).collect()
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(24, 16, |_, y| Rgb(if y < 8 { [200, 40, 90] } else { [10, 10, 10] }))
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn binary_formats_are_known_by_content_and_tga_by_name() {
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Jpeg, ImageFormat::Tga] {
        let bytes = encoded(format);
        let image = decode(Cursor::new(&bytes), bytes.len() as u64, true).unwrap().image;
        assert_eq!(image.dimensions(), (24, 16));
        assert!(
            image[(3, 2)]
                .0
                .iter()
                .zip([200, 40, 90, 255])
                .all(|(found, wanted)| found.abs_diff(wanted) < 4),
            "{format:?}"
        );
        assert_eq!(read(&bytes).is_ok(), format != ImageFormat::Tga);
    }
}

#[test]
fn pixmaps_are_read_as_loosely_as_people_write_them() {
    for text in [
        XPM.to_owned(),
        XPM.replace("/* XPM */\n", ""),
        XPM.replace('\n', "\r\n"),
        XPM.replace(",\n", "\n"),
        XPM.replace("static char", "// \"mine\"\nstatic const char"),
        XPM.replace("c None", "s background\tc #none m white"),
        XPM.replace("2 2 2 2", " 2  2 2 2 0 0 "),
        format!("\u{feff}{XPM}"),
        XPM.replace("/* XPM */", "/* the \"art\" of it */"),
        XPM[XPM.find("\"2 2").unwrap()..].replace("};", ""),
        XPM.replace("None", "Transparent"),
        XPM42.to_owned(),
        XPM42.replace('\n', "\r\n"),
    ] {
        assert_eq!(texels(&read(&text).unwrap()), CHECKS, "{text}");
    }
}

#[test]
fn xpm_colours_take_every_form() {
    for (entry, wanted) in [
        ("c #f80", [255, 136, 0, 255]),
        ("c #FFFF91910000", [255, 145, 0, 255]),
        ("c #fff800000", [255, 128, 0, 255]),
        ("c #FF112233", [17, 34, 51, 255]),
        ("c #F", [0, 0, 15, 255]),
        ("c #8800", [0, 136, 0, 255]),
        ("c #1FF8800", [255, 136, 0, 255]),
        ("c #FFFFFFFFFFFFFFFFFF112233", [17, 34, 51, 255]),
        ("c #FF000000", [0; 4]),
        ("c gray50 s shadow", [127, 127, 127, 255]),
        ("m black c Light Blue", [173, 216, 230, 255]),
        ("g white", [255; 4]),
    ] {
        assert_eq!(read(XPM.replace("c #102030", entry)).unwrap()[(0, 0)].0, wanted, "{entry}");
    }
    // 0.299 × 16 + 0.587 × 32 + 0.114 × 48
    assert_eq!(read(XPM42.replace("1 c", "1 m")).unwrap()[(0, 0)].0, [29, 29, 29, 255]);
}

#[test]
fn an_unknown_colour_is_black_and_its_line_is_told() {
    for name in ["opaque", "#12345g", "#", "grün"] {
        let text = XPM.replace("#102030", name);
        let picture = decode(Cursor::new(&text), text.len() as u64, false).unwrap();
        assert_eq!(picture.image[(0, 0)].0, [0, 0, 0, 255]);
        assert_eq!(
            picture.unknown_colour,
            Some(format!("its line 5 has the unknown colour `{name}`"))
        );
    }
}

#[test]
fn a_jpeg_is_the_way_up_that_its_exif_says() {
    // The stored picture has its bright half on top. Exif 2.3 says where that row is to be shown.
    for (orientation, size, bright) in [
        (1, (24, 16), (12, 1)),
        (3, (24, 16), (12, 14)),
        (4, (24, 16), (12, 14)),
        (5, (16, 24), (1, 12)),
        (6, (16, 24), (14, 12)),
        (8, (16, 24), (1, 12)),
    ] {
        let mut segment =
            b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".to_vec();
        segment.extend([orientation, 0, 0, 0, 0, 0, 0]);
        let mut jpeg = encoded(ImageFormat::Jpeg);
        jpeg.splice(2..2, segment);
        let image = read(jpeg).unwrap();
        let opposite = (size.0 - 1 - bright.0, size.1 - 1 - bright.1);
        assert_eq!(image.dimensions(), size, "{orientation}");
        assert!(image[bright][0] > 180 && image[opposite][0] < 30, "{orientation}");
    }
}

#[test]
fn a_broken_pixmap_names_its_line() {
    for (old, new, wanted) in [
        ("2 2 2 2", "2 2 2", "its line 4 should give width, height"),
        ("c #102030", "x red", "its line 5 should be colour 1 of 2, but is `/* x red`"),
        ("2 2 2 2", "3 2 2 2", "its line 7 is 2 wide, but the header says 3"),
        ("2 2 2 2", "2 3 2 2", "its line 8 is where the data ends, before row 3 of 3"),
        ("\\ /*\"", "\\ ??\"", "its line 8 uses `??`, which is not in the palette"),
        ("2 2 2 2", "0 2 2 2", "it is 0x2"),
        ("2 2 2 2", "16385 2 2 2", "it is 16385x2, and the limit is 16384"),
        ("2 2 2 2", "9000 9000 2 2", "it is 9000x9000, and the limit"),
    ] {
        let message = read(XPM.replace(old, new)).unwrap_err();
        assert!(message.starts_with(wanted), "{message}");
    }
    assert_eq!(read("").unwrap_err(), "the file is empty");
    assert!(read("hello").unwrap_err().starts_with("it is not an XPM"));
}

#[test]
fn a_header_that_lies_about_its_size_is_refused_before_decoding() {
    let mut bmp = encoded(ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(bytemuck::cast_slice(&[8000_u32.to_le(); 2]));
    let mut jpeg = encoded(ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x1f, 0x40, 0x1f, 0x40]);
    for bytes in [bmp, jpeg] {
        assert_eq!(
            read(bytes).unwrap_err(),
            "its header says 8000x8000, but the file is far too short to hold that"
        );
    }
    let (png, jpeg) = (encoded(ImageFormat::Png), encoded(ImageFormat::Jpeg));
    assert_eq!(read(&jpeg[..jpeg.len() - 9]).unwrap_err(), "the file ends before the image does");
    assert!(read(&png[..png.len() - 30]).unwrap_err().starts_with("the image is damaged"));
}

#[test]
fn transparency_is_black_on_a_wall_and_alpha_or_a_corner_key_on_a_sprite() {
    let (black, key, red, clear) =
        ([0, 0, 0, 255], [0x98, 0, 0x88, 255], [255, 0, 0, 255], [9, 9, 9, 0]);
    let after = |prepare: fn(&mut RgbaImage), row: [[u8; 4]; 3]| {
        let mut image = RgbaImage::from_fn(3, 1, |x, _| Rgba(row[x as usize]));
        prepare(&mut image);
        texels(&image)
    };
    assert_eq!(after(make_wall_opaque, [key, clear, [255, 0, 0, 200]]), [key, black, red]);
    let edges = [[1, 2, 3, 127], [1, 2, 3, 128], [1, 2, 3, 254]];
    assert_eq!(after(make_wall_opaque, edges), [black, [1, 2, 3, 255], [1, 2, 3, 254]]);
    assert_eq!(after(cut_out_sprite, [black, key, black]), [[0; 4], key, [0; 4]]);
    assert_eq!(after(cut_out_sprite, [key, black, key]), [[0; 4], black, [0; 4]]);
    assert_eq!(after(cut_out_sprite, [red, black, key]), [red, black, key]);
    assert_eq!(after(cut_out_sprite, [black, clear, key]), [black, [0; 4], key]);
}

const WORDS: &[&str] = &[
    "\"",
    "\n",
    " ",
    "/*",
    "*/",
    "//",
    "0",
    "9",
    "16384",
    "99999999999999999999",
    "#",
    " c ",
    " s ",
    "None",
    "red",
    "é",
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_bytes_make_a_decoder_panic(bytes in prop_oneof![
        4 => mutated(XPM.into(), WORDS),
        2 => mutated(XPM42.into(), WORDS),
        1 => mutated(encoded(ImageFormat::Bmp)[..200].to_vec(), WORDS),
        1 => mutated(encoded(ImageFormat::Jpeg), WORDS),
    ]) {
        match read(bytes) {
            Ok(image) => prop_assert!(image.width() > 0 && image.height() > 0),
            Err(message) => prop_assert!(!message.is_empty()),
        }
    }
}
