//! The version of the stored formats, so that an older reader can refuse a newer file.

/// `tables.toml` and exported workbooks share this version.
pub(super) const VERSION: i64 = 1;

/// The custom document property that has an exported workbook's version.
pub(super) const VERSION_PROPERTY: &str = "cub3d tables version";
