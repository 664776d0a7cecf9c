//! The one place that names every feature: the catalogue of tools, and that of the dashboard's own actions.

use crate::settings::Settings;
use crate::tool::Tool;

fn of_wanted_toolsets<const COUNT: usize>(settings: &Settings, all: [(&str, Vec<Tool>); COUNT]) -> Vec<Tool> {
    let is_wanted = |name: &str| settings.toolsets.iter().any(|wanted| wanted == name);
    all.into_iter().filter(|(name, _)| is_wanted(name)).flat_map(|(_, tools)| tools).collect()
}

/// The tools of the given toolsets, always in the same order.
pub fn catalogue(settings: &Settings) -> Vec<Tool> {
    let all = [
        ("diary", crate::diary::tools(settings)),
        ("foods", crate::foods::tools(settings)),
        ("body", crate::body::tools()),
        ("training", crate::training::tools()),
        ("kitchen", crate::kitchen::tools()),
    ];
    of_wanted_toolsets(settings, all)
}

/// All that the dashboard may call. It must never be served over MCP.
pub fn page_catalogue(settings: &Settings) -> Vec<Tool> {
    let own = [("diary", crate::diary::page_actions::all()), ("kitchen", crate::kitchen::page_actions::all())];
    [catalogue(settings), crate::diary::page_actions::shared(), of_wanted_toolsets(settings, own)]
        .into_iter()
        .flatten()
        .collect()
}
