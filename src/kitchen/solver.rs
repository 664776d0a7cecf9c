//! Proposes portions, in three programs: a linear one over every food finds those that the targets need, a mixed-integer
//! one makes a plate of those and the most preferred, and a last one rounds its grams. SQL gives the verdict.

use std::time::{Duration, Instant};

use microlp::ComparisonOp::{Eq, Ge, Le};
use microlp::{OptimizationDirection, Problem, Solution, SolveOptions, Variable};
use serde::{Deserialize, Serialize};

/// For one plate. Each program gets a third of what is left, and gives its best so far when that is up.
const TIME_BUDGET: Duration = Duration::from_millis(1500);
const NODE_LIMIT: u64 = 300;
const FAVOURITES_PER_ROLE: usize = 3;
const MOST_ADDED_FAT_G: f64 = 20.0;
/// For energy and each macro: about what a gram of food holds, and the least bound that a miss is measured against.
const SCALES: [(f64, f64); 4] = [(2.0, 200.0), (0.25, 15.0), (0.4, 20.0), (0.25, 10.0)];
const LIMIT_SCALE: (f64, f64) = (1.0, 100.0);
const ANY: (f64, f64) = (0.0, f64::INFINITY);

/// Costs, where 1 is about one thing that a cook would notice.
mod cost {
    pub const FOOD: f64 = 2.0;
    pub const PREFERRED_FOOD: f64 = -1.9;
    pub const NAMED_FOOD: f64 = -12.0;
    pub const MAIN_ROLE_FILLED: f64 = -5.0;
    pub const FEWER_THAN_THREE_FOODS: f64 = 20.0;
    /// For each usual helping's worth of difference, up to the generous one and then beyond it.
    pub const ODD_HELPING: f64 = 0.6;
    pub const HUGE_HELPING: f64 = 4.0;
    pub const GENEROUS_HELPING: f64 = 1.8;
    pub const EXCESS_FAT_GRAM: f64 = 0.5;
    pub const HELPING_BOUGHT: f64 = 1.5;
    pub const NEW_FOOD_BOUGHT: f64 = 6.0;
    /// For missing a bound by its whole size. Where none can be met, a plate should not be ruined to come a little nearer.
    pub const MISS: f64 = 5000.0;
    pub const UNAVOIDABLE_MISS: f64 = 100.0;
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Role {
    Protein,
    Starch,
    Vegetable,
    Extra,
    Fat,
}

const MAIN_ROLES: [Role; 3] = [Role::Protein, Role::Starch, Role::Vegetable];

#[derive(Clone, Copy, Deserialize)]
struct Bounds {
    min: Option<f64>,
    max: Option<f64>,
}

#[derive(Deserialize)]
struct Food {
    key: String,
    role: Role,
    is_named: bool,
    preference: f64,
    /// As in `targets`.
    per_gram: Vec<f64>,
    stock: f64,
    required: f64,
    usual: f64,
    /// The grams that a cook would measure it in: 5, or one egg.
    step: f64,
    most: f64,
}

#[derive(Deserialize)]
pub struct Request {
    /// Energy, protein, carbs and fat, then each limit as a percentage.
    targets: Vec<Option<Bounds>>,
    foods: Vec<Food>,
    staples: Vec<Food>,
}

#[derive(Serialize)]
pub struct Portion {
    key: String,
    grams: f64,
}

/// A food with the range that its portion may have.
#[derive(Clone, Copy)]
struct Choice<'a> {
    food: &'a Food,
    least: f64,
    most: f64,
}

type Amounts<'a> = Vec<(Choice<'a>, f64)>;

struct Planner<'a> {
    targets: &'a [Option<Bounds>],
    deadline: Instant,
}

impl Request {
    /// The best plate from stock, and if that misses, the best with some shopping.
    pub fn propose(&self) -> (Vec<Portion>, Vec<Portion>) {
        let plate = |foods: Vec<&Food>, may_buy: bool| {
            let planner = Planner { targets: &self.targets, deadline: Instant::now() + TIME_BUDGET };
            let choice = |food| Choice::new(food, may_buy);
            let amounts = planner.plate(&foods.into_iter().filter_map(choice).collect::<Vec<_>>());
            let portions =
                amounts.iter().map(|(choice, grams)| Portion { key: choice.food.key.clone(), grams: *grams });
            (portions.collect(), !amounts.is_empty() && planner.is_met(&amounts))
        };
        let (from_stock, is_met) = plate(self.foods.iter().collect(), false);
        if is_met && self.foods.iter().all(|food| food.required <= food.stock) {
            return (from_stock, Vec::new());
        }
        (from_stock, plate(self.foods.iter().chain(&self.staples).collect(), true).0)
    }
}

impl<'a> Choice<'a> {
    fn new(food: &'a Food, may_buy: bool) -> Option<Self> {
        let most = if may_buy { food.most } else { food.most.min(food.stock) };
        (most >= 1.0).then(|| Self { food, least: (food.usual / 2.5).ceil().max(food.required).min(most), most })
    }

