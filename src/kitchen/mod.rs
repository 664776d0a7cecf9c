//! The household's kitchen: stock, plans, carts and costs. The solver proposes portions; all else is in SQL.

mod cost_recipe;
mod get_pantry;
pub mod page_actions;
pub mod plan_meal;
mod replies;
mod shop;
mod solver;
mod update_pantry;

pub fn tools() -> Vec<crate::tool::Tool> {
    vec![update_pantry::tool(), get_pantry::tool(), plan_meal::tool(), shop::tool(), cost_recipe::tool()]
}
