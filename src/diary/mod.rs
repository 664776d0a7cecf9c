//! The food diary. These files give each tool its description and its types; the rules are in `sql/`.

mod commit_log;
mod food_table;
mod get_day;
mod get_trends;
pub mod log_food;
pub mod page_actions;
mod remove_entry;
mod rename_meal;
mod search_log;
mod supersede_log;
mod update_profile;

pub fn tools(settings: &crate::settings::Settings) -> Vec<crate::tool::Tool> {
    vec![
        log_food::tool(),
        commit_log::tool(),
        supersede_log::tool(),
        rename_meal::tool(),
        remove_entry::tool(),
        get_day::tool(),
        search_log::tool(),
        get_trends::tool(),
        update_profile::tool(settings),
    ]
}
