-- Why each dish won. A choice depends on those before it, so each is noted as it is made, in a setting that ends with
-- the transaction.

create function is_explaining() returns boolean language sql stable as $$
  select coalesce(current_setting('macromcp.choices', true), '') <> ''
$$;

create function start_explaining() returns void language sql as $$
  select set_config('macromcp.choices', '[]', true)
$$;

create function noted_choices() returns jsonb language sql stable as $$
  select current_setting('macromcp.choices')::jsonb
$$;

-- The total first, then the terms that are not 0, in their own order.
create function score_text(p_score option_score) returns text language sql stable as $$
  select round(p_score.total, 2) || coalesce(
    ' = ' || string_agg(term || to_char(points::numeric, ' FMSG999999990.00'), ', ' order by place), '')
  from json_each_text(to_json(p_score)) with ordinality as terms (term, points, place)
  where term <> 'total' and round(points::numeric, 2) <> 0
$$;

-- The five best options, the winner first, and then the dishes that were no option.
create function choice_lines(p_slot meal_slot, p_dishes dish[]) returns text[] language plpgsql stable as $$
begin
  return array(
    select format('%s (%s, servings %s): %s', p_dishes[(option).place].name,
                  case when (option).leftover_of is null then p_dishes[(option).place].origin else 'leftover' end,
                  trim_scale((size).servings), score_text(score))
    from scored_options(p_slot, p_dishes) order by (score).total, (option).place limit 5)
  || array(
    select format('Left out, as %s: %s', reason, spoken_few(array_agg(name order by place), 5))
    from (select place, p_dishes[place].name,
                 coalesce(why_ruled_out(p_slot, p_dishes[place]), 'too little is left') as reason
          from generate_subscripts(p_dishes, 1) place
          where place not in (select (option).place from scored_options(p_slot, p_dishes))) left_out
    group by reason order by reason);
end $$;

create function note_choice(p_slot meal_slot, p_dishes dish[]) returns void language sql as $$
  select set_config('macromcp.choices', (noted_choices() || jsonb_build_object(
    'stage', slot_text(p_slot.meal_date, p_slot.meal_type), 'rows', choice_lines(p_slot, p_dishes)))::text, true)
$$;
