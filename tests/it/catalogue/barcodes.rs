//! The Open Food Facts client, against a loopback server.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use crate::support::*;

/// A member whose look-ups go to a server that gives whatever reply was set last.
struct Scanner {
    me: Member,
    reply: Arc<Mutex<(u16, String)>>,
    /// Given once each, before that.
    queued: Arc<Mutex<VecDeque<(u16, String)>>>,
    asked: Arc<Mutex<Vec<String>>>,
    world: World,
}

impl Scanner {
    fn new() -> Self {
        let (world, listener) = (World::new(), TcpListener::bind("127.0.0.1:0").unwrap());
        let mut command = world.command("me");
        command.env("MACROMCP_OFF_URL", format!("http://{}/", listener.local_addr().unwrap()));
        command.env("MACROMCP_CONTACT", "me@example.com");
        let scanner = Self {
            me: Member::start(command),
            reply: Arc::default(),
            queued: Arc::default(),
            asked: Arc::default(),
            world,
        };
        let (reply, queued, asked) = (scanner.reply.clone(), scanner.queued.clone(), scanner.asked.clone());
        std::thread::spawn(move || {
            let mut left_waiting = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let head: Vec<String> =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
                assert!(
                    head.iter()
                        .any(|line| line.starts_with("user-agent: MacroMCP/") && line.ends_with("(me@example.com)"))
                );
                let target = head[0].split(' ').nth(1).unwrap();
                asked.lock().unwrap().push(match target.strip_prefix("/api/v3.6/product/") {
                    Some(code) => code.split('?').next().unwrap().into(),
                    None => target.split('?').next().unwrap().to_owned() + target.split_once('&').unwrap().1,
                });
                let next = queued.lock().unwrap().pop_front();
                match next.unwrap_or_else(|| reply.lock().unwrap().clone()) {
                    (0, _) => left_waiting.push(stream),
                    (status, body) => drop(write!(
                        stream,
                        "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                        body.len()
                    )),
                }
            }
        });
        scanner
    }

    fn answer(&self, status: u16, body: impl ToString) {
        *self.reply.lock().unwrap() = (status, body.to_string());
    }

    fn stock(&self, product: Value) {
        self.answer(200, json!({"status": 1, "product": product}));
    }

    fn scan(&self, barcode: &str) -> Value {
        self.me.call("search_foods", json!({"barcode": barcode}))["foods"].clone()
    }

    fn queue(&self, status: u16, body: Value) {
        self.queued.lock().unwrap().push_back((status, body.to_string()));
    }

    /// The totals of so much of a product, or the reason for none.
    fn totals(&self, food: &Value, amount: f64, unit: &str) -> Value {
        let eaten =
            plain(&format!("{amount} {unit} glorp"), "glorp", amount, unit).having(json!({"food_id": food["food_id"]}));
        let draft = self.me.preview(meal(&[eaten]));
        if draft["problems"].list().is_empty() { draft["totals"].clone() } else { draft["problems"][0]["code"].clone() }
    }

    fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().clone()
    }
}

fn ean(serial: u32) -> String {
    let body = format!("2000000{serial:05}");
    let sum: u32 =
        body.chars().zip([1, 3].into_iter().cycle()).map(|(digit, weight)| digit.to_digit(10).unwrap() * weight).sum();
    format!("{body}{}", (10 - sum % 10) % 10)
}

#[test]
fn every_spelling_of_a_barcode_is_one_product_and_one_request() {
    let shop = Scanner::new();
    shop.stock(json!({"product_name": "Glorp", "nutriments": {"energy-kcal_100g": 100}}));
    for spelling in ["01234565", "012345000065", "0012345000065", "0 12345 00006 5", "00012345000065", "12345000065"] {
        assert_eq!(shop.scan(spelling)[0]["food_id"], "barcode_0012345000065", "{spelling}");
    }
    assert_eq!(shop.scan("96385074")[0]["food_id"], shop.scan("0000096385074")[0]["food_id"]);
    for wrong in ["012345000064", "96385075", "123", "glorp", "00000000"] {
        shop.me.refused("invalid_argument", "search_foods", json!({"barcode": wrong}));
    }
    assert_eq!(shop.asked(), ["0012345000065", "96385074"]);

    let saved = shop.me.call("save_food", json!({"name": "my glorp", "barcode": "012345000065", "nutrition": usual()}));
    assert_eq!(shop.scan("01234565")[0]["food_id"], saved["food_id"]);
}

