//! A user's own shaders, and other workgroup configs.

use std::fs;

use glam::UVec2;

use crate::render::shader::Program;
use crate::render::software::pass;
use crate::render::tests::{CEILING, FLOOR, hall, scene};
use crate::render::{
    Gpu, HeadStart, Renderer, RendererChoice, RendererKind, ShaderFolder, WorkgroupConfig,
};
use crate::scene::{Filter, Plane, Scene};

fn new_renderer() -> Renderer {
    Renderer::new(Gpu::headless(None).unwrap(), RendererChoice::Software)
}

/// The built-in shaders, with only `name` in a folder and the first `old` in it changed.
fn edited(name: &str, old: &str, new: &str) -> Result<ShaderFolder, crate::Error> {
    let text = pass::shaders().files[name].whole().text.to_owned();
    assert!(text.contains(old));
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("include")).unwrap();
    fs::write(folder.path().join(format!("{name}.wgsl")), text.replacen(old, new, 1)).unwrap();
    ShaderFolder::open(folder.path(), RendererChoice::Software)
}

#[test]
fn every_file_in_the_shaders_folder_is_built_in_and_valid() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders/software");
    let opened = ShaderFolder::open(&folder, RendererChoice::Software).unwrap();
    assert!(!opened.has_edits());
    assert_eq!(opened.paths().len(), pass::shaders().files.len());
}

#[test]
fn a_fault_names_its_own_file_and_line() {
    for (name, new, cause) in [
        ("cast", "fn broken( {}\n//", "cast.wgsl:1:12"),
        ("include/tiles", "\nconst A: u32 = B;\n//", "tiles.wgsl:2:16"),
        (
            "cast",
            "\n\nfn broken() -> u32 { if frame.fade > 0.0 { return 1u; } }\n//",
            "cast.wgsl:3:",
        ),
        ("cast", "// Includes: tiles, nothing\n//", "cast.wgsl:1:21"),
    ] {
        let message = edited(name, "//", new).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let message = edited("cast", "fn cast_rays", "fn other").unwrap_err().to_string();
    assert!(message.contains("cast.wgsl has no `@compute` `cast_rays`"), "{message}");
}

#[test]
fn new_shaders_draw_at_once_and_refused_ones_leave_the_old() {
    let scene = scene(&hall(9, 9, "."), [4.5, 7.5, 0.0]);
    let mut renderer = new_renderer();
    let corner =
        |renderer: &mut Renderer| renderer.capture(&scene, UVec2::splat(40)).unwrap()[(20, 0)].0;
    assert_eq!(corner(&mut renderer), CEILING);

    let below_all = "return vec2(0u);\n}\nfn unused(frame: Frame, depth: f32) -> vec2<u32> {\n    let below_eye";
    renderer.set_shaders(&edited("include/shared", "let below_eye", below_all).unwrap()).unwrap();
    assert_eq!(corner(&mut renderer), FLOOR);
    for (old, new, cause) in [
        ("@workgroup_size(WORKGROUP_SIZE)", "@workgroup_size(9999)", "cannot run"),
        // No device is asked for subgroups.
        ("vec3<u32>) {", "vec3<u32>) { columns[0].face = subgroupAdd(1u);", "cast.wgsl:1"),
        ("const EDGE_RAYS: u32 = 4u;", "override EDGE_RAYS: u32;", "EDGE_RAYS"),
        (
            "vec3<u32>) {",
            "vec3<u32>) { columns[0].face = mine; }\n@group(0) @binding(99) var<uniform> mine: u32;\nfn unused(id: vec3<u32>) {",
            "nothing to bind to `mine`",
        ),
    ] {
        let refusal = renderer.set_shaders(&edited("cast", old, new).unwrap()).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
        assert_eq!(corner(&mut renderer), FLOOR);
    }
}

#[test]
fn the_configs_that_tuning_tries_draw_the_same_pixels() {
    let mut scene = scene(&hall(22, 13, "2"), [1.2, 1.3, 118.0]);
    scene.environment.floor = Plane::Texture(0);
    let mut renderer = new_renderer();
    let size = UVec2::new(300, 530);
    let usual = renderer.capture(&scene, size).unwrap();
    // Each workgroup size, with another strip height for each.
    for workgroup in
        WorkgroupConfig::candidates(&renderer.gpu, RendererKind::Software).into_iter().step_by(5)
    {
        *renderer.workgroup_for(&scene) = workgroup;
        assert!(renderer.capture(&scene, size).unwrap() == usual, "{workgroup:?}");
    }
}

/// A software adapter gives each thread one stretch of a dispatch.
#[test]
fn each_part_of_a_dispatch_gets_panels_from_all_over_the_picture() {
    let numbering = "if frame.size.y == 1u {
        let x: u32 = own_column(frame, id.x, 8u);
        if x < frame.size.x { store_eight(x / 8u, vec4(id.x / 8u), vec4(id.x / 8u)); }
        return;
    }";
    let shaders = edited("shade", "vec3<u32>) {", &format!("vec3<u32>) {{ {numbering}")).unwrap();
    let mut renderer = new_renderer();
    renderer.set_shaders(&shaders).unwrap();
    let scene = scene(&hall(3, 3, "."), [1.5, 1.5, 0.0]);
    for panels in 1..=128 {
        let frame = renderer.capture(&scene, UVec2::new(64 * panels, 1)).unwrap();
        // When each panel comes, from left to right.
        let turns = Vec::from_iter(frame.pixels().step_by(64).map(|pixel| u32::from(pixel[2])));
        assert!((0..panels).all(|turn| turns.contains(&turn)), "{turns:?}");
        for threads in [2, 4, 8, 16].into_iter().filter(|threads| panels % threads == 0) {
            for neighbours in turns.chunks(threads as usize) {
                let has = |thread| neighbours.iter().any(|turn| turn * threads / panels == thread);
                assert!((0..threads).all(has), "{threads} threads: {turns:?}");
            }
        }
    }
}

