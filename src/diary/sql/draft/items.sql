create function with_item(d draft, i draft_item, p_ingredients draft_ingredient[]) returns draft language plpgsql as $$
declare
  g draft_ingredient;
begin
  i.position := cardinality(d.items) + 1;
  if i.position > 50 then
    perform fail('too_large', 'items: with what same_as copies, there are over 50. Log them in several calls.');
  end if;
  i.parts := cardinality(p_ingredients);
  i.stems := coalesce(i.stems, '{}');
  i.kcal := 0;
  if i.name = p_ingredients[1].name then
    i.name_key := p_ingredients[1].name_key;
  else
    i.name_key := name_key(i.name);
    i.stems := i.stems || stems_of(i.name);
  end if;
  for v_position in 1 .. i.parts loop
    g := with_fraction(p_ingredients[v_position], i);
    g.position := v_position;
    g.micronutrient_set_id := coalesce(g.micronutrient_set_id, micronutrient_set(d.member, g.micronutrients, g.coverage));
    i.stems := i.stems || g.stems;
    i.kcal := i.kcal + coalesce(kcal_eaten(g), 0);
    p_ingredients[v_position] := g;
  end loop;
  d.ingredients := d.ingredients || p_ingredients;
  d.items := d.items || i;
  return d;
end $$;

create function with_new_item(d draft, i draft_item, p_spec jsonb, p_field text) returns draft language plpgsql as $$
declare
  v_ingredients draft_ingredient[] := '{}'::draft_ingredient[];
  v_names text[] := '{}'::text[];
begin
  i.parts := jsonb_array_length(p_spec -> 'ingredients');
  for v_at in 0 .. i.parts - 1 loop
    v_ingredients := v_ingredients || new_ingredient(d, i, p_spec -> 'ingredients' -> v_at, format('%s.ingredients[%s]', p_field, v_at));
    v_names := v_names || v_ingredients[v_at + 1].name;
  end loop;
  i.name := coalesce(p_spec ->> 'name', left(array_to_string(v_names, ' + '), 200));
  i.is_copy := false;
  return with_item(d, i, v_ingredients);
end $$;

create function with_items(d draft, p_specs jsonb, p_ignore text[]) returns draft language plpgsql as $$
declare
  v_anchored draft_item[] := anchored_items(d, p_specs);
  v_spec jsonb;
  v_field text;
  v_fraction record;
  i draft_item;
begin
  d.quoted := (select coalesce(range_agg(span), '{}') from unnest(v_anchored));
  d.ignored := ignored_tokens(d, v_anchored, p_ignore);
  foreach i in array v_anchored loop
    v_spec := p_specs -> (i.number - 1);
    v_field := format('items[%s]', i.number - 1);
    v_fraction := parse_fraction(v_spec ->> 'fraction', v_field || '.fraction');
    i.numerator := v_fraction.numerator;
    i.denominator := v_fraction.denominator;
    i.without := case when v_spec ? 'without' then stems_of(array_to_string(text_list(v_spec -> 'without'), ' ')) else '{}' end;
    if (v_spec ? 'same_as') = (v_spec ? 'ingredients') then
      perform fail('invalid_argument', '%s needs either ingredients or same_as, and not both.', v_field);
    elsif v_spec ? 'same_as' then
      d := with_copies(d, i, v_spec, v_field);
    elsif v_spec ? 'without' and exists (select from jsonb_array_elements(v_spec -> 'ingredients') part, unnest(text_list(v_spec -> 'without')) food
                                         where name_key(part ->> 'food') = name_key(food)) then
      perform fail('invalid_argument', '%s.without names one of its own ingredients. Leave that ingredient out.', v_field);
    else
      d.remarks := d.remarks || array(select 'not logged: ' || food from unnest(text_list(v_spec -> 'without')) food);
      d := with_new_item(d, i, v_spec, v_field);
    end if;
  end loop;
  return d;
end $$;
