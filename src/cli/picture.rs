//! Saving an image in the format that its file name asks for.

use std::io;
use std::path::Path;

use image::{ImageError, ImageFormat, RgbImage};

use crate::Error;
use crate::output::OutputFile;

pub(super) struct PictureFile {
    file: OutputFile,
    format: ImageFormat,
}

impl PictureFile {
    pub(super) fn check(path: &Path) -> Result<Self, Error> {
        match ImageFormat::from_path(path) {
            Ok(format @ (ImageFormat::Bmp | ImageFormat::Png)) => {
                Ok(Self { file: OutputFile::check(path)?, format })
            }
            _ => Err(Error::argument(format!(
                "cannot tell what to write to {}: end its name in `.bmp` or `.png`",
                path.display()
            ))),
        }
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(super) fn save(&self, image: &RgbImage) -> Result<(), Error> {
        self.file.write(|writer| image.write_to(writer, self.format).map_err(as_io_error))
    }
}

pub(super) fn as_io_error(error: ImageError) -> io::Error {
    match error {
        ImageError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}
