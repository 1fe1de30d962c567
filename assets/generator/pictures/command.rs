//! The command line: which pictures to make, and where they go.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::catalogue::{Entry, Outcome};
use crate::picture::Picture;
use crate::{FOLDER, everything, in_parallel};

const USAGE: &str = "usage: generate-pictures [--preview FOLDER [--frames 0,4] \
                     [--directions 0,2] | --from FOLDER] [START-OF-NAME]...";

struct Options {
    /// Where to write PNG files, in place of the game's own.
    preview: Option<PathBuf>,
    frames: Vec<u32>,
    directions: Vec<u32>,
    /// A folder of whole previews, which are stored without drawing them again.
    from: Option<PathBuf>,
}

pub fn run() -> Outcome {
    let mut arguments = pico_args::Arguments::from_env();
    let numbers = |list: &str| list.split(',').map(str::parse).collect::<Result<Vec<u32>, _>>();
    let options = Options {
        preview: arguments.opt_value_from_str("--preview")?,
        frames: arguments.opt_value_from_fn("--frames", numbers)?.unwrap_or_default(),
        directions: arguments.opt_value_from_fn("--directions", numbers)?.unwrap_or_default(),
        from: arguments.opt_value_from_str("--from")?,
    };
    let names = Vec::from_iter(arguments.finish().iter().map(|it| it.display().to_string()));
    let is_partial = !(options.frames.is_empty() && options.directions.is_empty());
    if names.iter().any(|name| name.starts_with('-')) || is_partial && options.preview.is_none() {
        return Err(USAGE.into());
    }
    // A name that ends in a full stop matches only itself.
    let matches = |entry: &Entry, name: &String| entry.colour_file().starts_with(name);
    let mut entries = everything().0;
    if let Some(name) = names.iter().find(|name| !entries.iter().any(|it| matches(it, name))) {
        return Err(format!("no picture's name begins with {name}").into());
    }
    entries.retain(|entry| names.is_empty() || names.iter().any(|name| matches(entry, name)));
    let outcomes = in_parallel(&entries, |entry| {
        make(entry, &options).map_err(|cause| format!("{}: {cause}", entry.name))
    });
    println!("{} bytes in all", outcomes.into_iter().sum::<Result<usize, _>>()?);
    Ok(())
}

/// Makes one picture, and returns how many bytes it takes to store.
fn make(entry: &Entry, options: &Options) -> Outcome<usize> {
    let start = Instant::now();
    let previews = |folder: &Path| {
        ["png", "relief.png"].map(|end| folder.join(format!("{}.{end}", entry.name)))
    };
    let chosen = entry.choose([&options.frames, &options.directions]);
    let picture = match options.from.as_deref().map(previews) {
        Some([colour, relief]) => read_preview(entry, &colour, &relief)?,
        None => entry.draw(&chosen),
    };
    let files = entry.encode(&picture, chosen[0].len() as u32)?;
    if let Some(folder) = &options.preview {
        fs::create_dir_all(folder)?;
        let [colour, relief] = previews(folder);
        picture.colour.save(colour)?;
        picture.relief.save(relief)?;
    } else {
        remove_files_of(&entry.name)?;
    }
    let folder = options.preview.as_deref().unwrap_or(Path::new(FOLDER));
    for (name, bytes) in &files {
        fs::write(folder.join(name), bytes)?;
    }
    let sizes = Vec::from_iter(files.iter().map(|(_, bytes)| bytes.len()));
    println!("{}: {sizes:?} bytes, {:.1?}", entry.name, start.elapsed());
    Ok(sizes.iter().sum())
}

fn read_preview(entry: &Entry, colour: &Path, relief: &Path) -> Outcome<Picture> {
    let open =
        |path: &Path| image::open(path).map_err(|cause| format!("{}: {cause}", path.display()));
    let picture = Picture { colour: open(colour)?.into_rgba8(), relief: open(relief)?.into_rgb8() };
    let (width, height) = picture.colour.dimensions();
    if width * entry.grid[1] != height * entry.grid[0]
        || picture.relief.dimensions() != (width, height)
    {
        return Err(format!("{} is not the whole sheet", colour.display()).into());
    }
    Ok(picture)
}

/// A picture's earlier files may have other names, if its grid has changed.
fn remove_files_of(name: &str) -> Outcome {
    for file in fs::read_dir(FOLDER)? {
        let file = file?;
        if file.file_name().to_string_lossy().split('.').next() == Some(name) {
            fs::remove_file(file.path())?;
        }
    }
    Ok(())
}
