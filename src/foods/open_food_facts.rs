//! Asks for a barcode, or searches. SQL decides when to ask, and reads the answer.

use reqwest::{Client, StatusCode};
use serde_json::{Map, Value};
use url::Url;

use crate::net::fetch::{body_within, client_builder, user_agent};

const MAX_REPLY_BYTES: usize = 1 << 20;
/// The second is said of a cosmetic, pet food or another product of the service's sister sites.
const NO_SUCH_FOOD: [&str; 2] = ["product_not_found", "product_found_with_a_different_product_type"];
const FIELDS: [&str; 13] = [
    "code",
    "product_name",
    "product_name_en",
    "brands",
    "quantity",
    "product_quantity",
    "product_quantity_unit",
    "serving_size",
    "serving_quantity",
    "serving_quantity_unit",
    "nutrition_data_per",
    "nutriments",
    "nutrition",
];

#[derive(Clone)]
pub struct Service {
    pub url: String,
    pub contact: Option<String>,
}

/// An error says why there was no answer.
type Answer<T> = Result<T, String>;

impl Service {
    /// The first of the spellings that the service knows.
    pub async fn product(&self, spellings: &[String]) -> Answer<Option<Value>> {
        for code in spellings {
            let mut reply = self.get(&format!("{}/api/v3.6/product/{code}", self.url), &Map::new()).await?;
            // Only the service's own word counts as "no such product": a proxy's 404 must not be cached as that.
            let is_unknown = reply["status"] == 0 || NO_SUCH_FOOD.iter().any(|id| reply["result"]["id"] == *id);
            match reply.get_mut("product").and_then(trimmed) {
                _ if is_unknown => {}
                Some(product) => return Ok(Some(product)),
                None => return Err("its reply was not a product".into()),
            }
        }
        Ok(None)
    }

    /// The search index has a host of its own.
    pub async fn search_index(&self, parameters: &Map<String, Value>) -> Answer<Value> {
        let host = self.url.replace("//world.openfoodfacts.", "//search.openfoodfacts.");
        hits(self.get(&format!("{host}/search"), parameters).await?, "hits")
    }

    pub async fn search_legacy(&self, parameters: &Map<String, Value>) -> Answer<Value> {
        hits(self.get(&format!("{}/cgi/search.pl", self.url), parameters).await?, "products")
    }

    async fn get(&self, address: &str, parameters: &Map<String, Value>) -> Answer<Value> {
        let pairs = parameters.iter().filter_map(|(name, value)| Some((name, value.as_str()?)));
        let mut url =
            Url::parse(&format!("{address}?fields={}", FIELDS.join(","))).map_err(|cause| cause.to_string())?;
        url.query_pairs_mut().extend_pairs(pairs);
        let client: Client =
            client_builder().user_agent(user_agent(self.contact.as_deref())).build().map_err(reason)?;
        let response = client.get(url).send().await.map_err(reason)?;
        if ![StatusCode::OK, StatusCode::NOT_FOUND].contains(&response.status()) {
            return Err(format!("HTTP {}", response.status().as_u16()));
        }
        let body = body_within(response, MAX_REPLY_BYTES).await.map_err(reason)?.ok_or("its reply was over 1 MiB")?;
        // Postgres cannot hold a NUL.
        Ok(serde_json::from_str(&String::from_utf8_lossy(&body).replace("\\u0000", "")).unwrap_or_default())
    }
}

fn trimmed(record: &mut Value) -> Option<Value> {
    let fields = record.as_object_mut()?;
    fields.retain(|field, _| FIELDS.contains(&field.as_str()));
    Some(std::mem::take(fields).into())
}

fn hits(mut reply: Value, key: &str) -> Answer<Value> {
    let records = reply.get_mut(key).and_then(Value::as_array_mut).ok_or("its reply was not a list of products")?;
    Ok(records.iter_mut().filter_map(trimmed).collect())
}

fn reason(error: reqwest::Error) -> String {
    if error.is_timeout() { "it timed out" } else { "it could not be reached" }.into()
}
