-- What was assumed, for the model to pass on.

create function told(p_opening text, p_remarks text[]) returns text language sql stable as $$
  select coalesce(p_opening || nullif(array_to_string(p_remarks, '; '), '') || '.', '')
$$;

-- Which food a name was taken to be.
create function food_remarks(p_draft draft, p_at integer) returns text[] language plpgsql stable as $$
declare
  v_choice choice := p_draft.choices[p_at];
  v_food food := v_choice.food;
  v_reading readings := v_choice.reading;
  v_description description;
  v_product product;
  v_name text := p_draft.parts[p_at].name;
  v_found text[] := '{}'::text[];
begin
  if v_choice.origin in ('saved', 'past') and name_key(v_food.name) <> p_draft.parts[p_at].name_key then
    return array[format('took %s as your %s', v_name, quoted(v_food.name))];
  elsif v_choice.origin = 'saved' then
    return array[format('used the saved %s %s', split_part(v_food.food_id, '_', 1), quoted(v_food.name))];
  elsif v_choice.origin = 'row' and (v_choice.closeness <> 'sure' or v_choice.clash is not null) then
    return array[format('took %s as %s', v_name, quoted(v_food.name))];
  elsif v_choice.origin = 'id' and v_food.source = 'barcode' then
    v_product := cached_product(split_part(v_food.food_id, '_', 2));
    return array_remove(array[
      case when v_food.name like '%(as prepared)' then format('took %s as prepared', short_name(v_name)) end,
      format('the record of %s has doubtful ', v_name) || nullif(array_to_string(v_product.doubts, ', '), '')
        || ', which was left out'], null);
  elsif v_choice.origin is distinct from 'reading' then
    return v_found;
  end if;
  v_description := p_draft.descriptions[p_at];
  if v_reading.stand_in then
    v_found := v_found || (format('%s uses the figures of a similar food', v_name)
                           || coalesce(' (' || nullif(v_reading.label, '') || ')', ''));
  elsif v_reading.label <> '' and (cardinality(v_choice.alternatives) > 1
          or v_choice.reason in ('remembered', 'remembered_once', 'stocked', 'local', 'recalled', 'plausible')
          or (v_choice.reason = 'default' and (p_draft.purpose = 'recipe' and v_reading.state = 'cooked'
                or v_reading.asks is not null and (p_draft.parts[p_at].base).kind = 'weight'))) then
    v_found := v_found || format('took %s as %s', ((v_description.naming).concept).name, concat_ws(
      ', ', v_reading.label, case when strpos(v_reading.label, v_reading.state) = 0 then v_reading.state end));
  end if;
  if v_choice.clash is not null or v_choice.closeness <> 'sure'
     or not v_description.said_words <@ ((v_description.naming).concept).known_terms
        and p_draft.purpose = 'meal' and (p_draft.speech).language = 'en' then
    v_found := v_found || format('took %s as ordinary %s', quoted(coalesce(case when v_choice.clash is null
      and v_choice.closeness = 'sure' then array_to_string(v_description.said_words, ' ') end, v_name)),
      ((v_description.naming).concept).name);
  end if;
  if v_description.has_fat_beside and has_own_fat(v_choice) then
    v_found := v_found || format('the figures for %s already include cooking fat', v_name);
  end if;
  return v_found;
end $$;

-- The name with its last word as the user inflected it: "egg" is "eggs" after "two eggs".
create function as_said(p_name text, p_said text) returns text language plpgsql immutable as $$
declare
  v_last text := substring(p_name from '[[:alpha:]]+$');
begin
  return coalesce((select left(p_name, -char_length(v_last)) || left(v_last, 1) || substr(word, 2)
                   from regexp_split_to_table(lower(p_said), '[^[:alpha:]]+') word
                   where char_length(word) > char_length(v_last) and stem_of(folded(word)) = stem_of(folded(v_last))
                   limit 1), p_name);
end $$;

