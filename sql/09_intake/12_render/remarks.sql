-- What was assumed, for the model to pass on.

create function told(p_opening text, p_remarks text[]) returns text language sql stable as $$
  select coalesce(p_opening || nullif(array_to_string(p_remarks, '; '), '') || '.', '')
$$;

-- Which food a name was taken to be. Like every remark on a part, each follows "I".
create function food_remarks(p_draft draft, p_at integer) returns text[] language plpgsql stable as $$
declare
  v_choice choice := p_draft.choices[p_at];
  v_food food := v_choice.food;
  v_reading readings := v_choice.reading;
  v_description description;
  v_product product;
  v_name text := short_name(p_draft.parts[p_at].name);
  v_found text[] := '{}'::text[];
begin
  if v_choice.origin = 'saved' and v_food.source = 'reference' and v_food.whole_share is null then
    return array[format('took %s as %s, as before', v_name, quoted(v_food.name))];
  elsif v_choice.origin in ('saved', 'past') and name_key(v_food.name) <> p_draft.parts[p_at].name_key then
    return array[format('took %s as your %s', v_name, v_food.name)];
  elsif v_choice.origin = 'saved' then
    return array[format('used your saved %s for %s', replace(split_part(v_food.food_id, '_', 1), 'food', 'figures'),
                        v_name)];
  elsif v_choice.origin = 'id' and v_food.source = 'barcode' then
    v_product := cached_product(split_part(v_food.food_id, '_', 2));
    return array_remove(array[
      case when v_food.name like '%(as prepared)' then format('took %s as prepared', v_name) end,
      'left out the doubtful ' || spoken_list(v_product.doubts) || ' in the record of ' || v_name], null);
  elsif v_choice.origin is distinct from 'reading' then
    return v_found;
  end if;
  v_description := p_draft.descriptions[p_at];
  if v_choice.likeness = 'similar' then
    v_found := v_found || format('kept %s as ordinary %s, whose figures are only similar', v_name,
                                 reading_name(v_reading));
  elsif v_reading.label <> '' and (cardinality(v_choice.alternatives) > 1
          or v_choice.reason in ('remembered', 'remembered_once', 'stocked', 'local', 'recalled', 'plausible')
          or (v_choice.reason = 'default' and (p_draft.purpose = 'recipe' and v_reading.state = 'cooked'
                or v_reading.asks is not null and (p_draft.parts[p_at].base).kind = 'weight'))) then
    v_found := v_found || format('took the %s as %s', ((v_description.naming).concept).name, concat_ws(
      ' ', case when strpos(v_reading.label, v_reading.state) = 0 then v_reading.state end, v_reading.label));
  end if;
  if v_description.has_fat_beside and has_own_fat(v_choice) then
    v_found := v_found || format('used figures for %s that already include cooking fat', v_name);
  end if;
  return v_found;
end $$;

create function waste_remark(p_part part, p_choice choice, p_name phrase, p_in_ounces boolean) returns text[]
language sql stable as $$
  select case when p_choice.is_absorbed then array[format(
    'counted only the %s of %s that frying absorbs, a third of the food''s protein and carbs as in USDA''s fries',
    bulk_text(grams_eaten(p_choice), null, false), short_name(p_part.name))]
  when p_choice.gross_g is not null and not p_choice.is_waste_unknown then array[format(
    'took the %s of the %s as %s',
    case when 'canned' = any (p_name.facets || (p_choice.reading).facets) then 'drained weight' else 'edible part' end,
    short_name(p_part.name),
    bulk_text(p_choice.units_eaten * (p_choice.measure).grams, null,
              p_part.unit_key in ('oz', 'lb') or p_in_ounces and (p_part.base).kind <> 'weight'))] end
$$;

-- Was the caller's size replaced by another that is noticeably different?
create function is_resized(p_part part, p_choice choice) returns boolean language sql immutable as $$
  select coalesce((p_part.base).kind <> 'weight' and p_part.keeps_size is not true and p_choice.gross_g is null
    and abs(p_part.grams_per_unit / nullif((p_choice.measure).grams, 0) - 1) > tolerance('noticed_size_share'), false)
$$;

