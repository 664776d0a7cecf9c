//! For every tool and every id argument, an id of someone else's gives the reply of one that never existed.

use crate::support::*;

const SECRET: &str = "zapiekanka";

fn is_an_id(pointer: &str) -> bool {
    ["/id", "_id", "/same_as", "/confirm_token", "/keep", "/swap"].iter().any(|end| pointer.ends_with(end))
        && pointer != "/request_id"
}

fn never_issued(id: &str) -> String {
    match id.split_once('_') {
        Some((kind, _)) => format!("{kind}_987654"),
        None => id.chars().map(|digit| if digit == '-' { digit } else { 'a' }).collect(),
    }
}

fn outcome(me: &Member, tool: &str, arguments: Value, id: &str) -> String {
    match me.try_call(tool, arguments) {
        Ok(reply) => format!("{} {}", reply["status"], reply["problems"]).replace(id, "ID"),
        Err(refusal) => refusal.error.to_string().replace(id, "ID"),
    }
}

#[test]
fn another_households_ids_and_data_do_not_exist() {
    let world = World::new();
    let theirs = one_of_everything(&world.member_in("UTC"), SECRET);
    let me = world.member_in("UTC");
    let mine = one_of_everything(&me, "ugali");
    for tool in me.tools() {
        let calls = working_calls(&tool.name, &mine);
        for arguments in &calls {
            assert!(!me.call(&tool.name, arguments.clone()).to_string().contains(SECRET), "{}", tool.name);
        }
        for (pointer, _) in arguments_in(&json!(tool.input_schema)).iter().filter(|(pointer, _)| is_an_id(pointer)) {
            let mut was_looked_up = false;
            for (arguments, id) in calls
                .iter()
                .flat_map(|arguments| theirs.as_object().unwrap().values().map(move |id| (arguments, id.text())))
            {
                let [foreign, unused] = [id.to_owned(), never_issued(id)].map(|id| {
                    with_argument(arguments, pointer, json!(id))
                        .map(|arguments| outcome(&me, &tool.name, arguments, &id))
                });
                assert_eq!(foreign, unused, "{} {pointer} {id}", tool.name);
                was_looked_up |= foreign.is_some_and(|reply| reply.contains("not_found"));
            }
            assert!(was_looked_up, "working_calls has no call of {} that looks {pointer} up", tool.name);
        }
    }
}

#[test]
fn a_housemate_shares_the_kitchen_and_nothing_else() {
    let world = World::new();
    let [housemate, me] = world.housemates();
    let (theirs, mine) = (one_of_everything(&housemate, SECRET), one_of_everything(&me, "ugali"));
    let theirs =
        theirs.with(json!({"past": housemate.eat(50, "bigos", "now")["items"][0]["ingredients"][0]["food_id"]}));
    let private =
        ["meal", "log", "item", "past", "committed", "draft", "measurement", "note", "set", "plan", "planned"];
    for tool in me.tools() {
        let pointers = arguments_in(&json!(tool.input_schema)).into_iter().map(|(pointer, _)| pointer);
        for pointer in pointers.filter(|pointer| is_an_id(pointer)) {
            for (arguments, kind) in
                working_calls(&tool.name, &mine).iter().flat_map(|call| private.map(|kind| (call, kind)))
            {
                let [foreign, unused] = [theirs[kind].text().to_owned(), never_issued(theirs[kind].text())].map(|id| {
                    with_argument(arguments, &pointer, json!(id))
                        .map(|arguments| outcome(&me, &tool.name, arguments, &id))
                });
                assert_eq!(foreign, unused, "{} {pointer} {kind}", tool.name);
            }
        }
    }
}

#[test]
fn a_shared_plan_has_no_usual_meal_or_unshared_target_and_goes_with_its_maker() {
    let world = World::new();
    let [maker, other] = [(); 2].map(|()| world.add("UTC", Some("home")));
    let (me, housemate) = (world.connect(&maker), world.connect(&other));
    for days in [2, 3] {
        me.commit(meal(&[weighed(300, SECRET)]).with(at(&format!("{} 19:00", world.days_ago(days)))));
    }
    assert_eq!(me.call("plan_meal", json!({"from": "today"}))["name"], SECRET);
    let plan = me.call("plan_meal", json!({"from": "today", "members": [other], "kcal": {"min": 4321, "max": 4400}}));
    let seen = housemate.call("plan_meal", json!({"keep": plan["plan_id"]})).to_string();
    assert!(!seen.contains(SECRET) && !seen.contains("4321") && !seen.contains(&format!("for {maker},")), "{seen}");

    me.commit(meal(&[weighed(100, SECRET)]).with(json!({"at": "now", "shared_with": [{"member": other}]})));
    assert_eq!(housemate.day("today")["pending_count"], 1);
    let mut erase = world.command("");
    erase.args(["user", "delete", &maker]).stdin(std::process::Stdio::piped());
    let mut erasing = erase.spawn().unwrap();
    std::io::Write::write_all(&mut erasing.stdin.take().unwrap(), maker.as_bytes()).unwrap();
    assert!(erasing.wait().unwrap().success());
    assert_eq!(
        world.sql("select count(*) from (select from meal_plans union all select from drafts) left_behind"),
        "0"
    );
}

#[test]
fn an_upgrade_erases_the_plans_and_offers_of_a_member_who_was_erased_before() {
    let world = World::created("");
    world.run(&["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/upgrades/erased-0.2.0.backup")]);
    let left = "select count(*) || ' ' || bool_or(dish::text like '%zapiekanka%') from planned_meals";
    let day = world.connect("second").day("today");
    assert_eq!((world.sql(left).as_str(), &day["pending"]), ("1 false", &Value::Null));
    assert_eq!(world.connect("second").kcal(DAY), 200);
}
