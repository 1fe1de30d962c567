//! Reading a mod's pictures, sounds and tables. A file that cannot be used is reported now, and not
//! when play comes to need it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use kira::sound::static_sound::StaticSoundData;
use kira::sound::streaming::StreamingSoundData;

use crate::content::pictures::{OwnPicture, ReliefReader, count_texels, relief_paths};
use crate::content::store::{Asset, AssetKind};
use crate::platform::{files, folders};
use crate::source::{Diagnostic, Report, describe_io_error, unreadable};
use crate::tables;

/// The limit on all the pictures of the mods together, as on a level's textures.
pub(super) const MAX_TEXELS: u64 = 256 << 20;
const MAX_SOUND_MIB: u64 = 128;
/// A piece of music is decoded whole, and this much of it takes 220 MiB.
const MAX_SAMPLES: usize = 600 * 48_000;
const SAMPLE_RATES: RangeInclusive<u32> = 1000..=384_000;
const MAX_TABLE_MIB: u64 = 32;

const PICTURES: [&str; 7] = ["png", "xpm", "xpm42", "bmp", "jpg", "jpeg", "tga"];
const SOUNDS: [&str; 2] = ["ogg", "wav"];

/// Whether a file is a system's or an editor's own, and no part of anybody's work.
pub(super) fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with(['.', '#', '~']) || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name)
}

/// The files at any depth in a part of a mod, which need not be there.
pub(in crate::content) fn files_in(folder: &Path, report: &mut Report) -> Vec<PathBuf> {
    match files::exists(folder) {
        true => folders::files_under(folder, is_litter).unwrap_or_else(|cause| {
            report.add(unreadable(folder, &describe_io_error(&cause)));
            Vec::new()
        }),
        false => Vec::new(),
    }
}

/// The files with one of these extensions. No two may give one name.
fn named_files(all: Vec<PathBuf>, extensions: &[&str], report: &mut Report) -> Vec<PathBuf> {
    let mut by_name: BTreeMap<String, PathBuf> = BTreeMap::new();
    for path in all {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !extensions.contains(&&*extension) {
            let message = format!("{} is not read", path.display());
            let help = format!("a file there ends in .{}", extensions.join(", ."));
            report.add(Diagnostic::warning("unread-file", message).help(help));
            continue;
        }
        let name = files::name_of(&path).split('.').next().unwrap_or_default().to_lowercase();
        if let Some(first) = by_name.insert(name, path.clone()) {
            let message = format!("{} and {} have one name", first.display(), path.display());
            report.add(Diagnostic::error("duplicate-name", message).help("remove or rename one"));
        }
    }
    by_name.into_values().collect()
}

/// `room` is how many more texels may be decoded.
pub(super) fn pictures(folder: &Path, room: &mut u64, report: &mut Report) -> Vec<Asset> {
    let mut all = files_in(folder, report);
    let maps = BTreeSet::from_iter(all.iter().flat_map(|it| relief_paths(it)));
    all.retain(|path| !maps.contains(path));
    let paths = named_files(all, &PICTURES, report);
    let too_many = || {
        let message = format!(
            "with {}, the mods' pictures pass the limit of 256 million texels",
            folder.display()
        );
        Diagnostic::error("too-many", message)
    };
    if paths.iter().filter_map(|path| count_texels(path)).sum::<u64>() > *room {
        report.add(too_many());
        return Vec::new();
    }
    let (mut assets, mut relief) = (Vec::new(), ReliefReader { room: *room });
    for path in paths {
        let warn = |cause| {
            report
                .add(Diagnostic::warning("bad-texture", format!("in {}, {cause}", path.display())));
        };
        match OwnPicture::read(&path, &mut relief, warn) {
            // A pixmap's header can lie too deep to be counted beforehand.
            Ok(picture) if picture.texels() > *room => {
                report.add(too_many());
                break;
            }
            Ok(picture) => {
                *room -= picture.texels();
                assets.push(Asset::of_picture(&files::name_of(&path), picture));
            }
            Err(cause) => {
                let message = format!("cannot use the picture {}: {cause}", path.display());
                report.add(Diagnostic::error("bad-texture", message));
            }
        }
    }
    assets
}

pub(super) fn sounds(folder: &Path, report: &mut Report) -> Vec<Asset> {
    let read = |path: &Path| {
        let bytes = files::read(path, MAX_SOUND_MIB).map_err(|cause| describe_io_error(&cause))?;
        let asset = Asset::new(AssetKind::Sound, &files::name_of(path), bytes);
        check_sound(&asset).map(|()| asset)
    };
    let paths = named_files(files_in(folder, report), &SOUNDS, report);
    let sounds = paths.iter().filter_map(|path| {
        report.keep(read(path).map_err(|cause: String| {
            Diagnostic::error(
                "bad-sound",
                format!("cannot use the sound {}: {cause}", path.display()),
            )
        }))
    });
    sounds.collect()
}

/// Decodes a sound as the mixer will, since one that failed there would only be silent.
fn check_sound(asset: &Asset) -> Result<(), String> {
    // `--watch` reads every sound again at each save, and music is slow to decode.
    static PASSED: Mutex<BTreeSet<[u8; 16]>> = Mutex::new(BTreeSet::new());
    let digest = md5::compute(asset).0;
    if PASSED.lock().is_ok_and(|passed| passed.contains(&digest)) {
        return Ok(());
    }
    let unusable =
        |cause| format!("it is not whole Ogg Vorbis or WAV, in mono or stereo ({cause})");
    let header = StreamingSoundData::from_cursor(Cursor::new(asset.clone())).map_err(unusable)?;
    if header.num_frames() > MAX_SAMPLES {
        return Err("it is over the limit of ten minutes at 48 kHz".into());
    }
    let sound = StaticSoundData::from_cursor(Cursor::new(asset.clone())).map_err(unusable)?;
    if sound.frames.is_empty() || !SAMPLE_RATES.contains(&sound.sample_rate) {
        return Err("it must have some samples, at a rate from 1 to 384 kHz".into());
    }
    PASSED.lock().into_iter().for_each(|mut passed| _ = passed.insert(digest));
    Ok(())
}

/// Each is named by its path from `folder`.
pub(super) fn tables(folder: &Path, report: &mut Report) -> Vec<Asset> {
    let mut assets = Vec::new();
    for path in files_in(folder, report).into_iter().filter(|path| tables::is_source(path)) {
        let bytes = files::read(&path, MAX_TABLE_MIB);
        let bytes =
            report.keep(bytes.map_err(|cause| unreadable(&path, &describe_io_error(&cause))));
        let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy();
        assets.extend(bytes.map(|bytes| Asset::new(AssetKind::Table, &name, bytes)));
    }
    assets
}
