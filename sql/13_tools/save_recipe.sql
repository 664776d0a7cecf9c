create function recipe_warnings(p_member users, p_recipe food_versions) returns jsonb language plpgsql stable as $$
begin
  return (select warnings_json(p_member, array_agg(examined(p_member, name, reading_id, food_id, allergens))
                                 || array(select row(p_recipe.food ->> 'name', null,
                                   p_recipe.listed_allergens)::examined where p_recipe.listed_allergens <> '{}'), true)
                   - case when p_recipe.listed_allergens is null then '' else 'unchecked' end
          from jsonb_to_recordset(p_recipe.ingredients) as part (name text, food_id text, reading_id text,
                                                                 allergens text[]));
end $$;

create function macromcp_api.save_recipe(p_member_id bigint, p_args jsonb) returns jsonb language plpgsql as $$
declare
  v_member users := member_for_write(p_member_id);
  v_reply jsonb := earlier_reply(v_member, 'save_recipe', p_args);
  v_is_batch boolean := p_args @> '{"batch": true}';
  v_old foods;
  v_saved foods;
  v_remarks text;
  v_whole food;
  v_total nutrients;
  v food_versions;
  v_draft recipe_draft;
  v_given jsonb := p_args;
  v_dish_key text := p_args ->> 'food_id';