-- A size or a basis that nobody stated.
create function size_remarks(p_draft draft, p_at integer, p_row item_ingredients) returns text[]
language plpgsql stable as $$
declare
  v_statement statement := p_draft.statements[p_at];
  v_choice choice := p_draft.choices[p_at];
  v_part part := p_draft.parts[p_at];
  v_said text := p_draft.items[p_row.item_position].said;
  v_is_guessed boolean := v_statement.how is null or v_statement.how = 'recounted'
    or v_statement.spoken_kcal is not null;
  v_is_sized boolean := v_statement.how is distinct from 'kept' and not is_exact(v_statement, v_choice.food) and case
    when (v_part.base).kind = 'weight' then false
    when (v_part.base).kind = 'volume' then p_row.unit_ml is distinct from (v_part.base).ml
      or is_resized(v_part, v_choice)
    else (v_choice.measure).sized_by <> 'unit' and (p_row.sized_by_caller or p_row.source = 'reference'
                                                    or (v_choice.measure).sized_by = 'usual'
                                                    or is_resized(v_part, v_choice)) end;
  v_found text[] := '{}'::text[];
begin
  if v_is_sized and coalesce(p_row.unit_grams, p_row.unit_ml) is not null then
    v_found := v_found || format(
      case when p_row.units_eaten > 1 then 'took the %s as %s each' when p_row.units_eaten = 1 then 'took the %s as %s'
           else 'took a whole %s as %s' end, thing_text(p_row, v_said), bulk_text(
        p_row.unit_grams,
        case when (p_row.per = '100ml' or p_row.unit_grams is null or p_draft.shortlists[p_at].expected.kind = 'drink')
                  and p_row.unit_ml is distinct from (v_part.base).ml then p_row.unit_ml end,
        uses_ounces(p_draft.member)));
  end if;
  if v_is_guessed and v_part.unit_key <> 'rest' and (v_found = '{}' or p_row.amount <> 1)
     and not (p_draft.descriptions[p_at].has_own_size and p_row.unit_key = 'serving') then
    v_found := ('guessed ' || case when is_dish(p_draft.items[p_row.item_position]) then amount_text(p_row, v_said)
                                   else 'the amount of ' || short_name(p_row.name) end) || v_found;
  end if;
  if p_row.source = 'user_stated' and v_choice.origin = 'caller'
     and (p_row.unit_share * p_row.amount, p_row.unit_share * p_row.units_eaten) <> (1, 1)
     and not exists (select from unnest((p_draft.speech).quantities)
                     where kind = 'basis' or is_for_each or value = 100) then
    v_found := v_found || format('took %s kcal as per %s of %s', tenth(p_row.kcal),
                                 regexp_replace(p_row.per, '^100', '100 '), p_row.name);
  end if;
  return v_found;
end $$;

create function entry_remarks(p_draft draft, p_place placement) returns text[] language plpgsql stable as $$
declare
  v_member users := p_draft.member;
  v_found text[] := p_draft.remarks;
  v_loose loose_text;
  v_item item;
begin
  foreach v_loose in array p_draft.loose loop
    v_found := case v_loose.mark when 'not_eaten' then v_found || ('not logged: ' || v_loose.text) else v_found end;
  end loop;
  if p_draft.purpose = 'correction' then
    return v_found;
  end if;
  foreach v_item in array p_draft.items loop
    if v_item.is_copy and v_item.numerator <> v_item.denominator and
       v_item.new_fraction * v_item.denominator not between 0.999 * v_item.numerator and 1.001 * v_item.numerator then
      v_found := v_found || format('%s counts as %s of its listed amount', v_item.name,
                                   fraction_text(v_item.numerator, v_item.denominator));
    end if;
  end loop;
  if p_place.meal_id is not null
     and log_date_of(p_place.eaten_at, p_place.timezone, v_member.rollover_hour) <> p_place.log_date then
    v_found := v_found || format('it counts on %s, the date of its meal', p_place.log_date);
  elsif entry_fact(p_draft, 'days_ago') = '1' and p_draft.source_log_ids = '{}'
     and p_place.log_date = today_of(v_member) then
    v_found := v_found || 'the words say yesterday, but this is on today (supersede_log moves it)'::text;
  end if;
  return v_found;
end $$;

-- A supplement is a serving of next to no energy. One inside a copied meal is easily logged again.
create function supplement_remarks(p_member users, p_entry entry) returns text[] language plpgsql stable as $$
declare
  v_found text[] := '{}'::text[];
  v_part item_ingredients;
