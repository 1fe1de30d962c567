use super::*;
use crate::font::Typeface;

fn letter(character: char, pixels: u32) -> Letter {
    Letter { glyph: Typeface::Text.glyph(character), size: 16 * pixels, phase: 0, is_gilded: false }
}

/// The sum of a cutout's opacities, and the mean of its pixels' places by those.
fn mass(Cutout { offset, stamp }: &Cutout) -> (f32, Vec2) {
    let height = stamp.size.y as i32;
    let weighed = stamp.pixels.iter().zip(0..).map(|(pixel, index)| {
        let at = (offset + ivec2(index / height, index % height)).as_vec2() + 0.5;
        at.extend(1.0).as_dvec3() * f64::from(pixel[3]) / 255.0
    });
    let sum = weighed.sum::<glam::DVec3>().as_vec3();
    (sum.z, sum.truncate() / sum.z)
}

#[test]
fn a_cache_stays_within_twice_its_budget_and_never_draws_again_what_every_frame_shows() {
    const BUDGET: usize = 100_000;
    let (mut cache, mut drawn) = (Cache::new(BUDGET), Vec::new());
    for passing in ('가'..).take(400) {
        for character in ['H', 'P', passing] {
            cache.get(character, || {
                drawn.push(character);
                letter(character, 24).draw()
            });
        }
        let cutouts = cache.entries().flat_map(|(_, cutouts)| cutouts);
        assert!(cutouts.map(|it| 4 * it.stamp.pixels.len()).sum::<usize>() <= 2 * BUDGET);
    }
    assert_eq!(drawn.len(), 2 + 400);
    assert!(cache.entries().count() < 100);
}

#[test]
fn a_glyph_is_the_same_stamp_each_time_and_its_shadow_lies_all_round_it() {
    let ([shadow, ink], [_, again]) = (letter('g', 40).cutouts(), letter('g', 40).cutouts());
    assert!(Arc::ptr_eq(&ink.stamp, &again.stamp));
    let end = |cutout: &Cutout| cutout.offset + cutout.stamp.size.as_ivec2();
    assert!(shadow.offset.cmplt(ink.offset).all() && end(&shadow).cmpgt(end(&ink)).all());
    assert!(letter(' ', 40).cutouts().iter().all(|it| it.stamp.pixels.is_empty()));
}

#[test]
fn every_shape_is_the_same_at_any_scale_and_is_not_cut_off() {
    let (size, heading) = (ivec2(60, 10), Heading::of(Vec2::new(3.0, -1.0)));
    for shape in [
        Shape::Diamond(5),
        Shape::Disc(2),
        Shape::Arrow(heading),
        Shape::Chevron(heading),
        Shape::Heart,
        Shape::Crosshair,
        Shape::HitMark(heading, 10),
        Shape::WoundArc(heading, 53),
        Shape::Gauge(size),
        Shape::GaugeFill(size),
        Shape::Socket(12),
        Shape::KeyCap(size),
        Shape::CompassFace(20),
        Shape::CompassRing(20),
        Shape::Corner(ivec2(1, -1)),
        Shape::Flourish(90),
        Shape::Logo(40),
    ] {
        let [small, large] = [4.0, 8.0].map(|scale| shape.cutout(scale));
        let ((area, centre), (large_area, large_centre)) = (mass(&small), mass(&large));
        assert!((large_area / area / 4.0 - 1.0).abs() < 0.08, "{shape:?}: {area}, {large_area}");
        assert!(large_centre.distance(2.0 * centre) < 0.5, "{shape:?}");
        let [low, high] = shape.bounds().map(|corner| corner * 8.0);
        let (first, end) = (large.offset.as_vec2(), large.offset + large.stamp.size.as_ivec2());
        assert!(first.cmpgt(low).all() && end.as_vec2().cmplt(high).all(), "{shape:?}");
    }
}

#[test]
fn a_round_shape_has_the_area_of_its_circle() {
    let (area, _) = mass(&Shape::CompassFace(10).cutout(2.5));
    assert!((area / (std::f32::consts::PI * 25.0 * 25.0) - 1.0).abs() < 0.005, "{area}");
}

#[test]
fn an_arrow_points_along_its_heading() {
    for degrees in (0..360).step_by(15) {
        let direction = Vec2::from_angle((degrees as f32).to_radians());
        // An arrowhead is heavier at its back.
        let (_, centre) = mass(&Shape::Arrow(Heading::of(direction)).cutout(4.0));
        assert!(centre.normalize().dot(-direction) > 0.999, "{degrees}: {centre}");
    }
}
