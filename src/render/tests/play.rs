//! The game's own frames: lit, with monsters, windows, a sky and the HUD.

use super::*;
use crate::bench::{BuiltinWorkload, Workload};
use crate::render::device::extent;
use crate::render::{Quality, WorkgroupConfig, layout};

const SIZE: UVec2 = UVec2::new(400, 225);

/// The mean difference between two pictures' bytes.
fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn every_setup_draws_the_same_fight() {
    for builtin in [BuiltinWorkload::Game, BuiltinWorkload::Halls, BuiltinWorkload::Vista] {
        for filter in [Filter::Nearest, Filter::Smooth] {
            let scene = Workload::builtin(builtin, filter).unwrap().scene_at_angle(10.0, SIZE);
            let all = frames(&scene, SIZE.into());
            for (setup, frame) in &all {
                // Light, smoothing and the size of built-in tiles are each renderer's own, and may
                // differ by 1.5% of the range.
                let found = difference(frame, &all[0].1);
                assert!(found < 3.8, "{setup}: {found} in {builtin:?}, {filter:?}");
            }
        }
    }
}

#[test]
fn the_configs_that_tuning_tries_for_the_gpu_renderer_draw_the_same_pixels() {
    let scene = Workload::builtin(BuiltinWorkload::Halls, Filter::Smooth)
        .unwrap()
        .scene_at_angle(10.0, SIZE);
    let mut renderer =
        setups::gpu_renderer_with(setups::hardware_config(&Gpu::headless(None).unwrap()));
    let mut found = Vec::new();
    for (workgroup_size, strip_rows) in [(64, 8), (32, 32), (128, 1), (256, 4)] {
        *renderer.workgroup_for(&scene) = WorkgroupConfig { workgroup_size, strip_rows };
        // High quality packs the atlas anew, so it goes first.
        found.push([Quality::High, Quality::Low].map(|quality| {
            renderer.set_quality(Some(quality));
            renderer.capture(&scene, SIZE).unwrap()
        }));
        assert!(found[found.len() - 1] == found[0], "{workgroup_size}, {strip_rows}");
    }
}

/// Stands in for a window's.
fn window(gpu: &Gpu) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(SIZE),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Bgra8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

#[test]
fn in_steady_play_the_gpu_renderer_never_waits_and_makes_no_object() {
    [Quality::Low, Quality::High].into_iter().for_each(assert_steady_play_is_free);
}

fn assert_steady_play_is_free(quality: Quality) {
    let workload = Workload::builtin(BuiltinWorkload::Halls, Filter::Smooth).unwrap();
    let [mut renderer, _] = both_renderers();
    renderer.set_quality(Some(quality));
    let window = window(&renderer.gpu);
    let mut stopwatch = crate::render::device::Stopwatch::new(&renderer.gpu).unwrap();
    let mut show = |degrees: i32, scale: f32| {
        let scene = workload.scene_at_angle(degrees.into(), SIZE);
        let timer = stopwatch.timer(false);
        renderer
            .run(&scene, SIZE, scale, timer, |it, request| it.present(request, &window))
            .unwrap();
        let time = stopwatch.read().map(|reading| reading.frame);
        let counts = [Event::ObjectMade.take(), Event::Wait.take()];
        // In a window it is the display that keeps the CPU from running far ahead.
        renderer.gpu.wait().unwrap();
        Event::Wait.take();
        (counts, time)
    };
    for scale in [1.0, 0.7] {
        assert!(show(0, scale).0[0] > 0);
        let later = Vec::from_iter((40..=360).step_by(40).map(|degrees| show(degrees, scale)));
        assert!(later.iter().all(|(counts, _)| *counts == [0, 0]), "{later:?}");
        assert!(later.iter().any(|(_, time)| time.is_some()));
    }
    assert_eq!(show(0, 0.5).0, [0, 0], "another render scale needs nothing new");
}

#[test]
fn steady_frames_make_no_object_and_one_like_the_last_uploads_next_to_nothing() {
    for builtin in [BuiltinWorkload::Game, BuiltinWorkload::Halls] {
        let workload = Workload::builtin(builtin, Filter::Nearest).unwrap();
        let lights = workload.scene_at_angle(0.0, SIZE).lights.len();
        let for_each_light = size_of::<layout::Light>() + size_of::<layout::ShadowJob>();
        for mut renderer in both_renderers() {
            let mut draw = |degrees: i32| {
                renderer
                    .draw_and_wait(&workload.scene_at_angle(degrees.into(), SIZE), SIZE, None)
                    .unwrap();
                (Event::ObjectMade.take(), Event::ByteUploaded.take())
            };
            assert!(draw(0).0 > 0);
            assert!((40..=360).step_by(40).all(|degrees| draw(degrees).0 == 0));
            let (objects, bytes) = draw(360);
            assert!(objects == 0 && bytes < 256 + lights * for_each_light, "{bytes} bytes");
        }
    }
}

#[test]
fn after_warming_up_nothing_that_play_can_do_compiles_a_pipeline() {
    let stage = "@STAGE 1\n@DEF ? secret\n@ROOM 0 START\n@SIZE 3 7\n@MAP\nWWW\nW.W\nW.W\nW?W\nW.W\nW.W\nWDW\n@SPAWN PLAYER 1 4 NORTH\n@CONNECT SOUTH 1\n@END\n\
                 @ROOM 1 KEY\n@SIZE 3 4\n@PROPERTY brightness 0.5\n@MAP\nWDW\nW.W\nW.W\nWEW\n@SPAWN ITEM 1 2 key\n@CONNECT NORTH 0\n@END";
    let tall = stage.replace("@MAP", "@PROPERTY height 2\n@MAP");
    for (stage, mut renderer) in
        [stage, &tall].into_iter().flat_map(|stage| both_renderers().map(|it| (stage, it)))
    {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("1.stage"), stage).unwrap();
        let loaded = LoadedLevel::open(folder.path(), Default::default()).unwrap();
        let (start, view) = (loaded.level.start, ViewOptions::default());
        let mut playthrough =
            Playthrough::new(loaded, start, ViewOptions { filter: Filter::Nearest, ..view });
        renderer.warm_up(playthrough.previews()).unwrap();
        assert!(Event::Compiled.take() > 0);

        use_and_wait(&mut playthrough, 1);
        let turn = crate::game::Angle::from_degrees(180.0);
        let mut command = crate::game::Command { turn, ..Default::default() };
        command.buttons.press(crate::game::Button::Forward);
        for _ in 0..90 {
            playthrough.tick(command).unwrap();
            command.turn.0 = 0;
            renderer.draw_and_wait(&playthrough.scene(), UVec2::new(80, 50), None).unwrap();
        }
        assert!(playthrough.is_over());
        assert_eq!(Event::Compiled.take(), 0, "{:?} with {stage}", renderer.choice);
    }
}

#[test]
fn a_lost_device_is_told_apart_from_other_failures() {
    for mut renderer in both_renderers() {
        let mut buffer = crate::render::device::Buffer::storage(&renderer.gpu, "too large");
        assert!(buffer.reserve(u64::MAX).is_err() && !renderer.gpu.is_lost());
        renderer.gpu.device.destroy();
        let outcome = renderer.capture(&scene(&hall(3, 3, "."), [1.5, 1.5, 0.0]), UVec2::ONE);
        assert!(outcome.is_err() && renderer.gpu.is_lost());
    }
}
