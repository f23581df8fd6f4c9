//! Curves and groups by name.

use anyhow::{Context, Result};
use carryless::ec::Curve;
use carryless::group::Group;

pub fn curve(name: &str) -> Result<Curve> {
    Curve::named(name).with_context(|| match Group::named(name) {
        Some(_) => format!("`{name}` is a group, not a curve; see --group and `carryless groups`"),
        None => format!("`{name}` is not a known binary curve; `carryless curves` lists them"),
    })
}

pub fn group(name: &str) -> Result<Group> {
    Group::named(name)
        .with_context(|| format!("`{name}` is not a known group; `carryless groups` lists them"))
}