create function amount_text(p_part item_ingredients, p_said text) returns text language plpgsql stable as $$
declare
  v_name text := short_name(p_part.name);
  v_unit text := case when p_part.unit_key in ('g', 'l') or p_part.unit_key not in ('whole', 'each', 'item', 'unit')
                        and strpos(p_part.name_key, p_part.unit_key) = 0 then replace(p_part.unit, '_', ' ') end;
begin
  if p_part.amount > 1 and p_part.unit_key not in ('g', 'ml') then
    v_name := as_said(v_name, p_said);
    v_unit := as_said(v_unit, p_said);
  end if;
  return concat_ws(' ', trim_scale(round(p_part.amount, 2)), v_unit, v_name);
end $$;

-- A size or a basis that nobody stated.
create function size_remarks(p_draft draft, p_at integer, p_row item_ingredients) returns text[]
language plpgsql stable as $$
declare
  v_statement statement := p_draft.statements[p_at];
  v_choice choice := p_draft.choices[p_at];
  v_unit units := p_draft.parts[p_at].base;
  v_found text[] := '{}'::text[];
begin
  if v_statement.how is null or v_statement.how = 'recounted' or v_statement.spoken_kcal is not null
     or (v_statement.how <> 'kept' and not is_exact(v_statement, v_choice.food) and not is_measured(v_unit.kind)
         and (v_choice.measure).sized_by <> 'unit' and (p_row.sized_by_caller or p_row.source = 'reference'
                                                        or (v_choice.measure).sized_by = 'usual')) then
    v_found := v_found || concat('assumed ', amount_text(p_row, p_draft.items[p_row.item_position].said), case
      when p_row.per = '100ml' and v_unit.kind <> 'volume' then ' = ' || round(p_row.amount * p_row.unit_ml) || ' ml'
      when p_row.per <> '100ml' and not is_measured(v_unit.kind)
        then ' = ' || round(p_row.amount * p_row.unit_grams) || ' g' end);
  end if;
  if p_row.source = 'user_stated' and v_choice.origin = 'caller'
     and (p_row.unit_share * p_row.amount, p_row.unit_share * p_row.units_eaten) <> (1, 1)
     and not exists (select from unnest((p_draft.speech).quantities)
                     where kind = 'basis' or is_for_each or value = 100) then
    v_found := v_found || format('took %s kcal as per %s of %s', tenth(p_row.kcal), p_row.per, p_row.name);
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
    if v_item.is_copy and v_item.new_fraction * v_item.denominator
         not between 0.999 * v_item.numerator and 1.001 * v_item.numerator then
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
      v_found := v_found || format('%s was already logged that day', v_part.name);
    end if;
  end loop;
  return v_found;
end $$;

-- All remarks, and the two about the most energy, to be said aloud.
create function remarks_on(p_draft draft, p_entry entry, out remarks text[], out assumptions text[])
language plpgsql stable as $$
declare
  v_own text[] := '{}'::text[];
  v_weights numeric[] := '{}'::numeric[];
  v_rows item_ingredients[] := p_entry.ingredients;
  v_item item;
  v_drafts draft[] := drafts_by_item(p_draft);
  v_near draft;
  v_remark text;
begin
  <<items>>
  foreach v_item in array p_draft.items loop
    v_near := coalesce(v_drafts[v_item.position], p_draft);
    for v_at in v_item.first_part .. v_item.last_part loop
      foreach v_remark in array food_remarks(v_near, v_at) || size_remarks(v_near, v_at, v_rows[v_at]) loop
        v_own := v_own || v_remark;
        v_weights := v_weights || v_near.choices[v_at].kcal;
      end loop;
      exit items when cardinality(v_own) >= 20;
    end loop;
  end loop;
  assumptions := supplement_remarks(p_draft.member, p_entry);
  remarks := entry_remarks(p_draft, p_entry.placement) || assumptions || v_own;
  if v_own <> '{}' then
    assumptions := assumptions || array(select remark from unnest(v_own, v_weights) as weighed (remark, kcal)
                                        where kcal >= 25 order by kcal desc limit 2);
  end if;
end $$;
