use std::collections::HashSet;

use super::*;

fn ink(coverage: &Coverage) -> f32 {
    coverage.shares.iter().sum()
}

#[test]
fn a_glyphs_ink_grows_with_the_square_of_its_size_wherever_it_stands() {
    // The last is in no outline font.
    for character in ['g', 'W', '7', '똠', '漢'] {
        let glyph = Typeface::Text.glyph(character);
        let square_ems = |size: f32, shift| ink(&glyph.rasterise(size, shift)) / (size * size);
        for (size, shift) in [(10.5, 0.0), (10.5, 0.75), (21.0, 0.25), (56.0, 0.0)] {
            let ratio = square_ems(size, shift) / square_ems(240.0, 0.0);
            assert!((ratio - 1.0).abs() < 0.06, "{character} at {size}: {ratio}");
        }
    }
}

#[test]
fn an_edge_is_soft_for_only_a_pixel_at_any_size() {
    for size in [40.0, 400.0] {
        let coverage = Typeface::Title.glyph('I').rasterise(size, 0.3);
        let y = -(size * CAPITAL_HEIGHT / 2.0) as i32;
        let row =
            Vec::from_iter(coverage.pixels().filter(|at| at.y == y).map(|at| coverage.at(at)));
        let soft = row.iter().filter(|share| (0.01..0.99).contains(*share)).count();
        assert!((1..=2).contains(&soft) && row.iter().any(|&share| share > 0.99), "{row:?}");
        assert!((coverage.corner.y as f32 / size + CAPITAL_HEIGHT).abs() < 0.03);
    }
}

#[test]
fn every_korean_syllable_has_an_outline_of_its_own() {
    let mut outlines = HashSet::new();
    for syllable in '가'..='힣' {
        let (typeface, id) = Typeface::Text.glyph(syllable).outline.unwrap();
        let curves = typeface.font().outline(id).unwrap().curves;
        let sum =
            |point: &ab_glyph::Point| i64::from(point.x as i32 * 4099 + point.y as i32).pow(2);
        let ends = curves.iter().map(|curve| {
            use ab_glyph::OutlineCurve::{Cubic, Line, Quad};
            let (Line(start, _) | Quad(start, ..) | Cubic(start, ..)) = curve;
            sum(start)
        });
        outlines.insert(ends.sum::<i64>());
    }
    assert_eq!(outlines.len(), 19 * 21 * 28);
}

#[test]
fn whatever_unifont_draws_still_has_ink_and_only_the_rest_is_the_replacement_mark() {
    let drawn = |character| Typeface::Title.glyph(character).rasterise(16.0, 0.0);
    let has_dots = |&character: &char| {
        unifont::get_glyph(character).is_some_and(|dots| {
            (0..16).any(|y| (0..dots.get_width()).any(|x| dots.get_pixel(x, y)))
        })
    };
    let missing = drawn('\u{1f5dd}');
    assert!(ink(&missing) > 0.0 && missing == drawn('\u{fffd}'));
    // Unifont has pictures for spaces and for marks that a typeface rightly leaves blank.
    let is_blank =
        |it: &char| it.is_whitespace() || ('\u{2028}'..='\u{206f}').contains(it) || *it == '\u{ad}';
    let characters = ('!'..'\u{2300}').chain(('\u{2300}'..'\u{fff0}').step_by(61));
    for character in characters.filter(has_dots).filter(|it| !is_blank(it)) {
        let coverage = drawn(character);
        assert!(ink(&coverage) > 0.0 && coverage != missing, "{character:?}");
    }
}

#[test]
fn pairs_are_kerned_and_every_figure_is_as_wide_as_any_other() {
    for typeface in [Typeface::Text, Typeface::Title] {
        let width = |text: &str| typeface.lay_out(text, 0.0).1;
        assert!(width("AV") < width("A") + width("V") - 0.02);
        assert!((10..100).all(|number| width(&number.to_string()) == 2.0 * width("0")));
        assert!((typeface.lay_out("abc", 0.25).1 - width("abc") - 0.5).abs() < 1e-5);
    }
}

#[test]
fn blurring_moves_ink_and_loses_none() {
    let sharp = Typeface::Text.glyph('a').rasterise(30.0, 0.0);
    let soft = sharp.blurred(3.5);
    assert_eq!(soft.size, sharp.size + 6);
    assert!((ink(&soft) / ink(&sharp) - 1.0).abs() < 1e-4);
}