#[test]
fn odd_replies_are_read_for_what_they_mean() {
    let shop = Scanner::new();
    let cases = [
        (
            json!({"serving_size": "2 biscuits (30 g)", "serving_quantity": "30", "serving_quantity_unit": "ml", "nutriments": {"energy-kcal_100g": 500}}),
            3,
            "biscuit",
            json!(225),
        ),
        (
            json!({"quantity": "33 cl", "nutriments": {"energy_100g": "209.2", "energy_unit": "kcal"}}),
            200,
            "ml",
            json!(100),
        ),
        (
            json!({"serving_size": "250ml", "serving_quantity": 250, "nutriments": {"energy-kj_100g": 418.4}}),
            2,
            "serving",
            json!(500),
        ),
        (json!({"serving_quantity": 40, "nutriments": {"energy-kcal_serving": 120}}), 100, "g", json!(300)),
        (json!({"product_name": "a\u{0}b", "nutriments": {"energy-kcal_serving": 120}}), 2, "serving", json!(240)),
    ];
    for (serial, (product, amount, unit, kcal)) in (1..).zip(cases) {
        shop.stock(product);
        let eaten = plain(&format!("{amount} {unit}s of glorp"), "glorp", amount, unit)
            .having(json!({"food_id": shop.scan(&ean(serial))[0]["food_id"]}));
        let draft = shop.me.preview(meal(&[eaten]));
        assert_eq!(
            (&draft["totals"], draft["items"][0]["ingredients"][0]["source"].text()),
            (&json!({"kcal": kcal}), "barcode")
        );
    }
}

#[test]
fn minerals_arrive_in_grams_and_gaps_are_named() {
    let shop = Scanner::new();
    shop.stock(json!({"nutriments": {"energy-kcal_100g": 80, "proteins_100g": 0, "fat_100g": 4000, "salt_100g": 1, "salt_unit": "mg", "alcohol_100g": 10}}));
    let food = shop.me.call("search_foods", json!({"food_id": shop.scan(&ean(1))[0]["food_id"]}))["foods"][0].clone();
    assert_eq!(
        json!([food["nutrition"], food["missing"]]),
        json!([{"kcal": 80, "protein_g": 0, "alcohol_g": 7.9}, ["carbs_g", "fat_g"]])
    );
    assert_eq!(food["micronutrients"], json!([{"nutrient": "sodium", "amount": 400, "unit": "mg"}]));

    shop.stock(json!({"product_name": "Glorp"}));
    let empty = shop.scan(&ean(2))[0].clone();
    assert_eq!(empty["missing"][0], "kcal");
    shop.me.finds_each(&[(
        plain("10 g glorp", "glorp", 10, "g").having(json!({"food_id": empty["food_id"]})),
        "unresolved_food",
    )]);
}

#[test]
fn no_product_is_cached_for_a_day_and_no_answer_never() {
    let shop = Scanner::new();
    let huge = format!("\"{}\"", "x".repeat(1 << 20));
    for (status, body) in [(429, ""), (503, "<html>"), (404, "<html>"), (200, "[]"), (200, &huge), (0, "never answers")]
    {
        shop.answer(status, body);
        shop.me.refused("unavailable", "search_foods", json!({"barcode": ean(1)}));
    }
    shop.answer(404, json!({"status": 0}));
    assert_eq!((shop.scan(&ean(1)), shop.scan(&ean(1)), shop.asked().len()), (json!([]), json!([]), 7));

    shop.world.age("barcode_products", "fetched_at", "1 day");
    shop.stock(json!({"product_name": "Glorp"}));
    assert_eq!(shop.scan(&ean(1))[0]["name"], "Glorp");
    shop.world.age("barcode_products", "fetched_at", "90 days");
    shop.answer(503, "");
    assert_eq!((shop.scan(&ean(1))[0]["name"].text(), shop.asked().len()), ("Glorp", 9));
}

