//! The camp of the Wilds. Each station has an outline and a colour of its own, to be known from afar.

mod emblems;
mod gear;
mod hearth;
mod notices;
mod trade;

use super::{Build, TURNING};
use crate::SIZE;
use crate::catalogue::Catalogue;

pub fn add(catalogue: &mut Catalogue) {
    let still: [(&str, u32, Build); 8] = [
        ("tent", 640, hearth::tent),
        ("banner", 640, emblems::banner),
        ("shrine", 640, emblems::shrine),
        ("lectern", SIZE, notices::lectern),
        ("board", 640, notices::board),
        ("signpost", SIZE, notices::signpost),
        ("stall", 640, trade::stall),
        ("cart", 640, trade::cart),
    ];
    for (name, size, build) in still {
        catalogue.prop(&format!("camp-{name}"), [1, 1], size, move |model, _| build(model));
    }
    catalogue.prop("camp-fire", [6, 1], TURNING, hearth::fire);
}
