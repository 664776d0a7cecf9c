use crate::support::*;

struct Phone {
    world: World,
    remote: Remote,
    name: String,
    me: Member,
    token: String,
}

impl Phone {
    fn new() -> Self {
        let (world, remote, name) = remote();
        let (me, token) = (world.connect(&name), world.run(&["token", "create", &name, "--measurements"]));
        Self { world, remote, name, me, token }
    }

    fn send(&self, body: impl Into<reqwest::Body>) -> Answer {
        send(self.remote.post("/measurements").bearer_auth(&self.token).body(body))
    }

    /// Returns how many were added.
    fn post(&self, body: &Value) -> u64 {
        let answer = self.send(body.to_string());
        answer.json()["added"].as_u64().unwrap_or_else(|| panic!("{answer:?}"))
    }

    fn measured(&self, date: &str) -> Vec<String> {
        let day = self.me.call("get_day", json!({"date": date, "include": ["removed"]}));
        assert_eq!(day["removed"], json!([]));
        let mut all: Vec<_> =
            day["measurements"].list().iter().map(|one| format!("{} {}", one["value"], one["unit"].text())).collect();
        all.sort();
        all
    }
}

fn metric(name: &str, units: &str, points: &[(String, f64)]) -> Value {
    let data: Vec<Value> =
        points.iter().map(|(date, qty)| json!({"date": date, "qty": qty, "source": "Phone"})).collect();
    json!({"name": name, "units": units, "data": data})
}

fn export(metrics: &[Value]) -> Value {
    json!({"data": {"metrics": metrics}})
}

#[test]
fn a_week_of_posts_sent_twice_and_out_of_order_gives_the_right_days() {
    let phone = Phone::new();
    let mut posts = Vec::new();
    for day in 10..17 {
        let at = |time: &str| format!("2025-06-{day} {time} +0200");
        let weight = metric("weight_body_mass", "kg", &[(at("7:05:00\u{202f}AM"), 70.0 + f64::from(day))]);
        let steps = |points: &[(&str, f64)]| {
            metric("step_count", "count", &points.iter().map(|(time, count)| (at(time), *count)).collect::<Vec<_>>())
        };
        posts.extend(match day % 2 {
            // The day's sum as it grows, or its hours in pieces.
            0 => [1200.4, 5100.0, 9000.2].map(|sum| export(&[steps(&[("00:00:00", sum)]), weight.clone()])),
            _ => [
                export(&[steps(&[("08:00:00", 2000.0), ("09:00:00", 400.0)]), weight.clone()]),
                export(&[steps(&[("09:00:00", 3000.0), ("13:00:00", 1000.0)])]),
                export(&[steps(&[("23:00:00", 3000.0)]), weight.clone()]),
            ],
        });
    }
    for nth in 0..posts.len() {
        phone.post(&posts[nth * 8 % posts.len()]);
    }
    assert_eq!(posts.iter().rev().map(|post| phone.post(post)).sum::<u64>(), 0);
    for day in 10..17 {
        assert_eq!(phone.measured(&format!("2025-06-{day}")), [format!("{} kg", 70 + day), "9000 steps".into()]);
    }
    let imports = phone.me.call("manage_data", json!({"action": "status"}))["imports"].clone();
    assert_eq!(imports.each("/files"), json!([["Posts from a phone"]]));
}

#[test]
fn what_was_also_imported_counts_once_whichever_came_first() {
    let phone = Phone::new();
    let post = |date: &str| {
        let at = |time: &str| format!("{date} {time} +0200");
        let steps = metric("step_count", "count", &[(at("00:00:00"), 8000.0)]);
        phone.post(&export(&[steps, metric("weight_body_mass", "lb", &[(at("00:00:00"), 176.37)])]))
    };
    assert_eq!(post("2025-06-10"), 2);
    let sheet = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    std::fs::write(&sheet, "Date,Weight (kg),Steps\n2025-06-10,80,8000\n2025-06-11,80,8040\n").unwrap();
    succeeds(phone.world.command(&phone.name).arg("import").arg(sheet.path()));
    assert_eq!(post("2025-06-11"), 0);
    assert_eq!(
        [phone.measured("2025-06-10"), phone.measured("2025-06-11")],
        [["176.37 lb", "8000 steps"], ["80 kg", "8040 steps"]]
    );
}

