//! `cub3d diff A B`: how far two pictures are apart.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use image::RgbImage;
use serde_json::{Value, json};

use super::console;
use super::exit_codes::DIFFERENT;
use super::picture::PictureFile;
use crate::Error;
use crate::content::read_screenshot;
use crate::difference::{self, Difference};
use crate::source::{Diagnostic, Report, printable};

const JSON_VERSION: u32 = 1;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// A picture: BMP, PNG, JPEG, TGA or XPM
    a: PathBuf,

    /// Another of the same size
    b: PathBuf,

    /// Write a .png or .bmp that marks the pixels that differ on a dim copy of A
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Exit with 0 if no channel of any pixel differs by more than this, from 0 to 255
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    tolerance: u8,

    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode, Error> {
    let Arguments { tolerance, .. } = *arguments;
    let output = arguments.output.as_deref().map(PictureFile::check).transpose()?;
    let mut warnings = Report::default();
    let mut read = |path| read_screenshot(path, &mut warnings).map_err(Error::file);
    let (a, b) = Error::both(read(&arguments.a), read(&arguments.b))?;
    check_sizes(arguments, &a, &b)?;

    let difference = Difference::between(&a, &b, tolerance);
    if let Some(output) = &output {
        output.save(&difference::picture(&a, &b, tolerance))?;
    }
    if arguments.json {
        console::print_json(&as_json(&difference, &a, tolerance))?;
    } else {
        console::print(&describe(&difference, &a, &b, tolerance))?;
        if let Some(output) = &output {
            console::print(&format!("wrote {}", printable(&output.path().to_string_lossy())))?;
        }
    }
    console::message(&warnings.render(true));
    Ok(if difference.pixels_beyond_tolerance == 0 { ExitCode::SUCCESS } else { DIFFERENT.into() })
}

fn check_sizes(arguments: &Arguments, a: &RgbImage, b: &RgbImage) -> Result<(), Error> {
    if a.dimensions() == b.dimensions() {
        return Ok(());
    }
    let sized = |path: &Path, image: &RgbImage| {
        format!("{} is {}x{}", path.display(), image.width(), image.height())
    };
    let message =
        format!("the sizes differ: {}, and {}", sized(&arguments.a, a), sized(&arguments.b, b));
    let help = "draw both at one size; cub3d takes `--size WxH`";
    Err(Error::file(Diagnostic::error("different-sizes", message).help(help)))
}

fn describe(difference: &Difference, a: &RgbImage, b: &RgbImage, tolerance: u8) -> String {
    let total = difference.compared_pixels;
    let Some(worst) = difference.largest_error_at else {
        return format!("same: no pixel of {total} differs");
    };
    let share = |count: u64| match 100.0 * count as f64 / total as f64 {
        ..0.01 => format!("{count} of {total} (under 0.01%)"),
        percent => format!("{count} of {total} ({percent:.2}%)"),
    };
    let colour = |image: &RgbImage| image[worst.into()].0.map(|it| it.to_string()).join(",");

    let mut lines = vec![match difference.bounds {
        Some(_) => "different".to_owned(),
        None => format!("same within the tolerance of {tolerance}"),
    }];
    let mut add = |name: &str, value: String| lines.push(format!("  {name:<20}{value}"));
    add("pixels that differ", share(difference.different_pixels));
    if let Some((low, high)) = difference.bounds {
        if tolerance > 0 {
            add(&format!("by more than {tolerance}"), share(difference.pixels_beyond_tolerance));
        }
        add("they lie in", format!("x {} to {}, y {} to {}", low.x, high.x, low.y, high.y));
    }
    let (error, x, y) = (difference.largest_error, worst.x, worst.y);
    add("largest error", format!("{error} at x {x}, y {y}: {} against {}", colour(a), colour(b)));
    add("PSNR", format!("{:.1} dB", difference.psnr()));
    lines.join("\n")
}

fn as_json(difference: &Difference, a: &RgbImage, tolerance: u8) -> Value {
    json!({
        "version": JSON_VERSION,
        "ok": difference.pixels_beyond_tolerance == 0,
        "width": a.width(),
        "height": a.height(),
        "tolerance": tolerance,
        "compared_pixels": difference.compared_pixels,
        "different_pixels": difference.different_pixels,
        "pixels_beyond_tolerance": difference.pixels_beyond_tolerance,
        "bounds": difference.bounds.map(|(low, high)| {
            json!({ "left": low.x, "top": low.y, "right": high.x, "bottom": high.y })
        }),
        "largest_error": difference.largest_error,
        "largest_error_at": difference.largest_error_at.map(|at| json!({ "x": at.x, "y": at.y })),
        "psnr": Some(difference.psnr()).filter(|psnr| psnr.is_finite()),
    })
}
