//! Storing an image with a palette, which halves its size.

use std::io::Write;

use color_quant::NeuQuant;
use image::RgbaImage;

use crate::catalogue::Outcome;
use crate::material::GLOWING;

/// Index 0 is clear, and glowing texels get entries of their own.
#[derive(Clone, Copy)]
pub struct Palette {
    glowing: usize,
    plain: usize,
    /// A texel repeats the one before it if that adds less than this to its squared error, since
    /// runs compress well.
    pub slack: u32,
}

impl Palette {
    pub const FINE: Self = Self { glowing: 80, plain: 150, slack: 0 };
    pub const COMPACT: Self = Self { glowing: 32, plain: 64, slack: 130 };

    pub fn save(self, image: &RgbaImage, file: impl Write) -> Outcome {
        let (mut colours, mut alphas) = (vec![0; 3], vec![0]);
        let mut indices = vec![0; image.pixels().len()];
        for (alpha, count) in [(GLOWING, self.glowing), (255, self.plain)] {
            let own = image.pixels().filter(|texel| texel[3] == alpha);
            let texels: Vec<u8> = own.flat_map(|texel| texel.0).collect();
            if texels.is_empty() {
                continue;
            }
            // The quantiser learns from each texel once, so a small picture is shown many times.
            let quantiser = NeuQuant::new(1, count, &texels.repeat(1 + 400_000 / texels.len()));
            let (entries, mut last) = (quantiser.color_map_rgb(), 0);
            for (index, texel) in
                indices.iter_mut().zip(image.pixels()).filter(|(_, texel)| texel[3] == alpha)
            {
                let error = |entry: usize| -> u32 {
                    let pairs = entries[3 * entry..][..3].iter().zip(texel.0);
                    pairs.map(|(stored, wanted)| u32::from(stored.abs_diff(wanted)).pow(2)).sum()
                };
                let best = quantiser.index_of(&texel.0);
                if error(last).abs_diff(error(best)) >= self.slack {
                    last = best;
                }
                *index = (alphas.len() + last) as u8;
            }
            colours.extend(entries);
            alphas.resize(alphas.len() + count, alpha);
        }
        let mut encoder = png::Encoder::new(file, image.width(), image.height());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colours);
        encoder.set_trns(alphas);
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        Ok(encoder.write_header()?.write_image_data(&indices)?)
    }
}
