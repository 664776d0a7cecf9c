-- Tables list cooked food without salt, and no restaurant serves it so. Its sodium is then only a floor.

create function may_have_been_salted(p_choice choice, p_part part) returns boolean language sql immutable as $$
  select ((p_part.food).micronutrients ? 'sodium') is not true and (p_choice.food).micronutrients ? 'sodium'
    and ((p_choice.food).source = 'reference' or (p_choice.food).borrowed ? 'sodium')
$$;

create function with_unknown_salt(p_choice choice) returns choice language plpgsql immutable as $$
begin
  p_choice.food.coverage := coalesce((p_choice.food).coverage, '{}') || '{"sodium": 0}';
  return p_choice;
end $$;

-- A dish's row has the cook's salt already, and a drink or a raw apple gets none.
create function as_eaten_out(p_choices choice[], p_parts part[], p_expectations expectation[]) returns choice[]
language plpgsql stable as $$
begin
  return array(
    select case when may_have_been_salted(choice, p_parts[part]) and p_expectations[part].kind in ('grown', 'plain')
                     and coalesce((reading).state, (select state from source_foods where food_id = (food).food_id),
                                  case when origin = 'caller' then 'cooked' end) = 'cooked'
                  then with_unknown_salt(choice) else choice end
    from unnest(p_choices) choice);
end $$;