#[test]
fn the_driver_gets_no_code_for_what_a_scene_lacks() {
    let program = Program::new(&pass::shaders(), "cast").unwrap();
    for (has_parts, is_smooth) in [(false, false), (true, false), (false, true)] {
        let overrides = [("HAS_PARTS", has_parts.into()), ("IS_SMOOTH", is_smooth.into())];
        let cast = program.specialise("cast_rays", overrides.into_iter(), Default::default());
        let functions = cast.unwrap().module.functions;
        let has = |name| functions.iter().any(|(_, each)| each.name.as_deref() == Some(name));
        assert_eq!(["advance", "meet_part", "is_same_wall"].map(has), [true, has_parts, is_smooth]);
    }
}

#[test]
fn a_type_that_the_adapter_lacks_is_shown_where_it_is_used() {
    let wide = "var wide: u64 = 8lu; if id.x * u32(wide)";
    let shaders = edited("fill", "if id.x * 8u", wide).unwrap();
    let program = Program::new(&shaders.shaders(), "fill").unwrap();
    let refusal = program.specialise("fill", std::iter::empty(), Default::default()).err();
    let refusal = refusal.unwrap().to_string();
    assert!(refusal.contains("`u64`") && refusal.contains("fill.wgsl:11:"), "{refusal}");
}

#[test]
fn a_head_start_draws_the_same_frame_with_any_shaders() {
    let size = UVec2::new(203, 90);
    let red = edited("surfaces", "= view.floor;", "= 0xffff0000u;").unwrap();
    for (filter, shaders) in
        [(Filter::Smooth, None), (Filter::Nearest, None), (Filter::Smooth, Some(red))]
    {
        let scene = Scene { filter, ..scene(&hall(9, 9, "2"), [4.2, 7.3, 10.0]) };
        let [mut usual, mut ahead] = [(); 2].map(|()| {
            let mut renderer = new_renderer();
            shaders.iter().for_each(|shaders| renderer.set_shaders(shaders).unwrap());
            renderer
        });
        let frame = HeadStart::new(scene.clone(), size).unwrap().capture(&mut ahead).unwrap();
        assert!(frame == usual.capture(&scene, size).unwrap(), "{filter:?}");
    }
}