#[test]
fn two_devices_own_samples_count_once_and_other_metrics_are_named() {
    let phone = Phone::new();
    let sample = |time: &str, qty: u32, source: &str| json!({"date": format!("{DAY} {time} +0200"), "qty": qty, "source": source});
    let data = [
        sample("08:01:12", 500, "Watch"),
        sample("08:01:40", 480, "Phone"),
        sample("08:20:03", 100, "Watch"),
        sample("17:02:09", 50, "Phone"),
    ];
    let heart = json!({"name": "heart_rate", "units": "count/min", "data": [{"date": "whenever", "Avg": 61}]});
    let answer =
        phone.send(export(&[json!({"name": "step_count", "units": "count", "data": data}), heart]).to_string());
    assert_eq!(
        (answer.json(), phone.measured(DAY)),
        (json!({"added": 1, "ignored": ["heart_rate"]}), vec!["650 steps".into()])
    );
}

#[test]
fn the_small_shape_takes_numbers_as_a_phone_writes_them() {
    let phone = Phone::new();
    assert_eq!(phone.post(&json!({"steps": "8.421", "weight": "81,2", "body_fat": 21})), 3);
    assert_eq!(
        phone.post(&json!([{"steps": 9000}, {"date": "2025-06-09T23:30:00Z", "weight": 180, "weight_unit": "lb"}])),
        2
    );
    assert_eq!(
        phone.measured(&phone.world.sql("select (now() at time zone 'Europe/Berlin')::date")),
        ["21 %", "81.2 kg", "9000 steps"]
    );
    assert_eq!(phone.measured(DAY), ["180 lb"]);
}

#[test]
fn a_bad_or_oversized_post_stores_nothing_and_says_why() {
    let phone = Phone::new();
    let with_good = |bad: Value| json!([{"date": DAY, "steps": 5000}, bad]).to_string();
    for (body, status, words) in [
        (with_good(json!({"date": DAY, "weight": 8000, "weight_unit": "kg"})), 400, "weight"),
        (with_good(json!({"date": "10/06/2025", "steps": 1})), 400, "date"),
        (with_good(json!({"date": "2099-01-01", "steps": 1})), 400, "2099"),
        (with_good(json!({"kcal": 300})), 400, "kcal"),
        (with_good(json!({"weight": 80, "weight_unit": "cups"})), 400, "cups"),
        (export(&[metric("step_count", "count", &[(DAY.into(), -5.0)])]).to_string(), 400, "not possible"),
        (json!({"data": {"metrics": [{"name": "step_count", "data": [{"qty": 5}]}]}}).to_string(), 400, "date"),
        ("steps=5".into(), 400, "JSON"),
        (" ".repeat((10 << 20) + 1), 413, "over"),
    ] {
        let answer = phone.send(body);
        assert!(answer.status == status && answer.text.contains(words), "{words}: {answer:?}");
    }
    assert_eq!(
        phone.world.sql("select (select count(*) from measurements) + (select count(*) from posted_steps)"),
        "0"
    );
}

#[test]
fn its_token_does_nothing_else_and_no_other_token_posts() {
    let phone = Phone::new();
    let Phone { remote, token, .. } = &phone;
    assert_eq!(remote.knock(token).status, 401);
    assert_eq!(send(remote.mcp(&format!("/mcp/{token}"), &tool_call("get_day", json!({})))).status, 404);
    assert!(
        send(remote.get("/dashboard").header("cookie", format!("macromcp_session={token}"))).text.contains("Sign in")
    );
    let bearer = phone.world.run(&["token", "create", &phone.name]);
    assert_eq!(send(remote.post("/measurements").bearer_auth(bearer).json(&json!({"steps": 5}))).status, 401);
}
