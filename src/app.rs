//! The one place that names every feature: the catalogue of tools.

use crate::settings::Settings;
use crate::tool::Tool;

/// The tools of the given toolsets, always in the same order.
pub fn catalogue(settings: &Settings) -> Vec<Tool> {
    let all = [
        ("diary", crate::diary::tools(settings)),
        ("foods", crate::foods::tools(settings)),
        ("body", crate::body::tools()),
        ("training", crate::training::tools()),
        ("kitchen", crate::kitchen::tools()),
    ];
    let is_wanted = |name: &str| settings.toolsets.iter().any(|wanted| wanted == name);
    all.into_iter().filter(|(name, _)| is_wanted(name)).flat_map(|(_, tools)| tools).collect()
}
