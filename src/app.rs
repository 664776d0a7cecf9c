//! The one place that names every feature: the catalogue of tools, and that of the dashboard's own actions.

use crate::keeping::manage_data::{self, Reach};
use crate::settings::Settings;
use crate::tool::Tool;

fn of_wanted_toolsets<const COUNT: usize>(settings: &Settings, all: [(&str, Vec<Tool>); COUNT]) -> Vec<Tool> {
    all.into_iter().filter(|(name, _)| settings.has_toolset(name)).flat_map(|(_, tools)| tools).collect()
}

/// What both a model and the dashboard may call.
fn shared_tools(settings: &Settings) -> Vec<Tool> {
    let all = [
        ("diary", crate::diary::tools(settings)),
        ("foods", crate::foods::tools(settings)),
        ("body", crate::body::tools()),
        ("training", crate::training::tools()),
        ("kitchen", crate::kitchen::tools()),
    ];
    of_wanted_toolsets(settings, all)
}

/// A model's tools of the given toolsets, always in the same order.
pub fn catalogue(settings: &Settings, reach: Reach) -> Vec<Tool> {
    let own = of_wanted_toolsets(settings, [("data", vec![manage_data::tool(settings, reach)])]);
    shared_tools(settings).into_iter().chain(own).collect()
}

/// All that the dashboard may call. It must never be served over MCP.
pub fn page_catalogue(settings: &Settings) -> Vec<Tool> {
    let own = [("diary", crate::diary::page_actions::all()), ("kitchen", crate::kitchen::page_actions::all())];
    [shared_tools(settings), crate::diary::page_actions::shared(), of_wanted_toolsets(settings, own)]
        .into_iter()
        .flatten()
        .collect()
}