#[test]
fn the_rate_limit_is_kept_and_off_means_no_request() {
    let shop = Scanner::new();
    shop.answer(200, json!({"status": 0}));
    for serial in 1..=15 {
        assert_eq!(shop.scan(&ean(serial)), json!([]));
    }
    assert!(shop.me.refused("unavailable", "search_foods", json!({"barcode": ean(16)})).contains("15"));
    shop.world.age("barcode_requests", "sent_at", "1 minute");
    shop.scan(&ean(16));
    let offline = shop.world.connect("me").call("search_foods", json!({"barcode": ean(17)}));
    assert!(offline["next"].text().contains("label"));
    assert_eq!(shop.asked().len(), 16);
}

#[test]
fn a_product_whose_energy_does_not_fit_its_macros_is_asked_about_as_a_label_is() {
    let shop = Scanner::new();
    shop.stock(
        json!({"nutriments": {"energy-kcal_100g": 130, "proteins_100g": 6, "carbohydrates_100g": 52, "fat_100g": 32}}),
    );
    let glorp = plain("150 g glorp", "glorp", 150, "g").having(json!({"food_id": shop.scan(&ean(1))[0]["food_id"]}));
    shop.me.finds_each(&[(glorp, "energy_mismatch")]);
}

fn per(ending: &str, [kcal, protein, carbs, fat]: [f64; 4]) -> Value {
    let keys = ["energy-kcal", "proteins", "carbohydrates", "fat"].map(|key| format!("{key}{ending}"));
    keys.into_iter().zip([kcal, protein, carbs, fat]).collect()
}

#[test]
fn a_powder_is_weighed_and_its_drink_is_served_or_poured() {
    let shop = Scanner::new();
    let (dry, made_up) = (per("_100g", [360.0, 10.0, 71.0, 4.0]), per("_prepared_100g", [60.0, 3.0, 7.5, 2.0]));
    let tin = json!({"product_name": "Glorp", "quantity": "300 g", "serving_size": "250 ml", "serving_quantity": 250});
    shop.stock(tin.with(json!({"nutriments": dry.with(made_up.clone())})));
    let both = shop.scan(&ean(1));
    let kcal = |food: &Value, sizes: &[(f64, &str)]| -> Value {
        let totals = sizes.iter().map(|(amount, unit)| shop.totals(food, *amount, unit));
        totals.map(|totals| totals.get("kcal").unwrap_or(&totals).clone()).collect()
    };
    assert_eq!(both.each("/name"), json!(["Glorp", "Glorp (as prepared)"]));
    assert_eq!(
        kcal(&both[0], &[(10.0, "g"), (1.0, "serving"), (100.0, "ml"), (0.1, "package"), (1.0, "tbsp")]),
        json!([36, 150, 60, 108, "unresolved_amount"])
    );
    assert_eq!(shop.totals(&both[0], 1.0, "serving")["protein_g"], 7.5);

    for (serial, nutriments, wanted) in
        [(2, dry, json!([36, "unresolved_amount"])), (3, made_up, json!(["unresolved_amount", 150]))]
    {
        shop.stock(tin.with(json!({"nutriments": nutriments})));
        assert_eq!(kcal(&shop.scan(&ean(serial))[0], &[(10.0, "g"), (1.0, "serving")]), wanted);
    }
}

