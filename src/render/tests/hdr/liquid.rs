//! What liquids gain above low quality.

use super::*;

fn pool(lines: &str, texture: Arc<Texture>, things: &[(usize, usize, char)]) -> Scene {
    let cells = (8..13).flat_map(|x| (11..17).map(move |y| (x, y, '~')));
    let things = Vec::from_iter(things.iter().copied().chain(cells));
    let lines = format!("{lines}\nDEF ~ floor builtin:water height=-0.25 liquid");
    let mut scene = yard(&lines, &things, [10.5, 17.5, 0.75]);
    let sectors = &scene.map.terrain.as_ref().unwrap().sectors;
    let Plane::Texture(own) = sectors.iter().find(|it| it.is_liquid).unwrap().floor_plane else {
        panic!("the liquid has no texture");
    };
    let mut textures = scene.textures.to_vec();
    textures[own as usize] = texture;
    scene.textures = textures.into();
    scene
}

const NIGHT: &str = "C 0,0,0\nHEIGHT 4\nBRIGHTNESS 0";

#[test]
fn lava_lights_its_banks_in_its_own_colour_and_water_does_not() {
    let lava = pool(NIGHT, plain([120, 60, 0, Texture::GLOWING]), &[]);
    let lit = shots(&lava, Quality::Medium);
    let bank = [10.5, 11.0, -0.1];
    assert!(lit.red_at(bank) > 30.0);
    assert_near(lit.channel_at(bank, 1), lit.red_at(bank) / 2.0, 1.5);
    // Its lights reach three cells.
    assert_near(lit.red_at([10.5, 7.5, 0.0]), 0.0, 0.0);
    assert_near(shots(&lava, Quality::Low).red_at(bank), 0.0, 0.0);
    let water = pool(NIGHT, plain([120, 60, 0, 255]), &[]);
    assert_near(shots(&water, Quality::Medium).red_at(bank), 0.0, 0.0);
}

#[test]
fn lava_flows_seven_cells_east_in_a_period() {
    let stripe = |x: u32, _| Rgba([if x == 0 { 80 } else { 0 }, 0, 0, Texture::GLOWING]);
    let scene = pool(NIGHT, single(RgbaImage::from_fn(2, 1, stripe)), &[]);
    // The swell makes it a little brighter and darker.
    for (cells, wanted) in [(0.0, [152.0, 0.0]), (0.5, [0.0, 152.0]), (1.0, [152.0, 0.0])] {
        let seconds = cells / 7.0 * Scene::RIPPLE_PERIOD;
        let shots = shots(&Scene { seconds, ..scene.clone() }, Quality::Medium);
        assert_near(shots.red_at([10.25, 14.5, -0.25]), wanted[0], 12.0);
        assert_near(shots.red_at([10.75, 14.5, -0.25]), wanted[1], 12.0);
    }
}

#[test]
fn a_reflection_is_the_mirror_image_with_the_suns_shadows_in_it() {
    let lines = "SKY builtin:coast-sky\nBRIGHTNESS 0.1\nSUN 255,255,255 180 30 1.2";
    let lines =
        format!("{lines}\nDEF T wall builtin:brick height=3\nDEF U wall builtin:brick height=8");
    // The tall tower stands behind the camera, and shades the left of the far wall up to 3.4.
    let towers = [(9, 10, 'T'), (10, 10, 'T'), (11, 10, 'T'), (9, 19, 'U')];
    let shots = shots(&pool(&lines, plain([0, 0, 0, 255]), &towers), Quality::Medium);
    for height in [0.5, 1.2] {
        let [shaded, sunlit] = [9.5, 11.2].map(|x| shots.red_at([x, 11.0, height]));
        assert!(sunlit > 100.0 && shaded < 12.0, "{sunlit}, {shaded}");
        // The water's surface is at -0.25.
        let mirrored = [9.5, 11.2].map(|x| shots.red_at([x, 11.0, -0.5 - height]));
        assert!(mirrored[1] > 0.3 * sunlit && mirrored[0] < 10.0, "{mirrored:?}");
    }
}