    fn required(&self) -> f64 {
        self.food.required.min(self.most)
    }
}

impl Planner<'_> {
    fn plate<'a>(&self, choices: &[Choice<'a>]) -> Amounts<'a> {
        let needed = self.needed(choices).unwrap_or_default();
        let miss_cost = if self.is_met(&needed) { cost::MISS } else { cost::UNAVOIDABLE_MISS };
        let rough = self.balanced(&shortlist(choices, &needed), miss_cost).unwrap_or(needed);
        let rounded = || rough.iter().map(|(choice, grams)| (*choice, grams.round())).collect();
        let in_steps =
            self.rounded(&rough, |food| food.step).filter(|stepped| self.is_met(stepped) || !self.is_met(&rough));
        in_steps.or_else(|| self.rounded(&rough, |_| 1.0)).unwrap_or_else(rounded)
    }

    fn is_met(&self, amounts: &Amounts) -> bool {
        (0..self.targets.len()).all(|nutrient| self.meets(amounts, nutrient))
    }

    fn meets(&self, amounts: &Amounts, nutrient: usize) -> bool {
        let total: f64 = amounts.iter().map(|(choice, grams)| choice.food.per_gram[nutrient] * grams).sum();
        let is_within =
            |Bounds { min, max }| total + 1e-6 >= min.unwrap_or(0.0) && total - 1e-6 <= max.unwrap_or(f64::MAX);
        self.targets[nutrient].is_none_or(is_within)
    }

    /// Holds the totals `margin` grams' worth inside their bounds, at a cost for each miss, and limits added fat.
    fn aim(&self, program: &mut Problem, grams: &[(Choice, Variable)], miss_cost: impl Fn(usize) -> f64, margin: f64) {
        for (nutrient, bounds) in self.targets.iter().enumerate() {
            let Some(Bounds { min, max }) = *bounds else { continue };
            let &(gram_worth, least_bound) = SCALES.get(nutrient).unwrap_or(&LIMIT_SCALE);
            let margin = (margin * gram_worth).min((max.unwrap_or(f64::MAX) - min.unwrap_or(0.0)) / 4.0);
            for (bound, sign, comparison) in [(min, 1.0, Ge), (max, -1.0, Le)] {
                let Some(bound) = bound else { continue };
                let miss = program.add_var(miss_cost(nutrient) / bound.max(least_bound), ANY);
                let total = grams.iter().map(|(choice, grams)| (*grams, choice.food.per_gram[nutrient]));
                program.add_constraint(
                    total.filter(|(_, rate)| *rate > 1e-6).chain([(miss, sign)]),
                    comparison,
                    bound + sign * margin,
                );
            }
        }
        let fats = || grams.iter().filter(|(choice, _)| choice.food.role == Role::Fat);
        let is_energy_alone = self.targets[1..SCALES.len()].iter().all(Option::is_none);
        let excess =
            program.add_var(cost::EXCESS_FAT_GRAM, (0.0, if is_energy_alone { 0.0 } else { 2.0 * MOST_ADDED_FAT_G }));
        let allowed = fats().map(|(choice, _)| choice.required()).sum::<f64>().max(MOST_ADDED_FAT_G);
        program.add_constraint(fats().map(|(_, grams)| (*grams, 1.0)).chain([(excess, -1.0)]), Le, allowed);
    }

    fn solved<'a>(&self, program: &Problem, grams: &[(Choice<'a>, Variable)]) -> Option<Amounts<'a>> {
        let mut options = SolveOptions::default();
        options.time_limit = Some(self.deadline.saturating_duration_since(Instant::now()) / 3);
        // The best plate turns up early; proving that it is the best is what takes long.
        options.node_limit = Some(NODE_LIMIT);
        let solution: Solution = program.solve_with(options).ok()?.into_solution().ok()?;
        Some(
            grams
                .iter()
                .map(|(choice, grams)| (*choice, solution.var_value(*grams)))
                .filter(|(_, grams)| *grams > 0.01)
                .collect(),
        )
    }

    /// The few foods with which the targets are best met at all.
    fn needed<'a>(&self, choices: &[Choice<'a>]) -> Option<Amounts<'a>> {
        let mut program = Problem::new(OptimizationDirection::Minimize);
        let mut add = |choice: &Choice<'a>| {
            let helping =
                1.5 - choice.food.preference + if choice.food.stock < 1.0 { cost::HELPING_BOUGHT } else { 0.0 };
            (*choice, program.add_var(helping / choice.food.usual, (choice.required(), choice.most)))
        };
        let grams: Vec<_> = choices.iter().map(&mut add).collect();
        self.aim(&mut program, &grams, |_| 10.0 * cost::MISS, 1.0);
        self.solved(&program, &grams)
    }

    fn balanced<'a>(&self, choices: &[Choice<'a>], miss_cost: f64) -> Option<Amounts<'a>> {
        let mut program = Problem::new(OptimizationDirection::Minimize);
        let (grams, used): (Vec<_>, Vec<_>) = choices.iter().map(|choice| add_helping(&mut program, *choice)).unzip();
        for role in MAIN_ROLES {
            let filled = program.add_var(cost::MAIN_ROLE_FILLED, (0.0, 1.0));
            let in_role = choices.iter().zip(&used).filter(|(choice, _)| choice.food.role == role);
            program.add_constraint(in_role.map(|(_, used)| (*used, 1.0)).chain([(filled, -1.0)]), Ge, 0.0);
        }
        let lacking = program.add_var(cost::FEWER_THAN_THREE_FOODS, ANY);
        let at_hand = choices.iter().filter(|choice| choice.food.stock >= 1.0).count();
        let fewest = if at_hand == 0 { 3 } else { at_hand.min(3) };
        program.add_constraint(used.iter().chain([&lacking]).map(|used| (*used, 1.0)), Ge, fewest as f64);
        self.aim(&mut program, &grams, |_| miss_cost, 1.0);
        self.solved(&program, &grams)
    }

    fn rounded<'a>(&self, rough: &Amounts<'a>, step_of: fn(&Food) -> f64) -> Option<Amounts<'a>> {
        let mut program = Problem::new(OptimizationDirection::Minimize);
        let mut add = |(choice, near): &(Choice<'a>, f64)| {
            // The last of a food is used as it is.
            let is_the_last = choice.most - near < 1.0 || choice.most < choice.required() + step_of(choice.food);
            let step = if is_the_last { 1.0 } else { step_of(choice.food) };
            let reach = (4.0 * step).min(step.max(20.0));
            let (least, most) = ((near - reach).max(choice.required()).max(1.0), (near + reach).min(choice.most));
            let steps = program.add_integer_var(0.0, ((least / step).ceil(), (most / step).floor()));
            let [grams, above, below] = [0.0, 0.001, 0.001].map(|cost| program.add_var(cost, ANY));
            program.add_constraint([(grams, 1.0), (steps, -step)], Eq, 0.0);
            program.add_constraint([(grams, 1.0), (above, -1.0), (below, 1.0)], Eq, (near / step).round() * step);
            (*choice, grams)
        };
        let grams: Vec<_> = rough.iter().map(&mut add).collect();
        // Rounding must not break a bound that holds to come nearer to one that can't.
        let miss_cost = |nutrient| if self.meets(rough, nutrient) { cost::MISS } else { cost::UNAVOIDABLE_MISS };
        self.aim(&mut program, &grams, miss_cost, 1e-4);
        Some(self.solved(&program, &grams)?.into_iter().map(|(choice, grams)| (choice, grams.round())).collect())
    }
}