#[test]
fn a_slip_in_a_record_is_mended_or_left_unknown_and_named() {
    let shop = Scanner::new();
    let usual = per("_100g", [200.0, 12.0, 20.0, 8.0]);
    let tub = json!({"quantity": "0,9 l", "product_quantity": 900, "nutriments": usual});
    let with = |more: Value| json!({"nutriments": usual.with(more)});
    let cases = [
        (tub.with(json!({"serving_size": "60 g (100 ml)"})), "package", json!(1080), json!(null)),
        (tub.with(json!({"serving_size": "60 g"})), "package", json!("unresolved_amount"), json!(["package"])),
        (
            json!({"quantity": "1 l", "serving_size": "250 mg", "serving_quantity": 0.25, "nutriments": per("_serving", [100.0, 0.0, 25.0, 0.0])}),
            "serving",
            json!(100),
            json!(["serving"]),
        ),
        (
            tub.with(json!({"serving_size": "250 mg", "serving_quantity": 0.25})),
            "serving",
            json!("unresolved_amount"),
            json!(["serving"]),
        ),
        (with(json!({"energy-kcal_100g": 0, "energy-kj_100g": 836.8})), "kg", json!(2000), json!(null)),
        (with(json!({"energy-kcal_100g": 837, "energy-kj_100g": 836.8})), "kg", json!(2000), json!(null)),
        (with(json!({"iron_100g": 2, "salt_100g": 1})), "kg", json!(2000), json!(["micronutrients"])),
        (with(json!({"sodium_100g": 30})), "kg", json!(2000), json!(["micronutrients"])),
        (
            with(json!({"sugars_100g": 45, "saturated-fat_100g": 20})),
            "kg",
            json!(2000),
            json!(["sugar_g", "saturated_fat"]),
        ),
        (with(json!({"proteins_100g": 99})), "kg", json!(2000), json!(["macros"])),
    ];
    for (serial, (product, unit, kcal, doubts)) in (1..).zip(cases) {
        shop.stock(product.clone());
        let food = &shop.scan(&ean(serial))[0];
        let totals = shop.totals(food, 1.0, unit);
        assert_eq!((totals.get("kcal").unwrap_or(&totals), &food["doubts"]), (&kcal, &doubts), "{product}");
    }
}

#[test]
fn the_current_apis_shape_reads_like_the_earlier_one() {
    let shop = Scanner::new();
    let typed = |value: f64, unit: &str| json!({"value": value, "unit": unit, "source": "packaging"});
    let nutrients = json!({"energy-kcal": typed(200.0, "kcal"), "proteins": typed(12.0, "g"), "fat": typed(8.0, "g"),
        "carbohydrates-total": typed(20.0, "g"), "sodium": typed(250.0, "mg"), "fiber": {"value": 9, "source": "estimate"}});
    let set = json!({"per": "100g", "preparation": "as_sold", "nutrients": nutrients});
    let guessed = json!({"per": "100g", "source": "estimate", "nutrients": {"sugars": typed(3.0, "g")}});
    let product = json!({"nutrition": {"aggregated_set": set, "input_sets": [guessed]}});
    shop.answer(200, json!({"status": "success", "product": product}));
    let food = &shop.me.call("search_foods", json!({"food_id": shop.scan(&ean(1))[0]["food_id"]}))["foods"][0];
    assert_eq!(food["nutrition"], json!({"kcal": 200, "protein_g": 12, "carbs_g": 20, "fat_g": 8}));
    assert_eq!(food["micronutrients"][0]["amount"], 250);
    shop.answer(404, json!({"status": "failure", "result": {"id": "product_not_found"}}));
    assert_eq!(shop.scan(&ean(2)), json!([]));
}

#[test]
fn products_are_searched_by_name_only_on_request_and_log_like_any_other() {
    let shop = Scanner::new();
    shop.me.call("update_profile", json!({"country": "DE"}));
    let search = |query: &str| shop.me.try_call("search_foods", json!({"query": query, "online": true}));
    shop.me.call("search_foods", json!({"query": "zorb drink"}));
    assert!(shop.asked().is_empty());

    let hit = |code: String, name: &str| json!({"code": code, "product_name": name, "brands": ["Acme"], "nutriments": per("_100g", [200.0, 12.0, 20.0, 8.0])});
    let hits =
        json!([hit(ean(1), "Other drink"), hit(ean(2), "Zorb Drink"), hit("12".into(), "Zorb"), {"code": ean(3)}]);
    shop.queue(200, json!({"hits": []}));
    shop.queue(200, json!({"hits": hits}));
    shop.queue(503, json!(null));
    shop.queue(200, json!({"product": hits[1].with(json!({"serving_size": "30 g"}))}));
    let found = search("Zorb: \"drink\" (x OR y)*").unwrap()["foods"].clone();
    assert_eq!((found.each("/name"), found[0]["brand"].text()), (json!(["Zorb Drink", "Other drink"]), "Acme"));
    assert_eq!(
        [shop.totals(&found[0], 1.0, "serving"), shop.totals(&found[1], 30.0, "g")].map(|t| t["kcal"].clone()),
        [60, 60]
    );
    let asked = shop.asked();
    assert!(
        asked[0].contains("q=zorb+drink+x+or+y+countries_tags%3A%22en%3Agermany%22")
            && asked[0].contains("langs=de%2Cen")
    );
    assert!(!asked[1].contains("germany") && asked.len() == 4, "{asked:?}");

    shop.queue(503, json!(null));
    shop.queue(200, json!({"products": [hits[1]]}));
    assert_eq!([search("zorb").unwrap(), search("ZORB").unwrap()].map(|reply| reply["foods"].list().len()), [1, 1]);
    assert!(shop.asked()[5].starts_with("/cgi/search.pl") && shop.asked().len() == 6);

    shop.answer(503, "<html>");
    let refusals: Vec<String> = ["a", "b", "c", "d"].map(|query| search(query).unwrap_err().message).into();
    assert!(refusals[0].contains("HTTP 503") && refusals[3].contains("10 searches") && shop.asked().len() == 12);
    shop.me.refused("invalid_argument", "search_foods", json!({"online": true}));
}

