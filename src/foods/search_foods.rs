use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Number, Value};

use super::open_food_facts::Service;
use super::replies::Food;
use crate::error::{Error, Result};
use crate::shapes::arguments::{MealType, Scale};
use crate::shapes::diary::Warning;
use crate::tool::{Call, Effect, Tool};

pub fn tool(service: Option<Service>) -> Tool {
    let tool = Tool::new::<Arguments, Found>(
        "search_foods",
        "Look up a food",
        Effect::Reads,
        "Find a food_id by query (saved foods, recipes, the user's history, food tables) or by barcode; or show one food_id in \
full. With no argument: the user's usual meals and foods, recipes and open batches. Not needed to log a common food.",
    );
    tool.asking_outside().handled_by(move |call, arguments| Box::pin(search(service.clone(), call, arguments)))
}

/// What SQL wants of the service before it can reply.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ask {
    Index(Map<String, Value>),
    Legacy(Map<String, Value>),
    /// The code to ask for, by barcode.
    Products(BTreeMap<String, String>),
    /// Of one barcode.
    #[serde(untagged)]
    Spellings(Vec<String>),
}

/// No transaction is open while the service is asked.
async fn search(service: Option<Service>, call: Call<'_>, mut arguments: Value) -> Result<Value> {
    let Some(service) = service.filter(|_| arguments.get("barcode").is_some() || arguments["online"] == true) else {
        return call.run(&arguments).await;
    };
    arguments["service"] = service.url.as_str().into();
    let mut searches = Vec::new();
    let product = async |spellings: &[String]| match service.product(spellings).await {
        Ok(product) => product.unwrap_or(false.into()),
        Err(reason) => reason.into(),
    };
    loop {
        let mut reply = call.run_undecoded(&arguments).await?;
        let Some(ask) = reply.get_mut("ask") else { return call.decode(reply) };
        match serde_json::from_value(ask.take()).map_err(Error::internal)? {
            Ask::Spellings(spellings) => arguments["answer"] = product(&spellings).await,
            Ask::Index(parameters) => {
                searches.push(service.search_index(&parameters).await.unwrap_or_else(Value::from))
            }
            Ask::Legacy(parameters) => {
                searches.push(service.search_legacy(&parameters).await.unwrap_or_else(Value::from));
            }
            Ask::Products(codes) => {
                for (barcode, code) in codes {
                    arguments["products"][barcode] = product(&[code]).await;
                }
            }
        }
        arguments["searches"] = searches.clone().into();
    }
}

crate::arguments! {
    struct Arguments {
        query: Option<String>,
        /// Search Open Food Facts for the query: packaged products. Only if the user wants it looked up
        online: Option<bool>,
        barcode: Option<String>,
        food_id: Option<String>,
        /// Times the recipe
        scale: Option<Scale>,
        /// Or servings of it
        scale_to: Option<Scale>,
        /// Default 8, at most 50
        #[schemars(range(min = 1))]
        limit: Option<u64>,
    }
}

crate::replies! {
    struct UsualMeal {
        /// For same_as
        meal_id: String,
        r#type: MealType,
        foods: String,
        kcal: Number,
        /// Of the last 20 of its type
        times: Number,
    }

    struct Found {
        foods: Vec<Food>,
        usual_meals: Option<Vec<UsualMeal>>,
        next: Option<String>,
        warnings: Option<Vec<Warning>>,
        /// Foods whose allergens could not be checked
        unchecked: Option<Vec<String>>,
    }
}
