//! The GPU renderer's structs and constants in Rust, against the shaders' own as naga reads them.

use std::collections::BTreeMap;

use wgpu::naga::{self, Expression, Literal, TypeInner};

use crate::render::layout::*;
use crate::render::passes;

/// Each pass with its includes.
fn modules() -> Vec<naga::Module> {
    let shaders = passes::shaders();
    let passes = shaders.files.keys().filter(|name| !name.starts_with("include/"));
    passes.map(|name| crate::render::shader::Program::new(&shaders, name).unwrap().module).collect()
}

#[test]
fn every_shared_struct_has_the_same_layout_in_rust() {
    let mut in_wgsl = BTreeMap::new();
    for (_, kind) in modules().iter().flat_map(|module| module.types.iter()) {
        if let (Some(name), TypeInner::Struct { members, span }) = (&kind.name, &kind.inner) {
            let fields = members.iter().map(|it| (it.name.clone().unwrap(), it.offset as usize));
            in_wgsl.insert(name.clone(), (*span as usize, Vec::from_iter(fields)));
        }
    }
    for &(name, size, fields) in LAYOUTS {
        let fields = fields.iter().filter(|(field, _)| *field != "padding");
        let fields = Vec::from_iter(fields.map(|&(field, offset)| (field.to_owned(), offset)));
        assert_eq!(in_wgsl[name], (size, fields), "{name}");
    }
}

#[test]
fn shared_constants_have_the_same_values_in_rust() {
    macro_rules! named {
        ($($constant:ident)*) => { [$((stringify!($constant), f64::from($constant))),*] };
    }
    let mut in_wgsl = BTreeMap::new();
    for module in modules() {
        for (_, constant) in module.constants.iter() {
            let value = match module.global_expressions[constant.init] {
                Expression::Literal(Literal::U32(value)) => f64::from(value),
                Expression::Literal(Literal::I32(value)) => f64::from(value),
                Expression::Literal(Literal::F32(value)) => f64::from(value),
                _ => continue,
            };
            in_wgsl.insert(constant.name.clone().unwrap(), value);
        }
    }
    for (name, value) in named!(
        TILE_SIZE LIST_LENGTH LISTED_ACROSS MAX_SPANS MAX_WINDOWS MAX_LIGHTS PLAIN_COLOUR BACKDROP
        LIQUID DOOR LABEL_SHIFT FITTING NOTHING WALL BOX WINDOW NO_JAMB IN_OPEN_BLOCK BLOCK_SIZE ANIMATED PAGE_SIZE
        PAGES_ACROSS CLEARANCE_STEPS SAMPLE_RISE LAYER_HEIGHT SUN_MAP_SIZE SUN_MAPS BLOOM_ROWS
        MAX_DECALS CONTACT_RADIUS CONTACT_DROP SHADOW_DROP MOLTEN_GLOW PARTICLES_AN_EMITTER IMPACT_ON_STONE
        IMPACT_ON_BODY FIRE RAIN SNOW EMBERS MOTES FADE_STEPS SPARK CHIP PUFF STREAK FLAKE TRAIL
        TRAIL_ANGLES NO_TRIM
    ) {
        assert_eq!(in_wgsl[name], value, "{name}");
    }
    assert_eq!(in_wgsl["ITEM_LABEL"], f64::from(crate::scene::Label::Item as u8));
    assert_eq!(in_wgsl["FAR"], f64::from(crate::scene::Sector::ENDLESS));
    assert_eq!(in_wgsl["RIPPLE_PERIOD"], crate::scene::Scene::RIPPLE_PERIOD);
}
