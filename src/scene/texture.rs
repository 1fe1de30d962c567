//! A sprite sheet with its relief, and where each of its pictures lies.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::UVec2;
use image::{GenericImageView, RgbImage, RgbaImage, imageops};

/// An image with its frames and directions. Alpha is coverage. A texel glows if its alpha is even,
/// and takes light if it is odd.
#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub(crate) frames: u32,
    /// The number of views. The first is from the front, and the rest go round to the subject's
    /// right.
    pub(crate) directions: u32,
    /// A painting has soft edges, and is magnified smoothly. Any other texture is crisp, and its
    /// every alpha is 0, 255 or [`Self::GLOWING`].
    pub(crate) is_painting: bool,
    /// A base or a cornice repeats only sideways, so its top must not blend with its bottom.
    pub(crate) is_band: bool,
    picture_size: UVec2,
    /// The number of views that are stored. The rest are mirror images.
    stored_directions: u32,
    /// Without cuts, frames lie side by side and directions one below another.
    cuts: Option<Arc<[Cut]>>,
    colour: Texels<RgbaImage>,
    /// For texels that are not yet made, whether any may be clear.
    may_have_holes: bool,
    relief: Option<Texels<RgbImage>>,
}

/// The part of a picture that is stored. The rest of it is clear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cut {
    /// Its top left corner in the picture.
    pub(crate) low: UVec2,
    pub(crate) size: UVec2,
    /// Its top left corner in the texture's image.
    pub(crate) stored_at: UVec2,
}

/// An image, or the means to make it. A renderer makes it, uploads it and lets it go, so a stage's
/// pictures are never all in memory.
#[derive(Clone)]
enum Texels<T> {
    Held(T),
    Deferred { make: Arc<dyn Fn() -> T + Send + Sync>, kept: OnceLock<T> },
}

impl<T: Clone> Texels<T> {
    fn deferred(make: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self::Deferred { make: Arc::new(make), kept: OnceLock::new() }
    }

    fn get(&self) -> Cow<'_, T> {
        match self {
            Self::Held(image) => Cow::Borrowed(image),
            Self::Deferred { make, kept } => {
                kept.get().map_or_else(|| Cow::Owned(make()), Cow::Borrowed)
            }
        }
    }
}

impl<T> fmt::Debug for Texels<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Texels").finish_non_exhaustive()
    }
}

impl Texture {
    /// The alpha of an opaque texel that shines by itself, whatever light falls on it.
    pub(crate) const GLOWING: u8 = 254;
    /// The relief of what is flat and matt.
    pub(crate) const FLAT: [u8; 3] = [128, 128, 255];

    /// The image has its frames side by side, and its directions one below another.
    pub(crate) fn new(image: RgbaImage, frames: u32, directions: u32) -> Self {
        let grid = UVec2::new(frames, directions);
        Self::of(UVec2::from(image.dimensions()) / grid, grid, Texels::Held(image))
    }

    /// A painting whose image is made only when it is wanted. It is opaque unless it says otherwise.
    pub(crate) fn painting(
        picture_size: UVec2,
        grid: UVec2,
        make: impl Fn() -> RgbaImage + Send + Sync + 'static,
    ) -> Self {
        Self { is_painting: true, ..Self::of(picture_size, grid, Texels::deferred(make)) }
    }

    fn of(picture_size: UVec2, grid: UVec2, colour: Texels<RgbaImage>) -> Self {
        Self {
            frames: grid.x,
            directions: grid.y,
            is_painting: false,
            is_band: false,
            picture_size,
            stored_directions: grid.y,
            cuts: None,
            colour,
            may_have_holes: false,
            relief: None,
        }
    }

    /// Says that a painting has holes, and gives each stored picture's cut if it is trimmed.
    pub(crate) fn with_holes(self, cuts: Option<Arc<[Cut]>>) -> Self {
        Self { may_have_holes: true, cuts, ..self }
    }

