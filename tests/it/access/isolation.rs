//! One member's diary is closed to another, and nobody can rewrite it.

use crate::support::*;

#[test]
fn a_housemates_id_reads_like_one_that_never_existed() {
    let world = World::new();
    let [me, housemate] = world.housemates();
    let theirs = housemate.eat(200, "glorp", NOON);
    let their_draft = housemate.preview(meal(&[weighed(10, "glorp")]));
    let mine = me.eat(100, "lecso", NOON);
    let logging = |more: Value| meal(&[weighed(10, "ugali")]).with(more);
    let correcting = json!({"log_id": mine["log_id"], "utterance": "10 g"});
    let [meal_id, log_id, item_id, food_id] = ["/meal/id", "/log_id", "/items/0/id", "/items/0/ingredients/0/food_id"]
        .map(|pointer| theirs.pointer(pointer).unwrap());
    let copying = json!({"utterance": "same", "items": [{"said": "same", "same_as": "ID"}]});
    for (tool, arguments, ids) in [
        ("commit_log", json!({"staging_id": "ID"}), vec![&theirs["staging_id"], &their_draft["staging_id"]]),
        ("log_food", logging(json!({"staging_id": "ID"})), vec![&theirs["staging_id"], &their_draft["staging_id"]]),
        ("log_food", logging(json!({"meal_id": "ID"})), vec![meal_id]),
        ("log_food", meal(&[weighed(10, "ugali").having(json!({"food_id": "ID"}))]), vec![food_id]),
        ("log_food", copying, vec![meal_id, log_id, item_id]),
        ("supersede_log", correcting.with(json!({"log_id": "ID", "at": DAY})), vec![log_id]),
        ("supersede_log", correcting.with(json!({"meal_id": "ID"})), vec![meal_id]),
        ("supersede_log", correcting.with(json!({"changes": [{"item_id": "ID", "amount": 10}]})), vec![item_id]),
        ("rename_meal", json!({"meal_id": "ID", "name": "x"}), vec![meal_id]),
        ("remove_entry", json!({"id": "ID"}), vec![meal_id, log_id, item_id]),
    ] {
        let refusal = |id: &str| {
            me.refused("not_found", tool, serde_json::from_str(&arguments.to_string().replace("ID", id)).unwrap())
        };
        for id in ids.into_iter().map(Json::text) {
            let unused = id
                .split_once('_')
                .map_or("123e4567-e89b-42d3-a456-426614174000".into(), |(prefix, _)| format!("{prefix}_987654"));
            assert_eq!(refusal(id), refusal(&unused));
        }
    }
    assert_eq!(
        (me.kcal(DAY), me.call("search_log", json!({"query": "glorp"}))["meals"].clone()),
        (json!(200), json!([]))
    );
    me.finds(&[("10 g ugali and glorp", vec![weighed(10, "ugali")], "left:glorp")]);
}

#[test]
fn row_policies_hold_when_a_function_forgets_its_filter() {
    let world = World::new();
    let [me, other] = [(); 2].map(|()| world.add("UTC", None));
    world.connect(&other).eat(200, "lecso", NOON);
    let as_me =
        |sql: &str| run_sql(&world.url, &format!("begin; select macromcp_api.enter('{me}', null, null); {sql}"));
    for relation in ["meals", "meal_logs", "log_items", "item_ingredients", "diary_names", "eaten", "live_meals"] {
        assert_ne!(world.sql(&format!("select count(*) from {relation}")), "0");
        assert_eq!(as_me(&format!("select count(*) from {relation}")).unwrap(), "0", "{relation}");
    }
    assert!(
        as_me("insert into meals (user_id, name, name_key, type, log_date) values (2, 'x', 'x', 'lunch', now())")
            .unwrap_err()
            .contains("row-level security")
    );
    assert!(as_me("select macromcp_api.list_users()").unwrap_err().contains("permission denied"));
}

#[test]
fn no_table_view_or_function_escapes_the_policies() {
    let escapes = World::new().sql(
        "select string_agg(name, ', ') from (
           select relname::text from pg_class c where relnamespace = 'macromcp'::regnamespace and relkind = 'r' and not relrowsecurity
             and exists (select from pg_attribute where attrelid = c.oid and attname in ('user_id', 'household_id'))
           union all select relname from pg_class where relnamespace::regnamespace::text like 'macromcp%' and relkind = 'v'
             and not coalesce(reloptions, '{}') @> '{security_invoker=true}'
           union all select proname from pg_proc where pronamespace::regnamespace::text like 'macromcp%' and prosecdef) found (name)",
    );
    assert_eq!(escapes, "");
}

#[test]
fn the_database_itself_refuses_to_rewrite_history() {
    let (world, me) = diary();
    me.eat(200, "lecso", NOON);
    let tables = ["meals", "meal_logs", "log_items", "item_ingredients", "removals", "restorations"];
    let attempts = tables.iter().flat_map(|table| {
        [
            format!("update {table} set user_id = user_id"),
            format!("delete from {table}"),
            format!("truncate {table} cascade"),
        ]
    });
    for attempt in attempts.chain(["update meals set log_date = '2025-01-01'".into()]) {
        assert!(run_sql(&world.url, &attempt).unwrap_err().contains("append-only"), "{attempt}");
    }
    assert_eq!(me.kcal(DAY), 400);
}

#[test]
fn only_an_empty_database_creates_its_member() {
    let world = World::new();
    let first = race(&[world.connect("Ada"), world.connect("ada")], |member| member.kcal(DAY));
    assert_eq!((first, world.sql("select count(*) from users")), (vec![json!(0); 2], "1".into()));
    assert!(world.connect("Adda").refused("unknown_user", "get_day", json!({})).contains("Adda"));
    assert_eq!(world.connect("").kcal(DAY), 0);
    world.add("UTC", None);
    assert!(!world.connect("").refused("unknown_user", "get_day", json!({})).contains("Ada"));
}
