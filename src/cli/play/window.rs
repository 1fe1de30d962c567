//! Playing in a window, with what happens there reported on the terminal.

use std::path::Path;

use glam::UVec2;

use super::Arguments;
use crate::Error;
use crate::app::script::Script;
use crate::app::{self, Notice, Playthrough};
use crate::cli::console;
use crate::cli::drivers::DriverOutput;
use crate::render::RenderOptions;
use crate::rules::text::Language;
use crate::source::{Report, printable};

pub(super) fn options(
    arguments: &Arguments,
    playthrough: &Playthrough,
    script: Option<Script>,
    size: Option<UVec2>,
    render: RenderOptions,
) -> app::Options {
    // Each of these asks for one particular game, which must not replace the saved one.
    let is_particular = arguments.map.is_some()
        || arguments.stage.is_some()
        || arguments.room.is_some()
        || arguments.pose.is_some()
        || arguments.record.is_some()
        || arguments.no_enemies
        || playthrough.loaded().options.ruleset.is_users()
        || script.is_some();
    // A language that the tables choose wins over the settings, as a flag does.
    let chosen = Some(playthrough.game().rules.language).filter(|it| *it != Language::EN);
    app::Options {
        size,
        vsync: !arguments.no_vsync,
        flags: app::Flags {
            language: arguments.lang.or(chosen),
            field_of_view: arguments.fov,
            filter: arguments.filter,
            quality: render.quality,
            render_scale: arguments.render_scale.map(|percent| f32::from(percent) / 100.0),
            fullscreen: arguments.fullscreen,
        },
        mute: arguments.mute,
        has_title: !is_particular,
        campaign: arguments.game_data.campaign,
        seed: arguments.seed,
        watch: arguments.watch,
        adapter: arguments.drawing.adapter.clone(),
        render,
        script,
    }
}

pub(super) fn play(
    playthrough: Playthrough,
    options: app::Options,
    warnings: &Report,
) -> (Playthrough, Result<(), Error>) {
    let reloaded = |path: &Path| format!("reloaded {}\n", printable(&path.to_string_lossy()));
    let mut driver_output = DriverOutput::divert();
    let (playthrough, played) = app::play(playthrough, options, |notice| match notice {
        Notice::Started => {
            driver_output.stop_diverting();
            console::message(&warnings.render(true));
        }
        Notice::Warning(warning) => console::message(&(warning.render(true) + "\n")),
        Notice::Reloaded(loaded) => {
            let has_mods = !loaded.options.ruleset.store.mods().all().is_empty();
            let what = if has_mods { "the mods" } else { "the tables" };
            let path = loaded.path.as_deref().unwrap_or(Path::new(what));
            console::message(&(loaded.all_warnings().render(true) + &reloaded(path)));
        }
        Notice::ReloadedShaders(folder) => console::message(&reloaded(folder)),
        Notice::NotReloaded(error) => console::failure(&format!(
            "{}keeping the last good version\n",
            error.report.render(true)
        )),
    });
    (playthrough, driver_output.explain(played))
}
