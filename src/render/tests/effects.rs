//! Effects, against arithmetic on the frame that is drawn without them.

use glam::Vec2;

use super::*;
use crate::render::Effect;
use crate::scene::{Fill, Quad};
use crate::source::Source;

/// It is wide enough for several panels, and tall enough for several of the tests' tiny slabs.
const SIZE: [u32; 2] = [203, 231];

fn from_text(text: &str) -> Result<Effect, crate::Error> {
    Effect::new(Source::new("mine.wgsl", text), None)
}

fn returning(colour: &str) -> Effect {
    from_text(&format!("fn effect(pixel: vec2<i32>) -> vec3<f32> {{ return {colour}; }}")).unwrap()
}

fn room() -> Scene {
    scene(&hall(9, 9, "2"), [4.2, 7.3, 10.0])
}

/// Each setup's frame with the effects must be what `wanted` makes of its frame without them.
#[track_caller]
fn assert_effects(
    scene: &Scene,
    scale: f32,
    effects: &[Effect],
    wanted: impl Fn(&RgbImage, u32, u32) -> [u8; 3],
) {
    let pairs = with_each(scene, |renderer| {
        [effects, &[]].map(|effects| {
            let mut image = RgbImage::new(SIZE[0], SIZE[1]);
            renderer.set_effects(effects).unwrap();
            renderer.capture_into(&mut image, scene, scale).unwrap();
            image
        })
    });
    for (setup, [with, without]) in pairs {
        for (x, y, found) in with.enumerate_pixels() {
            assert_eq!(found.0, wanted(&without, x, y), "{setup}: {x},{y}");
        }
    }
}

#[test]
fn a_one_line_effect_gives_the_pixels_that_arithmetic_predicts() {
    let inverted = [returning("1.0 - colour_at(pixel)")];
    assert_effects(&room(), 1.0, &inverted, |old, x, y| old[(x, y)].0.map(|byte| 255 - byte));
    let mixed = [returning("vec3(colour_at(pixel).b * 0.2, -1.0, colour_at(pixel).g * 3.0)")];
    assert_effects(&room(), 1.0, &mixed, |old, x, y| {
        let [_, green, blue] = old[(x, y)].0;
        [(f64::from(blue) / 5.0).round() as u8, 0, green.saturating_mul(3)]
    });
}

#[test]
fn an_effect_reads_any_pixel_of_the_whole_picture_and_outside_it_the_nearest() {
    let far = [returning("colour_at(picture_size() - 1 - pixel * 2 + vec2(40, 70))")];
    let place =
        |side: u32, at: u32, shift: u32| (side - 1 + shift).saturating_sub(2 * at).min(side - 1);
    let steps = played("F 9,9,9\nC 7,7,7\nHEIGHT 2\n1111\n1201\n10N1\n1111", coded_texture).scene();
    for (scene, scale) in [(room(), 1.0), (room(), 0.4), (steps, 1.0)] {
        assert_effects(&scene, scale, &far, |old, x, y| {
            old[(place(SIZE[0], x, 40), place(SIZE[1], y, 70))].0
        });
    }
}

#[test]
fn effects_run_in_order_and_the_overlay_goes_on_top_untouched() {
    let (low, high) = (Vec2::new(50.0, 100.0), Vec2::new(150.0, 200.0));
    let quad = Quad { low, high, colour: [1, 2, 3, 255], fill: Fill::Solid };
    let scene = Scene { overlay: vec![quad], ..room() };
    let chain = ["colour_at(pixel).brg", "colour_at(pixel) * vec3(1.0, 0.0, 1.0)"].map(returning);
    assert_effects(&scene, 1.0, &chain, |old, x, y| match old[(x, y)].0 {
        _ if (50..150).contains(&x) && (100..200).contains(&y) => [1, 2, 3],
        [_, green, blue] => [blue, 0, green],
    });
}

#[test]
fn an_effect_has_the_time_and_each_pixel_s_depth_which_is_finite_in_the_sky() {
    let mut scene = Scene { seconds: 200.25, ..scene(&hall(99, 9, "."), [49.5, 4.0, 0.0]) };
    scene.environment.ceiling = Plane::Sky(0);
    let sky = "f32(depth_at(pixel) > 1e29) + (depth_at(pixel) - depth_at(pixel))";
    let probe = [returning(&format!("vec3(depth_at(pixel) / 5.01, {sky}, seconds() / 1001.25)"))];
    for scale in [1.0, 0.5] {
        // The wall is 3 ahead, from row 77 to row 154.
        assert_effects(&scene, scale, &probe, |_, _, y| match y {
            0..77 => [255, 255, 51],
            77..154 => [153, 0, 51],
            _ => [(255.0 / 5.01 * 115.5 / (f64::from(y) - 115.0)).round() as u8, 0, 51],
        });
    }
}