begin
  if v_reply is not null then
    return v_reply;
  elsif p_args ? 'plan_id' and p_args ?| '{food_id,ingredients}' then
    perform fail('invalid_argument', 'plan_id: it gives the ingredients. | Send it without food_id and ingredients.');
  elsif p_args ?| '{scale,scale_to}' and (not p_args ? 'food_id' or p_args ? 'ingredients') then
    perform fail('invalid_argument', 'scale and scale_to go with the food_id of a recipe, and no ingredients.');
  elsif p_args ->> 'source_url' !~* '^https?://[^[:space:]]+$' then
    perform fail('invalid_argument', 'source_url: %s is not a web address.', quoted(p_args ->> 'source_url'));
  elsif p_args ? 'plan_id' then
    v_dish_key := (meal_named(v_member, p_args ->> 'plan_id', 'plan_id')).dish_key;
    p_args := recipe_of_plan(v_member, p_args ->> 'plan_id', v_is_batch) || p_args;
  end if;
  if p_args ? 'food_id' then
    v_old := own_food(v_member, p_args ->> 'food_id', 'food_id');
    if v_old.kind = 'food' then
      perform fail('invalid_argument', 'food_id: this is a saved label. | Edit it with save_food.');
    elsif not v_is_batch then
      perform require_not_removed(v_member, p_args ->> 'food_id', 'food_id');
    end if;
    v := scaled_recipe(recipe_for(v_member, v_old), p_args);
  elsif not p_args ? 'ingredients' then
    perform fail('invalid_argument', 'ingredients is required, unless food_id names a recipe that has them.');
  end if;

  if p_args ? 'ingredients' then
    v_draft := recipe_draft(v_member, jsonb_strip_nulls(jsonb_build_object('servings', v.servings)) || p_args);
    v_reply := unaccepted(recipe_problems(
      v_member, v_draft.findings || pan_of_oil_findings(v_draft.parts, v_draft.choices)), p_args);
    if v_reply is not null then
      return v_reply;
    end if;
    v := with_ingredients(v_member, v, v_draft);
    v_remarks := nullif(array_to_string(v_draft.remarks, '; '), '');
    v_remarks := concat_ws('; ', v_remarks,
      case when v.cooked_g is not null and not p_args ? 'cooked_g' then 'the old cooked weight no longer applies' end);
    v.cooked_g := null;
    v.listed_allergens := null;
  end if;
  v.food := v.food || jsonb_build_object('name', p_args -> 'name');
  v.servings := coalesce((p_args -> 'servings')::numeric, v.servings);
  v.cooked_g := coalesce((p_args -> 'cooked_g')::numeric, v.cooked_g);
  v.method := coalesce(nullif(text_list(p_args -> 'method'), '{}'), v.method);
  v.tags := coalesce(nullif(text_list(p_args -> 'tags'), '{}'), v.tags);
  v.listed_allergens := case when p_args ? 'allergens'
    then array_remove(allergen_names(text_list(p_args -> 'allergens')), 'none') else v.listed_allergens end;
  v.minutes := coalesce((p_args -> 'minutes')::integer, v.minutes);
  v.source_url := coalesce(p_args ->> 'source_url', v.source_url);
  v_whole := jsonb_populate_record(v_whole, v.food);
  v_total := tracked_food(v_whole, 1, tracking_of(v_member));
  if v_whole.kcal > 9.5 * v.cooked_g then
    perform fail('invalid_argument', 'cooked_g: %s g cannot hold %s kcal. Give the weight of the whole dish, in grams.',
                 v.cooked_g::text, round(v_whole.kcal)::text);
  end if;

  v_saved := save_version(v_member, case when not v_is_batch and not is_built_in(v_old) then v_old end,
                          case when v_is_batch then 'batch' else 'recipe' end, null, v);
  if p_args ? 'cooked_on' and v_saved.kind <> 'batch' then
    perform fail('invalid_argument', 'cooked_on: only a batch has one. | Send it with batch: true.');
  elsif p_args ? 'cooked_on' then
    update foods set expires = batch_use_by(v_member, foods) + (parse_date(p_args ->> 'cooked_on', today_of(v_member),
                                                                           'cooked_on', 0)
      - log_date_of(created_at, v_member.timezone, v_member.rollover_hour))
    where id = v_saved.id and expires is null;
    select * into v_saved from foods where id = v_saved.id;
  end if;
  if v_is_batch or (v_saved.kind = 'batch' and p_args ?| '{ingredients,from_pantry,scale,scale_to}') then
    update foods set from_pantry = coalesce((p_args -> 'from_pantry')::boolean, v_is_batch or from_pantry)
    where id = v_saved.id;
    perform settle_batch(v_member, v_saved.id);
    perform cooked_as_batch(v_member, v_dish_key, v_saved.id)
    where v_is_batch and v_old.kind is distinct from 'batch';
    v_remarks := concat_ws('; ', nullif(v_remarks, ''), draw_remark('batch_' || v_saved.id), (
      select 'logging the planned meal takes its guests'' servings out of the batch too' from planned_meals meal
      where cooked_as = 'batch_' || v_saved.id and household_id = v_member.household_id
        and guests_of_meal(meal) <> '[]' limit 1));
  end if;
  if v_is_batch and v_old.kind = 'batch' then
    v_remarks := concat_ws('; ', nullif(v_remarks, ''), format(
      'this is a second pot. To edit %s instead, remove this one and leave out batch', p_args ->> 'food_id'));
  end if;
  if v_saved.id = v_old.id and v_old.kind = 'recipe' then
    v_remarks := array_to_string(nullif(v_remarks, '') || revise_recipes(v_member, v_saved), '; ');
  end if;
  return remembered_reply(v_member, 'save_recipe', v_given, recipe_warnings(v_member, v) || jsonb_build_object(
    'food_id', v_saved.kind || '_' || v_saved.id,
    'next', 'Saved.' || case when v_is_batch then format(' It keeps until about %s, unless update_pantry moves it to '
                                                        'the freezer.', batch_use_by(v_member, v_saved)) else '' end
      || coalesce(' Check with the user: ' || nullif(v_remarks, '') || '.', ''),
    'remark', capitalised(nullif(v_remarks, '')) || '.', 'servings', v.servings, 'cooked_g', v.cooked_g,
    'ingredients', recipe_ingredients_json(v), 'totals', totals_json(v_total),
    'per_serving', case when v.servings is not null
      then totals_json(divided(v_total, v.servings)) end));
end $$;

grant execute on function macromcp_api.save_recipe to macromcp_member;