begin
  foreach v_part in array p_entry.ingredients loop
    continue when v_part.per <> 'serving' or v_part.kcal > 25 or coalesce(v_part.unit_ml, v_part.unit_grams) > 30;
    if exists (select from ingredients_on(p_member.id, (p_entry.placement).log_date) earlier
               where earlier.log_id is distinct from p_entry.supersedes_id
                 and (earlier.food_id = v_part.food_id or earlier.name_key = v_part.name_key)) then
      v_found := v_found || format('found %s already logged that day', v_part.name);
    end if;
  end loop;
  return v_found;
end $$;

-- What is said aloud: all that changed the caller's own amount, then the assumptions about the most energy, up to two.
-- `remarks` are the rest.
create function remarks_on(p_draft draft, p_entry entry, out remarks text[], out assumptions text[])
language plpgsql stable as $$
declare
  v_own text[] := '{}'::text[];
  v_weights numeric[] := '{}'::numeric[];
  v_rows item_ingredients[] := p_entry.ingredients;
  v_item item;
  v_drafts draft[] := drafts_by_item(p_draft);
  v_near draft;
  v_sizes text[];
  v_foods text[];
  v_remark text;
begin
  assumptions := supplement_remarks(p_draft.member, p_entry);
  if p_draft.purpose = 'correction' and not exists (select from meal_logs where id = p_entry.supersedes_id
                                                      and meal_id = (p_entry.placement).meal_id) then
    assumptions := assumptions || format('moved it to %s on %s', lower((p_entry.placement).meal_name),
                                         to_char((p_entry.placement).log_date, 'FMDay FMDD FMMonth'));
  end if;
  <<items>>
  foreach v_item in array p_draft.items loop
    v_near := coalesce(v_drafts[v_item.position], p_draft);
    for v_at in v_item.first_part .. v_item.last_part loop
      v_sizes := size_remarks(v_near, v_at, v_rows[v_at]);
      assumptions := assumptions
        || waste_remark(v_near.parts[v_at], v_near.choices[v_at], v_near.namings[v_at].phrase,
                        uses_ounces(p_draft.member))
        || array_remove(array['counted ' || spoken_list(v_near.choices[v_at].left_out)], null);
      if is_resized(v_near.parts[v_at], v_near.choices[v_at])
        and v_near.choices[v_at].kcal >= tolerance('spoken_kcal') then
        assumptions := assumptions || v_sizes;
        v_sizes := '{}'::text[];
      end if;
      v_foods := food_remarks(v_near, v_at);
      -- An everyday name that was taken as something of their own.
      if v_near.choices[v_at].origin in ('saved', 'past') and (v_near.namings[v_at].match).closeness = 'sure'
         and name_key(short_name((v_near.choices[v_at].food).name))
           <> name_key(short_name(v_near.parts[v_at].name)) then
        assumptions := assumptions || v_foods;
        v_foods := '{}'::text[];
      end if;
      foreach v_remark in array v_foods || v_sizes loop
        v_own := v_own || v_remark;
        v_weights := v_weights || v_near.choices[v_at].kcal;
      end loop;
      exit items when cardinality(v_own) + cardinality(assumptions) >= 20;
    end loop;
  end loop;
  remarks := entry_remarks(p_draft, p_entry.placement);
  if v_own <> '{}' then
    assumptions := assumptions || array(select remark from unnest(v_own, v_weights) as weighed (remark, kcal)
                                        where kcal >= tolerance('spoken_kcal')
                                        order by kcal desc limit greatest(2 - cardinality(assumptions), 1));
    remarks := remarks || array(select remark from unnest(v_own) remark where remark <> all (assumptions));
  end if;
end $$;

-- "I took the chicken as cooked, and 3 idli as 120 g." A verb that two in a row share is said once.
create function assumptions_text(p_assumptions text[]) returns text language plpgsql stable as $$
begin
  return (
    select ' I ' || string_agg(case when place = 1 then '' when place = cardinality(p_assumptions) then ', and '
                               else ', ' end
                               || case when is_same_verb then substr(remark, strpos(remark, ' ') + 1) else remark end,
                               '' order by place) || '.'
    from (select *, split_part(remark, ' ', 1) = lag(split_part(remark, ' ', 1)) over (order by place) as is_same_verb
          from unnest(p_assumptions) with ordinality as said (remark, place)) clauses);
end $$;
