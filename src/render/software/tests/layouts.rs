//! Rust's structs and constants against the shaders' own, as naga reads them. No GPU is needed.

use std::mem::offset_of;

use wgpu::naga::{self, Expression, Literal, TypeInner};

use crate::render::software::binning::CHUNK_ROWS;
use crate::render::software::blocks::BLOCK_CELLS;
use crate::render::software::data_texture::DATA_TEXTURE_WIDTH as TABLE_WIDTH;
use crate::render::software::layout::*;
use crate::render::software::slab::PANEL_COLUMNS;

/// A struct's name, its size, and each field's name and offset.
type Layout = (String, usize, Vec<(String, usize)>);

macro_rules! layouts {
    ($($name:ident { $($field:ident),* $(,)? })*) => {
        vec![$((
            stringify!($name).to_owned(),
            size_of::<$name>(),
            vec![$((stringify!($field).to_owned(), offset_of!($name, $field))),*],
        )),*]
    };
}

macro_rules! named {
    ($($constant:ident),*) => { [$((stringify!($constant), $constant)),*] };
}

fn shared() -> naga::Module {
    naga::front::wgsl::parse_str(include_str!("../../../../shaders/software/include/shared.wgsl"))
        .unwrap()
}

#[test]
fn every_shared_struct_has_the_same_layout_in_rust() {
    let mut in_rust: Vec<Layout> = layouts! {
        Frame {
            ambient, round, camera_cell, camera_offset, forward, centre, size, map_size,
            focal_length, eye_height, panel_count, floor, ceiling, fog_colour, fog_distance,
            animation_frame, light_count, nearest_lit, sprite_count, bin_count, slice_count,
            entry_capacity, sprite_rows, round_entries,
        }
        Canvas {
            picture, size, source_picture, top, source_top, source_rows, patch_count, round_quads,
            round, fade,
        }
        Texture { first_texel, width, height, frames, directions, picture_words }
        Material { textures, bounds, shift, jamb, kind }
        Column {
            depth, first_texel, sides, rows, u, u_a_pixel, face, edge_share, window_count, slope,
        }
        Quad { place_and_size, upper_rows, lower_rows, columns, rows, colour, picture }
        Patch { left, rows, first_listed, listed_count }
        Sprite { position, size, top, texture, frame, yaw, tint }
        Light { position, radius, colour }
    };
    // Rust sees this one as plain words.
    in_rust.push((
        "Slices".to_owned(),
        8,
        vec![("entries_allotted".to_owned(), 0), ("counters".to_owned(), 4)],
    ));

    let module = shared();
    let structs = module.types.iter().filter_map(|(_, kind)| {
        let TypeInner::Struct { members, span } = &kind.inner else { return None };
        let fields =
            members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize));
        Some((kind.name.clone()?, *span as usize, fields.collect()))
    });
    let mut in_wgsl: Vec<Layout> = structs.collect();
    // These never leave the shaders.
    in_wgsl.retain(|(name, ..)| name != "Picture" && name != "Deal");
    in_wgsl.sort();
    in_rust.sort();
    assert_eq!(in_wgsl, in_rust);
}

#[test]
fn shared_constants_have_the_same_values_in_rust() {
    let module = shared();
    let constants = named![
        BIN_COLUMNS,
        PANEL_COLUMNS,
        CHUNK_ROWS,
        PATCH_COLUMNS,
        PATCHES_A_ROW,
        ANIMATED,
        COLUMN_SKEW,
        TABLE_WIDTH,
        BLOCK_CELLS,
        LIGHT_COLUMNS,
        FIRST_SLICE_ROW,
        FIRST_WINDOW_ROW,
        MAX_WINDOWS,
        WALL_SAMPLES,
        DEPTH_SAMPLES,
        BLOCK,
        PART,
        WINDOW,
        ABSENT,
        NO_TEXTURE
    ];
    for (name, value) in constants {
        let (_, constant) = module
            .constants
            .iter()
            .find(|(_, constant)| constant.name.as_deref() == Some(name))
            .unwrap();
        assert_eq!(
            module.global_expressions[constant.init],
            Expression::Literal(Literal::U32(value)),
            "{name}"
        );
    }
}
