//! Lays the JSON of `yazio-exporter` out as tables. A day's foods are ids in one file, and their figures are in another.

use anyhow::{Context, Result, bail};
use chrono::NaiveDate;
use serde_json::{Map, Value};

use super::files::Document;

/// The title of the last column, by which `formats` knows these tables.
const MARK: &str = "yazio exporter";
/// In that column, on the foods of a day that cannot be listed in full.
pub const UNLISTED: &str = "foods of days that products.json does not cover in full, whose meal totals count instead";
/// Our titles and the app's keys. Every mass is in grams.
#[rustfmt::skip]
const FIGURES: [(&str, &str); 38] = [
    ("energy kcal", "energy.energy"), ("protein g", "nutrient.protein"), ("carbs g", "nutrient.carb"),
    ("fat g", "nutrient.fat"), ("fiber g", "nutrient.dietaryfiber"), ("sugar g", "nutrient.sugar"),
    ("alcohol g", "nutrient.alcohol"), ("saturated fat", "nutrient.saturated"),
    ("monounsaturated fat", "nutrient.monounsaturated"), ("polyunsaturated fat", "nutrient.polyunsaturated"),
    ("cholesterol", "nutrient.cholesterol"), ("sodium", "nutrient.sodium"), ("salt", "nutrient.salt"),
    ("water g", "nutrient.water"), ("calcium", "mineral.calcium"), ("iron", "mineral.iron"),
    ("potassium", "mineral.potassium"), ("magnesium", "mineral.magnesium"), ("phosphorus", "mineral.phosphorus"),
    ("zinc", "mineral.zinc"), ("copper", "mineral.copper"), ("manganese", "mineral.manganese"),
    ("selenium", "mineral.selenium"), ("iodine", "mineral.iodine"), ("choline", "mineral.choline"),
    ("vitamin a", "vitamin.a"), ("thiamin", "vitamin.b1"), ("riboflavin", "vitamin.b2"), ("niacin", "vitamin.b3"),
    ("pantothenic acid", "vitamin.b5"), ("vitamin b6", "vitamin.b6"), ("biotin", "vitamin.b7"),
    ("folate", "vitamin.b11"), ("vitamin b12", "vitamin.b12"), ("vitamin c", "vitamin.c"), ("vitamin d", "vitamin.d"),
    ("vitamin e", "vitamin.e"), ("vitamin k", "vitamin.k"),
];

type Row = Vec<String>;

/// Any other document comes back as it is.
pub fn laid_out(documents: Vec<Document>) -> Result<Vec<Document>> {
    let is_json = |document: &Document| document.text.trim_start().starts_with('{');
    let (files, mut tables): (Vec<_>, Vec<_>) = documents.into_iter().partition(is_json);
    let (mut products, mut others) = (Map::new(), Vec::new());
    for file in files {
        let mut json: Map<String, Value> =
            serde_json::from_str(&file.text).with_context(|| format!("{} is damaged JSON", file.name))?;
        if !json.get("products").is_some_and(Value::is_object) {
            others.push((file, json));
            continue;
        }
        for listed in json.values_mut().filter_map(Value::as_object_mut) {
            products.append(listed);
        }
    }
    for (file, json) in others {
        let is_by_date = json.keys().all(|key| key.parse::<NaiveDate>().is_ok());
        if is_by_date && json.values().all(Value::is_object) {
            tables.extend(tables_of_days(&file.name, &json, &products)?);
        } else if is_by_date && file.name.to_lowercase().contains("weight") {
            let rows = json.iter().map(|(date, kg)| vec![date.clone(), cell(kg), String::new()]);
            tables.push(table(file.name, "date,weight kg", rows)?);
        } else if file.was_named {
            bail!(
                "{}: The only JSON that is read is yazio-exporter's days.json, products.json and weight.json.",
                file.name
            );
        }
    }
    if tables.is_empty() && !products.is_empty() {
        bail!("products.json says what foods hold, but not when they were eaten. Import it together with days.json.");
    }
    Ok(tables)
}

