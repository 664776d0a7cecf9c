//! A row's food, or its total for a meal or a day.

use crate::transfer::import::fields::{FIGURES, Field};
use crate::transfer::import::formats::Holds;
use crate::transfer::import::record::{Read, Record, Trouble, When};
use crate::transfer::import::row::Row;
use crate::transfer::import::titles::{has_word, title};

/// SQL knows a whole day's row by this name.
const DAY_TOTAL: &str = "Day total";
const MEAL_TYPES: [&str; 6] = ["breakfast", "lunch", "dinner", "snack", "pre_workout", "post_workout"];

/// In a meal's name or a unit.
const OF_SUPPLEMENTS: &str = "supplement|supplements|supps|vitamins|tablet|tablets|capsule|capsules|softgel|softgels|\
    pill|pills|drops|mg|mcg|ug|iu";

/// An app counts a food with no figures as nothing. In a sheet of one's own, it may be a meal that nobody worked out.
fn is_kept_by_name(row: &Row) -> bool {
    let says_so = |field| row.text(field).is_some_and(|text| has_word(&title(text), OF_SUPPLEMENTS));
    row.table.format.holds == Holds::Foods
        && row.text(Field::Food).is_some()
        && (!row.table.format.is_own_sheet() || [Field::Meal, Field::Unit, Field::Amount].into_iter().any(says_so))
}

/// None if the row has no figure. A supplement is kept for those that it has, or for its name.
pub fn food(row: &Row, when: When) -> Read<Option<Record>> {
    let holds = row.table.format.holds;
    let (mut nutrients, has_energy) = ([None; FIGURES.len()], row.text(Field::Calories).is_some());
    for (figure, field) in nutrients.iter_mut().zip(FIGURES) {
        // Without its calories, they are worked out from the others, so then every one is needed.
        let number =
            if has_energy && field != Field::Calories { row.or_unknown(row.number(field)) } else { row.number(field) };
        *figure = number?.filter(|number| holds != Holds::Days || field != Field::Calories || *number > 0.0);
    }
    let micronutrients = micronutrients(row)?;
    let has_figures = match holds {
        Holds::Days => nutrients[..4].iter().flatten().any(|number| *number > 0.0),
        _ => nutrients.iter().chain(&micronutrients).any(Option::is_some),
    };
    if !has_figures && !is_kept_by_name(row) {
        return Ok(None);
    }
    let (name, meal) = names(row)?;
    let (amount, unit) = helping(row)?;
    let cells: Vec<String> =
        micronutrients.iter().map(|cell| cell.map_or("null".into(), |cell| cell.to_string())).collect();
    Ok(Some(Record {
        name: Some(name),
        amount: Some(amount),
        unit: Some(unit),
        grams: row.table.place(Field::Amount).map_or(Ok(None), |_| row.or_unknown(row.positive(Field::Grams)))?,
        meal,
        meal_type: row
            .text(Field::MealType)
            .and_then(|text| MEAL_TYPES.into_iter().find(|own| own.eq_ignore_ascii_case(text))),
        note: row.whole_text(Field::Note).map(|note| format!("{note:.8000}")),
        estimated: row.is_true(Field::Estimated)?,
        incomplete: row.name(Field::Incomplete),
        carbs_basis: row.name(Field::CarbsBasis),
        nutrients,
        is_in_kj: row.table.columns(Field::Calories).next().is_some_and(|column| column.unit == "kj"),
        micronutrients: Some(format!("{{{}}}", cells.join(","))),
        ..Record::new("food", when)
    }))
}

/// The food's and the meal's.
fn names(row: &Row) -> Read<(String, Option<String>)> {
    let coded = row.table.format.meal_codes.iter().find(|(code, _)| row.text(Field::Meal) == Some(code));
    match (row.table.format.holds, coded.map(|(_, meal)| (*meal).into()).or_else(|| row.name(Field::Meal))) {
        (Holds::Foods, meal) => {
            let name = row.name(Field::Food).or(coded.map(|(_, meal)| format!("{meal} total")));
            Ok((name.ok_or_else(|| row.missing(Field::Food))?, meal))
        }
        (Holds::Meals, None) => Err(row.missing(Field::Meal)),
        (_, Some(meal)) if !meal.eq_ignore_ascii_case("total") => Ok((format!("{meal:.190} total"), Some(meal))),
        _ => Ok((DAY_TOTAL.into(), Some(DAY_TOTAL.into()))),
    }
}

/// An app allows an amount of nothing, which then stays one serving.
fn helping(row: &Row) -> Read<(f64, String)> {
    let read = match (row.table.place(Field::Amount), row.table.place(Field::Unit)) {
        (Some(place), None) => row.name(Field::Amount).map_or(Ok((None, None)), |text| written(row, &text, place)),
        (None, _) => row.number(Field::Grams).map(|grams| (grams, Some("g".into()))),
        _ => row.number(Field::Amount).map(|amount| (amount, row.name(Field::Unit))),
    };
    let (amount, unit) = row.or_unknown(read.map(Some))?.unwrap_or_default();
    match amount.filter(|amount| *amount > 0.0) {
        Some(amount) => Ok((amount, unit.unwrap_or("serving".into()))),
        None if row.table.format.is_ours() => Err(row.missing(Field::Amount)),
        None => Ok((1.0, "serving".into())),
    }
}

/// "600.00 g", "4.00 medium" or "2.00 x 0.25 Cup". Text that starts with no plain number is one of itself.
fn written(row: &Row, text: &str, place: usize) -> Read<(Option<f64>, Option<String>)> {
    let (number, unit) = text.split_once(' ').map_or((text, None), |(number, unit)| (number, Some(unit)));
    if number.contains(|letter: char| !letter.is_ascii_digit() && !".,+-'".contains(letter)) {
        return Ok((Some(1.0), Some(text.into())));
    }
    // A spreadsheet leaves text as it is, so this has the app's own decimal point.
    let amount = number.parse().ok().filter(|amount| (0.0..1e9).contains(amount));
    let amount = amount.map_or_else(|| row.number_in(number, place), Ok)?;
    Ok((Some(amount), unit.map(|unit| unit.trim_start_matches("x ").into())))
}

fn micronutrients(row: &Row) -> Read<Vec<Option<f64>>> {
    let amount_at = |place| match row.known(place).map(|text| row.number_in(text, place)).transpose() {
        Err(Trouble::Bad(_)) => {
            let title = row.table.header.written[place].trim();
            row.remark(format!("Some cells of {title} are not amounts, and were left unknown."));
            Ok(None)
        }
        amount => amount,
    };
    row.table.micronutrients.iter().map(|column| amount_at(column.place)).collect()
}