/// A food is absent or has a real helping, which costs more the further it is from the usual one. Returns its grams
/// and whether it is used.
fn add_helping<'a>(program: &mut Problem, choice: Choice<'a>) -> ((Choice<'a>, Variable), Variable) {
    let Choice { food, least, most } = choice;
    let use_cost = cost::FOOD
        + cost::PREFERRED_FOOD * food.preference
        + if food.is_named { cost::NAMED_FOOD } else { 0.0 }
        + if food.stock < 1.0 { cost::NEW_FOOD_BOUGHT } else { 0.0 };
    let (used, grams) = (program.add_binary_var(use_cost), program.add_var(0.0, (choice.required(), most)));
    program.add_constraint([(grams, 1.0), (used, -most)], Le, 0.0);
    program.add_constraint([(grams, 1.0), (used, -least)], Ge, 0.0);

    let [under, over, huge] =
        [cost::ODD_HELPING, cost::ODD_HELPING, cost::HUGE_HELPING].map(|cost| program.add_var(cost / food.usual, ANY));
    program.add_constraint([(grams, 1.0), (used, -food.usual), (under, 1.0), (over, -1.0)], Eq, 0.0);
    program.add_constraint([(grams, 1.0), (used, -cost::GENEROUS_HELPING * food.usual), (huge, -1.0)], Le, 0.0);
    if most > food.stock {
        let bought = program.add_var(cost::HELPING_BOUGHT / food.usual, ANY);
        program.add_constraint([(grams, 1.0), (bought, -1.0)], Le, food.stock);
    }
    ((choice, grams), used)
}

/// Choosing among a whole pantry would take too long, and would end among these anyway.
fn shortlist<'a>(choices: &[Choice<'a>], needed: &Amounts) -> Vec<Choice<'a>> {
    let mut ranked = choices.to_vec();
    let rank = |choice: &Choice| choice.food.preference + (choice.food.stock / choice.food.usual).min(1.0);
    ranked.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
    let mut kept: Vec<Choice> = Vec::new();
    for choice in ranked {
        let role = choice.food.role;
        let room = if role == Role::Fat { 1 } else { FAVOURITES_PER_ROLE };
        let is_needed = needed.iter().any(|(other, _)| other.food.key == choice.food.key);
        if choice.food.is_named || is_needed || kept.iter().filter(|other| other.food.role == role).count() < room {
            kept.push(choice);
        }
    }
    kept
}
