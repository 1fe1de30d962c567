//! Folders of shaders: which renderer they are for, what is edited in them, and whether that ran.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::render::{RenderOptions, ShaderFolder, Tuning};

const SIZE: UVec2 = UVec2::new(64, 48);
const STORE: &str = "pack_pixel(now.colour * lighting.exposure)";

/// What `--write-shaders` writes.
fn written(kind: RendererKind) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    ShaderFolder::of(kind).write(folder.path()).unwrap();
    folder
}

fn edit(folder: &TempDir, name: &str, old: &str, new: &str) {
    let path = folder.path().join(format!("{name}.wgsl"));
    let text = fs::read_to_string(&path).unwrap_or_default();
    assert!(text.contains(old), "{name} has no {old}");
    fs::write(path, text.replacen(old, new, 1)).unwrap();
}

fn open(folder: &TempDir) -> Result<ShaderFolder, crate::Error> {
    ShaderFolder::open(folder.path(), RendererChoice::Auto)
}

fn renderer_for(folder: &TempDir) -> Renderer {
    let options = RenderOptions { shaders: Some(open(folder).unwrap()), ..Default::default() };
    options.open(Gpu::headless(None).unwrap(), Tuning::default()).unwrap()
}

fn room() -> Scene {
    scene(&hall(9, 9, "."), [4.5, 7.5, 0.0])
}

fn ceiling(renderer: &mut Renderer) -> [u8; 3] {
    renderer.capture(&room(), SIZE).unwrap()[(32, 0)].0
}

fn unused(renderer: &mut Renderer) -> Vec<String> {
    let stem = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    renderer.unused_edits().iter().map(|path| stem(path)).collect()
}

#[test]
fn a_written_folder_is_for_its_own_renderer_and_has_no_edits_however_it_is_saved_again() {
    for (kind, other) in [
        (RendererKind::Gpu, RendererChoice::Software),
        (RendererKind::Software, RendererChoice::Gpu),
    ] {
        let folder = written(kind);
        let path = folder.path().join("overlay.wgsl");
        let text = fs::read_to_string(&path).unwrap();
        fs::write(&path, format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))).unwrap();
        let opened = open(&folder).unwrap();
        assert_eq!((opened.kind(), opened.has_edits()), (kind, false));
        let refusal = ShaderFolder::open(folder.path(), other).unwrap_err();
        assert_eq!(refusal.kind(), crate::ErrorKind::Argument, "{refusal}");
    }
}

#[test]
fn files_with_no_header_are_told_apart_by_name_and_else_by_the_choice() {
    use {RendererChoice as Asked, RendererKind as Is};
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    for (file, choice, kind) in [
        ("raycast", Asked::Auto, Is::Gpu),
        ("include/lighting", Asked::Auto, Is::Gpu),
        ("include/shared", Asked::Auto, Is::Gpu),
        ("overlay", Asked::Gpu, Is::Gpu),
        ("software/overlay", Asked::Auto, Is::Software),
        ("software/include/shared", Asked::Auto, Is::Software),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("include")).unwrap();
        let (name, own) = (format!("{file}.wgsl"), folder.path());
        fs::copy(sources.join(&name), own.join(name.replace("software/", ""))).unwrap();
        assert_eq!(ShaderFolder::open(own, choice).unwrap().kind(), kind, "{file}");
    }
    let folder = written(RendererKind::Gpu);
    edit(&folder, "cast", "", "// The other renderer's.");
    assert!(open(&folder).unwrap_err().to_string().contains("cast.wgsl for the other"));
}

#[test]
fn a_shader_in_the_wrong_place_or_with_the_wrong_ending_gets_a_warning() {
    for name in ["includes/lighting.wgsl", "raycast.wgsl.txt", "mine.WGSL"] {
        let folder = written(RendererKind::Gpu);
        fs::create_dir(folder.path().join("includes")).unwrap();
        assert_eq!(open(&folder).unwrap().warnings().render(false), "");
        fs::write(folder.path().join(name), "").unwrap();
        let warnings = open(&folder).unwrap().warnings().render(false);
        assert!(warnings.contains(&format!("{name} is not read")), "{warnings}");
    }
}