#[test]
fn a_fade_comes_after_the_last_effect() {
    let chain = ["1.0 - colour_at(pixel)", "colour_at(pixel) * 0.0 + 0.8"].map(returning);
    let scene = Scene { fade: 0.75, ..room() };
    assert_effects(&scene, 1.0, &chain, |_, _, _| [51; 3]);
    assert_effects(
        &scene,
        1.0,
        &[returning("vec3(f32(colour_at(vec2(0)).b > 0.5))")],
        |_, _, _| [64; 3],
    );
}

#[test]
fn an_effect_may_have_its_own_of_the_usual_helpers() {
    let own = "fn saturate(colour: vec3f, by: f32) -> vec3f { return colour * by; }
        const min = 0.2; const max = 2.0; fn any() {} fn round() {}
        fn effect(pixel: vec2i) -> vec3f {
            const clamp = -1.0;
            return saturate(vec3(min, max, clamp), 1.0 + 0.0 * depth_at(pixel));
        }";
    assert_effects(&room(), 1.0, &[from_text(own).unwrap()], |_, _, _| [51, 255, 0]);
}

#[test]
fn loops_that_a_driver_cuts_short_are_a_fault_and_never_wrong_pixels() {
    let branch = |k| {
        format!("if pixel.x % 3 == {k} {{ for (var i = 0; i < 30000; i++) {{ sum += 1.0; }} }}")
    };
    let branches = String::from_iter([0, 1, 2].map(branch));
    let text = format!(
        "fn effect(pixel: vec2i) -> vec3f {{ var sum = 0.0; {branches} return vec3(sum / 3e4); }}"
    );
    let (effects, scene) = ([from_text(&text).unwrap()], room());
    let outcomes = with_each(&scene, |renderer| {
        renderer.set_effects(&effects).unwrap();
        let outcome = renderer.capture(&scene, UVec2::new(16, 2));
        renderer.set_effects(&[]).map(|()| outcome).unwrap()
    });
    for (setup, outcome) in outcomes {
        match outcome {
            Ok(frame) => assert!(frame.iter().all(|&byte| byte == 255), "{setup}"),
            Err(fault) => assert!(fault.to_string().contains("too many times"), "{setup}: {fault}"),
        }
    }
}

#[test]
fn only_what_an_effect_calls_is_worked_out_for_it() {
    let needs = |effect: Effect| (effect.reads_depth(), effect.is_animated());
    let open = |name: &str| needs(Effect::open(name.as_ref()).unwrap());
    assert_eq!(
        ["crt", "ink", "underwater"].map(open),
        [(false, false), (true, false), (true, true)]
    );
    let unused = "fn unused() -> f32 { return seconds() + depth_at(vec2(0)); }
        fn effect(frame: vec2i) -> vec3f { return vec3(0.5); }";
    assert_eq!(needs(from_text(unused).unwrap()), (false, false));
}

#[test]
fn a_fault_is_shown_in_the_effect_s_own_file() {
    let signature = "fn effect(pixel: vec2<i32>) -> vec3<f32>";
    for (text, place, cause) in [
        (String::new(), "mine.wgsl:1:1", "no function `effect`"),
        ("\nfn effect(p: vec2f) -> vec3f { return p.xxy; }".into(), "mine.wgsl:2:", signature),
        ("fn effect(p: vec2i) -> vec4f { return vec4(1.0); }".into(), "mine.wgsl:1:", signature),
        (format!("{signature} {{\n  return color_at(pixel);\n}}"), "mine.wgsl:2:10", "`colour_at`"),
        (format!("{signature} {{\n  return vec3(1.0);\n"), "mine.wgsl:2:20", "ends too soon"),
        (format!("{signature} {{ }}"), "mine.wgsl:1:1", "needs a `return`"),
        (format!("{signature} {{ return vec3(dpdx(seconds())); }}"), "mine.wgsl", "no `dpdx`"),
        ("void mainImage(out vec4 c, in vec2 p) {}".into(), "mine.wgsl:1:1", "GLSL"),
        (format!("const A = 1{};", "+1".repeat(40_000)), "mine.wgsl:1:2012", "1000 operators"),
        (" ".repeat(129 << 10), "mine.wgsl", "128 KiB"),
        (format!("{signature} {{\n  return vec3(1.0); }} /* \n"), "mine.wgsl:", "comment"),
        ("fn seconds() {}".into(), "mine.wgsl:1:4", "`seconds` is taken"),
        ("const clamp = 0.5;".into(), "mine.wgsl:1:7", "`clamp` is taken"),
        (
            format!("{signature} {{ return colour_at(pixel) * pixel.x; }}"),
            "mine.wgsl:1:",
            "`f32(x)`",
        ),
        (format!("{signature} {{ return vec3(iTime); }}"), "mine.wgsl:1:56", "`seconds()`"),
        (format!("{signature} {{ return vec3(true ? 1.0 : 0.0); }}"), "mine.wgsl:1:", "`select("),
        ("#define PI 3.14".into(), "mine.wgsl:1:1", "`const NAME"),
        (format!("override gain: f32; {signature} {{ return vec3(gain); }}"), "mine.wgsl", "gain"),
    ] {
        let message = from_text(&text).unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(cause), "{text}\n{message}");
    }
}