#[test]
fn a_cosmetic_is_no_food_and_a_filter_that_is_refused_is_sent_under_its_other_name() {
    let shop = Scanner::new();
    shop.queue(404, json!({"status": "failure", "result": {"id": "product_found_with_a_different_product_type"}}));
    assert!(shop.me.call("search_foods", json!({"barcode": ean(1)}))["next"].text().starts_with("No food is known"));

    shop.me.call("update_profile", json!({"country": "DE"}));
    shop.queue(400, json!({"detail": "unknown field"}));
    shop.queue(200, json!({"hits": []}));
    shop.queue(200, json!({"hits": []}));
    assert_eq!(shop.me.call("search_foods", json!({"query": "zorb", "online": true}))["foods"], json!([]));
    let filters = shop.asked()[1..]
        .iter()
        .map(|asked| asked.split(['+', '%', '&']).nth(1).unwrap().to_owned())
        .collect::<Vec<_>>();
    assert_eq!(filters, ["countries_tags", "countries", "langs=de"]);
}

#[test]
fn the_most_trusted_set_wins_and_a_mug_of_a_mix_is_the_prepared_kind() {
    let shop = Scanner::new();
    let set = |source: &str, kcal: u32| json!({"source": source, "per": "100g", "nutrients": {"energy-kcal": {"value": kcal, "unit": "kcal"}}});
    shop.stock(
        json!({"nutrition": {"input_sets": [set("manufacturer", 410), set("packaging", 300), set("usda", 250)]}}),
    );
    assert_eq!(shop.totals(&shop.scan(&ean(1))[0], 100.0, "g")["kcal"], 410);
    let mix = |unit: &str, sold: u32, prepared: Option<u32>| {
        json!({"product_quantity": 700, "product_quantity_unit": unit, "serving_size": "250 ml",
               "nutriments": {"energy-kcal_100g": sold, "energy-kcal_prepared_100g": prepared}})
    };
    for (serial, product, outcome) in [
        (2, mix("g", 360, Some(34)), json!(85)),
        (3, mix("ml", 100, Some(20)), json!(50)),
        (4, mix("g", 360, None), json!("unresolved_amount")),
    ] {
        shop.stock(product);
        let totals = shop.totals(&shop.scan(&ean(serial))[0], 250.0, "ml");
        assert_eq!(*totals.get("kcal").unwrap_or(&totals), outcome, "{serial}");
    }
}

#[test]
fn carbs_have_their_fibre_if_the_record_or_the_codes_country_says_so() {
    let shop = Scanner::new();
    let carbs = |code: &str, field: &str| {
        let figures = json!({"energy-kcal_100g": 248, "proteins_100g": 11, field: 42, "fat_100g": 4, "fiber_100g": 6});
        shop.stock(json!({"nutriments": figures}));
        shop.scan(code)[0]["nutrition"]["carbs_g"].clone()
    };
    let found = [
        carbs("5000000000005", "carbohydrates_100g"),
        carbs("5000000000012", "carbohydrates-total_100g"),
        carbs("012345678905", "carbohydrates_100g"),
    ];
    assert_eq!(found, [48, 42, 42], "as a member who counts fibre sees them");
}