#[test]
fn a_pass_can_include_new_files_which_can_include_others() {
    let folder = written(RendererKind::Gpu);
    edit(
        &folder,
        "include/swap",
        "",
        "// Includes: order\nfn swap(c: vec3f) -> vec3f { return order(c); }",
    );
    edit(
        &folder,
        "include/order",
        "",
        "// Includes: swap\nfn order(c: vec3f) -> vec3f { return c.bgr; }",
    );
    let refusal = open(&folder).unwrap_err().to_string();
    assert!(refusal.contains("no pass uses") && refusal.contains("add `swap`"), "{refusal}");

    edit(&folder, "shade_spans", "// Includes: ", "// Includes: swap.wgsl, , ");
    edit(&folder, "shade_spans", STORE, "pack_pixel(swap(now.colour))");
    let mut renderer = renderer_for(&folder);
    assert_eq!(ceiling(&mut renderer), [CEILING[2], CEILING[1], CEILING[0]]);
    assert_eq!(unused(&mut renderer), [""; 0]);
}

#[test]
fn the_gpu_renderer_keeps_its_shaders_when_new_ones_are_refused() {
    let folder = written(RendererKind::Gpu);
    edit(&folder, "shade_spans", STORE, "pack_pixel(vec3(1.0))");
    let mut renderer = renderer_for(&folder);
    for (name, old, new) in [
        ("raycast", "@workgroup_size(WORKGROUP_SIZE)", "@workgroup_size(9999)"),
        ("shade_liquid", "@workgroup_size(TILE_SIZE, ", "@workgroup_size(9999, "),
        ("include/shared", "    seconds: f32,", "    more: array<vec4f, 99>,\n    seconds: f32,"),
    ] {
        assert_eq!(ceiling(&mut renderer), [255; 3]);
        let broken = written(RendererKind::Gpu);
        edit(&broken, name, old, new);
        let refusal = renderer.set_shaders(&open(&broken).unwrap()).unwrap_err();
        assert!(refusal.to_string().contains("cannot run"), "{refusal}");
    }
    // No frame so far has needed this pass.
    edit(&folder, "geometry", "var labels", "var kinds");
    edit(&folder, "geometry", "(labels,", "(kinds,");
    let refusal = renderer.set_shaders(&open(&folder).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("nothing to bind to `kinds`"), "{refusal}");
    assert_eq!(ceiling(&mut renderer), [255; 3]);
}

#[test]
fn an_edit_is_unused_until_a_pass_runs_with_other_code_for_it() {
    let folder = written(RendererKind::Gpu);
    edit(&folder, "shade_spans", STORE, "pack_pixel(now.colour)");
    // These are in a pass that does not run, in a branch that is not taken, and in a comment.
    edit(&folder, "blend_sprites", "coverage > 0.0", "coverage > 0.1");
    edit(&folder, "include/lighting", "LIGHT_GAIN: f32 = 1.7", "LIGHT_GAIN: f32 = 1.8");
    edit(&folder, "raycast", "// Casts one ray", "// A note.\n// Casts one ray");
    let mut renderer = renderer_for(&folder);
    ceiling(&mut renderer);
    assert_eq!(unused(&mut renderer), ["blend_sprites", "lighting", "raycast"]);

    let mut busy = scene(&hall(9, 9, "2"), [4.2, 7.3, 10.0]);
    busy.environment.ambient = Some(glam::Vec3::ONE);
    renderer.capture(&busy, SIZE).unwrap();
    assert_eq!(unused(&mut renderer), ["raycast"]);
}

#[test]
fn of_the_software_renderer_s_two_stores_the_one_that_the_adapter_does_not_take_is_unused() {
    let folder = written(RendererKind::Software);
    for name in ["include/store", "include/wide_store"] {
        edit(&folder, name, "vec4<u32>) {", "vec4<u32>) { if index == 0xfffffu { return; }");
    }
    let mut renderer = renderer_for(&folder);
    assert_eq!(ceiling(&mut renderer), CEILING);
    let is_wide = renderer.gpu.is_software()
        && renderer.gpu.device.features().contains(wgpu::Features::SHADER_INT64);
    assert_eq!(unused(&mut renderer), [if is_wide { "store" } else { "wide_store" }]);
}

#[test]
fn of_another_version_s_files_the_untouched_give_way_and_the_edited_get_a_warning() {
    let folder = written(RendererKind::Gpu);
    // The check value of CRC-32, from its definition, is that of the nine digits.
    let old = "// From cub3d 0.0.1.\n// For the GPU renderer, revision cbf43926.\n";
    for name in ["raycast", "since_removed"] {
        fs::write(folder.path().join(format!("{name}.wgsl")), format!("{old}123456789\n")).unwrap();
    }
    assert!(!open(&folder).unwrap().has_edits());

    let fill = include_str!("../../../shaders/fill.wgsl");
    fs::write(folder.path().join("fill.wgsl"), format!("{old}{fill}// Mine.\n")).unwrap();
    let warnings = open(&folder).unwrap().warnings().render(false);
    assert!(warnings.contains("fill.wgsl began as a copy"), "{warnings}");
}