    /// Takes the stored views to go from the front to the back, and mirrors them for the other side.
    pub(crate) fn mirrored(self) -> Self {
        Self { directions: 2 * (self.stored_directions - 1), ..self }
    }

    /// Relief is laid out like the image, at any size. Its channels are the normal's x (right) and
    /// y (up), each as 0.5 + 0.5n, and the roughness.
    pub(crate) fn with_relief(self, relief: RgbImage) -> Self {
        Self { relief: Some(Texels::Held(relief)), ..self }
    }

    /// Adds relief that is made only when it is wanted.
    pub(crate) fn with_relief_from(
        self,
        make: impl Fn() -> RgbImage + Send + Sync + 'static,
    ) -> Self {
        Self { relief: Some(Texels::deferred(make)), ..self }
    }

    /// The size of one frame in one direction, in texels.
    pub(crate) fn picture_size(&self) -> UVec2 {
        self.picture_size
    }

    /// The image that the cuts lie in. It is kept from now on.
    pub(crate) fn image(&self) -> &RgbaImage {
        match &self.colour {
            Texels::Held(image) => image,
            Texels::Deferred { make, kept } => kept.get_or_init(|| make()),
        }
    }

    /// The same image, for one use.
    pub(crate) fn image_once(&self) -> Cow<'_, RgbaImage> {
        self.colour.get()
    }

    pub(crate) fn relief(&self) -> Option<Cow<'_, RgbImage>> {
        self.relief.as_ref().map(Texels::get)
    }

    pub(crate) fn has_relief(&self) -> bool {
        self.relief.is_some()
    }

    pub(crate) fn has_holes(&self) -> bool {
        match &self.colour {
            Texels::Held(image) => image.pixels().any(|texel| texel[3] == 0),
            Texels::Deferred { .. } => self.may_have_holes,
        }
    }

    pub(crate) fn is_trimmed(&self) -> bool {
        self.cuts.is_some()
    }

    /// The cut of each picture that is stored.
    pub(crate) fn cuts(&self) -> Cow<'_, [Cut]> {
        let whole = |number: u32| {
            let (size, place) =
                (self.picture_size, UVec2::new(number % self.frames, number / self.frames));
            Cut { low: UVec2::ZERO, size, stored_at: place * size }
        };
        let grid = || (0..self.frames * self.stored_directions).map(whole).collect();
        self.cuts.as_deref().map_or_else(grid, Cow::Borrowed)
    }

    /// For each frame of each direction, the index of its cut and whether it is mirrored.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = (usize, bool)> {
        (0..self.directions).flat_map(move |direction| {
            let is_mirrored = direction >= self.stored_directions;
            let row = if is_mirrored { self.directions - direction } else { direction };
            (0..self.frames).map(move |frame| ((row * self.frames + frame) as usize, is_mirrored))
        })
    }

    /// Whether the image is already a whole sheet.
    pub(crate) fn is_whole(&self) -> bool {
        self.cuts.is_none() && self.stored_directions == self.directions
    }

    /// Lays out every picture whole: frames side by side, and directions one below another.
    pub(crate) fn whole_sheet(&self) -> RgbaImage {
        let (image, cuts, size) = (self.image_once(), self.cuts(), self.picture_size);
        if self.is_whole() {
            return image.into_owned();
        }
        let mut sheet = RgbaImage::new(size.x * self.frames, size.y * self.directions);
        for (number, (index, is_mirrored)) in (0..).zip(self.pictures()) {
            let Cut { mut low, size: stored, stored_at } = cuts[index];
            let mut part = image.view(stored_at.x, stored_at.y, stored.x, stored.y).to_image();
            if is_mirrored {
                imageops::flip_horizontal_in_place(&mut part);
                low.x = size.x - low.x - stored.x;
            }
            let corner = UVec2::new(number % self.frames, number / self.frames) * size + low;
            imageops::replace(&mut sheet, &part, corner.x.into(), corner.y.into());
        }
        sheet
    }
}