fn tables_of_days(name: &str, days: &Map<String, Value>, products: &Map<String, Value>) -> Result<Vec<Document>> {
    let (mut foods, mut meals, mut readings) = (Vec::new(), Vec::new(), Vec::new());
    for (date, day) in days {
        let summary = &day["daily_summary"];
        let totals: Vec<Row> = (summary["meals"].as_object().into_iter().flatten())
            .filter(|(_, meal)| meal["nutrients"]["energy.energy"].as_f64().is_some_and(|kcal| kcal > 0.0))
            .map(|(meal, total)| [vec![date.clone(), meal.clone()], figures(total), vec![String::new()]].concat())
            .collect();
        let mut eaten = foods_of(date, &day["consumed"], products);
        // Foods take the place of their totals, so some of them alone would make the day too small.
        let is_unlisted = !totals.is_empty() && eaten.iter().any(|food| food[2].is_empty());
        eaten.iter_mut().for_each(|food| food.push(if is_unlisted { UNLISTED } else { "" }.into()));
        foods.append(&mut eaten);
        meals.extend(totals);
        let water = day["water"].get("water_intake").unwrap_or(&summary["water_intake"]);
        if [water, &summary["steps"]].iter().any(|amount| amount.as_f64().is_some_and(|amount| amount > 0.0)) {
            readings.push(vec![date.clone(), cell(water), cell(&summary["steps"]), String::new()]);
        }
    }
    let titles = FIGURES.map(|(title, _)| title).join(",");
    let parts = [
        ("foods", format!("date,meal,food,amount,unit,{titles}"), foods),
        ("meals", format!("date,meal,{titles}"), meals),
        ("water and steps", "date,water ml,steps".into(), readings),
    ];
    let filled = parts.into_iter().filter(|(.., rows)| !rows.is_empty());
    filled.map(|(part, titles, rows)| table(format!("{name} ({part})"), &titles, rows)).collect()
}

/// The figures are those of one unit: a gram or millilitre, a recipe's portion, or a quick entry. An unknown product
/// has no name.
fn foods_of(date: &str, consumed: &Value, products: &Map<String, Value>) -> Vec<Row> {
    let listed = |key: &str| consumed[key].as_array().into_iter().flatten();
    let known = |id: &Value| id.as_str().and_then(|id| products.get(id)).unwrap_or(&Value::Null);
    let row = |entry: &Value, food: &Value, amount: String, unit: &str| {
        [vec![date.into(), cell(&entry["daytime"]), cell(&food["name"]), amount, unit.into()], figures(food)].concat()
    };
    let weighed = listed("products").map(|entry| {
        let product = known(&entry["product_id"]);
        row(entry, product, cell(&entry["amount"]), product["base_unit"].as_str().unwrap_or("g"))
    });
    let cooked = listed("recipe_portions")
        .map(|entry| row(entry, known(&entry["recipe_id"]), cell(&entry["portion_count"]), "portion"));
    weighed
        .chain(cooked)
        .chain(listed("simple_products").map(|entry| row(entry, entry, "1".into(), "serving")))
        .collect()
}

fn figures(food: &Value) -> Row {
    FIGURES.iter().map(|(_, key)| cell(&food["nutrients"][*key])).collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.replace(['\r', '\n'], " "),
        // With three decimals, it could be taken for a thousand and more.
        Value::Number(number) => number.as_f64().map(|number| format!("{number:.12}")).unwrap_or_default(),
        _ => String::new(),
    }
}

fn table(name: String, titles: &str, rows: impl IntoIterator<Item = Row>) -> Result<Document> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(titles.split(',').chain([MARK]))?;
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    Ok(Document { name, text: String::from_utf8(writer.into_inner()?)?, was_named: true })
}