#[test]
fn loops_of_every_form_run_in_full_up_to_the_limit() {
    let looping = "fn root(n: i32) -> i32 { var i = 0; while i * i < n { i++; } return i; }
        fn effect(pixel: vec2<i32>) -> vec3<f32> {
            var sum = vec3(0, 0, root(pixel.x));
            for (var i = 0; i < select(7, 49992, all(pixel == vec2(9, 5))); i++) { sum.x++; }
            switch pixel.y {
                case 3: { loop { continuing { for (var i = 0; i < 4; i++) { sum.y++; } break if sum.y > 9; } } }
                default: {}
            }
            return vec3<f32>(sum % 256) / 255.0;
        }";
    assert_effects(&room(), 1.0, &[from_text(looping).unwrap()], |_, x, y| {
        let count = if (x, y) == (9, 5) { (49_992 % 256) as u8 } else { 7 };
        [count, if y == 3 { 12 } else { 0 }, f64::from(x).sqrt().ceil() as u8]
    });
}

/// If every pixel were tried, each of these frames would take minutes.
#[test]
fn an_endless_loop_is_a_fault_that_names_its_file_and_not_a_hang() {
    let endless = "fn effect(pixel: vec2<i32>) -> vec3<f32> {
        var sum = vec3(0.0);
        for (var i = 0; i < 10; i--) { sum += colour_at(pixel + i); }
        return sum;
    }";
    let (effects, scene) =
        ([Effect::open("crt".as_ref()).unwrap(), from_text(endless).unwrap()], room());
    for mut renderer in both_renderers() {
        renderer.set_effects(&effects).unwrap();
        let timed = renderer.draw_and_wait(&scene, UVec2::splat(1000), None).unwrap_err();
        for fault in [timed, renderer.capture(&scene, UVec2::splat(1000)).unwrap_err()] {
            assert!(fault.to_string().contains("mine.wgsl ran too many times"), "{fault}");
        }
    }
}

#[test]
fn the_longest_expression_that_is_allowed_fits_the_smallest_main_stack_which_is_windows_s() {
    let draw = || {
        let sum = returning(&format!("vec3<f32>((pixel{}).xxx)", " + pixel".repeat(995)));
        let [mut renderer, _] = both_renderers();
        renderer.set_effects(&[sum]).unwrap();
        renderer.capture(&room(), UVec2::new(2, 1)).unwrap().into_raw()
    };
    let drawn = std::thread::Builder::new().stack_size(1 << 20).spawn(draw).unwrap().join();
    assert_eq!(drawn.unwrap(), [0, 0, 0, 255, 255, 255]);
}

#[test]
fn an_effect_that_the_adapter_refuses_leaves_the_old_one() {
    let greedy = "var<workgroup> huge: array<f32, 4000000>;
        fn effect(pixel: vec2<i32>) -> vec3<f32> { return vec3(huge[pixel.x]); }";
    let unbound = "@group(0) @binding(0) var<uniform> mine: f32;
        fn effect(pixel: vec2<i32>) -> vec3<f32> { return vec3(mine); }";
    for mut renderer in both_renderers() {
        renderer.set_effects(&[returning("vec3(1.0, 0.2, 0.0)")]).unwrap();
        for text in [greedy, unbound] {
            assert_eq!(renderer.capture(&room(), UVec2::ONE).unwrap()[(0, 0)].0, [255, 51, 0]);
            let refusal = from_text(text).and_then(|it| renderer.set_effects(&[it])).unwrap_err();
            assert!(refusal.to_string().contains("mine.wgsl"), "{refusal}");
        }
        assert_eq!(renderer.capture(&room(), UVec2::ONE).unwrap()[(0, 0)].0, [255, 51, 0]);
    }
}

#[test]
fn the_examples_look_alike_in_every_setup_and_change_the_picture() {
    let scene = room();
    for name in ["crt", "ink", "underwater"] {
        let effects = [Effect::open(name.as_ref()).unwrap()];
        let all = with_each(&scene, |renderer| {
            [&effects[..], &[]].map(|effects| {
                renderer.set_effects(effects).unwrap();
                renderer.capture(&scene, SIZE.into()).unwrap()
            })
        });
        let share_apart = |first: &RgbImage, second: &RgbImage| {
            let apart = first.iter().zip(second.iter()).filter(|(a, b)| a.abs_diff(**b) > 2);
            apart.count() as f64 / first.len() as f64
        };
        for (setup, [with, without]) in &all {
            assert!(share_apart(with, without) > 0.2, "{name} on {setup}");
            assert!(share_apart(with, &all[0].1[0]) < 0.01, "{name} on {setup}");
        }
    }
}
