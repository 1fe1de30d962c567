//! Telling whether two shaders are the same code, wherever in their files that code stands.

use wgpu::naga::compact::{KeepUnused, compact};
use wgpu::naga::{Block, Module, Span};

use super::inner_blocks;

/// Text that is the same for two modules only if their code is.
pub(super) fn fingerprint(mut module: Module) -> String {
    // A constant with a name is kept even if nothing uses it.
    module.constants.iter_mut().for_each(|(_, constant)| constant.name = None);
    compact(&mut module, KeepUnused::No);
    let called = module.functions.iter_mut().map(|(_, function)| function);
    for function in called.chain(module.entry_points.iter_mut().map(|entry| &mut entry.function)) {
        forget_places(&mut function.body);
    }
    // A module cannot be compared, but it prints all that it has. Only blocks print their places.
    format!("{module:?}")
}

fn forget_places(block: &mut Block) {
    for (statement, span) in block.span_iter_mut() {
        span.into_iter().for_each(|span| *span = Span::UNDEFINED);
        inner_blocks(statement).into_iter().for_each(forget_places);
    }
}
